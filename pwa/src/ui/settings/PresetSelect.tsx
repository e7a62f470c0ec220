import { rulesOf, sameRules, type NamedRules } from "../../drafts/rules";
import { PRESETS } from "../../scoring";
import { optionsOf, Select } from "../parts/controls";
import { useCell } from "../shell/cell";
import { offeredRules } from "../shell/houseRules";
import { houseRules } from "../shell/settings";
import { rulesName, t } from "../text";

interface PresetSelectProps {
  choice: NamedRules;
  class?: string;
  /** Offers only the rules for so many. */
  players?: number;
  onPick?(choice: NamedRules): void;
}

/** The saved house rules, the site's, and the presets. */
export function PresetSelect({ choice, players, ...select }: PresetSelectProps) {
  const choices: NamedRules[] = [
    ...useCell(houseRules),
    ...offeredRules(),
    ...PRESETS.map((preset) => ({ preset, options: {} })),
  ].filter((each) => !players || rulesOf(each).players === players);
  const chosen = choices.find((each) => each.id === choice.id && sameRules(each, choice));
  return (
    <Select
      {...select}
      label={t.conditions.rules}
      options={optionsOf(choices, rulesName)}
      value={chosen ?? null}
      unset={rulesName(choice)}
    />
  );
}
