/** The waits of thirteen tiles. A tap on one scores the hand with it. */

import { completions, winOn } from "../../drafts/tiles";
import type { Refusal, Score, Wait } from "../../scoring";
import { Tile } from "../parts/Tile";
import { nameOf, t } from "../text";
import type { HandEditor } from "./editor";
import { called, valueName } from "./worth";

/** A five is offered plain and red, as far as the set has them. */
function WaitKeys({ editor: { draft, rules, edit }, wait }: { editor: HandEditor; wait: string }) {
  const tiles = completions(draft, wait, rules);
  return (
    <>
      {(tiles.length > 0 ? tiles : [wait]).map((tile) => (
        <button
          class="key"
          aria-label={t.hand.winOn(nameOf(tile))}
          disabled={tiles.length === 0}
          onClick={() => edit((old) => winOn(old, tile, rules))}
        >
          <Tile tile={tile} />
        </button>
      ))}
    </>
  );
}

export function WaitList({ editor, waits }: { editor: HandEditor; waits: readonly string[] }) {
  return (
    <p class="card wait-list">
      <b>{t.result.waits}</b>
      {waits.map((wait) => (
        <WaitKeys editor={editor} wait={wait} />
      ))}
    </p>
  );
}

function Pays({ result }: { result: Score | Refusal }) {
  if (result.error) return <td>{t.result.errors[result.error]}</td>;
  return (
    <td>
      <b>{called(result.sharesWithHonba)}</b> <small>{valueName(result, result.limit)}</small>
    </td>
  );
}

export function WaitTable({ editor, waits }: { editor: HandEditor; waits: readonly Wait[] }) {
  return (
    <table class="card waits">
      <caption class="aside">{t.hand.tapWait}</caption>
      <thead>
        <tr>
          <th>{t.result.waits}</th>
          <th>{t.ron}</th>
          <th>{t.tsumo}</th>
        </tr>
      </thead>
      <tbody>
        {waits.map(({ tile, left, ron, tsumo }) => (
          <tr>
            <th scope="row">
              <WaitKeys editor={editor} wait={tile} /> <small>{t.result.left(left)}</small>
            </th>
            <Pays result={ron} />
            <Pays result={tsumo} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}
