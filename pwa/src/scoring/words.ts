/** Tiles, fu, refusals and problems in words. All of the text is in `scoring/mjscoring/data/`. */

import fields from "../../../scoring/mjscoring/data/fields.json";
import fuReasons from "../../../scoring/mjscoring/data/fu.json";
import problems from "../../../scoring/mjscoring/data/problems.json";
import refusals from "../../../scoring/mjscoring/data/refusals.json";
import words from "../../../scoring/mjscoring/data/words.json";
import { fillIn, wordProblem, type Problem } from "./errors";
import { OPTIONS } from "./rules";
import { isHonour, isRed, kindOf, parseTiles } from "./tiles";
import type { FuReason, Language, Refusal, Words } from "./types";
import { YAKU } from "./yaku";

export const FU_REASONS: Readonly<Record<FuReason, Words>> = fuReasons;

const WORDS: Readonly<Record<string, Words>> = words;
/** The names of what a player can enter. */
const LABELS: Readonly<Record<string, Words | undefined>> = { ...fields, ...OPTIONS };

export function tileName(tile: string, language: Language): string {
  const kind = kindOf(tile);
  if (isHonour(kind)) return WORDS[tile][language];
  const name = fillIn(WORDS[tile[1]][language], { rank: words.ranks[language][kind % 9] });
  return isRed(tile) ? fillIn(words.red[language], { tile: name }) : name;
}

export function describeRefusal(refusal: Refusal, language: Language): string {
  const tiles = parseTiles(refusal.tiles).map((tile) => tileName(tile, language));
  const flags = refusal.flags.map((flag) => YAKU[flag][language]);
  return fillIn(refusals[refusal.detail][language], {
    tiles: fillIn(words.tiles[language], { tiles: tiles.join(words["between-tiles"][language]) }),
    flags: flags.join(words["between-flags"][language]),
    count: refusal.count,
    allowed: refusal.allowed,
  });
}

/**
 * An `InputError`'s problem or a warning, for a player. A field that no form shows can be wrong
 * only in a damaged file or link, so its key is not named.
 */
export function describeProblem(problem: Problem, language: Language): string {
  const label = LABELS[problem.field]?.[language];
  const hidden = !label && problems[problem.code].en.includes("{field}");
  return wordProblem(hidden ? { ...problem, code: "damaged" } : problem, language, label);
}
