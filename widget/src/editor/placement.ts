import type { Editor } from "./editor";
import { ACROSS, AXES, clamp, distance, EXTENT, end, middle, overlaps, type Point, type Size } from "./geometry";
import type { Line } from "./gestures/gesture";
import { flowChildren, flowOf, type Measured, placesFreely, positionIn, sidesOf, styleOf } from "./measure";
import { chainAt } from "./picking";

/** Where something dragged, drawn or dropped would go. */
export interface Place {
  /** A box's id, or the page's. */
  parent: string;
  /** In a flow, the child that it would come before; none at the end. */
  before?: string;
  /** The insertion mark, which only a flow has. */
  mark?: Line;
}

const CHILDLESS_TAGS = /^(input|textarea|select|option|hr|br|progress|meter|canvas|iframe|col)$/;
/** So near the ends of an item in a flow, a drop goes beside it rather than into it. */
const BESIDE_PIXELS = 10;

export function takesChildren(editor: Editor, id: string): boolean {
  const node = editor.tree.node(id);
  const isOpen = !editor.tree.isLocked(id) && !editor.tree.isFromComponent(id);
  return node?.type === "box" && !CHILDLESS_TAGS.test(node.tag) && isOpen;
}

/** Finds places under the pointer for the length of one gesture. */
export class Placer {
  private readonly moving: Set<string>;
  private readonly homes: Set<string>;
  private readonly children = new Map<string, Measured[]>();
  private layout = -1;

  /** `size` is that of what moves: it enters only boxes that are larger, so equals reorder instead of nesting. */
  constructor(
    private readonly editor: Editor,
    ids: readonly string[] = [],
    private readonly size: Size = { width: 0, height: 0 },
  ) {
    this.moving = new Set(ids);
    this.homes = new Set(ids.flatMap((id) => editor.tree.lineage(id).slice(1)));
  }

  at(point: Point): Place {
    const chain = chainAt(this.editor, point, (lineage) => lineage.some((id) => this.moving.has(id)));
    return this.within(chain.findLast((id) => this.accepts(id, point)) ?? this.editor.page.peek(), point);
  }

  within(parent: string, point: Point): Place {
    return placesFreely(this.editor, parent) ? { parent } : this.inFlow(parent, point);
  }

  private accepts(id: string, point: Point): boolean {
    const { editor, size } = this;
    const rect = editor.painter.rect(id);
    if (!rect || !takesChildren(editor, id)) return false;
    if (this.homes.has(id)) return true;
    const isRoot = !editor.tree.has(editor.tree.parent(id));
    const isSibling = this.homes.has(editor.tree.parent(id)) || isRoot;
    const hasRoom = isSibling
      ? AXES.every((axis) => size[EXTENT[axis]] <= rect[EXTENT[axis]] + 0.5) || (isRoot && this.homes.size > 0)
      : true;
    if (!hasRoom || size.width * size.height >= rect.width * rect.height - 1) return false;
    if (editor.tree.isFree(id)) return true;
    const { axis } = flowOf(editor, editor.tree.parent(id));
    const margin = Math.min(BESIDE_PIXELS / editor.camera.peek().zoom, rect[EXTENT[axis]] / 4);
    return rect[axis] + margin < point[axis] && point[axis] < end(rect, axis) - margin;
  }

  private inFlow(parent: string, point: Point): Place {
    const { axis, reversed } = flowOf(this.editor, parent);
    const across = ACROSS[axis];
    const markAt = (position: number, from: number, to: number) =>
      [from, to].map((other) => ({ [axis]: position, [across]: other })) as unknown as Line;

    const children = this.childrenOf(parent);
    const gaps = children.map(({ rect }) =>
      distance(point, { x: clamp(point.x, rect.x, end(rect, "x")), y: clamp(point.y, rect.y, end(rect, "y")) }),
    );
    const index = gaps.reduce((best, gap, each) => (gap < (gaps[best] as number) ? each : best), 0);
    const nearest = children[index]?.rect;
    if (!nearest) {
      const rect = this.editor.painter.rect(parent) ?? { ...point, width: 0, height: 0 };
      const { top, right, bottom, left } = sidesOf(styleOf(this.editor, parent), "padding-*");
      const [lead, from, to] = axis === "x" ? [left, top, bottom] : [top, left, right];
      return { parent, mark: markAt(rect[axis] + lead, rect[across] + from, end(rect, across) - to) };
    }

    const isPast = point[axis] > middle(nearest, axis);
    const isAfter = isPast !== reversed;
    const edge = isPast ? end(nearest, axis) : nearest[axis];
    const neighbour = children[index + (isAfter ? 1 : -1)]?.rect;
    const sharesLine = neighbour && overlaps({ ...neighbour, [axis]: nearest[axis] }, nearest);
    const facing = sharesLine ? (isPast ? neighbour[axis] : end(neighbour, axis)) : edge;
    const position = facing > edge === isPast ? (edge + facing) / 2 : edge;
    const mark = markAt(position, nearest[across], end(nearest, across));
    return { parent, before: children[index + (isAfter ? 1 : 0)]?.id, mark };
  }

  private childrenOf(parent: string): Measured[] {
    if (this.layout !== this.editor.layout.peek()) this.children.clear();
    this.layout = this.editor.layout.peek();
    const children =
      this.children.get(parent) ?? flowChildren(this.editor, parent).filter(({ id }) => !this.moving.has(id));
    this.children.set(parent, children);
    return children;
  }
}

/** A place as the tools that create nodes take it; `corner` is the new node's top left in the world. */
export function creationArgs(editor: Editor, { parent, before }: Place, corner?: Point) {
  const where = editor.tree.has(parent) ? { parentId: parent } : { page: parent };
  const index = before ? editor.tree.children(parent).indexOf(before) : -1;
  const position: Partial<Point> = corner && placesFreely(editor, parent) ? positionIn(editor, parent, corner) : {};
  return { where: { ...where, ...(index < 0 ? {} : { index }) }, position };
}
