/** Which of the tiles outside the hand could be dora indicators or extracted norths. */

import { HAKU, NORTH } from "../../scoring/tiles";
import { bestKind, isBack, presence } from "../see/classify";
import { corners, inFrame, scaled, type Size } from "../geometry";
import { offset, type Piece, type Run } from "./runs";
import { gapBetween } from "./table";

export interface Surroundings {
  readonly indicators: readonly Piece[];
  readonly norths: readonly Piece[];
  /** Every named face outside the hand, those above too. */
  readonly faces: readonly Piece[];
}

const MOST_INDICATORS = 5;
/** As log-odds. Outside the hand, no rule helps to tell a false tile from a true one. */
const FIRM = 2;

export function surroundings(
  runs: readonly Run[],
  hand: readonly Piece[],
  frame: Size,
): Surroundings {
  const outside = runs
    .map((run) =>
      run.filter(
        (piece) => !hand.includes(piece) && presence(piece.seen) > (isBack(piece.seen) ? -1 : FIRM),
      ),
    )
    .filter((run) => run.length > 0);
  const isFace = (piece: Piece): boolean => !isBack(piece.seen);
  const named = (run: Run): Piece[] => run.filter((piece) => isFace(piece) && piece.seen.kinds);
  const backsOf = (run: Run): number => run.filter((piece) => !isFace(piece)).length;
  const showing = outside.filter((run) => named(run).length > 0);

  const [wall] = showing
    .map(withoutStrays)
    .filter((run) => backsOf(run) > 0 && named(run).length <= MOST_INDICATORS)
    .sort(
      (a, b) =>
        Math.min(backsOf(b), 3) - Math.min(backsOf(a), 3) ||
        gapBetween(a, hand).size - gapBetween(b, hand).size,
    );
  const alone = (run: Run): boolean =>
    showing.every((other) => other === run || gapBetween(run, other).size > 0.4);
  // One north could as well be an indicator, but norths are kept at the end of the hand.
  const atAnEnd = (run: Run): boolean => {
    const ahead = hand.filter((piece) => offset(run[0], piece)[0] > 1).length;
    return ahead <= 1 || ahead >= hand.length - 1;
  };
  const norths = showing.find(
    (run) =>
      run.every(({ seen }) => !isBack(seen) && seen.kinds && bestKind(seen.kinds) === NORTH) &&
      run.length <= 4 &&
      alone(run) &&
      gapBetween(run, hand).size < 5 &&
      (run.length > 1 || wall !== undefined || atAnEnd(run)),
  );
  // Without a wall, a few tiles are indicators only if there is nothing else that they could be.
  const loose = showing.filter((run) => run !== norths);
  // At the frame's edge, they may be the end of a row of discards.
  const clearOfEdge = (piece: Piece): boolean =>
    corners(scaled(piece, 1.3)).every((at) => inFrame(at, frame));
  const few = loose.length === 1 && loose[0].length <= MOST_INDICATORS;
  const lone = few && loose[0].every(clearOfEdge) ? loose[0] : [];
  return { indicators: named(wall ?? lone), norths: norths ?? [], faces: showing.flatMap(named) };
}

/** A wall without the discards that touch its end, or the pale backs that passed for blanks there. */
function withoutStrays(run: Run): Run {
  const isDown = (piece: Piece): boolean => isBack(piece.seen);
  const within = run.slice(run.findIndex(isDown), run.findLastIndex(isDown) + 1);
  if (!within.every(isDown)) return within;
  const telling = run.filter(({ seen }) => isBack(seen) || bestKind(seen.kinds ?? []) !== HAKU);
  return telling.every(isDown) ? run : telling;
}
