/** The scoring engine. `scoring/` at the root is its specification; vectors hold the two equal. */

export { scoreHand } from "./engine";
export {
  canAdd,
  checkTiles,
  keepPossibleFlags,
  meldOf,
  possibleFlags,
  possibleFu,
  scoreEachWin,
  winMatters,
  withFlag,
  withHiddenRed,
} from "./entry";
export { InputError, inputError, type Problem, type ProblemCode } from "./errors";
export { FLAGS, SEATS } from "./hand";
export { parseHand } from "./parse";
export { STICK, payment } from "./payments";
export { OPTIONS, PRESETS, hanNeeded, parseRuleChoice, resolveRules, ruleWarnings } from "./rules";
export { decideRons, settle } from "./settlement";
export { isWinningShape } from "./shapes";
export {
  TILES,
  countKinds,
  doraOf,
  formatTiles,
  isRed,
  kindName,
  kindOf,
  parseTiles,
  sortTiles,
} from "./tiles";
export type * from "./types";
export { findWaits } from "./waits";
export { ENGLISH, describeProblem, describeRefusal, tileName, type Words } from "./words";
export { YAKU } from "./yaku";
