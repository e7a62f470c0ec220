import { expect, test, vi } from "vitest";

import type { Sighting } from "../../src/reader/see/classify";
import { LiveReader } from "../../src/reader/live/live";
import type { Runtime } from "../../src/runtime/types";
import { changed, FRAME, kindCosts, manifest, row } from "./scenes";

// The networks are left out here: each frame's sightings go straight to the tracker.
const camera = vi.hoisted(() => ({ seen: [] as unknown[] }));
vi.mock("../../src/reader/see/detect", async (original) => ({
  ...(await original<object>()),
  detect: () => Promise.resolve([]),
}));
vi.mock("../../src/reader/see/classify", async (original) => ({
  ...(await original<object>()),
  classify: () => Promise.resolve(camera.seen),
}));

/** The hand of each frame if it is sure, and "?" if it is not. */
async function watch(frames: Sighting[][]): Promise<string[]> {
  const reader = new LiveReader({ manifest, setFrame: () => undefined } as unknown as Runtime);
  const shown = [];
  for (const seen of frames) {
    camera.seen = seen;
    const reading = await reader.read(FRAME);
    shown.push(reading.sure ? reading.hand : "?");
  }
  return shown;
}

const [A, B] = ["111222333m45699p", "234789s11155566z"];
const [a, b] = [row(A), row(B)];
const misread = changed(a, 9, { kinds: kindCosts({ "7p": 0.99 }) });

test("settles on the third frame, however the picture shakes", async () => {
  expect(await watch([a, row(A, 0.9, 0.3), row(A, -0.2, -0.4)])).toEqual(["?", "?", A]);
});

test("one misread frame neither decides nor resets", async () => {
  expect(await watch([a, a, a, misread, a])).toEqual(["?", "?", A, "?", A]);
  expect(await watch([misread, a, a, a, a])).toEqual([
    "?",
    "?",
    "?",
    expect.not.stringContaining("567p"),
    A,
  ]);
});

test("a tile that one frame saw sideways keeps the hand unsure while it is remembered", async () => {
  const sideways = changed(a, 4, { ux: 0, uy: 34, vx: -25, vy: 0 });
  expect(await watch([sideways, a, a, a, a, a, a])).toEqual(["?", "?", "?", "?", "?", "?", A]);
});

test("one empty frame, or one missed tile, does not reset", async () => {
  expect((await watch([a, a, a, [], a])).slice(3)).toEqual(["?", A]);
  expect((await watch([a, a, a, a.slice(1), a])).slice(3)).toEqual(["?", A]);
});

test("a new hand in the same place starts afresh", async () => {
  expect((await watch([a, a, a, b, b, b, b])).slice(3)).toEqual(["?", "?", "?", B]);
});

test("an exchanged tile is never shown as the old one", async () => {
  const other = "111222333m56799p";
  const shown = await watch([a, a, a, a, a, a, misread, misread, misread, misread]);
  expect(shown.slice(6)).toEqual(["?", "?", "?", other]);
});

test("a hand that is taken away is not sure", async () => {
  expect((await watch([a, a, a, [], [], []])).slice(3)).toEqual(["?", "?", "?"]);
});
