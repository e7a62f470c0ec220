/** Asks the classifiers about each face that the detector found. */

import type { Classifier, Runtime } from "../../runtime/types";
import { HAKU, kindName } from "../../scoring/tiles";
import { type Detection, withOrientation } from "./detect";
import { distance, reach, scaled, tileWidth } from "../geometry";
import { clamp, costsOf } from "../numbers";

/** All that the networks say of one tile. */
export interface Sighting extends Detection {
  /** The cost of each of the 34 kinds, given that it is a face. Null if it was not classified. */
  readonly kinds: readonly number[] | null;
  /** The probability that the crop shows no tile. */
  readonly none: number;
  /** The log-odds that it is red, given that it is a five. */
  readonly red: number;
}

export const FIVES: readonly number[] = [4, 13, 22];
/** A kind dearer than this is never chosen unless all else fails. */
const UNLIKELY = 5;

/** Crops of these sizes, against the usual one, together hide small errors of the outline. */
export const ZOOMS: readonly number[] = [1.02, 1.1, 0.94];

export const isBack = (tile: Detection): boolean => tile.back > 0.5;

/** The log-odds that a sighting is a tile at all. */
export function presence(tile: Sighting): number {
  const odds = (probability: number): number => Math.log(probability / (1 - probability));
  // The detector's focal loss draws its scores towards a half, and false tiles far outnumber true.
  const found = 2.5 * odds(clamp(tile.score, 0.02, 0.93)) - 1.5;
  // The classifier knows nothing of backs, and to it a blank tile is much like a bare table.
  if (isBack(tile) || !tile.kinds) return found;
  const [least, most] = bestKind(tile.kinds) === HAKU ? [-3, 3.5] : [-7, 6];
  return found + clamp(-odds(clamp(tile.none, 1e-4, 0.9999)), least, most) - 1.5;
}

export const bestKind = (kinds: readonly number[]): number => kinds.indexOf(Math.min(...kinds));

/** Classifies up to `most` faces, averaging over crops of each of the `zooms`. */
export async function classify(
  runtime: Runtime,
  detections: readonly Detection[],
  most: number,
  zooms: readonly number[],
): Promise<Sighting[]> {
  const { tile, red, turn } = runtime.manifest.models;
  const faces = nearestTheHand(
    detections.filter((found) => found.back < 0.9),
    most,
  );
  const order = Array.from({ length: 34 }, (_, kind) => tile.classes.indexOf(kindName(kind)));
  const widthIsU = (await meanLogits(runtime, "turn", faces, zooms)).map(
    (logits) => logits[turn.classes.indexOf("upright")] - logits[turn.classes.indexOf("sideways")],
  );
  const named = (await meanLogits(runtime, "tile", faces, zooms)).map((logits, index) => ({
    ...withOrientation(faces[index], faces[index].oriented + widthIsU[index]),
    kinds: costsOf(order.map((place) => logits[place])),
    none: Math.exp(-costsOf(logits)[tile.classes.indexOf("none")]),
    red: 0,
  }));
  const fives = named.filter(({ kinds }) => FIVES.some((five) => kinds[five] < UNLIKELY));
  for (const [index, logits] of (await meanLogits(runtime, "red", fives, zooms)).entries()) {
    fives[index].red = logits[red.classes.indexOf("red")] - logits[red.classes.indexOf("plain")];
  }
  const rest = detections.filter((found) => !faces.includes(found));
  return [...named, ...rest.map((found) => ({ ...found, kinds: null, none: 0, red: 0 }))];
}

async function meanLogits(
  runtime: Runtime,
  model: Classifier,
  faces: readonly Detection[],
  zooms: readonly number[],
): Promise<number[][]> {
  if (faces.length === 0) return [];
  const { input, classes } = runtime.manifest.models[model];
  const views = faces.flatMap((face) => zooms.map((zoom) => scaled(face, input.margin * zoom)));
  const logits = await runtime.classify(model, views);
  return faces.map((_, face) =>
    classes.map((_, place) => {
      let total = 0;
      for (let crop = face * zooms.length; crop < (face + 1) * zooms.length; crop++) {
        total += logits[crop * classes.length + place];
      }
      return total / zooms.length;
    }),
  );
}

/** The hand is taken to be near the large faces that lie in a line rather than in a block. */
function nearestTheHand(faces: Detection[], most: number): Detection[] {
  if (faces.length <= most) return faces;
  const promise = (face: Detection): number => {
    const neighbours = faces.filter((other) => reach(face, other) < 2.6).length - 1;
    return face.score * tileWidth(face) * (neighbours === 2 ? 1.5 : 1);
  };
  const seeds = faces
    .map((face) => ({ face, promise: promise(face) }))
    .sort((a, b) => b.promise - a.promise)
    .slice(0, 10);
  return faces
    .map((face) => ({
      face,
      away: Math.min(...seeds.map((seed) => distance(seed.face, face))) / face.score ** 6,
    }))
    .sort((a, b) => a.away - b.away)
    .slice(0, most)
    .map(({ face }) => face);
}
