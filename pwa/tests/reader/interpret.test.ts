import { describe, expect, test } from "vitest";

import { winningPlace } from "../../src/reader/decide/hands";
import { logOdds } from "../../src/reader/numbers";
import { changed, face, read, readWall, readWith, row, viewed } from "./scenes";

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
    const reading = read(...rows);
    expect(reading).toMatchObject({ hand: "123m406p789s11222z", win: "2z" });
    expect(reading.probability).toBeGreaterThan(0.9);
  });

  test("is null when no tile is marked", () => {
    expect(read(row(`${WAITING}2z`))).toMatchObject({ win: null, sure: true });
  });

  test("is null when the hand does not win", () => {
    expect(read(row(`${WAITING} 3z`))).toMatchObject({ hand: "123m406p789s11223z", win: null });
  });

  test.each([
    ["22z3m", 1],
    ["12z3m", -1],
    ["05p3m", -1],
  ])("is likely by the sum of its copies' chances: %s", (text, expected) => {
    const places = row(text).map((tile, index) => ({
      tile,
      roles: [],
      winning: logOdds([0.3, 0.4, 0.3][index]),
      links: new Map(),
    }));
    const kinds = places.map(({ tile }) => tile.face!.kind);
    expect(places.indexOf(winningPlace(places, kinds)!)).toBe(expected);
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
    expect(read(row("123m456p789s11222'z"))).toMatchObject({ sure: false, hints: { 0: "call" } });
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

test.each([
  ["in a line", [row("123m  406p  789s  111z  22z")]],
  ["stacked", ["123m", "406p", "789s", "111z", "22z"].map((set, at) => row(set, 5, 1.3 * at - 3))],
  [
    "anywhere",
    [
      row("123m", 0, -2),
      row("406p", 5, -3),
      row("789s", 9, -1),
      row("111z", 1, 1),
      row("22z", 6, 0.5),
    ],
  ],
])("reads sets that lie %s", (_, rows) => {
  expect(read(...rows)).toMatchObject({
    hand: "123m406p789s11122z",
    melds: [],
    dora: "",
    sure: true,
  });
});

test("reads a meld that lies far off in the corner", () => {
  const reading = read(row("123m789s1122z 2z", -4), row("77'7z", 16, 1.5), ...RIVER);
  expect(reading).toMatchObject({ melds: [{ kind: "pon", tiles: "777z" }], sure: true });
});

describe("indicators", () => {
  test.each([
    ["BB4pBBBB", "4p"],
    ["BB0s5z7mBB", "0s5z7m"],
    ["BBBBB", ""],
  ])("the wall %s shows '%s'", (wall, dora) => {
    expect(readWall(row(wall, 6))).toMatchObject({ dora, sure: dora !== "" });
  });

  test("a face under glare is not sure", () => {
    expect(readWall(changed(row("BB4pBBBB", 6), 2, { covered: 0.8 })).sure).toBe(false);
  });

  test("backs that have the faces' colour might be white dragons", () => {
    const wall = row("BB4pBBBB", 6);
    expect(readWall(wall.map((tile) => ({ ...tile, colour: wall[2].colour }))).sure).toBe(false);
  });

  test("a pond is none", () => {
    expect(read(row(`${WAITING} 2z`), ...RIVER).dora).toBe("");
  });
});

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
    const reading = read(changed(winning, 1, { face: face({ "3m": 0.7, "2m": 0.29 }) }));
    expect(reading).toMatchObject({ hand: "123m406p789s11222z", sure: false });
    expect(reading.tiles.filter((tile) => tile.doubtful)).toMatchObject([
      { tile: "2m", alternatives: { 0: { tile: "3m" } } },
    ]);
  });

  test("a clear tile is never bent", () => {
    const reading = read(changed(winning, 1, { face: face({ "3m": 0.98, "2m": 0.015 }) }));
    expect(reading).toMatchObject({ hand: "133m406p789s11222z", win: null });
  });

  test("a pale spot on the table is not fetched to make a win", () => {
    const spot = changed(row("5z", 9, -3), 0, {
      score: 0.3,
      face: face({ "5z": 0.9 }, { none: 0.8 }),
    });
    expect(read(row("123m456p789s1115z"), spot)).toMatchObject({
      hand: "123m456p789s1115z",
      win: null,
    });
  });

  test("a lone white dragon that is fairly clear does make one", () => {
    const apart = changed(row("5z", 9, -1.5), 0, { score: 0.68 });
    expect(read(row("123m456p789s1115z"), apart).win).toBe("5z");
  });

  test("a fifth copy is never read", () => {
    const reading = read(
      changed(row("11111m456p789s12z"), 2, { face: face({ "1m": 0.9, "2m": 0.09 }) }),
    );
    expect(reading).toMatchObject({ hand: "11112m456p789s12z", sure: false });
  });

  test("a faint detection that would make fifteen is left out", () => {
    const ghost = changed(row("5z", -1), 0, {
      score: 0.3,
      face: face({ "5z": 0.9 }, { none: 0.6 }),
    });
    expect(read(ghost, winning).hand).toBe("123m406p789s11222z");
  });
});

