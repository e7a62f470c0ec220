import { expect, test } from "vitest";

import ja from "../../../scoring/mjscoring/data/languages/ja.json";
import refusals from "../../../scoring/mjscoring/data/refusals.json";
import {
  InputError,
  OPTIONS,
  PRESETS,
  ENGLISH,
  describeRefusal,
  formatTiles,
  parseHand,
  parseRuleChoice,
  parseTiles,
  resolveRules,
  scoreHand,
  tileName,
  type Detail,
  type Refusal,
} from "../../src/scoring";
import { runVectors } from "../../src/scoring/selfcheck";

test("notation round-trips in its order", () => {
  expect(formatTiles(parseTiles("7z120m1p3m"))).toBe("7z120m1p3m");
});

test("a shared hand keeps its known keys only", () => {
  const hand = parseHand({ hand: "11z", win: "1z", seat: "E", script: "<img>" });
  expect(hand).toMatchObject({ hand: "11z", win: "1z", seat: "E", round: "E", flags: [], kita: 0 });
  expect(hand).not.toHaveProperty("script");
});

test.each([
  null,
  [],
  {},
  { hand: "123" },
  { hand: "8z" },
  { hand: "1m".repeat(10_000) },
  { hand: "11z", win: "11z" },
  { hand: "11z", melds: [{ kind: "set", tiles: "111m" }] },
  { hand: "11z", flags: ["constructor"] },
  { hand: "11z", tsumo: "yes" },
  { hand: "11z", kita: 1e9 },
  { hand: "11z", honba: 0.5 },
])("a damaged hand is refused (%#)", (value) => {
  expect(() => parseHand(value)).toThrow(InputError);
});

test.each(PRESETS)("%s sets every option to a valid value", (preset) => {
  const rules = resolveRules(preset);
  expect(Object.keys(rules).sort()).toEqual(Object.keys(OPTIONS).sort());
  expect(resolveRules("tenhou", rules)).toEqual(rules);
});

test.each([
  ["preset", '{"preset": "constructor"}'],
  ["options", '{"preset": "wrc", "options": {"__proto__": {}}}'],
  ["kiriage", '{"preset": "wrc", "options": {"kiriage": 1}}'],
  ["honba_value", '{"preset": "wrc", "options": {"honba_value": 200}}'],
  ["start_points", '{"preset": "wrc", "options": {"start_points": 25500}}'],
  ["uma", '{"preset": "wrc", "options": {"uma": [1, -1]}}'],
])("bad house rules name %s", (field, json) => {
  expect(() => parseRuleChoice(JSON.parse(json))).toThrow(expect.objectContaining({ field }));
});

test("refusals read as whole sentences in both languages", () => {
  const refusal = scoreHand(
    { hand: "11111m234p234567s", win: "7s" },
    resolveRules("wrc"),
  ) as Refusal;
  expect(describeRefusal(refusal, ja)).toContain("一萬が副露と表示牌を含めて5枚");
  for (const detail of Object.keys(refusals) as Detail[]) {
    for (const words of [ENGLISH, ja]) {
      expect(describeRefusal({ ...refusal, detail }, words)).not.toMatch(/[{}]|undefined/);
    }
  }
  expect([tileName("0p", ENGLISH), tileName("0p", ja)]).toEqual(["red 5 circles", "赤五筒"]);
});

test("the self-check names a vector that fails, whatever the order of keys", () => {
  const record = { rules: "tenhou", hand: "234567m345p22678s", win: "8s" };
  const { total, mismatches } = runVectors([
    { ...record, id: "right", expect: { points: 2000, yaku: { tanyao: 1, pinfu: 1 } } },
    { ...record, id: "wrong", expect: { points: 3900 } },
  ]);
  expect(total).toBe(2);
  expect(mismatches).toEqual([{ id: "wrong", message: "points is 2000, expected 3900" }]);
  expect(() => runVectors([])).toThrow(InputError);
});
