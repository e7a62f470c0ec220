/** Runs the site's `vectors.json` on this device. */

import { inputError } from "./errors";
import { asList } from "./fields";
import { evaluate, type VectorRecord } from "./records";

export interface Mismatch {
  readonly id: string;
  readonly message: string;
}

const MAX_VECTORS = 1_000_000;

/** `json` is a list of records. */
export function runVectors(json: unknown): { total: number; mismatches: Mismatch[] } {
  const records = asList(json, "vectors", MAX_VECTORS) as readonly VectorRecord[];
  if (records.length === 0) throw inputError("no-vectors", "vectors");
  const mismatches = records
    .map((record) => ({ id: record.id, message: differences(record).join("; ") }))
    .filter(({ message }) => message !== "");
  return { total: records.length, mismatches };
}

/** JSON with the keys of each object sorted. */
function canonical(value: unknown): string {
  return JSON.stringify(value, (_, each) =>
    each?.constructor === Object ? Object.fromEntries(Object.entries(each).sort()) : each,
  );
}

function differences(record: VectorRecord): string[] {
  try {
    const result = evaluate(record);
    return Object.entries(record.expect)
      .map(([key, wanted]) => [key, canonical(result[key]), canonical(wanted)])
      .filter(([, found, wanted]) => found !== wanted)
      .map(([key, found, wanted]) => `${key} is ${found}, expected ${wanted}`);
  } catch (error) {
    return [String(error)];
  }
}
