/** What a player can do to a game. Each is a function of the stored record, and can be undone. */

import { BLANK_ENTRY, toggled, type Entry } from "../drafts/entry";
import { outcomeOf, type Table } from "../drafts/outcome";
import { frozen, rulesOf, type NamedRules } from "../drafts/rules";
import { same } from "../same";
import { parseEvent } from "../table";
import { dealOfEntry, entryOfDeal, newEventId, rescored, riichiOf, withRiichi } from "./events";
import { adopt, commit } from "./history";
import { canRiichi, scoresheetOf, tableBefore } from "./scoresheet";
import type { DealEvent, GameRecord, OpenEntry } from "./types";

export function startGame(names: readonly string[], rules: NamedRules): GameRecord {
  const players = names.map((name) => ({ name }));
  const game = { players, rules: frozen(rules), events: [], result: null };
  return adopt({ game, entries: [], clock: {}, revisions: {} });
}

export function rename(record: GameRecord, player: number, name: string): GameRecord {
  const players = record.game.players.map((old, at) => (at === player ? { ...old, name } : old));
  return commit(record, { type: "rename", player }, { players });
}

/**
 * Every hand is scored again. A deal that the new rules do not allow becomes unresolved. Throws
 * `InputError` if the game's final scores would no longer add up.
 */
export function changeRules(record: GameRecord, choice: NamedRules): GameRecord {
  const rules = frozen(choice);
  if (same(rules, record.game.rules)) return record;
  const scores = record.game.events.find(({ type }) => type === "final-scores");
  if (scores) parseEvent(scores, rulesOf(rules));
  const events = record.game.events.map((old) => (old.type === "deal" ? rescored(old) : old));
  return commit(record, { type: "rules" }, { rules, events });
}

export function toggleRiichi(record: GameRecord, player: number): GameRecord {
  const table = tableBefore(record.game, null);
  const old = riichiOf(record.game.events, null);
  const type = old.includes(player) ? "withdraw" : "riichi";
  if (!table || (type === "riichi" && !canRiichi(table, player))) return record;
  const events = withRiichi(record.game.events, null, toggled(old, player));
  return commit(record, { type, player }, { events });
}

/** The deal in play is void. Its riichi are kept, in case the game is resumed. */
export function endGame(record: GameRecord): GameRecord {
  if (scoresheetOf(record.game).ending) return record;
  const events = [...record.game.events, { id: newEventId(), type: "end" } as const];
  return commit(record, { type: "end" }, { events });
}

export function resumeGame(record: GameRecord): GameRecord {
  const events = record.game.events.filter(({ type }) => type !== "end");
  return commit(record, { type: "resume" }, { events });
}

export const openEntry = ({ entries }: GameRecord, deal: string | null): OpenEntry | undefined =>
  entries.find((entry) => entry.deal === deal);

function untouchedEntry({ game: { events } }: GameRecord, deal: string | null): Entry {
  const event = events.find(({ id }) => id === deal) as DealEvent | undefined;
  const riichi = riichiOf(events, deal);
  return event ? entryOfDeal(rescored(event), riichi) : { ...BLANK_ENTRY, riichi };
}

/** What the form shows for a past deal, or with null for the deal in play. Looking stores nothing. */
export function entryFor(record: GameRecord, deal: string | null): Entry {
  const open = openEntry(record, deal);
  if (!open) return untouchedEntry(record, deal);
  const { deal: _deal, riichi, ...entry } = open;
  return { ...entry, riichi: riichi ?? riichiOf(record.game.events, null) };
}

export const discardEntry = (record: GameRecord, deal: string | null): GameRecord => ({
  ...record,
  entries: record.entries.filter((entry) => entry.deal !== deal),
});

/** Does nothing if the deal is gone, as after a change in another tab. */
export function changeEntry(
  record: GameRecord,
  deal: string | null,
  change: (entry: Entry, table: Table) => Entry,
): GameRecord {
  const table = tableBefore(record.game, deal);
  if (!table) return record;
  const old = entryFor(record, deal);
  const entry = change(old, table);
  const switched = deal === null ? entry.riichi.reduce(toggled, old.riichi) : [];
  const next = discardEntry(switched.reduce(toggleRiichi, record), deal);
  if (same(entry, untouchedEntry(next, deal))) return next;
  const open = { ...entry, deal, riichi: deal === null ? null : entry.riichi };
  return { ...next, entries: [...next.entries, open] };
}

/** Records the deal in play, or saves a correction. Does nothing while the entry is incomplete. */
export function recordEntry(record: GameRecord, deal: string | null): GameRecord {
  const table = tableBefore(record.game, deal);
  const entry = entryFor(record, deal);
  if (!table || outcomeOf(entry, table).obstacle) return record;
  const { position } = table;
  const closed = discardEntry(record, deal);
  const event = dealOfEntry(entry, deal ?? newEventId());
  if (deal === null) {
    const events = [...record.game.events, event];
    return commit(closed, { type: "record", position }, { events }, openEntry(record, null));
  }
  const replaced = record.game.events.map((old) => (old.id === deal ? event : old));
  const events = withRiichi(replaced, deal, entry.riichi);
  return commit(closed, { type: "correct", position }, { events });
}

export function deleteDeal(record: GameRecord, deal: string): GameRecord {
  const table = tableBefore(record.game, deal);
  if (!table) return record;
  const events = withRiichi(record.game.events, deal, []).filter(({ id }) => id !== deal);
  return commit(record, { type: "delete", position: table.position }, { events });
}
