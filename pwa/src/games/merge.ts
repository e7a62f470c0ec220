/** Brings two copies of one game together. docs/formats.md gives the rules. */

import { same } from "../same";
import { entriesAfter, withStep } from "./history";
import { changedParts, eventPart, fromParts, partsOf } from "./parts";
import { withResult } from "./scoresheet";
import type { Copy, Game, GameEvent, GameRecord, Revision } from "./types";

const hasSeen = ({ clock }: Copy, [copy, count]: Revision): boolean => (clock[copy] ?? 0) >= count;

/** Whether `later` has seen every change that `earlier` has. */
export const covers = (later: Copy, earlier: Copy): boolean =>
  Object.entries(earlier.clock).every((revision) => hasSeen(later, revision));

function isNews(name: string, from: Copy, to: Copy): boolean {
  const revision = from.revisions[name];
  return revision !== undefined && !hasSeen(to, revision);
}

/** A QR code may leave the hands out. A deal that comes back unchanged keeps those that it has here. */
function withOwnHands(own: Copy, other: Copy): Game {
  const parts = partsOf(own.game);
  const events = other.game.events.map((event) => {
    const name = eventPart(event.id);
    const bare = event.type === "deal" && event.calls.every(({ hand }) => !hand);
    return bare && !isNews(name, other, own) ? ((parts[name] as GameEvent) ?? event) : event;
  });
  return withResult({ ...other.game, events }, other.game, own.game);
}

/** Null where both changed one part in different ways, as by each recording a next deal. */
function combine(own: Copy, other: Copy): Pick<Copy, "game" | "revisions"> | null {
  if (covers(own, other)) return own;
  if (covers(other, own)) return { ...other, game: withOwnHands(own, other) };
  const parts = { ...partsOf(own.game) };
  const revisions = { ...own.revisions };
  const theirs = partsOf(other.game);
  for (const name of Object.keys(other.revisions)) {
    // The result follows from the other parts.
    if (name === "result" || !isNews(name, other, own)) continue;
    if (isNews(name, own, other) && !same(parts[name], theirs[name])) return null;
    parts[name] = theirs[name];
    revisions[name] = other.revisions[name];
  }
  return { game: withResult(fromParts(parts), own.game, other.game), revisions };
}

/** The own copy with the other's changes, as one step that can be undone. Null on a conflict. */
export function mergeCopies<T extends GameRecord>(own: T, other: Copy): T | null {
  const combined = combine(own, other);
  if (!combined) return null;
  const { game, revisions } = combined;
  const clock = { ...own.clock };
  for (const [copy, count] of Object.entries(other.clock)) {
    clock[copy] = Math.max(count, clock[copy] ?? 0);
  }
  const parts = changedParts(own.game, game);
  const merged = { ...own, game, revisions, clock, entries: entriesAfter(own, parts) };
  if (Object.keys(parts).length === 0) return merged;
  return { ...merged, ...withStep(merged, { action: { type: "import" }, parts }) };
}
