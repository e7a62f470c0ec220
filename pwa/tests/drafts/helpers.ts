import { BLANK, type Draft } from "../../src/drafts/draft";
import { typeTile } from "../../src/drafts/tiles";
import { judge } from "../../src/drafts/verdict";
import type { Reading, ReadMeld, ReadTile } from "../../src/reader/types";
import { parseTiles, resolveRules } from "../../src/scoring";

export const TENHOU = resolveRules("tenhou");

export const typed = (tiles: string, draft = BLANK, rules = TENHOU): Draft =>
  parseTiles(tiles).reduce((old, tile) => typeTile(old, "tile", tile, rules), draft);

/** The question that is asked next, or the kind of verdict. */
export function next(draft: Draft, rules = TENHOU): string {
  const verdict = judge(draft, rules);
  return verdict.is === "question" ? verdict.question : verdict.is;
}

export function readTile(tile: string, at: number, more: Partial<ReadTile> = {}): ReadTile {
  const plain = { meld: null, turned: false, winning: false, doubtful: false, alternatives: [] };
  return {
    tile,
    box: [at * 30, 0, 30, 40],
    corners: [],
    confidence: 1,
    role: "hand",
    ...plain,
    ...more,
  };
}

/** A reading of one row. `faceUp` gives what is seen of the meld. */
export function reading(hand: string, meld?: ReadMeld, faceUp = meld?.tiles ?? ""): Reading {
  const concealed = parseTiles(hand).map((tile, at) => readTile(tile, at));
  const called = parseTiles(faceUp).map((tile, at) =>
    readTile(tile, concealed.length + at, { role: "meld", meld: 0 }),
  );
  const rest = { win: null, dora: "", kita: 0, probability: 1, sure: true, hints: [], others: [] };
  return { hand, melds: meld ? [meld] : [], tiles: [...concealed, ...called], ...rest };
}
