/**
 * Makes a double tap count once, on every screen. The second tap would land on whatever the first
 * put under the finger. A tap anywhere else passes at once, so a deliberate player never waits.
 */

/** Android's own limit for a double tap. */
const DOUBLE_TAP_MS = 300;
/** Less than the distance between the middles of two neighbouring keys. */
const SLIP_PX = 28;

/** Where a second tap means something: `data-repeats` marks keys such as those that add a tile. */
const REPEATS = "[data-repeats], input:not([type=checkbox])";

interface Tap {
  readonly time: number;
  readonly x: number;
  readonly y: number;
  readonly repeats: Element | null;
}

const tapOf = ({ timeStamp, clientX, clientY, target }: MouseEvent): Tap => ({
  time: timeStamp,
  x: clientX,
  y: clientY,
  repeats: (target as Element).closest(REPEATS),
});

function isEcho(tap: Tap, last: Tap): boolean {
  const near = Math.hypot(tap.x - last.x, tap.y - last.y) < SLIP_PX;
  const meant = last.repeats !== null && last.repeats === tap.repeats;
  return near && !meant && tap.time - last.time < DOUBLE_TAP_MS;
}

/** On iOS a tap on a button leaves the focus in a field, which then never reports its number. */
function finishTyping({ target }: MouseEvent): void {
  const field = document.activeElement;
  const elsewhere = (target as Element).closest("a, button, [type=checkbox]");
  if (elsewhere && field?.matches("[type=number]")) (field as HTMLElement).blur();
}

export function guardTaps(): void {
  let last: Tap | null = null;
  let echo = false;
  const listen = (type: "pointerdown" | "mousedown" | "click", act: (event: MouseEvent) => void) =>
    addEventListener(type, act, { capture: true });

  listen("pointerdown", (event) => (echo = last !== null && isEcho(tapOf(event), last)));
  // This is what opens a select, and moves the focus.
  listen("mousedown", (event) => echo && event.preventDefault());
  listen("click", (event) => {
    // A click without a count comes from the keyboard, or from a script.
    if (event.detail === 0) return finishTyping(event);
    if (echo) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = tapOf(event);
      finishTyping(event);
    }
    echo = false;
  });
}
