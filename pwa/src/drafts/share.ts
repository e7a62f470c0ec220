/** A hand as the text of a link's fragment, which no server ever sees. */

import { hashOf } from "../ids";
import { same } from "../same";
import type { RuleChoice, Rules } from "../scoring";
import { toHand, type Draft } from "./draft";
import { firstPreset, overFirstPreset } from "./firstPresets";
import { unpackDraft } from "./pack";
import { rulesOf } from "./rules";

export interface SharedHand {
  readonly draft: Draft;
  readonly rules: RuleChoice;
}

const VERSION = "1";

export function encodeShare({ draft, rules }: SharedHand): string {
  const standard = firstPreset(rules.preset);
  const changed = Object.entries(rulesOf(rules)).filter(
    ([name, value]) => !same(value, standard[name as keyof Rules]),
  );
  const choice = { preset: rules.preset, options: Object.fromEntries(changed) };
  const json = JSON.stringify([toHand(draft), choice]);
  const body = btoa(json).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  // A link that lost or changed a character must be refused, not scored differently.
  return [VERSION, body, hashOf(body)].join(".");
}

/** Null for a damaged link. Punctuation that a chat app took for part of it does no harm. */
export function decodeShare(text: string): SharedHand | null {
  const [, version, body, sum] = /^(\d+)\.([\w-]+)\.([0-9a-z]{7})/.exec(text) ?? [];
  if (version !== VERSION || hashOf(body) !== sum) return null;
  try {
    const [hand, rules] = JSON.parse(atob(body.replaceAll("-", "+").replaceAll("_", "/")));
    return { draft: unpackDraft(hand), rules: overFirstPreset(rules) };
  } catch {
    return null;
  }
}
