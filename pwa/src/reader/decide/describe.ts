/** Tiles as a reading reports them. */

import type { View } from "../../runtime/types";
import { isHonour, kindName } from "../../scoring/tiles";
import { alignedWith, bounds, corners, locate, overlap, type Size, wholeFrame } from "../geometry";
import type { Place } from "../layout/network";
import { mean, sigmoid, sum } from "../numbers";
import { type Face, FIVES, likeliestKinds } from "../see/classify";
import type { Alternative, ReadTile } from "../types";
import { tileOf } from "./hands";

/** A tile that the networks are less certain of than this is marked for the player to check. */
const CLEAR = 0.8;
/** In half-sides across: tiles further apart than this lie in different rows. */
const NEXT_ROW = 1.5;

/** The mean outline of some tiles, with u along their row and pointing right. */
export function rowOf(places: readonly Place[]): View {
  const tiles = places.map(({ tile }) => tile);
  // Doubled, the angles of a tile and of one upside down are the same.
  const doubled = tiles.map(({ ux, uy }) => 2 * Math.atan2(uy, ux));
  const angle = Math.atan2(sum(doubled.map(Math.sin)), sum(doubled.map(Math.cos))) / 2;
  const aligned = tiles.map((tile) => alignedWith(tile, Math.cos(angle), Math.sin(angle)));
  const [x, y, ux, uy, vx, vy] = (["x", "y", "ux", "uy", "vx", "vy"] as const).map((part) =>
    mean(aligned.map((view) => view[part])),
  );
  return { x, y, ux, uy, vx, vy };
}

export function describe(
  place: Place,
  kind: number,
  row: View,
  frame: Size,
  role: ReadTile["role"],
): ReadTile {
  const { face, covered } = place.tile;
  const { left, top, width, height } = overlap(bounds([place.tile]), wholeFrame(frame));
  const [tile, outline] = [tileOf(place, kind), alignedWith(place.tile, row.ux, row.uy)];
  const named = face ? alternatives(face) : [];
  const confidence = named.find((other) => other.tile === tile)?.probability ?? 0;
  const colourless = FIVES.includes(kind) ? (face?.colourless ?? 0) : 0;
  const legible = (1 - covered) * (1 - colourless) * (face ? 1 - face.illegible - face.none : 0);
  return {
    tile,
    box: [Math.round(left), Math.round(top), Math.round(width), Math.round(height)],
    corners: corners(outline),
    confidence,
    role,
    meld: null,
    turned: outline.swapped,
    winning: false,
    doubtful: confidence < CLEAR || legible < 1 / 2,
    alternatives: named.filter((other) => other.tile !== tile).slice(0, 3),
  };
}

/** The likeliest names of a face, the best first. */
export function alternatives(face: Face): Alternative[] {
  const named: Alternative[] = [];
  for (const kind of likeliestKinds(face)) {
    const [tile, probability] = [kindName(kind), Math.exp(-face.kinds[kind])];
    const red = FIVES.includes(kind) ? sigmoid(face.red) : 0;
    named.push({ tile, probability: probability * (1 - red) });
    if (red) named.push({ tile: `0${tile[1]}`, probability: probability * red });
  }
  return named.sort((a, b) => b.probability - a.probability);
}

/** Indices from left to right, row by row. A row that runs down the picture reads as it was sorted. */
export function readingOrder(
  places: readonly Place[],
  kinds: readonly number[],
  row: View,
): number[] {
  const spots = places.map(({ tile }, index) => ({
    index,
    at: locate(row, tile.x, tile.y),
    line: 0,
  }));
  spots.sort((a, b) => a.at[1] - b.at[1]);
  spots.forEach((spot, rank) => {
    const above = spots[Math.max(rank - 1, 0)];
    spot.line = above.line + Number(spot.at[1] - above.at[1] > NEXT_ROW);
  });
  const order = spots
    .sort((a, b) => a.line - b.line || a.at[0] - b.at[0])
    .map(({ index }) => index);
  if (Math.abs(row.ux) > Math.abs(row.uy)) return order;
  const steps = order
    .slice(1)
    .map((index, at) => (isHonour(kinds[index]) ? 0 : kinds[index] - kinds[order[at]]));
  return sum(steps.filter((step) => Math.abs(step) <= 2).map(Math.sign)) < 0
    ? order.reverse()
    : order;
}
