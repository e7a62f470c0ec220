import { expect, test } from "vitest";

import { setFlag, setRiichi, tidy } from "../../src/drafts/conditions";
import { fromHand, fromReading, toHand, type Draft } from "../../src/drafts/draft";
import { acceptOffer, canClose, closeIndicators } from "../../src/drafts/indicators";
import { removeIndicator, withIndicator } from "../../src/drafts/indicators";
import {
  confirmTiles,
  makeMeld,
  meldsAround,
  removeTile,
  unmakeMeld,
} from "../../src/drafts/tiles";
import { judge } from "../../src/drafts/verdict";
import { resolveRules, type Hand } from "../../src/scoring";
import { next, reading, TENHOU, typed } from "./helpers";

const PINFU = "234m456p23455678s";
const GIVEN: Hand = {
  hand: "234m456p234678s11z",
  win: "2m",
  tsumo: false,
  seat: "S",
  round: "S",
  flags: ["riichi"],
  dora: "9m",
  ura: "9p",
};

test.each([
  ["tsumo", "how"],
  ["flags", "how"],
  ["seat", "seat"],
  ["round", "round"],
  ["dora", "dora"],
  ["ura", "ura"],
  ["win", "win"],
])("without %s there is no payment", (key, question) => {
  expect(judge(fromHand(GIVEN), TENHOU)).toMatchObject({ score: { points: 2000 } });
  expect(next(fromHand({ ...GIVEN, [key]: undefined }))).toBe(question);
});

test("what cannot change the score is not asked", () => {
  const pairs = { hand: "1133m5577p2299s77z", tsumo: false, seat: "S", dora: "" } as const;
  expect(next(fromHand({ ...pairs, flags: [] }))).toBe("score");
  expect(next(fromHand({ ...pairs, flags: ["riichi"] }), resolveRules("jpml-a"))).toBe("score");
});

test("with three players the norths are asked, and nobody sits north", () => {
  const three = resolveRules("tenhou-sanma");
  const draft = fromHand({ ...GIVEN, hand: "234456p234678s11z", win: "2p" });
  expect(next(draft, three)).toBe("kita");
  expect(next(tidy({ ...draft, seat: "N" }, three), three)).toBe("seat");
});

test("a reading that is not sure is checked first, and its indicators are only offered", () => {
  const draft = fromReading({ ...reading(PINFU), sure: false, dora: "1m" }, TENHOU);
  expect(next(draft)).toBe("check");
  const told: Draft = { ...setRiichi(confirmTiles(draft), "none", TENHOU), tsumo: true, seat: "W" };
  expect(next(told)).toBe("dora");
  expect(acceptOffer(told, "dora", TENHOU)!.dora).toEqual(["1m"]);
});

test("an offer that would make a fifth copy is not shown", () => {
  const draft = fromReading({ ...reading("1111m"), dora: "2p1m" }, TENHOU);
  expect(acceptOffer(draft, "dora", TENHOU)).toBeNull();
});

const add = (draft: Draft, which: "dora" | "ura", tile: string, at?: number) =>
  withIndicator(draft, which, tile, TENHOU, at)!;

test("one more dora keeps the ura that were given, and asks for its own", () => {
  const more = add(fromHand(GIVEN), "dora", "7z");
  expect([next(more), more.ura, canClose(more, "ura")]).toEqual(["ura", ["9p"], false]);
  const whole = add(more, "ura", "6z");
  expect([next(whole), whole.ura]).toEqual(["score", ["9p", "6z"]]);
  expect(withIndicator(whole, "ura", "5z", TENHOU)).toBeNull();
  expect(removeIndicator(whole, "dora", 0)).toMatchObject({ dora: ["7z"], ura: ["6z"] });
  expect(next(removeIndicator(whole, "ura", 0))).toBe("ura");
});

test("no ura is an answer for the dora that there were, and another indicator keeps the rest", () => {
  const none = closeIndicators(fromHand({ ...GIVEN, ura: undefined }), "ura", TENHOU);
  expect([next(none), next(add(none, "dora", "7z"))]).toEqual(["score", "ura"]);
  expect(add(fromHand(GIVEN), "dora", "1m", 0)).toMatchObject({ dora: ["1m"], ura: ["9p"] });
});

test.each(["1m", ""])("a kan that is made after dora %j asks for its indicator", (dora) => {
  const before = fromHand({ ...GIVEN, hand: "234m456p234s117777z", flags: [], dora });
  const kan = meldsAround(before, 14, TENHOU).find(({ kind }) => kind === "ankan")!;
  const after = makeMeld(before, kan, TENHOU);
  expect([next(after), next(closeIndicators(after, "dora", TENHOU))]).toEqual(["dora", "score"]);
  expect(next(after, resolveRules("jpml-a"))).toBe("score");
});

test("waits count nothing that only a complete hand shows", () => {
  const won = setFlag(fromHand({ ...GIVEN, ura: "3p" }), "ippatsu", true, TENHOU);
  const plain = fromHand({ ...GIVEN, ura: "" });
  const waits = (draft: Draft) => judge(removeTile(draft, 0, TENHOU), TENHOU);
  expect(waits(won)).toEqual({ ...waits(plain), is: "waits" });
});

test("norths that were seen are filled in for three players", () => {
  const kita = (count: number, preset: "tenhou" | "tenhou-sanma") =>
    fromReading({ ...reading(PINFU), kita: count }, resolveRules(preset)).kita;
  expect([kita(2, "tenhou-sanma"), kita(0, "tenhou-sanma"), kita(2, "tenhou")]).toEqual([
    2,
    null,
    null,
  ]);
});

test("conditions that an edit rules out are dropped, and asked again when they can hold", () => {
  const ippatsu = setFlag(fromHand(GIVEN), "ippatsu", true, TENHOU);
  expect(setRiichi(ippatsu, "none", TENHOU)).toMatchObject({ flags: [], ura: null });
  const open = makeMeld(ippatsu, meldsAround(ippatsu, 3, TENHOU)[0], TENHOU);
  expect(open.flags).toEqual([]);
  expect(next(unmakeMeld(open, 3, TENHOU))).toBe("how");
  const houtei = setFlag(fromHand(GIVEN), "houtei", true, TENHOU);
  expect(tidy({ ...houtei, tsumo: true }, TENHOU).flags).toEqual(["riichi"]);
});

test("tiles that cannot win are refused before anything is asked", () => {
  expect(judge(typed("234m456p2345567s1z"), TENHOU)).toMatchObject({
    is: "bad-tiles",
    refusal: { error: "not-winning" },
  });
  expect(judge(fromHand({ hand: "123m" }), TENHOU)).toMatchObject({
    refusal: { error: "tile-count" },
  });
});

test("thirteen tiles show their waits at once, and payments only with the conditions", () => {
  const hand = { hand: "34m456p23455678s" };
  expect(judge(fromHand(hand), TENHOU)).toEqual({
    is: "question",
    question: "how",
    waits: ["2m", "5m"],
  });
  expect(next(fromHand({ ...hand, flags: [], seat: "E", dora: "" }))).toBe("waits");
});

test("a hand record holds only what was given", () => {
  expect(toHand(typed(PINFU))).toEqual({ hand: PINFU, melds: [], honba: 0, sticks: 0 });
});
