/** Standings over many games, in time linear in their number. */

import { inPoints, sum } from "./results";
import { gameState } from "./state";
import type { Game, GameState, PlayedDeal, Standing } from "./types";

export interface SeasonGame {
  readonly id: string;
  /** Players are told apart by name, so two spellings are merged before this. */
  readonly game: Game;
  /** Where it is known already. It may hold frozen results. */
  readonly state?: Pick<GameState, "ending" | "deals" | "standings">;
}

export interface PlayerTotals {
  readonly name: string;
  /** From 1, by `total`; equal totals share a rank. */
  readonly rank: number;
  readonly games: number;
  readonly total: number;
  readonly mean: number;
  /** How often first, second and so on. */
  readonly places: readonly number[];
  readonly meanPlace: number;
  readonly deals: number;
  /** A share of `deals`, as are the next two; null where only final scores are known. */
  readonly winRate: number | null;
  readonly dealInRate: number | null;
  readonly riichiRate: number | null;
  /** For each game played: its index in `Season.ids`, and the total so far. */
  readonly running: readonly (readonly [game: number, total: number])[];
}

export interface Season {
  /** The games that count, oldest first. */
  readonly ids: readonly string[];
  /** Best first. */
  readonly players: readonly PlayerTotals[];
}

/** A player's seat in one game. */
interface Seat extends Pick<Standing, "place" | "result"> {
  readonly game: number;
  readonly seat: number;
  readonly deals: readonly PlayedDeal[];
}

/**
 * The standings of the four-player and of the three-player games, which come oldest first. Of
 * games with one id the last counts, in the place of the first. Unfinished games and seats without
 * a name are left out.
 */
export function seasonStandings(games: readonly SeasonGame[]): Record<3 | 4, Season> {
  const once = [...new Map(games.map((each) => [each.id, each])).values()];
  return { 4: seasonOf(once, 4), 3: seasonOf(once, 3) };
}

function seasonOf(games: readonly SeasonGame[], size: number): Season {
  const ids: string[] = [];
  const seats = new Map<string, Seat[]>();
  for (const { id, game, state: known } of games) {
    if (game.players.length !== size) continue;
    const state = known ?? gameState(game);
    if (!state.ending) continue;
    // A deal that a chombo voids is not counted.
    const deals = state.deals.filter(({ deal }) => !deal.chombo?.length);
    for (const [seat, name] of game.players.entries()) {
      const { place, result } = state.standings[seat];
      if (name && !seats.has(name)) seats.set(name, []);
      seats.get(name)?.push({ game: ids.length, seat, place, result, deals });
    }
    ids.push(id);
  }
  const rows = [...seats].map(([name, played]) => totalsOf(name, played, size));
  let rank = 0;
  const players = rows
    .sort((a, b) => b.total - a.total)
    .map((row, at) => {
      if (row.total !== rows[at - 1]?.total) rank = at + 1;
      return { ...row, rank };
    });
  return { ids, players };
}

function totalsOf(name: string, seats: readonly Seat[], size: number): Omit<PlayerTotals, "rank"> {
  let points = 0;
  const running = seats.map(
    ({ game, result }) => [game, (points += inPoints(result)) / 1000] as const,
  );
  const deals = sum(seats.map((each) => each.deals.length));
  const rate = (hit: (played: PlayedDeal, seat: number) => unknown): number | null => {
    const hits = seats.map((each) => each.deals.filter((played) => hit(played, each.seat)).length);
    return deals ? sum(hits) / deals : null;
  };
  return {
    name,
    games: seats.length,
    total: points / 1000,
    mean: points / 1000 / seats.length,
    places: [1, 2, 3, 4].slice(0, size).map((n) => seats.filter(({ place }) => place === n).length),
    meanPlace: sum(seats.map(({ place }) => place)) / seats.length,
    deals,
    winRate: rate(({ winners }, seat) => winners.includes(seat)),
    dealInRate: rate(({ winners, deal }, seat) => winners.length && deal.wins?.[0].from === seat),
    riichiRate: rate(({ deal }, seat) => deal.riichi?.includes(seat)),
    running,
  };
}
