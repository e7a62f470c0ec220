/** A draft as it leaves the device: a hand record, without what only its picture gives meaning. */

import { parseHand, type Hand } from "../scoring";
import { asInteger, asObject, type Fields } from "../scoring/fields";
import { fromHand, toHand, type Draft } from "./draft";
import { MOST_INDICATORS } from "./indicators";

export function packDraft(draft: Draft): Fields {
  const { checked, typing, enough } = draft;
  return { ...toHand(draft), checked, typing, enough };
}

/** Checks an untrusted hand record, and leaves out what it left out. */
export function parseGiven(record: unknown): Hand {
  const checked = Object.entries(parseHand(record));
  const given = checked.filter(([key]) => (record as Fields)[key] != null);
  return Object.fromEntries(given) as unknown as Hand;
}

export function parseEnough(value: unknown): Draft["enough"] {
  const { dora, ura } = asObject(value, "enough");
  const count = (each: unknown) => asInteger(each, "enough", 0, MOST_INDICATORS);
  return { dora: count(dora), ura: count(ura) };
}

/** It takes a plain hand record as well. Throws `InputError`. */
export function unpackDraft(record: unknown): Draft {
  const draft = fromHand(parseGiven(record));
  const { checked, typing, enough } = record as Fields;
  return {
    ...draft,
    checked: checked !== false,
    typing: typing === true,
    enough: enough == null ? draft.enough : parseEnough(enough),
  };
}
