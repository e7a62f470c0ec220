/**
 * The table as a graph: tiles are nodes, and each has edges to its nearest neighbours.
 * `mjbuild release` fits the layout network to the very features that are made here.
 */

import { HAKU, isHonour, NORTH } from "../../scoring/tiles";
import { distance, tileWidth } from "../geometry";
import { logOdds, median } from "../numbers";
import { medianColour, shadeBetween, tintBetween } from "../see/colours";
import type { Sight, Sighting } from "../see/sight";

export const NEIGHBOURS = 8;
export const EDGE_FEATURES = 19;
/** In tile widths: a back further than this from every named face says nothing about them. */
const NEAR_A_FACE = 3;

export interface Graph {
  readonly tiles: readonly Sighting[];
  /** [node][feature]. */
  readonly nodes: Float32Array;
  /** [node][NEIGHBOURS], the nearest first. Where there are too few, a node lists itself. */
  readonly neighbours: Int32Array;
}

/** Brings any number into −1..1. The factors before it only choose the range that it resolves. */
const squash = (value: number): number => value / (1 + Math.abs(value));
const certainty = (probability: number): number => squash(logOdds(probability) / 2);

export function graphOf(sight: Sight): Graph {
  const named = sight.tiles.filter((tile) => tile.face);
  const tiles = sight.tiles.filter(
    (tile) =>
      tile.face ||
      named.some(
        (face) => tile.back < 1 / 2 || distance(face, tile) < NEAR_A_FACE * tileWidth(face),
      ),
  );
  return { tiles, nodes: nodeFeatures(tiles, named, sight), neighbours: nearest(tiles) };
}

/** By the distance in the node's own half-sides, which undoes perspective. */
function nearest(tiles: readonly Sighting[]): Int32Array {
  const found = new Int32Array(tiles.length * NEIGHBOURS);
  const squares = new Float64Array(NEIGHBOURS);
  tiles.forEach(({ x, y, ux, uy, vx, vy }, node) => {
    const first = node * NEIGHBOURS;
    found.fill(node, first, first + NEIGHBOURS);
    squares.fill(Infinity);
    for (let other = 0; other < tiles.length; other++) {
      const dx = tiles[other].x - x;
      const dy = tiles[other].y - y;
      const square = (dx * vy - dy * vx) ** 2 + (dy * ux - dx * uy) ** 2;
      let place = NEIGHBOURS - 1;
      if (other === node || square >= squares[place]) continue;
      for (; place > 0 && squares[place - 1] > square; place--) {
        squares[place] = squares[place - 1];
        found[first + place] = found[first + place - 1];
      }
      squares[place] = square;
      found[first + place] = other;
    }
  });
  return found;
}

function nodeFeatures(tiles: readonly Sighting[], named: readonly Sighting[], sight: Sight) {
  const usualWidth = median(named.map(tileWidth));
  const usualColour = medianColour(named.map((tile) => tile.colour));
  const features: number[] = [];
  for (const tile of tiles) {
    const { x, y, ux, uy, vx, vy, face, colour } = tile;
    const [width, u, v] = [
      tileWidth(tile),
      Math.sqrt(ux * ux + uy * uy),
      Math.sqrt(vx * vx + vy * vy),
    ];
    const probability = (kind: number): number => (face ? Math.exp(-face.kinds[kind]) : 0);
    features.push(
      certainty(tile.score),
      certainty(tile.back),
      tile.covered,
      squash(tile.oriented / 2),
      face ? 1 : 0,
      face ? certainty(face.none) : 0,
      face ? face.illegible : 0,
      face ? certainty(probability(face.kind)) : 0,
      probability(HAKU),
      probability(NORTH),
      face && isHonour(face.kind) ? 1 : 0,
      squash(4 * Math.log(width / usualWidth)),
      squash(Math.log((16 * width) / Math.max(sight.width, sight.height))),
      (2 * x) / sight.width - 1,
      (2 * y) / sight.height - 1,
      squash(Math.min(x, y, sight.width - x, sight.height - y) / width),
      Math.log(v / u),
      Math.abs(ux * vx + uy * vy) / (u * v),
      (ux * ux - uy * uy) / (u * u),
      squash(shadeBetween(colour, usualColour)),
      squash(tintBetween(colour, usualColour)),
      sight.pale ? 1 : 0,
      squash(Math.log(named.length / 14)),
      squash(named.length - 14),
      squash(Math.log(tiles.length / named.length)),
    );
  }
  return Float32Array.from(features);
}

/** [pair][feature], for `count` pairs of tiles. */
export function edgeFeatures(
  count: number,
  from: (pair: number) => Sighting,
  to: (pair: number) => Sighting,
): Float32Array {
  const features = new Float32Array(count * EDGE_FEATURES);
  for (let pair = 0; pair < count; pair++)
    writeEdge(from(pair), to(pair), features, pair * EDGE_FEATURES);
  return features;
}

/** How `to` lies as seen from `from`, in the half-sides of `from`. A node's edge to itself is 0. */
function writeEdge(from: Sighting, to: Sighting, out: Float32Array, at: number): void {
  if (from === to) return;
  const { ux, uy, vx, vy } = from;
  // A tile's top cannot be told from its bottom, so its v is taken to point down the picture.
  const scale = (vy < 0 ? -1 : 1) / (ux * vy - uy * vx);
  const along = ((to.x - from.x) * vy - (to.y - from.y) * vx) * scale;
  const across = ((to.y - from.y) * ux - (to.x - from.x) * uy) * scale;
  const uAlong = (to.ux * vy - to.uy * vx) * scale;
  const uAcross = (to.uy * ux - to.ux * uy) * scale;
  const reachAlong = Math.abs(uAlong) + Math.abs((to.vx * vy - to.vy * vx) * scale);
  const reachAcross = Math.abs(uAcross) + Math.abs((to.vy * ux - to.vx * uy) * scale);
  const gapAlong = Math.abs(along) - 1 - reachAlong;
  const gapAcross = Math.abs(across) - 1 - reachAcross;
  const uSquare = uAlong * uAlong + uAcross * uAcross;
  out[at++] = 1;
  out[at++] = squash(along / 4);
  out[at++] = squash(across / 2);
  out[at++] = Math.log(1 + Math.abs(along)) / 2;
  out[at++] = Math.log(1 + Math.abs(across));
  out[at++] = squash(gapAlong);
  out[at++] = squash(gapAcross);
  out[at++] = squash(4 * Math.max(gapAlong, gapAcross));
  out[at++] = (uAlong * uAlong - uAcross * uAcross) / uSquare;
  out[at++] = Math.abs(2 * uAlong * uAcross) / uSquare;
  out[at++] = squash(4 * (reachAlong - 1));
  out[at++] = squash(4 * (reachAcross - 1));
  out[at++] = squash(2 * (Math.abs((to.ux * to.vy - to.uy * to.vx) * scale) - 1));
  out[at++] = squash(shadeBetween(to.colour, from.colour));
  out[at++] = squash(tintBetween(to.colour, from.colour));
  if (!from.face || !to.face) return;
  const one = from.face.kind;
  const other = to.face.kind;
  const suited = Math.floor(one / 9) === Math.floor(other / 9);
  out[at++] = one === other ? 1 : 0;
  out[at++] = suited && !isHonour(one) && Math.abs(one - other) === 1 ? 1 : 0;
  out[at++] = suited && !isHonour(one) && Math.abs(one - other) === 2 ? 1 : 0;
  out[at] = suited ? 1 : 0;
}
