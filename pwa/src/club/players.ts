/** Players are the names in the stored games. Merging two spellings changes no game. */

import { namesOf } from "../games/scoresheet";
import type { Merged, StoredGame } from "../storage/records";

/** What each spelling counts as. A name that was merged twice follows both steps. */
export function speller(merged: Merged = []): (name: string) => string {
  const final = new Map<string, string>();
  for (const [from, to] of [...merged].reverse()) final.set(from, final.get(to) ?? to);
  // Phones differ in how they compose an accent, or the marks of a kana.
  return (name) => final.get(name.normalize()) ?? name.normalize();
}

/** Each player once, in the order of the games. */
export function playersOf(games: readonly StoredGame[], merged?: Merged): string[] {
  return [...new Set(games.flatMap(({ game }) => namesOf(game)).map(speller(merged)))];
}

/** Two who sat at one table are not one player. */
export function haveMet(games: readonly StoredGame[], pair: readonly string[], merged?: Merged) {
  const spell = speller(merged);
  return games.some(({ game }) => pair.every((name) => namesOf(game).map(spell).includes(name)));
}

/** Every order is as likely as any other. */
export function shuffled<T>(items: readonly T[]): T[] {
  const left = [...items];
  return items.flatMap(() => left.splice(Math.floor(Math.random() * left.length), 1));
}
