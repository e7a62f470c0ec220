/** From what the networks saw to the most likely hand, and how far to trust it. */

import type { Fitted } from "../../runtime/types";
import { formatTiles, NORTH } from "../../scoring/tiles";
import { tileWidth } from "../geometry";
import { layOut, type Place, Role } from "../layout/network";
import { cheapest, HOPELESS, median, sum } from "../numbers";
import type { Sight, Sighting } from "../see/sight";
import type { Hint, Indicators, Reading, ReadTile } from "../types";
import { describe, readingOrder, rowOf } from "./describe";
import {
  chanceOf,
  type Evidence,
  handEvidence,
  indicatorEvidence,
  type Rivals,
  weigh,
} from "./evidence";
import { guessHands, type HandGuess, nameHand, tileOf, winningPlace } from "./hands";
import { BEAM } from "./melds";
import { selections } from "./selections";

/** Beside a hand, nobody asked for indicators, so only those that are this likely are offered. */
const OFFERED = 0.7;
/** Five dora and their ura. */
const MOST_INDICATORS = 10;
/** Advice for an unsure reading: below this width in pixels, and this sum of R, G and B. */
const SMALL = 30;
const DIM = 270;

export interface Interpretation<Answer> {
  readonly reading: Answer;
  /** The sightings that the reading is made of, and where to look closer. */
  readonly subject: readonly Sighting[];
  readonly evidence: Evidence;
}

export type Interpreter<Answer> = (sight: Sight, fitted: Fitted) => Interpretation<Answer>;

export const NO_HAND: Reading = {
  hand: "",
  melds: [],
  win: null,
  dora: "",
  kita: 0,
  probability: 0,
  sure: false,
  hints: ["no-tiles"],
  tiles: [],
  others: [],
};

const kindOf = ({ tile }: Place): number => tile.face?.kind ?? 0;
const inOrder = (places: readonly Place[]): Place[] =>
  readingOrder(places, [], rowOf(places)).map((index) => places[index]);

function indicatorsAmong(places: readonly Place[], least: number): Place[] {
  const likely = places.filter(
    (place) => place.tile.face && chanceOf(place, Role.indicator) > least,
  );
  const ranked = likely.sort((a, b) => a.roles[Role.indicator] - b.roles[Role.indicator]);
  return inOrder(ranked.slice(0, MOST_INDICATORS));
}

export const interpretIndicators: Interpreter<Indicators> = (sight, fitted) => {
  const places = layOut(sight, fitted);
  const chosen = indicatorsAmong(places, 1 / 2);
  const evidence = chosen.length ? indicatorEvidence(chosen, places, sight) : {};
  const { probability, sure } = chosen.length ? weigh(evidence, fitted.indicators) : NO_HAND;
  const tiles = chosen.map((place) =>
    describe(place, kindOf(place), rowOf(chosen), sight, "indicator"),
  );
  const reading = { dora: formatTiles(tiles.map(({ tile }) => tile)), probability, sure, tiles };
  return { reading, subject: chosen.map(({ tile }) => tile), evidence };
};

export const interpretHand: Interpreter<Reading> = (sight, fitted) => {
  const places = layOut(sight, fitted);
  const guesses = cheapest(selections(places).flatMap(guessHands), BEAM, HOPELESS);
  const best = guesses.at(0);
  const members = best
    ? [...best.faces, ...best.selection.melds.flatMap((meld) => meld.backs)]
    : [];
  const around = surroundings(
    places.filter((place) => !members.includes(place)),
    sight,
  );
  if (!best) return { reading: { ...NO_HAND, ...around }, subject: [], evidence: {} };

  const named = nameHand(best);
  const evidence = handEvidence(best, rivalsOf(guesses), places, sight);
  const { probability, sure, doubts } = weigh(evidence, fitted.hand);

  const { selection, faces, kinds, wins } = best;
  const last = wins ? winningPlace(selection.concealed, kinds) : undefined;
  const row = rowOf(faces);
  const tiles = readingOrder(faces, kinds, row).map((index): ReadTile => {
    const meld = selection.melds.findIndex((guess) => guess.faces.includes(faces[index]));
    const tile = describe(faces[index], kinds[index], row, sight, meld < 0 ? "hand" : "meld");
    return { ...tile, meld: meld < 0 ? null : meld, winning: faces[index] === last };
  });
  const win = last ? tileOf(last, kinds[faces.indexOf(last)]) : null;
  const subject = members.map(({ tile }) => tile);
  const hints = sure ? [] : [...doubts, ...advice(subject, sight)];
  return {
    reading: { ...named, win, ...around, probability, sure, hints, tiles },
    subject,
    evidence,
  };
};

/** The best guess comes first. */
function rivalsOf(guesses: readonly HandGuess[]): Rivals {
  const described = guesses.map(({ selection: { melds, count }, kinds, cost }) => ({
    count,
    kinds: kinds.toSorted().join(),
    calls: melds
      .map((meld) => meld.kind + meld.namings[0].kinds.toSorted().join())
      .sort()
      .join(),
    weight: Math.exp(guesses[0].cost - cost),
  }));
  const total = sum(described.map(({ weight }) => weight));
  const rivals = { count: 0, kinds: 0, calls: 0 };
  for (const guess of described) {
    const part = (["count", "kinds", "calls"] as const).find(
      (key) => guess[key] !== described[0][key],
    );
    if (part) rivals[part] += guess.weight / total;
  }
  return rivals;
}

function surroundings(
  places: readonly Place[],
  sight: Sight,
): Pick<Reading, "dora" | "kita" | "others"> {
  const indicators = indicatorsAmong(places, OFFERED);
  const faces = places.filter(
    (place) => place.tile.face && place.tile.back < 1 / 2 && chanceOf(place, Role.none) < 1 / 2,
  );
  const others = [...new Set([...indicators, ...faces])].map((place) => {
    const north = kindOf(place) === NORTH && chanceOf(place, Role.north) > 1 / 2;
    const role = indicators.includes(place) ? "indicator" : north ? "north" : "clutter";
    return describe(place, kindOf(place), rowOf([place]), sight, role);
  });
  const dora = formatTiles(others.slice(0, indicators.length).map(({ tile }) => tile));
  return { dora, kita: others.filter(({ role }) => role === "north").length, others };
}

function advice(tiles: readonly Sighting[], { pale }: Sight): Hint[] {
  const hints: Hint[] = [];
  if (median(tiles.map(tileWidth)) < SMALL) hints.push("closer");
  if (!pale && median(tiles.map(({ colour }) => colour.brightness)) < Math.log(DIM))
    hints.push("light");
  return hints;
}
