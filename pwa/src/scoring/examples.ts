/** An example hand for each yaku, scored by the engine under the rules that are asked about. */

import rows from "../../../scoring/mjscoring/data/examples.json";
import { scoreHand } from "./engine";
import type { Hand, Rules, Score, YakuId } from "./types";
import { YAKU } from "./yaku";

export const EXAMPLES = rows as Readonly<Record<YakuId, Hand>>;

export interface Example {
  readonly id: YakuId;
  readonly hand: Hand;
  readonly rules: Rules;
  readonly score: Score;
  /** The han of a closed and of an open hand, or for a yakuman its multiple. 0: it cannot be had. */
  readonly closed: number;
  readonly open: number;
}

/** The yaku that these rules have, which are those whose example scores under them. */
export function examplesUnder(chosen: Rules): Example[] {
  // An example shows one yaku, however many han a win needs and whichever fives are red.
  const red = Math.min(1, chosen.red_man + chosen.red_pin + chosen.red_sou);
  const rules: Rules = { ...chosen, least_han: "one", red_pin: red, red_sou: red };
  return (Object.keys(YAKU) as YakuId[]).flatMap((id) => {
    const hand = EXAMPLES[id];
    const score = scoreHand(hand, rules);
    if (score.error) return [];
    const earned = score.yaku.find((each) => each.id === id);
    if (!earned) return [];
    const closed = score.yakuman ? earned.value : YAKU[id].closed;
    const open = id === "tanyao" && !rules.open_tanyao ? 0 : Math.min(YAKU[id].open, closed);
    return [{ id, hand, rules, score, closed, open }];
  });
}
