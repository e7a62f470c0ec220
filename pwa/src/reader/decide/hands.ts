/** Names the tiles of each layout, with the rules of the game as evidence. */

import { isWinningShape } from "../../scoring/shapes";
import { kindName } from "../../scoring/tiles";
import { FIVES } from "../see/classify";
import type { Layout } from "../layout/layouts";
import { excessCosts, type Naming } from "../layout/melds";
import { cheapest, sum } from "../numbers";
import type { Piece } from "../layout/runs";

export interface HandGuess {
  readonly layout: Layout;
  /** The concealed tiles, then each meld's faces. */
  readonly faces: readonly Piece[];
  readonly kinds: readonly number[];
  readonly wins: boolean;
  readonly cost: number;
}

/**
 * What fourteen tiles pay for not winning. It is all that a winning shape can outweigh, so a face
 * is changed only to a kind that the classifier gave a thirtieth of its first choice or more.
 */
const NOT_WINNING = 3.4;
const FIFTH_COPY = 15;
const WORTH_KEEPING = 8;

export function tileOf({ seen }: Piece, kind: number): string {
  const name = kindName(kind);
  return FIVES.includes(kind) && seen.red > 0 ? `0${name[1]}` : name;
}

// Most layouts of a frame share their tiles.
const knownNamings = new WeakMap<Piece["seen"], Naming[]>();

function namingsOf(piece: Piece): Naming[] {
  let namings = knownNamings.get(piece.seen);
  if (!namings) {
    const all = excessCosts(piece).map((cost, kind) => ({ kinds: [kind], cost }));
    knownNamings.set(piece.seen, (namings = cheapest(all, 4, FIFTH_COPY)));
  }
  return namings;
}

/** The namings of the first few slots, as a chain, so that extending one copies nothing. */
interface Chain extends Naming {
  readonly before: Chain | null;
  readonly unseen: number;
}

function copies(chain: Chain, kind: number): number {
  let count = 0;
  for (let link: Chain | null = chain; link; link = link.before) {
    const { kinds, unseen } = link;
    for (let index = 0; index < kinds.length; index++) {
      if (kinds[index] === kind) count += index === 0 ? 1 + unseen : 1;
    }
  }
  return count;
}

function kindsOf({ before, kinds }: Chain): number[] {
  const all = before ? kindsOf(before) : [];
  for (const kind of kinds) all.push(kind);
  return all;
}

export function guessHands(layout: Layout): HandGuess[] {
  const { concealed, melds } = layout;
  const slots: (readonly Naming[])[] = [
    ...concealed.map(namingsOf),
    ...melds.map((meld) => meld.namings),
  ];
  // Unseen copies: a closed kan uses up the tiles that lie face down too.
  const unseen = [...concealed.map(() => 0), ...melds.map((meld) => meld.backs.length)];
  const spread = crowded(slots, unseen) ? FIFTH_COPY : WORTH_KEEPING;
  let beam: Chain[] = [{ before: null, kinds: [], unseen: 0, cost: 0 }];
  for (const [slot, namings] of slots.entries()) {
    const longer: Chain[] = [];
    let least = Infinity;
    for (const before of beam) {
      for (const { kinds, cost } of namings) {
        if (before.cost + cost > least + spread) break;
        const next = { before, kinds, unseen: unseen[slot], cost: before.cost + cost };
        if (kinds.some((kind) => copies(next, kind) > 4)) next.cost += FIFTH_COPY;
        least = Math.min(least, next.cost);
        longer.push(next);
      }
    }
    beam = cheapest(longer, 32, spread);
  }
  // The layout's own cost already has each meld's best naming.
  const base = layout.cost - sum(melds.map((meld) => meld.namings[0].cost));
  const faces = [...concealed, ...melds.flatMap((meld) => meld.faces)];
  const counts = new Uint8Array(34);
  return beam.map((last) => {
    const kinds = kindsOf(last);
    counts.fill(0);
    for (let index = 0; index < concealed.length; index++) counts[kinds[index]]++;
    const wins = layout.count === 14 && isWinningShape(counts);
    const shape = layout.count === 14 && !wins ? NOT_WINNING : 0;
    return { layout, faces, kinds, wins, cost: base + last.cost + shape };
  });
}

/** Dear namings are worth keeping only where the cheapest ones would make a fifth copy. */
function crowded(slots: readonly (readonly Naming[])[], unseen: readonly number[]): boolean {
  const counts = new Uint8Array(34);
  for (const [slot, [{ kinds }]] of slots.entries()) {
    for (const kind of kinds) counts[kind]++;
    counts[kinds[0]] += unseen[slot];
  }
  return counts.some((count) => count > 4);
}
