/** From what the networks saw to the most likely hand, and how far to trust it. */

import type { Frame, Manifest } from "../../runtime/types";
import { formatTiles, kindName, sortTiles } from "../../scoring/tiles";
import { withDarkBlanksDoubted } from "../see/blanks";
import { bestKind, presence, type Sighting } from "../see/classify";
import { describe, readingOrder } from "./describe";
import { advice, flaws, isDoubtful, likelihood } from "./doubt";
import { guessHands, type HandGuess, tileOf } from "./hands";
import { findLayouts } from "../layout/layouts";
import { cheapest, sum } from "../numbers";
import { findRuns, rowDirections } from "../layout/runs";
import { surroundings } from "../layout/surroundings";
import type { Reading, ReadMeld, ReadTile } from "../types";

/** The cost of "none of these guesses": a layout as dear as this is as likely wrong as right. */
const SOMETHING_ELSE = 7.5;

export const EMPTY: Reading = {
  hand: "",
  melds: [],
  win: null,
  dora: "",
  kita: 0,
  sure: false,
  hints: ["no-tiles"],
  tiles: [],
  others: [],
};

export interface Interpretation {
  readonly reading: Reading;
  /** The sightings that make up the hand, backs too. */
  readonly hand: readonly Sighting[];
  /** How ill the reading fits, for comparing two of one photo. */
  readonly cost: number;
}

export const NO_HAND: Interpretation = { reading: EMPTY, hand: [], cost: Infinity };

export function interpret(
  seen: readonly Sighting[],
  frame: Frame,
  manifest: Manifest,
): Interpretation {
  const tiles = withDarkBlanksDoubted(seen, frame).filter((tile) => presence(tile) > -3);
  const layouts = rowDirections(tiles).flatMap((way) => findRuns(tiles, way).flatMap(findLayouts));
  const guesses = cheapest(cheapest(layouts, 12, 9).flatMap(guessHands), 100, 9);
  const [best] = guesses;
  if (!best || best.faces.every((piece) => presence(piece.seen) < 0)) return NO_HAND;

  const weight = (guess: HandGuess): number => Math.exp(-guess.cost);
  const share = (holds: (guess: HandGuess) => boolean): number =>
    sum(guesses.filter(holds).map(weight));
  const { hand, melds } = nameHand(best);
  const key = handKey({ hand, melds });
  // Naming a hand is slow, and guesses with the same tiles have the same sum of kinds.
  const total = sum(best.kinds);
  const probability =
    share((guess) => sum(guess.kinds) === total && handKey(nameHand(guess)) === key) /
    (share(() => true) + Math.exp(-SOMETHING_ELSE));

  const { layout, faces, kinds } = best;
  const inHand = faces.map((piece, index): ReadTile => {
    const kindIn = (guess: HandGuess): number | undefined =>
      guess.kinds[guess.faces.findIndex((other) => other.seen === piece.seen)];
    const agreement =
      share((g) => kindIn(g) === kinds[index]) / share((g) => kindIn(g) !== undefined);
    const meld = layout.melds.findIndex((guess) => guess.faces.includes(piece));
    return {
      ...describe(piece, kinds[index], frame),
      role: meld < 0 ? "hand" : "meld",
      meld: meld < 0 ? null : meld,
      winning: best.wins && piece === layout.marked,
      doubtful: isDoubtful(piece, kinds[index], agreement, manifest),
    };
  });
  const pieces = [...faces, ...layout.melds.flatMap((meld) => meld.backs)];
  const around = surroundings(layout.runs, pieces, frame);
  const others = around.faces.map((piece): ReadTile => {
    const kind = bestKind(piece.seen.kinds ?? []);
    const role = around.indicators.includes(piece)
      ? "indicator"
      : around.norths.includes(piece)
        ? "north"
        : "clutter";
    const doubtful = isDoubtful(piece, kind, likelihood(piece, kind), manifest);
    return { ...describe(piece, kind, frame), role, meld: null, winning: false, doubtful };
  });

  const hints = flaws(best, frame, manifest);
  const unclear =
    probability < manifest.models.tile.thresholds.hand || inHand.some((tile) => tile.doubtful);
  if (unclear || hints.length) hints.push(...advice(faces, frame, hints));
  const reading = {
    hand,
    melds,
    win: inHand.find((tile) => tile.winning)?.tile ?? null,
    dora: formatTiles(others.filter((tile) => tile.role === "indicator").map(({ tile }) => tile)),
    kita: around.norths.length,
    sure: hints.length === 0,
    hints,
    tiles: readingOrder(faces, kinds).map((index) => inHand[index]),
    others,
  };
  const blur = sum(faces.map(({ seen }) => Math.min(...(seen.kinds ?? [0]))));
  return { reading, hand: pieces.map((piece) => piece.seen), cost: best.cost + blur };
}

type Tiles = Pick<Reading, "hand" | "melds">;

/** Equal for readings with the same tiles and the same calls. */
export const handKey = ({ hand, melds }: Tiles): string =>
  [hand, ...melds.map((meld) => meld.kind + meld.tiles).sort()].join(" ");

function nameHand({ layout, faces, kinds }: HandGuess): Tiles {
  const names = faces.map((piece, index) => tileOf(piece, kinds[index]));
  let next = layout.concealed.length;
  const melds = layout.melds.map(({ kind, faces: shown, backs }): ReadMeld => {
    const hidden = backs.map(() => kindName(kinds[next]));
    const tiles = [...names.slice(next, (next += shown.length)), ...hidden];
    return { kind, tiles: formatTiles(sortTiles(tiles)) };
  });
  return { hand: formatTiles(sortTiles(names.slice(0, layout.concealed.length))), melds };
}
