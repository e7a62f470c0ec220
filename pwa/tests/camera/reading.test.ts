import { expect, test } from "vitest";

import { quarterTurns, surround } from "../../src/camera/geometry";
import { reading, readTile } from "../drafts/helpers";

test.each([
  [100, 10, 0],
  [10, 100, 1],
  [-100, -10, 2],
  [10, -100, 3],
])("a row that runs by (%i, %i) lies at %i quarter turns", (x, y, turns) => {
  expect(quarterTurns([readTile("1m", 0), readTile("2m", 0, { box: [x, y, 30, 40] })])).toBe(turns);
});

test("the margin round a hand stops at the picture's edge", () => {
  const boxes = reading("123m").tiles.map(({ box }) => box);
  expect(surround(boxes, 0.5, 100, 500)).toEqual([0, 0, 100, 60]);
});
