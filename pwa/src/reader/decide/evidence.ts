/** The reasons to doubt a reading, as numbers. `mjbuild release` fits what each one weighs. */

import type { Calibrator } from "../../runtime/types";
import { HAKU } from "../../scoring/tiles";
import { roomAround, tileWidth } from "../geometry";
import { type Place, Role } from "../layout/network";
import { bounded, logOdds, mean, sigmoid, sum } from "../numbers";
import { FIVES } from "../see/classify";
import type { Sight } from "../see/sight";
import type { Doubt } from "../types";
import type { HandGuess } from "./hands";

/** For each doubt, its features. All are such that more is worse. */
export type Evidence = Partial<Record<Doubt, Record<string, number>>>;

/** In tile widths: how far from the hand an obstacle may hide a part of it, and a lone tile. */
const TOUCHING = 1.3;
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

/** 1 where the frame's edge touches a tile, and less the more room there is. */
const crowding = (places: readonly Place[], sight: Sight, axis: 0 | 1): number =>
  Math.exp(-Math.max(Math.min(...places.map(({ tile }) => roomAround(tile, sight)[axis])), 0));

/** What the faces themselves say, whatever they are a part of. */
function ofFaces(
  places: readonly Place[],
  kinds: readonly number[],
  sight: Sight,
): Required<Omit<Evidence, "call" | "count">> {
  const faces = places.flatMap(({ tile }) => tile.face ?? []);
  const fives = faces.filter((_, index) => FIVES.includes(kinds[index]));
  const room = Math.min(...places.flatMap(({ tile }) => roomAround(tile, sight)));
  return {
    unclear: {
      misnamed: any(faces.map((face, index) => 1 - Math.exp(-face.kinds[kinds[index]]))),
      false: any(faces.map(({ none }) => none)),
      small: -Math.log(mean(places.map(({ tile }) => tileWidth(tile)))),
    },
    covered: {
      illegible: any(faces.map(({ illegible }) => illegible)),
      covered: any(places.map(({ tile }) => tile.covered)),
      obstacle: hiddenNear(places, sight, TOUCHING),
      mostCovered: Math.max(...places.map(({ tile }) => tile.covered)),
      nearObstacle: hiddenNear(places, sight, TOUCHING) ** 0.5,
      blank: Number(kinds.includes(HAKU)),
    },
    colour: {
      between: any(fives.map(({ red }) => sigmoid(-Math.abs(red)))),
      colourless: any(fives.map(({ colourless }) => colourless)),
      grey: Math.min(fives.length, 1) * Math.exp(-sight.colourfulness / SOME_COLOUR),
    },
    "cut-off": { outside: Math.max(-room, 0), edge: Math.exp(-2 * Math.max(room, 0)) },
  };
}

/** `share` is the reading's part of the probability of all guesses. */
export function handEvidence(
  { selection, faces, kinds, wins }: HandGuess,
  share: number,
  places: readonly Place[],
  sight: Sight,
): Evidence {
  const { concealed, melds, count } = selection;
  const members = [...faces, ...melds.flatMap((meld) => meld.backs)];
  const pons = melds.flatMap((meld) => (meld.kind === "pon" ? meld.faces : []));
  const [short, losing] = [Number(count < 14), Number(!wins)];
  const own = ofFaces(faces, kinds, sight);
  const outsiders = places.filter((place) => !members.includes(place));
  const left = any(outsiders.map(inHand));
  return {
    unclear: { ...own.unclear, rivals: bounded(-logOdds(share)), losing, broken: losing - short },
    covered: {
      ...own.covered,
      losing,
      losingBlank: losing * own.covered.blank,
      losingObstacle: losing * own.covered.obstacle,
      distantObstacle: short * hiddenNear(members, sight, WITHIN_REACH),
    },
    colour: own.colour,
    call: {
      concealed: any(concealed.map((place) => 1 - chanceOf(place, Role.hand) / inHand(place))),
      called: any(members.slice(concealed.length).map((place) => chanceOf(place, Role.hand))),
      closed: any(
        melds.flatMap(({ kind, faces }) =>
          faces.map((face) => chanceOf(face, kind === "ankan" ? Role.called : Role.closed)),
        ),
      ),
    },
    count: {
      miscounted: Number(count !== 13 && count !== 14),
      short,
      losing,
      taken: any(members.map((place) => 1 - inHand(place))),
      left,
      shortLeft: short * left,
      // A pon may be a kan whose fourth tile was missed.
      fourth: any(outsiders.map((place) => chanceOf(place, Role.called))),
    },
    "cut-off": {
      ...own["cut-off"],
      short,
      shortEnds: short * crowding(members, sight, 0),
      shortSides: short * crowding(members, sight, 1),
      ponEnds: crowding(pons, sight, 0),
    },
  };
}

export function indicatorEvidence(
  chosen: readonly Place[],
  places: readonly Place[],
  sight: Sight,
): Evidence {
  const kinds = chosen.map(({ tile }) => tile.face?.kind ?? 0);
  const others = places.filter((place) => !chosen.includes(place));
  return {
    ...ofFaces(chosen, kinds, sight),
    count: {
      taken: any(chosen.map((place) => 1 - chanceOf(place, Role.indicator))),
      left: any(others.map((place) => chanceOf(place, Role.indicator))),
      blank: Number(kinds.includes(HAKU)),
    },
  };
}

/** Each doubt is a logistic chance of being wrong, and a reading is right if it escapes them all. */
export function weigh(evidence: Evidence, { weights, threshold }: Calibrator) {
  const risks = Object.entries(evidence)
    .map(([doubt, features]) => {
      const { bias = 0, ...slopes } = weights[doubt] ?? {};
      const terms = Object.entries(slopes).map(([name, slope]) => slope * features[name]);
      return { doubt: doubt as Doubt, risk: sigmoid(bias + sum(terms)) };
    })
    .sort((a, b) => b.risk - a.risk);
  const probability = risks.reduce((right, { risk }) => right * (1 - risk), 1);
  const sure = probability >= threshold;
  const doubts = risks.filter(({ risk }, rank) => !sure && (rank === 0 || 1 - risk < threshold));
  return { probability, sure, doubts: doubts.map(({ doubt }) => doubt) };
}
