/** Changes to a game. Each returns a new one, or throws `InputError` and changes nothing. */

import { InputError, STICK, scoreHand, settle } from "../scoring";
import type { Flag, Hand, RuleChoice, Score, Settlement, Wind } from "../scoring";
import { seatOf } from "./flow";
import { parseDeal, parseGame } from "./parse";
import { gameState, rulesOf } from "./state";
import type { Deal, Game, GameEvent, Position, TableWin } from "./types";

export type DealEntry = Omit<Deal, "type">;

/** The caller's own keys, such as an id, stay as they are. */
function changed<T extends Game>(game: T, changes: Partial<Game>): T {
  return { ...game, ...parseGame({ ...game, ...changes }) };
}

export function newGame(players: readonly string[], rules: RuleChoice): Game {
  return parseGame({ version: 1, players, rules, events: [], riichi: [] });
}

export const withPlayers = <T extends Game>(game: T, players: readonly string[]): T =>
  changed(game, { players });

/** Wins that have their tiles are scored again under the new rules. */
export function withRules<T extends Game>(game: T, choice: RuleChoice): T {
  const moved = changed(game, { rules: choice });
  const rules = rulesOf(moved);
  const events = moved.events.map((event, index): GameEvent => {
    if (event.type !== "deal") return event;
    const wins = event.wins?.map((win) => {
      if (!win.hand) return win;
      const score = scoreHand(win.hand, rules);
      if (!score.error) return winFromScore(score, win.hand, win.winner, win.from, win.liable);
      throw new InputError("rules", `deal ${index + 1}: no win under these rules (${score.error})`);
    });
    return { ...event, wins };
  });
  return changed(moved, { events });
}

/** Where a score below zero ends the game, riichi needs a stick to pay with. */
export function canRiichi(game: Game, player: number): boolean {
  const { ending, rules, scores } = gameState(game);
  return !ending && (!rules.busting || scores[player] >= STICK);
}

export function toggleRiichi<T extends Game>(game: T, player: number): T {
  if (game.riichi.includes(player)) {
    return changed(game, { riichi: game.riichi.filter((each) => each !== player) });
  }
  if (!canRiichi(game, player)) throw new InputError("riichi", "this player cannot declare riichi");
  return changed(game, { riichi: [...game.riichi, player] });
}

function append<T extends Game>(game: T, event: GameEvent, riichi: readonly number[]): T {
  if (gameState(game).ending) throw new InputError("events", "the game is over");
  return changed(game, { events: [...game.events, event], riichi });
}

/** `deal.riichi` defaults to the game's; leave out a player whose riichi discard dealt in. */
export const addDeal = <T extends Game>(game: T, deal: DealEntry): T =>
  append(game, { ...deal, type: "deal", riichi: deal.riichi ?? game.riichi }, []);

/** A deal in progress is void, but its riichi are kept in case the end is undone. */
export const endGame = <T extends Game>(game: T): T => append(game, { type: "end" }, game.riichi);

function eventAt(game: Game, index: number): GameEvent {
  if (!game.events[index]) throw new InputError("events", `there is no deal ${index + 1}`);
  return game.events[index];
}

/** The riichi of the deal at `index`, or of the one in progress. */
function riichiAt(game: Game, index?: number): readonly number[] {
  if (index === undefined) return game.riichi;
  const event = eventAt(game, index);
  return event.type === "deal" ? (event.riichi ?? []) : [];
}

/** `deal.riichi` defaults to that of the deal replaced. */
export function replaceDeal<T extends Game>(game: T, index: number, deal: DealEntry): T {
  const riichi = riichiAt(game, index);
  const event: Deal = { ...deal, type: "deal", riichi: deal.riichi ?? riichi };
  return changed(game, { events: game.events.map((old, at) => (at === index ? event : old)) });
}

export function removeEvent<T extends Game>(game: T, index: number): T {
  eventAt(game, index);
  return changed(game, { events: game.events.filter((_, at) => at !== index) });
}

/** Takes back the last event. An undone deal is in progress again, with its riichi. */
export function undo<T extends Game>(game: T): T {
  const last = game.events.at(-1);
  if (!last) return game;
  const riichi = last.type === "deal" ? (last.riichi ?? []) : game.riichi;
  return changed(game, { events: game.events.slice(0, -1), riichi });
}

function positionAt(game: Game, index?: number): Position {
  return gameState({ ...game, events: game.events.slice(0, index) }).position;
}

/** What a deal would change, as the next one or in place of the one at `index`. */
export function previewDeal(game: Game, deal: DealEntry, index?: number): Settlement {
  const rules = rulesOf(game);
  const outcome = parseDeal({ ...deal, riichi: deal.riichi ?? riichiAt(game, index) }, rules);
  return settle(outcome, positionAt(game, index), rules);
}

export interface Conditions {
  readonly seat: Wind;
  readonly round: Wind;
  readonly honba: number;
  /** With this deal's riichi. */
  readonly sticks: number;
  readonly flags: readonly Flag[];
}

/** What the table knows of a win in the deal in progress, or in the one at `index`. */
export function conditionsFor(game: Game, winner: number, index?: number): Conditions {
  const position = positionAt(game, index);
  const riichi = riichiAt(game, index);
  return {
    seat: seatOf(position, winner, game.players.length),
    round: position.wind,
    honba: position.honba,
    sticks: position.sticks + riichi.length,
    flags: riichi.includes(winner) ? ["riichi"] : [],
  };
}

/** `liable` is dropped where the hand has no yakuman that one can be liable for. */
export function winFromScore(
  score: Score,
  hand: Hand,
  winner: number,
  from: number | null,
  liable: number | null = null,
): TableWin {
  const { han, fu, yakuman, liableYakuman } = score;
  const win = { winner, from, han, fu, yakuman, hand };
  return liable !== null && liableYakuman ? { ...win, liable, liable_yakuman: liableYakuman } : win;
}
