import { expect, test } from "vitest";

import { examplesUnder, formatTiles, fuEarners, parseTiles, partsOf } from "../../src/scoring";
import { resolveRules, scoreHand, sortTiles, YAKU, yakuEarners } from "../../src/scoring";
import type { Earners, Hand, Part, Preset, Rules, Score, YakuId } from "../../src/scoring";

const TENHOU = resolveRules("tenhou");
const EVERY_YAKU = { renhou: "mangan", open_riichi: true, north_value: true } as const;

const lit = (parts: Part[], earners: Earners) =>
  formatTiles(parts.flatMap((part) => part.tiles.filter((_, at) => earners(part, at))));

function explained(hand: Hand) {
  const score = scoreHand(hand, TENHOU) as Score;
  const parts = partsOf(hand, TENHOU, score);
  const yaku = score.yaku.map(({ id }) => [id, lit(parts, yakuEarners(id, parts, hand, TENHOU))]);
  const fu = score.fuLines.map((line) => [line.reason, lit(parts, fuEarners(line))]);
  return Object.fromEntries([...yaku, ...fu]);
}

const listed = (preset: Preset, options: Partial<Rules> = {}) =>
  examplesUnder(resolveRules(preset, options)).map(({ id }) => id);

const lacking = (ids: YakuId[]) => Object.keys(YAKU).filter((id) => !ids.includes(id as YakuId));

test("each example scores its yaku, wherever the rules have it", () => {
  expect(lacking(listed("tenhou", EVERY_YAKU))).toEqual(["north", "kita"]);
  expect(lacking(listed("tenhou-sanma", EVERY_YAKU))).toEqual(["sanshoku"]);
  expect(lacking(listed("jpml-a")).join(" ")).toBe(
    "open-riichi ippatsu renhou north aka-dora ura-dora kita",
  );
  expect(listed("tenhou", { least_han: "two", red_pin: 4, red_man: 4 })).toEqual(listed("tenhou"));
});

test("a yaku's worth follows the rules", () => {
  const worth = (id: YakuId, options: Partial<Rules>) => {
    const found = examplesUnder(resolveRules("tenhou", options)).find((each) => each.id === id)!;
    return [found.closed, found.open];
  };
  expect(worth("tanyao", { open_tanyao: false })).toEqual([1, 0]);
  expect(worth("chinitsu", {})).toEqual([6, 5]);
  expect(worth("daisuushii", {})).toEqual([1, 1]);
  expect(worth("daisuushii", { double_yakuman: true })).toEqual([2, 2]);
});

test("the parts of each example hold its tiles, and some of them earn its yaku", () => {
  for (const { id, hand, rules, score } of examplesUnder(resolveRules("tenhou", EVERY_YAKU))) {
    const parts = partsOf(hand, rules, score);
    const held = parseTiles(hand.hand + (hand.melds ?? []).map(({ tiles }) => tiles).join(""));
    expect(sortTiles(parts.flatMap(({ tiles }) => tiles))).toEqual(sortTiles(held));
    expect(parts.flatMap(({ tiles, win }) => tiles[win] ?? [])).toEqual([hand.win]);
    expect(lit(parts, yakuEarners(id, parts, hand, rules)) === "").toBe(id.endsWith("riichi"));
  }
});

test.each<[Hand, object]>([
  [
    { hand: "789m123456789p11s", win: "2p" },
    { ittsu: "123456789p", kanchan: "123p", base: "" },
  ],
  [
    { hand: "223344m234p234s55s", win: "4s", dora: "4s" },
    { iipeikou: "234234m", sanshoku: "234m234p234s", dora: "55s", "closed-ron": "4s" },
  ],
  [
    { hand: "111m222p333s444s77z", win: "3s" },
    { sanankou: "111m222p444s", "open-triplet": "333s", "value-pair": "77z" },
  ],
  // The 3 could also end the run 345, but the edge wait pays more.
  [
    { hand: "123345m111z789s99p", win: "3m" },
    { penchan: "123m", "round-wind": "111z" },
  ],
  [
    { hand: "340567m234p234s88s", win: "0m", tsumo: true },
    { "aka-dora": "0m", "menzen-tsumo": "0m" },
  ],
])("the right tiles are lit in %j", (hand, wanted) => {
  expect(explained(hand)).toMatchObject(wanted);
});

test("no tile is shown as the winning one unless the player named it", () => {
  const hand = { hand: "1133m5577p2299s77z" };
  const parts = partsOf(hand, TENHOU, scoreHand({ ...hand, win: "1m" }, TENHOU) as Score);
  expect(parts.map(({ win }) => win)).toEqual(Array(7).fill(-1));
});
