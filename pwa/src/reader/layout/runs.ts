/** Joins tiles that touch side by side into runs, for one guess at the direction of the rows. */

import type { View } from "../../runtime/types";
import { bestKind, isBack, type Sighting } from "../see/classify";
import { alignedWith, area, distance, locate } from "../geometry";
import { clamp, mean, median } from "../numbers";
import type { Point } from "../types";

/** A tile with u along its row. */
export interface Piece extends View {
  readonly seen: Sighting;
  /** The log-odds that it lies sideways. */
  turned: number;
  /** The fourth tile of an added kan, lying sideways against this one. */
  readonly added?: Piece;
  /** Such a tile lies against this one, but is taken as a run of its own. */
  topped?: boolean;
}

/** In order along the row. */
export type Run = readonly Piece[];

/** In half-sides, where touching tiles are 2 apart. */
const WIDEST_TOUCH = 2.58;
const MOST_RAGGED = 1.15;
/** A tile on its side is this much wider for its height than its neighbours, as a logarithm. */
const TURNED_ASPECT = 0.6;

/** The directions in which the hand's row may run: the commonest, and the commonest across it. */
export function rowDirections(tiles: readonly Sighting[]): Point[] {
  const ranked = tiles
    .filter((tile) => !isBack(tile))
    .map((tile) => ({ angle: Math.atan2(tile.uy, tile.ux), weight: area(tile) * tile.score }));
  const directions: Point[] = [];
  for (let left = ranked; left.length > (directions.length ? 7 : 0) && directions.length < 2;) {
    const near = (angle: number, to: number): number => Math.max(Math.cos(2 * (angle - to)), 0);
    const support = left.map(({ angle }) =>
      left.reduce((total, other) => total + other.weight * near(other.angle, angle) ** 4, 0),
    );
    const { angle } = left[support.indexOf(Math.max(...support))];
    const sign = Math.cos(angle) < 0 ? -1 : 1;
    directions.push([sign * Math.cos(angle), sign * Math.sin(angle)]);
    left = left.filter((other) => near(other.angle, angle) < 0.3);
  }
  return directions;
}

/** Where `to` lies from `from`, in the mean of their half-sides. */
export function offset(from: View, to: View): Point {
  const between = {
    x: from.x,
    y: from.y,
    ux: (from.ux + to.ux) / 2,
    uy: (from.uy + to.uy) / 2,
    vx: (from.vx + to.vx) / 2,
    vy: (from.vy + to.vy) / 2,
  };
  return locate(between, to.x, to.y);
}

/** From left to right. One ruler serves for all, since a turned tile is wider than the others. */
export function inRowOrder(pieces: readonly Piece[]): Piece[] {
  const [ux, uy, vx, vy] = (["ux", "uy", "vx", "vy"] as const).map((axis) =>
    mean(pieces.map((piece) => piece[axis])),
  );
  const along = ({ x, y }: Piece): number => locate({ x: 0, y: 0, ux, uy, vx, vy }, x, y)[0];
  return pieces.toSorted((a, b) => along(a) - along(b));
}

/** How unlike two tiles are in size: the logarithm of the ratio of their areas. */
export const unlike = (a: View, b: View): number => Math.abs(Math.log(area(a) / area(b)));

/** One set of runs, and a second if some loose tiles could be the fourth of an added kan. */
export function findRuns(tiles: readonly Sighting[], [dx, dy]: Point): Run[][] {
  const pieces = tiles.map((seen): Piece => {
    const { x, y, ux, uy, vx, vy, swapped } = alignedWith(seen, dx, dy);
    return { x, y, ux, uy, vx, vy, seen, turned: swapped ? seen.oriented : -seen.oriented };
  });
  const runs = link(pieces);
  runs.forEach(weighShapes);
  const added = findAddedKans(runs);
  if (added.size === 0) return [runs];
  for (const base of added.keys()) base.topped = true;
  const fourths = [...added.values()];
  const rest = pieces.filter((piece) => !fourths.includes(piece));
  return [runs, link(rest.map((piece) => ({ ...piece, added: added.get(piece) })))];
}

function link(pieces: readonly Piece[]): Run[] {
  const links: { from: Piece; to: Piece; strain: number }[] = [];
  for (const from of pieces) {
    const farthest = 5 * (Math.abs(from.ux) + Math.abs(from.uy));
    for (const to of pieces) {
      if (Math.abs(to.x - from.x) > farthest || Math.abs(to.y - from.y) > farthest) continue;
      const [along, across] = offset(from, to);
      const touching = along > 1 && along < WIDEST_TOUCH && Math.abs(across) < MOST_RAGGED;
      if (touching && unlike(from, to) < 1) {
        links.push({ from, to, strain: Math.abs(along - 2) + Math.abs(across) });
      }
    }
  }
  const next = new Map<Piece, Piece>();
  const followers = new Set<Piece>();
  for (const { from, to } of links.sort((a, b) => a.strain - b.strain)) {
    if (next.has(from) || followers.has(to)) continue;
    next.set(from, to);
    followers.add(to);
  }
  return pieces
    .filter((piece) => !followers.has(piece))
    .map((first) => {
      const run = [first];
      for (let piece = next.get(first); piece; piece = next.get(piece)) run.push(piece);
      return run;
    });
}

/** A blank tile shows its turn only by its shape, against its upright neighbours'. */
function weighShapes(run: Run): void {
  const aspect = (piece: Piece): number => Math.log((piece.ux ** 2 + piece.uy ** 2) / area(piece));
  const upright = run.filter((piece) => piece.turned < 0);
  for (const piece of run) {
    const neighbours = upright
      .filter((other) => other !== piece)
      .sort((a, b) => distance(a, piece) - distance(b, piece))
      .slice(0, 3);
    if (neighbours.length === 0) continue;
    const excess = aspect(piece) - median(neighbours.map(aspect));
    piece.turned += clamp(10 * (excess - TURNED_ASPECT / 2), -1.5, 2.5);
  }
}

/** From a called tile to the tile that lies sideways against it. */
function findAddedKans(runs: readonly Run[]): Map<Piece, Piece> {
  const added = new Map<Piece, Piece>();
  const sideways = (piece: Piece): boolean => piece.turned > -2.5 && !isBack(piece.seen);
  const loose = runs.filter((run) => run.length < 3 && run.every(sideways)).flat();
  const called = runs.filter((run) => run.length >= 3).flatMap((run) => run.filter(sideways));
  for (const piece of loose) {
    const base = called.find((other) => {
      const [along, across] = offset(other, piece);
      const [mine, theirs] = [piece.seen.kinds, other.seen.kinds];
      const alike = mine && theirs && Math.min(mine[bestKind(theirs)], theirs[bestKind(mine)]) < 4;
      return alike && !added.has(other) && Math.abs(along) < 0.8 && Math.abs(across) < 3;
    });
    if (base) added.set(base, piece);
  }
  return added;
}
