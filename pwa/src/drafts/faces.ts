/** Edits of a draft by the faces of its picture. A face is named by its index in `Scene.faces`. */

import { reach } from "../reader/geometry";
import { viewOf } from "../reader/outline";
import type { ReadTile } from "../reader/types";
import { checkTiles, meldOf, type Rules } from "../scoring";
import { tidy } from "./conditions";
import { allTiles, FULL_HAND, hasRiichi, tileCount, toHand } from "./draft";
import type { Draft, DraftMeld, DraftTile, Indicators } from "./draft";
import { removeIndicator, withIndicator } from "./indicators";
import { placedTiles, placeTile } from "./label";
import { canReplace, makeMeld, meldHolding, removeTile, replaceTile } from "./tiles";
import { sorted, unmakeMeld } from "./tiles";

export interface Scene {
  readonly faces: readonly ReadTile[];
  /** The part that a kept scan shows. Null in a picture of indicators alone. */
  readonly hand: ReadTile["box"] | null;
}

export type Role = "hand" | "win" | Indicators | "out";

/** What a face counts as. `at` is the id of a hand's tile, or the index of an indicator. */
export interface Use {
  readonly role: Role;
  readonly tile: string;
  readonly at: number;
}

/** In half-sides: faces whose centres are nearer than this touch. */
const TOUCHING = 2.7;

export const inHand = (role: Role): role is "hand" | "win" => role === "hand" || role === "win";

/** A draft holds its indicators by name, so each is shown on the first face that may be it. */
export function usesOf(draft: Draft, { faces, hand }: Scene): Use[] {
  const uses = faces.map(({ tile }): Use => ({ role: "out", tile, at: -1 }));
  for (const { face, id, tile } of hand ? allTiles(draft) : []) {
    if (face !== undefined) uses[face] = { role: id === draft.win ? "win" : "hand", tile, at: id };
  }
  for (const role of ["dora", "ura"] as const) {
    draft[role]?.forEach((tile, at) => {
      const face = faces.findIndex(
        (each, index) => each.role === "indicator" && each.tile === tile && uses[index].at < 0,
      );
      if (face >= 0) uses[face] = { role, tile, at };
    });
  }
  return uses;
}

/** Adds a face to the concealed tiles, in its place along the row. */
function added(draft: Draft, { faces, hand }: Scene, face: number, tile: string): Draft {
  const centres = faces.map(({ corners }) => viewOf(corners));
  const row = faces.flatMap(({ role, winning }, at) => (role === "hand" && !winning ? [at] : []));
  const [first, last, { x, y }] = [row[0], row[row.length - 1], face].map((at) => centres[at ?? 0]);
  const isBefore = (other: DraftTile): boolean => {
    const there = centres[other.face ?? -1];
    return there && (there.x - x) * (last.x - first.x) + (there.y - y) * (last.y - first.y) < 0;
  };
  const id = draft.nextId;
  const { turned, alternatives } = faces[face];
  const seen = { id, face, tile, turned, alternatives: alternatives.map((other) => other.tile) };
  const concealed = [...draft.concealed];
  concealed.splice(concealed.filter(isBefore).length, 0, seen);
  const [left, top, width, height] = hand!;
  const shown = x > left && x < left + width && y > top && y < top + height;
  const after = shown ? placedTiles(draft).filter(isBefore).length : "hidden";
  return placeTile({ ...draft, concealed, nextId: id + 1 }, id, after);
}

function without(draft: Draft, { role, at }: Use, rules: Rules): Draft {
  if (role === "out") return draft;
  return inHand(role) ? removeTile(draft, at, rules) : removeIndicator(draft, role, at);
}

/** Makes a face count as `tile` in `role`. Null if the rules, or the tiles left, forbid that. */
export function withRole(
  draft: Draft,
  scene: Scene,
  face: number,
  { role, tile }: Pick<Use, "role" | "tile">,
  rules: Rules,
): Draft | null {
  const old = usesOf(draft, scene)[face];
  if (role === "out") return without(draft, old, rules);
  if (!inHand(role)) {
    if (role === "ura" && !(rules.ura_dora && hasRiichi(draft))) return null;
    if (role === old.role) return withIndicator(draft, role, tile, rules, old.at);
    return withIndicator(without(draft, old, rules), role, tile, rules);
  }
  const held = inHand(old.role);
  const id = held ? old.at : draft.nextId;
  const rest = held ? draft : without(draft, old, rules);
  if (!scene.hand || (!(held && tile === old.tile) && !canReplace(rest, id, tile, rules))) {
    return null;
  }
  const named = held ? replaceTile(rest, id, tile, rules) : added(rest, scene, face, tile);
  if (role === "win") return tidy({ ...unmakeMeld(named, id, rules), win: id }, rules);
  return tidy({ ...named, win: named.win === id ? null : named.win }, rules);
}

/** The faces that touch each other, and no further face. */
export function groupsOf({ faces }: Scene): number[][] {
  const views = faces.map(({ corners }) => viewOf(corners));
  const left = new Set(views.keys());
  const groups: number[][] = [];
  for (const first of left) {
    const group = [first];
    left.delete(first);
    for (const member of group) {
      for (const other of left) {
        if (reach(views[member], views[other]) < TOUCHING && left.delete(other)) group.push(other);
      }
    }
    groups.push(group);
  }
  return groups;
}

/** The draft with a group as a new meld, and that meld. Null if it is no set or has no room. */
export function withGroup(
  draft: Draft,
  scene: Scene,
  group: readonly number[],
  rules: Rules,
): [Draft, DraftMeld] | null {
  const uses = usesOf(draft, scene);
  const kind = meldOf(
    group.map((face) => uses[face].tile),
    false,
    rules,
  )?.kind;
  const taken = ({ role, at }: Use) => (inHand(role) ? meldHolding(draft, at) : role !== "out");
  if (!scene.hand || !kind || group.some((face) => taken(uses[face]))) return null;
  const grown = group
    .filter((face) => uses[face].role === "out")
    .reduce((old, face) => added(old, scene, face, uses[face].tile), draft);
  const meld = { kind, tiles: sorted(grown.concealed.filter(({ face }) => group.includes(face!))) };
  const melded = makeMeld(grown, meld, rules);
  return tileCount(melded) > FULL_HAND || checkTiles(toHand(melded), rules) ? null : [melded, meld];
}

/** The index of a face that was pointed at. It is added unless it is a known one, read again. */
export function addFace(faces: ReadTile[], face: ReadTile): number {
  const known = faces.findIndex(
    ({ corners }) => reach(viewOf(corners), viewOf(face.corners)) < 0.7,
  );
  return known < 0 ? faces.push(face) - 1 : known;
}
