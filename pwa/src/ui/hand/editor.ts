/** What the hand's screens work on, whether the hand stands alone or belongs to a game. */

import type { Draft } from "../../drafts/draft";
import type { NamedRules } from "../../drafts/rules";
import type { Rules } from "../../scoring";

export interface TableSide {
  readonly players: readonly string[];
  readonly winner: number;
  readonly from: number | "tsumo" | null;
  setFrom(from: number | "tsumo"): void;
  /** The choices of `from`. */
  readonly sources: readonly (number | "tsumo")[];
  /** What each player hands over, where someone is liable. */
  readonly liablePayments: readonly number[] | null;
}

export interface HandEditor {
  readonly draft: Draft;
  readonly rules: Rules;
  readonly choice: NamedRules;
  /** The hand's address, and that of the page above it. */
  readonly base: string;
  readonly parent: string;
  /** The change is applied to the stored draft, which may be ahead of `draft`. */
  edit(change: (draft: Draft) => Draft): Promise<unknown>;
  /** Null where there is no such step. */
  readonly undo: (() => void) | null;
  readonly redo: (() => void) | null;
  /** Only for a hand that stands alone. */
  setRules?(choice: NamedRules): void;
  readonly table?: TableSide;
}
