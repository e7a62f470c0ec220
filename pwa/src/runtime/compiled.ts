/** The runtime whose networks `mjbuild dist` compiled into the wasm module. */

import { Kernels, readFitted, readManifest, sampleForDetector } from "./kernels";
import type { Read, Runtime } from "./types";

export async function loadKernels(read: Read): Promise<Kernels> {
  return Kernels.load(...(await Promise.all([read("kernels.wasm"), read("weights.bin")])));
}

export async function loadRuntime(read: Read): Promise<Runtime> {
  const [manifest, fitted, kernels] = await Promise.all([
    readManifest(read),
    readFitted(read),
    loadKernels(read),
  ]);
  let logits = new Float32Array();
  return {
    manifest,
    fitted,
    setFrame: (frame) => kernels.setFrame(frame),

    async detect(view, width, height) {
      const { input, classes } = manifest.models.detector;
      const values = sampleForDetector(kernels, manifest, view, width, height);
      const cells = (width * height) / input.stride ** 2;
      return kernels.run("detector", values, width, height, cells * classes.length);
    },

    async classify(model, views, pale) {
      const { input, normalisation, classes } = manifest.models[model];
      const count = classes.length;
      if (logits.length < views.length * count) logits = new Float32Array(views.length * count);
      views.forEach((view, index) => {
        const values = kernels.sample(view, input.size, input.size, normalisation, pale);
        logits.set(kernels.run(model, values, input.size, input.size, count), index * count);
      });
      return logits.subarray(0, views.length * count);
    },
  };
}
