/** The graphs that the layout network learns from, for `builder/mjbuild/release/reader.py`. */

import { edgeFeatures, graphOf } from "../reader/layout/graph";
import { detect } from "../reader/see/detect";
import { closeLooks, liveLook, type Look, surveyLooks } from "../reader/see/looks";
import {
  MOST_FACES_IN_A_FRAME,
  MOST_FACES_IN_A_PHOTO,
  see,
  type Sight,
  worthNaming,
  ZOOMS,
} from "../reader/see/sight";
import type { Frame, Runtime, View } from "../runtime/types";

const encoded = ({ buffer }: Float32Array | Int32Array): string =>
  Buffer.from(buffer).toString("base64");

export function encodedGraph(sight: Sight) {
  const { tiles, nodes, neighbours } = graphOf(sight);
  // Any tile may become the anchor, so training needs an edge between every two.
  const count = tiles.length;
  const pairs = edgeFeatures(
    count ** 2,
    (pair) => tiles[Math.floor(pair / count)],
    (pair) => tiles[pair % count],
  );
  const centres = Float32Array.from(tiles.flatMap(({ x, y }) => [x, y]));
  return Object.fromEntries(
    Object.entries({ centres, nodes, neighbours, pairs }).map(([name, array]) => [
      name,
      encoded(array),
    ]),
  );
}

/** One graph as a photo's closer look at the `subject` gives it, and one as a cheaper look does. */
export async function graphsAround(runtime: Runtime, frame: Frame, subject: readonly View[]) {
  const { detector } = runtime.manifest.models;
  runtime.setFrame(frame);

  async function graph(looks: readonly Look[], most: number) {
    const detected = await detect(runtime, looks);
    const wanted = worthNaming(detected.tiles, most);
    return encodedGraph(await see(runtime, frame, detected, wanted, ZOOMS.slice(0, 1)));
  }

  const [survey] = surveyLooks(frame, detector);
  if (subject.length === 0) return [await graph([survey], MOST_FACES_IN_A_PHOTO)];
  // Any number that differs from scene to scene will do.
  const turn = Math.floor(Math.abs(subject[0].x)) % 3;
  return [
    await graph(closeLooks(subject, frame, detector), MOST_FACES_IN_A_PHOTO),
    await graph(
      [turn === 2 ? survey : liveLook(subject, turn, frame, detector)],
      MOST_FACES_IN_A_FRAME,
    ),
  ];
}
