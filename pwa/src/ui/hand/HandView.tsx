import { FULL_HAND, names, tileCount, type Draft, type DraftTile } from "../../drafts/draft";
import { upTo } from "../parts/controls";
import { MeldTiles, poseIn, Tile, Tiles, type Pose } from "../parts/Tile";
import { go } from "../shell/router";
import { nameOf, t } from "../text";

interface HandViewProps {
  draft: Draft;
  base: string;
}

function HandTile({ draft, base, tile, ...pose }: HandViewProps & Pose & { tile: DraftTile }) {
  const winning = tile.id === draft.win;
  const notes = [nameOf(tile.tile), winning && t.hand.winning, tile.doubtful && t.hand.doubtful];
  return (
    <button
      class={`key ${winning ? "winning" : ""} ${tile.doubtful ? "doubtful" : ""}`}
      aria-label={notes.filter(Boolean).join(", ")}
      onClick={() => go(`${base}/tile/${tile.id}`)}
    >
      <Tile tile={tile.tile} {...pose} />
    </button>
  );
}

/** The hand as it lies at a table. Each tile opens its sheet. */
export function HandView(props: HandViewProps) {
  const { draft } = props;
  const missing = draft.typing ? FULL_HAND - tileCount(draft) : 0;
  const kind = draft.melds.length > 0 ? "hand" : "hand unmelded";
  return (
    <div class={kind} role="group" aria-label={t.hand.tiles}>
      {draft.concealed.map((tile) => (
        <HandTile key={tile.id} {...props} tile={tile} />
      ))}
      {upTo(missing - 1).map(() => (
        <span class="slot" />
      ))}
      {draft.melds.map((meld) => (
        <div class="meld" role="group" aria-label={t.melds[meld.kind]}>
          {meld.tiles.map((tile) => (
            <HandTile key={tile.id} {...props} tile={tile} {...poseIn(meld, tile)} />
          ))}
        </div>
      ))}
    </div>
  );
}

/** The hand in one line, to look at. */
export function HandLine({ draft }: { draft: Draft }) {
  return (
    <span class="hand-line">
      <Tiles tiles={names(draft.concealed)} />
      {draft.melds.map((meld) => (
        <MeldTiles meld={meld} />
      ))}
    </span>
  );
}
