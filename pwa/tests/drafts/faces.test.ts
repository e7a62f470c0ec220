import { expect, test } from "vitest";

import { fromReading, names, toHand, type Draft } from "../../src/drafts/draft";
import { addFace, groupsOf, usesOf, withGroup, withRole, type Role } from "../../src/drafts/faces";
import { correctedLabel } from "../../src/drafts/label";
import type { ReadTile } from "../../src/reader/types";
import { parseTiles } from "../../src/scoring";
import { reading, readTile, TENHOU } from "./helpers";

function face(tile: string, column: number, role: ReadTile["role"], y = 0): ReadTile {
  const x = column * 30;
  const corners = [
    [x, y],
    [x + 30, y],
    [x + 30, y + 40],
    [x, y + 40],
  ] as const;
  return readTile(tile, column, { role, corners });
}

/** A row that lacks its second tile. Beside it lie that tile, a pon and an indicator. */
const row = parseTiles("13m456p789s11z").map((tile, at) => face(tile, at && at + 1, "hand"));
const pon = [13, 14, 15].map((column) => face("7z", column, "clutter"));
const faces = [...row, face("2m", 1, "clutter"), ...pon, face("9p", 4, "indicator", -200)];
const [MISSED, PON, INDICATOR] = [10, [11, 12, 13], 14];
const scene = { faces, hand: [0, 0, 500, 40] as const };
const read = fromReading({ ...reading(""), tiles: row }, TENHOU);

const made = (draft: Draft, at: number, role: Role, tile = faces[at].tile) =>
  withRole(draft, scene, at, { role, tile }, TENHOU)!;

test("a face joins the hand and the label where it lies, and leaves again", () => {
  const draft = made(read, MISSED, "hand");
  expect(toHand(draft).hand).toBe("123m456p789s11z");
  expect(correctedLabel(draft, names(row))).toBe(parseTiles("123m456p789s11z").join(" "));
  expect(toHand(made(draft, MISSED, "out"))).toEqual(toHand(read));
});

test("a face that the kept picture does not show stays out of its label", () => {
  expect(correctedLabel(made(read, INDICATOR, "hand"), names(row))).toBeNull();
});

test("a face has one role at a time", () => {
  const won = made(read, INDICATOR, "win", "2m");
  expect(toHand(won).win).toBe("2m");
  const turned = made(won, INDICATOR, "dora");
  expect(toHand(turned)).toEqual({ ...toHand(read), dora: "9p" });
  expect(usesOf(turned, scene)[INDICATOR].role).toBe("dora");
  expect(made(turned, INDICATOR, "dora", "8p").dora).toEqual(["8p"]);
  expect(made(turned, INDICATOR, "hand").dora).toEqual([]);
});

test("ura without riichi, a fifth copy, and a hand from a wall's picture are refused", () => {
  expect(made(read, INDICATOR, "ura")).toBeNull();
  expect(made({ ...read, dora: ["1z", "1z"] }, MISSED, "hand", "1z")).toBeNull();
  expect(withRole(read, { faces, hand: null }, 0, { role: "hand", tile: "1m" }, TENHOU)).toBeNull();
});

test("faces that lie together and form a set become a meld, once", () => {
  expect(groupsOf(scene).filter(({ length }) => length === 3)).toEqual([PON]);
  const [draft] = withGroup(read, scene, PON, TENHOU)!;
  expect(toHand(draft).melds).toEqual([{ kind: "pon", tiles: "777z" }]);
  expect(withGroup(draft, scene, PON, TENHOU)).toBeNull();
});

test("a known face that is read again is not added twice", () => {
  expect(addFace([...faces], face("4p", 3.1, "clutter"))).toBe(2);
  expect(addFace([...faces], face("4p", 20, "clutter"))).toBe(faces.length);
});
