/** Reads games from untrusted JSON. Only known keys are kept. */

import { InputError, parseHand, parseRuleChoice, resolveRules, type Rules } from "../scoring";
import { inputError } from "../scoring/errors";
import { asChoice, asList, asObject, asText } from "../scoring/fields";
import { parseOutcome, parsePlayers } from "../scoring/parse";
import type { Deal, Game, GameEvent } from "./types";

export const MAX_EVENTS = 500;
export const MAX_NAME = 100;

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
  const riichi = parsePlayers(source.riichi, "riichi", rules);
  // Every option is stored, so that a later release's presets cannot change an old game.
  return { version: 1, players, rules: { preset: choice.preset, options: rules }, events, riichi };
}

function parseEvent(value: unknown, rules: Rules): GameEvent {
  const type = asChoice(asObject(value, "event").type, "type", ["deal", "end"] as const);
  return type === "end" ? { type } : parseDeal(value, rules);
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
