/** Every change of a game passes through here, where it gets its revision and its way back. */

import { newId } from "../ids";
import { same } from "../same";
import { changedParts, eventPart, fromParts, partsOf } from "./parts";
import { withResult } from "./scoresheet";
import type { Action, Copy, Game, GameRecord, OpenEntry, Parts, Step } from "./types";

/** Several times the actions of a long game. */
const MOST_STEPS = 100;

/** Safari 15 has no `at`. */
export const last = (steps: readonly Step[]): Step | undefined => steps[steps.length - 1];

/** Makes a record of a game that is new to this device. */
export const adopt = (copy: Copy): GameRecord => ({ ...copy, copy: newId(1), undo: [], redo: [] });

export const entryInPlay = ({ entries }: Copy): OpenEntry | null =>
  entries.find(({ deal }) => deal === null) ?? null;

/** A correction is of the deal as it stood, so it goes when that deal changes. */
export const entriesAfter = ({ entries }: Copy, changed: Parts): OpenEntry[] =>
  entries.filter(({ deal }) => deal === null || !(eventPart(deal) in changed));

function revised(record: GameRecord, game: Game, changed: Parts): GameRecord {
  const { copy } = record;
  const count = (record.clock[copy] ?? 0) + 1;
  const revisions = Object.keys(changed).map((name) => [name, [copy, count]]);
  return {
    ...record,
    game,
    entries: entriesAfter(record, changed),
    clock: { ...record.clock, [copy]: count },
    revisions: { ...record.revisions, ...Object.fromEntries(revisions) },
  };
}

export function withStep(record: GameRecord, step: Step): GameRecord {
  // A name is stored letter by letter, but taken back whole.
  const goesOn = step.action.type === "rename" && same(step.action, last(record.undo)?.action);
  const undo = goesOn ? record.undo : [...record.undo, step].slice(-MOST_STEPS);
  return { ...record, undo, redo: [] };
}

/** `entry` is the entry that the action used up, which undo hands back. */
export function commit(
  record: GameRecord,
  action: Action,
  change: Partial<Game>,
  entry?: OpenEntry,
): GameRecord {
  const game = withResult({ ...record.game, ...change }, record.game);
  const parts = changedParts(record.game, game);
  if (Object.keys(parts).length === 0) return record;
  return withStep(revised(record, game, parts), { action, parts, ...(entry && { entry }) });
}

/** Takes the last step of one list, and puts the step that reverses it on the other. */
function travel(record: GameRecord, from: "undo" | "redo", to: "undo" | "redo"): GameRecord {
  const step = last(record[from]);
  if (!step) return record;
  const game = fromParts({ ...partsOf(record.game), ...step.parts });
  const parts = changedParts(record.game, game);
  const next = { ...revised(record, game, parts), [from]: record[from].slice(0, -1) };
  if (step.entry === undefined) return { ...next, [to]: [...record[to], { ...step, parts }] };
  const entries = [...next.entries.filter(({ deal }) => deal !== null), step.entry ?? []].flat();
  const reverse = { ...step, parts, entry: entryInPlay(record) };
  return { ...next, entries, [to]: [...record[to], reverse] };
}

export const undo = (record: GameRecord): GameRecord => travel(record, "undo", "redo");
export const redo = (record: GameRecord): GameRecord => travel(record, "redo", "undo");
