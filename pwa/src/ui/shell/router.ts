/**
 * Every screen, sheet and question has an address in the fragment. The browser's history is kept
 * equal to the trail of addresses that leads to the screen, so its Back and ours do the same.
 */

import { Cell } from "./cell";

const trailInBrowser = (): string[] => history.state?.trail ?? [location.hash.replace(/^#\/?/, "")];

let inBrowser = trailInBrowser();
let trail = inBrowser;
/** The browser steps back in its own time, and nothing may be pushed until it has. */
let steppingBack = false;

export const path = new Cell(trail[trail.length - 1]);
export const href = (to: string): string => `#/${to}`;

function syncHistory(): void {
  if (steppingBack || trail.join(" ") === inBrowser.join(" ")) return;
  // The first entry that differs is written over; those after it must go.
  const differs = trail.findIndex((address, at) => address !== inBrowser[at]);
  const kept = Math.min(differs < 0 ? trail.length : differs + 1, inBrowser.length);
  if (inBrowser.length > kept) {
    steppingBack = true;
    return history.go(kept - inBrowser.length);
  }
  for (let length = kept; length <= trail.length; length++) {
    const write = length === kept ? "replaceState" : "pushState";
    history[write]({ trail: trail.slice(0, length) }, "", href(trail[length - 1]));
  }
  inBrowser = trail;
}

/** The last address is shown, and Back leads through the others. */
export function setTrail(addresses: string[]): void {
  trail = addresses;
  syncHistory();
  path.set(trail[trail.length - 1]);
}

history.scrollRestoration = "manual";
addEventListener("popstate", () => {
  inBrowser = trailInBrowser();
  const ours = steppingBack;
  steppingBack = false;
  setTrail(ours ? trail : inBrowser);
});

export const currentTrail = (): readonly string[] => trail;

/** The trail as far as it goes before it reaches this page or one below it. */
export function trailBefore(page: string): string[] {
  const at = trail.findIndex((address) => `${address}/`.startsWith(`${page}/`));
  return at < 0 ? trail : trail.slice(0, at);
}

function visit(to: string, from: readonly string[]): void {
  const at = from.indexOf(to);
  setTrail(at < 0 ? [...from, to] : from.slice(0, at + 1));
}

/** A page that is on the trail already is gone back to. */
export const go = (to: string): void => visit(to, trail);

/** Goes to `to` so that Back does not return to this page. */
export const leave = (to: string): void => visit(to, trail.slice(0, -1));

/** Steps back or, on a page that was opened directly, goes up to `parent`. */
export const back = (parent: string): void =>
  setTrail(trail.length > 1 ? trail.slice(0, -1) : [parent]);

/** Goes back to before `page` and all below it, and from there on to `next`, if given. */
export function closePage(page: string, next?: string): void {
  const before = trailBefore(page);
  if (next !== undefined) visit(next, before);
  else setTrail(before.length > 0 ? before : [""]);
}
