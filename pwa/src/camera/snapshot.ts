/** What is remembered of a picture once it is read: the hand and each tile, cut out and upright. */

import type { Reading } from "../reader/types";
import { context } from "./frames";
import { quarterTurns, surround, type Box } from "./geometry";
import { jpegOf, keepPicture, releasePicture, type Picture } from "./picture";

export interface Snapshot {
  readonly reading: Reading;
  readonly jpeg: Blob;
  /** Object URLs: of the hand, and of each of `reading.tiles`. */
  readonly hand: string;
  readonly crops: readonly string[];
  readonly whole: Picture;
}

const HAND = { margin: 0.6, longest: 2048 };
const TILE = { margin: 0.25, longest: 240 };

function cut(picture: HTMLCanvasElement, box: Box, turns: number, longest: number): Promise<Blob> {
  const scale = Math.min(1, longest / Math.max(box[2], box[3]));
  const [width, height] = [Math.ceil(box[2] * scale), Math.ceil(box[3] * scale)];
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = turns % 2 ? [height, width] : [width, height];
  const pen = context(canvas);
  // Down to half the size, the plain and far quicker filter misses no pixel.
  if (scale < 1 / 2) pen.imageSmoothingQuality = "high";
  pen.translate(canvas.width / 2, canvas.height / 2);
  pen.rotate((-turns * Math.PI) / 2);
  pen.drawImage(picture, ...box, -width / 2, -height / 2, width, height);
  return jpegOf(canvas);
}

export async function takeSnapshot(
  picture: HTMLCanvasElement,
  reading: Reading,
): Promise<Snapshot> {
  const turns = quarterTurns(reading.tiles);
  const around = (boxes: Box[], { margin, longest }: typeof HAND) =>
    cut(picture, surround(boxes, margin, picture.width, picture.height), turns, longest);
  const boxes = reading.tiles.map(({ box }) => box);
  const [jpeg, ...crops] = await Promise.all([
    around(boxes, HAND),
    ...boxes.map((box) => around([box], TILE)),
  ]);
  const address = (blob: Blob) => URL.createObjectURL(blob);
  const kept = surround(boxes, HAND.margin, picture.width, picture.height);
  const whole = keepPicture(picture, [...reading.tiles, ...reading.others], kept);
  return { reading, jpeg, hand: address(jpeg), crops: crops.map(address), whole };
}

export function releaseSnapshot({ hand, crops, whole }: Snapshot): void {
  releasePicture(whole);
  for (const url of [hand, ...crops]) URL.revokeObjectURL(url);
}
