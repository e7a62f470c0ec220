/** The reasons to doubt a reading, as numbers. `mjbuild release` fits what each one weighs. */

import type { Calibrator } from "../../runtime/types";
import { HAKU } from "../../scoring/tiles";
import { bounds, roomAround, tileWidth } from "../geometry";
import { type Place, Role } from "../layout/network";
import { logOdds, mean, sigmoid, sum } from "../numbers";
import { FIVES } from "../see/classify";
import { likeness, medianColour } from "../see/colours";
import type { Sight } from "../see/sight";
import type { Doubt } from "../types";
import type { HandGuess } from "./hands";

/** One way to be wrong: the doubt that the player is told of, and its cause. */
type Risk = `${Doubt}: ${string}`;
/** For each risk that the reading runs, its features. All are such that more is worse. */
export type Evidence = Record<Risk, Record<string, number>>;

/** The shares of the probability of all guesses that differ from the reading, by what differs. */
export type Rivals = Record<"kinds" | "calls" | "count", number>;

/** In tile widths: how far from a face's middle an obstacle hides it, and may hide a lone tile. */
const TOUCHING = 0.65;
const WITHIN_REACH = 6;
/** As `colourfulness` measures it: a picture with much less is grey. */
const SOME_COLOUR = 0.006;

/** The log-odds that at least one of some independent events happens. */
const any = (chances: readonly number[]): number =>
  logOdds(1 - chances.reduce((none, chance) => none * (1 - chance), 1));

export const chanceOf = ({ roles }: Place, ...wanted: number[]): number =>
  sum(wanted.map((role) => Math.exp(-roles[role])));

export const inHand = (place: Place): number =>
  chanceOf(place, Role.hand, Role.called, Role.closed, Role.down);

/** How many tiles' worth of glare or finger lies within so many tile widths of the tiles. */
function hiddenNear(places: readonly Place[], { obstacles }: Sight, widths: number): number {
  const width = mean(places.map(({ tile }) => tileWidth(tile)));
  const near = obstacles.filter(({ x, y }) =>
    places.some(({ tile }) => (tile.x - x) ** 2 + (tile.y - y) ** 2 < (widths * width) ** 2),
  );
  return Math.min(sum(near.map(({ area }) => area)) / width ** 2, 1) ** 0.5;
}

/** In tile widths: how far the frame goes on beyond the nearer end of the tiles. */
function roomAtTheEnds(places: readonly Place[], sight: Sight): number {
  const tiles = places.map(({ tile }) => tile);
  const { left, top, width, height } = bounds(tiles);
  const room =
    width > height
      ? Math.min(left, sight.width - left - width)
      : Math.min(top, sight.height - top - height);
  return room / mean(tiles.map(tileWidth));
}

/**
 * What the faces themselves say, whatever they are a part of. `losing` is 1 unless they win, and
 * `unseen` is how likely it is that one more is wholly hidden.
 */
function ofFaces(
  places: readonly Place[],
  kinds: readonly number[],
  sight: Sight,
  losing: number,
  unseen = 0,
): Evidence {
  const faces = places.flatMap(({ tile }) => tile.face ?? []);
  const fives = faces.filter((_, index) => FIVES.includes(kinds[index]));
  const changed = faces.filter((face, index) => face.kind !== kinds[index]).length;
  const room = Math.min(...places.flatMap(({ tile }) => roomAround(tile, sight)));
  const obstacle = hiddenNear(places, sight, TOUCHING);
  // In scenes these signs agree, so a fit would heed one of them. In photos any may fail.
  const signs = places.flatMap(({ tile }) => [tile.covered, tile.face?.illegible ?? 0]);
  const hidden = Math.max(...signs, unseen, Math.min(-2 * room, 1));
  return {
    "unclear: misnamed": {
      misnamed: any(faces.map((face, index) => 1 - Math.exp(-face.kinds[kinds[index]]))),
    },
    ...(changed && { "unclear: changed": { changed } }),
    "unclear: false": {
      none: any(faces.map(({ none }) => none)),
      faint: -logOdds(Math.min(...places.map(({ tile }) => tile.score))),
    },
    [room < 0 ? "cut-off: face" : "covered: face"]: { hidden, losing },
    ...(obstacle && {
      "covered: obstacle": { obstacle, blank: Number(kinds.includes(HAKU)), losing },
    }),
    ...(fives.length && {
      "colour: between": { between: any(fives.map(({ red }) => sigmoid(-Math.abs(red)))) },
      "colour: lacking": {
        colourless: any(fives.map(({ colourless }) => colourless)),
        grey: Math.exp(-sight.colourfulness / SOME_COLOUR),
      },
    }),
    "cut-off: edge": { edge: Math.exp(-2 * Math.max(room, 0)), losing },
  };
}

