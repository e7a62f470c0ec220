/**
 * Tiles in mpsz notation. A tile is a name such as `3p`, `7z` or `0m` (a red five). Its kind is a
 * number from 0 to 33, in the order 1-9m, 1-9p, 1-9s, 1-7z, the same for a red and a plain five.
 */

import { inputError } from "./errors";

export const EAST = 27;
export const NORTH = 30;
export const HAKU = 31;
export const HATSU = 32;
export const CHUN = 33;
export const WINDS: readonly number[] = [27, 28, 29, 30];
export const DRAGONS: readonly number[] = [HAKU, HATSU, CHUN];
export const ORPHANS: readonly number[] = [0, 8, 9, 17, 18, 26, ...WINDS, ...DRAGONS];

const NAMES = Array.from({ length: 34 }, (_, k) => `${(k % 9) + 1}${"mpsz"[Math.floor(k / 9)]}`);
const KINDS = new Map([...NAMES.map((name, kind) => [name, kind] as const)]);
KINDS.set("0m", 4).set("0p", 13).set("0s", 22);

export const TILES: readonly string[] = sortTiles([...KINDS.keys()]);

export const isRed = (tile: string): boolean => tile[0] === "0";
export const isHonour = (kind: number): boolean => kind >= EAST;
export const isOrphan = (kind: number): boolean => kind >= EAST || kind % 9 === 0 || kind % 9 === 8;
export const startsRun = (kind: number): boolean => kind < EAST && kind % 9 < 7;
export const isRemovedWithThree = (kind: number): boolean => kind >= 1 && kind <= 7;
export const kindName = (kind: number): string => NAMES[kind];

export function kindOf(tile: string): number {
  const kind = KINDS.get(tile);
  if (kind === undefined) throw inputError("no-such-tile", "tiles", { text: tile });
  return kind;
}

/** `"120m1z"` gives `["1m", "2m", "0m", "1z"]`. */
export function parseTiles(text: string): string[] {
  const plain = withRedAsZero(text);
  if (!/^(?:[0-9]+[mpsz])*$/.test(plain)) {
    throw inputError("not-notation", "tiles", { text: text.slice(0, 40) });
  }
  const tiles: string[] = [];
  for (const [, ranks, suit] of plain.matchAll(/([0-9]+)([mpsz])/g)) {
    for (const rank of ranks) tiles.push(rank + suit);
  }
  tiles.forEach(kindOf);
  return tiles;
}

/** `r5p`, `5rp` and `5pr` are `0p`. In `5mr5p` either five could be meant, so it is refused. */
function withRedAsZero(text: string): string {
  const [first, ...parts] = text.split("r");
  return parts.reduce((done, part, at) => {
    const before = /5([mps]?)$/.exec(done);
    const after = /^5\d*([mps])/.exec(part && parts.slice(at).join(""));
    if (before && (!after || !before[1] || before[1] === after[1])) {
      return `${done.slice(0, before.index)}0${before[1]}${part}`;
    }
    if (after && !before) return `${done}0${part.slice(1)}`;
    throw inputError("unclear-red", "tiles", { text: text.slice(0, 40) });
  }, first);
}

/** The inverse of `parseTiles`; it keeps the order. */
export function formatTiles(tiles: readonly string[]): string {
  return tiles.map((tile, at) => (tiles[at + 1]?.[1] === tile[1] ? tile[0] : tile)).join("");
}

/** By kind, a red five before the plain ones. */
export function sortTiles(tiles: readonly string[]): string[] {
  return [...tiles].sort((a, b) => kindOf(a) - kindOf(b) || Number(a[0]) - Number(b[0]));
}

export function countKinds(tiles: readonly string[]): number[] {
  const counts = new Array<number>(34).fill(0);
  for (const tile of tiles) counts[kindOf(tile)]++;
  return counts;
}

/** The tile that an indicator points to. Suits, winds and dragons each wrap around. */
export function doraOf(indicator: string, players: number): string {
  const kind = kindOf(indicator);
  if (kind === CHUN) return kindName(HAKU);
  if (kind === NORTH) return kindName(EAST);
  if (kind === 0 && players === 3) return "9m";
  return kindName(kind % 9 === 8 ? kind - 8 : kind + 1);
}
