/** The little that the reader asks of the pixels themselves. */

import type { Frame, View } from "../../runtime/types";
import { inFrame, pointOf } from "../geometry";
import { sum } from "../numbers";
import type { Point } from "../types";

export type Colour = readonly number[];

const PATCH = [-0.2, 0, 0.2].flatMap((x) => [-0.2, 0, 0.2].map((y): Point => [x, y]));

/** The mean RGB about each place, given in the view's half-sides. Places out of frame give none. */
export function coloursAt(frame: Frame, view: View, places: readonly Point[]): Colour[] {
  const last = { width: frame.width - 1, height: frame.height - 1 };
  return places.flatMap(([across, down]) => {
    const starts = PATCH.map(([x, y]) => pointOf(view, across + x, down + y))
      .filter((point) => inFrame(point, last))
      .map(([x, y]) => 4 * (Math.floor(y) * frame.width + Math.floor(x)));
    const channel = (at: number): number => sum(starts.map((start) => frame.data[start + at]));
    return starts.length ? [[0, 1, 2].map((at) => channel(at) / starts.length)] : [];
  });
}

/** Whether two colours could be one surface, one of them in shadow. */
export function alike(a: Colour, b: Colour): boolean {
  const [brightA, brightB] = [sum(a) + 30, sum(b) + 30];
  const tint = sum(a.map((value, at) => Math.abs((value + 10) / brightA - (b[at] + 10) / brightB)));
  return tint < 0.09 && Math.abs(Math.log(brightA / brightB)) < 0.7;
}
