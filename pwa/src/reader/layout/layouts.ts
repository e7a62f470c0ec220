/** Which runs make up the hand. One line of runs anchors it; the others are judged by where they lie. */

import { NORTH } from "../../scoring/tiles";
import { bestKind, isBack, presence } from "../see/classify";
import { area } from "../geometry";
import { type Marked, withMark } from "./marks";
import { cheapest, clamp, denial, sum } from "../numbers";
import { joined, NOTHING, type Parse } from "./parses";
import type { Piece, Run } from "./runs";
import { type Gap, type Table, tableOf } from "./table";

export interface Layout extends Marked {
  /** Every run on the table, the hand's too. */
  readonly runs: readonly Run[];
}

/** By how many tiles a hand has. Any other number means that something was missed. */
const countCost = (count: number): number =>
  count === 14 ? 0 : count === 13 ? 3 : 10 + 0.25 * Math.abs(count - 13.5);

/** A row of discards is at most this long, so a longer run is somebody's hand. */
const RIVER_ROW = 6;
const LINES_TRIED = 3;
const FARTHEST = 14;
const SECOND_CONCEALED_ROW = 4.5;
const AMONG_CLUTTER = 4;
/** More than a winning shape is worth, so that no spot on the table is fetched to make a win. */
const STRAY = 4;
/** As log-odds. */
const CLEARLY_PRESENT = 3;

/** Rows may drift apart over a gap, and melds are often pushed towards the table's edge. */
const inLine = (gap: Gap): boolean =>
  gap.along > -0.4 && gap.along < 4.5 && gap.across < -0.25 + 0.25 * gap.along && gap.unlike < 0.9;

/** Out of line, a faint tile is likelier a pattern, and a group of norths was extracted. */
function strayCost(run: Run): number {
  const norths = run.every(({ seen }) => bestKind(seen.kinds ?? []) === NORTH);
  if (run.length > 1) return norths ? STRAY : 0;
  const [{ seen }] = run;
  return isBack(seen) ? STRAY : clamp(2 * (CLEARLY_PRESENT - presence(seen)), 0, STRAY);
}

const facesOf = (run: Run): Piece[] => run.filter((piece) => !isBack(piece.seen));

export function findLayouts(runs: readonly Run[]): Layout[] {
  const table = tableOf(runs);
  const weight = (run: Run): number => sum(facesOf(run).map((p) => area(p) * p.seen.score));
  const isMeld = (run: Run): boolean => table.parses(run)[0].concealed.length === 0;
  const lines: Run[][] = [];
  for (const run of table.usable) {
    if (!lines.some((line) => line.includes(run))) lines.push(lineThrough(run, table));
  }
  // Beside melds, the concealed tiles may be few, and outweighed by discards.
  const tried = table.usable.some(isMeld) ? 2 * LINES_TRIED : LINES_TRIED;
  return lines
    .sort((a, b) => sum(b.map(weight)) - sum(a.map(weight)))
    .filter((line, rank) => rank < tried || line.some(isMeld))
    .flatMap((line) => layoutsAround(line, table));
}

function lineThrough(anchor: Run, table: Table): Run[] {
  const line = [anchor];
  for (const member of line) {
    for (const run of table.usable) {
      if (!line.includes(run) && inLine(table.gap(member, run))) line.push(run);
    }
  }
  return line;
}

function layoutsAround(line: readonly Run[], table: Table): Layout[] {
  let partials = [NOTHING];
  for (const run of [...line, ...table.usable.filter((other) => !line.includes(other))]) {
    const options = optionsFor(run, line, table);
    const longer = partials.flatMap((partial) => options.map((option) => joined(partial, option)));
    partials = cheapest(
      longer.filter((partial) => partial.count <= 20),
      60,
      14,
    );
  }
  const complete = partials
    .filter((partial) => partial.count > 0)
    .map((partial) => ({ ...partial, cost: partial.cost + countCost(partial.count) }));
  return cheapest(complete, 16, 9).map((parse) => ({
    ...withMark(parse, line, table),
    runs: table.runs,
  }));
}

/** Leaving the run out, and each way of taking it in. */
function optionsFor(run: Run, line: readonly Run[], table: Table): Parse[] {
  const parses = table.parses(run);
  const others = line.filter((member) => member !== run);
  const gap = others.map((o) => table.gap(run, o)).sort((a, b) => a.size - b.size)[0] ?? NO_GAP;
  const amongClutter = table.runs.some(
    (other) =>
      other !== run &&
      !line.includes(other) &&
      other.some(({ seen }) => presence(seen) > 1) &&
      table.gap(run, other).size < 0.5,
  );
  const faces = facesOf(run).length;
  const best = parses[0];
  const lined = line.includes(run);
  const far = Math.max(gap.size - 3.5, 0) * 0.2 + Math.max(gap.unlike - 0.8, 0) * 4;

  let neglect = Math.max(faces - RIVER_ROW, 0);
  if (!best.concealed.length) neglect += clamp(6 - far - best.cost, 0, 5);
  else if (faces < run.length) neglect = 0;
  else if (lined) neglect += clamp(4.2 + 0.5 * faces - 0.5 * gap.size, 1, 7);
  else if (faces === 1 && !amongClutter) neglect += Math.max(1.5 - far / 2, 0);
  const imaginary = sum(run.map((piece) => denial(presence(piece.seen))));
  const options = [{ ...NOTHING, cost: Math.min(neglect, imaginary) }];
  if (gap.size > FARTHEST) return options;

  for (const parse of parses) {
    let cost = far;
    if (parse.concealed.length && !lined) {
      cost += (run.length === 1 ? 1 : SECOND_CONCEALED_ROW) + (amongClutter ? AMONG_CLUTTER : 0);
    }
    if (parse.concealed.length && !(lined && others.length)) cost += strayCost(run);
    options.push({ ...parse, cost: parse.cost + cost });
  }
  return options;
}

const NO_GAP: Gap = { along: 0, across: 0, size: 0, unlike: 0 };
