/** Asks the classifiers about faces. */

import type { Classifier, Runtime, View } from "../../runtime/types";
import { kindName } from "../../scoring/tiles";
import { scaled } from "../geometry";
import { costsOf } from "../numbers";

/** What the tile and red-five classifiers say of a face. */
export interface Face {
  /** The cost of each of the 34 kinds, given that it is a legible face. */
  readonly kinds: readonly number[];
  /** The cheapest of them. */
  readonly kind: number;
  /** The probabilities that the crop shows no tile, and that it shows one that cannot be read. */
  readonly none: number;
  readonly illegible: number;
  /** Given that it is a five: the log-odds that it is red, and the probability that none can tell. */
  readonly red: number;
  readonly colourless: number;
}

export const FIVES: readonly number[] = [4, 13, 22];
const NAMES = Array.from({ length: 34 }, (_, kind) => kindName(kind));
/** A kind that costs more than this is never chosen unless all else fails. */
const UNLIKELY = 4;

export const cheapestKind = (kinds: readonly number[]): number => kinds.indexOf(Math.min(...kinds));

/** The four cheapest kinds, the best first. Sorting all 34 for each face would be felt. */
export function likeliestKinds({ kinds }: Face): number[] {
  const best = [0, 1, 2, 3].sort((a, b) => kinds[a] - kinds[b]);
  for (let kind = 4; kind < kinds.length; kind++) {
    let place = 4;
    for (; place > 0 && kinds[kind] < kinds[best[place - 1]]; place--)
      if (place < 4) best[place] = best[place - 1];
    if (place < 4) best[place] = kind;
  }
  return best;
}

/** Names the faces, averaging over crops of each of the `zooms`. */
export async function nameFaces(
  runtime: Runtime,
  tiles: readonly View[],
  zooms: readonly number[],
  pale: boolean,
): Promise<Face[]> {
  const { tile, red } = runtime.manifest.models;
  const order = NAMES.map((name) => tile.classes.indexOf(name));
  const faces = (await meanLogits(runtime, "tile", tiles, zooms, pale)).map((logits) => {
    const costs = costsOf(logits);
    const kinds = costsOf(order.map((place) => logits[place]));
    const none = probabilityOf("none", tile.classes, costs);
    const illegible = probabilityOf("illegible", tile.classes, costs);
    return { kinds, kind: cheapestKind(kinds), none, illegible, red: 0, colourless: 0 };
  });
  const fives = faces.filter(({ kinds }) => FIVES.some((five) => kinds[five] < UNLIKELY));
  const views = fives.map((face) => tiles[faces.indexOf(face)]);
  for (const [index, logits] of (await meanLogits(runtime, "red", views, zooms, pale)).entries()) {
    fives[index].red = logits[red.classes.indexOf("red")] - logits[red.classes.indexOf("plain")];
    fives[index].colourless = probabilityOf("illegible", red.classes, costsOf(logits));
  }
  return faces;
}

/** For each face, the log-odds that its u is its width. */
export async function uprightOdds(
  runtime: Runtime,
  tiles: readonly View[],
  zooms: readonly number[],
  pale: boolean,
): Promise<number[]> {
  const { classes } = runtime.manifest.models.turn;
  return (await meanLogits(runtime, "turn", tiles, zooms, pale)).map(
    (logits) => logits[classes.indexOf("upright")] - logits[classes.indexOf("sideways")],
  );
}

/** 0 for a class that the model does not have. */
const probabilityOf = (
  name: string,
  classes: readonly string[],
  costs: readonly number[],
): number => Math.exp(-(costs[classes.indexOf(name)] ?? Infinity));

async function meanLogits(
  runtime: Runtime,
  model: Classifier,
  faces: readonly View[],
  zooms: readonly number[],
  pale: boolean,
): Promise<number[][]> {
  if (faces.length === 0) return [];
  const { input, classes } = runtime.manifest.models[model];
  const views = faces.flatMap((face) => zooms.map((zoom) => scaled(face, input.margin * zoom)));
  const logits = await runtime.classify(model, views, pale);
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
