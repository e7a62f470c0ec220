/** Between a game's events and the entries by which the player sees and changes them. */

import { fromHand, toHand, type Draft } from "../drafts/draft";
import { BLANK_ENTRY, type Call, type Entry } from "../drafts/entry";
import { newId } from "../ids";
import type { Hand } from "../scoring";
import type { DealEvent, GameEvent, RiichiEvent } from "./types";

export const newEventId = (): string => newId(1);

/** The riichi of the deal with this id, or with null of the deal in play. */
export function riichiEvents(events: readonly GameEvent[], deal: string | null): RiichiEvent[] {
  let found: RiichiEvent[] = [];
  for (const event of events) {
    if (event.id === deal) break;
    if (event.type === "deal") found = [];
    if (event.type === "riichi") found.push(event);
  }
  return found;
}

export const riichiOf = (events: readonly GameEvent[], deal: string | null): number[] =>
  riichiEvents(events, deal)
    .map(({ player }) => player)
    .sort();

export function withRiichi(
  events: readonly GameEvent[],
  deal: string | null,
  players: readonly number[],
): GameEvent[] {
  const old = riichiEvents(events, deal);
  const withdrawn: GameEvent[] = old.filter(({ player }) => !players.includes(player));
  const added = players
    .filter((player) => !old.some((event) => event.player === player))
    .map((player): RiichiEvent => ({ id: newEventId(), type: "riichi", player }));
  const kept = events.filter((event) => !withdrawn.includes(event));
  if (deal === null) return [...kept, ...added];
  return kept.flatMap((event) => (event.id === deal ? [...added, event] : event));
}

export function entryOfDeal(event: DealEvent, riichi: readonly number[]): Entry {
  const { id: _id, type: _type, calls, ...report } = event;
  const opened = calls.map((call): Call => ({ ...call, hand: call.hand && fromHand(call.hand) }));
  return { ...report, calls: opened, riichi, parked: [] };
}

export function recordedHand(draft: Draft): Hand {
  const { honba: _honba, sticks: _sticks, ...hand } = toHand({ ...draft, riichiGiven: true });
  return hand;
}

/** Keeps only what belongs to the kind of ending that was chosen in the end. */
export function dealOfEntry(entry: Entry, id: string): DealEvent {
  const { kind, culprits } = entry;
  const { calls, from, indicators } = kind === "win" ? entry : BLANK_ENTRY;
  return {
    id,
    type: "deal",
    kind,
    calls: calls.map((call) => ({ ...call, hand: call.hand && recordedHand(call.hand) })),
    from,
    indicators,
    tenpai: kind === "exhaustive" || kind === "nagashi" ? entry.tenpai : [],
    culprits,
  };
}

/** Drops what format 1 paid for the deal's hands, so that they are scored anew. */
export const rescored = (event: DealEvent): DealEvent => ({
  ...event,
  calls: event.calls.map(({ former: _former, ...call }) => call),
});
