/** Reads a stream of frames, with one look of the detector for each. */

import type { Frame, Runtime } from "../../runtime/types";
import { classify, type Sighting, ZOOMS } from "../see/classify";
import { detect } from "../see/detect";
import { bounds, overlap, type Size, tileWidth, wholeFrame } from "../geometry";
import { EMPTY, handKey, interpret } from "../decide/interpret";
import { type Look, lookAt, quarters, stepOf, upsideDown } from "../see/looks";
import { median } from "../numbers";
import { bearsOut, follow, pooled, type Track } from "./tracks";
import type { Reading } from "../types";

const MOST_FACES = 32;
/** In pixels: a longer look at a narrow frame would show the tiles too large. */
const LONGEST = 544;
/** How many frames must give the same hand before it is sure. */
const STEADY = 3;
/** A frame that shows less than this share of the tracks again is of something else. */
const SAME_SCENE = 0.5;

export class LiveReader {
  private tracks: Track[] = [];
  private hand: readonly Sighting[] = [];
  private reading = EMPTY;
  private steady = 0;
  private strayed = false;
  private frames = 0;

  constructor(private readonly runtime: Runtime) {}

  reset(): void {
    [this.tracks, this.hand, this.reading] = [[], [], EMPTY];
    [this.steady, this.strayed, this.frames] = [0, false, 0];
  }

  async read(frame: Frame): Promise<Reading> {
    const { runtime } = this;
    runtime.setFrame(frame);
    // Frames that are looked at differently err differently, which is what pooling needs.
    const look = this.nextLook(frame);
    const detections = await detect(runtime, [this.frames % 2 ? upsideDown(look) : look]);
    const seen = await classify(runtime, detections, MOST_FACES, [
      ZOOMS[this.frames % ZOOMS.length],
    ]);
    this.frames++;

    const followed = follow(this.tracks, seen);
    let { tracks } = followed;
    if (followed.agreement < SAME_SCENE) {
      // One such frame is a bad frame, and changes nothing. Two are a new hand.
      this.strayed = !this.strayed && this.steady >= 2;
      if (this.strayed) return notYetSure(this.reading);
      tracks = follow([], seen).tracks;
      this.steady = 0;
    }
    this.strayed = false;
    this.tracks = tracks;

    const tiles = tracks.map(pooled);
    const { reading, hand } = interpret(tiles, frame, runtime.manifest);
    this.steady = handKey(reading) === handKey(this.reading) ? this.steady + 1 : 1;
    [this.reading, this.hand] = [reading, hand];
    const confirmed = hand.every((tile) => bearsOut(tracks[tiles.indexOf(tile)], tile));
    return this.steady >= STEADY && confirmed ? reading : notYetSure(reading);
  }

  private nextLook(frame: Size): Look {
    const { detector } = this.runtime.manifest.models;
    const { live_pixels } = detector.input;
    const whole = wholeFrame(frame);
    const wide = lookAt(
      whole,
      live_pixels,
      detector,
      Math.max(frame.width, frame.height) / LONGEST,
    );
    if (this.hand.length === 0) {
      // Every other frame searches for tiles too small or too large for the whole view.
      const turn = this.frames % 10;
      if (turn % 2 === 0) return wide;
      if (turn === 9) return lookAt(whole, live_pixels / 4, detector);
      return lookAt(quarters(whole)[turn >> 1], live_pixels, detector);
    }
    const width = median(this.hand.map(tileWidth));
    const finest = width / detector.thresholds.tile_width / 1.15;
    const unclear = this.reading.hints.some((hint) => hint === "unclear" || hint === "closer");
    if (stepOf(wide) < finest * (unclear ? 1 : 1.4))
      return lookAt(whole, live_pixels, detector, finest);
    // While tiles are missing, the look reaches further out for them.
    const margin = this.reading.hints.includes("count") ? 6 : unclear ? 2 : 3.5;
    const near = overlap(bounds(this.hand, margin * width), wholeFrame(frame, width / 2));
    return lookAt(near, live_pixels, detector, finest);
  }
}

function notYetSure(reading: Reading): Reading {
  return reading.sure ? { ...reading, sure: false, hints: ["steady"] } : reading;
}
