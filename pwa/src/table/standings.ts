/** Places and results, with leftover sticks, uma, oka and chombo penalties. */

import { STICK, type Rules } from "../scoring";
import type { Standing } from "./types";

const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

/** Shares out points in whole units; what is over goes to the earliest seats: 400, 300, 300. */
function share(points: number, unit: number, group: readonly number[], player: number): number {
  // Adding 0 turns a negative zero, which would be shown as "-0", into a plain one.
  return Math.ceil((points / unit - group.indexOf(player)) / group.length) * unit + 0;
}

/** Halves go away from zero. */
const toThousands = (points: number): number =>
  Math.sign(points) * Math.round(Math.abs(points) / 1000) * 1000;

/** The players by place; those who share a place are one group, in seat order. */
function ranking(scores: readonly number[], rules: Rules): number[][] {
  const order = [...scores.keys()].sort((a, b) => scores[b] - scores[a] || a - b);
  if (rules.ties === "seat") return order.map((player) => [player]);
  const distinct = new Set(order.map((player) => scores[player]));
  return [...distinct].map((score) => order.filter((player) => scores[player] === score));
}

export function standingsOf(
  scores: readonly number[],
  sticks: number,
  chombos: readonly number[],
  rules: Rules,
): Standing[] {
  const groups = ranking(scores, rules);
  const floating = scores.filter((score) => score >= rules.return_points).length;
  const umaByPlace = rules.floating_uma[floating - 1] ?? rules.uma;
  const leftover = rules.leftover_sticks === "lost" ? 0 : sticks * STICK;
  const oka = (rules.return_points - rules.start_points) * rules.players;
  const round = rules.rounded ? toThousands : (points: number) => points;
  // What rounding takes from the others goes to first place, so it changes no total.
  const others = groups.slice(1).flat();
  const rounding = sum(others.map((player) => scores[player] - round(scores[player])));

  return scores.map((points, player) => {
    const rank = groups.findIndex((each) => each.includes(player));
    const group = groups[rank];
    const above = groups.slice(0, rank).flat().length;
    const own = (total: number) => share(total, rules.rounded ? 1000 : 100, group, player);
    const taken =
      rules.leftover_sticks === "first-by-stick"
        ? sticks * share(STICK, 100, group, player)
        : share(leftover, 100, group, player);
    const score = rank === 0 ? points + taken : points;
    const uma = sum(umaByPlace.slice(above, above + group.length)) * 1000;
    let earned = round(score) + own(rank === 0 ? uma + oka : uma);
    if (rank === 0 && rules.rounded) {
      earned = own(round(points * group.length + leftover + rounding) + uma + oka);
    }
    const penalty = rules.chombo === "penalty" ? 0 - chombos[player] * rules.chombo_penalty : 0;
    const result = (earned - rules.return_points + penalty * 1000) / 1000;
    return { place: above + 1, score, uma: own(uma) / 1000, penalty, result };
  });
}
