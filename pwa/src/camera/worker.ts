/** Runs the reader off the page's thread, one job at a time. */

import { loadRuntime } from "#runtime";

import { LiveReader, readPhoto } from "../reader";
import { readAt } from "../reader/spot";
import type { Point } from "../reader/types";
import { timeStages } from "../runtime/stages";
import type { Frame, Runtime } from "../runtime/types";

const WARM_UP_FRAMES = 10;
const TIMED_FRAMES = 30;

/** This script lies in assets/. */
async function read(name: string): Promise<ArrayBuffer> {
  const response = await fetch(new URL(`../runtime/${name}`, location.href));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

const loading = loadRuntime(read).then((runtime) => ({ runtime, live: new LiveReader(runtime) }));

const jobs = {
  photo: async (frame: Frame) => readPhoto((await loading).runtime, frame),
  spot: async (frame: Frame, point: Point, nearby: readonly Point[]) =>
    readAt((await loading).runtime, frame, point, nearby),
  live: async (frame: Frame) => (await loading).live.read(frame),
  /** The first frame of a new scene. */
  async restart(frame: Frame) {
    (await loading).live.reset();
    return jobs.live(frame);
  },
  async time(frame: Frame) {
    const { runtime } = await loading;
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
