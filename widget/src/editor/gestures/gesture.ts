import type { Point, Rect } from "../geometry";
import type { SlotArea } from "../slots";

export interface Pointer {
  /** In the world. */
  at: Point;
  /** On the stage, in screen pixels. */
  onStage: Point;
  shift: boolean;
  alt: boolean;
  /** Ctrl, or Command on a Mac. */
  mod: boolean;
  space: boolean;
}

/** One state of a press. It previews locally, and makes its one call on release. */
export interface Gesture {
  cursor?: string;
  /** The camera follows when the pointer reaches the stage's edge. */
  scrolls?: boolean;
  /** Also runs when a modifier or the camera changes. Returns the next state, or nothing to stay. */
  move(pointer: Pointer): Gesture | undefined;
  up?(pointer: Pointer): void;
  cancel?(): void;
}

export type Line = readonly [Point, Point];

/** What a gesture draws over the canvas, in world units. */
export interface Feedback {
  /** Hides the selection's handles. */
  busy?: boolean;
  marquee?: Rect;
  /** A box that is being drawn. */
  draft?: Rect;
  /** The box that would receive a drop. */
  target?: string;
  /** The slots that could. */
  slots?: readonly SlotArea[];
  insertion?: Line;
  alignments?: readonly Line[];
  distances?: readonly Line[];
  /** A figure beside the pointer. */
  label?: { at: Point; text: string };
  guide?: { id?: string; axis: "h" | "v"; position: number; removing: boolean };
}
