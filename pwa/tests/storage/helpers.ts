import "fake-indexeddb/auto";

import { onTestFinished } from "vitest";

import { startGame } from "../../src/games/actions";
import type { GameRecord } from "../../src/games/types";
import { newId } from "../../src/ids";
import { Library } from "../../src/storage/library";
import { enter, NAMES, TENHOU } from "../games/helpers";

export function openLibrary(name = newId()): Library {
  const library = new Library(name);
  onTestFinished(() => library.close());
  return library;
}

export const GAME = startGame(NAMES, TENHOU);

export const drawn = (game: GameRecord, tenpai = [0]): GameRecord =>
  enter(game, (entry) => ({ ...entry, kind: "exhaustive", tenpai }));

export const putGame = (library: Library, id: string, game: GameRecord) =>
  library.update("games", id, () => game);
