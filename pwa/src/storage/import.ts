/** Merges a backup into the library. It deletes nothing, and a second import adds nothing. */

import { covers, mergeCopies } from "../games/merge";
import { newId } from "../ids";
import { same } from "../same";
import type { Backup } from "./backup";
import type { Library } from "./library";
import { familyOf, FORMAT, SETTINGS_ID, type Merged, type Stamp, type StoredGame } from "./records";

/** How many of each were added or changed. `forks` of the games now have a second form. */
export type Imported = Record<"games" | "forks" | "hands" | "rules", number>;

/** An entry that is open here stays. One that was open there comes along with the latest state. */
function withEntries(merged: StoredGame, incoming: StoredGame): StoredGame {
  if (incoming.updated <= merged.updated) return merged;
  const open = new Set(merged.entries.map(({ deal }) => deal));
  const theirs = covers(incoming, merged) ? incoming.entries : [];
  const entries = [...merged.entries, ...theirs.filter(({ deal }) => !open.has(deal))];
  return { ...merged, entries, updated: incoming.updated };
}

/** The form of the game that takes the incoming changes, and what it becomes. */
function firstMerge(forms: readonly StoredGame[], incoming: StoredGame) {
  const nearestFirst = [
    ...forms.filter((own) => covers(own, incoming)),
    ...forms.filter((own) => covers(incoming, own)),
    ...forms,
  ];
  for (const own of nearestFirst) {
    const merged = mergeCopies(own, incoming);
    if (merged) return { own, merged: withEntries(merged, incoming) };
  }
  return null;
}

function mergeGames(stored: readonly StoredGame[], incoming: readonly StoredGame[]) {
  const ids = new Set(stored.map(({ id }) => id));
  const families = new Map<string, Map<string, StoredGame>>();
  const formsOf = (game: StoredGame) => {
    if (!families.has(familyOf(game))) families.set(familyOf(game), new Map());
    return families.get(familyOf(game))!;
  };
  for (const game of stored) formsOf(game).set(game.id, game);
  const written = new Map<string, StoredGame>();
  const counts = { games: 0, forks: 0 };
  for (const game of incoming) {
    const forms = formsOf(game);
    const found = firstMerge([...forms.values()], game);
    if (found && same(found.own, found.merged)) continue;
    const beside = ids.has(game.id) && { id: newId(), origin: familyOf(game) };
    const record = found?.merged ?? { ...game, ...beside };
    if (!found || !same(found.own.game, record.game)) counts.games++;
    if (!found && forms.size > 0) counts.forks++;
    ids.add(record.id);
    forms.set(record.id, record);
    written.set(record.id, record);
  }
  return { records: [...written.values()], counts };
}

function newer<T extends Stamp>(stored: readonly T[], incoming: readonly T[]): T[] {
  const updated = new Map(stored.map((record) => [record.id, record.updated]));
  return incoming.filter((record) => record.updated > (updated.get(record.id) ?? -Infinity));
}

/** A spelling that is merged here already, either way round, stays as it is. */
function withMerges(own: Merged = [], incoming: Merged): Merged {
  const merged = [...own];
  const spell = (name: string) =>
    merged.reduce((now, [from, to]) => (now === from ? to : now), name);
  for (const [from, to] of incoming) {
    if (spell(from) === from && spell(to) !== from) merged.push([from, spell(to)]);
  }
  return merged;
}

export type Arrival = "added" | "replaced" | "known" | "forked";

/** Takes one game from another table, and says what became of it. */
export async function importGame(library: Library, game: StoredGame): Promise<Arrival> {
  let arrival: Arrival = "known";
  await library.merge({
    games(stored) {
      const forms = stored.filter((own) => familyOf(own) === familyOf(game) || own.id === game.id);
      const { records, counts } = mergeGames(forms, [game]);
      if (counts.forks) arrival = "forked";
      else if (counts.games) arrival = forms.length > 0 ? "replaced" : "added";
      return records;
    },
  });
  return arrival;
}

/** Settings that were made on this device stay. */
export async function importBackup(library: Library, backup: Backup): Promise<Imported> {
  const imported: Imported = { games: 0, forks: 0, hands: 0, rules: 0 };
  const counted = <T>(key: keyof Imported, records: T[]) => {
    imported[key] = records.length;
    return records;
  };
  const now = Date.now();
  const stamp: Stamp = { id: SETTINGS_ID, version: FORMAT, created: now, updated: now };
  await library.merge({
    games(stored) {
      const { records, counts } = mergeGames(stored, backup.games);
      Object.assign(imported, counts);
      return records;
    },
    hands: (stored) => counted("hands", newer(stored, backup.hands)),
    rules: (stored) => counted("rules", newer(stored, backup.rules)),
    settings([own]) {
      const { merged } = backup.settings;
      const names = merged && { merged: withMerges(own?.merged, merged) };
      return [{ ...stamp, ...backup.settings, ...own, ...names }];
    },
  });
  return imported;
}
