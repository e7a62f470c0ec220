import { useState } from "preact/hooks";

import { payment, possibleFu, type Rules, type Value } from "../../scoring";
import { called } from "../hand/worth";
import { Chips, optionsOf } from "../parts/controls";
import { t } from "../text";

const HANS = [1, 2, 3, 4];
const FUS = possibleFu(4, true);
/** The least han of each limit. */
const LIMITS = [5, 6, 8, 11, 13];

export function WinnerChips(props: { dealer: boolean; onPick(dealer: boolean): void }) {
  return (
    <Chips
      quiet
      class="segments"
      label={t.deal.winner}
      options={optionsOf([false, true], (is) => (is ? t.reference.dealer : t.reference.nonDealer))}
      chosen={[props.dealer]}
      onPick={props.onPick}
    />
  );
}

export function ScoreTable({ rules }: { rules: Rules }) {
  const [dealer, setDealer] = useState(false);
  const paid = (value: Value, tsumo: boolean) => payment(value, { dealer, tsumo }, rules);
  const cell = (value: Value) => {
    const [ron, tsumo] = [false, true].map((way) =>
      !value.fu || possibleFu(value.han, way).includes(value.fu)
        ? called(paid(value, way).shares)
        : "–",
    );
    return (
      <td class={value.fu && paid(value, false).limit ? "limit" : ""}>
        <b>{ron}</b> <small>{tsumo}</small>
      </td>
    );
  };
  const limits = LIMITS.map((han) => ({ han, fu: 0, yakuman: 0 }))
    .map((value) => ({ value, limit: paid(value, false).limit! }))
    .filter(({ limit }, at, all) => limit !== all[at - 1]?.limit);
  return (
    <>
      <WinnerChips dealer={dealer} onPick={setDealer} />
      <p class="aside">{t.reference.tableAbout}</p>
      <div
        class="card score-table"
        role="region"
        aria-label={t.reference.pages.scores}
        tabIndex={0}
      >
        <table>
          <thead>
            <tr>
              <th>{t.result.fu}</th>
              {HANS.map((han) => (
                <th>{t.han(han)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {FUS.map((fu) => (
              <tr>
                <th scope="row">{fu}</th>
                {HANS.map((han) => cell({ han, fu, yakuman: 0 }))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="card">
        <table>
          <tbody>
            {limits.map(({ value, limit }) => (
              <tr>
                <th scope="row">
                  {t.limits[limit]} <small>{t.reference.from(value.han)}</small>
                </th>
                {cell(value)}
              </tr>
            ))}
            <tr>
              <th scope="row">{t.yakuman(1)}</th>
              {cell({ han: 0, fu: 0, yakuman: 1 })}
            </tr>
          </tbody>
        </table>
      </div>
    </>
  );
}
