/** Times the classifiers of a wasm module for `builder/mjbuild/studies/footprints.py`, in milliseconds a crop. */

import { json } from "node:stream/consumers";

import { loadKernels } from "../runtime/compiled";
import { folderReader } from "../runtime/node";

type Job = { network: string; channels: number; size: number };

const ROUNDS = 100;
const CROPS = 4;

const kernels = await loadKernels(folderReader(process.argv[2]));
const jobs = (await json(process.stdin)) as Job[];

function milliseconds({ network, channels, size }: Job): number {
  const start = performance.now();
  for (let crop = 0; crop < CROPS; crop++) {
    kernels.run(network, kernels.newInput(channels * size * size), size, size, 1);
  }
  return (performance.now() - start) / CROPS;
}

// The networks take turns, and each keeps its best round: other work only ever adds time.
const rounds = Array.from({ length: ROUNDS }, () => jobs.map(milliseconds));
console.log(JSON.stringify(jobs.map((_, at) => Math.min(...rounds.map((round) => round[at])))));
