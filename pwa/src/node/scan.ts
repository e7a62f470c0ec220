/**
 * Serves the reader to `builder/mjbuild/reading/reader.py`. Each request is the length of some JSON in four bytes,
 * that JSON, and an RGBA frame;
 * each answer is a line of JSON.
 */

import { readSync } from "node:fs";

import { LiveReader, readPhoto } from "../reader";
import { loadNodeRuntime } from "../runtime/node";
import type { Classifier, View } from "../runtime/types";

type Request = { width: number; height: number } & (
  { task: "photo" } | { task: "live"; first: boolean } | { task: Classifier; views: View[] }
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
const live = new LiveReader(runtime);

async function answer(request: Request, data: Buffer): Promise<unknown> {
  const frame = { data, width: request.width, height: request.height };
  if (request.task === "photo") return readPhoto(runtime, frame);
  if (request.task === "live") {
    if (request.first) live.reset();
    return live.read(frame);
  }
  runtime.setFrame(frame);
  return Array.from(await runtime.classify(request.task, request.views));
}

for (let length = readBytes(4); length; length = readBytes(4)) {
  const request = JSON.parse(String(readBytes(length.readUInt32LE()))) as Request;
  const data = readBytes(request.width * request.height * 4);
  if (!data) break;
  const line = `${JSON.stringify(await answer(request, data))}\n`;
  await new Promise((written) => process.stdout.write(line, written));
}
