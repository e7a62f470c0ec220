/** Rule sets: presets over named options. The data is the Python engine's own. */

import options from "../../../scoring/mjscoring/data/options.json";
import presets from "../../../scoring/mjscoring/data/presets.json";
import { inputError, type Problem } from "./errors";
import {
  asBoolean,
  asChoice,
  asInteger,
  asList,
  asObject,
  asTenths,
  checkMultiple,
} from "./fields";
import type { OptionSpec, Preset, RuleChoice, Rules } from "./types";

type PresetRow = { readonly base: Preset | null; readonly options: Partial<Rules> };

export const MAX_UMA = 1000;
const ROWS = presets as Readonly<Record<Preset, PresetRow>>;

export const OPTIONS = options as Readonly<Record<keyof Rules, OptionSpec>>;
export const PRESETS = Object.keys(ROWS) as readonly Preset[];

const OPTION_NAMES = Object.keys(OPTIONS) as readonly (keyof Rules)[];

/**
 * A preset with some options changed. Throws `InputError`. Return points that are not given rise
 * with the starting points, or first place would pay the oka.
 */
export function resolveRules(preset: Preset, changes: Partial<Rules> = {}): Rules {
  asChoice(preset, "rules", PRESETS);
  for (const [name, value] of Object.entries(changes)) checkOption(name, value);
  const rules = { ...presetOptions(preset), ...changes } as Rules;
  checkTogether(rules);
  const return_points = changes.return_points ?? Math.max(rules.return_points, rules.start_points);
  return { ...rules, return_points };
}

/** What is allowed, since a club or a stored game may have it, but is more likely a slip. */
export function ruleWarnings(rules: Rules): Problem[] {
  const warnings: Problem[] = [];
  for (const [at, uma] of [rules.uma, ...rules.floating_uma].entries()) {
    const sum = uma.reduce((total, each) => total + Math.round(each * 10), 0) / 10;
    if (sum)
      warnings.push({ code: "uma-sum", field: at ? "floating_uma" : "uma", values: { sum } });
  }
  if (rules.return_points < rules.start_points) {
    warnings.push({ code: "negative-oka", field: "return_points", values: {} });
  }
  return warnings;
}

/** Reads stored or shared house rules. Throws `InputError`. */
export function parseRuleChoice(value: unknown): RuleChoice {
  const source = asObject(value, "rules");
  const preset = asChoice(source.preset, "preset", PRESETS);
  const changes = asObject(source.options ?? {}, "options") as Partial<Rules>;
  resolveRules(preset, changes);
  return { preset, options: { ...changes } };
}

/** How many fives of the suit `m`, `p` or `s` are red. */
export function redFives(suit: string, rules: Rules): number {
  return suit === "m" ? rules.red_man : suit === "p" ? rules.red_pin : rules.red_sou;
}

export const northIsValue = (rules: Rules): boolean => rules.north_value && rules.players === 3;

/** The least han that a win needs, without dora. */
export function hanNeeded(honba: number, { least_han }: Rules): number {
  return least_han === "two" || (least_han === "two-from-five-honba" && honba >= 5) ? 2 : 1;
}

function presetOptions(preset: Preset): Partial<Rules> {
  const { base, options: own } = ROWS[preset];
  return { ...(base && presetOptions(base)), ...own };
}

function checkOption(name: string, value: unknown): void {
  if (!OPTION_NAMES.includes(name as keyof Rules)) {
    throw inputError("unknown-option", "options", { text: name.slice(0, 40) });
  }
  const spec = OPTIONS[name as keyof Rules];
  const checkUma = (uma: unknown): void =>
    asList(uma, name, 4).forEach((each) => asTenths(each, name, MAX_UMA));
  if (spec.type === "boolean") asBoolean(value, name);
  else if (spec.type === "choice") asChoice(value, name, spec.choices);
  else if (spec.type === "uma") checkUma(value);
  else if (spec.type === "uma-table") asList(value, name, 3).forEach(checkUma);
  else checkMultiple(name, asInteger(value, name, spec.min, spec.max), spec.step);
}

function checkTogether(rules: Rules): void {
  const { players, floating_uma: table } = rules;
  // Every share must be a whole hundred, however many players split the sum.
  checkMultiple("honba_value", rules.honba_value, 100 * (players - 1));
  checkMultiple("noten_payment", rules.noten_payment, players === 4 ? 600 : 200);
  if (rules.uma.length !== players) throw inputError("one-for-each", "uma", { players });
  if (rules.rounded && ![rules.uma, ...table].flat().every(Number.isInteger)) {
    throw inputError("rounded-uma", "uma");
  }
  if (table.length && (table.length !== players - 1 || table.some((u) => u.length !== players))) {
    throw inputError("one-for-each", "floating_uma", { players });
  }
}
