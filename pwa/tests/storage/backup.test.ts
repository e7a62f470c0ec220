import { expect, test, vi } from "vitest";

import { fromHand } from "../../src/drafts/draft";
import { changeEntry, deleteDeal, endGame, rename, toggleRiichi } from "../../src/games/actions";
import { undo } from "../../src/games/history";
import type { GameRecord } from "../../src/games/types";
import { exportBackup, parseBackup } from "../../src/storage/backup";
import { importBackup } from "../../src/storage/import";
import type { Library } from "../../src/storage/library";
import { byTiles, dealId, enter, play, ron, sheet, TENHOU } from "../games/helpers";
import { drawn, GAME, openLibrary, putGame } from "./helpers";

type Edit = (game: GameRecord) => GameRecord;

const copy = async (from: Library, to: Library) =>
  importBackup(to, parseBackup(await exportBackup(from)));
const change = (library: Library, edit: Edit) => library.update("games", "g", (old) => edit(old!));
const games = async (library: Library) => (await library.list("games")).map(({ game }) => game);
const PLAYED = play(GAME, ron(1, 2, 1), ron(3, 0, 2));
const NOTHING = { games: 0, forks: 0, hands: 0, rules: 0 };

async function twoDevices() {
  const [here, there] = [openLibrary(), openLibrary()];
  await putGame(here, "g", PLAYED);
  await copy(here, there);
  return [here, there];
}

test("all goes to another device, whose own settings stay, and a second import adds nothing", async () => {
  const [old, fresh] = [openLibrary(), openLibrary()];
  const draft = fromHand({ hand: "123m", seat: "W" });
  const house = { preset: "wrc", options: { kiriage: false }, name: "Club" } as const;
  await putGame(old, "g", endGame(PLAYED));
  await old.update("hands", "h", () => ({ draft, rules: GAME.game.rules }));
  await old.update("rules", "r", () => house);
  await old.update("settings", "settings", () => ({
    theme: "dark",
    language: "ja",
    keepScans: true,
    rules: { ...house, id: "r" },
  }));
  await fresh.update("settings", "settings", () => ({ theme: "light", rules: TENHOU }));
  expect(await copy(old, fresh)).toEqual({ games: 1, forks: 0, hands: 1, rules: 1 });
  expect(await copy(old, fresh)).toEqual(NOTHING);
  expect(await games(fresh)).toEqual(await games(old));
  expect(await fresh.list("hands")).toEqual(await old.list("hands"));
  expect(await fresh.list("rules")).toEqual(await old.list("rules"));
  const { theme, language, keepScans, rules } = (await fresh.get("settings", "settings"))!;
  expect([theme, language, keepScans, rules]).toEqual(["light", "ja", undefined, TENHOU]);
});

const EDITS: Record<string, Edit> = {
  "a deal": drawn,
  "a new name": (game) => rename(game, 0, "Zoe"),
  "a correction": (game) => enter(game, ron(1, 2, 5), dealId(game, 0)),
  "a deletion": (game) => deleteDeal(game, dealId(game, 0)),
  "an undo": undo,
  "a riichi": (game) => toggleRiichi(game, 2),
};

test.each(Object.keys(EDITS))(
  "%s travels, and an older file does not take it back",
  async (name) => {
    const [here, there] = await twoDevices();
    const older = await exportBackup(here);
    await change(here, EDITS[name]);
    expect(await copy(here, there)).toEqual({ ...NOTHING, games: 1 });
    expect(await importBackup(there, parseBackup(older))).toEqual(NOTHING);
    expect(await copy(there, here)).toEqual(NOTHING);
    expect(await games(there)).toEqual(await games(here));
    await change(there, undo);
    expect(await games(there)).toEqual([PLAYED.game]);
  },
);

test("changes to different parts on two devices come together in one game", async () => {
  const [here, there] = await twoDevices();
  await change(here, (game) => EDITS["a correction"](EDITS["a new name"](game)));
  await change(there, endGame);
  await copy(here, there);
  await copy(there, here);
  const [merged, ...others] = await games(here);
  expect([others, await games(there)]).toEqual([[], [merged]]);
  expect(merged.players[0].name).toBe("Zoe");
  expect(merged.result!.standings.map(({ score }) => score)).toEqual([23000, 33000, 17000, 27000]);
});

