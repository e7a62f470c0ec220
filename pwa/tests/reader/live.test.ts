import { expect, test, vi } from "vitest";

import { LiveReader } from "../../src/reader/live/live";
import type { Sighting } from "../../src/reader/see/sight";
import type { Frame, Runtime } from "../../src/runtime/types";
import { changed, face, fitted, FRAME, manifest, row, sightOf } from "./scenes";

// The networks are left out here: each frame's sightings go straight to the tracker.
const camera = vi.hoisted(() => ({ sight: { tiles: [] as unknown[] }, readInFull: 0 }));
vi.mock("../../src/reader/see/detect", async (original) => ({
  ...(await original<object>()),
  detect: async () => camera.sight,
}));
vi.mock("../../src/reader/see/classify", async (original) => ({
  ...(await original<object>()),
  nameFaces: async (_: unknown, tiles: Sighting[]) => tiles.map((tile) => tile.face),
}));
vi.mock("../../src/reader/see/sight", async (original) => ({
  ...(await original<object>()),
  see: async () => (camera.readInFull++, camera.sight),
}));

async function readings(frames: Sighting[][]) {
  const reader = new LiveReader({
    manifest,
    fitted,
    setFrame: () => undefined,
  } as unknown as Runtime);
  const shown = [];
  camera.readInFull = 0;
  for (const seen of frames) {
    camera.sight = sightOf(seen);
    shown.push(await reader.read(FRAME as Frame));
  }
  return shown;
}

/** The hand of each frame if it is sure, and "?" if it is not. */
const watch = async (frames: Sighting[][]) =>
  (await readings(frames)).map(({ sure, hand }) => (sure ? hand : "?"));

const [A, B] = ["111222333m45699p", "234789s11155566z"];
const [a, b] = [row(A), row(B)];
const misread = changed(a, 9, { face: face({ "7p": 0.997 }) });

test("settles on the third frame, however the picture shakes", async () => {
  expect(await watch([a, row(A, 0.9, 0.3), row(A, -0.2, -0.4)])).toEqual(["?", "?", A]);
});

test("one misread frame does not decide", async () => {
  const shown = await watch([misread, a, a, a, a, a, a, a]);
  expect(new Set(shown)).toEqual(new Set(["?", A]));
});

test("a settled hand is followed, and only every fifth frame is read in full", async () => {
  const frames = Array.from({ length: 13 }, (_, at) => row(A, at * 0.2, at * -0.1));
  const last = (await readings(frames)).slice(-2);
  expect(last.map(({ sure, tiles }) => [sure, tiles[0].box[0]])).toEqual([
    [true, 610],
    [true, 620],
  ]);
  expect(camera.readInFull).toBe(5);
});

test("one empty frame, or one missed tile, does not reset", async () => {
  expect((await watch([a, a, a, [], a])).slice(3)).toEqual(["?", A]);
  expect((await watch([a, a, a, a.slice(1), a])).slice(3)).toEqual(["?", A]);
});

test("a new hand in the same place starts afresh", async () => {
  expect((await watch([a, a, a, b, b, b, b])).slice(3)).toEqual(["?", "?", "?", B]);
});

test("an exchanged tile is noticed within five frames, and then read", async () => {
  const shown = await watch([a, a, a, ...Array<Sighting[]>(10).fill(misread)]);
  expect(shown.slice(7)).not.toContain(A);
  expect(shown.at(-1)).toBe("111222333m56799p");
});

test("a hand that is taken away is not sure", async () => {
  expect((await watch([a, a, a, [], [], []])).slice(3)).toEqual(["?", "?", "?"]);
});
