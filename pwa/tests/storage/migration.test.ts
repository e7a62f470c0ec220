/** The files in format-1/ were written by commit 79beda0. shown.json is what its screens showed. */

import { openDB } from "idb";
import { describe, expect, test } from "vitest";

import { handAtTable, outcomeOf } from "../../src/drafts/outcome";
import { rulesOf } from "../../src/drafts/rules";
import { decodeShare, type SharedHand } from "../../src/drafts/share";
import { judge } from "../../src/drafts/verdict";
import { changeRules, entryFor, rename } from "../../src/games/actions";
import { tableBefore } from "../../src/games/scoresheet";
import { newId } from "../../src/ids";
import type { Score } from "../../src/scoring";
import { exportBackup, parseBackup } from "../../src/storage/backup";
import { importBackup } from "../../src/storage/import";
import type { Library } from "../../src/storage/library";
import type { StoredGame } from "../../src/storage/records";
import { points, rulesName, signed } from "../../src/ui/text";
import { next } from "../drafts/helpers";
import { dealId, enter, ron, sheet, TENHOU } from "../games/helpers";
import backup from "./format-1/backup.json";
import database from "./format-1/database.json";
import shown from "./format-1/shown.json";
import { openLibrary } from "./helpers";

const SCAN = { id: "s", version: 1, created: 1, updated: 1, jpeg: new ArrayBuffer(4), label: "1m" };
const [MOVED_WINDS, , IN_PLAY] = Object.keys(shown.games);

async function oldDatabase(shelves: object = { ...database, scans: [SCAN] }): Promise<string> {
  const name = newId();
  const old = await openDB(name, 1, {
    upgrade(created) {
      for (const [shelf, records] of Object.entries(shelves)) {
        const store = created.createObjectStore(shelf, { keyPath: "id" });
        store.createIndex("created", "created");
        for (const record of records) store.put(record);
      }
    },
  });
  old.close();
  return name;
}

async function imported(text: string, library = openLibrary()): Promise<Library> {
  await importBackup(library, parseBackup(text));
  return library;
}

function onScreen(stored: StoredGame) {
  const { ending, scores, riichi, standings } = sheet(stored);
  const rows = standings.map(({ place, score, uma, result }, player) =>
    [place, stored.game.players[player].name, points(score), signed(uma), signed(result)].join(""),
  );
  const seats = scores.map((score, player) => points(score - (riichi.includes(player) ? 1000 : 0)));
  return { scores: ending ? [] : seats, standings: rows.sort() };
}

function payments({ draft, rules }: SharedHand): string[] {
  const { discarder, others, dealer } = (judge(draft, rulesOf(rules)) as { score: Score }).score
    .shares;
  return [discarder, others, dealer].filter(Boolean).map(points);
}

const upgraded = async () => openLibrary(await oldDatabase());

describe.each([
  ["a database", upgraded],
  ["a backup", () => imported(JSON.stringify(backup))],
  ["a new backup of that database", async () => imported(await exportBackup(await upgraded()))],
])("%s of format 1", (_, open) => {
  test("shows the scores, results and payments that it had", async () => {
    const library = await open();
    const games = (await library.list("games")).map((game) => [game.id, onScreen(game)]);
    const hands = (await library.list("hands")).map((hand) => [hand.id, payments(hand)]);
    expect(Object.fromEntries(games)).toEqual(shown.games);
    expect(Object.fromEntries(hands)).toEqual(shown.hands);
  });

  test("keeps its settings, and its house rules are on the list", async () => {
    const library = await open();
    const [rules] = await library.list("rules");
    expect(rules).toMatchObject({ preset: "tenhou", options: { open_tanyao: false } });
    expect(await library.get("settings", "settings")).toMatchObject({
      theme: "dark",
      rules: { id: rules.id },
    });
  });
});

test.each(Object.entries(shown.links))(
  "a link of format 1 pays what it paid (%#)",
  (link, paid) => {
    expect(payments(decodeShare(link)!)).toEqual(paid);
  },
);

test("rules that were a preset then are not called house rules now", async () => {
  const { game } = (await (await upgraded()).get("games", MOVED_WINDS))!;
  expect(rulesName(game.rules)).toBe("Tenhou, earlier version");
});

test("the open entry goes on at its question, and the kept scan stays", async () => {
  const library = await upgraded();
  const game = (await library.get("games", IN_PLAY))!;
  const hand = handAtTable(entryFor(game, null), 0, sheet(game));
  expect([next(hand, sheet(game).rules), hand.dora, hand.kita]).toEqual(["ura", ["9s"], 1]);
  expect(await library.list("scans")).toEqual([{ ...SCAN, version: 2 }]);
});

test("a hand keeps a value that it no longer earns only until it is opened or the rules change", async () => {
  const game = (await (await upgraded()).get("games", MOVED_WINDS))!;
  expect(sheet(game).deals.map(({ event }) => Boolean(event.calls[0]?.former))).toEqual([
    false,
    true,
    false,
    false,
  ]);
  const deal = dealId(game, 1);
  expect(outcomeOf(entryFor(game, deal), tableBefore(game.game, deal)!).obstacle).toBe("no-yaku");
  expect(sheet(changeRules(game, TENHOU)).unresolved).toMatchObject([{ obstacle: "no-yaku" }]);
});

test("old backups, earlier or later than the database, add no copy of a game", async () => {
  const library = await upgraded();
  await library.update("games", IN_PLAY, (old) => rename(enter(old!, ron(2, 1, 1)), 0, "Zoe"));
  const before = (await library.list("games")).map(({ game }) => game);
  const earlier = backup.games.map((each) => ({
    ...each,
    updated: each.updated - 1,
    game: { ...each.game, events: each.game.events.slice(0, 1), riichi: [] },
  }));
  for (const games of [backup.games, earlier])
    await imported(JSON.stringify({ ...backup, games }), library);
  expect((await library.list("games")).map(({ game }) => game)).toEqual(before);

  const other = await imported(JSON.stringify({ ...backup, games: earlier }));
  await imported(await exportBackup(library), other);
  expect((await other.list("games")).map(({ game }) => game)).toEqual(before);
});

test("an upgrade that fails leaves the database as it was", async () => {
  const games = [...database.games, { ...database.games[0], id: "z", game: null }];
  const name = await oldDatabase({ ...database, games });
  const library = openLibrary(name);
  expect([await library.list("games"), library.problem]).toEqual([[], "blocked"]);
  expect(await (await openDB(name, 1)).getAll("games")).toEqual(games);
});
