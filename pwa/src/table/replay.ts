/** Checks the table logic against a game record. */

import { InputError, parseRuleChoice, resolveRules } from "../scoring";
import { asList, asObject, type Fields } from "../scoring/fields";
import { checkKeys } from "../scoring/keys";
import { MAX_EVENTS, parseGame } from "./parse";
import { gameState } from "./state";
import type { Game } from "./types";

/** Results are in thousands, and records write them with few decimals. */
const TOLERANCE = 1e-6;

/** The first difference from the record, or null. Throws `InputError` if it is malformed. */
export function replay(value: unknown): string | null {
  const record = asObject(value, "record");
  const game = gameFromRecord(record);
  const final = asObject(record.final, "final");
  const state = gameState(game);
  for (const { index, before, scores } of state.deals) {
    const { wind, round, honba, sticks } = before;
    const found = { round: `${wind}${round}`, honba, sticks, scores };
    const expected = { honba: 0, sticks: 0, ...(record.deals as Fields[])[index] };
    const difference = compare(`deal ${index + 1}`, found, expected);
    if (difference) return difference;
  }
  if (state.surplus) {
    const late = game.events.flatMap(({ type }, index) => (type === "adjustment" ? [] : [index]));
    return `deal ${late[late.length - state.surplus] + 1}: the game is already over (${state.ending})`;
  }
  // A record that ends where the dealer may stop shows that the dealer did.
  if (!state.ending && !state.dealerMayStop) {
    return `the game is not over after deal ${game.events.length}`;
  }
  const scores = state.standings.map((standing) => standing.score);
  const results = state.standings.map((standing) => standing.result);
  return compare("final", { scores, results }, final);
}

/** Reads the rules and each entry's outcome, but nothing that the record predicts. */
export function gameFromRecord(record: Fields): Game {
  checkKeys(record, "game");
  const options: Record<string, unknown> = {
    rounded: record.rounded ?? false,
    ...asObject(record.options ?? {}, "options"),
  };
  if (record.length != null) options.length = record.length;
  if (record.start != null) options.start_points = record.start;
  const rules = parseRuleChoice({ preset: record.rules, options });
  const players =
    record.players ?? Array(resolveRules(rules.preset, rules.options).players).fill("");
  const events = asList(record.deals, "deals", MAX_EVENTS)
    .map((entry) => asObject(entry, "deals"))
    .map((entry) => ({ ...entry, type: entry.type ?? "deal" }));
  return parseGame({ version: 1, players, rules, events });
}

function compare(label: string, found: Fields, expected: Fields): string | null {
  for (const [key, value] of Object.entries(found)) {
    if (expected[key] === undefined) throw new InputError(key, `${label}: ${key} is missing`);
    if (!same(value, expected[key])) {
      return `${label}: ${key} is ${JSON.stringify(value)}, expected ${JSON.stringify(expected[key])}`;
    }
  }
  return null;
}

function same(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((each, at) => same(each, b[at]));
  }
  return typeof a === "number" && typeof b === "number" ? Math.abs(a - b) < TOLERANCE : a === b;
}
