/** Who deals next, and when the game ends. */

import { SEATS, type Rules, type Settlement, type Wind } from "../scoring";
import type { Deal, Ending, Position } from "./types";

export const FIRST_POSITION: Position = { wind: "E", round: 1, dealer: 0, honba: 0, sticks: 0 };

export function seatOf(position: Position, player: number, players: number): Wind {
  return SEATS[(player - position.dealer + players) % players];
}

function dealerFate(
  deal: Deal,
  dealer: number,
  { winners }: Settlement,
  { dealer_repeats: repeats }: Rules,
): "repeats" | "redeal" | "passes" {
  if (winners.length > 0) {
    return winners.includes(dealer) && repeats !== "never" ? "repeats" : "passes";
  }
  // Without a winner or a draw it was a chombo, or three rons that abort the deal.
  if (!deal.draw || deal.draw.kind === "abortive") return "redeal";
  return deal.draw.tenpai?.includes(dealer) && repeats === "tenpai" ? "repeats" : "passes";
}

export function nextPosition(
  at: Position,
  deal: Deal,
  settled: Settlement,
  rules: Rules,
): Position {
  if (deal.chombo?.length) return at;
  const { sticks } = settled;
  if (dealerFate(deal, at.dealer, settled, rules) !== "passes") {
    return { ...at, honba: at.honba + 1, sticks };
  }
  const dealer = (at.dealer + 1) % rules.players;
  const wind = dealer === 0 ? SEATS[SEATS.indexOf(at.wind) + 1] : at.wind;
  return { wind, round: dealer + 1, dealer, honba: deal.draw ? at.honba + 1 : 0, sticks };
}

/** 0 in the last regular round, less before it, and more in an extension. */
export function roundsPastLast(at: Position, rules: Rules): number {
  return (SEATS.indexOf(at.wind) - (rules.length === "east" ? 1 : 2)) * rules.players + at.round;
}

export const isBust = (scores: readonly number[], rules: Rules): boolean =>
  rules.busting && scores.some((score) => score < 0);

/** Whether the deal played at `at`, which left `scores`, was the last. */
export function endingAfter(
  at: Position,
  deal: Deal,
  settled: Settlement,
  scores: readonly number[],
  rules: Rules,
): Ending | "dealer-chooses" | null {
  if (isBust(scores, rules)) return "bust";
  const extra = roundsPastLast(at, rules);
  if (extra < 0) return null;

  const top = Math.max(...scores);
  const decided = !rules.extension || top >= rules.goal_points;
  const fate = dealerFate(deal, at.dealer, settled, rules);
  if (fate === "passes") return decided || extra === rules.players ? "last-round" : null;
  if (fate === "redeal" || !decided || scores.indexOf(top) !== at.dealer) return null;
  // An extension is played only to find a leader, so there a leading dealer always stops.
  if (extra > 0 || (rules.dealer_stop && !rules.dealer_stop_choice)) return "dealer-stop";
  return rules.dealer_stop ? "dealer-chooses" : null;
}
