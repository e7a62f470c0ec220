/** The runtime that runs any fp32 ONNX graph on onnxruntime-web. Our module does the sampling. */

import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";

import { Kernels, readFitted, readManifest, sampleForDetector } from "./kernels";
import type { ModelEntry, Read, Runtime } from "./types";

// Views in one run of a classifier, so that memory does not grow with their number.
const BATCH = 32;

export async function createSession(graph: ArrayBuffer): Promise<InferenceSession> {
  // More threads would need headers that static hosts do not send.
  env.wasm.numThreads = 1;
  return InferenceSession.create(new Uint8Array(graph));
}

export async function runSession(
  session: InferenceSession,
  values: Float32Array,
  shape: readonly number[],
): Promise<Float32Array> {
  const results = await session.run({ [session.inputNames[0]]: new Tensor(values, shape) });
  return results[session.outputNames[0]].data as Float32Array;
}

async function loadEnsemble(read: Read, { members }: ModelEntry) {
  const sessions: InferenceSession[] = [];
  for (const { fp32 } of members) sessions.push(await createSession(await read(fp32.file)));
  return async (values: Float32Array, shape: readonly number[]) => {
    const mean = await runSession(sessions[0], values, shape);
    for (let member = 1; member < sessions.length; member++) {
      const output = await runSession(sessions[member], values, shape);
      for (let i = 0; i < mean.length; i++) mean[i] += (output[i] - mean[i]) / (member + 1);
    }
    return mean;
  };
}

/** Swaps the axes of a table, as between channels-last and ONNX's channels-first. */
function transposed(table: Float32Array, rows: number): Float32Array {
  const columns = table.length / rows;
  const result = new Float32Array(table.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      result[column * rows + row] = table[row * columns + column];
    }
  }
  return result;
}

export async function loadRuntime(read: Read): Promise<Runtime> {
  const manifest = await readManifest(read);
  const kernels = await Kernels.load(await read("kernels.wasm"));
  const networks = {
    detector: await loadEnsemble(read, manifest.models.detector),
    tile: await loadEnsemble(read, manifest.models.tile),
    red: await loadEnsemble(read, manifest.models.red),
    turn: await loadEnsemble(read, manifest.models.turn),
  };
  return {
    manifest,
    fitted: await readFitted(read),
    setFrame: (frame) => kernels.setFrame(frame),

    async detect(view, width, height) {
      const { input, classes } = manifest.models.detector;
      const values = sampleForDetector(kernels, manifest, view, width, height);
      const shape = [1, input.channels, height, width];
      const planes = await networks.detector(transposed(values, width * height), shape);
      return transposed(planes, classes.length);
    },

    async classify(model, views, pale) {
      const { input, normalisation, classes } = manifest.models[model];
      const { channels, size } = input;
      const logits = new Float32Array(views.length * classes.length);
      for (let first = 0; first < views.length; first += BATCH) {
        const batch = views.slice(first, first + BATCH);
        const values = new Float32Array(batch.length * channels * size * size);
        batch.forEach((view, index) => {
          const crop = kernels.sample(view, size, size, normalisation, pale);
          values.set(transposed(crop, size * size), index * crop.length);
        });
        const output = await networks[model](values, [batch.length, channels, size, size]);
        logits.set(output, first * classes.length);
      }
      return logits;
    },
  };
}
