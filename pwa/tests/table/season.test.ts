import { expect, test } from "vitest";

import { gameState, needsToMoveUp, parseGame, seasonStandings } from "../../src/table";

const game = (...events: object[]) =>
  parseGame({ version: 1, players: [..."ABCD"], rules: { preset: "wrc" }, events });
const MANGAN = { type: "deal", wins: [{ winner: 1, from: 2, han: 5 }] };

test("frozen results count in place of computed ones", () => {
  const played = game(MANGAN, { type: "end" });
  const state = gameState(played);
  const standings = state.standings.map((each, seat) => ({
    ...each,
    place: 4 - seat,
    result: 2 * seat - 3,
  }));
  const { ids, players } = seasonStandings([
    { id: "old", game: played, state: { ...state, standings } },
    { id: "open", game: game(MANGAN) },
    { id: "new", game: played },
  ])[4];
  expect(ids).toEqual(["old", "new"]);
  expect(players[0]).toMatchObject({ name: "B", total: 22, places: [1, 0, 1, 0], winRate: 1 });
});

test("a ron from the leader needs half as much as one from another player", () => {
  const { place, ron, tsumo } = needsToMoveUp(game(MANGAN), 0);
  expect(place).toBe(2);
  expect(ron.map((need) => need?.payment.points)).toEqual([undefined, 4500, 8000, 8000]);
  expect(tsumo?.payment.shares).toEqual({ discarder: 0, dealer: 2900, others: 1500 });
});
