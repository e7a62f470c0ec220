/** Which groups of tiles could be melds, and how their faces could be named. */

import { EAST, startsRun } from "../../scoring/tiles";
import { costInAMeld, mayBeInAMeld, type Place, Role } from "../layout/network";
import { cheapest, HOPELESS, softplus, sum } from "../numbers";
import type { ReadMeld } from "../types";

/** One way to name some faces. Its cost is beyond that of each face's likeliest kind. */
export interface Naming {
  readonly kinds: readonly number[];
  readonly cost: number;
}

export interface MeldGuess {
  readonly kind: ReadMeld["kind"];
  readonly faces: readonly Place[];
  readonly backs: readonly Place[];
  /** The best first. */
  readonly namings: readonly Naming[];
  /** Against leaving its tiles out, whatever their kinds. A likely meld's is far below 0. */
  readonly cost: number;
}

/** The search keeps no more choices than this at any step, which bounds its work on a heap. */
export const BEAM = 32;

const ORDERS = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 0, 2],
  [1, 2, 0],
  [2, 0, 1],
  [2, 1, 0],
];
const OUTSIDE = [Role.none, Role.indicator, Role.north, Role.clutter];

/** The cost of giving a tile the role, against leaving it out of the hand. */
export const costAs = ({ roles }: Place, role: number): number =>
  roles[role] + Math.log(sum(OUTSIDE.map((outside) => Math.exp(-roles[outside]))));

/** The costs of a face's kinds beyond its likeliest. */
const excessCosts = ({ tile: { face } }: Place): number[] =>
  face ? face.kinds.map((cost) => cost - face.kinds[face.kind]) : [];

export function findMelds(places: readonly Place[]): MeldGuess[] {
  const members = places
    .filter(mayBeInAMeld)
    .sort((a, b) => costInAMeld(a) - costInAMeld(b))
    .slice(0, BEAM);
  const guesses: MeldGuess[] = [];
  const grow = (group: readonly Place[], from: number, apart: number): void => {
    if (group.length >= 3) guesses.push(...meldsOf(group, apart));
    if (group.length === 4) return;
    for (let next = from; next < members.length; next++) {
      const { links } = members[next];
      // The ends of a kan need not be neighbours, but most pairs in a meld are.
      const more = sum(group.map((one) => softplus(-(links.get(one) ?? -HOPELESS / 2))));
      if (apart + more < HOPELESS) grow([...group, members[next]], next + 1, apart + more);
    }
  };
  grow([], 0, 0);
  return guesses;
}

function meldsOf(group: readonly Place[], apart: number): MeldGuess[] {
  const guesses: MeldGuess[] = [];
  const offer = (kind: MeldGuess["kind"], faces: readonly Place[], backs: Place[] = []): void => {
    if (faces.some(({ tile }) => !tile.face)) return;
    const role = kind === "ankan" ? Role.closed : Role.called;
    const costs = [
      ...faces.map((face) => costAs(face, role)),
      ...backs.map((back) => costAs(back, Role.down)),
    ];
    const namings = cheapest(kind === "chi" ? sequences(faces) : copies(faces), 4, HOPELESS);
    if (namings[0]?.cost < HOPELESS)
      guesses.push({ kind, faces, backs, namings, cost: apart + sum(costs) });
  };
  if (group.length === 3) {
    offer("pon", group);
    offer("chi", group);
  } else {
    const facing = ({ roles }: Place): number => roles[Role.closed] - roles[Role.down];
    const upFirst = group.toSorted((a, b) => facing(a) - facing(b));
    offer("kan", group);
    offer("ankan", group);
    offer("ankan", upFirst.slice(0, 2), upFirst.slice(2));
  }
  return guesses;
}

function copies(faces: readonly Place[]): Naming[] {
  const costs = faces.map(excessCosts);
  return costs[0].flatMap((_, kind) => {
    const cost = costs.reduce((total, ofFace) => total + ofFace[kind], 0);
    return cost < HOPELESS ? [{ kinds: faces.map(() => kind), cost }] : [];
  });
}

function sequences(faces: readonly Place[]): Naming[] {
  const [a, b, c] = faces.map(excessCosts);
  const namings: Naming[] = [];
  for (let low = 0; low < EAST; low++) {
    for (const [i, j, k] of startsRun(low) ? ORDERS : []) {
      const cost = a[low + i] + b[low + j] + c[low + k];
      if (cost < HOPELESS) namings.push({ kinds: [low + i, low + j, low + k], cost });
    }
  }
  return namings;
}
