/** A whole picture with the faces in it, kept in memory so that its reading can be mended on it. */

import type { Scene } from "../drafts/faces";
import type { Point, ReadTile } from "../reader/types";
import { context } from "./frames";
import { centre, type Box } from "./geometry";
import { runReader } from "./reader";

export interface Picture extends Scene {
  readonly width: number;
  readonly height: number;
  /** An object URL. Nothing waits for it, since a large picture is slow to encode. */
  readonly url: Promise<string>;
  /** It grows by the faces that the player points at. */
  readonly faces: ReadTile[];
}

/** In tile sizes: how much of the picture around a point the reader is given. */
const WINDOW = 5;

export const jpegOf = (canvas: HTMLCanvasElement): Promise<Blob> =>
  new Promise((resolve, reject) =>
    canvas.toBlob(
      (blob) => (blob ? resolve(blob) : reject(new Error("toBlob"))),
      "image/jpeg",
      0.9,
    ),
  );

export function keepPicture(
  canvas: HTMLCanvasElement,
  faces: ReadTile[],
  hand: Box | null,
): Picture {
  const { width, height } = canvas;
  return { width, height, faces, hand, url: jpegOf(canvas).then(URL.createObjectURL) };
}

export const releasePicture = ({ url }: Picture): void => void url.then(URL.revokeObjectURL);

/** Reads the face at a point of the picture that `image` shows. */
export async function readPoint(
  image: HTMLImageElement,
  faces: readonly ReadTile[],
  [x, y]: Point,
): Promise<ReadTile> {
  const away = ({ box }: ReadTile) => Math.hypot(centre(box)[0] - x, centre(box)[1] - y);
  const nearest = faces.reduce((a, b) => (away(b) < away(a) ? b : a));
  const half = WINDOW * Math.max(nearest.box[2], nearest.box[3]);
  const [left, top] = [x, y].map((at) => Math.max(0, Math.floor(at - half)));
  const canvas = document.createElement("canvas");
  canvas.width = Math.min(x + half, image.naturalWidth) - left;
  canvas.height = Math.min(y + half, image.naturalHeight) - top;
  context(canvas).drawImage(image, -left, -top);
  const face = await runReader("spot", canvas, [x - left, y - top], nearest.corners);
  // Safari counts a canvas against its memory limit until it is emptied.
  canvas.width = 0;
  return {
    ...face,
    box: [face.box[0] + left, face.box[1] + top, face.box[2], face.box[3]],
    corners: face.corners.map(([across, down]) => [across + left, down + top]),
  };
}
