/** House rules as a settings form handles them. */

import { asId } from "../ids";
import { same } from "../same";
import { parseRuleChoice, resolveRules, type RuleChoice, type Rules } from "../scoring";
import { asObject, asText } from "../scoring/fields";
import { MAX_NAME } from "../table";

/** Rules that were taken from the list of house rules carry the id and name that they had there. */
export interface NamedRules extends RuleChoice {
  readonly id?: string;
  readonly name?: string;
}

export const rulesOf = ({ preset, options }: RuleChoice): Rules => resolveRules(preset, options);

/** The same rules with every option spelt out, so that no later preset can change them. */
export const frozen = (choice: NamedRules): NamedRules => ({ ...choice, options: rulesOf(choice) });

/** The same rules, with only the options that differ from the preset. */
export function differences(choice: RuleChoice): RuleChoice {
  const [rules, standard] = [rulesOf(choice), resolveRules(choice.preset)];
  // Return points that are left out rise with the starting points.
  const implied = {
    ...standard,
    return_points: Math.max(standard.return_points, rules.start_points),
  };
  const changed = Object.entries(rules).filter(
    ([name, value]) => !same(value, implied[name as keyof Rules]),
  );
  return { preset: choice.preset, options: Object.fromEntries(changed) };
}

export const isHouse = (choice: RuleChoice): boolean =>
  Object.keys(differences(choice).options).length > 0;

export const sameRules = (a: RuleChoice, b: RuleChoice): boolean =>
  a.preset === b.preset && same(rulesOf(a), rulesOf(b));

/** Throws `InputError` if the value is not allowed. */
export function withOption(choice: RuleChoice, name: keyof Rules, value: unknown): RuleChoice {
  const { preset, options } = differences(choice);
  return differences({ preset, options: { ...options, [name]: value } });
}

/** Throws `InputError`. */
export function parseNamedRules(value: unknown): NamedRules {
  const { id, name } = asObject(value, "rules");
  return {
    ...parseRuleChoice(value),
    ...(id != null && { id: asId(id) }),
    ...(name != null && { name: asText(name, "name", MAX_NAME) }),
  };
}
