/** Runs the reader off the page's thread, one job at a time. */

import { loadRuntime } from "#runtime";

import {
  type Indicators,
  LiveIndicators,
  LiveReader,
  NO_HAND,
  type Point,
  readAt,
  readIndicators,
  type Reading,
  readPhoto,
} from "../reader";
import { timeStages } from "../runtime/stages";
import type { Frame, Runtime } from "../runtime/types";

export type Subject = "hand" | "wall";

const WARM_UP_FRAMES = 10;
const TIMED_FRAMES = 30;

/** This script lies in assets/. */
async function read(name: string): Promise<ArrayBuffer> {
  const response = await fetch(new URL(`../runtime/${name}`, location.href));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

const loading = loadRuntime(read);
let live: ((frame: Frame) => Promise<Reading>) | undefined;

/** The screens show a dead wall as a reading that has indicators and no hand. */
const asReading = ({ tiles, ...wall }: Indicators): Reading => ({
  ...NO_HAND,
  ...wall,
  others: tiles,
});

const streams = {
  hand(runtime: Runtime) {
    const reader = new LiveReader(runtime);
    return (frame: Frame) => reader.read(frame);
  },
  wall(runtime: Runtime) {
    const reader = new LiveIndicators(runtime);
    return (frame: Frame) => reader.read(frame).then(asReading);
  },
};

const jobs = {
  spot: async (frame: Frame, point: Point, nearby: readonly Point[]) =>
    readAt(await loading, frame, point, nearby),
  async photo(frame: Frame, subject: Subject) {
    const runtime = await loading;
    return subject === "hand"
      ? readPhoto(runtime, frame)
      : readIndicators(runtime, frame).then(asReading);
  },
  live: async (frame: Frame, subject: Subject): Promise<Reading> =>
    live?.(frame) ?? jobs.restart(frame, subject),
  /** The first frame of a new scene. */
  async restart(frame: Frame, subject: Subject): Promise<Reading> {
    live = streams[subject](await loading);
    return live(frame);
  },
  async time(frame: Frame) {
    const runtime = await loading;
    const afresh = (timed: Runtime) => new LiveReader(timed).read(frame);
    await timeStages(runtime, afresh, WARM_UP_FRAMES);
    return timeStages(runtime, afresh, TIMED_FRAMES);
  },
};

export type Jobs = typeof jobs;

let queue = Promise.resolve();
self.onmessage = ({ data }: MessageEvent<{ job: keyof Jobs; frame: Frame; more: unknown[] }>) => {
  queue = queue.then(async () => {
    try {
      const job = jobs[data.job] as (frame: Frame, ...more: unknown[]) => Promise<unknown>;
      self.postMessage({ result: await job(data.frame, ...data.more) });
    } catch (error) {
      self.postMessage({ error: String(error) });
    }
  });
};
