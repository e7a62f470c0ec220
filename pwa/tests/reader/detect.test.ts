import { expect, test } from "vitest";

import { detect } from "../../src/reader/see/detect";
import { lookAt, stepOf, upsideDown } from "../../src/reader/see/looks";
import type { Runtime } from "../../src/runtime/types";
import { manifest } from "./scenes";

const classes = [...new Set([...manifest.models.detector.classes, "pale", "obstacle"])];
const detector = { ...manifest.models.detector, classes };
const look = lookAt({ left: 100, top: 200, width: 128, height: 64 }, 64 * 32, detector);

/** A runtime whose detector fires in the given cells of its 8×4 grid. */
function firing(cells: Record<number, Record<string, number>>): Runtime {
  const planes = Array.from({ length: 32 }, (_, cell) => {
    const values: Record<string, number> = {
      face: -9,
      back: -9,
      covered: -9,
      obstacle: -9,
      cos4: 1,
      cos2: 1,
      ...cells[cell],
    };
    return detector.classes.map((name) => values[name] ?? 0);
  });
  return {
    manifest: { models: { detector } },
    detect: () => Promise.resolve(Float32Array.from(planes.flat())),
  } as unknown as Runtime;
}

const near = (values: Record<string, number>) =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, expect.closeTo(value, 3) as unknown]),
  );

test("cells that point at one centre make one tile, in the frame's pixels", async () => {
  const shape = { face: 3, stretch: -Math.log(1.25) };
  const { tiles } = await detect(firing({ 9: { ...shape, dx: 0.5 }, 10: { ...shape, dx: -0.5 } }), [
    look,
  ]);
  expect(tiles).toMatchObject([near({ x: 132, y: 224, ux: 12.8, uy: 0, vx: 0, vy: 20, back: 0 })]);
});

test("the doubled angle says which side is the width", async () => {
  const {
    tiles: [tile],
  } = await detect(firing({ 9: { face: 3, stretch: Math.log(1.25), cos2: -1 } }), [look]);
  expect(tile).toMatchObject(near({ ux: 0, uy: 12.8, vx: -20, vy: 0 }));
});

test("a look upside down finds the opposite place", async () => {
  const {
    tiles: [tile],
  } = await detect(firing({ 0: { back: 3 } }), [upsideDown(look)]);
  expect(tile).toMatchObject(near({ x: 220, y: 256, back: 1 }));
});

test("a weaker box stacked on a tile is dropped, and its neighbour is kept", async () => {
  const { tiles } = await detect(firing({ 9: { face: 3 }, 10: { face: 1 }, 11: { face: 2 } }), [
    look,
  ]);
  expect(tiles.map((tile) => tile.x)).toEqual([124, 156]);
});

test("the faces decide together whether the ink is pale", async () => {
  const paleness = async (...votes: number[]) => {
    const cells = Object.fromEntries(votes.map((pale, at) => [8 + 3 * at, { face: 3, pale }]));
    return (await detect(firing(cells), [look])).pale;
  };
  expect([await paleness(4, -9, 4), await paleness(-4, 9, -4), await paleness()]).toEqual([
    true,
    false,
    false,
  ]);
});

test("an obstacle is placed and measured in the frame's pixels", async () => {
  const { obstacles } = await detect(firing({ 9: { obstacle: 20 } }), [look]);
  expect(obstacles).toMatchObject([near({ x: 124, y: 224, area: 256 })]);
});

test.each([
  [1280, 720],
  [720, 1280],
  [4000, 90],
  [1, 1],
])("a live look at %i×%i shows all of it within the budget", (width, height) => {
  const { live_pixels, multiple } = detector.input;
  const found = lookAt({ left: 0, top: 0, width, height }, live_pixels, detector);
  expect(found.width * found.height).toBeLessThanOrEqual(live_pixels);
  expect([found.width % multiple, found.height % multiple]).toEqual([0, 0]);
  expect(
    Math.min((found.width * stepOf(found)) / width, (found.height * stepOf(found)) / height),
  ).toBeCloseTo(1);
});
