/** Undo and import both work on a game's parts, so a new key or event needs no code in either. */

import { same } from "../same";
import type { Game, Parts } from "./types";

export const eventPart = (id: string): string => `#${id}`;

export function partsOf({ events, ...keys }: Game): Parts {
  const byId = Object.fromEntries(events.map((event) => [eventPart(event.id), event]));
  return { ...keys, ...byId, order: events.map(({ id }) => id) };
}

export function fromParts({ order, ...parts }: Parts): Game {
  const keys = Object.entries(parts).filter(([name]) => !name.startsWith(eventPart("")));
  const events = (order as string[]).flatMap((id) => parts[eventPart(id)] ?? []);
  return { ...Object.fromEntries(keys), events } as unknown as Game;
}

/** The parts of `before` that are otherwise in `after`. Null stands for one that was not there. */
export function changedParts(before: Game, after: Game): Parts {
  const [old, next] = [partsOf(before), partsOf(after)];
  const names = Object.keys({ ...old, ...next }).filter((name) => !same(old[name], next[name]));
  return Object.fromEntries(names.map((name) => [name, old[name] ?? null]));
}
