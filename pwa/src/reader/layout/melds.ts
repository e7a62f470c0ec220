/** Whether a few tiles in a row could be a meld, and which. */

import { HAKU, startsRun } from "../../scoring/tiles";
import { isBack } from "../see/classify";
import { cheapest, denial, sum } from "../numbers";
import type { Piece, Run } from "./runs";
import type { ReadMeld } from "../types";

/** One way to name some faces. Its cost is beyond that of each face's likeliest kind. */
export interface Naming {
  readonly kinds: readonly number[];
  readonly cost: number;
}

export interface MeldGuess {
  readonly kind: ReadMeld["kind"];
  /** How many places of its run it takes. */
  readonly length: number;
  readonly faces: readonly Piece[];
  readonly backs: readonly Piece[];
  /** The best first. */
  readonly namings: readonly Naming[];
  /** Of lying as it does, whatever its kinds. */
  readonly cost: number;
}

const ORDERS = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 0, 2],
  [1, 2, 0],
  [2, 0, 1],
  [2, 1, 0],
];
const HOPELESS = 9;
/** A chi comes from the left, so its turned tile is first, or last in a picture upside down. */
const CHI_TURNED_AT = [0, 1.2, 0.4];
/** Four of a kind all face up and upright, or with one or three face down. */
const UNUSUAL_CLOSED_KAN = 3.5;
const PALE_BACK = 2.5;
const FOURTH_IGNORED = 4.5;

/** The costs of a face's kinds beyond its likeliest. */
export function excessCosts({ seen }: Piece): number[] {
  const kinds = seen.kinds ?? new Array<number>(34).fill(0);
  const least = Math.min(...kinds);
  return kinds.map((cost) => cost - least);
}

/** The melds that could begin at `start`. */
export function meldsAt(run: Run, start: number): MeldGuess[] {
  const guesses: MeldGuess[] = [];
  for (const length of [3, 4]) {
    const pieces = run.slice(start, start + length);
    if (pieces.length < length) break;
    const backs = pieces.filter((piece) => isBack(piece.seen));
    const row = pieces.filter((piece) => !isBack(piece.seen));
    if (row.length === 0 || row.some((piece) => !piece.seen.kinds)) continue;
    const offer = (kind: MeldGuess["kind"], faces: Piece[], cost: number): void => {
      if (cost >= HOPELESS - 3) return;
      const all = kind === "chi" ? sequences(faces) : copies(faces);
      const namings = cheapest(all, 4, HOPELESS);
      if (cost + namings[0].cost < HOPELESS)
        guesses.push({ kind, length, faces, backs, namings, cost });
    };
    const upright = sum(row.map((piece) => denial(piece.turned)));
    const called = row.reduce((a, b) => (b.turned > a.turned ? b : a));
    const oneTurned = upright - called.turned;
    if (length === 4) {
      guesses.push(...withPaleBacks(pieces));
      offer("ankan", row, Math.min(upright, 4) + (backs.length === 2 ? 0 : UNUSUAL_CLOSED_KAN));
      if (!backs.length) offer("kan", row, oneTurned);
    } else if (!backs.length) {
      if (called.added)
        offer("kan", [...row, called.added], oneTurned + denial(-called.added.turned));
      if (row.some((piece) => piece.added)) continue;
      offer("pon", row, oneTurned + (called.topped ? FOURTH_IGNORED : 0));
      offer("chi", row, oneTurned + CHI_TURNED_AT[row.indexOf(called)]);
    }
  }
  return guesses;
}

/** A closed kan whose backs are so pale that one or both passed for white dragons. */
function withPaleBacks(pieces: readonly Piece[]): MeldGuess[] {
  const [a, b, c, d] = pieces;
  const blank = ({ seen }: Piece): boolean => isBack(seen) || (seen.kinds?.[HAKU] ?? 0) < 1;
  return [
    [a, d, b, c],
    [b, c, a, d],
  ].flatMap(([one, other, ...faces]): MeldGuess[] => {
    const backs = [one, other];
    const mistaken = backs.filter(({ seen }) => !isBack(seen));
    if (!mistaken.length || !backs.every(blank) || faces.some(({ seen }) => isBack(seen)))
      return [];
    const cost = sum(mistaken.map(({ seen }) => Math.min(-Math.log(seen.back), PALE_BACK)));
    return [
      {
        kind: "ankan",
        length: 4,
        faces,
        backs,
        namings: cheapest(copies(faces), 4, HOPELESS),
        cost,
      },
    ];
  });
}

function copies(faces: readonly Piece[]): Naming[] {
  const costs = faces.map(excessCosts);
  return costs[0].map((_, kind) => ({
    kinds: faces.map(() => kind),
    cost: sum(costs.map((ofFace) => ofFace[kind])),
  }));
}

function sequences(faces: readonly Piece[]): Naming[] {
  const [a, b, c] = faces.map(excessCosts);
  const namings: Naming[] = [];
  for (let low = 0; low < 34; low++) {
    if (!startsRun(low)) continue;
    for (const [i, j, k] of ORDERS) {
      const cost = a[low + i] + b[low + j] + c[low + k];
      if (cost < HOPELESS || !namings.length)
        namings.push({ kinds: [low + i, low + j, low + k], cost });
    }
  }
  return namings;
}
