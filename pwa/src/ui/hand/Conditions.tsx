/** Everything that the score rests on, each changeable where it stands. */

import {
  flagChoices,
  kitaChoices,
  riichiOf,
  setFlag,
  setRiichi,
  type Riichi,
} from "../../drafts/conditions";
import {
  FULL_HAND,
  hasRiichi,
  isClosed,
  isRiichiFlag,
  tileCount,
  toHand,
} from "../../drafts/draft";
import { SEATS, type Flag } from "../../scoring";
import { Chips, optionsOf, Select, upTo } from "../parts/controls";
import { Tile } from "../parts/Tile";
import { PresetSelect } from "../settings/PresetSelect";
import { t, words } from "../text";
import type { HandEditor } from "./editor";
import { IndicatorRow } from "./Indicators";
import { askAgain } from "./questionTrail";
import { setter } from "./Questions";

const RIICHIS: readonly Riichi[] = ["none", "riichi", "double-riichi"];
const USUAL_COUNTERS = 20;

function WonBy({ editor }: { editor: HandEditor }) {
  const { table, draft } = editor;
  const label = t.conditions.how;
  if (!table) {
    const options = optionsOf([false, true], (tsumo) => (tsumo ? t.tsumo : t.ron));
    const pick = (tsumo: boolean) => setter(editor)({ tsumo });
    return <Select label={label} options={options} value={draft.tsumo} onPick={pick} />;
  }
  const options = optionsOf(table.sources, (from) =>
    from === "tsumo" ? t.tsumo : t.conditions.ronFrom(table.players[from]),
  );
  return <Select label={label} options={options} value={table.from} onPick={table.setFrom} />;
}

function WonOn({ editor }: { editor: HandEditor }) {
  const win = toHand(editor.draft).win;
  return (
    <button class="pill" onClick={() => askAgain(editor, "win")}>
      <span>{t.conditions.win}</span> {win ? <Tile tile={win} /> : <b>{t.conditions.any}</b>}
    </button>
  );
}

export function Conditions({ editor }: { editor: HandEditor }) {
  const { draft, rules, edit, table } = editor;
  const complete = tileCount(draft) === FULL_HAND;
  const possible = flagChoices(draft, rules);
  const riichis = RIICHIS.filter(
    (each) => each === "none" || each === riichiOf(draft) || possible.includes(each),
  );
  const winds = optionsOf(SEATS.slice(0, rules.players), (wind) => t.winds[wind]);
  /** What a game knows is shown, but changed in the game. */
  const fromTable = <K extends "seat" | "round" | "honba" | "sticks">(key: K) => ({
    label: t.conditions[key],
    value: draft[key],
    onPick: table ? undefined : (value: unknown) => setter(editor)({ [key]: value }),
  });
  const counter = (key: "honba" | "sticks") =>
    optionsOf(upTo(Math.max(USUAL_COUNTERS, draft[key])));
  const toggle = (flag: Flag) =>
    edit((old) => setFlag(old, flag, !old.flags.includes(flag), rules));

  return (
    <section class="conditions" aria-label={t.conditions.title}>
      <div class="pills">
        {complete && <WonBy editor={editor} />}
        {(isClosed(draft) || hasRiichi(draft)) && (
          <Select
            label={t.conditions.riichi}
            options={optionsOf(riichis, (each) => t.riichi[each])}
            value={riichiOf(draft)}
            onPick={(riichi) => edit((old) => setRiichi(old, riichi, rules))}
          />
        )}
        {complete && <WonOn editor={editor} />}
        <Select {...fromTable("seat")} options={winds} />
        <Select {...fromTable("round")} options={winds} unset={t.conditions.any} />
        <Select {...fromTable("honba")} options={counter("honba")} />
        <Select {...fromTable("sticks")} options={counter("sticks")} />
        {rules.players === 3 && (
          <Select
            label={t.conditions.kita}
            options={optionsOf(kitaChoices(draft, rules))}
            value={draft.kita}
            onPick={(kita) => setter(editor)({ kita })}
          />
        )}
        <PresetSelect class="pill wide" choice={editor.choice} onPick={editor.setRules} />
      </div>
      <div class="row wrap">
        <IndicatorRow editor={editor} which="dora" />
        {complete && draft.ura && <IndicatorRow editor={editor} which="ura" />}
      </div>
      {complete && (
        <Chips
          quiet
          label={t.result.yaku}
          options={optionsOf(
            possible.filter((flag) => !isRiichiFlag(flag)),
            (flag) => words.yaku[flag],
          )}
          chosen={draft.flags}
          onPick={toggle}
        />
      )}
    </section>
  );
}
