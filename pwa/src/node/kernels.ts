/**
 * Runs the wasm module in a folder for `builder/mjbuild/compiler/probe.py`.
 *
 * Standard input lists the jobs. Each reads the file `N.in` there, and leaves floats in `N.out`.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { loadKernels } from "../runtime/compiled";
import { folderReader } from "../runtime/node";
import type { Normalisation, View } from "../runtime/types";

type Size = { width: number; height: number };
type Job = Size &
  (
    | { network: string; outputs: number }
    | { frame: Size; views: View[]; normalisation: Normalisation }
  );

const folder = process.argv[2];
const read = folderReader(folder);
const kernels = await loadKernels(read);
const jobs: Job[] = JSON.parse(readFileSync(0, "utf8"));

function* results(job: Job, data: ArrayBuffer): Generator<Float32Array> {
  if ("network" in job) {
    const input = kernels.newInput(data.byteLength / 4);
    input.set(new Float32Array(data));
    yield kernels.run(job.network, input, job.width, job.height, job.outputs);
  } else {
    kernels.setFrame({ ...job.frame, data: new Uint8Array(data) });
    const { width, height, normalisation } = job;
    for (const view of job.views) yield kernels.sample(view, width, height, normalisation);
  }
}

for (const [index, job] of jobs.entries()) {
  const arrays = results(job, await read(`${index}.in`));
  const copies = Array.from(arrays, (floats) => new Uint8Array(floats.slice().buffer));
  writeFileSync(join(folder, `${index}.out`), Buffer.concat(copies));
}
