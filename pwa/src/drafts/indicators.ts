/** Edits of a draft's dora and ura indicators, and when more of them must be asked for. */

import { canAdd, type Rules } from "../scoring";
import { kanCount, toHand, type Draft, type Indicators } from "./draft";

export const MOST_INDICATORS = 5;

/** Another player's kan turns an indicator too, so the hand's own kans are only the least. */
function due(draft: Draft, which: Indicators, rules: Rules): number {
  if (which === "ura") return draft.dora?.length || 1;
  return rules.kan_dora ? 1 + kanCount(draft) : 1;
}

export function lacksIndicators(draft: Draft, which: Indicators, rules: Rules): boolean {
  const given = draft[which];
  return given === null || Math.max(given.length, draft.enough[which]) < due(draft, which, rules);
}

export function hasRoom(draft: Draft, which: Indicators, rules: Rules): boolean {
  const most = which === "dora" && rules.kan_dora ? MOST_INDICATORS : due(draft, which, rules);
  return (draft[which]?.length ?? 0) < most;
}

function withTiles(draft: Draft, which: Indicators, tiles: readonly string[], enough = 0): Draft {
  return {
    ...draft,
    [which]: tiles,
    enough: { ...draft.enough, [which]: enough },
    offered: { ...draft.offered, [which]: [] },
  };
}

/** Puts a tile in place of the indicator `at`, or after the last. Null if the set has none left. */
export function withIndicator(
  draft: Draft,
  which: Indicators,
  tile: string,
  rules: Rules,
  at = Infinity,
): Draft | null {
  const old = draft[which] ?? [];
  const [before, after] = [old.slice(0, at), old.slice(at + 1)];
  const others = { ...draft, [which]: [...before, ...after] };
  if (!hasRoom(others, which, rules) || !canAdd(tile, toHand(others), rules)) return null;
  const enough = at < old.length ? draft.enough[which] : 0;
  return withTiles(draft, which, [...before, tile, ...after], enough);
}

/** A dora indicator takes along the ura indicator that lies under it. */
export function removeIndicator(draft: Draft, which: Indicators, at: number): Draft {
  const without = (tiles: readonly string[]) => tiles.filter((_, index) => index !== at);
  const ura = draft.ura && without(draft.ura);
  return withTiles({ ...draft, ura }, which, without(draft[which] ?? []));
}

/** An open kan that wins at once turns no indicator. But ura are given in full, or not at all. */
export const canClose = (draft: Draft, which: Indicators): boolean =>
  which === "dora" || !draft.ura?.length;

/** The player says that there are no more. A further kan or dora opens the question again. */
export const closeIndicators = (draft: Draft, which: Indicators, rules: Rules): Draft =>
  canClose(draft, which)
    ? withTiles(draft, which, draft[which] ?? [], due(draft, which, rules))
    : draft;

/** Takes the offered indicators in place of those given. Null unless every one can be taken. */
export function acceptOffer(draft: Draft, which: Indicators, rules: Rules): Draft | null {
  return draft.offered[which].reduce<Draft | null>(
    (next, tile) => next && withIndicator(next, which, tile, rules),
    draft.offered[which].length > 0 ? withTiles(draft, which, []) : null,
  );
}

export function offerIndicators(draft: Draft, which: Indicators, tiles: readonly string[]): Draft {
  return { ...draft, offered: { ...draft.offered, [which]: tiles } };
}
