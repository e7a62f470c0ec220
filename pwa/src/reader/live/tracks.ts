/** Follows tiles from frame to frame, and pools what was seen of each. */

import { distance, tileWidth } from "../geometry";
import { costsOf, mean } from "../numbers";
import { cheapestKind, type Face } from "../see/classify";
import { average, type Detection } from "../see/detect";
import { type Sighting, sighting } from "../see/sight";
import type { Point } from "../types";

export interface Track {
  /** The newest first; null where a frame missed it. */
  readonly history: readonly (Sighting | null)[];
  /** The last sighting, moved along with the picture since. */
  readonly place: Sighting;
}

/** So many frames are pooled. Once they agree, only one in so many is read in full. */
export const REMEMBERED = 7;
/** In tile widths: how far the picture may move between frames, and a tile from where it is due. */
const SHAKE = 3;
const SLIP = 0.45;
/** As log-odds: a frame that is this certain of another name contradicts those before it. */
const CERTAIN = 2.5;

export function contradicts(face: Face | null, before: Face | null): boolean {
  if (!face || !before) return false;
  const recoloured = face.red * before.red < 0 && Math.abs(face.red) > CERTAIN;
  return face.kinds[before.kind] - face.kinds[face.kind] > CERTAIN || recoloured;
}

export interface Followed {
  readonly tracks: Track[];
  /** The share that showed again as the same kind, of the tracks or the tiles, whichever are fewer. */
  readonly agreement: number;
}

export function follow(tracks: readonly Track[], seen: readonly Sighting[]): Followed {
  // A row repeats itself, so only tiles of the same kind tell how the picture moved.
  const places = tracks.map(({ place }) => place);
  const [dx, dy] = shake(places, seen, (a, b) => !!a.face && a.face.kind === b.face?.kind);
  const free = new Set(seen);
  let agreed = 0;
  const followed = tracks.flatMap(({ history, place }): Track[] => {
    const due = { ...place, x: place.x + dx, y: place.y + dy };
    const match = nearest(due, free);
    if (match) free.delete(match);
    if (match && !contradicts(match.face, place.face)) agreed++;
    if (!match && !history[0]) return [];
    return [{ history: [match, ...history.slice(0, REMEMBERED - 1)], place: match ?? due }];
  });
  const fresh = [...free].map((tile) => ({ history: [tile], place: tile }));
  // Looks differ in how much of the table they take in.
  const agreement = tracks.length ? agreed / (Math.min(tracks.length, seen.length) || 1) : 1;
  return { tracks: [...followed, ...fresh], agreement };
}

export function nearest<T extends Detection>(due: Detection, tiles: Iterable<T>): T | null {
  let [match, least]: [T | null, number] = [null, SLIP * tileWidth(due)];
  for (const tile of tiles) {
    if (distance(tile, due) < least) [match, least] = [tile, distance(tile, due)];
  }
  return match;
}

/** The move that takes the most of the tiles `before` to ones `now` that are `alike`. */
export function shake<T extends Detection>(
  before: readonly Sighting[],
  now: readonly T[],
  alike: (before: Sighting, now: T) => boolean,
): Point {
  const moves = before.flatMap((place) => {
    const width = tileWidth(place);
    return now
      .filter((tile) => alike(place, tile) && distance(tile, place) < SHAKE * width)
      .map((tile) => ({ x: tile.x - place.x, y: tile.y - place.y, slip: (SLIP * width) ** 2 }));
  });
  let best: typeof moves = [];
  // A row with one false tile at its end fits a move by a whole tile as well as the true one.
  for (const move of moves.sort((a, b) => a.x ** 2 + a.y ** 2 - b.x ** 2 - b.y ** 2)) {
    const same = moves.filter(({ x, y }) => (x - move.x) ** 2 + (y - move.y) ** 2 < move.slip);
    if (same.length > best.length) best = same;
  }
  return best.length ? [mean(best.map(({ x }) => x)), mean(best.map(({ y }) => y))] : [0, 0];
}

/** The track as one sighting. Frames of one tile err alike, so their evidence is averaged. */
export function pooled({ history, place }: Track): Sighting {
  if (history.length === 1) return place;
  const sightings = history.filter((tile) => tile !== null);
  // One miss is forgiven in a tile that has been seen twice.
  const frames = Math.max(history.length - Number(sightings.length > 1), sightings.length);
  const score = (mean(sightings.map((tile) => tile.score)) * sightings.length) / frames;
  const blended = { ...average(sightings, (tile) => tile.score, score), x: place.x, y: place.y };
  return sighting(blended, place.colour, pooledFace(sightings.flatMap(({ face }) => face ?? [])));
}

function pooledFace(faces: readonly Face[]): Face | null {
  if (faces.length === 0) return null;
  const meanOf = (part: (face: Face) => number): number => mean(faces.map(part));
  const kinds = costsOf(faces[0].kinds.map((_, kind) => -meanOf((face) => face.kinds[kind])));
  return {
    kinds,
    kind: cheapestKind(kinds),
    none: meanOf(({ none }) => none),
    illegible: meanOf(({ illegible }) => illegible),
    red: meanOf(({ red }) => red),
    colourless: meanOf(({ colourless }) => colourless),
  };
}

/** Whether the newest frame and an older one show the tile as it was pooled. */
export function bearsOut({ history: [now, ...before] }: Track, tile: Sighting): boolean {
  return now !== null && before.some(Boolean) && !contradicts(now.face, tile.face);
}
