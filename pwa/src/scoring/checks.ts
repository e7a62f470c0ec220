/** What makes a hand impossible. Each check gives a refusal or null. */

import refusals from "../../../scoring/mjscoring/data/refusals.json";
import type { OpenedHand, OpenedMeld } from "./hand";
import { redFives } from "./rules";
import { ORPHANS, countKinds, formatTiles, isOrphan, isRed, isRemovedWithThree } from "./tiles";
import { kindName, kindOf, startsRun } from "./tiles";
import type { Detail, ErrorCode, Flag, Refusal, Rules } from "./types";

const MAX_INDICATORS = 5;
const FIRST_TURN: readonly Flag[] = ["tenhou", "chiihou", "renhou"];
export const TSUMO_ONLY: readonly Flag[] = ["rinshan", "haitei", "tenhou", "chiihou"];
export const RON_ONLY: readonly Flag[] = ["chankan", "houtei", "renhou"];
const EXCLUSIVE: readonly (readonly Flag[])[] = [
  ["riichi", "double-riichi"],
  // One's own kan or north ends ippatsu.
  ["ippatsu", "rinshan"],
  // A replacement tile is not the wall's last, and no kan is made once the wall is empty.
  ["rinshan", "haitei"],
  ["chankan", "houtei"],
  // The wall cannot run out by the second turn.
  ["double-riichi", "ippatsu", "haitei"],
  ["double-riichi", "ippatsu", "houtei"],
];

export function refuse(detail: Detail, fault: Partial<Refusal> = {}): Refusal {
  const error = refusals[detail].code as ErrorCode;
  return { error, detail, tiles: "", flags: [], count: 0, allowed: 0, ...fault };
}

/** `size` is 14 for a win and 13 for a wait; a meld stands for three. */
export function countFault(hand: OpenedHand, size: number): Refusal | null {
  if (hand.melds.length > 4) {
    return refuse("too-many-melds", { count: hand.melds.length, allowed: 4 });
  }
  const count = hand.concealed.length;
  const allowed = size - 3 * hand.melds.length;
  if (count === allowed) return null;
  return refuse(count < allowed ? "too-few-tiles" : "too-many-tiles", { count, allowed });
}

/** The melds are sets, and one box of tiles holds all that is seen. */
export function tilesFault(hand: OpenedHand, rules: Rules): Refusal | null {
  for (const meld of hand.melds) {
    if (!isSet(meld)) return refuse("not-a-set", { tiles: formatTiles(meld.tiles) });
    if (meld.kind === "chi" && rules.players === 3) {
      return refuse("chi-with-three-players", { tiles: formatTiles(meld.tiles) });
    }
  }
  return boxFault(hand.seen, hand.held, rules);
}

/** An indicator's colour changes nothing, so only `held` tiles can be too many plain fives. */
export function boxFault(
  seen: readonly string[],
  held: readonly string[],
  rules: Rules,
): Refusal | null {
  const counts = countKinds(seen);
  if (rules.players === 3) {
    const removed = counts.findIndex((count, kind) => count > 0 && isRemovedWithThree(kind));
    if (removed >= 0) return refuse("removed-tile", { tiles: kindName(removed) });
  }
  const most = Math.max(...counts);
  if (most > 4) {
    return refuse("fifth-copy", { tiles: kindName(counts.indexOf(most)), count: most, allowed: 4 });
  }
  for (const suit of "mps") {
    const reds = redFives(suit, rules);
    // Where a suit has no red five, a red tile is a plain one.
    if (reds === 0) continue;
    const limits = [
      ["too-many-red", `0${suit}`, seen, reds],
      ["too-many-plain", `5${suit}`, held, 4 - reds],
    ] as const;
    for (const [detail, tiles, among, allowed] of limits) {
      const count = among.filter((tile) => tile === tiles).length;
      if (count > allowed) return refuse(detail, { tiles, count, allowed });
    }
  }
  return null;
}

