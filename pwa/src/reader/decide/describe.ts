/** Tiles as a reading reports them. */

import { isHonour, kindName } from "../../scoring/tiles";
import { FIVES } from "../see/classify";
import { likelihood } from "./doubt";
import { bounds, corners, overlap, type Size, wholeFrame } from "../geometry";
import { tileOf } from "./hands";
import { cheapest, sigmoid } from "../numbers";
import { inRowOrder, type Piece } from "../layout/runs";
import type { Alternative, ReadTile } from "../types";

type Described = Omit<ReadTile, "role" | "meld" | "winning" | "doubtful">;

export function describe(piece: Piece, kind: number, frame: Size): Described {
  const { left, top, width, height } = overlap(bounds([piece]), wholeFrame(frame));
  const tile = tileOf(piece, kind);
  return {
    tile,
    box: [Math.round(left), Math.round(top), Math.round(width), Math.round(height)] as const,
    corners: corners(piece),
    confidence: likelihood(piece, kind),
    turned: piece.turned > 0,
    alternatives: alternatives(piece)
      .filter((other) => other.tile !== tile)
      .slice(0, 3),
  };
}

function alternatives({ seen }: Piece): Alternative[] {
  const ranked = cheapest(
    (seen.kinds ?? []).map((cost, kind) => ({ cost, kind })),
    4,
    Infinity,
  );
  return ranked
    .flatMap(({ cost, kind }) => {
      const [tile, probability] = [kindName(kind), Math.exp(-cost)];
      if (!FIVES.includes(kind)) return [{ tile, probability }];
      return [
        { tile, probability: probability * sigmoid(-seen.red) },
        { tile: `0${tile[1]}`, probability: probability * sigmoid(seen.red) },
      ];
    })
    .sort((a, b) => b.probability - a.probability);
}

/** The faces' indices from left to right. A row that runs down the picture reads as it was sorted. */
export function readingOrder(faces: readonly Piece[], kinds: readonly number[]): number[] {
  const order = inRowOrder(faces).map((face) => faces.indexOf(face));
  if (Math.abs(faces[0].ux) > Math.abs(faces[0].uy)) return order;
  let rising = 0;
  for (let at = 1; at < order.length; at++) {
    const [before, kind] = [kinds[order[at - 1]], kinds[order[at]]];
    if (!isHonour(kind) && Math.abs(kind - before) <= 2) rising += Math.sign(kind - before);
  }
  return rising < 0 ? order.reverse() : order;
}
