/** Why a hand scores: its yaku, its fu, and the sum from those to the payment. */

import { toHand } from "../../drafts/draft";
import { fuEarners, parseTiles, partsOf, yakuEarners, type Part, type Score } from "../../scoring";
import { Reason } from "../parts/Reason";
import { Tiles } from "../parts/Tile";
import { t, words } from "../text";
import type { HandEditor } from "./editor";
import { Sum } from "./Sum";

function FuList({ score, parts }: { score: Score; parts: readonly Part[] }) {
  const exact = score.fuLines.reduce((sum, { fu }) => sum + fu, 0);
  return (
    <section class="card">
      <h2>{t.result.fu}</h2>
      <ul class="lines">
        {score.fuLines.map((line) => (
          <Reason
            key={line.reason + line.tiles}
            name={words.fu[line.reason]}
            about={words.aboutFu[line.reason]}
            parts={parts}
            earners={fuEarners(line)}
          >
            <Tiles tiles={parseTiles(line.tiles)} /> <b>{line.fu}</b>
          </Reason>
        ))}
        <li class="line">
          <span>{exact === score.fu ? t.result.sum : t.result.rounded(exact)}</span>
          <b>{t.fu(score.fu)}</b>
        </li>
      </ul>
    </section>
  );
}

export function Breakdown({ editor, score }: { editor: HandEditor; score: Score }) {
  const { draft, rules, table } = editor;
  const hand = toHand(draft);
  const parts = partsOf(hand, rules, score);
  const { honba, sticks } = draft;
  const situation = { dealer: draft.seat === "E", tsumo: draft.tsumo === true, honba, sticks };
  return (
    <>
      <section class="card">
        <h2>{t.result.yaku}</h2>
        <ul class="lines">
          {score.yaku.map(({ id, value }) => (
            <Reason
              key={id}
              name={words.yaku[id]}
              about={words.aboutYaku[id]}
              parts={parts}
              earners={yakuEarners(id, parts, hand, rules)}
            >
              <b>{score.yakuman ? t.yakuman(value) : t.han(value)}</b>
            </Reason>
          ))}
        </ul>
      </section>
      {score.fuLines.length > 0 && <FuList score={score} parts={parts} />}
      <Sum value={score} situation={situation} rules={rules}>
        {table?.liablePayments && <p class="aside">{t.why.liable}</p>}
      </Sum>
    </>
  );
}
