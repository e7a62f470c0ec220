/** What one winner's hand is worth: from its tiles, or by han and fu. */

import type { Draft } from "../../drafts/draft";
import {
  changeCall,
  needsFu,
  takeParked,
  withHand,
  withValue,
  type Call,
} from "../../drafts/entry";
import { handAtTable, handRules } from "../../drafts/outcome";
import { judge } from "../../drafts/verdict";
import { hanNeeded, possibleFu, type Value } from "../../scoring";
import { HandLine } from "../hand/HandView";
import { valueName } from "../hand/worth";
import { Chips, optionsOf, Select, upTo, type Option } from "../parts/controls";
import { Link } from "../parts/Screen";
import { asDraft } from "../scan/photos";
import { WaysIn } from "../scan/WaysIn";
import { confirmThen } from "../shell/messages";
import { go } from "../shell/router";
import { t } from "../text";
import type { DealForm } from "./form";

interface Props {
  form: DealForm;
  call: Call;
}

const LIMIT_HAN = { mangan: 5, haneman: 6, baiman: 8, sanbaiman: 11 } as const;
const YAKUMAN = 0;
const MOST_YAKUMAN = 6;

const changer =
  ({ form, call }: Props) =>
  (change: Partial<Call>) =>
    form.edit((old) => changeCall(old, call.winner, (each) => ({ ...each, ...change })));

/** On a short screen, the fu appear behind the dock. */
function reveal(element: HTMLElement | null): void {
  requestAnimationFrame(() => element?.scrollIntoView({ block: "nearest" }));
}

function HanAndFu(props: Props) {
  const { form, call } = props;
  const { value, winner } = call;
  const set = (change: Partial<Value>) => form.edit((old) => withValue(old, winner, change));
  const fus = (han: number) => possibleFu(han, form.entry.from === "tsumo");
  const least = hanNeeded(form.table.position.honba, form.table.rules);
  const hans: Option<number>[] = [
    ...optionsOf([1, 2, 3, 4], t.han).map((each) => ({ ...each, disabled: each.value < least })),
    ...Object.entries(LIMIT_HAN).map(([limit, han]) => ({
      value: han,
      label: t.limits[limit as keyof typeof LIMIT_HAN],
    })),
    { value: YAKUMAN, label: t.limits.yakuman },
  ];
  const pickHan = (han: number) => set({ han, yakuman: han === YAKUMAN ? 1 : 0 });
  return (
    <>
      <Chips
        class="grid han"
        label={t.deal.han}
        options={hans}
        chosen={[value?.han]}
        onPick={pickHan}
      />
      {least > 1 && <p class="aside">{t.table.leastHan(least)}</p>}
      {value && needsFu(value) && (
        <div ref={reveal}>
          <Chips
            class="grid narrow"
            label={t.deal.fu}
            options={optionsOf(fus(value.han))}
            chosen={[value.fu]}
            onPick={(fu) => set({ fu })}
          />
        </div>
      )}
      {value && value.yakuman > 0 && (
        <Select
          label={t.deal.multiple}
          options={optionsOf(upTo(MOST_YAKUMAN).slice(1), t.yakuman)}
          value={value.yakuman}
          onPick={(yakuman) => set({ yakuman })}
        />
      )}
    </>
  );
}

/** `multiple` is above 1 where only the player knows how much of the hand was fed. */
function Liability({ multiple, ...props }: Props & { multiple: number }) {
  const { names: players, table } = props.form;
  const { winner, liable, liableYakuman } = props.call;
  const { liability } = table.rules;
  if (liability === "none") return null;
  const others = [...players.keys()].filter((player) => player !== winner);
  return (
    <div class="row">
      <Select
        label={t.deal.liable}
        options={optionsOf(others, (player) => players[player]).concat({
          value: -1,
          label: t.deal.nobody,
        })}
        value={liable ?? -1}
        onPick={(player) => changer(props)({ liable: player < 0 ? null : player })}
      />
      {liable !== null && multiple > 1 && liability === "yakuman" && (
        <Select
          label={t.deal.liableFor}
          options={optionsOf(upTo(multiple).slice(1), t.yakuman)}
          value={Math.min(liableYakuman, multiple)}
          onPick={(count) => changer(props)({ liableYakuman: count })}
        />
      )}
    </div>
  );
}

export function WinCard(props: Props) {
  const { form, call } = props;
  const { names, entry, table, edit } = form;
  const { winner, value } = call;
  const base = `${form.base}/${winner}`;
  const draft = call.hand && handAtTable(entry, winner, table);
  const verdict = draft && judge(draft, handRules(table));
  const score = verdict?.is === "score" ? verdict.score : null;
  const trouble = verdict && "refusal" in verdict && t.result.errors[verdict.refusal.error];
  const open = (read: Draft) => edit((old) => withHand(old, winner, read)).then(() => go(base));
  const dropHand = () => changer(props)({ hand: null });
  return (
    <section class="card stack" aria-label={names[winner]}>
      <h2>{names[winner]}</h2>
      {draft ? (
        <>
          <Link to={base} class="item">
            <HandLine draft={draft} />
            <b>{score ? valueName(score, score.limit) : trouble || t.deal.openHand}</b>
          </Link>
          <button onClick={() => confirmThen(t.deal.askDropHand, t.hand.remove, dropHand)}>
            {t.deal.byValue}
          </button>
          {Boolean(score?.liableYakuman) && <Liability {...props} multiple={1} />}
        </>
      ) : (
        <>
          {entry.parked.map(
            (other) =>
              other.hand && (
                <button onClick={() => edit((old) => takeParked(old, winner, other.winner))}>
                  {t.deal.takeHand(names[other.winner])}
                </button>
              ),
          )}
          <WaysIn
            receive={asDraft(table.rules, open)}
            onScan={() => go(`${base}/scan`)}
            onType={() => go(base)}
          />
          <HanAndFu {...props} />
          {value && value.yakuman > 0 && <Liability {...props} multiple={value.yakuman} />}
        </>
      )}
    </section>
  );
}
