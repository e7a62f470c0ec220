/** QR codes in a picture. The decoder comes with the app, since Safari has no BarcodeDetector. */

import decodeQR from "qr/decode.js";

import { context, pixels } from "./frames";

/**
 * The decoder can take a patch of data for a corner mark, or miscount the modules, even in a clean
 * picture. It errs otherwise at another size and quarter turn. These are the shorter side's lengths.
 */
const SIDES = [720, 900, 640, 1100, 800, 1000, 560, 1300];
/** A panorama must not make a huge canvas. */
const MOST_ASPECT = 3;

/** One try, whose number chooses the size and the turn. `square` looks only at the middle. */
export function readCode(picture: HTMLCanvasElement, tries: number, square = false): string | null {
  const { width, height } = picture;
  const shorter = Math.min(width, height);
  const scale = SIDES[tries % SIDES.length] / shorter;
  const sides = [width, height].map((side) => Math.min(side, shorter * (square ? 1 : MOST_ASPECT)));
  const view = document.createElement("canvas");
  [view.width, view.height] = (tries % 2 ? sides.reverse() : sides).map((side) => side * scale);
  const pen = context(view);
  pen.translate(view.width / 2, view.height / 2);
  pen.rotate((tries * Math.PI) / 2);
  pen.scale(scale, scale);
  pen.drawImage(picture, -width / 2, -height / 2);
  try {
    return decodeQR(pixels(view));
  } catch {
    return null;
  } finally {
    // iOS frees a canvas late, and limits the memory of all together.
    view.width = 0;
  }
}

export function findCode(picture: HTMLCanvasElement): string | null {
  for (const tries of SIDES.keys()) {
    const text = readCode(picture, tries);
    if (text) return text;
  }
  return null;
}
