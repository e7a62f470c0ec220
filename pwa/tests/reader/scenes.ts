/** Tables described in a line of text, as perfect networks would see them. */

import released from "../../../models/mjmodels/weights/manifest.json";
import type { Sighting } from "../../src/reader/see/classify";
import { interpret } from "../../src/reader/decide/interpret";
import type { Reading } from "../../src/reader/types";
import type { Manifest } from "../../src/runtime/types";
import { kindOf } from "../../src/scoring/tiles";

export const manifest = released as unknown as Manifest;
export const FRAME = { width: 2000, height: 2000, data: new Uint8Array(16e6).fill(200) };
const WIDTH = 50;
const HEIGHT = 68;

export function kindCosts(probabilities: Record<string, number>): number[] {
  const costs = new Array<number>(34).fill(9);
  for (const [tile, share] of Object.entries(probabilities)) costs[kindOf(tile)] = -Math.log(share);
  return costs;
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
      score: 0.92,
      back: name ? 0.001 : 0.999,
      covered: 0,
      oriented: 5,
      kinds: name ? kindCosts({ [name]: 0.995 }) : null,
      none: 0.001,
      red: token[0] === "0" ? 7 : -7,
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

/** The frame, with dark patches where these tiles lie. */
export function darkened(...tiles: Sighting[]): typeof FRAME {
  const data = FRAME.data.slice();
  for (const { x, y } of tiles) {
    for (let line = y - HEIGHT / 2; line < y + HEIGHT / 2; line++) {
      const start = line * FRAME.width + x - WIDTH / 2;
      data.fill(90, 4 * start, 4 * (start + WIDTH));
    }
  }
  return { ...FRAME, data };
}

export const read = (...rows: Sighting[][]): Reading =>
  interpret(rows.flat(), FRAME, manifest).reading;

export const changed = (tiles: Sighting[], at: number, change: Partial<Sighting>): Sighting[] =>
  tiles.with(at, { ...tiles[at], ...change });
