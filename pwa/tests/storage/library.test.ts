import { afterEach, expect, test, vi } from "vitest";

import type { Library } from "../../src/storage/library";
import { drawn, GAME, openLibrary, putGame } from "./helpers";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

const addDraw = (library: Library) => library.update("games", "g", (old) => drawn(old!));
const deals = async (library: Library) => (await library.get("games", "g"))?.game.events.length;
const refuse = (name: string) => () => {
  throw new DOMException("", name);
};

test("changes made at once in two tabs all count, and each tab hears of the other's", async () => {
  const [one, two] = [openLibrary("tabs"), openLibrary("tabs")];
  const heard = new Promise<void>((resolve) => two.watch(resolve));
  await putGame(one, "g", GAME);
  await heard;
  await Promise.all([one, two, one, two, two].map(addDraw));
  expect(await deals(one)).toBe(5);
});

test("a change that throws leaves the record and is no fault of the store", async () => {
  const library = openLibrary();
  await putGame(library, "g", drawn(GAME));
  await expect(library.update("games", "g", () => JSON.parse("{"))).rejects.toThrow(SyntaxError);
  expect([await deals(library), library.problem]).toEqual([1, null]);
});

test("a full store is reported, and what it refused is written once there is room", async () => {
  const library = openLibrary("full");
  await putGame(library, "g", GAME);
  const put = vi.spyOn(IDBObjectStore.prototype, "put");
  put.mockImplementation(refuse("QuotaExceededError"));
  await addDraw(library);
  await addDraw(library);
  expect([await deals(library), library.problem]).toEqual([2, "full"]);
  expect(await deals(openLibrary("full"))).toBe(0);
  put.mockRestore();
  await library.update("settings", "settings", () => ({ theme: "dark" }));
  expect([await deals(openLibrary("full")), library.problem]).toEqual([2, null]);
});

test("with a blocked store everything goes on in memory", async () => {
  vi.spyOn(indexedDB, "open").mockImplementation(refuse("SecurityError"));
  const library = openLibrary();
  await putGame(library, "g", GAME);
  await addDraw(library);
  expect([await deals(library), library.problem]).toEqual([1, "blocked"]);
  expect(await library.list("games")).toHaveLength(1);
});

test("without IndexedDB everything goes on in memory", async () => {
  vi.stubGlobal("indexedDB", undefined);
  const library = openLibrary();
  await putGame(library, "g", GAME);
  await addDraw(library);
  expect([await deals(library), library.problem]).toEqual([1, "blocked"]);
});

test("a store that never answers is waited for once, and then play goes on", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  vi.spyOn(indexedDB, "open").mockImplementation(() => new IDBOpenDBRequest());
  const library = openLibrary();
  const first = putGame(library, "g", GAME);
  await vi.advanceTimersByTimeAsync(10_000);
  await first;
  await addDraw(library);
  expect([await deals(library), library.problem]).toEqual([1, "blocked"]);
});

test("a list gives the newest first, up to its limit", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const library = openLibrary();
  for (const id of "bdac") {
    vi.advanceTimersByTime(1000);
    await putGame(library, id, GAME);
  }
  await library.update("games", "a", () => null);
  expect((await library.list("games", 2)).map(({ id }) => id)).toEqual(["c", "d"]);
});

test("a lost connection is opened again without a word", async () => {
  const library = openLibrary();
  await putGame(library, "g", GAME);
  vi.spyOn(IDBDatabase.prototype, "transaction").mockImplementationOnce(refuse("UnknownError"));
  await addDraw(library);
  expect([await deals(library), library.problem]).toEqual([1, null]);
});

test("while the store does not answer, the open game goes on and no other is harmed", async () => {
  const library = openLibrary("away");
  await putGame(library, "g", GAME);
  await putGame(library, "other", GAME);
  await deals(library);
  const transaction = vi.spyOn(IDBDatabase.prototype, "transaction");
  transaction.mockImplementation(refuse("UnknownError"));
  await addDraw(library);
  await library.update("games", "other", (old) => old ?? null);
  transaction.mockRestore();
  await addDraw(library);
  expect(await deals(openLibrary("away"))).toBe(2);
  expect(await library.count("games")).toBe(2);
});
