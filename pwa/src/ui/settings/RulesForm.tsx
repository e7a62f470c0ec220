/** A preset and its options. The form is made from scoring/mjscoring/data/options.json. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { isHouse, rulesOf, withOption, type NamedRules } from "../../drafts/rules";
import { describeProblem, InputError, OPTIONS, ruleWarnings } from "../../scoring";
import type { RuleChoice, Rules } from "../../scoring";
import { optionsOf, Select, Switch, upTo } from "../parts/controls";
import { say } from "../shell/messages";
import { t, words } from "../text";
import { SaveHouseRules } from "./HouseRules";
import { PresetSelect } from "./PresetSelect";

type Name = keyof Rules;
/** Sets an option to what `value` makes of the stored rules. Resolves to whether that was allowed. */
type Setter = (value: (stored: Rules) => unknown) => Promise<boolean>;

/** The number of players comes with the preset, since the uma and the honba go with it. */
const NAMES = (Object.keys(OPTIONS) as Name[]).filter((name) => name !== "players");
const GROUPS = ["game", "hand", "payment"] as const;

interface NumberProps {
  label: string;
  value: number;
  /** If it resolves to false, the field shows the stored value again. */
  onPick(value: number): Promise<boolean>;
}

function NumberField({ label, value, onPick }: NumberProps) {
  const field = useRef<HTMLInputElement>(null);
  const show = () => void (field.current && (field.current.value = String(value)));
  useLayoutEffect(show, [value]);
  const take = async () => (await onPick(field.current!.valueAsNumber)) || show();
  return <input ref={field} type="number" step="any" aria-label={label} onChange={take} />;
}

const replaced = <T,>(list: readonly T[], at: number, item: T): T[] =>
  list.map((old, index) => (index === at ? item : old));

interface UmaProps {
  label: string;
  uma: readonly number[];
  onPick(place: number, value: number): Promise<boolean>;
}

function Uma(props: UmaProps) {
  return (
    <fieldset class="uma">
      <legend>{props.label}</legend>
      {props.uma.map((value, at) => (
        <NumberField
          label={t.rules.place(at + 1)}
          value={value}
          onPick={(number) => props.onPick(at, number)}
        />
      ))}
    </fieldset>
  );
}

function Field({ name, rules, set }: { name: Name; rules: Rules; set: Setter }) {
  const pick = (value: unknown) => set(() => value);
  const spec = OPTIONS[name];
  const label = words.options[name];
  switch (spec.type) {
    case "boolean":
      return <Switch label={label} on={rules[name] as boolean} onPick={pick} />;
    case "choice": {
      const options = optionsOf(spec.choices, (choice) => words.choices[name][choice]);
      const value = rules[name] as string | number;
      return <Select class="line" label={label} options={options} value={value} onPick={pick} />;
    }
    case "integer":
      return (
        <label class="line">
          <span>{label}</span>
          <NumberField label={label} value={rules[name] as number} onPick={pick} />
        </label>
      );
    case "uma":
      return (
        <Uma
          label={label}
          uma={rules.uma}
          onPick={(at, value) => set(({ uma }) => replaced(uma, at, value))}
        />
      );
    case "uma-table": {
      const table = rules.floating_uma;
      const toggle = (on: boolean) =>
        set(({ uma, players }) => (on ? upTo(players - 2).map(() => uma) : []));
      return (
        <>
          <Switch label={label} on={table.length > 0} onPick={toggle} />
          {table.map((uma, at) => (
            <Uma
              label={t.rules.above(at + 1)}
              uma={uma}
              onPick={(place, value) =>
                set(({ floating_uma: old }) =>
                  old.map((row, index) => (index === at ? replaced(row, place, value) : row)),
                )
              }
            />
          ))}
        </>
      );
    }
  }
}

interface RulesFormProps {
  choice: NamedRules;
  players?: number;
  /** It may reject with an `InputError`, as `onEdit` may. */
  onPick(choice: NamedRules): unknown;
  /** Applies the change to the stored rules, and rejects with what it throws. */
  onEdit(change: (stored: RuleChoice) => RuleChoice): Promise<unknown>;
}

export function RulesForm({ choice, players, onEdit, ...props }: RulesFormProps) {
  const rules = rulesOf(choice);
  const [, redraw] = useState({});
  const attempt = async (change: () => unknown) => {
    try {
      await change();
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      say(t.rules.invalid(describeProblem(error.problem, words)));
      // The control must show the stored value again.
      redraw({});
      return false;
    }
  };
  const onPick = (picked: NamedRules) => attempt(() => props.onPick(picked));
  const setter =
    (name: Name): Setter =>
    (value) =>
      attempt(() => onEdit((stored) => withOption(stored, name, value(rulesOf(stored)))));
  const field = (name: Name) => <Field key={name} name={name} rules={rules} set={setter(name)} />;
  return (
    <section class="card">
      <PresetSelect class="line" choice={choice} players={players} onPick={onPick} />
      {field("length")}
      <div role="status">
        {ruleWarnings(rules).map((warning) => (
          <p class="loss">{t.rules.warning(describeProblem(warning, words))}</p>
        ))}
      </div>
      <details>
        <summary>{t.rules.change}</summary>
        {GROUPS.map((group) => (
          <>
            <h2>{t.rules.groups[group]}</h2>
            {NAMES.filter((name) => name !== "length" && OPTIONS[name].group === group).map(field)}
          </>
        ))}
        <button
          disabled={!isHouse(choice)}
          onClick={() => onPick({ preset: choice.preset, options: {} })}
        >
          {t.rules.reset}
        </button>
        {isHouse(choice) && !choice.id && <SaveHouseRules choice={choice} onSaved={onPick} />}
      </details>
    </section>
  );
}
