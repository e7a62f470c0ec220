/** Where to point the detector, and how closely. */

import type { DetectorEntry, View } from "../../runtime/types";
import { type Region, scaled } from "../geometry";

/** A view, and the size of the detector's input that shows it. */
export interface Look {
  readonly view: View;
  readonly width: number;
  readonly height: number;
}

/** Pixels of the frame to one pixel of the look. */
export const stepOf = (look: Look): number => (2 * Math.abs(look.view.ux)) / look.width;

/** The sharpest look at all of the region within `pixels`, though no sharper than `finestStep`. */
export function lookAt(region: Region, pixels: number, entry: DetectorEntry, finestStep = 0): Look {
  const { multiple, max_pixels } = entry.input;
  const blocks = Math.floor(Math.min(pixels, max_pixels) / multiple ** 2);
  let step = Infinity;
  for (let rows = 1; rows <= blocks; rows++) {
    const needed = Math.max(region.width / Math.floor(blocks / rows), region.height / rows);
    step = Math.min(step, Math.max(needed / multiple, finestStep));
  }
  const [width, height] = [region.width, region.height].map(
    (side) => Math.max(Math.ceil(side / step / multiple - 1e-9), 1) * multiple,
  );
  const [x, y] = [region.left + region.width / 2, region.top + region.height / 2];
  const view = { x, y, ux: (width * step) / 2, uy: 0, vx: 0, vy: (height * step) / 2 };
  return { view, width, height };
}

/** Upside down, the detector's errors are other ones. */
export const upsideDown = (look: Look): Look => ({ ...look, view: scaled(look.view, -1) });

/** Four overlapping parts of a region, each of 0.6 of its sides. */
export function quarters({ left, top, width, height }: Region): Region[] {
  return [0, 1, 2, 3].map((part) => ({
    left: left + (part % 2) * 0.4 * width,
    top: top + (part >> 1) * 0.4 * height,
    width: 0.6 * width,
    height: 0.6 * height,
  }));
}
