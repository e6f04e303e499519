import type { Rect } from "../generated/protocol";

export type { Rect };

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Axis = "x" | "y";

export const AXES = ["x", "y"] as const;
export const EXTENT = { x: "width", y: "height" } as const;
export const ACROSS = { x: "y", y: "x" } as const;

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
export const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));
/** Two decimals are as fine as a browser lays out. */
export const tidy = (value: number): number => Math.round(value * 100) / 100;

export const end = (rect: Rect, axis: Axis): number => rect[axis] + rect[EXTENT[axis]];
export const middle = (rect: Rect, axis: Axis): number => rect[axis] + rect[EXTENT[axis]] / 2;
export const centre = (rect: Rect): Point => ({ x: middle(rect, "x"), y: middle(rect, "y") });
export const shifted = (rect: Rect, by: Point): Rect => ({ ...rect, ...plus(rect, by) });

export function between(a: Point, b: Point): Rect {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

export function union(rects: readonly Rect[]): Rect | null {
  if (!rects.length) return null;
  const least = { x: Infinity, y: Infinity };
  const most = { x: -Infinity, y: -Infinity };
  for (const rect of rects) {
    for (const axis of AXES) {
      least[axis] = Math.min(least[axis], rect[axis]);
      most[axis] = Math.max(most[axis], end(rect, axis));
    }
  }
  return between(least, most);
}

export const holds = (rect: Rect, point: Point): boolean =>
  AXES.every((axis) => rect[axis] <= point[axis] && point[axis] <= end(rect, axis));

export const encloses = (outer: Rect, inner: Rect): boolean =>
  AXES.every((axis) => outer[axis] <= inner[axis] && end(inner, axis) <= end(outer, axis));

export const overlaps = (a: Rect, b: Rect): boolean =>
  AXES.every((axis) => a[axis] <= end(b, axis) && b[axis] <= end(a, axis));

/** A vector turned clockwise by `degrees`. */
export function turned({ x, y }: Point, degrees: number): Point {
  const radians = (degrees * Math.PI) / 180;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}
