/** From the detector's cells to tiles. `models/mjmodels/shapes.py` explains the planes. */

import type { DetectorEntry, Runtime, View } from "../../runtime/types";
import { alignedWith, reach } from "../geometry";
import { sigmoid } from "../numbers";
import { type Look, stepOf } from "./looks";

/** A tile's face or back. Its u is the tile's width, as far as the detector can tell. */
export interface Detection extends View {
  readonly score: number;
  /** The probability that it is face down. */
  readonly back: number;
  readonly covered: number;
  /** The log-odds that u, and not v, is the width. Never negative. */
  readonly oriented: number;
}

/** A spot under glare or a finger, and how many pixels of the frame it stands for. */
export interface Obstacle {
  readonly x: number;
  readonly y: number;
  readonly area: number;
}

export interface Detected {
  /** The surest first. */
  readonly tiles: readonly Detection[];
  readonly obstacles: readonly Obstacle[];
  /** The ink is lighter than the tiles. They are one set, so all their cells have a say. */
  readonly pale: boolean;
}

/** In half-sides: votes this near are for one tile, and no two tiles are nearer than APART. */
const TOGETHER = 0.55;
const APART = 1.15;
/** As log-odds. The detector leans towards turning a tile as its neighbours are turned. */
export const SUREST_ORIENTATION = 1.5;
const WEAKEST_VOTE = 0.12;
/** More than two sets of tiles have; it bounds the work on a picture full of false ones. */
const MOST_VOTES = 3000;

interface Vote extends Detection {
  readonly look: number;
}

interface Tally {
  readonly votes: Vote[];
  readonly obstacles: Obstacle[];
  pale: number;
}

/** What the looks agree on. */
export async function detect(runtime: Runtime, looks: readonly Look[]): Promise<Detected> {
  const entry = runtime.manifest.models.detector;
  const tally: Tally = { votes: [], obstacles: [], pale: 0 };
  for (const [index, look] of looks.entries()) {
    count(await runtime.detect(look.view, look.width, look.height), looks, index, entry, tally);
  }
  const groups = grouped(tally.votes.sort((a, b) => b.score - a.score).slice(0, MOST_VOTES));
  const tiles: Detection[] = [];
  const merged = groups.map((group) => merge(group, looks.length));
  for (const tile of merged.sort((a, b) => b.score - a.score)) {
    if (tile.score < entry.thresholds.candidate) break;
    if (!tiles.some((other) => reach(other, tile) < APART || reach(tile, other) < APART))
      tiles.push(tile);
  }
  return { tiles, obstacles: tally.obstacles, pale: tally.pale > 0 };
}

/** Each vote joins the first group whose first vote is near it. */
function grouped(votes: readonly Vote[]): Vote[][] {
  const groups: { x: number; y: number; radius: number; members: Vote[] }[] = [];
  for (const vote of votes) {
    const { x, y, ux, uy, vx, vy } = vote;
    // A whole table has thousands of votes, and a square around each group rules out most.
    const group = groups.find(
      (other) =>
        Math.abs(other.x - x) < other.radius &&
        Math.abs(other.y - y) < other.radius &&
        reach(other.members[0], vote) < TOGETHER,
    );
    if (group) group.members.push(vote);
    else {
      const radius = TOGETHER * (Math.hypot(ux, uy) + Math.hypot(vx, vy));
      groups.push({ x, y, radius, members: [vote] });
    }
  }
  return groups.map(({ members }) => members);
}

