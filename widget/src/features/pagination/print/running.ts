// Headers, footers and backgrounds that repeat on each page, with the page's number in them.
import { box, boxOf, dropShift, fixedTo, force, linesOf, NODE, pixels } from "./survey";

/** The least room between the content and a header or a footer that is placed by x and y. */
export const CLEARANCE = 16;

/** A running layer as the canvas shows it. */
export interface Running {
  element: HTMLElement;
  kind: "header" | "footer" | "background";
  pages: string;
  rect: DOMRect;
  isFree: boolean;
  /** The foot of the frame or the window that it is placed in. */
  foot: number;
  marginTop: number;
  marginBottom: number;
  /** Its parent's gap between children. */
  gap: number;
  /** The padding and the borders of the boxes between it and the frame. */
  insets: { top: number; bottom: number };
  /** Those boxes and the frame, from the inside out. It inherits from them. */
  ancestors: HTMLElement[];
}

/** The running layers of one page, and the room that they leave. */
export interface Master {
  layers: { running: Running; top: number }[];
  top: number;
  bottom: number;
}

/** A fixed layer of a web page keeps its distance from the foot of the window, and any other from that of the frame. */
export function footOf(element: Element, frame: Element): number {
  const window = getComputedStyle(element).position === "fixed" ? element.closest('[data-centina="window"]') : null;
  return (window ?? frame).getBoundingClientRect().bottom;
}

/** Measures a frame's running layers. */
export function findRunning(frame: HTMLElement): Running[] {
  const marked = [...frame.querySelectorAll<HTMLElement>("[data-running]")];
  const outermost = marked.filter((each) => !marked.some((other) => other !== each && other.contains(each)));
  return outermost.flatMap((element) => {
    if (!element.getClientRects().length) return [];
    const style = getComputedStyle(element);
    const ancestors: HTMLElement[] = [];
    for (let up = element; up !== frame; ancestors.push(up)) up = up.parentElement as HTMLElement;
    const between = ancestors.slice(0, -1).map((each) => getComputedStyle(each));
    const inset = (side: string) =>
      between.reduce((sum, each) => sum + pixels(each, `padding-${side}`, `border-${side}-width`), 0);
    return {
      element,
      kind: element.dataset.running as Running["kind"],
      pages: element.dataset.pages ?? "",
      rect: element.getBoundingClientRect(),
      isFree: /absolute|fixed/.test(style.position) || element.dataset.running === "background",
      foot: footOf(element, frame),
      marginTop: pixels(style, "margin-top"),
      marginBottom: pixels(style, "margin-bottom"),
      gap: pixels(getComputedStyle(element.parentElement as Element), "row-gap"),
      insets: { top: inset("top"), bottom: inset("bottom") },
      ancestors,
    };
  });
}

/** Takes the running layers out of the frame, at the size that they have in it. */
export function detach(all: Running[], frame: DOMRect): void {
  for (const running of all) {
    const { element, rect } = running;
    // An automatic margin pushes a layer to the frame's end, and is no gap that it asks for.
    const declared = element.computedStyleMap();
    if (`${declared.get("margin-top")}` === "auto") running.marginTop = 0;
    if (`${declared.get("margin-bottom")}` === "auto") running.marginBottom = 0;
    keepAlignment(element, rect, frame);
    const style = getComputedStyle(element);
    running.rect = boxOf({ element, rect, style });
    dropShift({ element, style });
  }
  for (const { element, rect, isFree } of all) {
    const parent = element.parentElement as HTMLElement;
    if (!isFree && getComputedStyle(parent).display.includes("grid")) force(parent, { "grid-template-rows": "none" });
    force(element, { ...fixedTo(rect), position: "absolute" });
    element.remove();
  }
}

