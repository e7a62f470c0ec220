/** A game is its players, its rules and a list of events. All else is computed from those. */

import type { Hand, Outcome, RuleChoice, Rules, Stakes, Win, Wind } from "../scoring/types";

export interface TableWin extends Win {
  /** The tiles and conditions, where the win was not entered by han and fu. */
  readonly hand?: Hand;
}

export interface Deal extends Outcome {
  readonly type: "deal";
  readonly wins?: readonly TableWin[];
}

/** A penalty or a correction, by player. It counts even after the end of the game. */
export interface Adjustment {
  readonly type: "adjustment";
  readonly reason: string;
  /** Added to the scores on the table, so they can change the places. */
  readonly points?: readonly number[];
  /** In thousands, added after uma. */
  readonly results?: readonly number[];
}

/** Time is up: the deal in progress is finished, and `more` are played after it. */
export interface TimeCall {
  readonly type: "time";
  readonly more: 0 | 1;
}

/** All that is known of a game that was scored with sticks. They must add up. */
export interface FinalScores {
  readonly type: "final-scores";
  readonly scores: readonly number[];
  /** Left on the table. */
  readonly sticks?: number;
}

/** `end` stops the game at once. It is also how a leading last dealer chooses to stop. */
export type GameEvent = Deal | Adjustment | TimeCall | FinalScores | { readonly type: "end" };

export interface Game {
  readonly version: 1;
  /** In seat order; the first deals first. */
  readonly players: readonly string[];
  readonly rules: RuleChoice;
  readonly events: readonly GameEvent[];
  /** Those who have declared riichi in the deal that is being played. */
  readonly riichi: readonly number[];
}

export interface Position extends Stakes {
  readonly wind: Wind;
  /** From 1: East 3 is `wind` E and `round` 3. */
  readonly round: number;
}

export interface PlayedDeal {
  /** Index into `Game.events`. */
  readonly index: number;
  readonly deal: Deal;
  readonly before: Position;
  readonly changes: readonly number[];
  readonly scores: readonly number[];
  readonly winners: readonly number[];
}

export interface Standing {
  /** From 1; equal where a place is shared. */
  readonly place: number;
  /** With leftover sticks. */
  readonly score: number;
  readonly uma: number;
  /** The sum of the player's `Extras`. */
  readonly penalty: number;
  /** In thousands, with uma, oka and penalty. */
  readonly result: number;
}

/** What is added to a player's result after uma, in thousands. */
export interface Extras {
  readonly chombo: number;
  readonly yakitori: number;
  readonly bust: number;
  readonly adjustment: number;
}

export type Ending = "last-round" | "bust" | "dealer-stop" | "time" | "stopped" | "final-scores";

export interface GameState {
  readonly rules: Rules;
  readonly deals: readonly PlayedDeal[];
  /** The deal to play; the last one played once the game is over. Without `Game.riichi`. */
  readonly position: Position;
  /** After the last deal. Without `Game.riichi`. */
  readonly scores: readonly number[];
  readonly ending: Ending | null;
  /** The leading last dealer may now stop the game with an `end` event, or play on. */
  readonly dealerMayStop: boolean;
  /** Once time is called, with the deal in progress. */
  readonly dealsLeft: number | null;
  /** By player. */
  readonly extras: readonly Extras[];
  /** By player, as they would be if the game ended now. */
  readonly standings: readonly Standing[];
  /** Events that lie past the end because of a correction. They are kept but do not count. */
  readonly surplus: number;
}
