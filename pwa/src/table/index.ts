/** A game as a list of events. Pure functions; no DOM and no storage. */

export { seatOf } from "./flow";
export { isLastDeal, needsToMoveUp, type Need, type Needs } from "./needs";
export { MAX_NAME, MAX_REASON, parseEvent, parseGame } from "./parse";
export { seasonStandings, type PlayerTotals, type Season, type SeasonGame } from "./season";
export { gameState } from "./state";
export type * from "./types";
