/** Which of fourteen tiles that do not win were most likely misread or mistyped. */

import type { ReadTile } from "../reader/types";
import { checkTiles, countKinds, isWinningShape, kindName, kindOf, TILES } from "../scoring";
import type { Rules } from "../scoring";
import { isRed, startsRun } from "../scoring/tiles";
import { FULL_HAND, names, tileCount, toHand, type Draft, type DraftTile } from "./draft";
import { replaceTile } from "./tiles";

export interface Suspect {
  readonly tile: DraftTile;
  /** What in its place makes the hand win. Null where no single change does. */
  readonly instead: string | null;
}

const MOST_SUSPECTS = 3;
/** The least chance that a tile is wrong, however sure the reader or the player was. */
const SLIP = 0.01;

/** The share of a tile's mistakes that turn it into this other one. Only the order matters. */
function resemblance(a: string, b: string): number {
  if (a[1] === b[1]) return Math.abs(kindOf(a) - kindOf(b)) <= 2 ? 0.1 : 0.03;
  return a[0] === b[0] && a[1] !== "z" && b[1] !== "z" ? 0.03 : 0.01;
}

function chance({ tile, face }: DraftTile, other: string, faces: readonly ReadTile[]): number {
  const seen = faces[face ?? -1]?.tile === tile ? faces[face!] : undefined;
  const runnerUp = seen?.alternatives.find((each) => kindOf(each.tile) === kindOf(other));
  const doubt = SLIP + 1 - (seen?.confidence ?? 1);
  return (runnerUp?.probability ?? 0) + doubt * resemblance(tile, other);
}

/** It has no second copy, and is in no run. */
function isStray(kind: number, counts: readonly number[]): boolean {
  const isRun = (first: number) =>
    first >= 0 && startsRun(first) && counts.slice(first, first + 3).every(Boolean);
  return counts[kind] === 1 && ![kind - 2, kind - 1, kind].some(isRun);
}

/** The likeliest first. `faces` are those of the photo, if it is still at hand. */
export function suspectsOf(draft: Draft, rules: Rules, faces: readonly ReadTile[] = []): Suspect[] {
  if (tileCount(draft) !== FULL_HAND) return [];
  const wins = (changed: Draft): boolean => {
    if (!isWinningShape(countKinds(names(changed.concealed)))) return false;
    const { hand, melds } = toHand(changed);
    return !checkTiles({ hand, melds }, rules);
  };
  const counts = countKinds(names(draft.concealed));
  const changes = draft.concealed.flatMap((tile) =>
    TILES.filter((other) => {
      const changed = [...counts];
      changed[kindOf(tile.tile)]--;
      changed[kindOf(other)]++;
      if (other === tile.tile || !isWinningShape(changed)) return false;
      const works = (name: string) => wins(replaceTile(draft, tile.id, name, rules));
      // A red five is suggested only where a plain one cannot be.
      return works(other) && !(isRed(other) && works(kindName(kindOf(other))));
    }).map((instead) => ({ tile, instead, chance: chance(tile, instead, faces) })),
  );
  if (changes.length === 0) {
    const strays = draft.concealed.filter(({ tile }) => isStray(kindOf(tile), counts));
    return strays.map((tile) => ({ tile, instead: null }));
  }
  return changes
    .sort((a, b) => b.chance - a.chance)
    .filter(({ tile, instead }, at, all) => {
      return (
        at === all.findIndex((each) => each.tile.tile === tile.tile && each.instead === instead)
      );
    })
    .slice(0, MOST_SUSPECTS);
}
