/** Reads a stream of frames, with one look of the detector for each. */

import type { Frame, Runtime } from "../../runtime/types";
import { handKey } from "../decide/hands";
import { type Interpreter, interpretHand, interpretIndicators } from "../decide/interpret";
import { detect } from "../see/detect";
import { liveLook } from "../see/looks";
import { MOST_FACES_IN_A_FRAME, see, type Sighting, worthNaming, ZOOMS } from "../see/sight";
import type { Indicators, Reading, ReadTile } from "../types";
import { FULL_EVERY, glance, movedBy, tileMovedBy } from "./glance";
import { bearsOut, follow, pooled, REMEMBERED, type Track } from "./tracks";

/** How many frames must give the same answer before it is sure. */
const STEADY = 3;

interface Answer {
  readonly sure: boolean;
  readonly tiles: readonly ReadTile[];
  readonly others?: readonly ReadTile[];
}

class Stream<T extends Answer> {
  private tracks: Track[] = [];
  private subject: readonly Sighting[] = [];
  private shown: T | null = null;
  private steady = 0;
  private strayed = false;
  private frames = 0;
  private glances = 0;

  constructor(
    private readonly runtime: Runtime,
    private readonly interpret: Interpreter<T>,
    private readonly keyOf: (reading: T) => string,
    private readonly notYetSure: (reading: T) => T,
  ) {}

  async read(frame: Frame): Promise<T> {
    const { runtime, shown, subject } = this;
    runtime.setFrame(frame);
    const settled =
      shown && subject.length && !this.strayed && (shown.sure || this.steady >= REMEMBERED);
    const due = settled && ++this.glances % FULL_EVERY;
    const move = due ? await glance(runtime, frame, subject, this.glances) : null;
    if (!move || !shown) return (this.shown = await this.readInFull(frame));
    this.subject = subject.map((tile) => movedBy(tile, move));
    this.tracks = this.tracks.map(({ history, place }) => ({
      history,
      place: movedBy(place, move),
    }));
    const moved = (tiles: readonly ReadTile[]) => tiles.map((tile) => tileMovedBy(tile, move));
    const others = shown.others && { others: moved(shown.others) };
    return (this.shown = { ...shown, tiles: moved(shown.tiles), ...others });
  }

  private async readInFull(frame: Frame): Promise<T> {
    const { runtime, frames, shown: before } = this;
    const look = liveLook(this.subject, frames, frame, runtime.manifest.models.detector);
    const detected = await detect(runtime, [look]);
    const wanted = worthNaming(detected.tiles, MOST_FACES_IN_A_FRAME);
    const sight = await see(runtime, frame, detected, wanted, [ZOOMS[frames % ZOOMS.length]]);
    this.frames++;

    const followed = follow(this.tracks, sight.tiles);
    let { tracks } = followed;
    if (followed.agreement < 1 / 2) {
      // One frame of something else is a bad frame, and changes nothing. Two are a new scene.
      this.strayed = !this.strayed && this.steady >= 2;
      if (this.strayed && before) return this.notYetSure(before);
      [tracks, this.steady] = [follow([], sight.tiles).tracks, 0];
    }
    [this.tracks, this.strayed] = [tracks, false];

    const tiles = tracks.map(pooled);
    const { reading, subject } = this.interpret({ ...sight, tiles }, runtime.fitted);
    this.steady = before && this.keyOf(reading) === this.keyOf(before) ? this.steady + 1 : 1;
    this.subject = subject;
    const confirmed = subject.every((tile) => bearsOut(tracks[tiles.indexOf(tile)], tile));
    return this.steady >= STEADY && confirmed ? reading : this.notYetSure(reading);
  }
}

export class LiveReader extends Stream<Reading> {
  constructor(runtime: Runtime) {
    super(runtime, interpretHand, handKey, (reading) =>
      reading.sure ? { ...reading, sure: false, hints: ["steady"] } : reading,
    );
  }
}

export class LiveIndicators extends Stream<Indicators> {
  constructor(runtime: Runtime) {
    super(
      runtime,
      interpretIndicators,
      ({ dora }) => dora,
      (reading) => ({ ...reading, sure: false }),
    );
  }
}
