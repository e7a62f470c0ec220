/** The scoring engine. `scoring/` at the root is its specification; vectors hold the two equal. */

export { fuEarners, yakuEarners, type Earners } from "./earners";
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
export { examplesUnder, type Example } from "./examples";
export { FLAGS, SEATS } from "./hand";
export { parseHand } from "./parse";
export { partsOf, type Part } from "./parts";
export { STICK, basicPoints, multiplesOf, payment, roundUp, type Situation } from "./payments";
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
