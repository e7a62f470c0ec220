/** From han and fu to points. */

import type { Limit, Payment, Rules, Shares, Value } from "./types";

export const STICK = 1000;
const MANGAN = 2000;
const YAKUMAN = 8000;
const LIMITS = [
  [11, "sanbaiman", 6000],
  [8, "baiman", 4000],
  [6, "haneman", 3000],
  [5, "mangan", MANGAN],
] as const;

export interface Situation {
  readonly dealer: boolean;
  readonly tsumo: boolean;
  readonly honba?: number;
  readonly sticks?: number;
}

export const roundUp = (points: number): number => Math.ceil(points / 100) * 100;

/** What one non-dealer pays another for a tsumo, before rounding, and the limit's name. */
export function basicPoints({ han, fu, yakuman }: Value, rules: Rules): [number, Limit | null] {
  if (yakuman > 0) return [YAKUMAN * yakuman, "yakuman"];
  if (han >= 13 && rules.counted_yakuman !== "sanbaiman") {
    const multiple = rules.counted_yakuman === "multiple" ? Math.floor(han / 13) : 1;
    return [YAKUMAN * multiple, "counted-yakuman"];
  }
  for (const [least, limit, points] of LIMITS) if (han >= least) return [points, limit];
  const points = fu * 2 ** (han + 2);
  return points >= (rules.kiriage ? 1920 : MANGAN) ? [MANGAN, "mangan"] : [points, null];
}

/** How many times each payer hands over the basic points. */
export function multiplesOf({ dealer, tsumo }: Situation): Shares {
  if (!tsumo) return { discarder: dealer ? 6 : 4, dealer: 0, others: 0 };
  return { discarder: 0, dealer: dealer ? 0 : 2, others: dealer ? 2 : 1 };
}

export function payment(value: Value, situation: Situation, rules: Rules): Payment {
  const { dealer, honba = 0, sticks = 0 } = situation;
  const [basic, limit] = basicPoints(value, rules);
  const bonus = honba * rules.honba_value;
  const shares = sharesOf(basic, multiplesOf(situation), rules);
  const each = bonus / (rules.players - 1);
  const sharesWithHonba = {
    discarder: shares.discarder && shares.discarder + bonus,
    dealer: shares.dealer && shares.dealer + each,
    others: shares.others && shares.others + each,
  };
  const others = rules.players - (dealer ? 1 : 2);
  const points = shares.discarder + shares.dealer + shares.others * others;
  return { limit, shares, sharesWithHonba, points, total: points + bonus + sticks * STICK };
}

function sharesOf(basic: number, multiples: Shares, rules: Rules): Shares {
  const others = roundUp(basic * multiples.others);
  const absentHalf = rules.players === 3 && !rules.tsumo_loss ? roundUp(others / 2) : 0;
  return {
    discarder: roundUp(basic * multiples.discarder),
    dealer: multiples.dealer && roundUp(basic * multiples.dealer) + absentHalf,
    others: others + absentHalf,
  };
}
