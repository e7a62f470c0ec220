import { expect, test } from "vitest";

import { changeCall, type Entry } from "../../src/drafts/entry";
import { differences, withOption } from "../../src/drafts/rules";
import { changeEntry, changeRules, deleteDeal, endGame, entryFor } from "../../src/games/actions";
import { rename, resumeGame, toggleRiichi } from "../../src/games/actions";
import { last, redo, undo } from "../../src/games/history";
import type { GameRecord } from "../../src/games/types";
import { byTiles, dealId, enter, noRiichi, play, ron, sheet, start, TENHOU } from "./helpers";

/** Its only yaku is the south wind. */
const SOUTH = noRiichi({ hand: "234m456p23499s222z", win: "2m", dora: "" });
const under = (game: GameRecord, options: object) => changeRules(game, { ...TENHOU, options });

test("exactly zero plays on, but leaves no stick for riichi where one can bust", () => {
  const riichi = (game: GameRecord) =>
    sheet(toggleRiichi(play(game, ron(1, 2, 11), ron(0, 2, 1)), 2)).riichi;
  expect([riichi(start()), riichi(start("mleague"))]).toEqual([[], [2]]);
});

test("a game can be stopped early, and resumed with its riichi", () => {
  const game = toggleRiichi(play(start(), ron(1, 2, 5)), 3);
  const ended = endGame(game);
  expect(ended.game.result!.standings.map(({ result }) => result)).toEqual([5, 43, -33, -15]);
  expect(play(ended, ron(1, 2, 1))).toEqual(ended);
  expect(resumeGame(ended).game).toEqual(game.game);
});

test("a corrected deal gives the game that would have been played", () => {
  const game = play(start(), ron(1, 2, 2), ron(1, 3, 3));
  expect(sheet(enter(game, ron(0, 2, 2), dealId(game, 0))).scores).toEqual([
    27900, 29200, 22100, 20800,
  ]);
  expect(sheet(deleteDeal(game, dealId(game, 0))).scores).toEqual([25000, 28900, 25000, 21100]);
});

test("deals past a corrected end are kept, and come back", () => {
  const game = play(start(), ron(1, 2, 2), ron(0, 3, 1));
  const bust = enter(game, ron(1, 2, 0, 1), dealId(game, 0));
  expect(sheet(bust)).toMatchObject({ ending: "bust", surplus: 1 });
  expect(enter(bust, ron(1, 2, 2), dealId(game, 0)).game).toEqual(game.game);
});

test("when the winds move, a later hand is scored again, and without a yaku nothing is final", () => {
  const game = endGame(play(start(), ron(1, 2, 2), byTiles(2, 0, SOUTH)));
  expect(sheet(game).deals[1].changes[2]).toBe(1300);
  const moved = enter(game, ron(0, 2, 2), dealId(game, 0));
  expect(sheet(moved).unresolved).toMatchObject([{ obstacle: "no-yaku" }]);
  expect(moved.game.result).toBeNull();
  expect(undo(moved).game).toEqual(game.game);
});

test("new rules score stored hands again, and a deal that they forbid is unresolved", () => {
  const red = noRiichi({ hand: "234067m345p22678s", win: "8s", dora: "1s" });
  const game = play(start(), byTiles(1, 0, red), (entry) => ({ ...entry, kind: "abortive" }));
  expect(sheet(game).deals[0].changes[1]).toBe(8000);
  const changed = sheet(changeRules(game, { preset: "jpml-a", options: {} }));
  expect(changed.deals[0].changes[1]).toBe(7700);
  expect(changed.unresolved).toMatchObject([{ obstacle: "not-in-rules" }]);
});

test("who was liable outlives switching liability off and on", () => {
  const melds = ["555z", "666z", "777z"].map((tiles) => ({ kind: "pon", tiles }) as const);
  const dragons = noRiichi({ hand: "234m99p", melds, win: "2m", dora: "" });
  const liable = (entry: Entry) =>
    changeCall(byTiles(1, 0, dragons)(entry), 1, (call) => ({ ...call, liable: 2 }));
  const off = under(play(start(), liable), { liability: "none" });
  expect(sheet(off).deals[0].changes).toEqual([-32000, 32000, 0, 0]);
  expect(sheet(under(off, {})).deals[0].changes).toEqual([-16000, 32000, -16000, 0]);
});

test("a frozen result outlives another engine and a new name, but not a correction", () => {
  const ended = endGame(play(start(), ron(1, 2, 5)));
  const standings = ended.game.result!.standings.map((each) => ({ ...each, result: 1 }));
  const old = {
    ...ended,
    game: { ...ended.game, result: { ending: "stopped", standings } },
  } as const;
  expect(sheet(rename(old, 0, "Z")).standings).toEqual(standings);
  const corrected = enter(old, ron(1, 2, 6), dealId(old, 0));
  expect(sheet(corrected).standings[1].result).toBe(47);
  expect(sheet(undo(corrected)).standings).toEqual(standings);
});

test("undo takes back each kind of action and names it, and redo does them all again", () => {
  const actions: [string, (game: GameRecord) => GameRecord][] = [
    ["record", (game) => play(game, ron(1, 2, 1))],
    ["riichi", (game) => toggleRiichi(game, 3)],
    ["record", (game) => play(game, ron(3, 0, 5))],
    ["correct", (game) => enter(game, (entry) => ({ ...entry, riichi: [2] }), dealId(game, 0))],
    ["delete", (game) => deleteDeal(game, dealId(game, 0))],
    ["rename", (game) => rename(rename(game, 0, "Z"), 0, "Zoe")],
    ["rules", (game) => under(game, { start_points: 30000 })],
    ["end", endGame],
  ];
  let game = start();
  const states = [game.game, ...actions.map(([, act]) => (game = act(game)).game)];
  for (let at = actions.length - 1; at >= 0; at--) {
    expect(last(game.undo)!.action.type).toBe(actions[at][0]);
    expect((game = undo(game)).game).toEqual(states[at]);
  }
  for (const state of states.slice(1)) expect((game = redo(game)).game).toEqual(state);
});

test("an undone deal is back in its form, and redo returns what was entered since", () => {
  const entered = changeEntry(start(), null, byTiles(1, 0, SOUTH));
  const going = changeEntry(
    enter(entered, (entry) => entry),
    null,
    ron(3, 0, 2),
  );
  expect(entryFor(undo(going), null)).toEqual(entryFor(entered, null));
  expect(entryFor(redo(undo(going)), null)).toEqual(entryFor(going, null));
});

test("raising the starting points in a game raises the return points with them", () => {
  const raised = withOption(start().game.rules, "start_points", 35000);
  expect(raised.options).toEqual({ start_points: 35000 });
  expect(changeRules(start(), raised).game.rules.options.return_points).toBe(35000);
  const chosen = withOption(raised, "return_points", 30000);
  expect(differences(chosen).options).toEqual({ start_points: 35000, return_points: 30000 });
});
