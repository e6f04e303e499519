// Measures a frame as the canvas shows it, before anything is changed for pages.
import { clips, isMarkedAsDecoration, isOutOfFlow, PICTURES } from "../../exporter/cuts";

export const NODE = "data-centina-node";
/** The boxes that make a frame of a whole web page behave as a window. */
export const WINDOW_BOXES = '[data-centina="scroller"], [data-centina="window"]';
/** Content may stand this far out of its box, as tall letters do, without the box having to grow. */
const SLACK = 8;

/** An element, with where it lay and what it holds. */
export interface Item {
  element: HTMLElement;
  /** It is live, so it shows later changes. */
  style: CSSStyleDeclaration;
  rect: DOMRect;
  children: Item[];
  hasText: boolean;
  /** It is or holds words, or a picture that is more than decoration. */
  hasContent: boolean;
  /** How far down its content reaches. */
  reach: number;
  /** It stays in one piece: a picture, or a box that clips its content to a height of its own. */
  isSolid: boolean;
  /** No break may fall inside it. The rules for the flow decide this. */
  isKept?: boolean;
  /** It is a heading, which stays with what follows it. */
  leads?: boolean;
  /** Its content needs more height than it has. */
  overflows: boolean;
  isFree: boolean;
  /** It, or something in it, asks for a page break. */
  hasBreak: boolean;
}

/** Where things lay on the canvas, so that a break that is found later can be marked there. */
export interface CanvasLayout {
  rects: Map<Element, DOMRect>;
  lines: Map<Node, DOMRect[]>;
}

export const idOf = (element: Element) => element.closest(`[${NODE}]`)?.getAttribute(NODE) ?? undefined;
export const isForced = (value: string) => /^(page|left|right|recto|verso|always)$/.test(value);
export const pixels = (style: CSSStyleDeclaration, ...names: string[]) =>
  names.reduce((sum, name) => sum + (Number.parseFloat(style.getPropertyValue(name)) || 0), 0);

/** Sets declarations that outrank a layer's own and its variants'. */
export function force(element: HTMLElement, css: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(css)) {
    element.style.setProperty(name, typeof value === "number" ? `${value}px` : value, "important");
  }
}

/** Creates a box that no style of the design reaches. */
export function box(css: Record<string, string | number>, ...children: Node[]): HTMLElement {
  const element = document.createElement("div");
  force(element, css);
  element.append(...children);
  return element;
}

export function linesOf(text: Node): DOMRect[] {
  const range = new Range();
  range.selectNodeContents(text);
  return [...range.getClientRects()].filter(({ width }) => width > 0);
}

/** Whether a box has its height from its own style, and not from the frame around it. */
function hasOwnHeight({ element, style, rect }: Item, frame: DOMRect): boolean {
  if (element.matches(WINDOW_BOXES) || rect.height >= frame.height * 0.95) return false;
  if (style.webkitLineClamp !== "none" || style.aspectRatio !== "auto") return true;
  const declared = element.computedStyleMap();
  return ["height", "max-height"].some((name) => {
    const value = declared.get(name);
    return value instanceof CSSUnitValue && value.unit === "px";
  });
}

/** Measures an element and all in it but the running layers, which take no part in the flow. */
export function survey(element: HTMLElement, canvas: CanvasLayout, frame?: DOMRect): Item {
  const style = getComputedStyle(element);
  const rect = element.getBoundingClientRect();
  const isPicture = element.matches(PICTURES);
  const isFree = frame !== undefined && isOutOfFlow(style);
  const isChart = isPicture && element.querySelector("text") !== null;
  const isDrawing = isFree && element.matches("svg") && !isChart;
  const item: Item = {
    element,
    style,
    rect,
    children: [],
    hasText: isChart,
    hasContent: isPicture && !isDrawing,
    reach: isPicture ? rect.bottom : -Infinity,
    isSolid: isPicture,
    overflows: false,
    isFree,
    hasBreak: frame !== undefined && (isForced(style.breakBefore) || isForced(style.breakAfter)),
  };
  canvas.rects.set(element, rect);
  const isFolded = element.matches("details:not([open])");
  for (const child of isPicture ? [] : element.childNodes) {
    if (child instanceof Element) {
      if (child.matches("[data-running]") || (isFolded && !child.matches("summary"))) continue;
      if (getComputedStyle(child).display === "none") continue;
      adopt(item, survey(child as HTMLElement, canvas, frame ?? rect));
    } else if (child.nodeValue?.trim() && !isFolded) {
      const lines = linesOf(child);
      const last = lines.at(-1);
      canvas.lines.set(child, lines);
      item.hasText = item.hasContent = true;
      if (last) item.reach = Math.max(item.reach, last.bottom - last.height / 4);
    }
  }
  if (isFree && isMarkedAsDecoration(element)) item.hasContent = false;
  item.overflows = item.reach > rect.bottom + SLACK && !/^(inline|contents)$/.test(style.display);
  if (frame && item.overflows && clips(style, "Y") && (!item.hasText || hasOwnHeight(item, frame))) {
    Object.assign(item, { isSolid: true, overflows: false, reach: rect.bottom });
  }
  return item;
}

function adopt(parent: Item, child: Item): void {
  parent.children.push(child);
  parent.hasText ||= child.hasText;
  parent.hasContent ||= child.hasContent;
  parent.hasBreak ||= child.hasBreak;
  // A picture that is placed by hand may bleed, and a box that only fills its parent says nothing of the content.
  if (child.isFree && !child.hasText) return;
  const counts = child.element.matches("tr") || (paints(child.style) && !child.hasText);
  parent.reach = Math.max(parent.reach, child.reach, counts ? child.rect.bottom : -Infinity);
}

/** Whether a box can be seen, apart from its content. */
export const paints = (style: CSSStyleDeclaration) =>
  style.backgroundColor !== "rgba(0, 0, 0, 0)" || style.backgroundImage !== "none" || style.borderWidth !== "0px";

type Measured = Pick<Item, "element" | "style" | "rect">;

/** An element's box where it shows, before it was turned or scaled. */
export function boxOf({ element, style, rect }: Measured): DOMRect {
  if (style.transform === "none" && style.rotate === "none" && style.scale === "none") return rect;
  const { offsetWidth: width = rect.width, offsetHeight: height = rect.height } = element;
  return new DOMRect(rect.x + (rect.width - width) / 2, rect.y + (rect.height - height) / 2, width, height);
}

/** Takes an element's own shift out of its style, since `boxOf` has that in it. */
export function dropShift({ element, style }: Omit<Measured, "rect">): void {
  if (style.translate !== "none") force(element, { translate: "none" });
  if (style.transform === "none") return;
  const matrix = new DOMMatrix(style.transform);
  matrix.e = matrix.f = 0;
  force(element, { transform: matrix.toString(), "transform-origin": "center" });
}

/** The declarations that hold an element to a box, wherever it is put. */
export const fixedTo = ({ width, height }: DOMRect) => ({
  "box-sizing": "border-box",
  width,
  height,
  "min-width": 0,
  "max-width": "none",
  "min-height": 0,
  "max-height": "none",
  margin: 0,
  inset: "auto",
});
