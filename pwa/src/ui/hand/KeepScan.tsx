import { useEffect, useState } from "preact/hooks";

import type { Snapshot } from "../../camera/snapshot";
import { allTiles, type Draft } from "../../drafts/draft";
import { correctedLabel, placedTiles, placeTile, unplacedTile } from "../../drafts/label";
import { Select, type Option } from "../parts/controls";
import { Tile } from "../parts/Tile";
import { library } from "../shell/store";
import { nameOf, t } from "../text";
import type { HandEditor } from "./editor";

/** For each picture, the tiles that the player has vouched for. */
const vouched = new WeakMap<Snapshot, string>();

const tilesOf = (draft: Draft): string =>
  allTiles(draft)
    .map(({ id, tile }) => `${id}:${tile}`)
    .sort()
    .join();

/**
 * Keeps a corrected scan with the tiles that it had when its result was first shown. A later change
 * may be a correction or a what-if, which only the player can tell.
 */
export function KeepScan({ editor, snapshot }: { editor: HandEditor; snapshot: Snapshot }) {
  const { draft, edit } = editor;
  const [, redraw] = useState("");
  const tiles = tilesOf(draft);
  if (!vouched.has(snapshot)) vouched.set(snapshot, tiles);
  const shown = vouched.get(snapshot) === tiles;
  const read = snapshot.reading.tiles.map(({ tile }) => tile);
  const label = correctedLabel(draft, read);
  useEffect(() => {
    if (!shown) return;
    void snapshot.jpeg
      .arrayBuffer()
      .then((jpeg) =>
        library.update("scans", draft.photo!, () => (label ? { jpeg, label } : null)),
      );
  }, [label, shown, draft.photo]);

  const vouch = () => {
    vouched.set(snapshot, tiles);
    redraw(tiles);
  };
  if (!shown) return <button onClick={vouch}>{t.hand.vouch}</button>;
  const added = unplacedTile(draft);
  if (!added) return null;
  const places: Option<number | "hidden">[] = [
    { value: 0, label: t.hand.first },
    ...placedTiles(draft).map(({ tile }, at) => ({
      value: at + 1,
      label: t.hand.after(at + 1, nameOf(tile)),
    })),
    { value: "hidden", label: t.hand.unseen },
  ];
  return (
    <div class="card row">
      <Tile tile={added.tile} />
      <Select
        label={t.hand.keep}
        options={places}
        value={null}
        onPick={(after) => edit((old) => placeTile(old, added.id, after))}
      />
    </div>
  );
}
