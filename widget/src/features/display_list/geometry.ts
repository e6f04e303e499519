import type { CastShadow, DisplayList, RoundedRect } from "../../generated/queries";
import type { Four } from "../../headless/measure";
import { length, type Style, words } from "./values";

export type Area = Four;
export type Point = [number, number];
export type Radii = [Point, Point, Point, Point];
export type Matrix = [number, number, number, number, number, number];
export type Item = DisplayList["items"][number];

/** Stands for no limit along an axis. */
export const FAR = 100_000;
const CORNERS = ["top-left", "top-right", "bottom-right", "bottom-left"];

export const fromEdges = (left: number, top: number, right: number, bottom: number): Area => [
  left,
  top,
  Math.max(right - left, 0),
  Math.max(bottom - top, 0),
];
export const isEmpty = (area: Area) => area[2] <= 0 || area[3] <= 0;
export const grown = ([x, y, width, height]: Area, by: number): Area =>
  fromEdges(x - by, y - by, x + width + by, y + height + by);
export const shrunk = ([x, y, width, height]: Area, [top, right, bottom, left]: Four): Area =>
  fromEdges(x + left, y + top, x + width - right, y + height - bottom);

/** The browser paints a box on whole pixels, and keeps a thin one from vanishing. */
export function snapped([x, y, width, height]: Area): Area {
  const side = (start: number, size: number) => Math.round(start + size) - Math.round(start) || Number(size > 0.06);
  return [Math.round(x), Math.round(y), side(x, width), side(y, height)];
}

export function union(areas: Area[]): Area {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y, width, height] of areas) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return areas.length ? fromEdges(left, top, right, bottom) : [0, 0, 0, 0];
}

export function intersection(a: Area, b: Area): Area {
  const [right, bottom] = [Math.min(a[0] + a[2], b[0] + b[2]), Math.min(a[1] + a[3], b[1] + b[3])];
  return fromEdges(Math.max(a[0], b[0]), Math.max(a[1], b[1]), right, bottom);
}

export const overlaps = (a: Area, b: Area) =>
  a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];

export function covers(outer: Area, inner: Area): boolean {
  const [x, y, width, height] = grown(outer, 0.01);
  return inner[0] >= x && inner[1] >= y && inner[0] + inner[2] <= x + width && inner[1] + inner[3] <= y + height;
}

const cornersOf = ([x, y, width, height]: Area): Point[] => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
];

/** Whether a rounded rectangle holds all of an area. */
export function holds({ rect, radii }: RoundedRect, area: Area): boolean {
  if (!covers(rect, area)) return false;
  const [outer, inner] = [cornersOf(rect), cornersOf(area)];
  return (radii ?? []).every(([rx, ry], corner) => {
    const [[x, y], [innerX, innerY]] = [outer[corner], inner[corner]] as [Point, Point];
    const [dx, dy] = [rx - Math.abs(innerX - x), ry - Math.abs(innerY - y)];
    return dx <= 0 || dy <= 0 || Math.hypot(dx / rx, dy / ry) <= 1;
  });
}

export const sixOf = ({ a, b, c, d, e, f }: DOMMatrixReadOnly): Matrix => [a, b, c, d, e, f];
export const applied = ([a, b, c, d, e, f]: Matrix, [x, y]: Point): Point => [a * x + c * y + e, b * x + d * y + f];
export const isShift = ({ a, b, c, d }: DOMMatrixReadOnly) => Math.hypot(a - 1, b, c, d - 1) < 1e-6;
export const isIdentity = (matrix: DOMMatrixReadOnly) => isShift(matrix) && Math.hypot(matrix.e, matrix.f) < 0.005;

export function transformed(area: Area, matrix: Matrix | undefined): Area {
  return matrix ? union(cornersOf(area).map((corner) => [...applied(matrix, corner), 0, 0])) : area;
}

/** Where an item paints in the space of the group around it. */
export const reachOf = (item: Item): Area =>
  item.kind === "group" ? transformed(item.bounds, item.transform) : item.bounds;

/** An area with the shadows that it casts. */
export function withShadows(area: Area, shadows: CastShadow[]): Area {
  const outer = shadows.filter(({ inset }) => !inset);
  const cast = outer.map(({ x, y, blur, spread }) =>
    grown([area[0] + x, area[1] + y, area[2], area[3]], 1.5 * blur + spread),
  );
  return union([area, ...cast]);
}

/** A rectangle with its radii, which are scaled down together until they fit. */
export function rounded(rect: Area, radii: Point[]): RoundedRect {
  const corners = radii.map(([x, y]) => (x > 0 && y > 0 ? [x, y] : [0, 0])) as Radii;
  if (!corners.some(([x]) => x) || isEmpty(rect)) return { rect };
  const [a, b, c, d] = corners;
  const [across, down] = [Math.max(a[0] + b[0], d[0] + c[0]), Math.max(a[1] + d[1], b[1] + c[1])];
  const scale = Math.min(1, rect[2] / across, rect[3] / down);
  return { rect, radii: corners.map(([x, y]) => [x * scale, y * scale]) as Radii };
}

export function radiiOf(style: Style, [, , width, height]: Area): Point[] {
  if (style.borderRadius === "0px") return [];
  return CORNERS.map((corner) => {
    const [x, y = x] = words(style.getPropertyValue(`border-${corner}-radius`));
    return [length(x, width), length(y, height)];
  });
}

/** A rounded rectangle with its sides moved in, or with negative widths out. */
export function inset({ rect, radii }: RoundedRect, widths: Four): RoundedRect {
  const [top, right, bottom, left] = widths;
  const moves = [left, top, right, top, right, bottom, left, bottom];
  const inner = (radii ?? []).map(
    ([x, y], corner): Point => (x ? [x - (moves[2 * corner] ?? 0), y - (moves[2 * corner + 1] ?? 0)] : [0, 0]),
  );
  return rounded(shrunk(rect, widths), inner);
}
