/** The current language. To add one, write a file like `ja.ts`, and name it here and in scoring/mjscoring/data/. */

import { PRESET_NAMES, tileName, type Language } from "../../scoring";
import { isHouse, type NamedRules } from "../../drafts/rules";
import type { Position } from "../../table";
import { en, type Text } from "./en";
import { ja } from "./ja";

const TEXTS: Record<Language, Text> = { en, ja };
export const LANGUAGE_NAMES: Record<Language, string> = { en: "English", ja: "日本語" };

/** The app draws itself anew after `setLanguage`, so these can be read anywhere. */
export let language: Language = "en";
export let t: Text = en;

export function setLanguage(chosen: Language): void {
  language = chosen;
  t = TEXTS[chosen];
}

/** The first of the browser's languages that we have. */
export function preferredLanguage(tags: readonly string[]): Language {
  const known = tags.map((tag) => tag.toLowerCase().split("-")[0]).find((code) => code in TEXTS);
  return (known as Language | undefined) ?? "en";
}

const NUMBER = new Intl.NumberFormat("en");

export const points = (value: number): string => NUMBER.format(value || 0).replace("-", "−");

export const signed = (value: number): string => (value > 0 ? "+" : "") + points(value);

export const nameOf = (tile: string): string => tileName(tile, language);

export const roundName = ({ wind, round }: Position): string => t.game.round(t.winds[wind], round);

export function rulesName(choice: NamedRules): string {
  if (choice.name) return choice.name;
  const preset = PRESET_NAMES[choice.preset][language];
  return isHouse(choice) ? t.rules.house(preset) : preset;
}

export const dateName = (time: number): string =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
