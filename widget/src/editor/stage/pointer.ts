import { computed, signal } from "@preact/signals";
import { hasMod, isMainPress } from "../actions/keys";
import { toWorld } from "../camera";
import type { Editor } from "../editor";
import { clamp, distance, type Point } from "../geometry";
import type { Gesture, Pointer } from "../gestures/gesture";
import { guiding } from "../gestures/guiding";
import { pressing } from "../gestures/pressing";
import { gripOf, hug } from "../gestures/resizing";
import { letTextsOutgrowGroups } from "../gestures/scaling";
import { chainAt, pick, pickDeeper } from "../picking";
import type { CanvasTool } from "../plugin";
import { canvasToolById, openSelected } from "../tables";
import type { Revision } from "../toolClient";
import { holdBackStrayLetters, typeAt } from "./retyping";

const MAX_SCROLL_PIXELS = 18;

/** Turns presses on the stage into gestures, and feeds the one under way. */
export class PointerInput {
  readonly gesture = signal<Gesture | null>(null);
  readonly space = signal(false);
  /** Alt shows the distances from the selection to what is under the pointer. */
  readonly measuring = signal(false);
  readonly cursor = computed(
    () => this.gesture.value?.cursor ?? canvasToolById(this.space.value ? "hand" : this.editor.tool.value).cursor,
  );

  private onStage: Point | null = null;
  private modifiers = { shift: false, alt: false, mod: false };
  /** The `data-*` of the part of the overlay that was last pressed. */
  private pressed: DOMStringMap = {};
  /** The handles of the last two presses. The first click of a double click may bring up the handle under the second. */
  private pressedHandles: (string | undefined)[] = [];
  /** What was on screen at that press. A gesture works from the places and sizes that nodes had then. */
  private pressedAt?: Revision;
  private readonly touches = new Map<number, Point>();
  private scrollFrame = 0;

  constructor(
    private readonly editor: Editor,
    signal: AbortSignal,
  ) {
    const { stage } = editor;
    stage.addEventListener("pointerdown", (event) => this.down(event), { signal });
    stage.addEventListener("pointermove", (event) => this.move(event), { signal });
    stage.addEventListener("pointerup", (event) => this.up(event), { signal });
    stage.addEventListener("pointercancel", () => this.cancel(), { signal });
    stage.addEventListener("pointerleave", () => this.leave(), { signal });
    stage.addEventListener("dblclick", (event) => this.doubleClick(event), { signal });
    stage.addEventListener("contextmenu", (event) => this.contextMenu(event), { signal });
    holdBackStrayLetters(editor, signal);
    signal.addEventListener("abort", letTextsOutgrowGroups(editor));
    signal.addEventListener("abort", () => this.cancel());
    signal.addEventListener(
      "abort",
      editor.page.subscribe(() => this.cancel()),
    );
  }

  /** Lets a key or a camera move take effect without the pointer moving. */
  refresh(event?: KeyboardEvent | MouseEvent): void {
    if (event) this.modifiers = { shift: event.shiftKey, alt: event.altKey, mod: hasMod(event) };
    this.measuring.value = this.modifiers.alt;
    if (!this.onStage) return;
    const pointer = this.pointer();
    let gesture = this.gesture.peek();
    if (!gesture) this.hover(pointer);
    while (gesture) {
      this.gesture.value = gesture;
      gesture = gesture.move(pointer) ?? null;
    }
  }

  cancel(): void {
    this.touches.clear();
    this.finish()?.cancel?.();
  }

  private pointer(): Pointer {
    const onStage = this.onStage ?? { x: 0, y: 0 };
    return { onStage, at: toWorld(this.editor.camera.peek(), onStage), ...this.modifiers, space: this.space.peek() };
  }

  private track(event: MouseEvent): Pointer {
    const { left, top } = this.editor.stage.getBoundingClientRect();
    this.onStage = { x: event.clientX - left, y: event.clientY - top };
    this.modifiers = { shift: event.shiftKey, alt: event.altKey, mod: hasMod(event) };
    return this.pointer();
  }

  private down(event: PointerEvent): void {
    const { editor } = this;
    if (isInField(event) || !(isMainPress(event) || event.button === 1)) return;
    const pointer = this.track(event);
    if (event.pointerType === "touch") this.touches.set(event.pointerId, pointer.onStage);
    this.finish()?.cancel?.();
    if (this.touches.size > 1) return;

    const pans = event.button === 1 || pointer.space;
    const tool = canvasToolById(pans ? "hand" : editor.tool.peek());
    editor.editing.peek()?.finish();
    editor.focus();
    editor.viewport.hold();
    editor.stage.setPointerCapture(event.pointerId);
    // The middle button would start the browser's own scrolling, or paste.
    if (event.button === 1) event.preventDefault();
    this.pressed = { ...(event.target as Element).closest<HTMLElement>("[data-handle]")?.dataset };
    this.pressedHandles = [this.pressedHandles.at(-1), this.pressed.handle];
    this.pressedAt = editor.shownRevision();
    this.gesture.value = this.gestureFor(tool, pointer);
    editor.hover.value = null;
  }

