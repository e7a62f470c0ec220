/** Reads the one tile that a player points at, where the reader had found none. */

import type { Frame, Runtime } from "../runtime/types";
import { alternatives } from "./decide/describe";
import { bounds, corners, reach } from "./geometry";
import { viewOf } from "./outline";
import { nameFaces } from "./see/classify";
import { detect } from "./see/detect";
import { closeLooks } from "./see/looks";
import { ZOOMS } from "./see/sight";
import type { Point, ReadTile } from "./types";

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
  const guess = { ...viewOf(nearby), x, y };
  const looks = closeLooks([guess], frame, runtime.manifest.models.detector);
  const { tiles, pale } = await detect(runtime, looks);
  const face = tiles.find((tile) => reach(tile, guess) < 1) ?? guess;
  const [named] = await nameFaces(runtime, [face], ZOOMS, pale);
  const [best, ...rest] = alternatives(named);
  const { left, top, width, height } = bounds([face]);
  return {
    tile: best.tile,
    confidence: best.probability * (1 - named.none - named.illegible),
    alternatives: rest,
    box: [left, top, width, height],
    corners: corners(face),
    role: "clutter",
    meld: null,
    turned: false,
    winning: false,
    doubtful: false,
  };
}
