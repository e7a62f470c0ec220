/** Reads a JSON list of records, and writes the twin's result for each. */

import { json } from "node:stream/consumers";

import { checkKeys } from "../scoring/keys";
import { evaluate, type VectorRecord } from "../scoring/records";

function result(record: VectorRecord): object {
  try {
    checkKeys(record, record.settle ? "settlement" : "hand");
    return evaluate(record);
  } catch (error) {
    return { error: "exception", detail: String(error) };
  }
}

const records = (await json(process.stdin)) as VectorRecord[];
console.log(JSON.stringify(records.map(result)));
