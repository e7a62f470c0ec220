/** What each yaku asks for. `scoring/mjscoring/data/yaku.json` says what it is worth (0: nothing). */

import rows from "../../../scoring/mjscoring/data/yaku.json";
import type { OpenedHand } from "./hand";
import { northIsValue, redFives } from "./rules";
import { CHUN, DRAGONS, HAKU, HATSU, NORTH, WINDS, countKinds, doraOf } from "./tiles";
import { isHonour, isOrphan, isRed, kindOf, parseTiles } from "./tiles";
import type { Flag, Rules, Score, YakuId } from "./types";
import { isPinfuShape, type View } from "./view";

export interface YakuRow {
  readonly kind: "yaku" | "yakuman" | "bonus";
  readonly closed: number;
  readonly open: number;
}

type Found = Score["yaku"];
type Test = (v: View) => boolean;

export const YAKU = rows as Readonly<Record<YakuId, YakuRow>>;

const GREEN = parseTiles("23468s6z").map(kindOf);
const NINE_GATES = [3, 1, 1, 1, 1, 1, 1, 1, 3];

function flag(name: Flag): Test {
  return (v) => v.hand.flags.includes(name);
}

const hasTriplet = (v: View, kind: number) => v.triplets.some((triplet) => triplet.kind === kind);
const tripletsOf = (v: View, kinds: readonly number[]) =>
  kinds.filter((kind) => hasTriplet(v, kind)).length;
const concealedTriplets = (v: View) => v.triplets.filter((triplet) => triplet.concealed).length;
const kans = (v: View) => v.triplets.filter((triplet) => triplet.kan).length;
const hasHonours = (v: View) => v.kinds.some(isHonour);
const inThreeSuits = (kinds: readonly number[]) =>
  kinds.some((kind) => kind < 9 && kinds.includes(kind + 9) && kinds.includes(kind + 18));

function isOneSuit(v: View): boolean {
  const suits = v.kinds.filter((kind) => !isHonour(kind)).map((kind) => Math.floor(kind / 9));
  return suits.length > 0 && suits.every((suit) => suit === suits[0]);
}

/** Three identical runs are one twin; four are two. */
function twinRuns({ runs }: View): number {
  return runs.filter((run, at) => runs.slice(0, at).filter((r) => r === run).length % 2).length;
}

/** Without a run the hand is honroutou instead. */
function isOutside(v: View): boolean {
  return (
    v.runs.length > 0 &&
    isOrphan(v.pair) &&
    v.triplets.every((triplet) => isOrphan(triplet.kind)) &&
    v.runs.every((run) => run % 9 === 0 || run % 9 === 6)
  );
}

/** The concealed tiles hold 1112345678999: there is no kan, and the fourteenth is of that suit. */
function isNineGates(v: View): boolean {
  const first = v.win - (v.win % 9);
  return NINE_GATES.every((least, rank) => v.counts[first + rank] >= least);
}

const wonOnExtraGate = (v: View) => v.counts[v.win] > NINE_GATES[v.win % 9];

