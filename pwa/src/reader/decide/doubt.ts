/** The reasons not to trust a reading. */

import type { Frame, Manifest } from "../../runtime/types";
import { HAKU } from "../../scoring/tiles";
import { bestKind, FIVES, isBack, presence } from "../see/classify";
import { alike, type Colour, coloursAt } from "../see/colours";
import { inFrame, pointOf, shareOutside, tileWidth } from "../geometry";
import type { HandGuess } from "./hands";
import { median, sigmoid, sum } from "../numbers";
import { inRowOrder, offset, type Piece, type Run } from "../layout/runs";
import { gapBetween } from "../layout/table";
import type { Hint, Point } from "../types";

/** A quarter of a face outside the frame must never pass; this leaves room for the outline's error. */
const MOST_OUTSIDE = 0.17;
/** In pixels of the frame: a narrower tile has lost the strokes that tell 2m from 3m. */
const NARROWEST = 20;
/** In half-sides from a tile's centre: if the frame reaches this far, a neighbour would show. */
const NEIGHBOUR = 1.65;
/** In tile widths: a winning tile may be put down this far from the row. */
const WITHIN_REACH = 8;
/** In half-sides from the last tile's centre: where a fourteenth would touch it, or lie apart. */
const NEXT_PLACE = [1.5, 2, 2.4];
const PLACES_APART = [3.4, 4.2, 5, 5.8];
/** Of 255: a face whose brightest sample is darker than this wants more light. */
const DIM = 90;
/** In pixels of the frame: below this width, coming closer is the best advice. */
const SMALL = 36;
const ON_AND_AGAINST = [0, -2.2, 2.2].map((across): Point => [0, across]);
const FACE_CORNERS = [-0.6, 0.6].flatMap((x) => [-0.6, 0.6].map((y): Point => [x, y]));

/** The probability of the tile's name, by the classifiers alone. */
export function likelihood({ seen }: Piece, kind: number): number {
  const colour = FIVES.includes(kind) ? sigmoid(Math.abs(seen.red)) : 1;
  return Math.exp(-(seen.kinds?.[kind] ?? Infinity)) * colour;
}

/** `agreement` is the tile's share of all the guesses, the rules having had their say. */
export function isDoubtful(
  piece: Piece,
  kind: number,
  agreement: number,
  { models }: Manifest,
): boolean {
  const { kinds, red, covered } = piece.seen;
  return (
    (kinds !== null && bestKind(kinds) !== kind) ||
    likelihood(piece, kind) < models.tile.thresholds.clear ||
    agreement < models.tile.thresholds.sure ||
    (FIVES.includes(kind) && sigmoid(Math.abs(red)) < models.red.thresholds.sure) ||
    sigmoid(presence(piece.seen)) < models.detector.thresholds.sure ||
    covered > models.detector.thresholds.covered
  );
}

/** What the picture lacks, whatever the tiles are. */
export function flaws({ layout, faces }: HandGuess, frame: Frame, { models }: Manifest): Hint[] {
  const pieces = [...faces, ...layout.melds.flatMap((meld) => meld.backs)];
  const roomAround = (piece: Piece, along: number, across: number): boolean =>
    [1, -1].every((side) => inFrame(pointOf(piece, side * along, side * across), frame));
  // Thirteen tiles may be fourteen with one out of sight, and a pon may be a kan.
  const pons = layout.melds.filter((meld) => meld.kind === "pon").flatMap((meld) => meld.faces);
  const extensible = layout.count === 14 ? pons : pieces;
  const hints: Hint[] = [];
  if (
    pieces.some((piece) => shareOutside(piece, frame) > MOST_OUTSIDE) ||
    extensible.some((piece) => !roomAround(piece, NEIGHBOUR, 0)) ||
    pons.some((piece) => piece.turned > 0 && !roomAround(piece, 0, NEIGHBOUR))
  ) {
    hints.push("cut-off");
  }
  if (median(pieces.map(tileWidth)) < NARROWEST) hints.push("closer");
  const runs = layout.runs.filter((run) => run.some((piece) => pieces.includes(piece)));
  // What was left out of a run as false may be the rest of a covered tile.
  const present = runs.flat().filter((piece) => pieces.includes(piece) || piece.seen.score > 0.65);
  const covered = [...pieces, ...present].some(
    ({ seen }) => seen.covered > models.detector.thresholds.covered,
  );
  if (covered) hints.push("covered");
  const waiting =
    layout.concealed.length === 13 &&
    layout.melds.length === 0 &&
    !layout.runs.some((run) => couldBeFourteenth(run, pieces));
  const complete = layout.count === 14 || (waiting && hidesNothing(pieces, frame));
  if (!complete || pons.some((piece) => mayCarryBlank(piece, frame))) hints.push("count");
  return hints;
}

/** A white dragon added to its pon has neither print nor a neighbour in line to be found by. */
function mayCarryBlank(piece: Piece, frame: Frame): boolean {
  if (piece.turned <= 0 || bestKind(piece.seen.kinds ?? []) !== HAKU) return false;
  const [own, ...around] = coloursAt(frame, piece, ON_AND_AGAINST);
  return around.some((colour) => alike(colour, own));
}

function couldBeFourteenth(run: Run, hand: readonly Piece[]): boolean {
  const [lone] = run;
  if (run.length > 1 || hand.includes(lone) || isBack(lone.seen)) return false;
  return presence(lone.seen) > 0 && gapBetween(run, hand).size < WITHIN_REACH;
}

/** A tile that is covered whole leaves a gap, or something at one end that is not at the other. */
function hidesNothing(pieces: readonly Piece[], frame: Frame): boolean {
  const row = inRowOrder(pieces);
  const steps = row.slice(1).map((piece, index) => offset(row[index], piece));
  if (steps.some(([along, across]) => along > 3.1 || Math.abs(across) > 1.2)) return false;
  if (row.some((piece) => piece.turned > 0)) return false;
  const beyondEnds = (distances: readonly number[]): Colour[][] =>
    [row[0], row[row.length - 1]].map((end, index) =>
      coloursAt(
        frame,
        end,
        distances.map((away): Point => [index ? away : -away, 0]),
      ),
    );
  const [left, right] = beyondEnds(NEXT_PLACE);
  const sameEnds = left.some((a) => right.some((b) => alike(a, b)));
  if (left.length && right.length && !sameEnds) return false;
  const table = [...left, ...right];
  // On a table of the tiles' own colour, part of a fourteenth would not show.
  const body = bodyColour(row, frame);
  if (table.some((colour) => alike(colour, body))) return false;
  return beyondEnds(PLACES_APART)
    .flat()
    .every((colour) => table.some((known) => alike(colour, known)));
}

/** The upper quartile by brightness, which is neither ink nor glare. */
function bodyColour(faces: readonly Piece[], frame: Frame): Colour {
  const colours = faces.flatMap((piece) => coloursAt(frame, piece, FACE_CORNERS));
  return colours.sort((a, b) => sum(b) - sum(a))[colours.length >> 2];
}

/** What would help a reading that is not sure, beyond the `flaws` already found. */
export function advice(faces: readonly Piece[], frame: Frame, found: readonly Hint[]): Hint[] {
  const brightness = (piece: Piece): number =>
    Math.max(0, ...coloursAt(frame, piece, FACE_CORNERS).map(([, green]) => green));
  const hints: Hint[] = [];
  if (median(faces.map(brightness)) < DIM) hints.push("light");
  if (median(faces.map(tileWidth)) < SMALL && !found.includes("closer")) hints.push("closer");
  return hints.length || found.length ? hints : ["unclear"];
}
