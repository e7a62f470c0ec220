/** Once more frames would add nothing, it is enough to see that the same tiles are still there. */

import type { Runtime } from "../../runtime/types";
import type { Size } from "../geometry";
import { nameFaces } from "../see/classify";
import { detect } from "../see/detect";
import { glanceLook } from "../see/looks";
import { type Sighting, ZOOMS } from "../see/sight";
import type { Point, ReadTile } from "../types";
import { contradicts, nearest, REMEMBERED, shake } from "./tracks";

export const movedBy = <T extends { x: number; y: number }>(tile: T, [dx, dy]: Point): T => ({
  ...tile,
  x: tile.x + dx,
  y: tile.y + dy,
});

export function tileMovedBy(tile: ReadTile, [dx, dy]: Point): ReadTile {
  const [left, top, width, height] = tile.box;
  const box = [Math.round(left + dx), Math.round(top + dy), width, height] as const;
  return { ...tile, box, corners: tile.corners.map(([x, y]) => [x + dx, y + dy]) };
}

/** How far the tiles have moved, or null unless all are there and the few named are as before. */
export async function glance(
  runtime: Runtime,
  frame: Size,
  subject: readonly Sighting[],
  number: number,
): Promise<Point | null> {
  const look = glanceLook(subject, frame, runtime.manifest.models.detector);
  const { tiles, pale } = await detect(runtime, [look]);
  const move = shake(subject, tiles, () => true);
  const found = subject.flatMap((tile) => nearest(movedBy(tile, move), tiles) ?? []);
  if (found.length < subject.length || found.some(({ covered }) => covered > 1 / 2)) return null;
  const checked = [...subject.keys()].filter((at) => (at + number) % REMEMBERED === 0);
  const faces = await nameFaces(
    runtime,
    checked.map((at) => found[at]),
    ZOOMS.slice(0, 1),
    pale,
  );
  return checked.some((at, index) => contradicts(faces[index], subject[at].face)) ? null : move;
}