/** A text that hugs its words gets shorter with numbers in it, and stays at the side of the page that it was on. */
function keepAlignment(element: HTMLElement, rect: DOMRect, frame: DOMRect): void {
  const [line, second] = element.childElementCount ? [] : linesOf(element);
  if (!line || second || rect.width - line.width > 1) return;
  const offset = (rect.x + rect.width / 2 - frame.x) / frame.width;
  force(element, {
    "white-space": "nowrap",
    "text-align": offset < 0.45 ? "left" : offset > 0.55 ? "right" : "center",
  });
}

/** A layer that does not say its pages is on all, but gives way to one of its kind that is for the first page only. */
function shownOn(all: Running[], isFirst: boolean): Running[] {
  const hasOwnFirst = (kind: string) => all.some((each) => each.kind === kind && each.pages === "first");
  return all.filter(({ kind, pages }) => {
    if (pages === "first" || pages === "rest") return isFirst === (pages === "first");
    return pages === "all" || !(isFirst && hasOwnFirst(kind));
  });
}

/** Lays out the running layers of the first page, or of the others. `margins` are the page's without them. */
export function masterOf(
  all: Running[],
  isFirst: boolean,
  frame: DOMRect,
  pageHeight: number,
  margins: { top: number; bottom: number },
): Master {
  const shown = shownOn(all, isFirst);
  const master: Master = { layers: [], ...margins };
  const stacked = (kind: string) => shown.filter((each) => each.kind === kind && !each.isFree);
  for (const running of stacked("header")) {
    master.layers.push({ running, top: master.top + running.insets.top + running.marginTop });
    master.top += running.marginTop + running.rect.height + running.marginBottom + running.gap;
  }
  for (const running of stacked("footer").reverse()) {
    master.bottom += running.marginBottom + running.rect.height;
    master.layers.push({ running, top: pageHeight - master.bottom - running.insets.bottom });
    master.bottom += Math.max(running.marginTop + running.gap, CLEARANCE / 2);
  }
  for (const running of shown.filter(({ isFree }) => isFree)) {
    const { kind, rect, foot } = running;
    const fromFoot = rect.top < foot ? foot - rect.top : margins.bottom + rect.height;
    const top = kind === "footer" ? pageHeight - fromFoot : rect.top - frame.top;
    master.layers.push({ running, top });
    if (kind === "header") master.top = Math.max(master.top, top + rect.height + CLEARANCE);
    if (kind === "footer") master.bottom = Math.max(master.bottom, fromFoot + CLEARANCE);
  }
  return master;
}

/** A copy of a running layer for one page, inside boxless copies of what it inherits from. */
export function copyOf({ element, ancestors }: Running, left: number, top: number): HTMLElement {
  let copy = element.cloneNode(true) as HTMLElement;
  force(copy, { left, top });
  for (const ancestor of ancestors) {
    const holder = shellOf(ancestor);
    force(holder, { display: "contents" });
    holder.append(copy);
    copy = holder;
  }
  return copy;
}

/** An empty box with an element's styles. */
export function shellOf(element: HTMLElement): HTMLElement {
  const shell = box({});
  for (const { name, value } of element.attributes) {
    if (/^(style|class|lang|dir|data-theme)$/.test(name) || name === NODE) shell.setAttribute(name, value);
  }
  shell.toggleAttribute("data-centina-shell");
  return shell;
}

/** Sets CSS's page counters in an element, and puts the numbers in place of `{page}` and `{pages}` in its running layers. */
export function writeNumbers(holder: HTMLElement, page: number, pages: number): void {
  force(holder, { "counter-reset": `page ${page} pages ${pages}` });
  for (const layer of holder.querySelectorAll("[data-running]")) {
    const walker = document.createTreeWalker(layer, NodeFilter.SHOW_TEXT);
    for (let text = walker.nextNode(); text; text = walker.nextNode()) {
      text.nodeValue = `${text.nodeValue}`.replaceAll("{page}", `${page}`).replaceAll("{pages}", `${pages}`);
    }
  }
}
