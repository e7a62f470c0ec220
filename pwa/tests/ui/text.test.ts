import { expect, test } from "vitest";

import { preferredLanguage } from "../../src/languages";
import { called, valueName } from "../../src/ui/hand/worth";
import { splitName } from "../../src/ui/parts/Name";
import { isLight } from "../../src/ui/shell/colour";
import { setLanguage } from "../../src/ui/text";

test("the first of the browser's languages that we have is taken", () => {
  expect(preferredLanguage(["fr-FR", "ja-JP", "en"])).toBe("ja");
  expect(preferredLanguage(["de"])).toBe("en");
});

test.each([
  ["zh", "zh-Hans"],
  ["zh-CN", "zh-Hans"],
  ["zh-SG", "zh-Hans"],
  ["zh-Hans-HK", "zh-Hans"],
  ["zh-TW", "zh-Hant"],
  ["zh-hk", "zh-Hant"],
  ["zh-Hant-CN", "zh-Hant"],
  ["ko-KR", "ko"],
])("a browser in %s gets %s", (tag, language) => {
  expect(preferredLanguage([tag, "en"])).toBe(language);
});

test.each([
  ["en", "3 han 40 fu", "2,000 all"],
  ["ja", "40符 3翻", "2,000 オール"],
  ["zh-Hans", "3番 40符", "2,000 每家"],
  ["ko", "3판 40부", "2,000 올"],
] as const)("a hand is called as at a table in %s", async (language, value, tsumo) => {
  await setLanguage(language);
  expect(valueName({ han: 3, fu: 40, yakuman: 0 })).toBe(value);
  expect(called({ discarder: 0, dealer: 0, others: 2000 })).toBe(tsumo);
  expect(called({ discarder: 0, dealer: 2000, others: 1000 })).toBe("1,000 / 2,000");
});

test("a name is cut where it starts to differ from the most similar one", () => {
  const names = ["Alexander", "Alexandra", "プレイヤー1", "プレイヤー2", "Ben", "Bea"];
  expect(names.map((_, player) => splitName(names, player).join("|"))).toEqual([
    "Alexand|er",
    "Alexand|ra",
    "プレイヤー|1",
    "プレイヤー|2",
    "Ben|",
    "Bea|",
  ]);
});

test("a club's colour gets the text that can be read on it", () => {
  expect(["#14503f", "#0000ff", "#ffd700", "#808080"].map(isLight)).toEqual([
    false,
    false,
    true,
    true,
  ]);
});
