/** Pixels in, reading out. `docs/reading.md` explains the stages. */

export { LiveReader } from "./live/live";
export { readPhoto } from "./photo";
export type * from "./types";
