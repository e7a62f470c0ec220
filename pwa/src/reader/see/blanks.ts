/** The classifier sees no brightness, so to it the shadow between two tiles is a white dragon. */

import type { Frame } from "../../runtime/types";
import { HAKU } from "../../scoring/tiles";
import { bestKind, isBack, presence, type Sighting } from "./classify";
import { coloursAt } from "./colours";
import { distance } from "../geometry";
import { median, sum } from "../numbers";
import type { Point } from "../types";

const PLACES = [-0.6, 0, 0.6].flatMap((x) => [-0.6, 0, 0.6].map((y): Point => [x, y]));
const NEIGHBOURS = 3;
/** Of the dimmest neighbour's brightness. Ink darkens those, so true blanks are above 1. */
const DARKEST = 0.65;
/** Still enough to fill a hand that lacks a tile, since a shadow may fall on a true blank. */
const DOUBTFUL_SCORE = 0.4;
const SURELY_A_BACK = 0.995;

/** A blank that is much darker than the printed faces around it is a back, or no tile. */
export function withDarkBlanksDoubted(tiles: readonly Sighting[], frame: Frame): Sighting[] {
  const blanks = tiles.filter((tile) => isBack(tile) || bestKind(tile.kinds ?? []) === HAKU);
  const printed = tiles.filter((tile) => !blanks.includes(tile) && presence(tile) > 2);
  const brightness = (face: Sighting): number => median(coloursAt(frame, face, PLACES).map(sum));
  const isDark = (blank: Sighting): boolean => {
    const near = printed.toSorted((a, b) => distance(a, blank) - distance(b, blank));
    const around = near.slice(0, NEIGHBOURS).map(brightness);
    return around.length > 0 && brightness(blank) < DARKEST * Math.min(...around);
  };
  return tiles.map((tile) => {
    if (tile.back >= SURELY_A_BACK || !blanks.includes(tile) || !isDark(tile)) return tile;
    return isBack(tile)
      ? { ...tile, back: SURELY_A_BACK }
      : { ...tile, score: Math.min(tile.score, DOUBTFUL_SCORE) };
  });
}
