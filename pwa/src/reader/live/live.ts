/** Reads a stream of frames: one look of the detector for each, or a photo's care if in doubt. */

import type { Frame, Runtime } from "../../runtime/types";
import { handKey } from "../decide/hands";
import { type Interpreter, interpretHand, interpretIndicators } from "../decide/interpret";
import { examine } from "../photo";
import { detect } from "../see/detect";
import { liveLook } from "../see/looks";
import { MOST_FACES_IN_A_FRAME, see, type Sighting, worthNaming, ZOOMS } from "../see/sight";
import type { Hint, Indicators, Reading, ReadTile } from "../types";
import { glance, movedBy, tileMovedBy } from "./glance";
import { bearsOut, follow, pooled, REMEMBERED, type Track } from "./tracks";

/** How many frames must give the same answer before it is sure. */
const STEADY = 3;

interface Answer {
  readonly probability: number;
  readonly sure: boolean;
  readonly hints?: readonly Hint[];
  readonly tiles: readonly ReadTile[];
  readonly others?: readonly ReadTile[];
}

class Stream<T extends Answer> {
  private tracks: Track[] = [];
  private subject: readonly Sighting[] = [];
  private shown: T | null = null;
  private keys: string[] = [];
  private strayed = false;
  private frames = 0;
  private glances = 0;
  /** In frames since the scene began: now, and when it is next read as a photo. */
  private age = 0;
  private photoAt = STEADY - 1;
  /** What was sure when a frame was read as a photo. */
  private proven: T | null = null;
  /** For each answer, the age at which a photo last found it likelier than not. */
  private likely = new Map<string, number>();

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
    const doubted = ++this.age >= this.photoAt && !shown?.sure;
    const due = settled && !doubted && ++this.glances % REMEMBERED;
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
    const changed = followed.agreement < 1 / 2;
    if (changed) {
      // One frame of something else is a bad frame, and changes nothing. Two are a new scene.
      this.strayed = !this.strayed && this.steady >= 2;
      if (this.strayed && before) return this.notYetSure(before);
      [tracks, this.keys] = [follow([], sight.tiles).tracks, []];
    }
    [this.tracks, this.strayed] = [tracks, false];

    const tiles = tracks.map(pooled);
    const { reading, subject } = this.interpret({ ...sight, tiles }, runtime.fitted);
    // A search looks at one part after another, so until it finds something it is one scene.
    if (this.subject.length ? changed : subject.length)
      [this.age, this.photoAt, this.proven, this.likely] = [1, STEADY - 1, null, new Map()];
    const confirmed = subject.every((tile) => bearsOut(tracks[tiles.indexOf(tile)], tile));
    // A blur hides the signs of glare, so one frame cannot clear a face that most show as hidden.
    const legible = subject.every(({ face }) => (face?.illegible ?? 0) < 1 / 2);
    const { proven } = this;
    if (proven && confirmed && legible && this.keyOf(proven) === this.keyOf(reading)) {
      // The photo vouches for the tiles alone. The winning tile and the indicators may have moved.
      const { probability, sure, hints } = proven;
      return this.answer({ ...reading, probability, sure, ...(hints && { hints }) }, subject);
    }
    if (!reading.sure && legible && this.age >= this.photoAt) {
      // One look is too coarse for small tiles, but pooled looks bear a blurred frame better.
      const photo = await examine(runtime, frame, this.interpret);
      const closer = this.withOtherPhotos(photo.reading);
      const wait = Math.min((this.age / REMEMBERED) ** 3, REMEMBERED ** 2);
      this.photoAt = this.age + (closer.sure ? 1 : wait);
      if (closer.sure) this.proven = closer;
      // What the search saw elsewhere would make the next look seem a new scene.
      if (!subject.length) this.tracks = [];
      if (!subject.length || closer.probability > reading.probability)
        return this.answer(closer, photo.subject);
    }
    return this.answer(confirmed ? reading : this.notYetSure(reading), subject);
  }

  /** Of many photos one is sure by luck, so none counts while they disagree. */
  private withOtherPhotos(photo: T): T {
    if (photo.probability > 1 / 2) this.likely.set(this.keyOf(photo), this.age);
    const recent = [...this.likely.values()].filter((age) => age > this.age - REMEMBERED);
    if (recent.length < 2) return photo;
    this.proven = null;
    return this.notYetSure(photo);
  }

  private answer(reading: T, subject: readonly Sighting[]): T {
    this.keys = [this.keyOf(reading), ...this.keys].slice(0, REMEMBERED);
    this.subject = subject;
    return this.steady >= STEADY ? reading : this.notYetSure(reading);
  }

  /** How many of the last frames gave the newest answer. */
  private get steady(): number {
    return this.keys.filter((key) => key === this.keys[0]).length;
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
