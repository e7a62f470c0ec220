/** All that follows from a game's events: each hand's winds and value, the scores and the end. */

import { outcomeOf, type Outcome, type Table } from "../drafts/outcome";
import { rulesOf } from "../drafts/rules";
import { same } from "../same";
import { settle, STICK } from "../scoring";
import { gameState, type Game as TableGame, type GameState, type PlayedDeal } from "../table";
import { FIRST_POSITION, nextPosition } from "../table/flow";
import { entryOfDeal, riichiOf } from "./events";
import type { DealEvent, Game, Result } from "./types";

export interface Line extends PlayedDeal, Outcome {
  readonly event: DealEvent;
}

export interface Scoresheet extends GameState {
  /** The game as the table's functions take it, with each hand's value. */
  readonly played: TableGame;
  readonly deals: readonly Line[];
  /** The deals that cannot be settled as they stand. While there is one, no score is final. */
  readonly unresolved: readonly Line[];
  /** Those who are in riichi in the deal in play. */
  readonly riichi: readonly number[];
}

export const namesOf = (game: Game): string[] => game.players.map(({ name }) => name);

/** The outcome of each deal, also of those past the end. Who deals never depends on a value. */
export function outcomesOf(game: Game): Map<DealEvent, Outcome & Table> {
  const rules = rulesOf(game.rules);
  const outcomes = new Map<DealEvent, Outcome & Table>();
  let position = FIRST_POSITION;
  let riichi: number[] = [];
  for (const event of game.events) {
    if (event.type === "riichi") riichi.push(event.player);
    if (event.type !== "deal") continue;
    const { deal, obstacle } = outcomeOf(entryOfDeal(event, riichi.sort()), { rules, position });
    outcomes.set(event, { deal, obstacle, rules, position });
    position = nextPosition(position, deal, settle(deal, position, rules), rules);
    riichi = [];
  }
  return outcomes;
}

function derive(game: Game): Scoresheet {
  const outcomes = outcomesOf(game);
  const counted = game.events.filter((event) => event.type !== "riichi");
  const events = counted.map((event) =>
    event.type === "deal" ? outcomes.get(event)!.deal : event,
  );
  const riichi = riichiOf(game.events, null);
  const played: TableGame = {
    version: 1,
    players: namesOf(game),
    rules: game.rules,
    events,
    riichi,
  };
  const state = gameState(played);
  const deals = state.deals.map((deal): Line => {
    const event = counted[deal.index] as DealEvent;
    return { ...deal, event, obstacle: outcomes.get(event)!.obstacle };
  });
  return {
    ...state,
    ...game.result,
    played,
    deals,
    surplus: outcomes.size - deals.length,
    unresolved: deals.filter(({ obstacle }) => obstacle),
    riichi,
  };
}

const known = new WeakMap<Game, Scoresheet>();

export function scoresheetOf(game: Game): Scoresheet {
  if (!known.has(game)) known.set(game, derive(game));
  return known.get(game)!;
}

/** Freezes the result. Where one of the `earlier` games has the same deals and rules, its holds. */
export function withResult(game: Game, ...earlier: Game[]): Game {
  const twin = earlier.find((old) => same([old.rules, old.events], [game.rules, game.events]));
  if (twin) return { ...game, result: twin.result };
  const { ending, standings, unresolved } = derive({ ...game, result: null });
  const result: Result | null = ending && unresolved.length === 0 ? { ending, standings } : null;
  return { ...game, result };
}

export interface TableBefore extends Table {
  readonly scores: readonly number[];
}

/** The table before a deal, or with null before the deal in play. Null if there is no such deal. */
export function tableBefore(game: Game, deal: string | null): TableBefore | null {
  const { rules, deals, position, scores, ending } = scoresheetOf(game);
  if (deal === null) return ending ? null : { rules, position, scores };
  const line = deals.find(({ event }) => event.id === deal);
  if (!line) return null;
  const before = line.scores.map((score, player) => score - line.changes[player]);
  return { rules, position: line.before, scores: before };
}

/** Where a score below zero ends the game, riichi needs a stick to pay with. */
export const canRiichi = ({ rules, scores }: TableBefore, player: number): boolean =>
  !rules.busting || scores[player] >= STICK;