export function isSet({ kind, tiles }: OpenedMeld): boolean {
  const kinds = tiles.map(kindOf).sort((a, b) => a - b);
  const low = kinds[0];
  if (kind === "chi") {
    return kinds.length === 3 && startsRun(low) && kinds.every((each, at) => each === low + at);
  }
  const size = kind === "pon" ? 3 : kind === "kan" || kind === "ankan" ? 4 : -1;
  return kinds.length === size && kinds.every((each) => each === low);
}

/** A plain five may name a red one. A red one that the hand lacks would be a lost han. */
export function winFault(win: string, hand: OpenedHand, rules: Rules): Refusal | null {
  const exact = isRed(win) && redFives(win[1], rules) > 0;
  const held = hand.concealed.some((tile) => (exact ? tile === win : kindOf(tile) === kindOf(win)));
  return held ? null : refuse("win-not-in-hand", { tiles: win });
}

/** The conditions that do not depend on how the hand is won. */
export function tableFault(hand: OpenedHand, rules: Rules): Refusal | null {
  if (rules.players === 4 && hand.kita > 0) return refuse("kita-with-four-players");
  if (rules.players === 3 && hand.seat === "N") return refuse("north-seat");
  const count = Math.max(hand.dora.length, hand.ura.length);
  if (count <= MAX_INDICATORS) return null;
  return refuse("too-many-indicators", { count, allowed: MAX_INDICATORS });
}

export function flagsFault(hand: OpenedHand): Refusal | null {
  const { flags, win } = hand;
  const has = (flag: Flag): boolean => flags.includes(flag);
  for (const flag of flags) {
    const detail = unmetNeed(flag, hand);
    if (detail) return refuse(detail, { flags: [flag] });
  }
  const clash = EXCLUSIVE.find((together) => together.every(has));
  if (clash) return refuse("exclusive", { flags: clash });
  if (FIRST_TURN.some(has)) {
    if (flags.length > 1) return refuse("exclusive", { flags });
    if (hand.dora.length > 1) {
      return refuse("too-many-indicators", { flags, count: hand.dora.length, allowed: 1 });
    }
  }
  // A kan or north before the riichi would undo the double, and one after it the ippatsu.
  if (has("double-riichi") && has("ippatsu")) {
    if (hasCalled(hand)) return refuse("needs-no-calls", { flags: ["double-riichi", "ippatsu"] });
    // So would the pon under a robbed kan; only the thirteen orphans can rob a closed one.
    const kinds = [...new Set(hand.concealed.map(kindOf))];
    const orphans = kinds.length === ORPHANS.length && kinds.every(isOrphan);
    if (has("chankan") && !orphans) return refuse("exclusive", { flags });
  }
  if (has("chankan") && win && countKinds(hand.seen)[kindOf(win)] > 1) {
    return refuse("robbed-tile-seen", { tiles: kindName(kindOf(win)), flags: ["chankan"] });
  }
  return null;
}

const hasCalled = (hand: OpenedHand): boolean => hand.melds.length > 0 || hand.kita > 0;

function unmetNeed(flag: Flag, hand: OpenedHand): Detail | null {
  if ((flag === "riichi" || flag === "double-riichi") && !hand.closed) return "needs-closed";
  if ((flag === "ippatsu" || flag === "open-riichi") && !hand.riichi) return "needs-riichi";
  if (TSUMO_ONLY.includes(flag) && !hand.tsumo) return "needs-tsumo";
  if (RON_ONLY.includes(flag) && hand.tsumo) return "needs-ron";
  if (flag === "rinshan" && hand.kita === 0 && hand.melds.every((m) => m.tiles.length < 4)) {
    return "needs-kan";
  }
  if (flag === "tenhou" && hand.seat !== "E") return "needs-dealer";
  if ((flag === "chiihou" || flag === "renhou") && hand.seat === "E") return "needs-non-dealer";
  if (FIRST_TURN.includes(flag) && hasCalled(hand)) return "needs-no-calls";
  return null;
}
