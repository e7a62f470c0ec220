/** Names the tiles of a selection, with the rules of the game as evidence. */

import { isWinningShape } from "../../scoring/shapes";
import { formatTiles, kindName, sortTiles } from "../../scoring/tiles";
import type { Place } from "../layout/network";
import { cheapest, HOPELESS, sigmoid, sum } from "../numbers";
import { FIVES, likeliestKinds } from "../see/classify";
import type { Reading, ReadMeld } from "../types";
import { BEAM, type Naming } from "./melds";
import type { Selection } from "./selections";

export interface HandGuess {
  readonly selection: Selection;
  /** The concealed tiles, then each meld's faces. */
  readonly faces: readonly Place[];
  readonly kinds: readonly number[];
  readonly wins: boolean;
  readonly cost: number;
}

/**
 * What fourteen tiles pay for not winning. It is all that a winning shape can outweigh, so a face
 * is changed only to a kind that the classifier gave a thirtieth of its first choice or more.
 */
const NOT_WINNING = 3.4;
const FIFTH_COPY = 15;

export function tileOf({ tile: { face } }: Place, kind: number): string {
  const name = kindName(kind);
  return face && FIVES.includes(kind) && face.red > 0 ? `0${name[1]}` : name;
}

// Most selections of a frame share their tiles.
const knownNamings = new WeakMap<Place, Naming[]>();

function namingsOf(place: Place): Naming[] {
  let namings = knownNamings.get(place);
  if (!namings) {
    const face = place.tile.face!;
    const cost = (kind: number): number => face.kinds[kind] - face.kinds[face.kind];
    namings = likeliestKinds(face).map((kind) => ({ kinds: [kind], cost: cost(kind) }));
    knownNamings.set(place, namings);
  }
  return namings;
}

export function guessHands(selection: Selection): HandGuess[] {
  const { concealed, melds, count } = selection;
  const slots = [...concealed.map(namingsOf), ...melds.map((meld) => meld.namings)];
  // A closed kan uses up the tiles that lie face down too.
  const unseen = [...concealed.map(() => 0), ...melds.map((meld) => meld.backs.length)];
  const faces = [...concealed, ...melds.flatMap((meld) => meld.faces)];
  // The selection's own cost already has each meld's best naming.
  const base = selection.cost - sum(melds.map((meld) => meld.namings[0].cost));
  const counts = new Uint8Array(34);

  function guess(choices: readonly number[]): HandGuess {
    const kinds: number[] = [];
    let [cost, wins] = [base, false];
    counts.fill(0);
    choices.forEach((choice, slot) => {
      const naming = slots[slot][choice];
      cost += naming.cost;
      counts[naming.kinds[0]] += unseen[slot];
      for (const kind of naming.kinds) {
        kinds.push(kind);
        if (++counts[kind] > 4) cost += FIFTH_COPY;
      }
      if (count === 14 && slot === concealed.length - 1) wins = isWinningShape(counts);
    });
    return {
      selection,
      faces,
      kinds,
      wins,
      cost: cost + (count === 14 && !wins ? NOT_WINNING : 0),
    };
  }

  // Only where the likeliest names break a rule is a far less likely one worth a look.
  const first = { choices: slots.map(() => 0), cost: 0 };
  const broken = guess(first.choices).cost - selection.cost;
  const spread = Math.max(HOPELESS, Math.min(broken, FIFTH_COPY));
  let beam = [first];
  slots.forEach((namings, slot) => {
    const changed = namings.slice(1).flatMap((naming, other) => {
      const extra = naming.cost - namings[0].cost;
      return beam
        .filter(({ cost }) => cost + extra < spread)
        .map(({ choices, cost }) => ({
          choices: choices.with(slot, other + 1),
          cost: cost + extra,
        }));
    });
    if (changed.length) beam = cheapest([...beam, ...changed], BEAM, spread);
  });
  return beam.map(({ choices }) => guess(choices));
}

/** Tiles of one name share their chances, since it is all the same which of them came last. */
export function winningPlace(
  concealed: readonly Place[],
  kinds: readonly number[],
): Place | undefined {
  const names = concealed.map((place, index) => tileOf(place, kinds[index]));
  const chances = concealed.map(({ winning }) => sigmoid(winning));
  const best = chances.indexOf(Math.max(...chances));
  const shared = sum(chances.filter((_, index) => names[index] === names[best]));
  return shared > 1 / 2 ? concealed[best] : undefined;
}

type Tiles = Pick<Reading, "hand" | "melds">;

/** Equal for readings with the same tiles and the same calls. */
export const handKey = ({ hand, melds }: Tiles): string =>
  [hand, ...melds.map((meld) => meld.kind + meld.tiles).sort()].join(" ");

export function nameHand({ selection, faces, kinds }: HandGuess): Tiles {
  const names = faces.map((place, index) => tileOf(place, kinds[index]));
  let next = selection.concealed.length;
  const melds = selection.melds.map(({ kind, faces: shown, backs }): ReadMeld => {
    const hidden = backs.map(() => kindName(kinds[next]));
    const tiles = [...names.slice(next, (next += shown.length)), ...hidden];
    return { kind, tiles: formatTiles(sortTiles(tiles)) };
  });
  return { hand: formatTiles(sortTiles(names.slice(0, selection.concealed.length))), melds };
}
