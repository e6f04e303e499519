import type { Editor } from "./editor";
import { type Axis, centre, EXTENT, end, minus, type Point, plus, type Rect, type Size, turned } from "./geometry";
import { inVisibleOrder } from "./visibleOrder";

/** A node's own box in the world, where a bounding rect would hide its rotation. */
export interface Box extends Size {
  centre: Point;
  /** Degrees clockwise, its ancestors' included. */
  angle: number;
}

export const SIDES = ["top", "right", "bottom", "left"] as const;
export type Side = (typeof SIDES)[number];

export const pixels = (value: string | undefined): number => Number.parseFloat(value ?? "") || 0;

/** A node's computed style, if it is drawn. */
export function styleOf(editor: Editor, id: string): CSSStyleDeclaration | undefined {
  const element = editor.painter.element(id);
  return element ? getComputedStyle(element) : undefined;
}

/** A property's pixels on each side. The `*` in `pattern` stands for the side. */
export function sidesOf(style: CSSStyleDeclaration | undefined, pattern: string): Record<Side, number> {
  const entries = SIDES.map((side) => [side, pixels(style?.getPropertyValue(pattern.replace("*", side)))]);
  return Object.fromEntries(entries);
}

/** The rect that remains when each side moves in by its inset. */
export function inside(rect: Rect, { top, right, bottom, left }: Record<Side, number>): Rect {
  return { x: rect.x + left, y: rect.y + top, width: rect.width - left - right, height: rect.height - top - bottom };
}

/** The strip that each side's padding takes, and the axis that it is measured along. */
export function paddingBands(outer: Rect, border: Record<Side, number>, padding: Record<Side, number>) {
  const inner = inside(outer, border);
  return SIDES.map((kind) => {
    const axis: Axis = kind === "left" || kind === "right" ? "x" : "y";
    const from = kind === "left" || kind === "top" ? inner[axis] : end(inner, axis) - padding[kind];
    return { kind, axis, rect: { ...inner, [axis]: from, [EXTENT[axis]]: padding[kind] } };
  });
}

/** A node's rotation within its parent, in degrees. */
export function ownAngle(editor: Editor, id: string): number {
  const style = styleOf(editor, id);
  if (!style) return 0;
  const { a, b } = new DOMMatrix(style.transform);
  return pixels(style.rotate) + (Math.atan2(b, a) * 180) / Math.PI;
}

/** A node's rotation with that of its ancestors, in degrees. */
export function worldAngle(editor: Editor, id: string): number {
  return editor.tree.lineage(id).reduce((sum, each) => sum + ownAngle(editor, each), 0) % 360;
}

export const uprightBox = (rect: Rect): Box => ({
  centre: centre(rect),
  width: rect.width,
  height: rect.height,
  angle: 0,
});

/** A node's box, or null if it is not drawn. */
export function boxOf(editor: Editor, id: string): Box | null {
  const rect = editor.painter.rect(id);
  // An empty slot with no box of its own is nowhere.
  if (!rect || (!rect.width && !rect.height && editor.tree.node(id)?.slot)) return null;
  const angle = worldAngle(editor, id);
  const element = editor.painter.element(id) as HTMLElement;
  if (!angle) return uprightBox(rect);
  const width = element.offsetWidth ?? element.clientWidth;
  const height = element.offsetHeight ?? element.clientHeight;
  return width || height ? { centre: centre(rect), width, height, angle } : uprightBox(rect);
}

/** One node's own box, or the upright box around several. */
export function boxAround(editor: Editor, ids: readonly string[]): Box | null {
  if (ids.length === 1) return boxOf(editor, ids[0] as string);
  const bounds = editor.bounds(ids);
  return bounds && uprightBox(bounds);
}

/** The world point at an offset from the box's top left corner. */
export function pointIn(box: Box, offset: Point): Point {
  return plus(box.centre, turned(minus(offset, { x: box.width / 2, y: box.height / 2 }), box.angle));
}

/** The inverse of `pointIn`. */
export function offsetIn(box: Box, world: Point): Point {
  return plus(turned(minus(world, box.centre), -box.angle), { x: box.width / 2, y: box.height / 2 });
}

/** A box's corners in the world, clockwise from its top left. */
export function cornersOf(box: Box): Point[] {
  const { width: x, height: y } = box;
  return [
    { x: 0, y: 0 },
    { x, y: 0 },
    { x, y },
    { x: 0, y },
  ].map((offset) => pointIn(box, offset));
}

/** The `x` and `y` that put a free child of `parent` at a world point. */
export function positionIn(editor: Editor, parent: string, world: Point): Point {
  const box = editor.tree.has(parent) && boxOf(editor, parent);
  const border = sidesOf(box ? styleOf(editor, parent) : undefined, "border-*-width");
  const { x, y } = box ? offsetIn(box, world) : world;
  return { x: Math.round(x - border.left), y: Math.round(y - border.top) };
}

/** Whether the children of a box, or of the page, are placed by `x` and `y`. */
export function placesFreely(editor: Editor, parent: string): boolean {
  return !editor.tree.has(parent) || editor.tree.node(parent)?.mode === "absolute";
}

export interface Flow {
  axis: Axis;
  reversed: boolean;
}

/** The direction in which a box lays out its children. */
export function flowOf(editor: Editor, parent: string): Flow {
  const style = styleOf(editor, parent);
  if (style?.display === "contents" && editor.tree.node(parent)?.slot)
    return flowOf(editor, editor.tree.parent(parent));
  const along = (axis: Axis, reversed = false) => ({
    axis,
    reversed: reversed !== (axis === "x" && style?.direction === "rtl"),
  });
  if (style?.display.includes("flex")) {
    return along(style.flexDirection.startsWith("row") ? "x" : "y", style.flexDirection.endsWith("reverse"));
  }
  if (style?.display.includes("grid")) {
    const byColumn = style.gridAutoFlow.includes("column");
    const tracks = (byColumn ? style.gridTemplateRows : style.gridTemplateColumns).split(" ").length;
    return along(byColumn === tracks > 1 ? "y" : "x");
  }
  const first = editor.tree.children(parent).find((id) => !editor.tree.isFree(id));
  return along(first && /^(inline|table-cell)/.test(styleOf(editor, first)?.display ?? "") ? "x" : "y");
}

export interface Measured {
  id: string;
  rect: Rect;
}

/** Those of the nodes that are drawn, with their rects. */
export function measured(editor: Editor, ids: readonly string[]): Measured[] {
  return ids.flatMap((id) => {
    const rect = editor.painter.rect(id);
    return rect ? { id, rect } : [];
  });
}

/** The drawn children that a box's layout places, with their rects, in the order in which they show. */
export function flowChildren(editor: Editor, parent: string): Measured[] {
  const inFlow = editor.tree.children(parent).filter((id) => !editor.tree.isFree(id));
  return inVisibleOrder(measured(editor, inFlow), styleOf(editor, parent), (id) => styleOf(editor, id));
}
