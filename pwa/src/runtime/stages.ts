/** Times the stages of reading a frame, for `mjbuild bench` and the diagnostics page. */

import type { Runtime } from "./types";

/** Milliseconds for one frame. Each network's time includes sampling its input. */
export interface StageTimes {
  /** Copying the pixels in. */
  readonly frame: number;
  readonly detector: number;
  readonly tile: number;
  readonly red: number;
  readonly turn: number;
  /** All that is not the runtime: decoding, layout and the likeliest hand. */
  readonly reader: number;
  readonly total: number;
}

export interface Timing {
  readonly milliseconds: StageTimes;
  /** The crops that each classifier saw in one frame. */
  readonly crops: { readonly tile: number; readonly red: number };
}

/**
 * Has `read` use the runtime `frames` times. It gives means, since a phone's clock may tick only
 * once a millisecond. The first frames are slow while the browser optimises: call it twice.
 */
export async function timeStages(
  runtime: Runtime,
  read: (timed: Runtime) => Promise<unknown>,
  frames: number,
): Promise<Timing> {
  const spent = { frame: 0, detector: 0, tile: 0, red: 0, turn: 0 };
  const crops = { tile: 0, red: 0, turn: 0 };
  async function during<T>(stage: keyof typeof spent, work: () => Promise<T>): Promise<T> {
    const start = performance.now();
    const result = await work();
    spent[stage] += (performance.now() - start) / frames;
    return result;
  }
  const timed: Runtime = {
    manifest: runtime.manifest,
    fitted: runtime.fitted,
    setFrame(frame) {
      const start = performance.now();
      runtime.setFrame(frame);
      spent.frame += (performance.now() - start) / frames;
    },
    detect: (view, width, height) => during("detector", () => runtime.detect(view, width, height)),
    classify(model, views, pale) {
      crops[model] += views.length;
      return during(model, () => runtime.classify(model, views, pale));
    },
  };
  const start = performance.now();
  for (let frame = 0; frame < frames; frame++) await read(timed);
  const total = (performance.now() - start) / frames;
  const reader = total - spent.frame - spent.detector - spent.tile - spent.red - spent.turn;
  return {
    milliseconds: { ...spent, reader, total },
    crops: { tile: crops.tile / frames, red: crops.red / frames },
  };
}