  private gestureFor(tool: CanvasTool, start: Pointer): Gesture {
    const { editor, pressed } = this;
    if (pressed.handle === "ruler" && !tool.takesRulers) {
      return pressing(start, () => guiding(editor, pressed.axis as "h" | "v"));
    }
    return tool.press(editor, start, pressed);
  }

  private move(event: PointerEvent): void {
    const { onStage } = this.track(event);
    if (this.touches.size > 1) this.pinch(event.pointerId, onStage);
    else {
      if (this.touches.has(event.pointerId)) this.touches.set(event.pointerId, onStage);
      if (!this.gesture.peek()) {
        this.pressed = { ...(event.target as Element).closest<HTMLElement>("[data-handle]")?.dataset };
      }
      this.refresh();
      this.scrollAtEdge();
    }
  }

  private up(event: PointerEvent): void {
    this.touches.delete(event.pointerId);
    const pointer = this.track(event);
    this.editor.withCallOptions({ saw: this.pressedAt }, () => this.finish()?.up?.(pointer));
  }

  private finish(): Gesture | null {
    const gesture = this.gesture.peek();
    if (!gesture) return null;
    cancelAnimationFrame(this.scrollFrame);
    this.gesture.value = null;
    this.editor.feedback.value = {};
    return gesture;
  }

  private leave(): void {
    if (this.gesture.peek()) return;
    this.onStage = null;
    this.editor.hover.value = null;
  }

  private hover({ at, mod, space }: Pointer): void {
    const { editor } = this;
    const { handle, id } = this.pressed;
    const picks = editor.tool.peek() === "select" && !space && !handle;
    const deep = mod || !!editor.lens.peek();
    editor.hover.value = (handle === "name" ? id : picks ? pick(editor, at, deep) : undefined) ?? null;
  }

  private pinch(id: number, to: Point): void {
    const from = this.touches.get(id);
    const other = [...this.touches].find(([each]) => each !== id)?.[1];
    if (!from || !other) return;
    this.touches.set(id, to);
    const { editor } = this;
    const between = { x: (from.x + other.x) / 2, y: (from.y + other.y) / 2 };
    editor.viewport.zoomTo((editor.camera.peek().zoom * distance(to, other)) / (distance(from, other) || 1), between);
    editor.viewport.panBy({ x: (from.x - to.x) / 2, y: (from.y - to.y) / 2 });
  }

  /** Moves the camera while a drag holds the pointer beyond the stage. */
  private scrollAtEdge(): void {
    cancelAnimationFrame(this.scrollFrame);
    if (!this.gesture.peek()?.scrolls || !this.onStage) return;
    const { width, height } = this.editor.stageSize.peek();
    const speed = (at: number, extent: number) =>
      clamp((at - clamp(at, 4, extent - 4)) / 3, -MAX_SCROLL_PIXELS, MAX_SCROLL_PIXELS);
    const by = { x: speed(this.onStage.x, width), y: speed(this.onStage.y, height) };
    if (!by.x && !by.y) return;
    this.scrollFrame = requestAnimationFrame(() => {
      this.editor.viewport.panBy(by);
      this.refresh();
      this.scrollAtEdge();
    });
  }

  private doubleClick(event: MouseEvent): void {
    const { editor } = this;
    if (isInField(event) || editor.tool.peek() !== "select" || editor.editing.peek()) return;
    const { handle, id, grip } = this.pressed;
    const { at } = this.track(event);
    const [selected] = editor.selection.peek();
    if (grip && this.pressedHandles.every((each) => each === "resize")) hug(editor, gripOf(grip));
    else if (handle === "name") editor.ui.renaming.value = id ?? null;
    else if (!typeAt(editor, at) && selected && !openSelected(editor))
      editor.select([pickDeeper(editor, at) ?? selected]);
  }

  private contextMenu(event: MouseEvent): void {
    const { editor } = this;
    if (isInField(event)) return;
    event.preventDefault();
    this.cancel();
    editor.editing.peek()?.finish();
    const { at } = this.track(event);
    const named = (event.target as Element).closest<HTMLElement>("[data-handle=name]")?.dataset.id;
    const under = named ? [named] : chainAt(editor, at);
    // The menu key has no position of its own, and means the selection.
    if (event.button !== -1 && !under.some((id) => editor.selection.peek().includes(id))) {
      // A locked node can be reached here, so that it can be unlocked.
      const locked = editor.tree.lineage(editor.painter.hit(at)[0] ?? "").find((id) => editor.tree.node(id)?.locked);
      editor.select([named ?? locked ?? pick(editor, at, false) ?? ""]);
    }
    editor.menuPoint = at;
    editor.ui.contextMenu.value = { x: event.clientX, y: event.clientY };
  }
}

const isInField = (event: Event) => !!(event.target as Element).closest(".stage-text, .stage-text-bar");
