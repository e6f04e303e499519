import type { Editor } from "./editor";
import {
  ACROSS,
  AXES,
  type Axis,
  distanceOn,
  EXTENT,
  end,
  holds,
  lineAlong,
  middle,
  overlapsOn,
  type Point,
  type Rect,
  type Size,
  union,
} from "./geometry";
import type { Feedback, Line } from "./gestures/gesture";
import {
  type Flow,
  flowChildren,
  flowOf,
  inside,
  type Measured,
  placesFreely,
  positionIn,
  sidesOf,
  styleOf,
} from "./measure";
import { chainAt } from "./picking";
import { isDerived, type SlotArea, slotAreas } from "./slots";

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
/** Within this many screen pixels of the ends of an item in a flow, a drop goes beside the item and not into it. */
const BESIDE_PIXELS = 10;
/** What is this many times wider and taller than an instance passes over its slots, as a card does over a button. */
const MAX_SLOT_GROWTH = 2;
/** Measured sizes and edges that differ by less than this count as equal. */
const TOLERANCE = 0.5;

/** Whether the person can put a node into this one. */
export function takesChildren(editor: Editor, id: string): boolean {
  const node = editor.tree.node(id);
  const isEditable = !editor.tree.isLocked(id) && (!editor.tree.isFromComponent(id) || !!node?.slot);
  return !!node && editor.tree.behaviour(id).holdsChildren && !CHILDLESS_TAGS.test(node.tag) && isEditable;
}

/** Finds places under the pointer for the length of one gesture. */
export class Placer {
  private readonly moving: Set<string>;
  /** The ancestors of the nodes that move. */
  private readonly ancestors: Set<string>;
  /** The lines of each flow that was visited, as they were measured at `layoutVersion`. */
  private readonly lines = new Map<string, FlowLine[]>();
  private layoutVersion = -1;
  private openSlots?: { among: readonly SlotArea[]; open: SlotArea[] };

  /** `size` is that of what moves: it enters only boxes that are larger, so equals reorder instead of nesting. */
  constructor(
    private readonly editor: Editor,
    ids: readonly string[] = [],
    private readonly size: Size = { width: 0, height: 0 },
  ) {
    this.moving = new Set(ids);
    this.ancestors = new Set(ids.flatMap((id) => editor.tree.lineage(id).slice(1)));
  }

  /** The place at a world point, in the innermost box that accepts what moves. */
  at(point: Point): Place {
    const chain = chainAt(this.editor, point, (lineage) => lineage.some((id) => this.moving.has(id)));
    const parent = chain.findLast((id) => this.accepts(id, point)) ?? this.editor.page.peek();
    const slot = this.slotUnder(point, chain);
    const isInsideSlot = slot && this.editor.tree.lineage(parent).includes(slot.id);
    return this.within(slot && !isInsideSlot ? slot.id : parent, point);
  }

  /** What to draw while something new is held over a world point. */
  feedbackAt(point: Point): Feedback {
    const { parent, mark } = this.at(point);
    return { target: this.editor.tree.has(parent) ? parent : undefined, insertion: mark, slots: this.slots() };
  }

  /** The slots that accept what moves, outer ones first. */
  slots(): readonly SlotArea[] {
    const among = slotAreas(this.editor);
    if (this.openSlots?.among !== among) this.openSlots = { among, open: among.filter((each) => this.fills(each)) };
    return this.openSlots.open;
  }

  /** The place in `parent` that is nearest to a world point. */
  within(parent: string, point: Point): Place {
    const { editor } = this;
    if (placesFreely(editor, parent)) return { parent };
    const flow = flowOf(editor, parent);
    const slot = slotAt(this.linesIn(parent, flow), flow, point);
    if (slot) return { parent, ...slot };
    const area = slotAreas(editor).find(({ id }) => id === parent)?.rect;
    const rect = area ?? editor.painter.rect(parent) ?? { ...point, width: 0, height: 0 };
    const content = inside(rect, sidesOf(styleOf(editor, parent), "padding-*"));
    return { parent, mark: markAtStart(content, flow) };
  }

