import type { Editor } from "./editor";
import { ACROSS, AXES, type Axis, end, middle, overlaps, type Point, type Rect, shifted } from "./geometry";
import type { Line } from "./gestures/gesture";
import { measured } from "./measure";

const REACH_PIXELS = 6;
const SAME = 0.05;

const stopsOf = (rect: Rect, axis: Axis) => [rect[axis], middle(rect, axis), end(rect, axis)];

const lineAlong = (axis: Axis, from: number, to: number, at: number): Line =>
  [from, to].map((position) => ({ [axis]: position, [ACROSS[axis]]: at })) as unknown as Line;

/** Pulls edges and centres to those of siblings, of the parent and to the guides that show. */
export class Snapper {
  private readonly siblings: Rect[];
  private readonly parent: Rect | null;
  private readonly targets: Rect[];
  private readonly stops: Record<Axis, number[]>;

  constructor(
    private readonly editor: Editor,
    parent: string,
    moving: readonly string[],
    { guides = editor.guidesVisible.peek() } = {},
  ) {
    const view = editor.visibleRect();
    const skipped = new Set(moving);
    const others = editor.tree.children(parent).filter((id) => !skipped.has(id));
    this.siblings = measured(editor, others).flatMap(({ rect }) => (overlaps(rect, view) ? rect : []));
    this.parent = editor.tree.has(parent) ? editor.painter.rect(parent) : null;
    this.targets = this.parent ? [...this.siblings, this.parent] : this.siblings;
    const stopsOn = (axis: Axis) => [
      ...(guides ? editor.guides.peek() : []).flatMap((guide) =>
        (guide.axis === "v") === (axis === "x") ? guide.position : [],
      ),
      ...new Set(this.targets.flatMap((rect) => stopsOf(rect, axis))),
    ];
    this.stops = { x: stopsOn("x"), y: stopsOn("y") };
  }

  /** The nearest stop to one coordinate, or else the nearest whole pixel. */
  position(axis: Axis, value: number, free: boolean): number {
    return value + ((free ? undefined : this.pull(this.stops[axis], [value])) ?? Math.round(value) - value);
  }

  point(at: Point, free: boolean): Point {
    return { x: this.position("x", at.x, free), y: this.position("y", at.y, free) };
  }

  /** How far to move a rect along one axis so that it lines up, is evenly spaced, or lies on a whole pixel. */
  correction(rect: Rect, axis: Axis, free: boolean): number {
    const pull = free
      ? undefined
      : (this.pull(this.stops[axis], stopsOf(rect, axis)) ?? this.pull(this.evenStarts(rect, axis), [rect[axis]]));
    return pull ?? Math.round(rect[axis]) - rect[axis];
  }

  /** A line through every edge or centre of `rect` that lines up with something. */
  alignments(rect: Rect): Line[] {
    if (!this.editor.snapping.peek()) return [];
    return AXES.flatMap((axis) =>
      stopsOf(rect, axis).flatMap((stop): Line[] => {
        const meets = (position: number) => Math.abs(position - stop) < SAME;
        if (!this.stops[axis].some(meets)) return [];
        const across = ACROSS[axis];
        const met = this.targets.filter(
          (target) => meets(target[axis]) || meets(middle(target, axis)) || meets(end(target, axis)),
        );
        const from = met.reduce((least, target) => Math.min(least, target[across]), rect[across]);
        const to = met.reduce((most, target) => Math.max(most, end(target, across)), end(rect, across));
        return [lineAlong(across, from, to, stop)];
      }),
    );
  }

  /** The gaps from `rect` to its nearest neighbour on each side, or else to the parent's nearer edge. */
  distances(rect: Rect): Line[] {
    return AXES.flatMap((axis) => {
      const { before, after } = this.neighbours(rect, axis);
      const toSiblings = [before, after].flatMap((other) => (other ? gapsBetween(rect, other) : []));
      if (toSiblings.length || !this.parent) return toSiblings;
      const at = middle(rect, ACROSS[axis]);
      const [lead, trail] = [rect[axis] - this.parent[axis], end(this.parent, axis) - end(rect, axis)];
      return [
        ...(lead > SAME && lead <= trail + SAME ? [lineAlong(axis, this.parent[axis], rect[axis], at)] : []),
        ...(trail > SAME && trail <= lead + SAME ? [lineAlong(axis, end(rect, axis), end(this.parent, axis), at)] : []),
      ];
    });
  }

  private pull(stops: readonly number[], values: readonly number[]): number | undefined {
    if (!this.editor.snapping.peek()) return undefined;
    let reach = REACH_PIXELS / this.editor.camera.peek().zoom;
    let best: number | undefined;
    for (const stop of stops) {
      for (const value of values) {
        if (Math.abs(stop - value) >= reach) continue;
        best = stop - value;
        reach = Math.abs(best);
      }
    }
    return best;
  }

  private neighbours(rect: Rect, axis: Axis): { before?: Rect; after?: Rect } {
    const across = ACROSS[axis];
    let before: Rect | undefined;
    let after: Rect | undefined;
    for (const other of this.siblings) {
      if (end(other, across) <= rect[across] || other[across] >= end(rect, across)) continue;
      if (end(other, axis) <= rect[axis] && (!before || end(other, axis) > end(before, axis))) before = other;
      if (other[axis] >= end(rect, axis) && (!after || other[axis] < after[axis])) after = other;
    }
    return { before, after };
  }

  /** Where `rect` would start if it sat midway between its neighbours, or repeated the gap beyond one of them. */
  private evenStarts(rect: Rect, axis: Axis): number[] {
    const { before, after } = this.neighbours(rect, axis);
    const extent = end(rect, axis) - rect[axis];
    const beyondBefore = before && this.neighbours(before, axis).before;
    const beyondAfter = after && this.neighbours(after, axis).after;
    return [
      ...(before && after ? [(end(before, axis) + after[axis] - extent) / 2] : []),
      ...(beyondBefore ? [end(before, axis) + before[axis] - end(beyondBefore, axis)] : []),
      ...(beyondAfter ? [after[axis] - (beyondAfter[axis] - end(after, axis)) - extent] : []),
    ];
  }
}

/** The distances from one rect to another: across the gap where they lie apart, else between their edges. */
export function gapsBetween(rect: Rect, other: Rect): Line[] {
  const lines = AXES.flatMap((axis) => {
    const across = ACROSS[axis];
    const [from, to] = [Math.max(rect[across], other[across]), Math.min(end(rect, across), end(other, across))];
    const at = from < to ? (from + to) / 2 : middle(rect, across);
    if (end(other, axis) <= rect[axis]) return [lineAlong(axis, end(other, axis), rect[axis], at)];
    if (end(rect, axis) <= other[axis]) return [lineAlong(axis, end(rect, axis), other[axis], at)];
    if (from >= to) return [];
    return [lineAlong(axis, other[axis], rect[axis], at), lineAlong(axis, end(rect, axis), end(other, axis), at)];
  });
  return lines.filter(([a, b]) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y) > SAME);
}

/** Snaps a move of `bounds` by `wanted` along the given axes, and leaves the other unmoved. */
export function snappedMove(snapper: Snapper, bounds: Rect, wanted: Point, axes: readonly Axis[], free: boolean) {
  const by = { x: 0, y: 0 };
  for (const axis of axes) by[axis] = wanted[axis];
  for (const axis of axes) by[axis] += snapper.correction(shifted(bounds, by), axis, free);
  return by;
}
