/** Reads a still photo: a survey to find the tiles and their size, then a closer look. */

import type { Frame, Runtime } from "../runtime/types";
import { classify, ZOOMS } from "./see/classify";
import { detect } from "./see/detect";
import { bounds, overlap, tileWidth, wholeFrame } from "./geometry";
import { EMPTY, type Interpretation, interpret, NO_HAND } from "./decide/interpret";
import { lookAt, quarters, upsideDown } from "./see/looks";
import { median, sum } from "./numbers";
import type { Reading } from "./types";

const MOST_FACES = 72;
/** In tile widths: how far from the hand its winning tile and the indicators may lie. */
const SURROUNDINGS = 9;
/** In pixels, the long sides of the survey's looks. At the first, a row across the frame fits. */
const SURVEYS = [544, 1024, 288, 128];
/** A closer look that finds tiles of another size than it expected is taken again. */
const SAME_SIZE = Math.log(1.25);

/** The two looks' zooms. Smaller tiles show the detector more of the row, whose pitch tells where
 * one seamless tile ends and the next begins. */
const CLOSE = [1.15, 0.85];
const FURTHER = [0.75, 0.6];

export async function readPhoto(runtime: Runtime, frame: Frame): Promise<Reading> {
  runtime.setFrame(frame);
  const surveyed = await survey(runtime, frame);
  if (surveyed.hand.length === 0) return EMPTY;
  let found = await lookCloser(runtime, frame, surveyed, CLOSE);
  if (Math.abs(Math.log(widthOf(found) / widthOf(surveyed))) > SAME_SIZE) {
    found = await lookCloser(runtime, frame, found, CLOSE);
  }
  if (found.reading.sure || found.hand.length === 0) return found.reading;
  // A second opinion may correct the tiles, but asking twice must not make the reader surer.
  const second = await lookCloser(runtime, frame, found, FURTHER);
  if (second.cost > found.cost - 0.5) return found.reading;
  return second.reading.sure
    ? { ...second.reading, sure: false, hints: ["unclear"] }
    : second.reading;
}

const widthOf = ({ hand }: Interpretation): number => median(hand.map(tileWidth));

async function lookCloser(
  runtime: Runtime,
  frame: Frame,
  found: Interpretation,
  zooms: readonly number[],
): Promise<Interpretation> {
  const { detector } = runtime.manifest.models;
  const width = widthOf(found);
  // The black border lets the detector see that a tile goes on beyond the frame.
  const region = overlap(bounds(found.hand, SURROUNDINGS * width), wholeFrame(frame, width * 0.7));
  const [near, far] = zooms.map((zoom) =>
    lookAt(region, Infinity, detector, width / (detector.thresholds.tile_width * zoom)),
  );
  const detections = await detect(runtime, [near, upsideDown(far)]);
  const seen = await classify(runtime, detections, MOST_FACES, ZOOMS);
  return interpret(seen, frame, runtime.manifest);
}

/** Tries one scale after another, until one shows most of a hand. */
async function survey(runtime: Runtime, frame: Frame): Promise<Interpretation> {
  const { detector } = runtime.manifest.models;
  const whole = wholeFrame(frame);
  const side = Math.max(frame.width, frame.height);
  const looks = SURVEYS.map((pixels) => lookAt(whole, Infinity, detector, side / pixels));
  // Only a large frame has more detail to give.
  if (side > 1500)
    looks.push(...quarters(whole).map((part) => lookAt(part, Infinity, detector, 1)));
  let best: Interpretation = NO_HAND;
  const clarity = ({ reading }: Interpretation): number =>
    sum(reading.tiles.map((tile) => (tile.doubtful ? 0.1 : 1)));
  for (const look of looks) {
    const seen = await classify(runtime, await detect(runtime, [look]), MOST_FACES, [1]);
    const found = interpret(seen, frame, runtime.manifest);
    if (clarity(found) > clarity(best)) best = found;
    if (clarity(best) > 9) break;
  }
  return best;
}
