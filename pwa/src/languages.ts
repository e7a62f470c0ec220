/** The app's languages, each by its own name. `docs/architecture.md` says how to add one. */

export const LANGUAGE_NAMES = { en: "English", ja: "日本語" };

export type Language = keyof typeof LANGUAGE_NAMES;

export const LANGUAGES = Object.keys(LANGUAGE_NAMES) as Language[];

/** The first of the browser's languages that we have. */
export function preferredLanguage(tags: readonly string[]): Language {
  const codes = tags.map((tag) => tag.toLowerCase().split("-")[0] as Language);
  return codes.find((code) => LANGUAGES.includes(code)) ?? "en";
}
