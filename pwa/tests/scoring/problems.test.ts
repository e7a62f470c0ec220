import { expect, test } from "vitest";

import ja from "../../../scoring/mjscoring/data/languages/ja.json";
import {
  ENGLISH,
  InputError,
  decideRons,
  describeProblem,
  resolveRules,
  ruleWarnings,
} from "../../src/scoring";
import { parseGame } from "../../src/table";

function problemOf(act: () => unknown) {
  try {
    act();
  } catch (error) {
    if (error instanceof InputError) return error.problem;
  }
  throw new Error("nothing was refused");
}

test("a player reads an option's label, not its key", () => {
  const problem = problemOf(() => resolveRules("wrc", { start_points: 30001 }));
  expect(describeProblem(problem, ENGLISH)).toBe("Starting points must be a multiple of 1000");
  expect(describeProblem(problem, ja)).toBe("配給原点は1000の倍数にしてください");
});

test("a key that no form shows is not named", () => {
  const problem = problemOf(() => parseGame({ version: 1, rules: { preset: 7 } }));
  expect(describeProblem(problem, ja)).toBe("データが壊れています");
});

test("a problem in a game names its deal", () => {
  const events = [{ type: "time" }, { type: "final-scores", scores: [30000, 30000, 30000, 29000] }];
  const game = { version: 1, players: [..."ABCD"], rules: { preset: "wrc" }, events };
  expect(
    describeProblem(
      problemOf(() => parseGame(game)),
      ja,
    ),
  ).toBe("2番目の記録：点数と供託の合計が120000ではなく119000です");
});

test("likely slips in the rules are remarked on", () => {
  const codes = (changes: object) =>
    ruleWarnings(resolveRules("majsoul", changes)).map((w) => w.code);
  expect(codes({ start_points: 30000, uma: [0.1, 0.2, 0, -0.3] })).toEqual([]);
  expect(codes({ uma: [15, 5, -5, 15] })).toEqual(["uma-sum"]);
  expect(codes({ start_points: 30000, return_points: 25000 })).toEqual(["negative-oka"]);
});

test("the head bump goes to the first caller in turn from the discarder", () => {
  expect(decideRons([3, 1], 0, resolveRules("mleague"))).toEqual({ paid: [1], bumped: [3] });
  expect(decideRons([1, 3], 2, resolveRules("mleague"))).toEqual({ paid: [3], bumped: [1] });
  expect(decideRons([1, 3], 2, resolveRules("tenhou"))).toEqual({ paid: [3, 1], bumped: [] });
  expect(decideRons([0, 1, 3], 2, resolveRules("tenhou"))).toEqual({ paid: [], bumped: [] });
});