test("two next deals are never added up: both forms are kept, and never more than two", async () => {
  const [here, there] = await twoDevices();
  await change(here, drawn);
  await change(there, (game) => drawn(game, [1]));
  expect(await copy(there, here)).toEqual({ ...NOTHING, games: 1, forks: 1 });
  for (const name of ["X", "Y", "Z"]) {
    await change(there, (game) => rename(game, 0, name));
    await copy(there, here);
    await copy(here, there);
  }
  for (const library of [here, there]) {
    const forms = (await library.list("games")).map((each) => [
      sheet(each).deals.length,
      each.game.players[0].name,
    ]);
    expect(forms.sort()).toEqual([
      [3, "A"],
      [3, "Z"],
    ]);
  }
});

test("an open entry travels, and one that is open here outlives an import", async () => {
  const [here, there] = await twoDevices();
  const open: Edit = (game) => changeEntry(game, null, byTiles(1, 0, fromHand({ hand: "123m" })));
  await change(here, open);
  await copy(here, there);
  const { entries } = (await here.get("games", "g"))!;
  expect((await there.get("games", "g"))!.entries).toEqual(entries);
  await change(there, (game) => ({ ...rename(game, 0, "Zoe"), entries: [] }));
  await copy(there, here);
  expect((await here.get("games", "g"))!.entries).toEqual(entries);
});

const stamp = { id: "g", created: 1, updated: 1 };
const stored = { ...stamp, ...PLAYED };
const FILE = { format: "mjbuild-backup", version: 2, games: [stored], hands: [], rules: [] };
const withGame = (change: object) => ({
  ...FILE,
  games: [{ ...stored, game: { ...stored.game, ...change } }],
});
const [deal] = PLAYED.game.events;
const withDeal = (change: object) => withGame({ events: [{ ...deal, ...change }] });
const riichi = (id: string) => ({ id, type: "riichi", player: 1 });

test("a file may hold each of the table's other events", () => {
  const fine = { id: "a", type: "adjustment", reason: "Late", results: [-5, 0, 0, 0] };
  const events = [fine, { id: "b", type: "time", more: 0 }, deal];
  const [game] = parseBackup(JSON.stringify(withGame({ events }))).games;
  expect(sheet(game)).toMatchObject({ ending: "time", standings: { 0: { penalty: -5 } } });
});

test.each([
  ["a photo", "\xff\xd8\xff", "not-a-backup"],
  ["other JSON", "null", "not-a-backup"],
  ["a cut-off file", JSON.stringify(FILE).slice(0, 200), "damaged"],
  ["a later format", { ...FILE, version: 3 }, "newer"],
  ["no list of games", { ...FILE, games: {} }, "damaged"],
  ["an empty game", { ...FILE, games: [stored, null] }, "damaged"],
  ["an impossible date", { ...FILE, games: [{ ...stored, created: 1e300 }] }, "damaged"],
  ["an id that is a path", { ...FILE, games: [{ ...stored, id: "a/b" }] }, "damaged"],
  ["a bad clock", { ...FILE, games: [{ ...stored, clock: { a: "1" } }] }, "damaged"],
  ["an unknown theme", { ...FILE, settings: { theme: "Dark" } }, "damaged"],
  ["a bad hand", { ...FILE, hands: [{ ...stamp, hand: { hand: "12x" } }] }, "damaged"],
  ["too few players", withGame({ players: [{ name: "A" }] }), "damaged"],
  ["one event twice", withGame({ events: [deal, deal] }), "damaged"],
  ["one riichi twice", withGame({ events: [riichi("a"), riichi("b")] }), "damaged"],
  [
    "a result without standings",
    withGame({ result: { ending: "bust", standings: [] } }),
    "damaged",
  ],
  ["a winner who dealt in", withDeal({ from: 1 }), "damaged"],
  ["a chombo by nobody", withDeal({ kind: "chombo" }), "damaged"],
])("%s is refused", (_, file, reason) => {
  const text = typeof file === "string" ? file : JSON.stringify(file);
  expect(() => parseBackup(text)).toThrow(expect.objectContaining({ reason }));
});

test("an import that does not fit writes nothing", async () => {
  const library = openLibrary();
  const put = IDBObjectStore.prototype.put;
  const spy = vi.spyOn(IDBObjectStore.prototype, "put");
  spy.mockImplementation(function (this: IDBObjectStore, record) {
    if (this.name === "settings") throw new DOMException("", "QuotaExceededError");
    return put.call(this, record);
  });
  await expect(importBackup(library, parseBackup(JSON.stringify(FILE)))).rejects.toThrow(
    DOMException,
  );
  spy.mockRestore();
  expect(await library.list("games")).toEqual([]);
});
