/** Hooks for screens that care whether they are being looked at. */

import { useEffect } from "preact/hooks";

import { Cell, useCell } from "./cell";

const visible = new Cell(!document.hidden);
document.addEventListener("visibilitychange", () => visible.set(!document.hidden));

export const useVisible = (): boolean => useCell(visible);

/** Keeps the screen on. The browser drops the lock when the page is hidden, or to save power. */
export function useWakeLock(wanted = true): void {
  const active = useVisible() && wanted;
  useEffect(() => {
    if (!active) return;
    let lock: Promise<WakeLockSentinel | null> | undefined;
    const request = () => navigator.wakeLock?.request("screen").catch(() => null);
    // WebKit grants it only just after a tap, so each tap tries again until it is held.
    const renew = () => {
      lock = lock?.then((held) => (held && !held.released ? held : request()));
    };
    lock = request();
    addEventListener("click", renew);
    return () => {
      removeEventListener("click", renew);
      void lock?.then((held) => held?.release());
    };
  }, [active]);
}
