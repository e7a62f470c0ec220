/** Scores a winning hand by its best-paying view. The twin of `scoring/mjscoring/engine.py`. */

import { countFault, flagsFault, refuse, tableFault, tilesFault, winFault } from "./checks";
import { exactFu, fuLines, roundFu } from "./fu";
import { openHand, type OpenedHand } from "./hand";
import { basicPoints, payment } from "./payments";
import { hanNeeded } from "./rules";
import { DRAGONS, WINDS, isOrphan, kindOf, sortTiles } from "./tiles";
import type { Hand, Refusal, Rules, Score, YakuId } from "./types";
import { viewsOf, type View } from "./view";
import { YAKU, findBonuses, findYaku, findYakuman } from "./yaku";

type Candidate = Pick<Score, "han" | "fu" | "yakuman" | "yaku" | "wait" | "fuLines">;

export function scoreHand(record: Hand, rules: Rules): Score | Refusal {
  const hand = openHand(record);
  const tiles = countFault(hand, 14) ?? tilesFault(hand, rules);
  if (tiles) return tiles;
  if (!hand.win) return refuse("win-missing");
  const absent = winFault(hand.win, hand, rules);
  if (absent) return absent;

  const anyWin = rules.dealt_best_wait && hand.flags.includes("tenhou");
  const wins = anyWin ? new Set(sortTiles(hand.concealed).map(kindOf)) : [kindOf(hand.win)];
  const views = [...wins].flatMap((win) => viewsOf(hand, win, rules));
  if (views.length === 0) return refuse("no-shape");
  const conditions = tableFault(hand, rules) ?? flagsFault(hand);
  if (conditions) return conditions;

  const bonuses = findBonuses(hand, rules);
  const candidates = views.flatMap((view) => candidatesOf(view, bonuses));
  if (candidates.length === 0) {
    if (views.some((view) => findYaku(view).length > 0)) {
      return refuse("too-few-han", { allowed: hanNeeded(hand.honba, rules) });
    }
    if (!views[0].kinds.some(isOrphan)) return refuse("open-tanyao");
    return refuse(bonuses.length > 0 ? "only-dora" : "no-yaku");
  }
  const best = candidates.reduce((a, b) => (advantage(b, a, rules) > 0 ? b : a));
  const { tsumo, honba, sticks } = hand;
  const paid = payment(best, { dealer: hand.seat === "E", tsumo, honba, sticks }, rules);
  const liableYakuman = Math.min(best.yakuman, liability(hand, best.yaku, rules));
  return Object.assign(best, paid, { liableYakuman });
}

const total = (yaku: Score["yaku"]): number => yaku.reduce((sum, { value }) => sum + value, 0);

function candidatesOf(view: View, bonuses: Score["yaku"]): Candidate[] {
  const { wait } = view;
  const found = findYakuman(view);
  if (found.length > 0) {
    const greatest = Math.max(...found.map(({ value }) => value));
    const yakuman = view.rules.stack_yakuman ? total(found) : greatest;
    return [{ han: 0, fu: 0, yakuman, yaku: found, wait, fuLines: [] }];
  }
  const lists: Score["yaku"][] = [];
  const ordinary = findYaku(view);
  if (total(ordinary) >= hanNeeded(view.hand.honba, view.rules))
    lists.push([...ordinary, ...bonuses]);
  if (view.rules.renhou === "mangan" && view.hand.flags.includes("renhou")) {
    lists.push([{ id: "renhou", value: YAKU.renhou.closed }]);
  }
  const lines = fuLines(view);
  const fu = roundFu(exactFu(lines));
  return lists.map((yaku) => ({ han: total(yaku), fu, yakuman: 0, yaku, wait, fuLines: lines }));
}

/** At equal pay a true yakuman is shown, and otherwise more han and then more fu. */
function advantage(a: Candidate, b: Candidate, rules: Rules): number {
  return (
    basicPoints(a, rules)[0] - basicPoints(b, rules)[0] ||
    a.yakuman - b.yakuman ||
    a.han - b.han ||
    exactFu(a.fuLines) - exactFu(b.fuLines)
  );
}

/** Liability needs all of the yakuman's sets on the table, and at least one of them called. */
function liability(hand: OpenedHand, yaku: Score["yaku"], rules: Rules): number {
  if (rules.liability === "none") return 0;
  const fed = (kinds: readonly number[]): boolean => {
    const melds = hand.melds.filter((meld) => kinds.includes(kindOf(meld.tiles[0])));
    return melds.length === kinds.length && melds.some((meld) => meld.kind !== "ankan");
  };
  const isLiable = (id: YakuId): boolean =>
    (id === "daisangen" && fed(DRAGONS)) ||
    (id === "daisuushii" && fed(WINDS)) ||
    (id === "suukantsu" && rules.liability_suukantsu && !hand.closed);
  return total(yaku.filter(({ id }) => isLiable(id)));
}
