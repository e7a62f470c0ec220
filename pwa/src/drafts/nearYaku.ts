/** What would have given a yaku to a winning shape that has none. The engine tries each change. */

import { findWaits, formatTiles, scoreHand, SEATS, YAKU } from "../scoring";
import type { Hand, Refusal, Rules, Score, Wind, YakuId } from "../scoring";
import { isClosed, names, toHand, type Draft } from "./draft";

type Change =
  | { readonly by: "riichi" | "tsumo" | "closed" }
  | { readonly by: "seat" | "round"; readonly wind: Wind }
  | { readonly by: "wait"; readonly tile: string; readonly instead: string };

export type NearYaku = Change & { readonly yaku: readonly YakuId[] };

const MOST_WAITS = 3;

function outcome(change: Change, result: Score | Refusal): NearYaku[] {
  if (result.error) return [];
  const yaku = result.yaku.map(({ id }) => id).filter((id) => YAKU[id].kind !== "bonus");
  return [{ ...change, yaku }];
}

/** Where the winning tile was not asked for, any tile may have been it. */
function otherWaits(draft: Draft, rules: Rules): NearYaku[] {
  const wins = draft.concealed.filter(({ id }) => draft.win === null || id === draft.win);
  const found = wins.flatMap((win) => {
    const hand = formatTiles(names(draft.concealed.filter((tile) => tile !== win)));
    const ready = findWaits({ ...toHand(draft), hand, win: null }, rules);
    return (ready.error ? [] : ready.waits).flatMap(({ tile, ron, tsumo }) =>
      outcome({ by: "wait", tile, instead: win.tile }, draft.tsumo ? tsumo : ron),
    );
  });
  const distinct = new Map(found.map((near) => [near.by === "wait" && near.tile, near]));
  return [...distinct.values()].slice(0, MOST_WAITS);
}

/** The same tiles, had none of them been called. */
function withoutCalls(draft: Draft): Partial<Hand> {
  const kans = draft.melds.filter(({ tiles }) => tiles.length === 4);
  const sets = draft.melds.filter((meld) => !kans.includes(meld)).flatMap(({ tiles }) => tiles);
  return {
    hand: formatTiles(names([...draft.concealed, ...sets])),
    melds: kans.map(({ tiles }) => ({ kind: "ankan", tiles: formatTiles(names(tiles)) })),
  };
}

export function nearYaku(draft: Draft, rules: Rules): NearYaku[] {
  const hand: Hand = { win: draft.concealed[0].tile, ...toHand(draft) };
  const had = (change: Change, differences: Partial<Hand>) =>
    outcome(change, scoreHand({ ...hand, ...differences }, rules));
  const riichi: Partial<Hand> = { flags: [...draft.flags, "riichi"] };
  const winds = SEATS.slice(0, rules.players);
  return [
    ...had({ by: "riichi" }, riichi),
    ...had({ by: "tsumo" }, { tsumo: true }),
    ...otherWaits(draft, rules),
    ...winds.flatMap((wind) => had({ by: "seat", wind }, { seat: wind })),
    ...winds.flatMap((wind) => had({ by: "round", wind }, { round: wind })),
    ...(isClosed(draft) ? [] : had({ by: "closed" }, { ...withoutCalls(draft), ...riichi })),
  ];
}
