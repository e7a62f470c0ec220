/** Which of the stored games count for the standings, and the standings as CSV. */

import { scoresheetOf } from "../games/scoresheet";
import { csvText, localTime, textCell } from "../storage/csv";
import { familyOf, type Dates, type Merged, type StoredGame } from "../storage/records";
import { seasonStandings, type Season } from "../table/season";
import { speller } from "./players";

/** Longer than any game and its break, and shorter than a night. */
const EVENING_GAP_MS = 6 * 3_600_000;

/** The finished games, oldest first. Of a game's forms, the one that was changed last counts. */
export function countedGames(stored: readonly StoredGame[]): StoredGame[] {
  const byChange = stored.filter(({ game }) => game.result).sort((a, b) => a.updated - b.updated);
  const once = new Map(byChange.map((each) => [familyOf(each), each]));
  return [...once.values()].sort((a, b) => a.created - b.created);
}

/** The last games, back to the first long pause. So an evening may run past midnight. */
export function lastEvening(games: readonly StoredGame[]): StoredGame[] {
  let first = games.length - 1;
  while (first > 0 && games[first].created - games[first - 1].created < EVENING_GAP_MS) first--;
  return games.slice(first);
}

export const between = (games: readonly StoredGame[], { from, to }: Dates = {}): StoredGame[] =>
  games.filter(({ created }) => {
    const day = localTime(created).slice(0, 10);
    return (!from || day >= from) && (!to || day <= to);
  });

export function standingsOver(games: readonly StoredGame[], merged?: Merged) {
  const spell = speller(merged);
  return seasonStandings(
    games.map(({ id, game }) => {
      const state = scoresheetOf(game);
      const players = state.played.players.map(spell);
      return { id, game: { ...state.played, players }, state };
    }),
  );
}

const PLACES = ["first", "second", "third", "fourth"];

export function standingsCsv({ players }: Season): string {
  const places = PLACES.slice(0, players[0].places.length);
  const rounded = (value: number | null) => (value === null ? "" : Number(value.toFixed(4)));
  const rows = players.map((each) => [
    each.rank,
    textCell(each.name),
    ...[each.games, each.total, each.mean, ...each.places, each.meanPlace].map(rounded),
    ...[each.deals, each.winRate, each.dealInRate, each.riichiRate].map(rounded),
  ]);
  const rates = "mean_place,deals,win_rate,deal_in_rate,riichi_rate";
  return csvText(
    [["rank,player,games,total,mean", ...places, rates], ...rows].map((row) => row.join()),
  );
}
