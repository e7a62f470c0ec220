/** For the tests: reads a JSON list of game records, and writes all that the table makes of them. */

import { json } from "node:stream/consumers";

import type { Fields } from "../scoring/fields";
import { isLastDeal, needsToMoveUp } from "../table/needs";
import { gameFromRecord } from "../table/replay";
import { seasonStandings } from "../table/season";
import { gameState } from "../table/state";

/** `riichi` is who has declared it in the deal in progress. */
const input = (await json(process.stdin)) as { record: Fields; riichi?: number[] }[];
const games = input.map(({ record, riichi = [] }) => ({
  id: String(record.id),
  game: { ...gameFromRecord(record), riichi },
}));

const states = games.map(({ game }) => {
  const state = gameState(game);
  const needs = state.ending ? null : game.players.map((_, player) => needsToMoveUp(game, player));
  return { ...state, lastDeal: isLastDeal(state), needs };
});
console.log(JSON.stringify({ states, seasons: seasonStandings(games) }));
