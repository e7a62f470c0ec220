/** What happens at a table besides deals: the timer, penalties, and scores that were kept in sticks. */

import { BLANK_ENTRY } from "../drafts/entry";
import { rulesOf } from "../drafts/rules";
import { parseEvent, type Adjustment, type FinalScores, type TimeCall } from "../table";
import { dealOfEntry, newEventId } from "./events";
import { commit } from "./history";
import { scoresheetOf, tableBefore } from "./scoresheet";
import type { GameEvent, GameRecord } from "./types";

const checked = ({ game }: GameRecord, event: Adjustment | FinalScores, id: string) =>
  ({ id, ...parseEvent(event, rulesOf(game.rules)) }) as GameEvent;

/** `until` is in milliseconds since 1970. Null stops the timer. */
export const setTimer = (record: GameRecord, until: number | null): GameRecord =>
  commit(record, { type: "timer" }, { timer: until });

/** Does nothing if time has been called, or the game is over. */
export function callTime(record: GameRecord, more: TimeCall["more"]): GameRecord {
  const { ending, dealsLeft } = scoresheetOf(record.game);
  if (ending || dealsLeft !== null) return record;
  const events = [...record.game.events, { id: newEventId(), type: "time", more } as const];
  return commit(record, { type: "time" }, { events });
}

/** One id gives one adjustment, however often it is sent. Throws `InputError`. */
export function adjust(record: GameRecord, id: string, adjustment: Adjustment): GameRecord {
  const others = record.game.events.filter((event) => event.id !== id);
  const events = [...others, checked(record, adjustment, id)];
  return commit(record, { type: "adjustment" }, { events });
}

export function removeEvent(record: GameRecord, id: string): GameRecord {
  const events = record.game.events.filter((event) => event.id !== id);
  return commit(record, { type: "removal" }, { events });
}

/** Enters or corrects them. Does nothing in a game with deals. Throws `InputError`. */
export function setFinalScores(record: GameRecord, scores: FinalScores): GameRecord {
  const old = record.game.events;
  if (old.some(({ type }) => type === "deal")) return record;
  const id = old.find(({ type }) => type === "final-scores")?.id ?? newEventId();
  const events = [checked(record, scores, id), ...old.filter(({ type }) => type === "adjustment")];
  return commit(record, { type: "scores" }, { events });
}

/** Puts a blank deal with this id before the deal `next`. It is unresolved until it is filled in. */
export function insertDeal(record: GameRecord, next: string, id: string): GameRecord {
  const table = tableBefore(record.game, next);
  const events = [...record.game.events];
  if (!table || events.some((event) => event.id === id)) return record;
  // The riichi that stand before the next deal stay its own.
  let at = events.findIndex((event) => event.id === next);
  while (at > 0 && events[at - 1].type !== "deal") at--;
  events.splice(at, 0, dealOfEntry(BLANK_ENTRY, id));
  return commit(record, { type: "insert", position: table.position }, { events });
}
