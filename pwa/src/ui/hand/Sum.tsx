import type { ComponentChildren } from "preact";

import { basicPoints, multiplesOf, payment, roundUp, STICK } from "../../scoring";
import type { Limit, Rules, Shares, Situation, Value } from "../../scoring";
import { points, t } from "../text";

function Step({ name, how, amount }: { name: string; how?: string; amount: number }) {
  return (
    <li class="line">
      <span>
        {name} {how && <small>{how}</small>}
      </span>
      <b>{points(amount)}</b>
    </li>
  );
}

/** From so many han on, fu do not count. */
const LIMIT_HAN = 5;

function baseName({ han, fu, yakuman }: Value, limit: Limit | null): string {
  if (yakuman || han >= LIMIT_HAN)
    return t.why.fixed(yakuman ? t.yakuman(yakuman) : t.limits[limit!]);
  return t.why.doubled(fu, han) + (limit ? t.why.capped(points(fu * 4 * 2 ** han)) : "");
}

interface SumProps {
  value: Value;
  situation: Situation;
  rules: Rules;
  children?: ComponentChildren;
}

/** Each step from han and fu to what is paid. */
export function Sum({ value, situation, rules, children }: SumProps) {
  const [base, limit] = basicPoints(value, rules);
  const { shares, sharesWithHonba, total } = payment(value, situation, rules);
  const multiples = multiplesOf(situation);
  const { sticks = 0 } = situation;
  const payer = (who: keyof Shares, name: string) => {
    const exact = base * multiples[who];
    const [absent, honba] = [shares[who] - roundUp(exact), sharesWithHonba[who] - shares[who]];
    const steps = [
      `${points(base)} × ${multiples[who]} = ${points(exact)}`,
      roundUp(exact) > exact && t.why.roundedUp(points(roundUp(exact))),
      absent > 0 && t.why.absent(points(absent)),
      honba > 0 && t.why.honba(points(honba)),
    ];
    const how = steps.filter(Boolean).join("");
    return exact > 0 && <Step name={name} how={how} amount={sharesWithHonba[who]} />;
  };
  return (
    <section class="card">
      <h2>{t.why.sum}</h2>
      <ul class="lines">
        <Step name={t.why.base} how={baseName(value, limit)} amount={base} />
        {payer("discarder", t.result.discarder)}
        {payer("others", situation.dealer ? t.result.everyone : t.result.others)}
        {payer("dealer", t.result.dealer)}
        {sticks > 0 && <Step name={t.sticks(sticks)} amount={sticks * STICK} />}
        <Step name={t.why.gets} amount={total} />
      </ul>
      {children}
    </section>
  );
}
