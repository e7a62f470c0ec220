/** A hand as the text of a link's fragment, which no server ever sees. */

import { hashOf } from "../ids";
import type { RuleChoice } from "../scoring";
import { toHand, type Draft } from "./draft";
import { overFirstPreset, sinceFirstPreset } from "./firstPresets";
import { unpackDraft } from "./pack";

export interface SharedHand {
  readonly draft: Draft;
  readonly rules: RuleChoice;
}

const VERSION = "1";

/** `bytes` has a character for each byte, as `btoa` takes them. */
export function seal(bytes: string): string {
  const body = btoa(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  // A link that lost or changed a character must be refused, not scored differently.
  return [VERSION, body, hashOf(body)].join(".");
}

/** Null for a damaged link. Punctuation that a chat app took for part of it does no harm. */
export function unseal<T>(text: string, read: (bytes: string) => T): T | null {
  const [, version, body, sum] = /^(\d+)\.([\w-]+)\.([0-9a-z]{7})/.exec(text) ?? [];
  if (version !== VERSION || hashOf(body) !== sum) return null;
  try {
    return read(atob(body.replaceAll("-", "+").replaceAll("_", "/")));
  } catch {
    return null;
  }
}

export const encodeShare = ({ draft, rules }: SharedHand): string =>
  seal(JSON.stringify([toHand(draft), sinceFirstPreset(rules)]));

export const decodeShare = (text: string): SharedHand | null =>
  unseal(text, (json) => {
    const [hand, rules] = JSON.parse(json);
    return { draft: unpackDraft(hand), rules: overFirstPreset(rules) };
  });
