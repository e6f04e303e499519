/** Holds scroll positions with CSS alone, so that they also last in an export. */

import { flatChildrenOf, hasBox, px, rectOf } from "./dom";

/** Gives an element declarations that outrank the page's own. */
export type Override = (element: Element, css: string) => void;

/** The parts of a computed `translate`. */
const LENGTHS = /[a-z]+\((?:[^()]|\([^()]*\))*\)|-?[\d.]\S*/g;

/** The children that an element lays out. */
export function boxesIn(element: Element): Element[] {
  return flatChildrenOf(element).flatMap((child) =>
    getComputedStyle(child).display === "contents" ? boxesIn(child) : [child],
  );
}

function movesWith(scroller: Element, child: Element): boolean {
  const { position, display } = getComputedStyle(child);
  if (!hasBox(child) || display === "inline" || position === "fixed" || position === "sticky") return false;
  return position !== "absolute" || (child as HTMLElement).offsetParent === scroller;
}

/**
 * Makes a box snap to where it is scrolled. Sticky elements and the order of painting then stay as they are, which
 * moving its children would not achieve. Returns false if it has no child to snap to.
 */
export function holdScroll(scroller: HTMLElement, override: Override): boolean {
  const children = boxesIn(scroller);
  const anchor = children.find((child) => movesWith(scroller, child));
  if (getComputedStyle(scroller).scrollSnapType !== "none") {
    for (const each of [...children, ...children.flatMap(boxesIn)]) override(each, "scroll-snap-align:none");
  }
  if (!anchor) return false;
  const outer = rectOf(scroller);
  const inner = rectOf(anchor);
  const scale = Math.abs(outer.width - scroller.offsetWidth) > 1 ? outer.width / scroller.offsetWidth : 1;
  const top = (inner.top - outer.top) / scale - scroller.clientTop;
  const left = (inner.left - outer.left) / scale - scroller.clientLeft;
  const right = scroller.clientWidth - left - inner.width / scale;
  const bottom = scroller.clientHeight - top - inner.height / scale;
  override(scroller, "scroll-snap-type:both mandatory;scroll-padding:0;scroll-behavior:auto");
  override(anchor, `scroll-snap-align:start;scroll-margin:${[top, right, bottom, left].map(px).join(" ")}`);
  return true;
}

/** Moves a document up and left by as much as its window is scrolled. Fixed and sticky elements then fall into place. */
export function holdWindowScroll(document: Document, absolutes: Element[], override: Override): void {
  const { scrollX = 0, scrollY = 0 } = document.defaultView ?? {};
  if (!scrollX && !scrollY) return;
  const root = document.documentElement;
  const { marginTop, marginLeft, marginRight } = getComputedStyle(root);
  const moved = (margin: string, by: number) => px(Number.parseFloat(margin) + by);
  if (scrollY) override(root, `margin-top:${moved(marginTop, -scrollY)}`);
  if (scrollX) override(root, `margin-left:${moved(marginLeft, -scrollX)};margin-right:${moved(marginRight, scrollX)}`);
  const isStatic = (element: Element | null) => !element || getComputedStyle(element).position === "static";
  if (!isStatic(root) || !isStatic(document.body)) return;
  for (const element of absolutes) {
    if ((element as HTMLElement).offsetParent !== document.body) continue;
    // Without an inset, it stays where the flow has it, and that has moved already.
    const styles = element.computedStyleMap?.();
    const hasInset = (...sides: string[]) => sides.some((side) => styles?.get(side)?.toString() !== "auto");
    const x = hasInset("left", "right") ? -scrollX : 0;
    const y = hasInset("top", "bottom") ? -scrollY : 0;
    if (!x && !y) continue;
    const [ownX = "0px", ownY = "0px", z = ""] = getComputedStyle(element).translate.match(LENGTHS) ?? [];
    override(element, `translate:calc(${ownX} + ${px(x)}) calc(${ownY} + ${px(y)}) ${z}`);
  }
}
