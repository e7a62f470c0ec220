/** The keys that a record may have. None is passed over, since it could be a lost han. */

import keys from "../../../scoring/mjscoring/data/keys.json";
import { InputError } from "./errors";
import type { Fields } from "./fields";

const KEYS: Readonly<Record<string, readonly string[] | undefined>> = keys;
const NESTED = ["melds", "settle", "wins", "draw", "deals", "final"];

/** Throws `InputError` for an unknown key at any depth. `kind` is a key of `keys.json`. */
export function checkKeys(source: object, kind: string): void {
  const allowed = [...keys.notes, ...(KEYS[kind] ?? []), ...(kind === "hand" ? keys.photo : [])];
  for (const [key, value] of Object.entries(source)) {
    if (!allowed.includes(key)) throw new InputError(key, `unknown key "${key}" in ${kind}`);
    if (!NESTED.includes(key)) continue;
    for (const item of [value as Fields | null].flat()) {
      if (item) checkKeys(item, key === "deals" ? String(item.type ?? "deal") : key);
    }
  }
}
