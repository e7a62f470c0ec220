import { parseTiles, type Refusal, type Score, type Wait } from "../../scoring";
import { Tile, Tiles } from "../parts/Tile";
import { t, words } from "../text";
import { called, valueName } from "./worth";

export function YakuList({ score }: { score: Score }) {
  return (
    <section class="card">
      <h2>{t.result.yaku}</h2>
      <ul class="lines">
        {score.yaku.map(({ id, value }) => (
          <li class="line">
            <span>
              <b>{words.yaku[id]}</b> <small>{words.aboutYaku[id]}</small>
            </span>
            <b>{score.yakuman ? t.yakuman(value) : t.han(value)}</b>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function FuList({ score }: { score: Score }) {
  if (score.fuLines.length === 0) return null;
  const exact = score.fuLines.reduce((sum, { fu }) => sum + fu, 0);
  return (
    <section class="card">
      <h2>{t.result.fu}</h2>
      <ul class="lines">
        {score.fuLines.map(({ reason, fu, tiles }) => (
          <li class="line">
            <span>{words.fu[reason]}</span>
            <Tiles tiles={parseTiles(tiles)} />
            <b>{fu}</b>
          </li>
        ))}
        <li class="line">
          <span>{exact === score.fu ? t.result.sum : t.result.rounded(exact)}</span>
          <b>{t.fu(score.fu)}</b>
        </li>
      </ul>
    </section>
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

export function WaitTable({ waits }: { waits: readonly Wait[] }) {
  return (
    <table class="card waits">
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
              <Tile tile={tile} /> <small>{t.result.left(left)}</small>
            </th>
            <Pays result={ron} />
            <Pays result={tsumo} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}