  /** The innermost slot at a point. Its area may stick out of its instance, but not from under another layer. */
  private slotUnder(point: Point, chain: readonly string[]): SlotArea | undefined {
    const top = chain.at(-1);
    const isUncovered = ({ instance }: SlotArea) =>
      !top || chain.includes(instance) || this.editor.tree.lineage(instance).includes(top);
    return this.slots().findLast((slot) => holds(slot.rect, point) && isUncovered(slot));
  }

  /** A slot grows with its content, so it takes all but what dwarfs its instance. That one's equals reorder instead. */
  private fills({ id, instance, isEmpty }: SlotArea): boolean {
    const { tree, painter } = this.editor;
    if (!takesChildren(this.editor, id) || tree.lineage(id).some((each) => this.moving.has(each))) return false;
    const room = painter.rect(instance) ?? this.size;
    if (AXES.every((axis) => this.size[EXTENT[axis]] > MAX_SLOT_GROWTH * room[EXTENT[axis]])) return false;
    const isSibling = [...this.moving].some((each) => tree.parent(each) === tree.parent(instance));
    if (!isSibling || (isEmpty && tree.isFree(instance))) return true;
    return isSmaller(this.size, room);
  }

  private accepts(id: string, point: Point): boolean {
    const { editor, size, ancestors } = this;
    const rect = editor.painter.rect(id);
    if (!rect || isDerived(id) || !takesChildren(editor, id)) return false;
    if (ancestors.has(id)) return true;
    if (editor.tree.behaviour(id).isGroup) return false;
    if (!isSmaller(size, rect)) return false;
    const parent = editor.tree.parent(id);
    const isSibling = editor.tree.has(parent) ? ancestors.has(parent) : ancestors.size === 0;
    if (isSibling && !fitsIn(size, rect)) return false;
    if (editor.tree.isFree(id)) return true;
    return isAwayFromEnds(rect, flowOf(editor, parent).axis, point, editor.camera.peek().zoom);
  }

  private linesIn(parent: string, flow: Flow): FlowLine[] {
    const version = this.editor.layout.peek();
    if (version !== this.layoutVersion) this.lines.clear();
    this.layoutVersion = version;
    let lines = this.lines.get(parent);
    if (!lines) {
      // What a slot shows while it is empty gives way to the first content.
      const isFallback = (id: string) => isDerived(id) && !!this.editor.tree.node(parent)?.slot;
      const staying = flowChildren(this.editor, parent).filter(({ id }) => !this.moving.has(id) && !isFallback(id));
      lines = splitIntoLines(staying, flow);
      this.lines.set(parent, lines);
    }
    return lines;
  }
}

/** Whether `size` has less area than `box`, by more than rounding explains. */
export const isSmaller = (size: Size, box: Size): boolean => size.width * size.height < box.width * box.height - 1;

/** Whether `size` is neither wider nor taller than `box`. */
export const fitsIn = (size: Size, box: Size): boolean =>
  AXES.every((axis) => size[EXTENT[axis]] <= box[EXTENT[axis]] + TOLERANCE);

/** Whether a drop at `point` goes into an item of a flow. The middle half of even a small item takes it. */
export function isAwayFromEnds(item: Rect, axis: Axis, point: Point, zoom: number): boolean {
  const margin = Math.min(BESIDE_PIXELS / zoom, item[EXTENT[axis]] / 4);
  return item[axis] + margin < point[axis] && point[axis] < end(item, axis) - margin;
}

/** One row or column of a flow. A flow that wraps has several. */
export interface FlowLine {
  children: Measured[];
  bounds: Rect;
}

