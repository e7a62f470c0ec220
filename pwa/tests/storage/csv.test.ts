import { expect, test } from "vitest";

import { resultsCsv, textCell } from "../../src/storage/csv";
import { endGame, rename } from "../../src/games/actions";
import { drawn, GAME } from "./helpers";

test.each(["=1+1", "+1", "-x", "@a", "\t=1", "＝1", "007", "1/2", "TRUE", "May 5", "R5.1.2"])(
  "%j stays text in a spreadsheet",
  (name) => expect(textCell(name).startsWith(`"'`)).toBe(true),
);

test.each(["Aki", "Player 1", "May", "山田", "Mary-Jo"])("%s is left as it is", (name) => {
  expect(textCell(name)).toBe(`"${name}"`);
});

test("a formula after another separator is disarmed too", () => {
  expect(textCell("a;=1+1")).toBe(`"a;'=1+1"`);
});

test("results have a row for each player, with numbers as numbers", () => {
  const game = endGame(drawn(rename(GAME, 0, 'A "Ace", Jr')));
  const created = new Date(2026, 0, 31, 19, 5).getTime();
  const rows = resultsCsv([{ id: "g", version: 2, created, updated: created, ...game }]);
  expect(rows.split("\r\n").slice(0, 3)).toEqual([
    "\uFEFFdate,game,rules,finished,seat,player,place,score,uma,penalty,result",
    '2026-01-31 19:05,1,tenhou,yes,1,"A ""Ace"", Jr",1,28000,20,0,38',
    '2026-01-31 19:05,1,tenhou,yes,2,"B",2,24000,10,0,4',
  ]);
});
