/** Tiles, fu, refusals and problems in English and Japanese. */

import fuReasons from "../../../scoring/mjscoring/data/fu.json";
import refusals from "../../../scoring/mjscoring/data/refusals.json";
import { fillIn, wordProblem, type Problem } from "./errors";
import { OPTIONS } from "./rules";
import { EAST, isRed, kindOf, parseTiles } from "./tiles";
import type { FuReason, Language, Refusal, Rules, Words } from "./types";
import { YAKU } from "./yaku";

export const FU_REASONS: Readonly<Record<FuReason, Words>> = fuReasons;

const HONOURS = {
  en: ["east", "south", "west", "north", "white dragon", "green dragon", "red dragon"],
  ja: [..."東南西北白發中"],
};
const SUITS = { en: ["characters", "circles", "bamboo"], ja: [..."萬筒索"] };

export function tileName(tile: string, language: Language): string {
  const kind = kindOf(tile);
  if (kind >= EAST) return HONOURS[language][kind - EAST];
  const suit = SUITS[language][Math.floor(kind / 9)];
  if (language === "ja")
    return `${isRed(tile) ? "赤" : ""}${"一二三四五六七八九"[kind % 9]}${suit}`;
  return `${isRed(tile) ? "red " : ""}${(kind % 9) + 1} ${suit}`;
}

export function describeRefusal(refusal: Refusal, language: Language): string {
  const tiles = parseTiles(refusal.tiles).map((tile) => tileName(tile, language));
  const flags = refusal.flags.map((flag) => YAKU[flag][language]);
  const values: Record<string, string | number> = {
    tiles: language === "ja" ? tiles.join("・") : `“${tiles.join(", ")}”`,
    flags: flags.join(language === "ja" ? "と" : " + "),
    count: refusal.count,
    allowed: refusal.allowed,
  };
  return fillIn(refusals[refusal.detail][language], values);
}

/** An `InputError`'s problem or a warning, for a player: an option is called by its label. */
export function describeProblem(problem: Problem, language: Language): string {
  return wordProblem(problem, language, OPTIONS[problem.field as keyof Rules]?.[language]);
}
