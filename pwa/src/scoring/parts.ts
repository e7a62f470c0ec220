/** A scored hand, laid out in the sets that it was scored by. */

import { same } from "../same";
import { fuLines } from "./fu";
import { openHand } from "./hand";
import { kindOf, sortTiles } from "./tiles";
import type { Hand, Meld, Rules, Score } from "./types";
import { viewsOf, type View } from "./view";
import { YAKU, findYaku, findYakuman } from "./yaku";

export interface Part {
  /** A kan is a triplet of four tiles. The thirteen orphans are one part. */
  readonly form: "run" | "triplet" | "pair" | "orphans";
  /** Its lowest kind. */
  readonly kind: number;
  readonly tiles: readonly string[];
  readonly meld: Meld["kind"] | null;
  /** Where in `tiles` the winning tile is, or -1. */
  readonly win: number;
}

type Shape = Pick<Part, "form" | "kind">;

function gives(view: View, score: Score): boolean {
  const found = [...findYaku(view), ...findYakuman(view)].map(({ id }) => id);
  const needed = score.yaku.filter(({ id }) => YAKU[id].kind !== "bonus" && id !== "renhou");
  const sameFu = score.yakuman > 0 || same(fuLines(view), score.fuLines);
  return sameFu && needed.every(({ id }) => found.includes(id));
}

function concealedShapes({ form, hand, counts, runs, triplets, pair }: View): Shape[] {
  if (form === "orphans") return [{ form, kind: 0 }];
  if (form === "pairs") return counts.flatMap((n, kind) => (n ? [{ form: "pair", kind }] : []));
  // A view lists its melds last.
  const chis = hand.melds.filter(({ kind }) => kind === "chi").length;
  const sets = [
    ...runs.slice(0, runs.length - chis).map((kind): Shape => ({ form: "run", kind })),
    ...triplets
      .slice(0, triplets.length - (hand.melds.length - chis))
      .map(({ kind }): Shape => ({ form: "triplet", kind })),
  ];
  return [...sets.sort((a, b) => a.kind - b.kind), { form: "pair", kind: pair }];
}

function isWaitedOn({ form, kind }: Shape, { wait, win }: View): boolean {
  if (form === "orphans") return true;
  if (form !== "run") return kind === win && wait === (form === "pair" ? "tanki" : "shanpon");
  if (kind === win - 1) return wait === "kanchan";
  const edge = win % 9 === (kind === win ? 6 : 2);
  return (kind === win || kind === win - 2) && wait === (edge ? "penchan" : "ryanmen");
}

/** Without `record.win`, the score is that of its first tile, and no tile is marked as winning. */
export function partsOf(record: Hand, rules: Rules, score: Score): Part[] {
  const hand = openHand(record);
  const views = viewsOf(hand, kindOf(hand.win ?? hand.concealed[0]), rules);
  // None fits where tenhou took another winning tile.
  const view = views.find((each) => gives(each, score)) ?? views[0];
  const shapes = concealedShapes(view);
  const waited = hand.win && shapes.find((shape) => isWaitedOn(shape, view));
  const left = sortTiles(hand.concealed);
  const orphans = left.map(kindOf);
  const take = (at: number) => left.splice(at, 1)[0];
  // It is set aside first, since it may be the red one of several fives.
  const winning = hand.win && take(left.indexOf(hand.win));

  const concealed = shapes.map((shape): Part => {
    const { form, kind } = shape;
    const run = [kind, kind + 1, kind + 2];
    const kinds = { run, triplet: [kind, kind, kind], pair: [kind, kind], orphans }[form];
    const win = shape === waited ? kinds.lastIndexOf(view.win) : -1;
    const tiles = kinds.map((wanted, at) =>
      at === win ? winning! : take(left.findIndex((tile) => kindOf(tile) === wanted)),
    );
    return { form, kind, tiles, meld: null, win };
  });
  const melded = hand.melds.map(({ kind: meld, tiles }): Part => {
    const kind = Math.min(...tiles.map(kindOf));
    return { form: meld === "chi" ? "run" : "triplet", kind, tiles, meld, win: -1 };
  });
  return [...concealed, ...melded];
}
