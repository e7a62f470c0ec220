/** Follows tiles from frame to frame, and pools what was seen of each. */

import { bestKind, type Sighting } from "../see/classify";
import { average } from "../see/detect";
import { alignedWith, distance, tileWidth } from "../geometry";
import { costsOf, mean } from "../numbers";

/** One tile's sightings, the newest first; null where a frame missed it. */
export interface Track {
  readonly history: readonly (Sighting | null)[];
  /** The last sighting, moved along with the picture since. */
  readonly place: Sighting;
}

const REMEMBERED = 6;
/** In tile widths: how far the picture may move between frames, and a tile from where it is due. */
const SHAKE = 3;
const SLIP = 0.45;
/** As log-odds. */
const WAVERING = 2.5;
const CONFIDENT = -Math.log(0.9);

const nameOf = ({ kinds }: Sighting): number => (kinds ? bestKind(kinds) : -1);

/** Whether a sighting is plainly of another tile than an earlier one. */
function contradicts(now: Sighting, before: Sighting): boolean {
  if (!now.kinds || !before.kinds) return Math.abs(now.back - before.back) > 0.9;
  const kind = bestKind(now.kinds);
  const recoloured = now.red * before.red < 0 && Math.abs(now.red) > 3;
  return now.kinds[kind] < CONFIDENT && (kind !== bestKind(before.kinds) || recoloured);
}

export interface Followed {
  readonly tracks: Track[];
  /** The share of the tracks that this frame showed again, as the same kind. */
  readonly agreement: number;
}

export function follow(tracks: readonly Track[], seen: readonly Sighting[]): Followed {
  const [dx, dy] = shake(tracks, seen);
  const free = new Set(seen);
  let agreed = 0;
  const followed = tracks.flatMap(({ history, place }): Track[] => {
    const due = { ...place, x: place.x + dx, y: place.y + dy };
    let match: Sighting | null = null;
    for (const tile of free) {
      if (distance(tile, due) < (match ? distance(match, due) : SLIP * tileWidth(due)))
        match = tile;
    }
    if (match) free.delete(match);
    if (match && nameOf(match) === nameOf(place)) agreed++;
    if (!match && !history[0]) return [];
    const [last, ...older] = history;
    const earlier = older.find((tile) => tile !== null);
    // Two frames that agree against the past mean that the tile was exchanged.
    const exchanged =
      match &&
      last &&
      earlier &&
      !contradicts(match, last) &&
      contradicts(match, earlier) &&
      contradicts(last, earlier);
    const kept = exchanged ? [last] : history.slice(0, REMEMBERED - 1);
    return [{ history: [match, ...kept], place: match ?? due }];
  });
  const fresh = [...free].map((tile) => ({ history: [tile], place: tile }));
  return { tracks: [...followed, ...fresh], agreement: tracks.length ? agreed / tracks.length : 1 };
}

/** How the picture moved. A row repeats itself, so only tiles of the same kind count as a match. */
function shake(tracks: readonly Track[], seen: readonly Sighting[]): [number, number] {
  const names = seen.map(nameOf);
  const moves = tracks.flatMap(({ place }) => {
    const [name, width] = [nameOf(place), tileWidth(place)];
    return seen
      .filter(
        (tile, index) =>
          name >= 0 && names[index] === name && distance(tile, place) < SHAKE * width,
      )
      .map((tile) => ({ x: tile.x - place.x, y: tile.y - place.y, width }));
  });
  let best: typeof moves = [];
  for (const move of moves) {
    const alike = moves.filter(
      ({ x, y }) => (x - move.x) ** 2 + (y - move.y) ** 2 < (SLIP * move.width) ** 2,
    );
    if (alike.length > best.length) best = alike;
  }
  return best.length ? [mean(best.map(({ x }) => x)), mean(best.map(({ y }) => y))] : [0, 0];
}

/** The track as one sighting. Frames of one tile err alike, so their evidence is averaged. */
export function pooled({ history, place }: Track): Sighting {
  const sightings = history.filter((tile) => tile !== null);
  if (history.length === 1) return place;
  const named = sightings.flatMap(({ kinds }) => (kinds ? [kinds] : []));
  const blended = average(sightings, (tile) => tile.score);
  // One miss is forgiven in a tile that has been seen twice.
  const frames =
    sightings.length >= 2 ? Math.max(history.length - 1, sightings.length) : history.length;
  return {
    ...blended,
    x: place.x,
    y: place.y,
    score: (blended.score * sightings.length) / frames,
    kinds: named.length
      ? costsOf(named[0].map((_, kind) => -mean(named.map((costs) => costs[kind]))))
      : null,
    none: mean(sightings.map((tile) => tile.none)),
    red: mean(sightings.map((tile) => tile.red)),
  };
}

/** Whether the newest frame and an older one show the tile as pooled, and its turn never wavered. */
export function bearsOut({ history }: Track, tile: Sighting): boolean {
  const [now, ...before] = history;
  // One sideways tile opens a hand, so even an outvoted frame that saw it so is heeded.
  const wavered = history.some(
    (seen) => seen && seen.oriented > WAVERING && alignedWith(seen, tile.ux, tile.uy).swapped,
  );
  return now !== null && before.some(Boolean) && !contradicts(now, tile) && !wavered;
}