describe("doubt", () => {
  const winning = `${WAITING} 2z`;

  test("an empty table", () => {
    expect(read([])).toMatchObject({ hand: "", sure: false, hints: ["no-tiles"] });
  });

  test("a hand near the edge is sure; half a face outside is not", () => {
    expect(read(row(winning, -9.7)).sure).toBe(true);
    expect(read(row(winning, -10.45))).toMatchObject({ sure: false });
  });

  test("thirteen tiles are sure in the open, but not at the edge or beside a finger", () => {
    const finger = { obstacles: [{ x: 1170, y: 960, area: 6000 }] };
    expect(read(row(WAITING)).sure).toBe(true);
    expect(read(row(WAITING, -10)).sure).toBe(false);
    expect(readWith(finger, row(WAITING)).sure).toBe(false);
  });

  test("thirteen tiles need room for a fourteenth at each end", () => {
    expect(read(row(WAITING, -9.3))).toMatchObject({ sure: false, hints: { 0: "cut-off" } });
    expect(read(row(WAITING, -8.5)).sure).toBe(true);
  });

  test.each([
    ["the detector", { covered: 0.8 }],
    ["the classifier", { face: face({ "5z": 0.997 }, { illegible: 0.8 }) }],
  ])("a face that %s finds under glare is no sure white dragon", (_, glare) => {
    const reading = read(changed(row("123m456p789s11555z"), 11, glare));
    expect(reading).toMatchObject({ sure: false, hints: { 0: "covered" } });
    expect(reading.tiles[11].doubtful).toBe(true);
  });

  test("a finger beside a whole hand does no harm, but one on a face does", () => {
    const finger = (y: number) => ({ obstacles: [{ x: 625, y, area: 2000 }] });
    expect(readWith(finger(1020), row(winning)).sure).toBe(true);
    expect(readWith(finger(970), row(winning)).hints[0]).toBe("covered");
  });

  test("a five that may be red", () => {
    const reading = read(changed(row(winning), 4, { face: face({ "0p": 0.997 }, { red: 0.5 }) }));
    expect(reading).toMatchObject({ sure: false, hints: { 0: "colour" } });
    expect(reading.tiles[4]).toMatchObject({
      tile: "0p",
      doubtful: true,
      alternatives: { 0: { tile: "5p" } },
    });
  });

  test("a five in a grey picture is neither red nor plain", () => {
    const five = { face: face({ "5p": 0.997 }, { red: -2, colourless: 0.9 }) };
    const reading = readWith({ colourfulness: 0 }, changed(row(winning), 4, five));
    expect(reading).toMatchObject({ sure: false, hints: { 0: "colour" } });
  });

  test("a few faces are no hand, but are listed", () => {
    expect(read(row("19m"))).toMatchObject({
      hand: "",
      hints: ["no-tiles"],
      others: { length: 2 },
    });
  });

  test("too few tiles", () => {
    expect(read(row("123m456p789s"))).toMatchObject({
      hand: "123m456p789s",
      sure: false,
      hints: { 0: "count" },
    });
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
