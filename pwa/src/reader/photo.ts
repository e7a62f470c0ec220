/** Reads a still photo: a survey to find the tiles and their size, then a closer look. */

import type { Frame, Runtime } from "../runtime/types";
import {
  type Interpretation,
  type Interpreter,
  interpretHand,
  interpretIndicators,
} from "./decide/interpret";
import { tileWidth } from "./geometry";
import { median, sum } from "./numbers";
import { detect } from "./see/detect";
import { closeLooks, surveyLooks } from "./see/looks";
import {
  MOST_FACES_IN_A_PHOTO,
  see,
  type Sight,
  type Sighting,
  worthNaming,
  ZOOMS,
} from "./see/sight";
import type { Indicators, Reading } from "./types";

/** A survey that shows this many clear faces of a hand has found it. */
const ENOUGH = 10;
/** A closer look that finds tiles of another size than it expected is taken again. */
const SAME_SIZE = Math.log(1.25);

export const readPhoto = async (runtime: Runtime, frame: Frame): Promise<Reading> =>
  (await examine(runtime, frame, interpretHand)).reading;

/** Reads the face-up tiles of a dead wall. */
export const readIndicators = async (runtime: Runtime, frame: Frame): Promise<Indicators> =>
  (await examine(runtime, frame, interpretIndicators)).reading;

export async function examine<Answer>(
  runtime: Runtime,
  frame: Frame,
  interpret: Interpreter<Answer>,
): Promise<Interpretation<Answer>> {
  const { detector } = runtime.manifest.models;
  runtime.setFrame(frame);
  const first = await survey(runtime, frame, interpret);
  if (first.focus.length === 0) return first.found;

  async function lookCloser(focus: readonly Sighting[]) {
    const detected = await detect(runtime, closeLooks(focus, frame, detector));
    const wanted = worthNaming(detected.tiles, MOST_FACES_IN_A_PHOTO);
    const sight = await see(runtime, frame, detected, wanted, ZOOMS.slice(0, 1));
    return { detected, sight, subject: interpret(sight, runtime.fitted).subject };
  }
  let close = await lookCloser(first.focus);
  if (Math.abs(Math.log(widthOf(close.subject) / widthOf(first.focus))) > SAME_SIZE) {
    close = await lookCloser(close.subject);
  }
  // Only the faces that matter are worth three crops each.
  const { detected, sight, subject } = close;
  const seenAs = (tile: (typeof detected.tiles)[number]) =>
    sight.tiles[detected.tiles.indexOf(tile)];
  const again = detected.tiles.filter(
    (tile) => seenAs(tile).face && subject.includes(seenAs(tile)),
  );
  return interpret(await see(runtime, frame, detected, again, ZOOMS, seenAs), runtime.fitted);
}

const widthOf = (tiles: readonly Sighting[]): number => median(tiles.map(tileWidth));

/** How many tiles the networks are certain of. */
const clarity = (tiles: readonly Sighting[]): number =>
  sum(
    tiles.map(({ face, score }) =>
      face ? score * (1 - face.none) * Math.exp(-face.kinds[face.kind]) : 0,
    ),
  );

/** Tries one scale after another, until one shows most of a hand. Else the best is taken. */
async function survey<Answer>(runtime: Runtime, frame: Frame, interpret: Interpreter<Answer>) {
  const tries = [];
  for (const look of surveyLooks(frame, runtime.manifest.models.detector)) {
    const detected = await detect(runtime, [look]);
    const wanted = worthNaming(detected.tiles, MOST_FACES_IN_A_PHOTO / 2);
    const sight: Sight = await see(runtime, frame, detected, wanted, ZOOMS.slice(0, 1));
    const found = interpret(sight, runtime.fitted);
    // Without a subject, the faces that there are may make one when they are seen better.
    const faces = sight.tiles.filter((tile) => clarity([tile]) > 1 / 2);
    const focus = found.subject.length ? found.subject : faces;
    tries.push({
      found,
      focus,
      worth: clarity(found.subject) + clarity(faces) / MOST_FACES_IN_A_PHOTO,
    });
    if (clarity(found.subject) > ENOUGH) break;
  }
  return tries.reduce((best, other) => (other.worth > best.worth ? other : best));
}
