/** Tables described in a line of text, as perfect networks would see them. */

import { readFileSync } from "node:fs";

import { interpretHand, interpretIndicators } from "../../src/reader/decide/interpret";
import { cheapestKind, type Face } from "../../src/reader/see/classify";
import type { Sight, Sighting } from "../../src/reader/see/sight";
import type { Fitted, Manifest } from "../../src/runtime/types";
import { kindOf } from "../../src/scoring/tiles";

const released = (name: string) =>
  JSON.parse(
    readFileSync(new URL(`../../../models/mjmodels/weights/${name}`, import.meta.url), "utf8"),
  );
export const manifest: Manifest = released("manifest.json");
export const fitted: Fitted = released(released("manifest.json").reader.file);

export const FRAME = { width: 2000, height: 2000 };
const IVORY = { brightness: 6.4, warmth: 0.02, greenness: 0 };
const YELLOW = { brightness: 6.1, warmth: 0.35, greenness: 0.05 };
const WIDTH = 50;
const HEIGHT = 68;

export function face(probabilities: Record<string, number>, change: Partial<Face> = {}): Face {
  const kinds = new Array<number>(34).fill(9.5);
  for (const [tile, share] of Object.entries(probabilities)) kinds[kindOf(tile)] = -Math.log(share);
  const red = Object.keys(probabilities)[0][0] === "0" ? 6 : -6;
  return {
    kinds,
    kind: cheapestKind(kinds),
    none: 0.0003,
    illegible: 0.0005,
    red,
    colourless: 0.002,
    ...change,
  };
}

/**
 * Tiles from left to right, as in `123m 4'56p B55sB`: a space is a gap of half a tile, ' turns the
 * tile before it, and B is a back. x and y are in tile widths and heights.
 */
export function row(text: string, x = 0, y = 0): Sighting[] {
  const tiles: Sighting[] = [];
  let left = 500 + x * WIDTH;
  for (const { 0: token, index } of text.matchAll(/\d'?|B| /g)) {
    if (token === " ") {
      left += WIDTH / 2;
      continue;
    }
    const turned = token.endsWith("'");
    const [along, across] = turned ? [HEIGHT / 2, WIDTH / 2] : [WIDTH / 2, HEIGHT / 2];
    const name = token === "B" ? null : token[0] + text.slice(index).match(/[mpsz]/)![0];
    tiles.push({
      x: left + along,
      y: 1000 + y * HEIGHT - across,
      ...(turned
        ? { ux: 0, uy: across, vx: -along, vy: 0 }
        : { ux: along, uy: 0, vx: 0, vy: across }),
      score: 0.9,
      back: name ? 0.002 : 0.998,
      covered: 0.002,
      oriented: name ? 7 : 1,
      colour: name ? IVORY : YELLOW,
      face: name ? face({ [name]: 0.997 }) : null,
    });
    left += 2 * along;
  }
  return tiles;
}

/** Turned about the frame's middle, after a perspective that shrinks the right end. */
export function viewed(tiles: Sighting[], degrees: number, yaw = 0): Sighting[] {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const map = (x: number, y: number) => {
    const depth = 1 + (yaw * (x - 1000)) / 500;
    const [a, b] = [(x - 1000) / depth, (y - 1000) / depth];
    return [1000 + a * cos - b * sin, 1000 + a * sin + b * cos];
  };
  return tiles.map((tile) => {
    const [x, y] = map(tile.x, tile.y);
    const [u, v] = [
      map(tile.x + tile.ux, tile.y + tile.uy),
      map(tile.x + tile.vx, tile.y + tile.vy),
    ];
    return { ...tile, x, y, ux: u[0] - x, uy: u[1] - y, vx: v[0] - x, vy: v[1] - y };
  });
}

export const sightOf = (tiles: Sighting[], change: Partial<Sight> = {}): Sight => ({
  ...FRAME,
  tiles,
  obstacles: [],
  pale: false,
  colourfulness: 0.08,
  ...change,
});

export const readWith = (change: Partial<Sight>, ...rows: Sighting[][]) =>
  interpretHand(sightOf(rows.flat(), change), fitted).reading;

export const read = (...rows: Sighting[][]) => readWith({}, ...rows);

export const readWall = (...rows: Sighting[][]) =>
  interpretIndicators(sightOf(rows.flat()), fitted).reading;

export const changed = (tiles: Sighting[], at: number, change: Partial<Sighting>): Sighting[] =>
  tiles.with(at, { ...tiles[at], ...change });
