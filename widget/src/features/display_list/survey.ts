// Brings a node into a state in which all of it can be measured, and lists its elements.
import type { PictureItem } from "../../generated/queries";
import type { Painter } from "../../paint/painter";
import { Counters } from "./counters";
import { Edits } from "./edits";
import { makeGeneratedReal, STAND_IN, UNREAD } from "./generated";
import { type Area, isShift, type Point } from "./geometry";
import { length, px, type Style, words } from "./values";
import { drawnStyle, hasUnscaledSizes } from "./zoom";

export type Cause = PictureItem["cause"];

/** An element that is drawn, or the marker of one. */
export interface Box {
  /** Its place among the list's layers. */
  index: number;
  element: HTMLElement;
  tag: string;
  style: Style;
  parent?: Box;
  children: (Box | Text)[];
  marker?: Box;
  /** Its transform about its own top left corner. While it is surveyed, it is drawn without. */
  matrix?: DOMMatrix;
  /** Why only a picture can show it and all that is in it. */
  cause?: Cause;
}

export const REPLACED = /^(img|input|select|textarea|video|audio|canvas|svg|math|progress|meter)$/;
const FLAT = { transform: "translate(0)", translate: "none", rotate: "none", scale: "none" };
const AXES: Record<string, string> = { x: "1,0,0", y: "0,1,0", z: "0,0,1" };

export const isInline = ({ style, tag }: Box) =>
  /^(inline|ruby|inline list-item)$/.test(style.display) && !REPLACED.test(tag);
export const isBox = (child: Box | Text): child is Box => "element" in child;
const tagOf = ({ localName, dataset }: HTMLElement) => (localName === STAND_IN ? String(dataset.pseudo) : localName);

/** All the transforms of an element as one matrix, about its top left corner. */
function matrixOf(element: HTMLElement): DOMMatrix | undefined {
  const style = getComputedStyle(element);
  const { transform, translate, rotate, scale } = style;
  if ([transform, translate, rotate, scale].every((value) => value === "none")) return undefined;
  const [x, y, z] = words(style.transformOrigin).map(px);
  const matrix = new DOMMatrix().translateSelf(x, y, z);
  if (translate !== "none") {
    const [across, down, deep] = words(translate);
    const [width, height] = [element.offsetWidth ?? px(style.width), element.offsetHeight ?? px(style.height)];
    matrix.translateSelf(length(across, width), length(down, height), px(deep));
  }
  if (rotate !== "none") {
    const parts = words(rotate);
    const angle = parts.pop();
    matrix.multiplySelf(new DOMMatrix(`rotate3d(${AXES[parts[0] ?? "z"] ?? parts},${angle})`));
  }
  if (scale !== "none") matrix.scaleSelf(...words(scale).map(px));
  matrix.multiplySelf(new DOMMatrix(transform)).translateSelf(-(x ?? 0), -(y ?? 0), -(z ?? 0));
  matrix.e *= element.currentCSSZoom;
  matrix.f *= element.currentCSSZoom;
  return matrix;
}

function causeOf({ element, tag, style, matrix, parent }: Box): Cause | undefined {
  if (tag === "math") return "math";
  if (element.hasAttribute(UNREAD)) return "text";
  if (style.offsetPath !== "none" || hasUnscaledSizes(element, style)) return "transform";
  const isDeep = matrix && (matrix.m13 || matrix.m23 || matrix.m43);
  const hasDepth = [style, parent?.style].some((each) => each?.transformStyle === "preserve-3d");
  const isSeenInDepth = hasDepth || (parent && parent.style.perspective !== "none");
  if (matrix && (matrix.m14 || matrix.m24 || (isDeep && isSeenInDepth))) return "transform";
  if (style.filter.includes("url(")) return "filter";
  return undefined;
}

export class Survey {
  readonly boxes: Box[] = [];
  readonly edits = new Edits();
  readonly document: Document;
  readonly counters: Counters;
  readonly root: Box;
  /** The point of the page from which the list counts. */
  readonly origin: Point;
  /** The turns and scales of the elements around the node. */
  readonly outer = new DOMMatrix();
  private readonly flattened = new Edits();
  private readonly turned: Element[] = [];

  /** The camera must be at home. Call `end` afterwards. */
  constructor(
    readonly painter: Painter,
    id: string,
  ) {
    const top = painter.element(id) as HTMLElement;
    this.document = top.ownerDocument;
    this.counters = new Counters(painter.element(painter.rootOf(id)) as Element);
    this.edits.sheet(this.document, "*, ::before, ::after { transition: none !important }");
    // The styles must be back before transitions are, or those would start.
    this.edits.onUndo(() => top.getBoundingClientRect());
    this.edits.onUndo(() => this.flattened.undo());
    const svg = (top as Element as SVGElement).ownerSVGElement ? outermostSvg(top) : undefined;
    if (!svg) makeGeneratedReal(top, this.counters, this.edits);
    this.root = this.visit(svg ?? top);
    for (let up = this.root.element.parentElement; up; up = up.parentElement) {
      const matrix = matrixOf(up);
      if (!matrix || isShift(matrix)) continue;
      this.outer.preMultiplySelf(new DOMMatrix([matrix.a, matrix.b, matrix.c, matrix.d, 0, 0]));
      this.turned.push(up);
    }
    this.flatten();
    const { x = 0, y = 0 } = painter.measure(top) ?? {};
    this.origin = [x, y];
  }

  /** Takes the transforms away. Each element keeps one that does nothing, since a transform also affects layout. */
  flatten(): void {
    for (const element of this.turned) this.flattened.force(element, FLAT);
  }

  unflatten(): void {
    this.flattened.undo();
  }

  end(): void {
    this.edits.undo();
  }

  area({ x, y, width, height }: { x: number; y: number; width: number; height: number }): Area {
    return [x - this.origin[0], y - this.origin[1], width, height];
  }

  rect(element: Element): Area {
    return this.area(this.painter.measure(element) ?? new DOMRect(...this.origin));
  }

  private visit(element: HTMLElement, parent?: Box): Box {
    const box = this.add(element, tagOf(element), drawnStyle(element), parent);
    const { style } = box;
    if (!isInline(box) && style.display !== "contents") box.matrix = matrixOf(element);
    box.cause = causeOf(box);
    if (box.cause === "transform") box.matrix = undefined;
    if (box.matrix) this.turned.push(element);
    if (box.cause || REPLACED.test(box.tag) || style.contentVisibility === "hidden") return box;
    if (style.display.includes("list-item"))
      box.marker = this.add(element, "::marker", drawnStyle(element, "::marker"), box);
    const isClosed = box.tag === "details" && !element.hasAttribute("open");
    for (const child of element.childNodes as Iterable<HTMLElement>) {
      if (isClosed && child.localName !== "summary") continue;
      if (child.nodeType === Node.TEXT_NODE) box.children.push(child as Node as Text);
      else if (getComputedStyle(child).display !== "none") box.children.push(this.visit(child, box));
    }
    return box;
  }

  private add(element: HTMLElement, tag: string, style: Style, parent?: Box): Box {
    const box = { index: this.boxes.length, element, tag, style, parent, children: [] };
    this.boxes.push(box);
    return box;
  }
}

function outermostSvg(element: Element): HTMLElement {
  const owner = (element as SVGElement).ownerSVGElement;
  return owner ? outermostSvg(owner) : (element as HTMLElement);
}
