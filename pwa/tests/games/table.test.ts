import { expect, test } from "vitest";

import { setFlag } from "../../src/drafts/conditions";
import { fromHand } from "../../src/drafts/draft";
import { changeRules, toggleRiichi } from "../../src/games/actions";
import { undo } from "../../src/games/history";
import { packCopy, parseCopy } from "../../src/games/parse";
import { adjust, callTime, insertDeal, removeEvent } from "../../src/games/table";
import { setFinalScores, setTimer } from "../../src/games/table";
import type { GameRecord } from "../../src/games/types";
import { resolveRules } from "../../src/scoring";
import { byTiles, dealId, enter, noRiichi, play, ron, sheet, start } from "./helpers";

const throughJson = (game: GameRecord) => parseCopy(JSON.parse(JSON.stringify(packCopy(game))));

test("an inserted deal is unresolved until it is filled in, and takes no other deal's riichi", () => {
  const then = (game: GameRecord) => play(toggleRiichi(game, 3), ron(3, 0, 2));
  const forgetful = then(play(start(), ron(1, 2, 1)));
  const blank = insertDeal(forgetful, dealId(forgetful, 1), "new");
  expect(insertDeal(blank, dealId(forgetful, 1), "new")).toBe(blank);
  expect(sheet(blank).unresolved.map(({ event }) => event.id)).toEqual(["new"]);
  expect(throughJson(blank).game).toEqual(blank.game);
  const deals = (game: GameRecord) => sheet(game).deals.map(({ deal, scores }) => [deal, scores]);
  const inOrder = then(play(start(), ron(1, 2, 1), ron(2, 1, 3)));
  expect(deals(enter(blank, ron(2, 1, 3), "new"))).toEqual(deals(inOrder));
  expect(undo(blank).game).toEqual(forgetful.game);
});

test("time is called once, and the timer travels in a backup", () => {
  const called = callTime(setTimer(start(), 5000), 1);
  expect(throughJson(called).game.timer).toBe(5000);
  expect(callTime(called, 0)).toBe(called);
  expect(play(called, ron(1, 2, 1)).game.result).toBeNull();
  expect(play(called, ron(1, 2, 1), ron(2, 1, 1)).game.result?.ending).toBe("time");
});

test("an adjustment needs a reason, counts once, and can be removed", () => {
  const fine = { type: "adjustment", reason: "late", points: [-1000, 0, 0, 0] } as const;
  expect(() => adjust(start(), "a", { ...fine, reason: " " })).toThrow("needs a reason");
  const fined = adjust(adjust(start(), "a", fine), "a", fine);
  expect(sheet(fined).scores[0]).toBe(24000);
  expect(sheet(removeEvent(fined, "a")).scores[0]).toBe(25000);
});

test("final scores must add up, also after a change of rules", () => {
  const given = (first: number) =>
    ({ type: "final-scores", scores: [first, 30000, 20000, 10000] }) as const;
  expect(() => setFinalScores(start(), given(41000))).toThrow("101000, not 100000");
  const game = setFinalScores(toggleRiichi(start(), 0), given(40000));
  expect(game.game.result?.standings.map(({ result }) => result)).toEqual([50, 10, -20, -40]);
  expect(() => changeRules(game, { preset: "wrc", options: {} })).toThrow("not 120000");
  const played = play(start(), ron(1, 2, 1));
  expect(setFinalScores(played, given(40000))).toBe(played);
});

test("a win by han and fu must have the least han", () => {
  expect(sheet(play(start("tenhou", { least_han: "two" }), ron(1, 2, 1))).deals).toEqual([]);
  const options = { least_han: "two-from-five-honba" } as const;
  const repeats = play(start("mleague"), ...Array(6).fill(ron(0, 1, 1)));
  const { unresolved } = sheet(changeRules(repeats, { preset: "mleague", options }));
  expect(unresolved.map(({ before, obstacle }) => [before.honba, obstacle])).toEqual([
    [5, "not-in-rules"],
  ]);
});

test("open riichi and the value of north count at the table", () => {
  const han = (game: GameRecord) => sheet(game).deals[0].deal.wins![0].han;
  const hand = { hand: "234m456p23466678s", win: "2m", dora: "1z", ura: "1z" };
  const rules = resolveRules("tenhou", { open_riichi: true });
  const open = setFlag(fromHand({ ...hand, flags: ["riichi"] }), "open-riichi", true, rules);
  const game = play(start("tenhou", { open_riichi: true }), byTiles(1, 2, open));
  expect([han(game), han(changeRules(game, { preset: "tenhou", options: {} }))]).toEqual([4, 3]);
  expect(throughJson(game).game).toEqual(game.game);

  const north = noRiichi({ hand: "123456p78999s444z", win: "1p", dora: "1z", kita: 0 });
  const tiles = byTiles(1, 2, north);
  expect(han(play(start("tenhou-sanma", { north_value: true }), tiles))).toBe(1);
  expect(sheet(play(start("tenhou-sanma"), tiles)).deals).toEqual([]);
});
