/** What a player must win in the deal in progress to move up a place. */

import { STICK, hanNeeded, payment, possibleFu, settle } from "../scoring";
import type { Payment, Rules, Value } from "../scoring";
import { basicPoints } from "../scoring/payments";
import { roundsPastLast } from "./flow";
import { placeOf } from "./results";
import { gameState } from "./state";
import type { Game, GameState } from "./types";

export interface Need {
  /** The cheapest hand that is enough. Its `fu` is 0 from 5 han on. */
  readonly value: Value;
  /** For the hand alone, without honba and sticks. */
  readonly payment: Payment;
  /** Where it puts the player. */
  readonly place: number;
}

export interface Needs {
  /** The player's place now, with this deal's riichi sticks paid. */
  readonly place: number;
  /** Null where no hand is enough, and for first place. */
  readonly tsumo: Need | null;
  /** By discarder; null also for the player. */
  readonly ron: readonly (Need | null)[];
}

const MOST_YAKUMAN = 6;

/** Whether the game ends after this deal, unless the dealer repeats or an extension follows. */
export const isLastDeal = ({ ending, position, dealsLeft, rules }: GameState): boolean =>
  !ending && (dealsLeft === 1 || roundsPastLast(position, rules) >= 0);

/** Honba and sticks count, and so do the riichi that `game.riichi` declares. */
export function needsToMoveUp(game: Game, player: number): Needs {
  const { rules, position, scores } = gameState(game);
  const now = scores.map((score, each) => score - (game.riichi.includes(each) ? STICK : 0));
  const { place } = placeOf(player, now, rules);

  function need(from: number | null): Need | null {
    if (place === 1 || from === player) return null;
    const tsumo = from === null;
    for (const value of valuesByPrice(tsumo, hanNeeded(position.honba, rules), rules)) {
      const wins = [{ winner: player, from, ...value }];
      const { changes } = settle({ riichi: game.riichi, wins }, position, rules);
      const after = scores.map((score, each) => score + changes[each]);
      const reached = placeOf(player, after, rules).place;
      if (reached < place) {
        const dealer = player === position.dealer;
        return { value, payment: payment(value, { dealer, tsumo }, rules), place: reached };
      }
    }
    return null;
  }
  return { place, tsumo: need(null), ron: scores.map((_, from) => need(from)) };
}

/** Every value that a hand can have, cheapest first; at one price, the one with fewer fu. */
function valuesByPrice(tsumo: boolean, leastHan: number, rules: Rules): Value[] {
  const values: Value[] = [5, 6, 8, 11].map((han) => ({ han, fu: 0, yakuman: 0 }));
  for (let han = leastHan; han < 5; han++) {
    for (const fu of possibleFu(han, tsumo)) values.push({ han, fu, yakuman: 0 });
  }
  const most = rules.stack_yakuman ? MOST_YAKUMAN : rules.double_yakuman ? 2 : 1;
  for (let yakuman = 1; yakuman <= most; yakuman++) values.push({ han: 0, fu: 0, yakuman });
  return values.sort((a, b) => basicPoints(a, rules)[0] - basicPoints(b, rules)[0] || a.fu - b.fu);
}
