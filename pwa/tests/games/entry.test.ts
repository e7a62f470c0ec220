import { expect, test } from "vitest";

import { setRiichi } from "../../src/drafts/conditions";
import { fromHand, type Draft } from "../../src/drafts/draft";
import { callOf, changeCall, takeParked, toggleWinner, withHand } from "../../src/drafts/entry";
import { withSource, withValue, withWinners, type Entry } from "../../src/drafts/entry";
import { handAtTable, liablePayments, outcomeOf, winnersOf } from "../../src/drafts/outcome";
import { judge } from "../../src/drafts/verdict";
import { changeEntry, entryFor, recordEntry, toggleRiichi } from "../../src/games/actions";
import type { GameRecord } from "../../src/games/types";
import { settle } from "../../src/scoring";
import { next, TENHOU } from "../drafts/helpers";
import { byTiles, dealId, enter, noRiichi, play, ron, sheet, start, won } from "./helpers";

const TILES = { hand: "234m456p23455678s", win: "2m", dora: "" };
const PINFU = fromHand(TILES);
const IN_RIICHI = fromHand({ ...TILES, flags: ["riichi"], ura: "" });
const drawn = (entry: Entry): Entry => ({ ...entry, kind: "exhaustive" });

function rons(game: GameRecord, winners: number[], from: number, hand: Draft): Entry {
  const marked = won(winners, from)(entryFor(game, null));
  return winners.reduce((entry, winner) => withHand(entry, winner, hand), marked);
}

function changes(game: GameRecord, entry: Entry) {
  const { deal, obstacle } = outcomeOf(entry, sheet(game));
  return obstacle ?? settle(deal, sheet(game).position, sheet(game).rules).changes;
}

test("the table fills in the conditions, and asks about a riichi that it has not seen", () => {
  const game = toggleRiichi(play(start(), drawn), 2);
  const entry = rons(game, [2, 3], 0, PINFU);
  const hand = (winner: number) => handAtTable(entry, winner, sheet(game));
  expect(hand(2)).toMatchObject({ seat: "S", round: "E", honba: 1, sticks: 1 });
  expect([next(hand(2)), next(hand(3)), changes(game, entry)]).toEqual([
    "ura",
    "how",
    "unanswered",
  ]);
});

test("a riichi is stored once, wherever it is said", () => {
  const game = changeEntry(start(), null, byTiles(1, 0, IN_RIICHI));
  expect(JSON.stringify([game.game.events, game.entries]).match(/"riichi"[,\]]/g)).toHaveLength(1);
  expect(sheet(recordEntry(game, null)).deals[0].deal).toMatchObject({
    riichi: [1],
    wins: [{ han: 3 }],
  });
  expect(sheet(recordEntry(toggleRiichi(game, 1), null)).scores).toEqual([
    23000, 27000, 25000, 25000,
  ]);
  const none = (entry: Entry) => withHand(entry, 1, setRiichi(IN_RIICHI, "none", TENHOU));
  expect(changeEntry(game, null, none).game.events).toEqual([]);
});

test("a declared riichi with an open hand is shown as a conflict", () => {
  const game = toggleRiichi(start(), 1);
  const melds = [{ kind: "chi", tiles: "678s" }] as const;
  const entry = rons(game, [1], 0, fromHand({ ...TILES, hand: "234m456p23455s", melds }));
  expect(changes(game, entry)).toBe("impossible-conditions");
});

test.each(["tenhou", "majsoul", "ema"] as const)(
  "each hand of a double ron shows what %s really pays for it",
  (preset) => {
    const game = play(toggleRiichi(start(preset), 0), drawn);
    const entry = rons(game, [1, 3], 2, IN_RIICHI);
    for (const winner of [1, 3]) {
      expect(judge(handAtTable(entry, winner, sheet(game)), sheet(game).rules)).toMatchObject({
        score: { total: Number(changes(game, entry)[winner]) + 1000 },
      });
    }
  },
);

test("a second ron needs two han from the fifth honba on, though it is paid no honba", () => {
  const abort = (entry: Entry): Entry => ({ ...entry, kind: "abortive" });
  const game = play(start("tenhou", { least_han: "two-from-five-honba" }), ...Array(5).fill(abort));
  const both = withValue(won([1, 2], 0)(entryFor(game, null)), 1, { han: 2, fu: 30 });
  const oneHan = noRiichi({ ...TILES, hand: "123m456p23455678s", win: "1m" });
  expect(changes(game, withHand(both, 2, oneHan))).toBe("no-yaku");
});

