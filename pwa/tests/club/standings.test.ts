import { expect, test } from "vitest";

import { haveMet, playersOf, shuffled } from "../../src/club/players";
import { between, countedGames, lastEvening } from "../../src/club/standings";
import { standingsCsv, standingsOver } from "../../src/club/standings";
import { exportBackup, parseBackup } from "../../src/storage/backup";
import { importBackup } from "../../src/storage/import";
import { SETTINGS_ID, type Merged, type StoredGame } from "../../src/storage/records";
import { start } from "../games/helpers";
import { openLibrary } from "../storage/helpers";
import { EVENING, finished, stamped } from "./helpers";

const at = (hours: number, names?: string[]) =>
  stamped(finished(names), String(hours), EVENING + hours * 3_600_000);
const ids = (games: StoredGame[]) => games.map(({ id }) => id).join();

test("an evening runs past midnight, and a season takes in its first and last day", () => {
  const games = countedGames([at(3), at(-24), stamped(start(), "open"), at(0), at(1.5)]);
  expect(ids(lastEvening(games))).toBe("0,1.5,3");
  expect(lastEvening([])).toEqual([]);
  expect(ids(between(games, { from: "2026-01-31", to: "2026-01-31" }))).toBe("0,1.5");
  expect(ids(between(games, { from: "", to: "2026-01-30" }))).toBe("-24");
});

test("spellings count as one through several merges, and apart again without them", () => {
  const games = ["Zoë", "Zoe\u0308", "zoe", "Z"].map((name, n) => at(n, [name, "B", "C", "D"]));
  const merged: Merged = [
    ["Z", "zoe"],
    ["zoe", "Zoë"],
  ];
  const best = (merged: Merged) => standingsOver(games, merged)[4].players[0];
  expect(best(merged)).toMatchObject({ name: "Zoë", games: 4, total: 4 * 47 });
  expect(best([])).toMatchObject({ name: "Zoë", games: 2 });
  expect(playersOf(games, merged)).toEqual(["Zoë", "B", "C", "D"]);
  expect([haveMet(games, ["Z", "zoe"]), haveMet(games, ["Z", "B"])]).toEqual([false, true]);
});

test("merges travel in a backup, and never turn one of this device round", async () => {
  const [there, here] = [openLibrary(), openLibrary()];
  const merged: Merged = [
    ["a", "A"],
    ["b", "B"],
  ];
  await there.update("settings", SETTINGS_ID, () => ({ merged }));
  await here.update("settings", SETTINGS_ID, () => ({ merged: [["A", "a"]] }));
  const backup = parseBackup(await exportBackup(there));
  await importBackup(here, backup);
  await importBackup(here, backup);
  expect((await here.get("settings", SETTINGS_ID))!.merged).toEqual([
    ["A", "a"],
    ["b", "B"],
  ]);
});

test("the CSV keeps a name as text", () => {
  const lines = standingsCsv(standingsOver([at(0, ["=1+1", "B", "C", "D"])])[4]).split("\r\n");
  expect(lines[1]).toBe(`1,"'=1+1",1,47,47,1,0,0,0,1,1,1,0,0`);
  expect(lines[0].split(",")).toHaveLength(14);
});

test("a draw of seats can give every order", () => {
  const orders = new Set(Array.from({ length: 2000 }, () => shuffled([..."ABCD"]).join("")));
  expect(orders.size).toBe(24);
});
