import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { expect, test } from "vitest";

import { decodeGame, encodeGame, hasHands, withoutHands } from "../../src/club/link";
import { countedGames } from "../../src/club/standings";
import { seal, unseal } from "../../src/drafts/share";
import { endGame, rename, toggleRiichi } from "../../src/games/actions";
import { adjust, callTime, setFinalScores } from "../../src/games/table";
import type { GameRecord } from "../../src/games/types";
import { parseBackup } from "../../src/storage/backup";
import { importGame } from "../../src/storage/import";
import type { StoredGame } from "../../src/storage/records";
import { byTiles, dealId, enter, noRiichi, play, ron, start } from "../games/helpers";
import backup from "../storage/format-1/backup.json";
import { drawn, openLibrary } from "../storage/helpers";
import { finished, stamped } from "./helpers";

const HAND = noRiichi({ hand: "234m406p23466678s", win: "2m", dora: "1z" });
const LATE = { type: "adjustment", reason: "遅刻 <b>", results: [0, -5, 0, 0] } as const;
const sent = (stored: StoredGame) => decodeGame(encodeGame(stored))!;
const withHands = () => endGame(play(start(), byTiles(1, 2, HAND), ron(3, 0, 2)));

test("every kind of entry arrives as it was, with its ids and revisions", () => {
  let game = rename(start("wrc", { yakitori: 10 }), 0, '山田 😀 "#/gather/');
  game = drawn(toggleRiichi(play(game, byTiles(1, 2, HAND), ron(0, 3, 0, 1)), 2));
  game = enter(game, (entry) => ({ ...entry, kind: "chombo", culprits: [3] }));
  game = play(callTime(adjust(game, "late", LATE), 0), ron(2, 1, 3));
  const scores = { type: "final-scores", scores: [-100, 50100, 24000, 25000], sticks: 1 } as const;
  for (const stored of [stamped(game), stamped(setFinalScores(start(), scores))]) {
    const { id, created, updated, game, clock } = stored;
    const { result: _, ...revisions } = stored.revisions;
    expect(game.result).not.toBeNull();
    expect(sent(stored)).toMatchObject({ id, created, updated, game, clock, revisions });
  }
});

test("the games of format 1 keep their results, with their hands and without", () => {
  const games = countedGames(parseBackup(JSON.stringify(backup)).games);
  expect(games.length).toBeGreaterThan(0);
  for (const stored of games) {
    expect(sent(stored).game.result).toEqual(stored.game.result);
    const bare = sent({ ...stored, game: withoutHands(stored.game) }).game;
    expect([hasHands(bare), bare.result]).toEqual([false, stored.game.result]);
  }
});

test("a link that is cut or altered anywhere is refused", () => {
  const link = encodeGame(stamped(finished()));
  for (let at = 0; at < link.length; at++) {
    const other = link[at] === "a" ? "b" : "a";
    expect(decodeGame(link.slice(0, at))).toBeNull();
    expect(decodeGame(link.slice(0, at) + other + link.slice(at + 1))).toBeNull();
  }
  expect(decodeGame(`${link}).`)).not.toBeNull();
});

test("a whole link to what is no game is refused", () => {
  const inflate = (bytes: string) => strFromU8(inflateSync(strToU8(bytes, true)));
  const json = unseal(encodeGame(stamped(finished())), inflate)!;
  const sealed = (text: string) => seal(strFromU8(deflateSync(strToU8(text)), true));
  expect(decodeGame(sealed(json))).not.toBeNull();
  const wrong = [
    json.replace('"A"', "7"),
    json.replace('"g"', '"../g"'),
    "[]",
    " ".repeat(2e6) + json,
  ];
  expect(wrong.map((text) => decodeGame(sealed(text)))).toEqual([null, null, null, null]);
});

test("a game counts once, and its correction replaces it in whichever order they come", async () => {
  const first = finished();
  const corrected = enter(first, ron(2, 1, 5), dealId(first, 0));
  for (const [order, outcomes] of [
    [
      [first, first, corrected, first],
      ["added", "known", "replaced", "known"],
    ],
    [
      [corrected, first],
      ["added", "known"],
    ],
  ] as [GameRecord[], string[]][]) {
    const library = openLibrary();
    for (const [at, game] of order.entries()) {
      expect(await importGame(library, sent(stamped(game)))).toBe(outcomes[at]);
    }
    expect((await library.list("games")).map(({ game }) => game)).toEqual([corrected.game]);
  }
});

test("the organiser's penalty outlives the table's correction", async () => {
  const [library, first] = [openLibrary(), finished()];
  await importGame(library, sent(stamped(first)));
  await library.update("games", "g", (old) => adjust(old!, "late", LATE));
  const corrected = enter(first, ron(2, 1, 5), dealId(first, 0));
  expect(await importGame(library, sent(stamped(corrected)))).toBe("replaced");
  const { game } = (await library.get("games", "g"))!;
  expect(game.result).toEqual(adjust(corrected, "late", LATE).game.result);
});

test("of a game that both changed in one place, only the later form counts", async () => {
  const [library, first] = [openLibrary(), finished()];
  await importGame(library, sent(stamped(first)));
  await library.update("games", "g", (old) => rename(old!, 0, "Here"));
  const theirs = { ...stamped(rename(first, 0, "There")), updated: Date.now() + 1000 };
  expect(await importGame(library, sent(theirs))).toBe("forked");
  expect(await importGame(library, sent(theirs))).toBe("known");
  const counted = countedGames(await library.list("games"));
  expect(counted.map(({ game }) => game.players[0].name)).toEqual(["There"]);
});

test("a game that comes back without its hands does not take them from the table's phone", async () => {
  const [library, own] = [openLibrary(), withHands()];
  await library.update("games", "g", () => own);
  const theirs = adjust(sent({ ...stamped(own), game: withoutHands(own.game) }), "late", LATE);
  expect(hasHands(theirs.game)).toBe(false);
  expect(await importGame(library, sent(stamped(theirs)))).toBe("replaced");
  expect((await library.get("games", "g"))!.game).toEqual(adjust(own, "late", LATE).game);
});
