import { useRef } from "preact/hooks";

import { same } from "../../same";

type Update<T, More extends unknown[]> = (change: (old: T, ...more: More) => T) => Promise<void>;

/** Adds undo and redo to a way of changing something stored. They last while the page is open. */
export function useUndo<T, More extends unknown[] = []>(update: Update<T, More>) {
  const { earlier, later } = useRef({ earlier: [] as T[], later: [] as T[] }).current;
  const change: Update<T, More> = (edit) =>
    update((old, ...more) => {
      const next = edit(old, ...more);
      if (!same(next, old)) {
        earlier.push(old);
        later.length = 0;
      }
      return next;
    });
  const step = (from: T[], to: T[]) => () =>
    update((now, ..._more) => {
      if (from.length > 0) to.push(now);
      return from.pop() ?? now;
    });
  return {
    change,
    undo: earlier.length > 0 ? step(earlier, later) : null,
    redo: later.length > 0 ? step(later, earlier) : null,
  };
}
