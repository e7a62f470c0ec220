import { describe, expect, test } from "vitest";

import { InputError, resolveRules, type Preset, type Rules } from "../../src/scoring";
import { gameState, parseGame, type Deal, type Game } from "../../src/table";

const NAMES = ["A", "B", "C", "D"];
function start(preset: Preset = "tenhou", options: Partial<Rules> = {}): Game {
  const players = NAMES.slice(0, resolveRules(preset).players);
  return parseGame({ version: 1, players, rules: { preset, options }, events: [] });
}
type DealEntry = Omit<Deal, "type">;
const ron = (winner: number, from: number, han: number): DealEntry => ({
  wins: [{ winner, from, han, fu: 30, yakuman: 0 }],
});
const addDeal = (game: Game, deal: DealEntry): Game =>
  parseGame({ ...game, events: [...game.events, { type: "deal", ...deal }] });

describe("importing", () => {
  const game = addDeal(start(), { ...ron(1, 0, 2), riichi: [1] });
  const withDeal = (deal: object) => ({ ...game, events: [{ type: "deal", ...deal }] });
  const win = { winner: 1, from: 0, han: 1, fu: 30 };

  test("a stored game comes back as it was, without foreign keys", () => {
    expect(parseGame(JSON.parse(JSON.stringify({ ...game, extra: 1 })))).toEqual(game);
  });

  test("a game holds all of its options", () => {
    expect(start("ema", { length: "east" }).rules.options).toEqual({
      ...resolveRules("ema"),
      length: "east",
    });
  });

  test.each([
    "game",
    { ...game, version: 2 },
    { ...game, players: ["A"] },
    { ...game, players: [1, 2, 3, 4] },
    { ...game, riichi: [4] },
    { ...game, events: [{ type: "bonus" }] },
    { ...game, events: new Array(100_000).fill(game.events[0]) },
    withDeal({}),
    withDeal({ wins: [win], chombo: [2] }),
    withDeal({ wins: [win], riichi: [1, 1] }),
    withDeal({ wins: [win, win] }),
    withDeal({ wins: [win, { ...win, winner: 2, from: 3 }] }),
    withDeal({ wins: [{ ...win, from: 1 }] }),
    withDeal({ wins: [{ ...win, han: 0 }] }),
    withDeal({ wins: [{ ...win, fu: 35 }] }),
    withDeal({ wins: [{ ...win, liable: 2 }] }),
    withDeal({ wins: [{ ...win, hand: { hand: "<img>" } }] }),
    withDeal({ draw: { kind: "nagashi" } }),
  ])("a damaged one is refused (%#)", (value) => {
    expect(() => parseGame(value)).toThrow(InputError);
  });
});

test.each(["tenhou", "majsoul", "mleague", "ema", "majsoul-sanma"] as const)(
  "random %s games end, keep their points, and have results that sum to zero",
  (preset) => {
    let seed = 1;
    const below = (n: number) => (seed = (seed * 48271) % 2147483647) % n;
    for (let games = 0; games < 60; games++) {
      const rounded = games % 2 === 0;
      let game = start(preset, { rounded, length: "east" });
      const { players, start_points } = gameState(game).rules;
      while (!gameState(game).ending) {
        const winner = below(players);
        const drawn: DealEntry = {
          draw: { kind: "exhaustive", tenpai: [winner] },
          riichi: [winner],
        };
        game = addDeal(game, below(2) ? drawn : ron(winner, (winner + 1) % players, 1 + below(5)));
      }
      const { standings } = gameState(game);
      expect(standings.reduce((sum, { score }) => sum + score, 0)).toBe(players * start_points);
      expect(standings.reduce((sum, { result }) => sum + result, 0)).toBeCloseTo(0);
      if (rounded) expect(standings.every(({ result }) => Number.isInteger(result))).toBe(true);
    }
  },
);
