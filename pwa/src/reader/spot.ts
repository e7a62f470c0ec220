/** Reads the one tile that a player points at, where the reader had found none. */

import type { Classifier, Frame, Runtime, View } from "../runtime/types";
import { TILES } from "../scoring/tiles";
import { bounds, corners, reach, scaled, tileWidth } from "./geometry";
import { costsOf } from "./numbers";
import { viewOf } from "./outline";
import { detect } from "./see/detect";
import { lookAt } from "./see/looks";
import type { Point, ReadTile } from "./types";

/** In tile widths. The row's pitch tells the detector where one seamless tile ends. */
const SURROUNDINGS = 3;
const MOST_ALTERNATIVES = 4;

/** The face that a close look finds under the guess's centre, or else the guess. */
async function outlineAt(runtime: Runtime, guess: View): Promise<View> {
  const entry = runtime.manifest.models.detector;
  const width = tileWidth(guess);
  const region = bounds([guess], SURROUNDINGS * width);
  const look = lookAt(region, Infinity, entry, width / entry.thresholds.tile_width);
  const tiles = await detect(runtime, [look]);
  return tiles.find((tile) => reach(tile, guess) < 1) ?? guess;
}

async function probabilities(runtime: Runtime, model: Classifier, face: View) {
  const { input, classes } = runtime.manifest.models[model];
  const costs = costsOf([...(await runtime.classify(model, [scaled(face, input.margin)]))]);
  return (name: string): number => Math.exp(-costs[classes.indexOf(name)]);
}

/**
 * `nearby` is the outline of the nearest known face. There is always an answer, since the player
 * may know what lies under a finger; its `confidence` is low where no tile can be seen.
 */
export async function readAt(
  runtime: Runtime,
  frame: Frame,
  [x, y]: Point,
  nearby: readonly Point[],
): Promise<ReadTile> {
  runtime.setFrame(frame);
  const face = await outlineAt(runtime, { ...viewOf(nearby), x, y });
  const kind = await probabilities(runtime, "tile", face);
  const colour = await probabilities(runtime, "red", face);
  const red = colour("red") / (colour("red") + colour("plain"));
  const [best, ...rest] = TILES.map((tile) => {
    if (!/[05][mps]/.test(tile)) return { tile, probability: kind(tile) };
    return { tile, probability: kind(`5${tile[1]}`) * (tile[0] === "0" ? red : 1 - red) };
  }).sort((a, b) => b.probability - a.probability);
  const { left, top, width, height } = bounds([face]);
  return {
    tile: best.tile,
    confidence: best.probability,
    alternatives: rest.slice(0, MOST_ALTERNATIVES),
    box: [left, top, width, height],
    corners: corners(face),
    role: "clutter",
    meld: null,
    turned: false,
    winning: false,
    doubtful: false,
  };
}
