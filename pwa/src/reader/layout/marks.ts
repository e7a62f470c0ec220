/** Finds the winning tile: the one concealed tile that is set apart or turned. */

import { mean } from "../numbers";
import type { Parse } from "./parses";
import { offset, type Piece, type Run } from "./runs";
import { gapBetween, type Table } from "./table";

export interface Marked extends Parse {
  readonly marked: Piece | null;
}

const UNMARKED = 0.6;
const SECOND_MARK = 4;
/** Three apart from the rest, one of them turned, are a meld, unless all the sets lie apart. */
const LOOKS_CALLED = 3.5;
const LOOKS_CALLED_AMONG_GROUPS = 1.2;

interface Mark {
  readonly piece: Piece;
  /** Turned or out of line, which a ragged row does not explain. */
  readonly plain: boolean;
  readonly gap: number;
}

export function withMark(parse: Parse, line: readonly Run[], table: Table): Marked {
  const groups = table.runs.flatMap((run) => groupsOf(run, parse));
  const marks: Mark[] = [];
  let { cost } = parse;
  for (const { pieces, run } of groups) {
    const others = groups.map((group) => group.pieces).filter((other) => other !== pieces);
    if (pieces.length === 1) {
      const [piece] = pieces;
      const gap = Math.min(...others.map((other) => gapBetween(pieces, other).size), 3);
      const atAnEnd = Math.abs(mean(others.map((o) => Math.sign(offset(piece, o[0])[0])))) === 1;
      const plain = !line.includes(run) || piece.turned > 0;
      if (plain || atAnEnd) marks.push({ piece, plain, gap });
      continue;
    }
    const concealed = pieces.filter((piece) => parse.concealed.includes(piece));
    for (const piece of concealed.filter(({ turned }) => turned > 0)) {
      marks.push({ piece, plain: true, gap: 1 });
      if (concealed.length <= 4 && others.length > 0 && couldBeCalled(piece, table.parses(run))) {
        const spacedOut = others.length > 1 && others.every((other) => other.length > 1);
        cost += spacedOut ? LOOKS_CALLED_AMONG_GROUPS : LOOKS_CALLED;
      }
    }
  }
  marks.sort((a, b) => Number(b.plain) - Number(a.plain) || b.gap - a.gap);
  // With four melds, both of the other tiles may lie anywhere.
  const rivals = parse.concealed.length > 2 ? marks.filter((mark) => mark.plain).length - 1 : 0;
  if (rivals > 0) return { ...parse, cost: cost + rivals * SECOND_MARK, marked: null };
  if (marks.length === 0 && parse.count === 14) cost += UNMARKED;
  return { ...parse, cost, marked: marks[0]?.piece ?? null };
}

/** The parts of a run that hold concealed tiles. Where a false tile was left out, there is a gap. */
function groupsOf(run: Run, { concealed, melds }: Parse): { pieces: Run; run: Run }[] {
  const parts: Piece[][] = [[]];
  for (const piece of run) {
    const melded = melds.some((meld) => meld.faces.includes(piece) || meld.backs.includes(piece));
    if (melded || concealed.includes(piece)) parts[parts.length - 1].push(piece);
    else parts.push([]);
  }
  return parts
    .filter((pieces) => pieces.some((piece) => concealed.includes(piece)))
    .map((pieces) => ({ pieces, run }));
}

function couldBeCalled(piece: Piece, parses: readonly Parse[]): boolean {
  return parses.some(({ melds }) =>
    melds.some((meld) => meld.faces.includes(piece) && meld.namings[0].cost < 2),
  );
}
