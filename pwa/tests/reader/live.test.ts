import { expect, test, vi } from "vitest";

import type { Interpreter } from "../../src/reader/decide/interpret";
import { LiveReader } from "../../src/reader/live/live";
import { shake } from "../../src/reader/live/tracks";
import type { Sight, Sighting } from "../../src/reader/see/sight";
import type { Frame, Runtime } from "../../src/runtime/types";
import { changed, face, fitted, FRAME, manifest, row, sightOf } from "./scenes";

// The networks are left out here: each frame's sightings go straight to the tracker.
const camera = vi.hoisted(() => ({
  sight: { tiles: [] as unknown[] },
  readInFull: 0,
  // What each photo's closer look shows, if it is more. The last goes for all further ones.
  closer: [] as unknown[],
  photos: 0,
}));
vi.mock("../../src/reader/photo", () => ({
  examine: async (runtime: Runtime, _: Frame, interpret: Interpreter<unknown>) => {
    const closer = camera.closer[camera.photos++] ?? camera.closer.at(-1);
    return interpret((closer ?? camera.sight) as Sight, runtime.fitted);
  },
}));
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

async function readings(frames: Sighting[][], ...closer: Sighting[][]) {
  const reader = new LiveReader({
    manifest,
    fitted,
    setFrame: () => undefined,
  } as unknown as Runtime);
  const shown = [];
  Object.assign(camera, { readInFull: 0, photos: 0, closer: closer.map((seen) => sightOf(seen)) });
  for (const seen of frames) {
    camera.sight = sightOf(seen);
    shown.push(await reader.read(FRAME as Frame));
  }
  return shown;
}

/** The hand of each frame if it is sure, and "?" if it is not. */
const watch = async (frames: Sighting[][], ...closer: Sighting[][]) =>
  (await readings(frames, ...closer)).map(({ sure, hand }) => (sure ? hand : "?"));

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

test("a settled hand is followed, and only every seventh frame is read in full", async () => {
  const frames = Array.from({ length: 13 }, (_, at) => row(A, at * 0.2, at * -0.1));
  const last = (await readings(frames)).slice(-2);
  expect(last.map(({ sure, tiles }) => [sure, tiles[0].box[0]])).toEqual([
    [true, 610],
    [true, 620],
  ]);
  expect(camera.readInFull).toBe(4);
});

test("one empty frame, or one missed tile, does not reset", async () => {
  expect((await watch([a, a, a, [], a])).slice(3)).toEqual(["?", A]);
  expect((await watch([a, a, a, a.slice(1), a])).slice(3)).toEqual(["?", A]);
});

test("a new hand in the same place starts afresh", async () => {
  expect((await watch([a, a, a, b, b, b, b])).slice(3)).toEqual(["?", "?", "?", B]);
});

test("an exchanged tile is noticed within seven frames, and then read", async () => {
  const shown = await watch([a, a, a, ...Array<Sighting[]>(12).fill(misread)]);
  expect(shown.slice(9)).not.toContain(A);
  expect(shown.at(-1)).toBe("111222333m56799p");
});

test("a hand that is taken away is not sure", async () => {
  expect((await watch([a, a, a, [], [], []])).slice(3)).toEqual(["?", "?", "?"]);
});

const blurred = changed(a, 9, { face: face({ "4p": 0.5, "7p": 0.45 }) });
const stream = (seen: Sighting[], count: number) => Array<Sighting[]>(count).fill(seen);

test("what one look doubts and a photo shows stays sure, without further photos", async () => {
  expect(await watch(stream(blurred, 20), a)).toEqual(["?", "?", ...Array<string>(18).fill(A)]);
  expect(camera.photos).toBe(1);
});

test("a photo does not clear a face that the stream shows as illegible", async () => {
  const wiped = changed(a, 9, { face: { ...a[9].face!, illegible: 0.85 } });
  expect(new Set(await watch(stream(wiped, 20), a))).toEqual(new Set(["?"]));
  expect((await watch([...stream(blurred, 4), ...stream(wiped, 60)], a)).at(-1)).toBe("?");
});

test("a face that is illegible stays so, when two frames happen to give it another name", async () => {
  const hidden = changed(a, 9, { face: { ...a[9].face!, illegible: 0.9 } });
  const frames = [...stream(hidden, 4), ...stream(misread, 4)];
  expect(new Set(await watch(frames))).toEqual(new Set(["?"]));
});

test("a photo is not sure while another has just found a different hand likely", async () => {
  const other = changed(a, 9, { face: face({ "7p": 0.99, "4p": 0.005 }), score: 0.7 });
  const shown = await watch(stream(blurred, 30), other, a);
  expect(new Set(shown.slice(0, 8))).toEqual(new Set(["?"]));
  expect(shown.at(-1)).toBe(A);
});

test("a winning tile that is set apart after the photo is noticed", async () => {
  const apart = [...blurred.slice(0, -1), ...row("9p", 14.2)];
  const shown = await readings([...stream(blurred, 4), ...stream(apart, 12)], a);
  expect(shown[3]).toMatchObject({ sure: true, win: null });
  expect(shown.at(-1)).toMatchObject({ sure: true, win: "9p", hints: [] });
});

test("a stream that has long been unsure is still read as a photo now and then", async () => {
  await watch(stream(blurred, 300));
  const early = camera.photos;
  await watch(stream(blurred, 400));
  expect(camera.photos).toBe(early + 2);
});

test("a hand that only a photo shows whole needs three photos that agree", async () => {
  expect(await watch(stream(a.slice(3), 4), a)).toEqual(["?", "?", "?", A]);
});

test("a hand that the search misses is found by a photo, and then followed", async () => {
  expect(await watch([row("1p", 0, -8), row("9s", 9, 8), a, a], a)).toEqual(["?", "?", "?", A]);
});

test("a sure stream takes no photo, and one that stays unsure takes few", async () => {
  await watch(stream(a, 200));
  expect(camera.photos).toBe(0);
  expect(new Set(await watch(stream(blurred, 200)))).toEqual(new Set(["?"]));
  expect(camera.photos).toBeLessThan(15);
});

test("a false tile at the row's end is not taken for a move of the camera", () => {
  const [x] = shake(a, [...row("5z", -1), ...a], () => true);
  expect(x).toBe(0);
});

test("a look that leaves out the discards is no new scene", async () => {
  const table = [...a, ...[-4, -5, -6].flatMap((y) => row("19m28p37s", 4, y))];
  expect((await watch([table, table, a, a])).slice(2)).toEqual([A, A]);
});
