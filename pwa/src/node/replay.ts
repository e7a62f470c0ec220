/** Reads a JSON list of game records, and writes a mismatch, an error or `{}` for each. */

import { json } from "node:stream/consumers";

import { InputError } from "../scoring";
import { replay } from "../table/replay";

function check(record: unknown): object {
  try {
    return { mismatch: replay(record) ?? undefined };
  } catch (error) {
    if (error instanceof InputError) return { error: error.message };
    throw error;
  }
}

const records = (await json(process.stdin)) as unknown[];
console.log(JSON.stringify(records.map(check)));
