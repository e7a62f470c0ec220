/** What is kept on the device. docs/formats.md describes it, and how it may grow. */

import type { Language } from "../languages";
import type { Draft } from "../drafts/draft";
import type { NamedRules } from "../drafts/rules";
import type { GameRecord } from "../games/types";
import type { RuleChoice } from "../scoring";

export const FORMAT = 2;

export interface Stamp {
  readonly id: string;
  readonly version: typeof FORMAT;
  /** Milliseconds since 1970. */
  readonly created: number;
  readonly updated: number;
}

export interface StoredHand extends Stamp {
  readonly draft: Draft;
  /** With every option spelt out. */
  readonly rules: NamedRules;
}

export interface StoredGame extends Stamp, GameRecord {}

/** All forms of one game have this in common. */
export const familyOf = ({ id, origin }: StoredGame): string => origin ?? id;

/** Named house rules: a preset, and the options that differ from it. */
export interface StoredRules extends Stamp, RuleChoice {
  /** Empty until the player names them. */
  readonly name: string;
}

/** Spellings that count as another, in the order in which they were merged. */
export type Merged = readonly (readonly [from: string, to: string])[];

/** Local days, as `2026-01-31`. Both count, and an empty one sets no limit. */
export interface Dates {
  readonly from?: string;
  readonly to?: string;
}

/** What is absent follows the site, or the browser. */
export interface Settings {
  readonly language?: Language;
  readonly theme?: "light" | "dark";
  /** For new hands and games. With an id, they follow that entry of the house rules. */
  readonly rules?: NamedRules;
  /** Those of the game that was started last, unless `rules` were chosen since. */
  readonly gameRules?: NamedRules;
  readonly merged?: Merged;
  readonly season?: Dates;
  /** Each score on the table faces its own seat. */
  readonly turnScores?: boolean;
  /** The length of the timer that was started last. */
  readonly minutes?: number;
  readonly keepScans?: boolean;
  readonly installHintSeen?: boolean;
}

export interface StoredSettings extends Stamp, Settings {}

export interface StoredScan extends Stamp {
  /** Not a Blob, which Safari cannot store in a private window. */
  readonly jpeg: ArrayBuffer;
  readonly label: string;
}

export interface Records {
  readonly games: StoredGame;
  readonly hands: StoredHand;
  readonly rules: StoredRules;
  readonly settings: StoredSettings;
  readonly scans: StoredScan;
}

export type Shelf = keyof Records;
export type Content<S extends Shelf> = Omit<Records[S], keyof Stamp>;

export const SETTINGS_ID = "settings";
