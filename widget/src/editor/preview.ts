import { effect } from "@preact/signals";
import { turnsInWorld } from "../paint/turns";
import type { Editor } from "./editor";
import { minus, type Point } from "./geometry";
import { boxOf, pixels, styleOf } from "./measure";

type Declarations = Record<string, string | number>;

/**
 * Shows an edit before the host has it. The styles are finished animations, which override the painter's without
 * touching them, so patches can arrive meanwhile and ending a preview restores nothing by hand.
 */
export class Preview {
  private readonly animations = new Map<string, { id: string; animation: Animation }>();
  private readonly toParents = new Map<string, DOMMatrix>();
  private readonly angles = new Map<string, number>();
  /** The top-level nodes in which something is lifted. A page that is fitted meanwhile counts what it would hide. */
  private readonly unclipped = new Set<string>();
  private copies: Element[] = [];

  constructor(private readonly editor: Editor) {}

  /** Sets camelCase properties, replacing those that were set under the same `name`. */
  style(id: string, declarations: Declarations, name = "style", composite: CompositeOperation = "replace"): void {
    // What a breakpoint sets outranks any animation.
    if (name === "style") this.editor.painter.force(id, declarations);
    this.hold(id, this.editor.painter.element(id), declarations, name, composite);
  }

  /** Lets a node be seen above its siblings and outside its ancestors. */
  lift(id: string): void {
    const lineage = this.editor.tree.lineage(id);
    // A scrolled box goes on clipping, or its content would jump away from under the pointer.
    const clipping = lineage.filter((each) => {
      const element = this.editor.painter.element(each);
      return each === id || element?.scrollTop || element?.scrollLeft;
    });
    for (const each of lineage)
      this.style(each, { zIndex: 1e9, ...(clipping.includes(each) ? {} : { overflow: "visible" }) }, "lift");
    // A top-level node is stacked by the unseen box that places it.
    const root = lineage.at(-1) ?? id;
    this.unclipped.add(root);
    this.hold(root, this.editor.painter.element(root)?.parentElement, { zIndex: 1e9 }, "stack", "replace");
  }

  /** From a world distance to one in the units of a node's parent. */
  private toParent(id: string): DOMMatrix {
    const { tree, painter, camera } = this.editor;
    const drawing = tree.isShape(id) && (painter.element(tree.parent(id)) as SVGGraphicsElement).getScreenCTM?.();
    const parent = painter.element(tree.parent(id));
    if (!drawing) return parent ? turnsInWorld(parent).inverse() : new DOMMatrix();
    return new DOMMatrix([drawing.a, drawing.b, drawing.c, drawing.d, 0, 0]).inverse().scale(camera.peek().zoom);
  }

  private hold(
    id: string,
    element: Element | null | undefined,
    declarations: Declarations,
    name: string,
    composite: CompositeOperation,
  ): void {
    if (!element) return;
    const key = `${name} ${id}`;
    const keyframes = [declarations, declarations];
    const running = this.animations.get(key)?.animation.effect as KeyframeEffect | undefined;
    if (running?.target === element) running.setKeyframes(keyframes);
    else {
      const animation = element.animate(keyframes, { fill: "both", composite });
      animation.persist();
      this.animations.set(key, { id, animation });
    }
    this.editor.markPreviewChanged();
  }

  /** Shifts a node by a world distance. */
  shift(id: string, by: Point): void {
    const matrix = this.toParents.get(id) ?? this.toParent(id);
    this.toParents.set(id, matrix);
    const { x, y } = matrix.transformPoint(by);
    this.style(id, { translate: `${x}px ${y}px` }, "shift", "add");
  }

  turn(id: string, degrees: number): void {
    const from = this.angles.get(id) ?? pixels(styleOf(this.editor, id)?.rotate);
    this.angles.set(id, from);
    this.style(id, { rotate: `${from + degrees}deg` });
  }

  /** Leaves a picture of the node where it is now, outside the flow. */
  leaveCopy(id: string): void {
    const element = this.editor.painter.element(id);
    const box = boxOf(this.editor, id);
    if (!element || !box) return;
    const copy = element.cloneNode(true) as HTMLElement;
    const size = { width: `${box.width}px`, height: `${box.height}px`, boxSizing: "border-box" };
    Object.assign(copy.style, { position: "absolute", translate: "none", ...size });
    element.before(copy);
    const { x, y } = minus(element.getBoundingClientRect(), copy.getBoundingClientRect());
    const { zoom } = this.editor.camera.peek();
    copy.style.translate = `${x / zoom}px ${y / zoom}px`;
    this.copies.push(copy);
  }

  removeCopies(): void {
    for (const copy of this.copies) copy.remove();
    this.copies = [];
  }

  end(): void {
    for (const { id, animation } of this.animations.values()) {
      animation.cancel();
      this.editor.painter.force(id);
    }
    this.animations.clear();
    this.removeCopies();
    for (const root of this.unclipped) this.editor.painter.fitFrame(root);
    this.unclipped.clear();
    this.editor.markPreviewChanged();
  }

  /** Stays until the edit shows, so that nodes neither jump back nor move twice as far in between. */
  endWith(edit: Promise<unknown>): void {
    const { tree, version, outbox, picture } = this.editor;
    const sent = outbox.edits.peek().at(-1);
    const shown = [...this.animations.values()].map(({ id }) => ({ id, node: tree.node(id) }));
    const stop = effect(() => {
      version.value;
      const isShown = (sent && picture.shows(sent)) || shown.some(({ id, node }) => tree.node(id) !== node);
      if (isShown && this.animations.size) this.end();
    });
    void edit.finally(() => {
      stop();
      this.end();
      this.editor.markLayoutChanged();
    });
  }
}
