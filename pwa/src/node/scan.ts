/**
 * Serves the reader to `builder/mjbuild/reading/reader.py`. Each request is the length of some JSON in four bytes,
 * that JSON, and an RGBA frame;
 * each answer is a line of JSON.
 */

import { readSync } from "node:fs";

import { LiveReader, readIndicators, readPhoto } from "../reader";
import { interpretHand, interpretIndicators } from "../reader/decide/interpret";
import { examine } from "../reader/photo";
import type { Sight } from "../reader/see/sight";
import { loadNodeRuntime } from "../runtime/node";
import type { Classifier, View } from "../runtime/types";
import { encodedGraph, graphsAround } from "./graphs";

type Request = { width: number; height: number } & (
  | { task: "photo" | "indicators" }
  | { task: "live"; first: boolean }
  | { task: Classifier | "graphs"; views: View[] }
  | { task: "graph"; sight: Sight }
  | { task: "evidence"; indicators: boolean }
);

function readBytes(count: number): Buffer | null {
  const bytes = Buffer.allocUnsafe(count);
  for (let filled = 0; filled < count;) {
    const got = readSync(0, bytes, filled, count - filled, null);
    if (got === 0) return null;
    filled += got;
  }
  return bytes;
}

const runtime = await loadNodeRuntime(process.argv[2]);
let live = new LiveReader(runtime);

async function answer(request: Request, data: Buffer): Promise<unknown> {
  const frame = { data, width: request.width, height: request.height };
  switch (request.task) {
    case "photo":
      return readPhoto(runtime, frame);
    case "indicators":
      return readIndicators(runtime, frame);
    case "live":
      if (request.first) live = new LiveReader(runtime);
      return live.read(frame);
    case "graphs":
      return graphsAround(runtime, frame, request.views);
    case "graph":
      return encodedGraph(request.sight);
    case "evidence": {
      const interpret = request.indicators ? interpretIndicators : interpretHand;
      const { reading, evidence } = await examine<unknown>(runtime, frame, interpret);
      return { reading, evidence };
    }
    default:
      runtime.setFrame(frame);
      return Array.from(await runtime.classify(request.task, request.views));
  }
}

for (let length = readBytes(4); length; length = readBytes(4)) {
  const request = JSON.parse(String(readBytes(length.readUInt32LE()))) as Request;
  const data = readBytes(request.width * request.height * 4);
  if (!data) break;
  const line = `${JSON.stringify(await answer(request, data))}\n`;
  await new Promise((written) => process.stdout.write(line, written));
}
