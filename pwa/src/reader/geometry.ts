/** Parallelograms in the frame. */

import type { View } from "../runtime/types";
import type { Point } from "./types";

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Region extends Size {
  readonly left: number;
  readonly top: number;
}

/** A tile's height over its width. */
export const TILE_ASPECT = 1.35;

export const area = (view: View): number => 4 * Math.abs(view.ux * view.vy - view.uy * view.vx);

/** How wide a tile of this area would be, seen head-on. */
export const tileWidth = (view: View): number => Math.sqrt(area(view) / TILE_ASPECT);

export const distance = (a: View, b: View): number =>
  Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** A point in the view's own half-sides: the view's edges are at ±1. */
export function locate(view: View, x: number, y: number): Point {
  const dx = x - view.x;
  const dy = y - view.y;
  const determinant = view.ux * view.vy - view.uy * view.vx;
  return [(dx * view.vy - dy * view.vx) / determinant, (dy * view.ux - dx * view.uy) / determinant];
}

export function pointOf(view: View, across: number, down: number): Point {
  return [view.x + across * view.ux + down * view.vx, view.y + across * view.uy + down * view.vy];
}

/** How many of the view's half-sides away the other's centre is, on the farther axis. */
export function reach({ x, y, ux, uy, vx, vy }: View, other: View): number {
  const dx = other.x - x;
  const dy = other.y - y;
  return (
    Math.max(Math.abs(dx * vy - dy * vx), Math.abs(dy * ux - dx * uy)) / Math.abs(ux * vy - uy * vx)
  );
}

export function scaled({ x, y, ux, uy, vx, vy }: View, factor: number): View {
  return { x, y, ux: ux * factor, uy: uy * factor, vx: vx * factor, vy: vy * factor };
}

/** The same parallelogram, with u the side that points most nearly along (dx, dy). */
export function alignedWith(view: View, dx: number, dy: number): View & { swapped: boolean } {
  const { x, y, ux, uy, vx, vy } = view;
  const byU = (ux * dx + uy * dy) / Math.sqrt(ux * ux + uy * uy);
  const byV = (vx * dx + vy * dy) / Math.sqrt(vx * vx + vy * vy);
  const swapped = Math.abs(byV) > Math.abs(byU);
  const sign = (swapped ? byV : byU) < 0 ? -1 : 1;
  return swapped
    ? { x, y, ux: sign * vx, uy: sign * vy, vx: -sign * ux, vy: -sign * uy, swapped }
    : { x, y, ux: sign * ux, uy: sign * uy, vx: sign * vx, vy: sign * vy, swapped };
}

export function corners(view: View): Point[] {
  return [pointOf(view, -1, -1), pointOf(view, 1, -1), pointOf(view, 1, 1), pointOf(view, -1, 1)];
}

export function bounds(views: readonly View[], margin = 0): Region {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, ux, uy, vx, vy } of views) {
    const across = Math.abs(ux) + Math.abs(vx) + margin;
    const down = Math.abs(uy) + Math.abs(vy) + margin;
    left = Math.min(left, x - across);
    right = Math.max(right, x + across);
    top = Math.min(top, y - down);
    bottom = Math.max(bottom, y + down);
  }
  return { left, top, width: right - left, height: bottom - top };
}

export const wholeFrame = ({ width, height }: Size, margin = 0): Region => ({
  left: -margin,
  top: -margin,
  width: width + 2 * margin,
  height: height + 2 * margin,
});

export function overlap(a: Region, b: Region): Region {
  const left = Math.max(a.left, b.left);
  const top = Math.max(a.top, b.top);
  const width = Math.max(Math.min(a.left + a.width, b.left + b.width) - left, 0);
  const height = Math.max(Math.min(a.top + a.height, b.top + b.height) - top, 0);
  return { left, top, width, height };
}

/** In half-sides, how far the frame goes on beyond a view along its u, and along its v. */
export function roomAround({ x, y, ux, uy, vx, vy }: View, { width, height }: Size): Point {
  const [across, down] = [Math.min(x, width - x), Math.min(y, height - y)];
  const room = (dx: number, dy: number): number =>
    Math.max(Math.min(across / (Math.abs(dx) + 1e-9), down / (Math.abs(dy) + 1e-9)), 0) - 1;
  return [room(ux, uy), room(vx, vy)];
}
