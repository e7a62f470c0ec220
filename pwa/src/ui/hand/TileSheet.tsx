import { tidy } from "../../drafts/conditions";
import type { Draft, DraftTile } from "../../drafts/draft";
import { canReplace, makeMeld, meldHolding, meldsAround } from "../../drafts/tiles";
import { changeKind, otherKinds, removeTile, replaceTile, unmakeMeld } from "../../drafts/tiles";
import { Keypad } from "../parts/Keypad";
import { Sheet } from "../parts/Sheet";
import { MeldTiles, Tile } from "../parts/Tile";
import { snapshotOf } from "../scan/photos";
import { leave } from "../shell/router";
import { nameOf, t } from "../text";
import type { HandEditor } from "./editor";

const MOST_ALTERNATIVES = 4;

/** The reader's runners-up, after a five's other colour. */
function alternativesOf({ tile, alternatives = [] }: DraftTile): string[] {
  const twin = /[05][mps]/.test(tile) ? [`0${tile[1]}`, `5${tile[1]}`] : [];
  return [...new Set([...twin, ...alternatives])].filter((other) => other !== tile);
}

export function TileSheet({ editor, tile }: { editor: HandEditor; tile: DraftTile }) {
  const { draft, rules, base } = editor;
  const { id } = tile;
  const close = () => leave(base);
  const act = (change: (draft: Draft) => Draft) => () => {
    void editor.edit(change);
    close();
  };
  const allowed = (other: string) => canReplace(draft, id, other, rules);
  const replace = (other: string) => act((old) => replaceTile(old, id, other, rules));
  const crop = snapshotOf(draft)?.crops[tile.face ?? -1];
  const alternatives = alternativesOf(tile).filter(allowed).slice(0, MOST_ALTERNATIVES);
  const melds = meldsAround(draft, id, rules);

  return (
    <Sheet title={nameOf(tile.tile)} onClose={close}>
      {(crop || alternatives.length > 0) && (
        <div class="compare">
          {crop && <img src={crop} alt={t.hand.crop} />}
          {alternatives.length > 0 && (
            <fieldset class="alternatives">
              <legend>{t.hand.likeliest}</legend>
              {alternatives.map((other) => (
                <button class="key" onClick={replace(other)}>
                  <Tile tile={other} />
                </button>
              ))}
            </fieldset>
          )}
        </div>
      )}
      <div role="group" aria-label={t.hand.otherTile}>
        <Keypad allowed={allowed} onPick={(other) => replace(other)()}>
          <button onClick={act((old) => removeTile(old, id, rules))}>{t.hand.remove}</button>
        </Keypad>
      </div>
      <div class="meld-choices" role="group" aria-label={t.hand.makeMeld}>
        {meldHolding(draft, id) ? (
          <button onClick={act((old) => unmakeMeld(old, id, rules))}>{t.hand.unmakeMeld}</button>
        ) : (
          <button onClick={act((old) => tidy({ ...old, win: id }, rules))}>{t.hand.isWin}</button>
        )}
        {otherKinds(draft, id, rules).map((meld) => (
          <button onClick={act((old) => changeKind(old, id, meld.kind, rules))}>
            {t.melds[meld.kind]}
            <MeldTiles meld={meld} />
          </button>
        ))}
        {melds.map((meld) => (
          <button onClick={act((old) => makeMeld(old, meld, rules))}>
            {t.melds[meld.kind]}
            <MeldTiles meld={meld} />
          </button>
        ))}
      </div>
    </Sheet>
  );
}
