/** A hand as far as the player has given it. Null always means "not said yet", never a default. */

import type { Reading, ReadTile } from "../reader/types";
import { formatTiles, parseTiles, withHiddenRed } from "../scoring";
import type { Flag, Hand, Meld, Rules, Wind } from "../scoring";

export interface DraftTile {
  /** Unique in the draft. */
  readonly id: number;
  readonly tile: string;
  /** Its index among the faces of the photo, which begin with `Reading.tiles`. */
  readonly face?: number;
  /** Its rank among the photo's face-up tiles; `hidden` if face down; absent if added by hand. */
  readonly place?: number | "hidden";
  readonly turned?: boolean;
  readonly doubtful?: boolean;
  readonly alternatives?: readonly string[];
}

export interface DraftMeld {
  readonly kind: Meld["kind"];
  readonly tiles: readonly DraftTile[];
}

export type Indicators = "dora" | "ura";

export interface Draft {
  readonly concealed: readonly DraftTile[];
  readonly melds: readonly DraftMeld[];
  readonly nextId: number;
  /** The id of the winning tile. */
  readonly win: number | null;
  /** False while a reading that was not sure waits for the player's look. */
  readonly checked: boolean;
  /** True until the player has finished tapping tiles in. */
  readonly typing: boolean;
  /** Names the picture that the tiles were read from. The picture itself is not stored. */
  readonly photo: string | null;
  readonly tsumo: boolean | null;
  readonly seat: Wind | null;
  readonly round: Wind | null;
  readonly flags: readonly Flag[];
  /** Whether `flags` answers the question of riichi. */
  readonly riichiGiven: boolean;
  readonly dora: readonly string[] | null;
  readonly ura: readonly string[] | null;
  /** How many indicators were due when the player said that there are no more; else 0. */
  readonly enough: Readonly<Record<Indicators, number>>;
  /** Indicators from a picture. They count only once the player confirms them. */
  readonly offered: Readonly<Record<Indicators, readonly string[]>>;
  readonly kita: number | null;
  readonly honba: number;
  readonly sticks: number;
}

export const BLANK: Draft = {
  concealed: [],
  melds: [],
  nextId: 0,
  win: null,
  checked: true,
  typing: true,
  photo: null,
  tsumo: null,
  seat: null,
  round: null,
  flags: [],
  riichiGiven: false,
  dora: null,
  ura: null,
  enough: { dora: 0, ura: 0 },
  offered: { dora: [], ura: [] },
  kita: null,
  honba: 0,
  sticks: 0,
};

export const FULL_HAND = 14;

export const names = (tiles: readonly { tile: string }[]): string[] =>
  tiles.map(({ tile }) => tile);

export const allTiles = (draft: Draft): DraftTile[] => [
  ...draft.concealed,
  ...draft.melds.flatMap(({ tiles }) => tiles),
];

/** A kan counts as three. */
export const tileCount = (draft: Draft): number => draft.concealed.length + 3 * draft.melds.length;

export const isClosed = (draft: Draft): boolean =>
  draft.melds.every(({ kind }) => kind === "ankan");

export const isRiichiFlag = (flag: Flag): boolean => flag === "riichi" || flag === "double-riichi";

export const hasRiichi = (draft: Draft): boolean => draft.flags.some(isRiichiFlag);

export const kanCount = (draft: Draft): number =>
  draft.melds.filter(({ tiles }) => tiles.length === 4).length;

/** A hand record without the keys that have not been given. */
export function toHand(draft: Draft): Hand {
  const hand: Hand = {
    hand: formatTiles(names(draft.concealed)),
    melds: draft.melds.map(({ kind, tiles }) => ({ kind, tiles: formatTiles(names(tiles)) })),
    win: draft.concealed.find(({ id }) => id === draft.win)?.tile,
    tsumo: draft.tsumo ?? undefined,
    seat: draft.seat ?? undefined,
    round: draft.round ?? undefined,
    flags: draft.riichiGiven || !isClosed(draft) ? draft.flags : undefined,
    dora: draft.dora ? formatTiles(draft.dora) : undefined,
    ura: draft.ura ? formatTiles(draft.ura) : undefined,
    kita: draft.kita ?? undefined,
    honba: draft.honba,
    sticks: draft.sticks,
  };
  return Object.fromEntries(Object.entries(hand).filter(([, value]) => value != null)) as Hand;
}

/** Takes the indicators that a draft has as all that there are, however few. */
export function asGiven(draft: Draft): Draft {
  const dora = draft.dora ? 1 + kanCount(draft) : 0;
  const ura = draft.ura ? Math.max(1, draft.dora?.length ?? 0) : 0;
  return { ...draft, enough: { dora, ura } };
}

/** The inverse of `toHand`: what the record leaves out will be asked. */
export function fromHand(hand: Hand): Draft {
  let nextId = 0;
  const tilesOf = (text: string) => parseTiles(text).map((tile) => ({ id: nextId++, tile }));
  const concealed = tilesOf(hand.hand);
  const melds = (hand.melds ?? []).map(({ kind, tiles }) => ({ kind, tiles: tilesOf(tiles) }));
  const draft: Draft = {
    ...BLANK,
    concealed,
    melds,
    nextId,
    win: concealed.filter(({ tile }) => tile === hand.win).pop()?.id ?? null,
    typing: false,
    tsumo: hand.tsumo ?? null,
    seat: hand.seat ?? null,
    round: hand.round ?? null,
    flags: hand.flags ?? [],
    dora: hand.dora == null ? null : parseTiles(hand.dora),
    ura: hand.ura == null ? null : parseTiles(hand.ura),
    kita: hand.kita ?? null,
    honba: hand.honba ?? 0,
    sticks: hand.sticks ?? 0,
  };
  return { ...asGiven(draft), riichiGiven: hand.flags != null && isClosed(draft) };
}

function seenTile({ tile, turned, doubtful, alternatives }: ReadTile, id: number): DraftTile {
  return { id, face: id, place: id, tile, turned, doubtful, alternatives: names(alternatives) };
}

export function fromReading(reading: Reading, rules: Rules): Draft {
  const seen = reading.tiles.map(seenTile);
  let nextId = seen.length;
  const melds = reading.melds.map((meld, index) => {
    const faceUp = seen.filter(({ id }) => reading.tiles[id].meld === index);
    const hidden = parseTiles(withHiddenRed(meld, rules).tiles);
    for (const { tile } of faceUp) hidden.splice(hidden.indexOf(tile), 1);
    const backs = hidden.map((tile): DraftTile => ({ id: nextId++, tile, place: "hidden" }));
    return { kind: meld.kind, tiles: [...backs.slice(0, 1), ...faceUp, ...backs.slice(1)] };
  });
  const concealed = seen.filter(({ id }) => reading.tiles[id].meld === null);
  return {
    ...BLANK,
    concealed,
    melds,
    nextId,
    win: concealed.find(({ id }) => reading.tiles[id].winning)?.id ?? null,
    checked: reading.sure,
    typing: false,
    offered: { dora: parseTiles(reading.dora), ura: [] },
    // Norths may lie outside the picture, so seeing none answers nothing.
    kita: rules.players === 3 && reading.kita > 0 ? reading.kita : null,
  };
}
