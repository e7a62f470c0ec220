import { examplesUnder, partsOf, YAKU, yakuEarners, type Example, type Rules } from "../../scoring";
import { Reason } from "../parts/Reason";
import { t, words } from "../text";

/** Yaku are listed by their han, then come the yakuman by their multiple, and last the dora. */
function rank({ id, score, closed }: Example): number {
  return YAKU[id].kind === "bonus" ? 1000 : score.yakuman ? 100 + closed : closed;
}

function heading({ id, score, closed }: Example): string {
  if (YAKU[id].kind === "bonus") return t.reference.bonuses;
  return score.yakuman ? t.yakuman(closed) : t.han(closed);
}

function Entry({ example: { id, hand, rules, score, closed, open } }: { example: Example }) {
  const parts = partsOf(hand, rules, score);
  return (
    <Reason
      always
      name={words.yaku[id]}
      about={words.aboutYaku[id]}
      parts={parts}
      earners={yakuEarners(id, parts, hand, rules)}
    >
      {open < closed && <small>{open ? t.reference.open(open) : t.reference.closedOnly}</small>}
    </Reason>
  );
}

export function YakuGuide({ rules }: { rules: Rules }) {
  const examples = examplesUnder(rules).sort((a, b) => rank(a) - rank(b));
  return (
    <>
      {[...new Set(examples.map(heading))].map((title) => (
        <section class="card" key={title}>
          <h2>{title}</h2>
          <ul class="lines">
            {examples.map(
              (each) => heading(each) === title && <Entry key={each.id} example={each} />,
            )}
          </ul>
        </section>
      ))}
    </>
  );
}
