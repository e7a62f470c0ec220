/** Which tiles of a scored hand earn each of its yaku and fu. */

import { openHand, SEATS } from "./hand";
import type { Part } from "./parts";
import { redFives } from "./rules";
import { CHUN, DRAGONS, HAKU, HATSU, NORTH, WINDS } from "./tiles";
import { doraOf, isOrphan, isRed, kindOf, parseTiles } from "./tiles";
import type { FuLine, Hand, Rules, YakuId } from "./types";

/** Whether the tile `at` of a part is one of them. */
export type Earners = (part: Part, at: number) => boolean;

const all: Earners = () => true;
const none: Earners = () => false;
const winningTile: Earners = ({ win }, at) => win === at;

function setsOf(...kinds: readonly number[]): Earners {
  return ({ form, kind }) => form !== "run" && kinds.includes(kind);
}

function tilesThat(test: (tile: string) => boolean): Earners {
  return ({ tiles }, at) => test(tiles[at]);
}

/** The first parts of one form that lie at these distances from the lowest of them. */
function pattern(parts: readonly Part[], form: Part["form"], steps: readonly number[]): Earners {
  const matches = parts.map((first) => {
    const left = parts.filter((part) => part.form === form);
    return steps.flatMap((step) => {
      const at = left.findIndex(({ kind }) => kind === first.kind + step);
      return at < 0 ? [] : left.splice(at, 1);
    });
  });
  // 789m, 123p and 456p lie like a straight, but across two suits.
  const suits = (found: Part[]) => new Set(found.map(({ tiles }) => tiles[0][1])).size;
  const whole = matches.find((found) => found.length === steps.length && suits(found) !== 2);
  return (part) => Boolean(whole?.includes(part));
}

export function yakuEarners(id: YakuId, parts: readonly Part[], record: Hand, rules: Rules) {
  const hand = openHand(record);
  const pointedTo = (indicators: readonly string[]): Earners => {
    const counted = rules.kan_dora ? indicators : indicators.slice(0, 1);
    const kinds = counted.map((indicator) => kindOf(doraOf(indicator, rules.players)));
    return tilesThat((tile) => kinds.includes(kindOf(tile)));
  };
  const orphans = tilesThat((tile) => isOrphan(kindOf(tile)));
  const triplets: Earners = ({ form }) => form === "triplet";
  const concealed: Earners = ({ form, meld, win }) =>
    form === "triplet" && (meld ? meld === "ankan" : hand.tsumo || win < 0);
  const kans: Earners = ({ tiles }) => tiles.length === 4;
  const earners: Partial<Record<YakuId, Earners>> = {
    riichi: none,
    "double-riichi": none,
    "open-riichi": none,
    kita: none,
    ippatsu: winningTile,
    "menzen-tsumo": winningTile,
    rinshan: winningTile,
    chankan: winningTile,
    haitei: winningTile,
    houtei: winningTile,
    renhou: winningTile,
    "seat-wind": setsOf(WINDS[SEATS.indexOf(hand.seat)]),
    "round-wind": setsOf(WINDS[SEATS.indexOf(hand.round)]),
    north: setsOf(NORTH),
    haku: setsOf(HAKU),
    hatsu: setsOf(HATSU),
    chun: setsOf(CHUN),
    shousangen: setsOf(...DRAGONS),
    daisangen: setsOf(...DRAGONS),
    shousuushii: setsOf(...WINDS),
    daisuushii: setsOf(...WINDS),
    iipeikou: pattern(parts, "run", [0, 0]),
    ryanpeikou: ({ form }) => form === "run",
    ittsu: pattern(parts, "run", [0, 3, 6]),
    sanshoku: pattern(parts, "run", [0, 9, 18]),
    "sanshoku-doukou": pattern(parts, "triplet", [0, 9, 18]),
    chanta: orphans,
    junchan: orphans,
    toitoi: triplets,
    sanankou: concealed,
    suuankou: triplets,
    sankantsu: kans,
    suukantsu: kans,
    dora: pointedTo(hand.dora),
    "ura-dora": pointedTo(hand.ura),
    "aka-dora": tilesThat((tile) => isRed(tile) && redFives(tile[1], rules) > 0),
  };
  // Every other yaku is about the whole hand.
  return earners[id] ?? all;
}

export function fuEarners({ reason, tiles }: FuLine): Earners {
  switch (reason) {
    case "base":
      return none;
    case "chiitoitsu":
    case "open-pinfu":
      return all;
    case "closed-ron":
    case "tsumo":
      return winningTile;
    case "kanchan":
    case "penchan":
    case "tanki":
      return ({ win }) => win >= 0;
    default:
      return setsOf(kindOf(parseTiles(tiles)[0]));
  }
}