export function handEvidence(
  { selection, faces, kinds, wins }: HandGuess,
  rivals: Rivals,
  places: readonly Place[],
  sight: Sight,
): Evidence {
  const { concealed, melds, count } = selection;
  const members = [...faces, ...melds.flatMap((meld) => meld.backs)];
  const room = roomAtTheEnds(members, sight);
  const losing = Number(!wins);
  const outsiders = places.filter((place) => !members.includes(place));
  const left = any(outsiders.map(inHand));
  return {
    ...ofFaces(faces, kinds, sight, losing),
    "unclear: rivals": { rivals: logOdds(rivals.kinds) },
    "call: missed": {
      rivals: logOdds(rivals.calls),
      concealed: any(concealed.map((place) => 1 - chanceOf(place, Role.hand) / inHand(place))),
    },
    ...(melds.length && {
      "call: false": {
        rivals: logOdds(rivals.calls),
        called: any(members.slice(concealed.length).map((place) => chanceOf(place, Role.hand))),
      },
    }),
    "count: chosen": {
      rivals: logOdds(rivals.count),
      miscounted: Number(count !== 13 && count !== 14),
      left,
      losing,
    },
    // A pon may be a kan whose fourth tile was missed.
    ...(melds.some(({ kind }) => kind === "pon") && {
      "count: kan": { fourth: any(outsiders.map((place) => chanceOf(place, Role.called))) },
    }),
    ...(count < 14 && {
      "count: fourteenth": { left, taken: any(members.map((place) => 1 - inHand(place))) },
      "covered: fourteenth": { obstacle: hiddenNear(members, sight, WITHIN_REACH) },
    }),
    ...(count < 14 && room < 1 && { "cut-off: fourteenth": { lacking: 1 - Math.max(room, 0) } }),
  };
}

export function indicatorEvidence(
  chosen: readonly Place[],
  places: readonly Place[],
  sight: Sight,
): Evidence {
  const kinds = chosen.map(({ tile }) => tile.face?.kind ?? 0);
  const others = places.filter((place) => !chosen.includes(place));
  const body = medianColour(chosen.map(({ tile }) => tile.colour));
  const blanks = others.filter(({ tile }) => tile.back > 1 / 2 || tile.face?.kind === HAKU);
  const alike = Math.max(0, ...blanks.map(({ tile }) => likeness(tile.colour, body)));
  return {
    // Indicators have no count to keep, so only an obstacle tells that one is wholly hidden.
    ...ofFaces(chosen, kinds, sight, 0, hiddenNear(chosen, sight, WITHIN_REACH)),
    // A back that has the colour of the faces cannot be told from a white dragon.
    ...(alike > 1 / 2 && { "count: blank": { alike } }),
    "count: chosen": {
      taken: any(chosen.map((place) => 1 - chanceOf(place, Role.indicator))),
      left: any(others.map((place) => chanceOf(place, Role.indicator))),
    },
  };
}

/** Each risk is a logistic chance of being wrong, and a reading is right if it escapes them all. */
export function weigh(evidence: Evidence, { weights, threshold }: Calibrator) {
  const escapes = new Map<Doubt, number>();
  for (const [risk, features] of Object.entries(evidence)) {
    const { bias = 0, ...slopes } = weights[risk] ?? {};
    const terms = Object.entries(features).map(([name, value]) => value * (slopes[name] ?? 0));
    const doubt = risk.split(":")[0] as Doubt;
    escapes.set(doubt, (escapes.get(doubt) ?? 1) * sigmoid(-bias - sum(terms)));
  }
  const ranked = [...escapes].sort(([, a], [, b]) => a - b);
  const probability = ranked.reduce((right, [, escape]) => right * escape, 1);
  const sure = probability >= threshold;
  const doubts = ranked.filter(([, escape], rank) => !sure && (rank === 0 || escape < threshold));
  return { probability, sure, doubts: doubts.map(([doubt]) => doubt) };
}
