/** All that the later stages get to know of a frame. Pixels stop here. */

import type { Frame, Runtime } from "../../runtime/types";
import { distance, reach, type Size, tileWidth } from "../geometry";
import { type Face, nameFaces, uprightOdds } from "./classify";
import { bodyColour, type Colour, colourfulness } from "./colours";
import {
  type Detected,
  type Detection,
  type Obstacle,
  SUREST_ORIENTATION,
  withOrientation,
} from "./detect";

export interface Sighting extends Detection {
  readonly colour: Colour;
  /** Null for what is plainly a back, and for a face too far from the hand to be worth naming. */
  readonly face: Face | null;
}

export interface Sight extends Size {
  readonly tiles: readonly Sighting[];
  readonly obstacles: readonly Obstacle[];
  readonly pale: boolean;
  readonly colourfulness: number;
}

/** Crops of these sizes, against the usual one, together hide small errors of the outline. */
export const ZOOMS: readonly number[] = [1.02, 1.1, 0.94];
export const MOST_FACES_IN_A_PHOTO = 72;
export const MOST_FACES_IN_A_FRAME = 32;
const PLAINLY_A_BACK = 0.9;
/** As log-odds: from here on the turn classifier all but always agrees, and by about this much. */
const PLAINLY_ORIENTED = 0.9 * SUREST_ORIENTATION;
const AGREEMENT = 5;

export function sighting(tile: Detection, colour: Colour, face: Face | null): Sighting {
  const { x, y, ux, uy, vx, vy, score, back, covered, oriented } = tile;
  return { x, y, ux, uy, vx, vy, score, back, covered, oriented, colour, face };
}

/** Shows the classifiers the `wanted` tiles. Of the others, `known` may give what they are. */
export async function see(
  runtime: Runtime,
  frame: Frame,
  { tiles, obstacles, pale }: Detected,
  wanted: readonly Detection[],
  zooms: readonly number[],
  known: (tile: Detection) => Sighting | undefined = () => undefined,
): Promise<Sight> {
  // A look that is worth several crops of a face is worth a second opinion on its turn too.
  const asked = wanted.filter((tile) => zooms.length > 1 || tile.oriented < PLAINLY_ORIENTED);
  const upright = await uprightOdds(runtime, asked, zooms, pale);
  const faces = await nameFaces(runtime, wanted, zooms, pale);
  const seen = tiles.map((tile) => {
    const at = wanted.indexOf(tile);
    if (at < 0) return known(tile) ?? sighting(tile, bodyColour(frame, tile), null);
    const oriented = withOrientation(
      tile,
      tile.oriented + (upright[asked.indexOf(tile)] ?? AGREEMENT),
    );
    return sighting(oriented, bodyColour(frame, tile), faces[at]);
  });
  const { width, height } = frame;
  return { width, height, tiles: seen, obstacles, pale, colourfulness: colourfulness(frame) };
}

/** Up to `most` faces. The hand is taken to be near the large ones that lie in a line. */
export function worthNaming(tiles: readonly Detection[], most: number): Detection[] {
  const faces = tiles.filter((tile) => tile.back < PLAINLY_A_BACK);
  if (faces.length <= most) return faces;
  const priority = (face: Detection): number => {
    const neighbours = faces.filter((other) => reach(face, other) < 2.6).length - 1;
    return face.score * tileWidth(face) * (neighbours <= 2 ? 1.5 : 1);
  };
  const seeds = faces
    .map((face) => ({ face, priority: priority(face) }))
    .sort((a, b) => b.priority - a.priority)
    .slice(0, most >> 1);
  return faces
    .map((face) => ({
      face,
      away: Math.min(...seeds.map((seed) => distance(seed.face, face))) / face.score ** 6,
    }))
    .sort((a, b) => a.away - b.away)
    .slice(0, most)
    .map(({ face }) => face);
}