const TESTS: Partial<Record<YakuId, Test>> = {
  riichi: flag("riichi"),
  "double-riichi": flag("double-riichi"),
  "open-riichi": (v) => v.rules.open_riichi && v.hand.flags.includes("open-riichi"),
  ippatsu: (v) => v.rules.ippatsu && v.hand.flags.includes("ippatsu"),
  "menzen-tsumo": (v) => v.hand.tsumo,
  rinshan: flag("rinshan"),
  chankan: flag("chankan"),
  haitei: flag("haitei"),
  houtei: flag("houtei"),
  pinfu: isPinfuShape,
  tanyao: (v) => !v.kinds.some(isOrphan) && (v.hand.closed || v.rules.open_tanyao),
  iipeikou: (v) => twinRuns(v) === 1,
  "seat-wind": (v) => hasTriplet(v, v.seat),
  "round-wind": (v) => hasTriplet(v, v.round),
  north: (v) => northIsValue(v.rules) && hasTriplet(v, NORTH),
  haku: (v) => hasTriplet(v, HAKU),
  hatsu: (v) => hasTriplet(v, HATSU),
  chun: (v) => hasTriplet(v, CHUN),
  chiitoitsu: (v) => v.form === "pairs",
  chanta: (v) => isOutside(v) && hasHonours(v),
  ittsu: ({ runs }) =>
    runs.some((r) => r % 9 === 0 && runs.includes(r + 3) && runs.includes(r + 6)),
  sanshoku: (v) => inThreeSuits(v.runs),
  "sanshoku-doukou": (v) => inThreeSuits(v.triplets.map((triplet) => triplet.kind)),
  sankantsu: (v) => kans(v) === 3,
  toitoi: (v) => v.triplets.length === 4,
  sanankou: (v) => concealedTriplets(v) === 3,
  shousangen: (v) => DRAGONS.includes(v.pair) && tripletsOf(v, DRAGONS) === 2,
  honroutou: (v) => v.kinds.every(isOrphan),
  ryanpeikou: (v) => twinRuns(v) === 2,
  junchan: (v) => isOutside(v) && !hasHonours(v),
  honitsu: (v) => isOneSuit(v) && hasHonours(v),
  chinitsu: (v) => isOneSuit(v) && !hasHonours(v),
  tenhou: flag("tenhou"),
  chiihou: flag("chiihou"),
  daisangen: (v) => tripletsOf(v, DRAGONS) === 3,
  suuankou: (v) => concealedTriplets(v) === 4 && v.wait !== "tanki",
  "suuankou-tanki": (v) => concealedTriplets(v) === 4 && v.wait === "tanki",
  tsuuiisou: (v) => v.kinds.every(isHonour),
  ryuuiisou: (v) => v.kinds.every((kind) => GREEN.includes(kind)),
  chinroutou: (v) => v.kinds.every(isOrphan) && !hasHonours(v),
  chuuren: (v) => isNineGates(v) && !wonOnExtraGate(v),
  "junsei-chuuren": (v) => isNineGates(v) && wonOnExtraGate(v),
  kokushi: (v) => v.form === "orphans" && v.counts[v.win] === 1,
  "kokushi-13": (v) => v.form === "orphans" && v.counts[v.win] === 2,
  daisuushii: (v) => tripletsOf(v, WINDS) === 4,
  shousuushii: (v) => WINDS.includes(v.pair) && tripletsOf(v, WINDS) === 3,
  suukantsu: (v) => kans(v) === 4,
};

const IDS = Object.keys(YAKU) as YakuId[];

function find(v: View, kind: YakuRow["kind"]): Found {
  const found = [];
  for (const id of IDS) {
    const value = v.hand.closed ? YAKU[id].closed : YAKU[id].open;
    if (YAKU[id].kind === kind && value > 0 && TESTS[id]?.(v)) found.push({ id, value });
  }
  return found;
}

/** The ordinary yaku with their han. Renhou stands alone, so the engine weighs it. */
export const findYaku = (v: View): Found => find(v, "yaku");

/** The yakuman with their multiples. */
export function findYakuman(v: View): Found {
  const found = find(v, "yakuman").map(({ id, value }) => ({
    id,
    value: v.rules.double_yakuman ? value : 1,
  }));
  const renhou = v.rules.renhou === "yakuman" && v.hand.flags.includes("renhou");
  return renhou ? [{ id: "renhou", value: 1 }, ...found] : found;
}

/** Han that are no yaku. Indicators count only where the rules, and for ura riichi, allow. */
export function findBonuses(hand: OpenedHand, rules: Rules): Found {
  const counts = countKinds(hand.held);
  counts[NORTH] += hand.kita;
  const pointedTo = (indicators: readonly string[]): number =>
    (rules.kan_dora ? indicators : indicators.slice(0, 1))
      .map((indicator) => counts[kindOf(doraOf(indicator, rules.players))])
      .reduce((sum, count) => sum + count, 0);
  const reds = hand.held.filter((tile) => isRed(tile) && redFives(tile[1], rules) > 0);
  const bonuses: Found = [
    { id: "dora", value: pointedTo(hand.dora) },
    { id: "aka-dora", value: reds.length },
    { id: "ura-dora", value: hand.riichi && rules.ura_dora ? pointedTo(hand.ura) : 0 },
    { id: "kita", value: hand.kita },
  ];
  return bonuses.filter((bonus) => bonus.value > 0);
}