function count(
  planes: Float32Array,
  looks: readonly Look[],
  look: number,
  { classes, input: { stride } }: DetectorEntry,
  tally: Tally,
): void {
  const { view, width, height } = looks[look];
  const at = Object.fromEntries(classes.map((name, index) => [name, index]));
  const { face: FACE, back: BACK, obstacle: OBSTACLE = -1, pale: PALE = -1 } = at;
  const least = Math.log(WEAKEST_VOTE / (1 - WEAKEST_VOTE));
  const columns = width / stride;
  const cellArea = (stride * stepOf(looks[look])) ** 2 / looks.length;
  // One pixel of the look to the right, and one down, in the frame.
  const [rx, ry] = [(2 * view.ux) / width, (2 * view.uy) / width];
  const [dx, dy] = [(2 * view.vx) / height, (2 * view.vy) / height];
  for (let cell = 0, first = 0; first < planes.length; cell++, first += classes.length) {
    const hidden = OBSTACLE >= 0 && planes[first + OBSTACLE] > least;
    const voting = planes[first + FACE] > least || planes[first + BACK] > least;
    if (!hidden && !voting) continue;
    let right = ((cell % columns) + 0.5) * stride - width / 2;
    let down = (Math.floor(cell / columns) + 0.5) * stride - height / 2;
    if (hidden) {
      const area = cellArea * sigmoid(planes[first + OBSTACLE]);
      tally.obstacles.push({
        x: view.x + right * rx + down * dx,
        y: view.y + right * ry + down * dy,
        area,
      });
    }
    if (!voting) continue;
    right += planes[first + at.dx] * stride;
    down += planes[first + at.dy] * stride;
    const face = sigmoid(planes[first + FACE]);
    const back = sigmoid(planes[first + BACK]);
    if (PALE >= 0) tally.pale += face * face * Math.tanh(planes[first + PALE] / 2);
    let angle = Math.atan2(planes[first + at.sin4], planes[first + at.cos4]) / 4;
    const oriented =
      planes[first + at.cos2] * Math.cos(2 * angle) + planes[first + at.sin2] * Math.sin(2 * angle);
    if (oriented < 0) angle += Math.PI / 2;
    const skew = Math.sqrt(planes[first + at.stretch] ** 2 + planes[first + at.shear] ** 2 + 1e-8);
    const size = Math.exp(planes[first + at.size]) * stride;
    const even = size * Math.cosh(skew);
    const odd = (size * Math.sinh(skew)) / skew;
    const stretch = odd * planes[first + at.stretch];
    const shear = odd * planes[first + at.shear];
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    const uRight = (even + stretch) * cos + shear * sin;
    const uDown = shear * cos + (even - stretch) * sin;
    const vRight = shear * cos - (even + stretch) * sin;
    const vDown = (even - stretch) * cos - shear * sin;
    tally.votes.push({
      x: view.x + right * rx + down * dx,
      y: view.y + right * ry + down * dy,
      ux: uRight * rx + uDown * dx,
      uy: uRight * ry + uDown * dy,
      vx: vRight * rx + vDown * dx,
      vy: vRight * ry + vDown * dy,
      score: Math.min(face + back, 1),
      back: back / (face + back),
      covered: sigmoid(planes[first + at.covered]),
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
  return average(votes, (vote) => vote.score ** 2, score);
}

/** The weighted mean of several sightings of one tile, with a score of its own. */
export function average<T extends Detection>(
  sightings: readonly T[],
  weightOf: (sighting: T) => number,
  score: number,
): Detection {
  const mean = { x: 0, y: 0, ux: 0, uy: 0, vx: 0, vy: 0, score, back: 0, covered: 0, oriented: 0 };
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
    mean.back += weight * sighting.back;
    mean.covered += weight * sighting.covered;
    mean.oriented += weight * sighting.oriented * (view.swapped ? -1 : 1);
  }
  return withOrientation(mean, mean.oriented);
}

/** The tile with u as its width, given the log-odds that it is so already. */
export function withOrientation(tile: Detection, oriented: number): Detection {
  const { x, y, ux, uy, vx, vy, score, back, covered } = tile;
  return oriented >= 0
    ? { x, y, ux, uy, vx, vy, score, back, covered, oriented }
    : { x, y, ux: vx, uy: vy, vx: -ux, vy: -uy, score, back, covered, oriented: -oriented };
}
