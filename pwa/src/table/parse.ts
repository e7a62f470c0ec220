/** Reads games from untrusted JSON. Only known keys are kept. */

import {
  InputError,
  STICK,
  parseHand,
  parseRuleChoice,
  resolveRules,
  type Rules,
} from "../scoring";
import { inputError } from "../scoring/errors";
import { asChoice, asInteger, asList, asObject, asTenths, asText } from "../scoring/fields";
import { checkMultiple, type Fields } from "../scoring/fields";
import { MAX_COUNTERS } from "../scoring/hand";
import { parseOutcome, parsePlayers } from "../scoring/parse";
import { MAX_UMA } from "../scoring/rules";
import { sum } from "./results";
import type { Adjustment, Deal, FinalScores, Game, GameEvent } from "./types";

export const MAX_EVENTS = 500;
export const MAX_NAME = 100;
export const MAX_REASON = 200;
const MAX_POINTS = 2_000_000;
const EVENT_TYPES = ["deal", "adjustment", "time", "final-scores", "end"] as const;

/** Throws `InputError`, whose message names the deal at fault. */
export function parseGame(value: unknown): Game {
  const source = asObject(value, "game");
  if (source.version !== 1) throw inputError("unknown-format", "version");
  const choice = parseRuleChoice(source.rules);
  const rules = resolveRules(choice.preset, choice.options);
  const players = asList(source.players, "players", 4).map((n) => asText(n, "players", MAX_NAME));
  if (players.length !== rules.players) {
    throw inputError("player-count", "players", { players: rules.players });
  }
  const events = asList(source.events, "events", MAX_EVENTS).map((event, index) => {
    try {
      return parseEvent(event, rules);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { code, field, values } = error.problem;
      throw inputError(code, field, values, index + 1);
    }
  });
  const scored = events.filter(({ type }) => type === "deal" || type === "final-scores");
  if (scored.length > 1 && scored.some(({ type }) => type === "final-scores")) {
    throw inputError("scores-with-deals", "events");
  }
  const riichi = parsePlayers(source.riichi, "riichi", rules);
  // Every option is stored, so that a later release's presets cannot change an old game.
  return { version: 1, players, rules: { preset: choice.preset, options: rules }, events, riichi };
}

/** Throws `InputError` for an entry that is malformed, or impossible under the rules. */
export function parseEvent(value: unknown, rules: Rules): GameEvent {
  const source = asObject(value, "event");
  const type = asChoice(source.type, "type", EVENT_TYPES);
  switch (type) {
    case "deal":
      return parseDeal(source, rules);
    case "adjustment":
      return parseAdjustment(source, rules);
    case "time":
      return { type, more: asChoice(source.more ?? 0, "more", [0, 1] as const) };
    case "final-scores":
      return parseFinalScores(source, rules);
    case "end":
      return { type };
  }
}

function byPlayer(
  value: unknown,
  field: string,
  { players }: Rules,
  read: (each: unknown, field: string) => number,
): number[] {
  const list = asList(value, field, 4);
  if (list.length !== players) throw inputError("one-for-each", field, { players });
  return list.map((each) => read(each, field));
}

function asPoints(value: unknown, field: string): number {
  const points = asInteger(value, field, -MAX_POINTS, MAX_POINTS);
  checkMultiple(field, points, 100);
  return points;
}

function parseAdjustment(source: Fields, rules: Rules): Adjustment {
  const reason = asText(source.reason ?? "", "reason", MAX_REASON);
  if (!reason.trim()) throw inputError("no-reason", "reason");
  const given = (field: string): unknown =>
    asList(source[field] ?? [], field, 4).length ? source[field] : Array(rules.players).fill(0);
  const points = byPlayer(given("points"), "points", rules, asPoints);
  const asResult = (each: unknown) => asTenths(each, "results", MAX_UMA);
  const results = byPlayer(given("results"), "results", rules, asResult);
  if (![...points, ...results].some(Boolean)) throw inputError("empty-adjustment", "points");
  return { type: "adjustment", reason, points, results };
}

function parseFinalScores(source: Fields, rules: Rules): FinalScores {
  const scores = byPlayer(source.scores, "scores", rules, asPoints);
  const sticks = asInteger(source.sticks ?? 0, "sticks", 0, MAX_COUNTERS);
  const totals = { sum: sum(scores) + sticks * STICK, total: rules.players * rules.start_points };
  if (totals.sum !== totals.total) throw inputError("wrong-total", "scores", totals);
  return { type: "final-scores", scores, sticks };
}

export function parseDeal(value: unknown, rules: Rules): Deal {
  const outcome = parseOutcome(value, rules);
  const sources = asList(asObject(value, "deal").wins ?? [], "wins", 3);
  const wins = outcome.wins.map((win, at) => {
    const { hand } = asObject(sources[at], "wins");
    return hand == null ? win : { ...win, hand: parseHand(hand) };
  });
  return { type: "deal", ...outcome, wins };
}
