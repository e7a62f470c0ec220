import { describe, expect, test } from "vitest";

import type { Sighting } from "../../src/reader/see/classify";
import { interpret } from "../../src/reader/decide/interpret";
import { changed, darkened, kindCosts, manifest, read, row, viewed } from "./scenes";

const WAITING = "123m406p789s1122z";
const RIVER = [row("19m28p37s", 4, -6), row("46z5m33p1s", 4, -5), row("2z", 4, -4)];

describe("the winning tile", () => {
  test.each([
    ["apart", [row(`${WAITING} 2z`)]],
    ["apart on the left", [row(`2z  ${WAITING}`)]],
    ["turned", [row("1122z123m406p789s2'z")]],
    ["above", [row(WAITING), row("2z", 6, -2.5)]],
    ["on top", [row(WAITING), row("2'z", 6, -1)]],
    ["below", [row(WAITING), row("2z", 9, 2)]],
    ["between the hand and the discards", [row(WAITING), row("2z", 12, -2), ...RIVER]],
  ])("is found %s", (_, rows) => {
    expect(read(...rows)).toMatchObject({ hand: "123m406p789s11222z", win: "2z", sure: true });
  });

  test("is null when no tile is marked", () => {
    expect(read(row(`${WAITING}2z`))).toMatchObject({ win: null, sure: true });
  });

  test("is null when the hand does not win", () => {
    expect(read(row(`${WAITING} 3z`))).toMatchObject({ hand: "123m406p789s11223z", win: null });
  });

  test("is not taken from the discards", () => {
    expect(read(row(WAITING), ...RIVER)).toMatchObject({ hand: WAITING, win: null });
  });
});

describe("melds", () => {
  test("a gap alone is no call", () => {
    const reading = read(row("123m 406p 789s 111z 22z"));
    expect(reading).toMatchObject({ hand: "123m406p789s11122z", melds: [], sure: true });
  });

  test.each([
    ["chi", "0'46p", "406p"],
    ["pon", "77'7z", "777z"],
    ["kan", "999'9m", "9999m"],
    ["ankan", "B50sB", "0555s"],
    ["ankan", "3BB3p", "3333p"],
  ])("reads the %s %s", (kind, lie, tiles) => {
    const reading = read(row(`123m789s1122z 2z  ${lie}`));
    expect(reading).toMatchObject({
      hand: "123m789s11222z",
      melds: [{ kind, tiles }],
      win: "2z",
      sure: true,
    });
  });

  test("reads an added kan", () => {
    const reading = read(row("123m789s1122z 2z  7'77z"), row("7'z", 12.5, -0.74));
    expect(reading).toMatchObject({ melds: [{ kind: "kan", tiles: "7777z" }], sure: true });
  });

  test("reads melds that touch the hand", () => {
    const reading = read(row("2z 123m1122z05'5p6'66z"));
    expect(reading.melds).toEqual([
      { kind: "pon", tiles: "055p" },
      { kind: "pon", tiles: "666z" },
    ]);
    expect(reading).toMatchObject({ win: "2z", sure: true });
  });

  test("reads four melds stacked in a corner", () => {
    const melds = ["1'23m", "4'56p", "88'8s", "B11zB"].map((lie, at) => row(lie, 6, -at));
    const reading = read(row("9p 9p"), ...melds);
    expect(reading.melds.map((meld) => meld.tiles).sort()).toEqual([
      "1111z",
      "123m",
      "456p",
      "888s",
    ]);
    expect(reading).toMatchObject({ hand: "99p", win: "9p", sure: true });
  });

  test("is not sure whether a turned tile that ends a triplet won or was called", () => {
    expect(read(row("123m456p789s11222'z"))).toMatchObject({ win: "2z", melds: [], sure: false });
  });
});

test.each([0, 15, 45, 90, 135, 180, 270])(
  "reads a table turned by %i° under steep perspective",
  (degrees) => {
    const tiles = [row("123m789s1122z 2z  77'7z"), row("BB4pBBB", 3, -2.5), ...RIVER].flat();
    expect(read(viewed(tiles, degrees, 0.3))).toMatchObject({
      hand: "123m789s11222z",
      melds: [{ kind: "pon", tiles: "777z" }],
      win: "2z",
      dora: "4p",
      sure: true,
    });
  },
);

test("tells indicators, norths and discards apart", () => {
  const reading = read(
    row(`${WAITING} 2z`),
    row("BB4p0sBB", 2, -2.3),
    row("44z", 13, -2),
    ...RIVER,
  );
  expect(reading).toMatchObject({ dora: "4p0s", kita: 2, sure: true });
  expect(reading.tiles).toHaveLength(14);
  expect(reading.others.filter((tile) => tile.role === "clutter")).toHaveLength(13);
});

