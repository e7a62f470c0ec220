import { useState } from "preact/hooks";

import { payment, possibleFu, type Rules } from "../../scoring";
import { Sum } from "../hand/Sum";
import { called, valueName } from "../hand/worth";
import { Chips, optionsOf, Select, upTo } from "../parts/controls";
import { t } from "../text";
import { WinnerChips } from "./ScoreTable";

/** Under some rules every 13 han are one more yakuman. */
const MOST_HAN = 26;
const MOST_YAKUMAN = 6;
const MOST_COUNTERS = 20;
const USUAL_FU = 30;

const WORTHS = [
  ...upTo(MOST_HAN - 1).map((han) => ({ han: han + 1, yakuman: 0 })),
  ...upTo(MOST_YAKUMAN - 1).map((yakuman) => ({ han: 0, yakuman: yakuman + 1 })),
];

/** From han and fu to the payment, outside any game. */
export function Calculator({ rules }: { rules: Rules }) {
  const [worth, setWorth] = useState(WORTHS[0]);
  const [picked, setFu] = useState(USUAL_FU);
  const [situation, setSituation] = useState({ dealer: false, tsumo: false, honba: 0, sticks: 0 });
  const set = (change: Partial<typeof situation>) => setSituation({ ...situation, ...change });
  const fus = worth.yakuman ? [] : possibleFu(worth.han, situation.tsumo);
  // No payment is shown for fu that such a hand cannot have, until others are chosen.
  const fu = fus.length === 0 ? 0 : fus.includes(picked) ? picked : null;
  const value = fu !== null && { ...worth, fu };
  const paid = value && payment(value, situation, rules);
  return (
    <>
      <div class="card total" role="status">
        <strong>{paid ? called(paid.sharesWithHonba) : "–"}</strong>{" "}
        {value && paid ? valueName(value, paid.limit) : t.reference.pickFu}
      </div>
      <WinnerChips dealer={situation.dealer} onPick={(dealer) => set({ dealer })} />
      <Chips
        quiet
        class="segments"
        label={t.conditions.how}
        options={optionsOf([false, true], (tsumo) => (tsumo ? t.tsumo : t.ron))}
        chosen={[situation.tsumo]}
        onPick={(tsumo) => set({ tsumo })}
      />
      <div class="pills two">
        <Select
          label={t.deal.han}
          options={optionsOf(WORTHS, (each) => valueName({ ...each, fu: 0 }))}
          value={worth}
          onPick={setWorth}
        />
        <Select
          label={t.deal.fu}
          options={optionsOf(fus, t.fu)}
          value={fu}
          unset="–"
          onPick={fus.length > 0 ? setFu : undefined}
        />
        {(["honba", "sticks"] as const).map((counter) => (
          <Select
            label={t.conditions[counter]}
            options={optionsOf(upTo(MOST_COUNTERS))}
            value={situation[counter]}
            onPick={(count) => set({ [counter]: count })}
          />
        ))}
      </div>
      {value && <Sum value={value} situation={situation} rules={rules} />}
    </>
  );
}
