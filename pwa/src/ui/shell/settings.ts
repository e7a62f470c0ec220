/** The player's settings over the site's own, and their effect on the page. */

import type { NamedRules } from "../../drafts/rules";
import { preferredLanguage } from "../../languages";
import { same } from "../../same";
import { SETTINGS_ID, type Settings } from "../../storage/records";
import { language, setLanguage, t } from "../text";
import { Cell } from "./cell";
import { isLight } from "./colour";
import { say } from "./messages";
import { library } from "./store";

export const settings = new Cell<Settings>({});
export const houseRules = new Cell<readonly NamedRules[]>([]);

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export const changeSettings = (change: Settings): Promise<void> =>
  library.update("settings", SETTINGS_ID, (old) => ({ ...old, ...change }));

function apply(chosen: Settings): void {
  const theme = chosen.theme ?? (systemIsDark.matches ? "dark" : "light");
  const root = document.documentElement;
  root.dataset.theme = theme;
  root.style.setProperty("--brand", SITE.theme_colour);
  root.dataset.brand = isLight(SITE.theme_colour) ? "light" : "dark";
  // The site's background serves the theme whose text can be read on it.
  const suits = isLight(SITE.background_colour) === (theme === "light");
  root.style.setProperty("--page", suits ? SITE.background_colour : null);
  settings.set({ ...chosen });
}

async function applyLanguage(): Promise<void> {
  const chosen = settings.value.language ?? SITE.language ?? preferredLanguage(navigator.languages);
  await setLanguage(chosen).catch(() => say(t.loadFailed));
  document.documentElement.lang = language;
  settings.set({ ...settings.value });
}

export async function loadSettings(): Promise<void> {
  const [stored = {}, rules] = await Promise.all([
    library.get("settings", SETTINGS_ID),
    library.list("rules"),
  ]);
  const list = rules.map(({ id, name, preset, options }) => ({ id, name, preset, options }));
  if (same([stored, list], [settings.value, houseRules.value])) return;
  houseRules.set(list);
  apply(stored);
  await applyLanguage();
}

export async function followSettings(): Promise<void> {
  apply({});
  systemIsDark.addEventListener("change", () => apply(settings.value));
  // An installed app resumes without loading again, also after the phone's language has changed.
  addEventListener("languagechange", () => void applyLanguage());
  library.watch(loadSettings);
  await loadSettings();
  await applyLanguage();
}
