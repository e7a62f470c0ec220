import type { View } from "../runtime/types";
import type { Point } from "./types";

/** The parallelogram that has these corners. */
export function viewOf([[ax, ay], [bx, by], [cx, cy]]: readonly Point[]): View {
  const [x, y] = [(ax + cx) / 2, (ay + cy) / 2];
  return { x, y, ux: (bx - ax) / 2, uy: (by - ay) / 2, vx: (cx - bx) / 2, vy: (cy - by) / 2 };
}
