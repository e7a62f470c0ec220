/** The app's languages, each by its own name. `docs/architecture.md` says how to add one. */

export const LANGUAGE_NAMES = {
  en: "English",
  ja: "日本語",
  "zh-Hans": "简体中文",
  "zh-Hant": "繁體中文",
  ko: "한국어",
};

export type Language = keyof typeof LANGUAGE_NAMES;

export const LANGUAGES = Object.keys(LANGUAGE_NAMES) as Language[];

/** The first of the browser's languages that we have. */
export function preferredLanguage(tags: readonly string[]): Language {
  const codes = tags.map((tag) => codeOf(tag.toLowerCase()) as Language);
  return codes.find((code) => LANGUAGES.includes(code)) ?? "en";
}

/** Browsers often name a region for Chinese, such as zh-TW, and leave the script to follow. */
function codeOf(tag: string): string {
  const [code] = tag.split("-");
  if (code !== "zh") return code;
  return /^zh-(hant|tw|hk|mo)\b/.test(tag) ? "zh-Hant" : "zh-Hans";
}
