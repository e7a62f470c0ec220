/** The little that the reader asks of the pixels themselves. */

import type { Frame, View } from "../../runtime/types";
import { clamp, median } from "../numbers";

export interface Colour {
  /** The logarithm of R + G + B. */
  readonly brightness: number;
  /** Red less blue, and green less the mean of those two, as shares of the sum. */
  readonly warmth: number;
  readonly greenness: number;
}

/** In half-sides: around the rim of a face, where there is seldom ink. */
const RIM = [-0.78, 0, 0.78].flatMap((x) => [-0.8, 0, 0.8].map((y) => [x, y]));
const GRID = 16;
/** Added to each sum of channels, so that the noise in a black pixel is no colour. */
const BLACK = 30;
/** The differences that count as 1. A shadow changes brightness far more than it does tint. */
const SHADE = 1 / 4;
const TINT = 1 / 16;

function colourAt({ data, width, height }: Frame, x: number, y: number): Colour {
  const at = 4 * (Math.floor(clamp(y, 0, height - 1)) * width + Math.floor(clamp(x, 0, width - 1)));
  const total = data[at] + data[at + 1] + data[at + 2] + BLACK;
  return {
    brightness: Math.log(total),
    warmth: (data[at] - data[at + 2]) / total,
    greenness: (data[at + 1] - (data[at] + data[at + 2]) / 2) / total,
  };
}

export const medianColour = (colours: readonly Colour[]): Colour => ({
  brightness: median(colours.map(({ brightness }) => brightness)),
  warmth: median(colours.map(({ warmth }) => warmth)),
  greenness: median(colours.map(({ greenness }) => greenness)),
});

export const shadeBetween = (a: Colour, b: Colour): number => (a.brightness - b.brightness) / SHADE;

export const tintBetween = (a: Colour, b: Colour): number =>
  (Math.abs(a.warmth - b.warmth) + Math.abs(a.greenness - b.greenness)) / TINT;

/** The colour of the material that a face or a back is made of. */
export const bodyColour = (frame: Frame, { x, y, ux, uy, vx, vy }: View): Colour =>
  medianColour(RIM.map(([a, b]) => colourAt(frame, x + a * ux + b * vx, y + a * uy + b * vy)));

/** How much greenness varies over the frame. In a grey or sepia picture it does not. */
export function colourfulness(frame: Frame): number {
  let [total, squares] = [0, 0];
  for (let cell = 0; cell < GRID * GRID; cell++) {
    const [column, row] = [(cell % GRID) + 0.5, Math.floor(cell / GRID) + 0.5];
    const { greenness } = colourAt(
      frame,
      (column * frame.width) / GRID,
      (row * frame.height) / GRID,
    );
    total += greenness;
    squares += greenness * greenness;
  }
  return Math.sqrt(Math.max(squares - (total * total) / GRID ** 2, 0)) / GRID;
}

/** From 1 for equal colours down to 0. */
export const likeness = (a: Colour, b: Colour): number =>
  Math.exp(-Math.hypot(shadeBetween(a, b), tintBetween(a, b)));
