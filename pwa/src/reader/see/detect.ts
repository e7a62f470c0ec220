/** From the detector's cells to tiles. `models/mjmodels/shapes.py` explains the planes. */

import type { DetectorEntry, Runtime, View } from "../../runtime/types";
import { alignedWith, reach } from "../geometry";
import type { Look } from "./looks";
import { sigmoid } from "../numbers";

/** A tile's face or back. Its u is the tile's width, as far as the detector can tell. */
export interface Detection extends View {
  readonly score: number;
  /** The probability that it is face down. */
  readonly back: number;
  readonly covered: number;
  /** The log-odds that u, and not v, is the width. Never negative. */
  readonly oriented: number;
}

/** In half-sides: votes this near are for one tile, and no two tiles are nearer than APART. */
const TOGETHER = 0.55;
const APART = 1.15;
/** As log-odds. The detector leans towards turning a tile as its neighbours are turned. */
const SUREST_ORIENTATION = 1.5;
const WEAKEST_VOTE = 0.12;
/** More than two sets of tiles have; it bounds the work on a picture full of false ones. */
const MOST_VOTES = 3000;

/** The tiles that the looks agree on, the surest first. */
export async function detect(runtime: Runtime, looks: readonly Look[]): Promise<Detection[]> {
  const entry = runtime.manifest.models.detector;
  const votes: Vote[] = [];
  for (const [index, look] of looks.entries()) {
    const planes = await runtime.detect(look.view, look.width, look.height);
    collectVotes(planes, look, index, entry, votes);
  }
  const groups: Vote[][] = [];
  for (const vote of votes.sort((a, b) => b.score - a.score).slice(0, MOST_VOTES)) {
    const group = groups.find(([first]) => reach(first, vote) < TOGETHER);
    if (group) group.push(vote);
    else groups.push([vote]);
  }
  const tiles: Detection[] = [];
  const merged = groups.map((group) => merge(group, looks.length));
  for (const tile of merged.sort((a, b) => b.score - a.score)) {
    const stacked = tiles.some((other) => Math.min(reach(other, tile), reach(tile, other)) < APART);
    if (tile.score >= entry.thresholds.candidate && !stacked) tiles.push(tile);
  }
  return tiles;
}

interface Vote extends Detection {
  readonly look: number;
}

function collectVotes(
  planes: Float32Array,
  { view, width, height }: Look,
  look: number,
  { classes, input: { stride } }: DetectorEntry,
  votes: Vote[],
): void {
  const at = Object.fromEntries(classes.map((name, index) => [name, index]));
  const least = Math.log(WEAKEST_VOTE / (1 - WEAKEST_VOTE));
  const columns = width / stride;
  const inFrame = (x: number, y: number): [number, number] => [
    (2 * x * view.ux) / width + (2 * y * view.vx) / height,
    (2 * x * view.uy) / width + (2 * y * view.vy) / height,
  ];
  for (let cell = 0, first = 0; first < planes.length; cell++, first += classes.length) {
    if (planes[first + at.face] < least && planes[first + at.back] < least) continue;
    const read = (name: string): number => planes[first + at[name]];
    const [face, back] = [sigmoid(read("face")), sigmoid(read("back"))];
    const [x, y] = inFrame(
      ((cell % columns) + 0.5 + read("dx")) * stride - width / 2,
      (Math.floor(cell / columns) + 0.5 + read("dy")) * stride - height / 2,
    );
    let angle = Math.atan2(read("sin4"), read("cos4")) / 4;
    const oriented = read("cos2") * Math.cos(2 * angle) + read("sin2") * Math.sin(2 * angle);
    if (oriented < 0) angle += Math.PI / 2;
    const skew = Math.hypot(read("stretch"), read("shear"), 1e-4);
    const size = Math.exp(read("size")) * stride;
    const even = size * Math.cosh(skew);
    const stretch = (size * Math.sinh(skew) * read("stretch")) / skew;
    const shear = (size * Math.sinh(skew) * read("shear")) / skew;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const [ux, uy] = inFrame(
      (even + stretch) * cos + shear * sin,
      shear * cos + (even - stretch) * sin,
    );
    const [vx, vy] = inFrame(
      shear * cos - (even + stretch) * sin,
      (even - stretch) * cos - shear * sin,
    );
    votes.push({
      x: view.x + x,
      y: view.y + y,
      ux,
      uy,
      vx,
      vy,
      score: Math.min(face + back, 1),
      back: back / (face + back),
      covered: sigmoid(read("covered")),
      oriented: Math.min(Math.abs(oriented), 1) * SUREST_ORIENTATION,
      look,
    });
  }
}

function merge(votes: readonly Vote[], looks: number): Detection {
  let score = 0;
  for (let look = 0; look < looks; look++) {
    score += (votes.find((vote) => vote.look === look)?.score ?? 0) / looks;
  }
  return { ...average(votes, (vote) => vote.score ** 2), score };
}

/** The weighted mean of several sightings of one tile. */
export function average<T extends Detection>(
  sightings: readonly T[],
  weightOf: (sighting: T) => number,
): Detection {
  const mean = {
    x: 0,
    y: 0,
    ux: 0,
    uy: 0,
    vx: 0,
    vy: 0,
    score: 0,
    back: 0,
    covered: 0,
    oriented: 0,
  };
  const total = sightings.reduce((sum, sighting) => sum + weightOf(sighting), 0);
  for (const sighting of sightings) {
    const weight = weightOf(sighting) / total;
    const view = alignedWith(sighting, sightings[0].ux, sightings[0].uy);
    mean.x += weight * view.x;
    mean.y += weight * view.y;
    mean.ux += weight * view.ux;
    mean.uy += weight * view.uy;
    mean.vx += weight * view.vx;
    mean.vy += weight * view.vy;
    mean.score += weight * sighting.score;
    mean.back += weight * sighting.back;
    mean.covered += weight * sighting.covered;
    mean.oriented += weight * sighting.oriented * (view.swapped ? -1 : 1);
  }
  return withOrientation(mean, mean.oriented);
}

/** The tile with u as its width, given the log-odds that it is so already. */
export function withOrientation(tile: Detection, oriented: number): Detection {
  if (oriented >= 0) return { ...tile, oriented };
  return { ...tile, ux: tile.vx, uy: tile.vy, vx: -tile.ux, vy: -tile.uy, oriented: -oriented };
}
