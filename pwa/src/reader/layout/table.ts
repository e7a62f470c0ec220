/** The runs of one picture, with what is worked out only once for each. */

import { TILE_ASPECT } from "../geometry";
import { type Parse, parseRun } from "./parses";
import { offset, type Run, unlike } from "./runs";

export interface Table {
  readonly runs: readonly Run[];
  /** The runs that could be part of a hand. */
  readonly usable: readonly Run[];
  parses(run: Run): readonly Parse[];
  gap(a: Run, b: Run): Gap;
}

export function tableOf(runs: readonly Run[]): Table {
  const parses = runs.map(parseRun);
  const gaps: Gap[] = [];
  return {
    runs,
    usable: runs.filter((_, index) => parses[index].length > 0),
    parses: (run) => parses[runs.indexOf(run)],
    gap: (a, b) => (gaps[runs.indexOf(a) * runs.length + runs.indexOf(b)] ??= gapBetween(a, b)),
  };
}

/** The space between two runs in tile widths, along the rows and across them. */
export interface Gap {
  readonly along: number;
  readonly across: number;
  readonly size: number;
  readonly unlike: number;
}

export function gapBetween(a: Run, b: Run): Gap {
  let [from, to, least] = [a[0], b[0], Infinity];
  for (const one of a) {
    for (const other of b) {
      const apart = (one.x - other.x) ** 2 + (one.y - other.y) ** 2;
      if (apart < least) [from, to, least] = [one, other, apart];
    }
  }
  const [x, y] = offset(from, to);
  const along = Math.abs(x) / 2 - 1;
  const across = (Math.abs(y) / 2 - 1) * TILE_ASPECT;
  const size = Math.hypot(Math.max(along, 0), Math.max(across, 0));
  return { along, across, size, unlike: unlike(from, to) };
}
