/** The current language: `t` is what the screens say, and `words` what the engine says. */

import type { Language } from "../../languages";
import { ENGLISH, tileName, type Words } from "../../scoring";
import { firstPreset } from "../../drafts/firstPresets";
import { isHouse, rulesOf, type NamedRules } from "../../drafts/rules";
import { same } from "../../same";
import type { Position } from "../../table";
import { en, type Text } from "./en";

type Translation = readonly [Text, Words];

/** English is built in, so that the app has something to say if another language fails to load. */
const LOADERS: Record<Language, () => Promise<Translation>> = {
  en: async () => [en, ENGLISH],
  ja: () => import("./ja").then(({ ja, words }) => [ja, words]),
  "zh-Hans": () => import("./zh-Hans").then(({ zhHans, words }) => [zhHans, words]),
  "zh-Hant": () => import("./zh-Hant").then(({ zhHant, words }) => [zhHant, words]),
  ko: () => import("./ko").then(({ ko, words }) => [ko, words]),
};

/** The app draws itself anew after `setLanguage`, so these can be read anywhere. */
export let language: Language = "en";
export let t: Text = en;
export let words: Words = ENGLISH;

let wanted: Language = language;

/** Where two calls overlap, the later one wins, whichever language arrives first. */
export async function setLanguage(chosen: Language): Promise<void> {
  wanted = chosen;
  const translation = await LOADERS[chosen]();
  if (wanted !== chosen) return;
  language = chosen;
  [t, words] = translation;
}

const NUMBER = new Intl.NumberFormat("en");

export const points = (value: number): string => NUMBER.format(value || 0).replace("-", "−");

export const signed = (value: number): string => (value > 0 ? "+" : "") + points(value);

export const nameOf = (tile: string): string => tileName(tile, words);

export const roundName = ({ wind, round }: Position): string => t.game.round(t.winds[wind], round);

export function rulesName(choice: NamedRules): string {
  if (choice.name) return choice.name;
  const preset = words.presets[choice.preset];
  if (!isHouse(choice)) return preset;
  const earlier = same(rulesOf(choice), firstPreset(choice.preset));
  return earlier ? t.rules.earlier(preset) : t.rules.house(preset);
}

export const dateName = (time: number): string =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
