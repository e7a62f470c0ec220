/** What a form may offer while a hand is being entered, so that nothing impossible is chosen. */

import { boxFault, flagsFault, isSet, tilesFault } from "./checks";
import { scoreHand } from "./engine";
import { FLAGS, openHand } from "./hand";
import { redFives } from "./rules";
import { formatTiles, isRed, kindOf, parseTiles, sortTiles } from "./tiles";
import type { Flag, Hand, Meld, Refusal, Rules, Score } from "./types";

/** The melds are sets and the box holds the tiles. The count is not checked. */
export function checkTiles(hand: Hand, rules: Rules): Refusal | null {
  return tilesFault(openHand(hand), rules);
}

/** Whether the box has another such tile. Indicators and norths count. */
export function canAdd(tile: string, hand: Hand, rules: Rules): boolean {
  if (isRed(tile) && redFives(tile[1], rules) === 0) return false;
  const { seen, held } = openHand(hand);
  const alike = (tiles: readonly string[]) =>
    [...tiles, tile].filter((each) => kindOf(each) === kindOf(tile));
  return boxFault(alike(seen), alike(held), rules) === null;
}

/** The meld that the tiles make, if any. `closed` matters for four tiles only. */
export function meldOf(tiles: readonly string[], closed: boolean, rules: Rules): Meld | null {
  const kinds: Meld["kind"][] = ["pon", closed ? "ankan" : "kan"];
  if (rules.players === 4) kinds.push("chi");
  const kind = kinds.find((each) => isSet({ kind: each, tiles }));
  return kind ? { kind, tiles: formatTiles(sortTiles(tiles)) } : null;
}

/** A kan of fives holds all four, so the rules say how many are red, face down or not. */
export function withHiddenRed(meld: Meld, rules: Rules): Meld {
  const tiles = parseTiles(meld.tiles);
  if (!/^[05]{4}[mps]$/.test(formatTiles(tiles))) return meld;
  const suit = tiles[0][1];
  return { ...meld, tiles: "0".repeat(redFives(suit, rules)).padEnd(4, "5") + suit };
}

const RIVALS: Partial<Record<Flag, Flag>> = { riichi: "double-riichi", "double-riichi": "riichi" };

function canHold(flags: readonly Flag[], hand: Hand, rules: Rules): boolean {
  if (flags.includes("ippatsu") && !rules.ippatsu) return false;
  if (flags.includes("open-riichi") && !rules.open_riichi) return false;
  if (flags.includes("renhou") && rules.renhou === "none") return false;
  return flagsFault(openHand({ ...hand, flags })) === null;
}

/** Takes each flag in turn, if it can hold with those taken before. */
function keep(wanted: readonly Flag[], hand: Hand, rules: Rules): Flag[] {
  const kept: Flag[] = [];
  for (const flag of new Set(wanted)) if (canHold([...kept, flag], hand, rules)) kept.push(flag);
  return FLAGS.filter((flag) => kept.includes(flag));
}

/** Drops the flags that no longer hold, as after a change of tiles, seat or tsumo. */
export function keepPossibleFlags<T extends Hand>(hand: T, rules: Rules): T {
  return { ...hand, flags: keep(openHand(hand).flags, hand, rules) };
}

/** The flags that hold or can be added. Riichi and double riichi can replace each other. */
export function possibleFlags(hand: Hand, rules: Rules): Flag[] {
  const held = keep(openHand(hand).flags, hand, rules);
  return FLAGS.filter((flag) =>
    canHold([...held.filter((each) => each !== RIVALS[flag]), flag], hand, rules),
  );
}

/** Switches a flag, and drops the others that then cannot hold. */
export function withFlag<T extends Hand>(hand: T, flag: Flag, on: boolean, rules: Rules): T {
  const others = openHand(hand).flags.filter((each) => each !== flag);
  // Ippatsu and open riichi can only be taken after their riichi.
  const needsRiichi = flag === "ippatsu" || flag === "open-riichi";
  const first = needsRiichi ? others.filter((each) => each in RIVALS) : [];
  return { ...hand, flags: keep(on ? [...first, flag, ...others] : others, hand, rules) };
}

/** The result for each kind of concealed tile, were it the winning one. */
export function scoreEachWin(hand: Hand, rules: Rules): { win: string; result: Score | Refusal }[] {
  const oneOfEach = new Map(sortTiles(parseTiles(hand.hand)).map((tile) => [kindOf(tile), tile]));
  return [...oneOfEach.values()].map((win) => ({
    win,
    result: scoreHand({ ...hand, win }, rules),
  }));
}

/** Whether the choice of the winning tile changes the yaku or the points. */
export function winMatters(hand: Hand, rules: Rules): boolean {
  const outcomes = scoreEachWin(hand, rules).map(({ result }) =>
    result.error ? result.error : JSON.stringify([result.yaku, result.shares]),
  );
  return new Set(outcomes).size > 1;
}

/** The fu, up to 110, that a hand of so many han can have; none from 5 han, a limit hand. */
export function possibleFu(han: number, tsumo: boolean): number[] {
  if (han >= 5) return [];
  const all = [30, 40, 50, 60, 70, 80, 90, 100, 110];
  // Seven pairs are 2 han and pinfu is 1; a closed tsumo adds another.
  if (han >= (tsumo ? 3 : 2)) all.unshift(25);
  if (han >= 2 && tsumo) all.unshift(20);
  // 110 fu with a single han need the 10 for a closed ron.
  return han === 1 && tsumo ? all.slice(0, -1) : all;
}
