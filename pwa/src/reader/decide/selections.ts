/** Chooses the tiles that make up the hand: some melds, and concealed tiles to fill the count. */

import { type Place, Role } from "../layout/network";
import { cheapest, HOPELESS, sum } from "../numbers";
import { BEAM, costAs, findMelds, type MeldGuess } from "./melds";

export interface Selection {
  readonly concealed: readonly Place[];
  readonly melds: readonly MeldGuess[];
  /** A kan counts as three. */
  readonly count: number;
  /** With each meld's best naming. */
  readonly cost: number;
}

/** What a hand pays for having 13 tiles, and for having neither 13 nor 14. */
const WAITING = 1.7;
const MISCOUNTED = 6;
/** Fewer tiles than this are not the part of a hand, but no hand. */
const FEWEST = 6;
const MOST_SELECTIONS = 12;

export function selections(places: readonly Place[]): Selection[] {
  const ranked = places
    .filter(({ tile }) => tile.face)
    .map((place) => ({ place, cost: costAs(place, Role.hand) }))
    .sort((a, b) => a.cost - b.cost);
  const found: Selection[] = [];
  for (const { melds, used, cost } of meldSets(places)) {
    const free = ranked.filter(({ place }) => !used.includes(place));
    const offer = (taken: typeof free): void => {
      const count = taken.length + 3 * melds.length;
      const prior = count === 14 ? 0 : count === 13 ? WAITING : MISCOUNTED;
      const total = cost + prior + sum(taken.map((one) => one.cost));
      if (count >= FEWEST)
        found.push({ concealed: taken.map(({ place }) => place), melds, count, cost: total });
    };
    const wanted = [14, 13].map((count) => count - 3 * melds.length);
    const willing = Math.min(free.filter((one) => one.cost < 0).length, wanted[0] + 4);
    if (!wanted.includes(willing)) offer(free.slice(0, willing));
    for (const size of wanted.filter((size) => size <= free.length)) {
      const [taken, left] = [free.slice(0, size), free.slice(size, size + 3)];
      offer(taken);
      // The rules may prefer a tile that the layout ranks a little lower.
      for (const out of taken.slice(-3)) {
        for (const other of left.filter((other) => other.cost - out.cost < HOPELESS))
          offer(taken.with(taken.indexOf(out), other));
      }
    }
  }
  // No hand at all costs nothing.
  return cheapest(found, MOST_SELECTIONS, HOPELESS).filter(({ cost }) => cost < 0);
}

/** Sets of up to four melds that share no tile, the empty one among them. */
function meldSets(places: readonly Place[]) {
  let sets = [{ melds: [] as MeldGuess[], used: [] as Place[], cost: 0 }];
  const guesses = findMelds(places).map((meld) => ({
    meld,
    cost: meld.cost + meld.namings[0].cost,
  }));
  for (const { meld, cost } of cheapest(guesses, BEAM, Infinity)) {
    const tiles = [...meld.faces, ...meld.backs];
    const larger = sets
      .filter(({ melds, used }) => melds.length < 4 && !tiles.some((tile) => used.includes(tile)))
      .map((set) => ({
        melds: [...set.melds, meld].sort((a, b) => a.faces[0].tile.x - b.faces[0].tile.x),
        used: [...set.used, ...tiles],
        cost: set.cost + cost,
      }));
    sets = [sets[0], ...cheapest([...sets.slice(1), ...larger], BEAM, Infinity)];
  }
  return sets;
}