test("two rons have the same dora and ura, and a new picture clears neither", () => {
  const game = start();
  const first = rons(game, [1, 2], 0, { ...IN_RIICHI, dora: ["1m"], ura: ["3p"] });
  const second = withHand(first, 2, { ...IN_RIICHI, dora: ["9m"], ura: ["8p"] });
  const scanned = withHand(second, 2, fromHand({ hand: TILES.hand }));
  for (const winner of [1, 2]) {
    expect(handAtTable(scanned, winner, sheet(game))).toMatchObject({ dora: ["9m"], ura: ["8p"] });
  }
});

test.each([[[1, 3]], [[3, 1]]])(
  "head bump decides between %j, and nobody gets another's han",
  (order) => {
    const game = start("mleague");
    const first = withValue(won([order[0]], 0)(entryFor(game, null)), order[0], { han: 5 });
    const both = toggleWinner(first, order[1], 4);
    expect(callOf(both, order[1])!.value).toBeNull();
    expect(winnersOf(both, sheet(game).rules)).toEqual({ paid: [1], bumped: [3] });
    expect(changes(game, withValue(both, 1, { han: 1, fu: 30 }))).toEqual([-1000, 1000, 0, 0]);
  },
);

test("three rons abort a Tenhou deal", () => {
  const three = (entry: Entry) => [1, 2, 3].reduce((old, p) => toggleWinner(old, p, 4), entry);
  expect(sheet(play(start(), three)).deals[0].deal.draw).toEqual({ kind: "abortive" });
});

test("fu that a change from tsumo to ron rules out must be chosen again", () => {
  const entry = withValue(won([1], "tsumo")(entryFor(start(), null)), 1, { han: 2, fu: 20 });
  expect(changes(start(), entry)).toEqual([-700, 1500, -400, -400]);
  expect(changes(start(), withSource(entry, 0))).toBe("unanswered");
});

test("a hand outlives marking another winner, and can be handed to that winner", () => {
  const entry = rons(start(), [1], 0, noRiichi(TILES));
  const other = withWinners(entry, [2]);
  expect(callOf(other, 2)!.hand).toBeNull();
  expect(withWinners(other, [1])).toEqual(entry);
  expect(next(handAtTable(takeParked(other, 2, 1), 2, sheet(start())))).toBe("how");
});

test("correcting a past deal leaves the hand that is being entered, and looking stores nothing", () => {
  const game = changeEntry(play(start(), ron(1, 2, 1)), null, byTiles(3, 0, PINFU));
  expect(changeEntry(game, dealId(game, 0), (entry) => entry)).toEqual(game);
  expect(enter(game, ron(1, 2, 2), dealId(game, 0)).entries).toEqual(game.entries);
});

test("an entry is recorded once, and a past deal that is saved unchanged stays as it was", () => {
  const once = play(start(), byTiles(1, 0, noRiichi(TILES)));
  expect(sheet(once).scores).toEqual([23000, 27000, 25000, 25000]);
  expect(recordEntry(once, null)).toEqual(once);
  expect(recordEntry(once, dealId(once, 0))).toEqual(once);
});

test("a winning tile that was never asked is not stored", () => {
  const game = play(start(), byTiles(1, 0, noRiichi({ hand: "1133m5577p2299s77z", dora: "" })));
  expect(sheet(game).deals[0].event.calls[0].hand).not.toHaveProperty("win");
});

test("with a liable player the hand shows what the table charges", () => {
  const game = play(start(), (entry) => ({ ...entry, kind: "abortive" }));
  const entry = changeCall(ron(1, 0, 0, 1)(entryFor(game, null)), 1, (call) => ({
    ...call,
    liable: 2,
  }));
  expect(liablePayments(entry, 1, sheet(game))).toEqual([16000, 0, 16300, 0]);
  expect(changes(game, entry)).toEqual([-16000, 32300, -16300, 0]);
});

test("a player in riichi is tenpai at a draw", () => {
  expect(sheet(play(toggleRiichi(start(), 3), drawn)).deals[0].deal.draw!.tenpai).toEqual([3]);
});
