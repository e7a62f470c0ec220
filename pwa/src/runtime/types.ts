/** The narrow interface between the reader and whatever runs the networks. */

/** An upright RGBA picture, as in `ImageData`. */
export interface Frame {
  readonly data: Uint8ClampedArray | Uint8Array;
  readonly width: number;
  readonly height: number;
}

/**
 * A parallelogram of the frame: its centre, and the vectors from there to the middle of the right
 * edge (u) and of the bottom edge (v). Pixel (0, 0) of the frame covers 0..1 on both axes.
 *
 * Pixel (i, j) of a w×h input is the bilinear sample at
 * centre + ((2i+1)/w − 1)·u + ((2j+1)/h − 1)·v, black outside the frame. It is taken from the frame
 * halved L times (2×2 means rounded half up, an odd last row or column dropped), with
 * L = max(0, floor(log2(step / 0.9))) and step = sqrt(4·|u × v| / (w·h)).
 */
export interface View {
  readonly x: number;
  readonly y: number;
  readonly ux: number;
  readonly uy: number;
  readonly vx: number;
  readonly vy: number;
}

/** How sampled colours, scaled to 0..1, become a network's input. */
export type Normalisation =
  /** RGB as it is. */
  | { readonly kind: "unit" }
  /** One channel g = grey · RGB, then (g − mean) / (population deviation + floor). */
  | { readonly kind: "standardise"; readonly grey: readonly number[]; readonly floor: number };

export interface ModelFile {
  readonly file: string;
  readonly sha256: string;
}

export interface Member {
  readonly recipe: string;
  readonly weights: ModelFile;
  readonly fp32: ModelFile;
  readonly int8: ModelFile;
  readonly recipe_file?: ModelFile | null;
}

export interface ModelEntry {
  /** The outputs of several members are averaged. */
  readonly members: readonly Member[];
  readonly normalisation: Normalisation;
  /** Class order; for the detector, the names of its output planes. */
  readonly classes: readonly string[];
  readonly thresholds: Readonly<Record<string, number>>;
}

export interface ClassifierEntry extends ModelEntry {
  /** `margin` is the side of a crop over the side of the face in it. */
  readonly input: { readonly channels: number; readonly size: number; readonly margin: number };
}

export interface DetectorEntry extends ModelEntry {
  /** Any width and height that are multiples of `multiple`, up to `max_pixels` together. */
  readonly input: {
    readonly channels: number;
    readonly multiple: number;
    readonly max_pixels: number;
    /** Input pixels to one output cell. */
    readonly stride: number;
    /** The size of the one look that a live frame gets. */
    readonly live_pixels: number;
  };
}

export type Classifier = "tile" | "red" | "turn";

export interface Manifest {
  readonly format: number;
  readonly models: {
    readonly detector: DetectorEntry;
    readonly tile: ClassifierEntry;
    readonly red: ClassifierEntry;
    readonly turn: ClassifierEntry;
  };
}

/** A linear layer. Each row is an output's weights and then its bias, in steps of `scale`. */
export interface Matrix {
  readonly scale: number;
  readonly rows: readonly (readonly number[])[];
}

/** For each doubt, a `bias` and a weight for each of its features. */
export interface Calibrator {
  readonly weights: Readonly<Record<string, Readonly<Record<string, number>>>>;
  /** The least probability of a sure reading. */
  readonly threshold: number;
}

/** What `mjbuild release` fits for the stages after the networks: the file `reader.json`. */
export interface Fitted {
  readonly layout: Readonly<Record<string, Matrix>>;
  readonly hand: Calibrator;
  readonly indicators: Calibrator;
}

/** An array that a call returns is valid until the next call. */
export interface Runtime {
  readonly manifest: Manifest;
  readonly fitted: Fitted;
  /** Later calls look at this frame. */
  setFrame(frame: Frame): void;
  /** The detector's output as [row][column][plane]. */
  detect(view: View, width: number, height: number): Promise<Float32Array>;
  /** Logits as [view][class], for any number of views. With `pale` ink, grey crops are negated. */
  classify(model: Classifier, views: readonly View[], pale?: boolean): Promise<Float32Array>;
}

/** Gives the bytes of one of the files that `write_runtime` wrote. */
export type Read = (name: string) => Promise<ArrayBuffer>;
