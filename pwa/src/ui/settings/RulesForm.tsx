/** A preset and its options. The form is made from scoring/mjscoring/data/options.json. */

import { houseRules, isHouse, rulesOf } from "../../drafts/rules";
import { InputError, OPTIONS, type RuleChoice, type Rules } from "../../scoring";
import { optionsOf, Select, Switch, upTo } from "../parts/controls";
import { say } from "../shell/messages";
import { language, t } from "../text";
import { PresetSelect } from "./PresetSelect";

type Name = keyof Rules;

/** The number of players comes with the preset, since the uma and the honba go with it. */
const NAMES = (Object.keys(OPTIONS) as Name[]).filter((name) => name !== "players");
const GROUPS = ["game", "hand", "payment"] as const;

/** `onPick` returns whether it took the value. If not, the field shows the old one again. */
function NumberField(props: { label: string; value: number; onPick(value: number): boolean }) {
  const take = (field: HTMLInputElement) => {
    if (!props.onPick(field.valueAsNumber)) field.value = String(props.value);
  };
  return (
    <input
      type="number"
      aria-label={props.label}
      key={props.value}
      defaultValue={String(props.value)}
      onChange={({ currentTarget }) => take(currentTarget)}
    />
  );
}

const replaced = <T,>(list: readonly T[], at: number, item: T): T[] =>
  list.map((old, index) => (index === at ? item : old));

function Uma(props: { label: string; uma: readonly number[]; onPick(uma: number[]): boolean }) {
  return (
    <fieldset class="uma">
      <legend>{props.label}</legend>
      {props.uma.map((value, at) => (
        <NumberField
          label={t.rules.place(at + 1)}
          value={value}
          onPick={(number) => props.onPick(replaced(props.uma, at, number))}
        />
      ))}
    </fieldset>
  );
}

function Field({ name, rules, set }: { name: Name; rules: Rules; set(value: unknown): boolean }) {
  const spec = OPTIONS[name];
  const label = spec[language];
  switch (spec.type) {
    case "boolean":
      return <Switch label={label} on={rules[name] as boolean} onPick={set} />;
    case "choice": {
      const options = optionsOf(spec.choices, (choice) => spec.labels![choice][language]);
      const value = rules[name] as string | number;
      return <Select class="line" label={label} options={options} value={value} onPick={set} />;
    }
    case "integer":
      return (
        <label class="line">
          <span>{label}</span>
          <NumberField label={label} value={rules[name] as number} onPick={set} />
        </label>
      );
    case "uma":
      return <Uma label={label} uma={rules.uma} onPick={set} />;
    case "uma-table": {
      const table = rules.floating_uma;
      const toggle = (on: boolean) => set(on ? upTo(rules.players - 2).map(() => rules.uma) : []);
      return (
        <>
          <Switch label={label} on={table.length > 0} onPick={toggle} />
          {table.map((uma, at) => (
            <Uma
              label={t.rules.above(at + 1)}
              uma={uma}
              onPick={(row) => set(replaced(table, at, row))}
            />
          ))}
        </>
      );
    }
  }
}

interface RulesFormProps {
  choice: RuleChoice;
  players?: number;
  onChange(choice: RuleChoice): void;
}

export function RulesForm({ choice, players, onChange }: RulesFormProps) {
  const rules = rulesOf(choice);
  const setter = (name: Name) => (value: unknown) => {
    const changed = { ...choice, options: { ...choice.options, [name]: value } };
    try {
      rulesOf(changed);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      say(t.rules.invalid(OPTIONS[name][language], error.message));
      return false;
    }
    onChange(houseRules(changed));
    return true;
  };
  const field = (name: Name) => <Field key={name} name={name} rules={rules} set={setter(name)} />;
  return (
    <section class="card">
      <PresetSelect class="line" choice={choice} players={players} onPick={onChange} />
      {field("length")}
      <details>
        <summary>{t.rules.change}</summary>
        {GROUPS.map((group) => (
          <>
            <h2>{t.rules.groups[group]}</h2>
            {NAMES.filter((name) => name !== "length" && OPTIONS[name].group === group).map(field)}
          </>
        ))}
        <button disabled={!isHouse(choice)} onClick={() => onChange({ ...choice, options: {} })}>
          {t.rules.reset}
        </button>
      </details>
    </section>
  );
}
