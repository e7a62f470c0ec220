/** The last picture of indicators alone. Like a hand's photo, it is held in memory only. */

import { keepPicture, releasePicture, type Picture } from "../../camera/picture";
import type { Indicators } from "../../drafts/draft";
import type { Reading } from "../../reader/types";

let last: { base: string; which: Indicators; picture: Picture } | undefined;

export const wallOf = (base: string, which: string): Picture | undefined =>
  last?.base === base && last.which === which ? last.picture : undefined;

export function keepWall(
  base: string,
  which: Indicators,
  canvas: HTMLCanvasElement,
  reading: Reading,
): void {
  if (last) releasePicture(last.picture);
  last = { base, which, picture: keepPicture(canvas, [...reading.others], null) };
}
