import { endGame, startGame } from "../../src/games/actions";
import type { GameRecord } from "../../src/games/types";
import type { StoredGame } from "../../src/storage/records";
import { play, ron, TENHOU } from "../games/helpers";

export const EVENING = new Date(2026, 0, 31, 22).getTime();

export const stamped = (record: GameRecord, id = "g", created = EVENING): StoredGame => ({
  ...record,
  id,
  version: 2,
  created,
  updated: created + 1,
});

/** The first of the names wins a mangan from the second, and the game ends. */
export const finished = (names = ["A", "B", "C", "D"]) =>
  endGame(play(startGame(names, TENHOU), ron(0, 1, 5)));
