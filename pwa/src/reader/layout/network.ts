/** Runs the layout network. `models/mjmodels/nets/layout.py` is the one that is trained. */

import type { Fitted } from "../../runtime/types";
import { costsOf, HOPELESS } from "../numbers";
import type { Sight, Sighting } from "../see/sight";
import { dense } from "./dense";
import { edgeFeatures, graphOf, NEIGHBOURS } from "./graph";

/** What a node can be. `closed` is a face of a closed kan, and `down` one of its backs. */
export const Role = {
  none: 0,
  hand: 1,
  called: 2,
  closed: 3,
  down: 4,
  indicator: 5,
  north: 6,
  clutter: 7,
} as const;
const ROLES = Object.keys(Role).length;

export interface Place {
  readonly tile: Sighting;
  /** The cost of each `Role`. */
  readonly roles: readonly number[];
  /** The log-odds that it is marked as the winning tile, given that it is in the hand. */
  readonly winning: number;
  /** Where it and a neighbour may both be in melds, the log-odds that they are in the same. */
  readonly links: Map<Place, number>;
}

export const costInAMeld = ({ roles }: Place): number =>
  Math.min(roles[Role.called], roles[Role.closed], roles[Role.down]);

export const mayBeInAMeld = (place: Place): boolean => costInAMeld(place) < HOPELESS / 2;

/** Without a branch, which the CPU could not predict. */
const relu = (value: number): number => (value + Math.abs(value)) / 2;

export function layOut(sight: Sight, { layout }: Fitted): Place[] {
  const { tiles, nodes, neighbours } = graphOf(sight);
  if (tiles.length === 0) return [];
  const ownerOf = (edge: number): number => Math.floor(edge / NEIGHBOURS);
  const edges = edgeFeatures(
    neighbours.length,
    (edge) => tiles[ownerOf(edge)],
    (edge) => tiles[neighbours[edge]],
  );
  const [state, seen] = [dense(layout.node, nodes), dense(layout.edge, edges)];
  const width = state.length / tiles.length;
  const messages = new Float32Array(seen.length);
  for (let at = 0; at < state.length; at++) state[at] = relu(state[at]);

  /** Each node hears from its neighbours, and takes in their messages' mean and maximum. */
  function exchange(round: number): void {
    const ends = dense(layout[`ends.${round}`], state);
    const heard = new Float32Array(2 * state.length);
    for (let edge = 0; edge < neighbours.length; edge++) {
      const own = ownerOf(edge) * 2 * width;
      const other = (neighbours[edge] * 2 + 1) * width;
      for (let at = 0, from = edge * width; at < width; at++, from++) {
        const message = relu(ends[own + at] + ends[other + at] + seen[from]);
        messages[from] = message;
        heard[own + at] += message / NEIGHBOURS;
        heard[own + width + at] += relu(message - heard[own + width + at]);
      }
    }
    const change = dense(layout[`updates.${round}`], heard);
    for (let at = 0; at < state.length; at++) state[at] += change[at];
  }

  const rolesIn = (table: Float32Array, node: number): number[] => {
    const first = (node * table.length) / tiles.length;
    return costsOf(Array.from(table.subarray(first, first + ROLES)));
  };

  /** Melds and indicators may lie far off, so each node is told where the likeliest hand tile is. */
  function overlook(): void {
    const guesses = dense(layout.guess, state);
    const costs = tiles.map((_, node) => rolesIn(guesses, node)[Role.hand]);
    const anchor = tiles[costs.indexOf(Math.min(...costs))];
    const placed = dense(
      layout.anchor,
      edgeFeatures(
        tiles.length,
        () => anchor,
        (node) => tiles[node],
      ),
    );
    const own = dense(layout.own, state);
    // The hand's tiles are summed, so that they can be counted.
    const hand = new Float32Array(width);
    for (let at = 0; at < state.length; at++)
      hand[at % width] += (state[at] * Math.exp(-costs[Math.floor(at / width)])) / 14;
    const shared = dense(layout.whole, hand);
    for (let at = 0; at < state.length; at++)
      state[at] += relu(own[at] + placed[at] + shared[at % width]);
  }

  exchange(0);
  exchange(1);
  overlook();
  exchange(2);

  const answers = dense(layout.answer, state);
  const places = tiles.map((tile, node): Place => {
    const winning = answers[(node * answers.length) / tiles.length + ROLES];
    return { tile, roles: rolesIn(answers, node), winning, links: new Map() };
  });
  neighbours.forEach((other, edge) => {
    const [one, two] = [places[ownerOf(edge)], places[other]];
    if (!mayBeInAMeld(one) || !mayBeInAMeld(two)) return;
    const [odds] = dense(layout.link, messages.subarray(edge * width, (edge + 1) * width));
    const both = (odds + (one.links.get(two) ?? odds)) / 2;
    one.links.set(two, both);
    two.links.set(one, both);
  });
  return places;
}