/** Groups the children of a flow, in order, into the rows or columns that they wrap into. */
export function splitIntoLines(children: readonly Measured[], { axis, reversed }: Flow): FlowLine[] {
  const wrapsBetween = (previous: Rect, next: Rect) => {
    const advance = reversed ? previous[axis] - end(next, axis) : next[axis] - end(previous, axis);
    return advance < -TOLERANCE && !overlapsOn(previous, next, ACROSS[axis]);
  };
  const groups: Measured[][] = [];
  for (const child of children) {
    const group = groups.at(-1);
    const previous = group?.at(-1);
    if (group && previous && !wrapsBetween(previous.rect, child.rect)) group.push(child);
    else groups.push([child]);
  }
  return groups.map((group) => ({ children: group, bounds: union(group.map(({ rect }) => rect)) as Rect }));
}

/** The gap between the children of a flow that a drop at `point` goes into. An empty flow has none. */
export function slotAt(lines: readonly FlowLine[], flow: Flow, point: Point): Omit<Place, "parent"> | undefined {
  const { axis, reversed } = flow;
  const nearest = nearestChild(lines, axis, point);
  if (!nearest) return undefined;
  const { children } = lines[nearest.line] as FlowLine;
  const { id, rect } = children[nearest.index] as Measured;
  const isPastMiddle = point[axis] > middle(rect, axis);
  const goesAfter = isPastMiddle !== reversed;

  // The mark stands in the middle of the gap to the neighbour, or on the child's edge if there is no such gap.
  const neighbour = children[nearest.index + (goesAfter ? 1 : -1)];
  let position = isPastMiddle ? end(rect, axis) : rect[axis];
  if (neighbour && isPastMiddle) position += Math.max(0, neighbour.rect[axis] - position) / 2;
  else if (neighbour) position -= Math.max(0, position - end(neighbour.rect, axis)) / 2;

  const following = neighbour ?? lines[nearest.line + 1]?.children[0];
  return { before: goesAfter ? following?.id : id, mark: markAcross(rect, axis, position) };
}

/**
 * Finds the line that is nearest to a point, and the child in it that is nearest along the flow. Plain distance would
 * pick a tall neighbour, or a child of the line above, when the pointer is over empty space.
 */
function nearestChild(lines: readonly FlowLine[], axis: Axis, point: Point) {
  const across = ACROSS[axis];
  let best: { line: number; index: number; distances: number[] } | undefined;
  for (const [line, { children, bounds }] of lines.entries()) {
    for (const [index, { rect }] of children.entries()) {
      const distances = [
        distanceOn(bounds, point, across),
        distanceOn(rect, point, axis),
        distanceOn(rect, point, across),
      ];
      if (!best || sortsBefore(distances, best.distances)) best = { line, index, distances };
    }
  }
  return best;
}

/** Compares two lists by the first number in which they differ. */
function sortsBefore(a: readonly number[], b: readonly number[]): boolean {
  const index = a.findIndex((value, each) => value !== b[each]);
  return index >= 0 && (a[index] as number) < (b[index] as number);
}

/** The insertion mark of an empty flow: the edge of its content box at which the first child would start. */
export function markAtStart(content: Rect, { axis, reversed }: Flow): Line {
  return markAcross(content, axis, reversed ? end(content, axis) : content[axis]);
}

function markAcross(rect: Rect, axis: Axis, position: number): Line {
  const across = ACROSS[axis];
  return lineAlong(across, rect[across], end(rect, across), position);
}

/** Turns a place into arguments of the tools that create nodes. `corner` is the new node's top left in the world. */
export function creationArgs(editor: Editor, { parent, before }: Place, corner?: Point) {
  const where = editor.tree.has(parent) ? { parentId: parent } : { page: parent };
  const index = before ? editor.tree.children(parent).indexOf(before) : -1;
  const position: Partial<Point> = corner && placesFreely(editor, parent) ? positionIn(editor, parent, corner) : {};
  return { where: { ...where, ...(index < 0 ? {} : { index }) }, position };
}
