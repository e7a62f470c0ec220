/** Each way to see a winning hand, with the facts that yaku and fu are read from. */

import { SEATS, type OpenedHand } from "./hand";
import { northIsValue } from "./rules";
import { divide, isOrphans, isSevenPairs, type Division } from "./shapes";
import { DRAGONS, EAST, NORTH, countKinds, kindOf } from "./tiles";
import type { Rules, WaitKind } from "./types";

export interface Triplet {
  readonly kind: number;
  readonly concealed: boolean;
  readonly kan: boolean;
}

export interface View {
  readonly hand: OpenedHand;
  readonly rules: Rules;
  readonly form: "sets" | "pairs" | "orphans";
  readonly win: number;
  readonly wait: WaitKind;
  /** -1 unless the form is `sets`. */
  readonly pair: number;
  /** By their lowest kind, melds included. */
  readonly runs: readonly number[];
  readonly triplets: readonly Triplet[];
  /** The concealed tiles by kind. */
  readonly counts: readonly number[];
  /** The kind of each tile in the hand and its melds. */
  readonly kinds: readonly number[];
  readonly seat: number;
  readonly round: number;
}

/** Each division into sets, once for each place that the winning tile can have in it. */
export function viewsOf(hand: OpenedHand, win: number, rules: Rules): View[] {
  const counts = countKinds(hand.concealed);
  const kinds = hand.held.map(kindOf);
  const seat = EAST + SEATS.indexOf(hand.seat);
  const round = EAST + SEATS.indexOf(hand.round);
  const views: View[] = [];
  const add = (
    form: View["form"],
    wait: WaitKind = "tanki",
    pair = -1,
    runs: number[] = [],
    triplets: Triplet[] = [],
  ) =>
    views.push({ hand, rules, form, win, wait, pair, runs, triplets, counts, kinds, seat, round });

  for (const division of divide(counts)) {
    for (const wait of waitsIn(division, win)) {
      // A triplet that a discard completes is an open one.
      const opened = wait === "shanpon" && !hand.tsumo ? win : -1;
      const runs = [...division.runs];
      const triplets = division.triplets.map((kind) => ({
        kind,
        concealed: kind !== opened,
        kan: false,
      }));
      for (const meld of hand.melds) {
        const kind = Math.min(...meld.tiles.map(kindOf));
        if (meld.kind === "chi") runs.push(kind);
        else triplets.push({ kind, concealed: meld.kind === "ankan", kan: meld.kind !== "pon" });
      }
      add("sets", wait, division.pair, runs, triplets);
    }
  }
  if (isSevenPairs(counts)) add("pairs");
  if (isOrphans(counts)) add("orphans");
  return views;
}

function waitsIn({ pair, runs, triplets }: Division, win: number): WaitKind[] {
  const waits: WaitKind[] = [];
  if (pair === win) waits.push("tanki");
  if (triplets.includes(win)) waits.push("shanpon");
  if (runs.includes(win - 1)) waits.push("kanchan");
  if (runs.includes(win)) waits.push(win % 9 === 6 ? "penchan" : "ryanmen");
  if (runs.includes(win - 2)) waits.push(win % 9 === 2 ? "penchan" : "ryanmen");
  return waits;
}

export function pairFu({ pair, seat, round, rules }: View): number {
  if (pair === seat && pair === round) return rules.double_wind_fu;
  const north = pair === NORTH && northIsValue(rules);
  return DRAGONS.includes(pair) || pair === seat || pair === round || north ? 2 : 0;
}

export function isPinfuShape(v: View): boolean {
  return v.runs.length === 4 && v.wait === "ryanmen" && pairFu(v) === 0;
}
