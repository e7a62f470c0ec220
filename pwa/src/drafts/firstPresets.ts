/** The presets as they stood in format 1. Links, and what format 1 stored, are read against these. */

import { same } from "../same";
import { parseRuleChoice, PRESETS, resolveRules } from "../scoring";
import type { Preset, RuleChoice, Rules } from "../scoring";
import { asChoice, asObject } from "../scoring/fields";
import presets from "./presets-1.json";

const ROWS = presets as Partial<Record<Preset, { base: Preset | null; options: Partial<Rules> }>>;

/** An option that came later has its value in the root preset, which is the behaviour before it. */
export function firstPreset(preset: Preset | null): Rules {
  const row = preset && ROWS[preset];
  return row ? { ...firstPreset(row.base), ...row.options } : resolveRules("tenhou");
}

/** Spells out every option of untrusted rules. Throws `InputError`. */
export function overFirstPreset(value: unknown): RuleChoice {
  const source = asObject(value, "rules");
  const preset = asChoice(source.preset, "preset", PRESETS);
  const options = { ...firstPreset(preset), ...asObject(source.options ?? {}, "options") };
  return parseRuleChoice({ preset, options });
}

/** The inverse of `overFirstPreset`: only the options that differ from the preset of then. */
export function sinceFirstPreset({ preset, options }: RuleChoice): RuleChoice {
  const standard = firstPreset(preset);
  const changed = Object.entries(resolveRules(preset, options)).filter(
    ([name, value]) => !same(value, standard[name as keyof Rules]),
  );
  return { preset, options: Object.fromEntries(changed) };
}
