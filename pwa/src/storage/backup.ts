/** Games, hands, house rules and settings as one JSON file. */

import { LANGUAGES } from "../languages";
import { overFirstPreset } from "../drafts/firstPresets";
import { packDraft, unpackDraft } from "../drafts/pack";
import { parseNamedRules } from "../drafts/rules";
import { adopt } from "../games/history";
import { packCopy, parseCopy } from "../games/parse";
import { asId } from "../ids";
import { asChoice, asList, asObject, asText, type Fields } from "../scoring/fields";
import { MAX_NAME } from "../table";
import { upgradeGame } from "./format1/games";
import { upgradeSettings } from "./format1/records";
import type { Library } from "./library";
import { FORMAT, SETTINGS_ID, type Settings, type Stamp } from "./records";
import type { StoredGame, StoredHand, StoredRules } from "./records";

const KIND = "mjbuild-backup";
/** Some 10,000 games. */
export const LARGEST_BACKUP = 100 << 20;

export type Section = "games" | "hands" | "rules" | "settings";

export class BackupError extends Error {
  constructor(
    readonly reason: "not-a-backup" | "newer" | "damaged",
    /** Where the damage is. Items count from 1. */
    readonly place?: { readonly section: Section; readonly item?: number },
  ) {
    super(reason);
  }
}

export interface Backup {
  readonly games: StoredGame[];
  readonly hands: StoredHand[];
  readonly rules: StoredRules[];
  readonly settings: Settings;
}

export async function exportBackup(library: Library): Promise<string> {
  const stamp = ({ id, created, updated }: Stamp) => ({ id, created, updated });
  const { language, theme, rules, merged } = (await library.get("settings", SETTINGS_ID)) ?? {};
  return JSON.stringify({
    format: KIND,
    version: FORMAT,
    settings: { language, theme, rules, merged },
    rules: (await library.list("rules")).map(({ version: _version, ...stored }) => stored),
    games: (await library.list("games")).map((each) => ({ ...stamp(each), ...packCopy(each) })),
    hands: (await library.list("hands")).map((stored) => ({
      ...stamp(stored),
      hand: packDraft(stored.draft),
      rules: stored.rules,
    })),
  });
}

export function parseStamp({ id, created, updated }: Fields): Stamp {
  const isDate = (value: unknown): value is number =>
    typeof value === "number" && !Number.isNaN(new Date(value).getTime());
  if (!isDate(created) || !isDate(updated)) throw new Error("bad date");
  return { id: asId(id), version: FORMAT, created, updated };
}

function parseAt<T>(place: BackupError["place"], parse: () => T): T {
  try {
    return parse();
  } catch {
    throw new BackupError("damaged", place);
  }
}

function parseList<T>(file: Fields, section: Section, parse: (fields: Fields, stamp: Stamp) => T) {
  const list = file[section];
  if (!Array.isArray(list)) throw new BackupError("damaged", { section });
  return list.map((fields, at) =>
    parseAt({ section, item: at + 1 }, () => {
      const stamp = parseStamp(fields);
      return { ...parse(fields, stamp), ...stamp };
    }),
  );
}

function parseMerge(pair: unknown): [string, string] {
  const [from, to] = asList(pair, "merged", 2);
  return [asText(from, "merged", MAX_NAME), asText(to, "merged", MAX_NAME)];
}

function parseSettings({ language, theme, rules, merged }: Fields): Settings {
  return {
    ...(language != null && { language: asChoice(language, "language", LANGUAGES) }),
    ...(theme != null && { theme: asChoice(theme, "theme", ["light", "dark"] as const) }),
    ...(rules != null && { rules: parseNamedRules(rules) }),
    ...(merged != null && { merged: asList(merged, "merged", Infinity).map(parseMerge) }),
  };
}

/** Format 1 kept `checked` beside the hand. */
const parseHand = ({ hand, checked, rules }: Fields) => ({
  draft: unpackDraft({ checked, ...asObject(hand, "hand") }),
  rules: { ...parseNamedRules(rules), ...overFirstPreset(rules) },
});

export function parseBackup(text: string): Backup {
  let file: Fields | null;
  try {
    file = JSON.parse(text);
  } catch {
    throw new BackupError(text.includes(KIND) ? "damaged" : "not-a-backup");
  }
  if (file?.format !== KIND) throw new BackupError("not-a-backup");
  const { version, settings: given } = file;
  if (version !== 1 && version !== FORMAT) {
    throw new BackupError(Number(version) > FORMAT ? "newer" : "damaged");
  }
  const games = parseList(file, "games", (fields, { updated }) =>
    adopt(version === 1 ? upgradeGame(fields.game, updated) : parseCopy(fields)),
  );
  const hands = parseList(file, "hands", parseHand);
  const saved = parseAt({ section: "settings" }, () => parseSettings((given ?? {}) as Fields));
  const [settings, rules] =
    version === 1
      ? upgradeSettings(saved)
      : [saved, parseList(file, "rules", (fields) => ({ name: "", ...parseNamedRules(fields) }))];
  return { games, hands, rules, settings };
}
