/** The ways to take one run as part of the hand. */

import { isBack, presence } from "../see/classify";
import { type MeldGuess, meldsAt } from "./melds";
import { cheapest, denial } from "../numbers";
import type { Piece, Run } from "./runs";

export interface Parse {
  readonly concealed: readonly Piece[];
  readonly melds: readonly MeldGuess[];
  /** Tiles towards the fourteen; a kan counts three. */
  readonly count: number;
  readonly cost: number;
}

export const NOTHING: Parse = { concealed: [], melds: [], count: 0, cost: 0 };

/** A concealed tile lies sideways at the end of its run if it won, and seldom elsewhere. */
const TURNED_AT_END = 0.7;
const TURNED_WITHIN = 5;
/** Melds are more often pushed aside than left touching the concealed tiles. */
const MELD_TOUCHES_HAND = 1;
const MELD_AMID_HAND = 4;
const WALL_TOUCHES_HAND = 3.5;

export const totalCost = (meld: MeldGuess): number => meld.cost + meld.namings[0].cost;

export function joined(a: Parse, b: Parse, cost = 0): Parse {
  return {
    concealed: b.concealed.length ? [...a.concealed, ...b.concealed] : a.concealed,
    melds: b.melds.length ? [...a.melds, ...b.melds] : a.melds,
    count: a.count + b.count,
    cost: a.cost + b.cost + cost,
  };
}

export function parseRun(run: Run): Parse[] {
  // `endings[i]` holds the parses of the first i pieces, and what each ends in.
  type Partial = Parse & { last: "nothing" | "concealed" | "meld" };
  const endings: Partial[][] = Array.from({ length: run.length + 1 }, () => []);
  endings[0].push({ ...NOTHING, last: "nothing" });
  for (const [index, piece] of run.entries()) {
    const before = cheapest(endings[index], 12, 10);
    const extend = (length: number, part: Parse, last: Partial["last"]): void => {
      for (const parse of before) {
        const switches = last !== "nothing" && parse.last !== "nothing" && parse.last !== last;
        const mixed = parse.concealed.length > 0 && parse.melds.length > 0;
        const longer = joined(
          parse,
          part,
          !switches ? 0 : mixed ? MELD_AMID_HAND : MELD_TOUCHES_HAND,
        );
        endings[index + length].push({ ...longer, last: last === "nothing" ? parse.last : last });
      }
    };
    const real = (pieces: readonly Piece[]): number =>
      pieces.reduce((cost, { seen }) => cost + denial(-presence(seen)), 0);

    extend(1, { ...NOTHING, cost: denial(presence(piece.seen)) }, "nothing");
    if (piece.seen.kinds && !piece.added) {
      const turned = index === 0 || index === run.length - 1 ? TURNED_AT_END : TURNED_WITHIN;
      const lie =
        run.length === 1 ? 0 : Math.min(denial(piece.turned), denial(-piece.turned) + turned);
      const cost = real([piece]) + lie - Math.log(1 - piece.seen.back);
      extend(1, { concealed: [piece], melds: [], count: 1, cost }, "concealed");
    }
    for (const meld of meldsAt(run, index)) {
      const cost = totalCost(meld) + real([...meld.faces, ...meld.backs]);
      extend(meld.length, { concealed: [], melds: [meld], count: 3, cost }, "meld");
    }
    const wall = { ...NOTHING, cost: WALL_TOUCHES_HAND };
    if (index > 0 && isWall(run.slice(index))) extend(run.length - index, wall, "nothing");
    for (let end = 3; index === 0 && end < run.length; end++) {
      if (isWall(run.slice(0, end).reverse())) extend(end, wall, "nothing");
    }
  }
  return cheapest(
    endings[run.length].filter((parse) => parse.count > 0),
    12,
    10,
  );
}

/** Tiles that begin with a back and hold more backs than a closed kan does. */
function isWall(pieces: readonly Piece[]): boolean {
  if (!isBack(pieces[0].seen)) return false;
  const backs = pieces.filter((piece) => isBack(piece.seen)).length;
  return backs >= 3 && pieces.length - backs <= 5;
}
