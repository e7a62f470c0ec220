/** The page of `mjbuild bench`. It is bundled like the Node entries, but runs in Chromium. */

import { LiveReader } from "../reader";
import { loadKernels } from "../runtime/compiled";
import { createSession, runSession } from "../runtime/onnxruntime";
import { timeStages } from "../runtime/stages";
import type { Frame, Runtime } from "../runtime/types";
import {
  decode,
  fetchFile,
  timeColdStart,
  timeFirstFrames,
  timePhoto,
  timeReadback,
  tracker,
} from "./bench-player";

/** A batch, as [pictures, channels, height, width]. */
type Shape = readonly [number, number, number, number];

interface Plan {
  readonly rounds: number;
  /** The files of each cluttered table's frames. */
  readonly clips: readonly string[][];
  /** Graph files for onnxruntime, and compiled networks, by the name of their result. */
  readonly graphs: Record<string, { readonly files: string[]; readonly shape: Shape }>;
  readonly networks: Record<string, { readonly network: string; readonly shape: Shape }>;
}

/** Long enough that the coarse clock of a page does not matter. */
const TURN_MILLISECONDS = 40;
const FRAMES_IN_A_TURN = 5;
const WARM_UP_ROUNDS = 2;
/** A few seconds of camera, in which the browser optimises the reader's JavaScript. */
const WARM_UP_FRAMES = 100;
const PEAK_LOOPS = 100_000;

const read = async (name: string) => (await fetch(name)).arrayBuffer();
const noise = (count: number) => Float32Array.from({ length: count }, Math.random);

async function timeOneTurn(work: () => unknown): Promise<number> {
  const start = performance.now();
  for (let runs = 1; ; runs++) {
    await work();
    const elapsed = performance.now() - start;
    if (elapsed >= TURN_MILLISECONDS) return elapsed / runs;
  }
}

async function inferenceJobs(plan: Plan): Promise<Record<string, () => unknown>> {
  const jobs: Record<string, () => unknown> = {};
  for (const [name, { files, shape }] of Object.entries(plan.graphs)) {
    const sessions = await Promise.all(files.map(async (file) => createSession(await read(file))));
    const values = noise(shape.reduce((product, side) => product * side));
    jobs[name] = async () => {
      for (const session of sessions) await runSession(session, values, shape);
    };
  }
  const kernels = await loadKernels(read);
  for (const [name, { network, shape }] of Object.entries(plan.networks)) {
    const [pictures, channels, height, width] = shape;
    const values = noise(channels * height * width);
    jobs[name] = () => {
      for (let picture = 0; picture < pictures; picture++) {
        const input = kernels.newInput(values.length);
        input.set(values);
        kernels.run(network, input, width, height, 1);
      }
    };
  }
  return jobs;
}

/** Each round gives every job one turn, so that a busy moment of the machine slows all alike. */
async function measure() {
  const plan: Plan = await (await fetch("plan.json")).json();
  const picture = async (name: string) => decode(await fetchFile(name));
  const frame = await picture("clean.png");
  const { runtime, cold } = await timeColdStart(read, frame);
  const readback = await timeReadback();
  const photo = await fetchFile("photo.jpg");
  const clips: Frame[][] = [];
  for (const names of plan.clips) clips.push(await Promise.all(names.map(picture)));
  const track = tracker(runtime, clips);
  const readAfresh = (on: Runtime) => new LiveReader(on).read(frame);
  const { exports } = (await WebAssembly.instantiate(await read("peak.wasm"))).instance;
  const peak = () => (exports.multiply_add as (...args: number[]) => number)(PEAK_LOOPS, 3);
  const jobs = { ...(await inferenceJobs(plan)), peak };
  const rounds = [];
  const { crops } = await timeStages(runtime, readAfresh, WARM_UP_FRAMES);
  for (let round = 0; round < WARM_UP_ROUNDS + plan.rounds; round++) {
    const times: Record<string, number> = {};
    for (const [name, job] of Object.entries(jobs)) times[name] = await timeOneTurn(job);
    rounds.push({
      jobs: times,
      stages: (await timeStages(runtime, readAfresh, FRAMES_IN_A_TURN)).milliseconds,
      cluttered: (await timeFirstFrames(runtime, clips)).milliseconds,
      tracked: (await track()).milliseconds,
      photo: await timePhoto(runtime, photo),
    });
  }
  const { hand, melds } = await readAfresh(runtime);
  return {
    rounds: rounds.slice(WARM_UP_ROUNDS),
    cold,
    readback,
    crops,
    reading: { hand, melds },
    tracked_readings: (await track()).readings,
    peak_multiply_adds: peak(),
    browser: /Chrome\/\d+/.exec(navigator.userAgent)?.[0],
  };
}

const result = await measure().catch((error) => ({ error: String(error) }));
await fetch("result", { method: "POST", body: JSON.stringify(result) });
