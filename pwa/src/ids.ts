/** Ids, which stand in addresses and file names. */

import { inputError } from "./scoring";

const word = (value: number): string => value.toString(36).padStart(7, "0");

/** `crypto.randomUUID` is missing on plain HTTP, where the app works but for the camera. */
export const newId = (words = 2): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(words)), word).join("");

/** FNV-1a: the same text gives the same id on every device. */
export function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (const character of text) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return word(hash >>> 0);
}

export function asId(value: unknown): string {
  if (typeof value === "string" && /^[\w-]{1,200}$/.test(value)) return value;
  throw inputError("invalid", "id");
}
