/** Where to point the detector, and how closely. */

import type { DetectorEntry, View } from "../../runtime/types";
import {
  bounds,
  overlap,
  type Region,
  scaled,
  type Size,
  tileWidth,
  wholeFrame,
} from "../geometry";
import { median } from "../numbers";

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
  // Where pixels are short, a row of blocks that would be mostly empty is not worth its time.
  const along = Math.max(region.width, region.height) / step / multiple;
  if (step > finestStep && along > 1) step *= Math.max(along / Math.round(along), 1);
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
function quarters({ left, top, width, height }: Region): Region[] {
  return [0, 1, 2, 3].map((part) => ({
    left: left + (part % 2) * 0.4 * width,
    top: top + (part >> 1) * 0.4 * height,
    width: 0.6 * width,
    height: 0.6 * height,
  }));
}

/** In pixels, the long sides of a survey's looks. At the first, a row across the frame fits. */
const SURVEYS = [544, 1024, 288, 128];
/** In tile widths: how far from the hand its melds and the indicators are looked for. */
const SURROUNDINGS = 10;
/**
 * The zooms of the two close looks. Smaller tiles show the detector more of the row, whose pitch
 * tells where one seamless tile ends and the next begins.
 */
const CLOSE = [1.15, 0.85];
const GLANCE = 0.7;

export function surveyLooks(frame: Size, entry: DetectorEntry): Look[] {
  const [whole, side] = [wholeFrame(frame), Math.max(frame.width, frame.height)];
  const looks = SURVEYS.map((pixels) => lookAt(whole, Infinity, entry, side / pixels));
  // Only a large frame has more detail to give.
  const parts = side > 1500 ? quarters(whole) : [];
  return [...looks, ...parts.map((part) => lookAt(part, Infinity, entry, 1))];
}

/** The frame around some tiles. Its black border shows that a tile goes on beyond the frame. */
function around(tiles: readonly View[], widths: number, frame: Size): Region {
  const width = median(tiles.map(tileWidth));
  return overlap(bounds(tiles, widths * width), wholeFrame(frame, width * 0.7));
}

export function closeLooks(tiles: readonly View[], frame: Size, entry: DetectorEntry): Look[] {
  const step = median(tiles.map(tileWidth)) / entry.thresholds.tile_width;
  const region = around(tiles, SURROUNDINGS, frame);
  const [near, far] = CLOSE.map((zoom) => lookAt(region, Infinity, entry, step / zoom));
  return [near, upsideDown(far)];
}

/** Frames that are looked at differently err differently, which is what pooling needs. */
export function liveLook(
  tiles: readonly View[],
  number: number,
  frame: Size,
  entry: DetectorEntry,
): Look {
  const look = tiles.length
    ? following(tiles, number, frame, entry)
    : searching(number, frame, entry);
  return number % 2 ? upsideDown(look) : look;
}

/** Every other frame searches for tiles too small or too large for the whole view. */
function searching(number: number, frame: Size, entry: DetectorEntry): Look {
  const [whole, turn, pixels] = [wholeFrame(frame), number % 10, entry.input.live_pixels];
  if (turn % 2 === 0)
    return lookAt(whole, pixels, entry, Math.max(frame.width, frame.height) / SURVEYS[0]);
  return turn === 9
    ? lookAt(whole, pixels / 4, entry)
    : lookAt(quarters(whole)[turn >> 1], pixels, entry);
}

/** As much of the table around the tiles as shows them large enough. */
function following(
  tiles: readonly View[],
  number: number,
  frame: Size,
  entry: DetectorEntry,
): Look {
  const finest = median(tiles.map(tileWidth)) / entry.thresholds.tile_width / CLOSE[number % 2];
  const looks = [SURROUNDINGS, 5, 3].map((widths) =>
    lookAt(around(tiles, widths, frame), entry.input.live_pixels, entry, finest),
  );
  return looks.find((look) => stepOf(look) < finest * 1.3) ?? looks[2];
}

/** The least that shows whether known tiles are still there. */
export function glanceLook(tiles: readonly View[], frame: Size, entry: DetectorEntry): Look {
  const finest = median(tiles.map(tileWidth)) / entry.thresholds.tile_width / GLANCE;
  return lookAt(around(tiles, 1, frame), entry.input.live_pixels, entry, finest);
}
