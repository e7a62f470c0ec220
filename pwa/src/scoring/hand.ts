/** A hand record with its tiles parsed and its defaults filled in. */

import { parseTiles } from "./tiles";
import type { Flag, Hand, Meld, Wind } from "./types";

export const SEATS: readonly Wind[] = ["E", "S", "W", "N"];
export const MELD_KINDS: readonly Meld["kind"][] = ["chi", "pon", "kan", "ankan"];
export const FLAGS: readonly Flag[] = [
  "riichi",
  "double-riichi",
  "ippatsu",
  "rinshan",
  "chankan",
  "haitei",
  "houtei",
  "tenhou",
  "chiihou",
  "renhou",
  "open-riichi",
];
export const MAX_COUNTERS = 999;

export interface OpenedMeld {
  readonly kind: Meld["kind"];
  readonly tiles: readonly string[];
}

export interface OpenedHand {
  readonly concealed: readonly string[];
  readonly win: string | null;
  readonly melds: readonly OpenedMeld[];
  /** The concealed and the melded tiles. */
  readonly held: readonly string[];
  /** Every tile that the record places: held, set aside, or turned as an indicator. */
  readonly seen: readonly string[];
  readonly dora: readonly string[];
  readonly ura: readonly string[];
  readonly closed: boolean;
  readonly riichi: boolean;
  readonly tsumo: boolean;
  readonly seat: Wind;
  readonly round: Wind;
  /** In the order of `FLAGS`. */
  readonly flags: readonly Flag[];
  readonly honba: number;
  readonly sticks: number;
  readonly kita: number;
}

export function openHand(hand: Hand): OpenedHand {
  const concealed = parseTiles(hand.hand);
  const melds = (hand.melds ?? []).map(({ kind, tiles }) => ({ kind, tiles: parseTiles(tiles) }));
  const held = concealed.concat(...melds.map((meld) => meld.tiles));
  const dora = parseTiles(hand.dora ?? "");
  const ura = parseTiles(hand.ura ?? "");
  const kita = hand.kita ?? 0;
  const flags = FLAGS.filter((flag) => hand.flags?.includes(flag));
  return {
    concealed,
    win: parseTiles(hand.win ?? "")[0] ?? null,
    melds,
    held,
    seen: held.concat(new Array<string>(kita).fill("4z"), dora, ura),
    dora,
    ura,
    closed: melds.every((meld) => meld.kind === "ankan"),
    riichi: flags.includes("riichi") || flags.includes("double-riichi"),
    tsumo: hand.tsumo ?? false,
    seat: hand.seat || "S",
    round: hand.round || "E",
    flags,
    honba: hand.honba ?? 0,
    sticks: hand.sticks ?? 0,
    kita,
  };
}
