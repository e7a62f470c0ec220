/** What a maintainer may set for a site. `mjbuild dist` hands it to the bundler as JSON. */

import type { Language } from "./languages.ts";

interface SiteRules {
  readonly preset: string;
  readonly options: Readonly<Record<string, unknown>>;
}

export interface Site {
  readonly name: string;
  readonly short_name: string;
  readonly theme_colour: string;
  readonly background_colour: string;
  /** The path of a picture, known at build time only. */
  readonly icon: string | null;
  /** Null follows the browser. */
  readonly language: Language | null;
  readonly rules: SiteRules | null;
  readonly house_rules: readonly (SiteRules & { readonly name: string })[];
}

export const DEFAULT_SITE: Site = {
  name: "Riichi Scanner",
  short_name: "Riichi",
  theme_colour: "#14503f",
  background_colour: "#f6f3ea",
  icon: null,
  language: null,
  rules: null,
  house_rules: [],
};
