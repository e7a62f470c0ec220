/** Places and results. Sums are made in points, and given in thousands, so no fraction drifts. */

import { STICK, type Rules } from "../scoring";
import { payees } from "../scoring/settlement";
import type { Extras, GameEvent, PlayedDeal, Standing } from "./types";

export const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);
export const inPoints = (thousands: number): number => Math.round(thousands * 1000);
const resultUnit = (rules: Rules): number => (rules.rounded ? 1000 : 100);

/** Shares out points in whole units; what is over goes to the earliest seats: 400, 300, 300. */
function share(points: number, unit: number, group: readonly number[], player: number): number {
  // Adding 0 turns a negative zero, which would be shown as "-0", into a plain one.
  return Math.ceil((points / unit - group.indexOf(player)) / group.length) * unit + 0;
}

/** Halves go away from zero. */
const toThousands = (points: number): number =>
  Math.sign(points) * Math.round(Math.abs(points) / 1000) * 1000;

/** The player's place, and those who share it, in seat order. */
export function placeOf(
  player: number,
  scores: readonly number[],
  rules: Rules,
): { place: number; group: number[] } {
  const above = scores.filter((score) => score > scores[player]).length;
  const tied = [...scores.keys()].filter((other) => scores[other] === scores[player]);
  if (rules.ties === "shared") return { place: above + 1, group: tied };
  return { place: above + 1 + tied.indexOf(player), group: [player] };
}

export function extrasOf(
  events: readonly GameEvent[],
  deals: readonly PlayedDeal[],
  rules: Rules,
): Extras[] {
  const players = [0, 1, 2, 3].slice(0, rules.players);
  const winners = players.filter((player) => deals.some((deal) => deal.winners.includes(player)));
  const yakitori = players.map((player) => (winners.includes(player) ? [] : winners));
  const last = deals.at(-1);
  const busts = players.map((player) =>
    last && rules.busting && last.scores[player] < 0
      ? payees(player, last.deal, last.before, rules)
      : [],
  );
  const chombo = rules.chombo === "penalty" ? rules.chombo_penalty : 0;
  const adjusted = events.filter((event) => event.type === "adjustment");

  return players.map((player) => {
    /** Each player who owes someone pays the fine, and those owed share it. */
    const balance = (fine: number, owed: readonly number[][]): number => {
      const mine = owed.filter((to) => to.includes(player));
      const received = sum(mine.map((to) => share(inPoints(fine), resultUnit(rules), to, player)));
      return (received - (owed[player].length > 0 ? inPoints(fine) : 0)) / 1000;
    };
    return {
      chombo: 0 - chombo * deals.filter(({ deal }) => deal.chombo?.includes(player)).length,
      yakitori: balance(rules.yakitori, yakitori),
      bust: balance(rules.bust_penalty, busts),
      adjustment: sum(adjusted.map(({ results }) => inPoints(results?.[player] ?? 0))) / 1000,
    };
  });
}

export function standingsOf(
  scores: readonly number[],
  sticks: number,
  extras: readonly Extras[],
  rules: Rules,
): Standing[] {
  const afloat = scores.filter((score) => score >= rules.return_points).length;
  const umas = (rules.floating_uma[afloat - 1] ?? rules.uma).map(inPoints);
  const leftover = rules.leftover_sticks === "lost" ? 0 : sticks * STICK;
  const oka = (rules.return_points - rules.start_points) * rules.players;

  return scores.map((points, player) => {
    const { place, group } = placeOf(player, scores, rules);
    const first = place === 1;
    const own = (total: number) => share(total, resultUnit(rules), group, player);
    const taken =
      rules.leftover_sticks === "first-by-stick"
        ? sticks * share(STICK, 100, group, player)
        : share(leftover, 100, group, player);
    const score = first ? points + taken : points;
    const uma = sum(umas.slice(place - 1, place - 1 + group.length));
    let earned = (rules.rounded ? toThousands(score) : score) + own(first ? uma + oka : uma);
    if (first && rules.rounded) {
      // First place takes what the others' rounding leaves, so the total is unchanged.
      const others = sum(scores.filter((_, other) => !group.includes(other)).map(toThousands));
      earned = own(toThousands(sum(scores) + leftover - others) + uma + oka);
    }
    const penalty = sum(Object.values(extras[player]).map(inPoints));
    const result = (earned - rules.return_points + penalty) / 1000;
    return { place, score, uma: own(uma) / 1000, penalty: penalty / 1000, result };
  });
}
