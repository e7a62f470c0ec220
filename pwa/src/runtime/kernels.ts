/** The wasm module that `builder/mjbuild/compiler` builds. Its arrays are channels-last. */

import { canRunNetworks } from "./support";
import type { Fitted, Frame, Manifest, Normalisation, Read, View } from "./types";

export const MAX_FRAME_PIXELS = 100_000_000;
const MANIFEST_FORMAT = 1;

type Address = number;

interface Exports {
  readonly memory: WebAssembly.Memory;
  new_weights(bytes: number): Address;
  unpack_weights(): void;
  new_frame(width: number, height: number): Address;
  new_input(count: number): Address;
  sample(level: number, width: number, height: number, ...originAndSteps: number[]): Address;
  standardise(values: Address, pixels: number, ...greyAndFloor: number[]): void;
}

type Network = (input: Address, height: number, width: number) => Address;

/** An array that a method returns lies in the module's memory, and is valid until the next call. */
export class Kernels {
  private constructor(private readonly wasm: Exports) {
    this.setFrame({ data: new Uint8Array(), width: 0, height: 0 });
  }

  /** `weights` is the deflated weights file; a module without networks needs none. */
  static async load(code: BufferSource, weights?: BufferSource): Promise<Kernels> {
    if (!canRunNetworks()) throw new Error("this browser is too old to run the networks");
    const wasm = (await WebAssembly.instantiate(code)).instance.exports as unknown as Exports;
    if (weights) {
      const stream = new Blob([weights]).stream().pipeThrough(new DecompressionStream("deflate"));
      const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
      const address = wasm.new_weights(bytes.length);
      if (!address) throw new Error("the weights belong to another build of the networks");
      new Uint8Array(wasm.memory.buffer).set(bytes, address);
      wasm.unpack_weights();
    }
    return new Kernels(wasm);
  }

  setFrame({ data, width, height }: Frame): void {
    const whole = [width, height].every((side) => Number.isInteger(side) && side >= 0);
    if (!whole || data.length !== 4 * width * height) {
      throw new RangeError(`${data.length} bytes are not an RGBA picture of ${width}×${height}`);
    }
    if (width * height > MAX_FRAME_PIXELS) {
      throw new RangeError(`a picture of ${width}×${height} is over 100 megapixels`);
    }
    const address = this.wasm.new_frame(width, height);
    new Uint8Array(this.wasm.memory.buffer, address, data.length).set(data);
  }

  /** A network's input, as `View` and `Normalisation` define it. */
  sample(
    view: View,
    width: number,
    height: number,
    normalisation: Normalisation,
    negated = false,
  ): Float32Array {
    const { x, y, ux, uy, vx, vy } = view;
    const pixels = width * height;
    const step = Math.sqrt((4 * Math.abs(ux * vy - uy * vx)) / pixels);
    // The last of the 32 levels is empty for any frame, and so is black.
    const level = Math.min(31, Math.max(0, Math.floor(Math.log2(step / 0.9)) || 0));
    const scale = 2 ** -level;
    const [left, top] = [1 / width - 1, 1 / height - 1];
    const [across, down] = [(2 * scale) / width, (2 * scale) / height];
    const address = this.wasm.sample(
      level,
      width,
      height,
      (x + left * ux + top * vx) * scale - 0.5,
      (y + left * uy + top * vy) * scale - 0.5,
      ux * across,
      uy * across,
      vx * down,
      vy * down,
    );
    if (normalisation.kind === "standardise") {
      const grey = normalisation.grey.map((share) => (negated ? -share : share));
      this.wasm.standardise(address, pixels, ...grey, normalisation.floor);
      return this.floats(address, pixels);
    }
    return this.floats(address, 3 * pixels);
  }

  /** Room for an input that does not come from the frame. */
  newInput(count: number): Float32Array {
    return this.floats(this.wasm.new_input(count), count);
  }

  /** The first `count` outputs of a network, for an input from `sample` or `newInput`. */
  run(name: string, input: Float32Array, width: number, height: number, count: number) {
    const network = (this.wasm as unknown as Record<string, Network>)[name];
    return this.floats(network(input.byteOffset, height, width), count);
  }

  private floats(address: Address, count: number): Float32Array {
    return new Float32Array(this.wasm.memory.buffer, address, count);
  }
}

const readJson = async (read: Read, name: string) =>
  JSON.parse(new TextDecoder().decode(await read(name)));

export const readFitted = (read: Read): Promise<Fitted> => readJson(read, "reader.json");

export async function readManifest(read: Read): Promise<Manifest> {
  const manifest: Manifest = await readJson(read, "manifest.json");
  if (manifest.format !== MANIFEST_FORMAT) {
    throw new Error(`models of format ${manifest.format} need another version of the app`);
  }
  return manifest;
}

/** Samples the detector's input, of a size that the manifest allows. */
export function sampleForDetector(
  kernels: Kernels,
  manifest: Manifest,
  view: View,
  width: number,
  height: number,
): Float32Array {
  const { input, normalisation } = manifest.models.detector;
  const fits = [width, height].every((side) => side > 0 && side % input.multiple === 0);
  if (!fits || width * height > input.max_pixels) {
    throw new RangeError(
      `the detector takes multiples of ${input.multiple}, up to ${input.max_pixels} pixels, ` +
        `not ${width}×${height}`,
    );
  }
  return kernels.sample(view, width, height, normalisation);
}
