// Shows one part of one layer alone, for a picture.
import type { LayerPart } from "../../generated/queries";
import { isolate } from "../../headless/isolation";
import type { Camera, Painter } from "../../paint/painter";
import { Edits } from "./edits";
import { type Box, isBox, isInline, REPLACED, Survey } from "./survey";
import { expandUses } from "./uses";

const HOME = { x: 0, y: 0, zoom: 1 };
const HIDDEN = { visibility: "hidden" };
const UNBLENDED = { opacity: "1", "mix-blend-mode": "normal" };
const NO_BOX = { background: "none", "border-color": "transparent", "border-image": "none", "box-shadow": "none" };
const NO_OUTLINE = { outline: "none" };
const NO_CONTENT = {
  "-webkit-text-fill-color": "transparent",
  "-webkit-text-stroke-color": "transparent",
  "text-decoration-color": "transparent",
  "text-shadow": "none",
  "object-position": "-100000px 0",
};

const markerIn = (color: string) => `[data-isolated]::marker { color: ${color} !important }`;

/** The pictures of one node share one survey. */
export class PartShot {
  private readonly survey: Survey;
  private readonly edits = new Edits();

  constructor(
    private readonly painter: Painter,
    readonly node: string,
  ) {
    painter.setCamera(HOME, false);
    this.survey = new Survey(painter, node);
  }

  show(part: LayerPart, camera: Camera): void {
    this.edits.undo();
    this.painter.setCamera(HOME, false);
    const box = this.survey.boxes[part.layer] as Box;
    const [dx, dy] = part.part === "backdrop" ? this.showBackdrop(box, part.above ?? []) : this.showAlone(box, part);
    const [x, y] = this.survey.origin;
    this.painter.setCamera({ x: camera.x + x + dx, y: camera.y + y + dy, zoom: camera.zoom }, false);
  }

  end(): void {
    this.edits.undo();
    this.survey.end();
  }

  /** Shows what lies behind a layer, through its filter. Gives how far transforms have moved the layer. */
  private showBackdrop(box: Box, above: number[]): [number, number] {
    const { survey, edits } = this;
    const flat = survey.rect(box.element);
    survey.unflatten();
    edits.onUndo(() => survey.flatten());
    const moved = survey.rect(box.element);
    const later = new Set(above);
    const seen = survey.boxes.filter(({ style, tag }) => style.visibility === "visible" && tag !== "::marker");
    for (const each of seen) {
      const isAbove = each !== box && (later.has(each.index) || box.element.contains(each.element));
      const aroundIt = each.element.contains(box.element) ? { opacity: "1" } : undefined;
      edits.force(each.element, isAbove ? HIDDEN : { visibility: "visible", ...aroundIt });
    }
    edits.force(box.element, { ...NO_BOX, ...NO_OUTLINE, ...NO_CONTENT });
    return [moved[0] - flat[0], moved[1] - flat[1]];
  }

  private showAlone(box: Box, { part, element: number }: LayerPart): [number, number] {
    const { edits } = this;
    let element: Element = box.element;
    if (number !== undefined) {
      expandUses(element, edits);
      // Chromium paints no HTML inside a hidden drawing.
      edits.force(element, { visibility: "visible", ...NO_BOX, ...NO_OUTLINE });
      element = element.querySelectorAll("*")[number] as Element;
    }
    edits.onUndo(isolate(element));
    edits.force(element, {
      ...UNBLENDED,
      ...(box.style.backdropFilter !== "none" && { "backdrop-filter": "opacity(1)" }),
    });
    if (part === "all" || number !== undefined) return [0, 0];
    const filter = box.style.filter === "none" ? "none" : "opacity(1)";
    edits.force(element, { filter, "clip-path": "none", mask: "none", ...(part !== "outline" && NO_OUTLINE) });
    const showsThroughText = part === "text" && box.style.backgroundClip.includes("text");
    if (part !== "box" && !showsThroughText) edits.force(element, NO_BOX);
    if (part === "content") return [0, 0];
    if (box.tag !== "::marker") edits.sheet(element.ownerDocument, markerIn("transparent"));
    if (part === "text" && box.tag !== "::marker") this.showOnlyText(box);
    else this.hideContent(box);
    return [0, 0];
  }

  private hideContent({ element, tag, style }: Box): void {
    // A control's box and its content are one.
    if (REPLACED.test(tag) && !/^(img|svg|video)$/.test(tag)) return;
    for (const child of element.querySelectorAll("*")) this.edits.force(child, HIDDEN);
    if (tag === "::marker") this.edits.sheet(element.ownerDocument, markerIn(style.color));
    this.edits.force(element, tag === "::marker" ? { color: "transparent" } : NO_CONTENT);
  }

  private showOnlyText({ children }: Box): void {
    for (const child of children.filter(isBox)) {
      if (!isInline(child)) this.edits.force(child.element, { opacity: "0" });
      else {
        if (!child.style.backgroundClip.includes("text")) this.edits.force(child.element, { ...NO_BOX, ...NO_OUTLINE });
        this.showOnlyText(child);
      }
    }
  }
}
