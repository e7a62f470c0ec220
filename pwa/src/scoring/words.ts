/**
 * The engine's texts. English stands in the rows of `scoring/mjscoring/data/`, and each other
 * language in one file of its `languages/`.
 */

import fields from "../../../scoring/mjscoring/data/fields.json";
import fu from "../../../scoring/mjscoring/data/fu.json";
import options from "../../../scoring/mjscoring/data/options.json";
import presets from "../../../scoring/mjscoring/data/presets.json";
import refusals from "../../../scoring/mjscoring/data/refusals.json";
import pieces from "../../../scoring/mjscoring/data/words.json";
import yaku from "../../../scoring/mjscoring/data/yaku.json";
import { fillIn, inEnglish, mapValues, PROBLEMS, wordProblem, type Problem } from "./errors";
import { isHonour, isRed, kindOf, parseTiles } from "./tiles";
import type { Refusal } from "./types";

type Texts = Readonly<Record<string, string>>;

const choices: Readonly<Record<string, Texts>> = Object.fromEntries(
  Object.entries(options).flatMap(([name, row]) =>
    "labels" in row ? [[name, inEnglish<string>(row.labels)]] : [],
  ),
);

export const ENGLISH = {
  yaku: inEnglish(yaku),
  aboutYaku: mapValues(yaku, ({ about }) => about.en),
  fu: inEnglish(fu),
  aboutFu: mapValues(fu, ({ about }) => about.en),
  presets: inEnglish(presets),
  options: inEnglish(options),
  /** For each option that is a choice, the name of each value. */
  choices,
  fields: inEnglish(fields),
  problems: PROBLEMS,
  refusals: inEnglish(refusals),
  /** What the names of tiles, and lists of them, are put together from. */
  pieces: inEnglish<string>(pieces),
};

/** All of the engine's texts in one language. */
export type Words = typeof ENGLISH;

export function tileName(tile: string, { pieces }: Words): string {
  const kind = kindOf(tile);
  if (isHonour(kind)) return pieces[tile];
  const name = fillIn(pieces[tile[1]], { rank: pieces.ranks[kind % 9] });
  return isRed(tile) ? fillIn(pieces.red, { tile: name }) : name;
}

export function describeRefusal(refusal: Refusal, words: Words): string {
  const { pieces } = words;
  const tiles = parseTiles(refusal.tiles).map((tile) => tileName(tile, words));
  return fillIn(words.refusals[refusal.detail], {
    tiles: fillIn(pieces.tiles, { tiles: tiles.join(pieces["between-tiles"]) }),
    flags: refusal.flags.map((flag) => words.yaku[flag]).join(pieces["between-flags"]),
    count: refusal.count,
    allowed: refusal.allowed,
  });
}

/**
 * An `InputError`'s problem or a warning, for a player. A field that no form shows can be wrong
 * only in a damaged file or link, so its key is not named.
 */
export function describeProblem(problem: Problem, words: Words): string {
  const labels: Texts = { ...words.fields, ...words.options };
  const label: string | undefined = labels[problem.field];
  const hidden = !label && PROBLEMS[problem.code].includes("{field}");
  return wordProblem(hidden ? { ...problem, code: "damaged" } : problem, words.problems, label);
}
