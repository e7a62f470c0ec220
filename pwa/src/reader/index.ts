/** Pixels in, reading out. `docs/reading.md` explains the stages. */

export { NO_HAND } from "./decide/interpret";
export { LiveIndicators, LiveReader } from "./live/live";
export { readIndicators, readPhoto } from "./photo";
export { readAt } from "./spot";
export type * from "./types";
