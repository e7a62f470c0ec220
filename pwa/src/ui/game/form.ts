/** What the screens of a game work on. Every change is a function of the stored game. */

import type { Entry } from "../../drafts/entry";
import type { Table } from "../../drafts/outcome";
import { changeEntry, entryFor } from "../../games/actions";
import { namesOf, tableBefore, type TableBefore } from "../../games/scoresheet";
import type { GameRecord } from "../../games/types";
import type { StoredGame } from "../../storage/records";
import { library } from "../shell/store";

/** Does nothing if another tab has deleted the game. */
export const changeGame = (id: string, change: (old: GameRecord) => GameRecord): Promise<void> =>
  library.update("games", id, (stored) => (stored ? change(stored) : null));

export const dealAddress = (id: string, deal: string | null): string =>
  deal === null ? `game/${id}/deal` : `game/${id}/past/${deal}`;

export interface DealForm {
  readonly stored: StoredGame;
  /** The id of the deal that is corrected; null for the deal in play. */
  readonly deal: string | null;
  readonly base: string;
  readonly names: readonly string[];
  readonly table: TableBefore;
  readonly entry: Entry;
  /** The change is applied to the stored entry, which may be ahead of `entry`. */
  edit(change: (entry: Entry, table: Table) => Entry): Promise<void>;
}

/** Null if the game has no such deal. */
export function dealForm(stored: StoredGame, deal: string | null): DealForm | null {
  const table = tableBefore(stored.game, deal);
  return (
    table && {
      stored,
      deal,
      base: dealAddress(stored.id, deal),
      names: namesOf(stored.game),
      table,
      entry: entryFor(stored, deal),
      edit: (change) => changeGame(stored.id, (old) => changeEntry(old, deal, change)),
    }
  );
}
