import { expect, test } from "vitest";

import { allTiles, BLANK, fromReading, toHand } from "../../src/drafts/draft";
import { correctedLabel, placeTile, unplacedTile } from "../../src/drafts/label";
import { canReplace, canType, makeMeld, meldsAround, removeLast } from "../../src/drafts/tiles";
import { removeTile, replaceTile, typeTile, unmakeMeld } from "../../src/drafts/tiles";
import { parseTiles, resolveRules } from "../../src/scoring";
import { reading, TENHOU, typed } from "./helpers";

test("a fifth copy, a second red five and a fifteenth tile are not taken", () => {
  expect(toHand(typed("11111m00p")).hand).toBe("1111m0p");
  expect(toHand(typed("123456789m123456p")).hand).toBe("123456789m12345p");
  expect(canType(typed("11m"), "pon", "1m", TENHOU)).toBe(false);
  expect(canType(typed("3333m"), "chi", "1m", TENHOU)).toBe(false);
  expect(canType({ ...typed("111m"), dora: ["1m"] }, "tile", "1m", TENHOU)).toBe(false);
});

test("one tap adds a meld, and one takes it back", () => {
  const chi = typeTile(typed("1z"), "chi", "7s", TENHOU);
  expect(toHand(chi).melds).toEqual([{ kind: "chi", tiles: "789s" }]);
  expect(toHand(removeLast(chi, TENHOU))).toEqual(toHand(typed("1z")));
  for (const tile of ["8s", "1z"]) expect(canType(BLANK, "chi", tile, TENHOU)).toBe(false);
});

test.each([
  ["chi", "3p", "340p"],
  ["chi", "4p", "406p"],
  ["chi", "0p", "067p"],
] as const)("after a pon of plain fives, a %s from %s takes the red one", (kind, tile, tiles) => {
  const pon = typeTile(BLANK, "pon", "5p", TENHOU);
  expect(toHand(typeTile(pon, kind, tile, TENHOU)).melds![1]).toEqual({ kind, tiles });
});

test("a pon of fives takes the red one once a plain one is used elsewhere", () => {
  expect(toHand(typeTile(typed("5p"), "pon", "5p", TENHOU)).melds![0].tiles).toBe("550p");
});

test("a kan of fives holds the red ones of the rules, typed or scanned", () => {
  expect(toHand(typeTile(BLANK, "kan", "5p", TENHOU)).melds![0].tiles).toBe("0555p");
  const seen = reading("123m456m789s11z", { kind: "ankan", tiles: "5555p" }, "55p");
  expect(toHand(fromReading(seen, TENHOU)).melds![0].tiles).toBe("0555p");
  expect(toHand(fromReading(seen, resolveRules("wrc"))).melds![0].tiles).toBe("5555p");
});

test("a misread triplet is corrected as a whole, but a five's colour alone", () => {
  const pon = fromReading(reading("11z", { kind: "pon", tiles: "222m" }), TENHOU);
  expect(toHand(replaceTile(pon, 3, "3m", TENHOU)).melds![0].tiles).toBe("333m");
  const fives = replaceTile(pon, 3, "5m", TENHOU);
  expect(toHand(replaceTile(fives, 3, "0m", TENHOU)).melds![0].tiles).toBe("505m");
});

test("a tile can be replaced by the fourth copy, but not by a fifth", () => {
  expect(canReplace(typed("1112m"), 3, "1m", TENHOU)).toBe(true);
  expect(canReplace(typed("11112m"), 4, "1m", TENHOU)).toBe(false);
});

test("a tile offers each meld once, and making one can be unmade", () => {
  const draft = typed("2333345m");
  const melds = meldsAround(draft, 1, TENHOU);
  expect(melds.map(({ kind }) => kind).sort()).toEqual(["ankan", "chi", "chi", "kan", "pon"]);
  const made = makeMeld(
    draft,
    melds.find(({ kind }) => kind === "pon")!,
    TENHOU,
  );
  expect(toHand(made)).toMatchObject({ hand: "2345m", melds: [{ kind: "pon", tiles: "333m" }] });
  expect(unmakeMeld(made, 1, TENHOU).concealed).toHaveLength(7);
});

test("the label of a scan is its face-up tiles as they lie, once it has been corrected", () => {
  const seen = reading("19m5p", { kind: "ankan", tiles: "7777z" }, "77z");
  const read = seen.tiles.map(({ tile }) => tile);
  const draft = fromReading(seen, TENHOU);
  expect(allTiles(draft)).toHaveLength(7);
  expect(correctedLabel(draft, read)).toBeNull();
  expect(correctedLabel(replaceTile(draft, 2, "0p", TENHOU), read)).toBe("1m 9m 0p 7z 7z");
  expect(correctedLabel(removeTile(draft, 0, TENHOU), read)).toBe("9m 5p 7z 7z");
});

test("a tile that the reader missed gives no label until its place is told", () => {
  const added = typed("2m", fromReading(reading("13m"), TENHOU));
  expect(correctedLabel(added, parseTiles("13m"))).toBeNull();
  const placed = placeTile(added, unplacedTile(added)!.id, 1);
  expect(correctedLabel(placed, parseTiles("13m"))).toBe("1m 2m 3m");
});
