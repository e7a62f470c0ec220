/** A game as it is stored: what the players did, and nothing that follows from it. */

import type { Entry, Report } from "../drafts/entry";
import type { NamedRules } from "../drafts/rules";
import type { Hand } from "../scoring";
import type { Deal, Ending, GameEvent as TableEvent, Position, Standing } from "../table";

export interface DealEvent extends Report<Hand> {
  readonly id: string;
  readonly type: "deal";
}

/** A stick that was paid. It belongs to the next deal in the list, or to the deal in play. */
export interface RiichiEvent {
  readonly id: string;
  readonly type: "riichi";
  readonly player: number;
}

/** The table's other events, such as the end of the game, are stored as the table takes them. */
export type GameEvent =
  DealEvent | RiichiEvent | (Exclude<TableEvent, Deal> & { readonly id: string });

export interface Result {
  readonly ending: Ending;
  readonly standings: readonly Standing[];
}

export interface Game {
  /** In seat order; the first deals first. */
  readonly players: readonly { readonly name: string }[];
  /** With every option spelt out. */
  readonly rules: NamedRules;
  readonly events: readonly GameEvent[];
  /** Frozen when the game ends, so that only a change of its events or rules can alter it. */
  readonly result: Result | null;
  /** When the time runs out, in milliseconds since 1970. */
  readonly timer?: number | null;
}

/** A game cut into what can change on its own: each key, each event, and the events' order. */
export type Parts = Readonly<Record<string, unknown>>;

/** An entry that is not recorded yet. */
export interface OpenEntry extends Omit<Entry, "riichi"> {
  /** The id of the deal that it corrects; null for the deal in play. */
  readonly deal: string | null;
  /** A correction's own. Those of the deal in play are events of the game from the start. */
  readonly riichi: readonly number[] | null;
}

export type Action =
  | { readonly type: "record" | "correct" | "delete" | "insert"; readonly position: Position }
  | { readonly type: "riichi" | "withdraw" | "rename"; readonly player: number }
  | { readonly type: "rules" | "end" | "resume" | "import" }
  | { readonly type: "timer" | "time" | "adjustment" | "scores" | "removal" };

/** What takes an action back, or does it again. */
export interface Step {
  readonly action: Action;
  readonly parts: Parts;
  /** The entry for the deal in play that goes with these parts, where the action changed it. */
  readonly entry?: OpenEntry | null;
}

/** Names one change: the copy of the game on which it was made, and its number there. */
export type Revision = readonly [copy: string, count: number];

/** All of a game that travels between devices. */
export interface Copy {
  readonly game: Game;
  readonly entries: readonly OpenEntry[];
  /** The number of the last change that this copy has seen of each copy. */
  readonly clock: Readonly<Record<string, number>>;
  /** The last change of each part, also of a part that was deleted. */
  readonly revisions: Readonly<Record<string, Revision>>;
  /** The id of the game that this one is another form of. */
  readonly origin?: string;
}

export interface GameRecord extends Copy {
  /** This copy's name in clocks. It never leaves the device, so no two copies share one. */
  readonly copy: string;
  /** The latest last. */
  readonly undo: readonly Step[];
  readonly redo: readonly Step[];
}