describe("the rules as evidence", () => {
  const winning = row(`${WAITING} 2z`);

  test("an unclear tile is changed to fit, and marked", () => {
    const reading = read(changed(winning, 1, { kinds: kindCosts({ "3m": 0.7, "2m": 0.29 }) }));
    expect(reading).toMatchObject({ hand: "123m406p789s11222z", sure: false });
    expect(reading.tiles.filter((tile) => tile.doubtful)).toMatchObject([
      { tile: "2m", alternatives: { 0: { tile: "3m" } } },
    ]);
  });

  test("a clear tile is never bent", () => {
    const reading = read(changed(winning, 1, { kinds: kindCosts({ "3m": 0.98, "2m": 0.015 }) }));
    expect(reading).toMatchObject({ hand: "133m406p789s11222z", win: null });
  });

  test("a pale spot on the table is not fetched to make a win", () => {
    const spot = changed(row("5z", 9, -3), 0, { score: 0.55, none: 0.05 });
    expect(read(row("123m456p789s1115z"), spot)).toMatchObject({
      hand: "123m456p789s1115z",
      win: null,
    });
  });

  test("a lone white dragon that is fairly clear does make one", () => {
    const apart = changed(row("5z", 9, -1.5), 0, { score: 0.68, none: 0.005 });
    expect(read(row("123m456p789s1115z"), apart).win).toBe("5z");
  });

  test("a faint pattern is not fetched, nor a pair of extracted norths", () => {
    const ring = changed(row("1p", 9, -3), 0, { score: 0.55, none: 0.05 });
    expect(read(row("123m456p789s111z1p"), ring).hand).toBe("123m1456p789s111z");
    const melds = row("78p  1'23p 3'45p 7'89p 6'66z");
    expect(read(melds, row("44z", 12, -2.5))).toMatchObject({ hand: "78p", kita: 2 });
  });

  test.each([0.001, 0.6])("a dark gap in the row is no sure white dragon (back %f)", (back) => {
    const tiles = changed(row("123m456p789s11555z"), 11, { back });
    expect(read(tiles).sure).toBe(true);
    expect(interpret(tiles, darkened(tiles[11]), manifest).reading.sure).toBe(false);
  });

  test("a fifth copy is never read", () => {
    const reading = read(
      changed(row("11111m456p789s12z"), 2, { kinds: kindCosts({ "1m": 0.9, "2m": 0.09 }) }),
    );
    expect(reading).toMatchObject({ hand: "11112m456p789s12z", sure: false });
  });

  test("a faint detection that would make fifteen is left out", () => {
    const ghost = changed(row("5z", -1), 0, { score: 0.3, none: 0.6 });
    expect(read(ghost, winning).hand).toBe("123m406p789s11222z");
  });
});

describe("doubt", () => {
  const winning = `${WAITING} 2z`;

  test("an empty table", () => {
    expect(read([])).toMatchObject({ hand: "", sure: false, hints: ["no-tiles"] });
  });

  test("a hand that only touches the edge is sure; a quarter of a face outside is not", () => {
    expect(read(row(winning, -10)).sure).toBe(true);
    expect(read(row(winning, -10.25))).toMatchObject({ sure: false, hints: ["cut-off"] });
  });

  /** The tiles stand out from the table, and so do `things` that no network saw. */
  const onTable = (tiles: Sighting[], ...things: Sighting[]) =>
    interpret(tiles, darkened(...tiles, ...things), manifest).reading;

  test("thirteen tiles are sure only on a table of another colour", () => {
    expect(onTable(row(WAITING)).sure).toBe(true);
    expect(read(row(WAITING)).hints).toEqual(["count"]);
  });

  test("thirteen tiles are not sure beside a faint fourteenth, nor with one turned", () => {
    const faint = changed(row("2z", 17, 2), 0, { score: 0.55, none: 0.05 });
    expect(onTable([...row(WAITING), ...faint]).hints).toEqual(["count"]);
    expect(onTable(row("123m406p789s112z 2'z")).sure).toBe(false);
  });

  test("a pon of white dragons on a table as pale may be an added kan", () => {
    const tiles = row("123m456p789s11z 5'55z");
    expect(read(tiles)).toMatchObject({ melds: [{ kind: "pon" }], sure: false });
    const table = [-1, 1].map((side) => ({ ...tiles[11], y: tiles[11].y + 64 * side }));
    expect(interpret(tiles, darkened(...table), manifest).reading.sure).toBe(true);
  });

  test("thirteen tiles at the edge may be fourteen, and a pon there may be a kan", () => {
    expect(onTable(row(WAITING)).sure).toBe(true);
    expect(onTable(row(WAITING, -10)).hints).toEqual(["cut-off"]);
    expect(read(row("77'7z  123m789s1122z 2z", -10)).hints).toEqual(["cut-off"]);
  });

  test("thirteen tiles with a gap, or with a finger at one end, may be fourteen", () => {
    expect(onTable(row("123m406p  789s1122z")).hints).toEqual(["count"]);
    for (const place of [13, 14]) {
      expect(onTable(row(WAITING), ...row("1z", place)).hints).toEqual(["count"]);
    }
  });

  test("a covered tile", () => {
    expect(read(changed(row(winning), 3, { covered: 0.9 })).hints).toEqual(["covered"]);
  });

  test("a five that may be red", () => {
    const reading = read(changed(row(winning), 4, { red: 0.5 }));
    expect(reading.sure).toBe(false);
    expect(reading.tiles[4]).toMatchObject({
      tile: "0p",
      doubtful: true,
      alternatives: { 0: { tile: "5p" } },
    });
  });

  test("too few tiles", () => {
    expect(read(row("123m456p789s"))).toMatchObject({ hand: "123m456p789s", hints: ["count"] });
  });
});

test.each([90, 270])(
  "lists a row that is turned by %i° in the order in which it was sorted",
  (degrees) => {
    const { tiles } = read(viewed(row(`${WAITING} 2z`), degrees));
    expect(tiles.slice(0, 3).map(({ tile }) => tile)).toEqual(["1m", "2m", "3m"]);
  },
);

test("lists a turned tile at the far end of the row in its place", () => {
  const { tiles } = read(row(`${WAITING}2'z`));
  expect(tiles.map(({ turned }) => turned)).toEqual([...Array<boolean>(13).fill(false), true]);
});
