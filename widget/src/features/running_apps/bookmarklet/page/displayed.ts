/** Tells what the person can see from what a page has put out of sight. */

import { flatParentOf, hasBox, rectOf, tagOf } from "../../snapshot/dom";

/** How pages keep something for screen readers alone. */
const CLIPPED_AWAY = /rect\(([01]px,? ?){4}\)|inset\((50|100)%\)|circle\(0(px|%)/;

const isTiny = ({ width, height }: DOMRect) => width <= 1 || height <= 1;

/** Whether the boxes around an element clip it away, or it lies where no scrolling reaches. */
function isOutOfReach(element: Element): boolean {
  const { scrollX, scrollY, innerWidth } = element.ownerDocument.defaultView ?? window;
  let { right, bottom } = rectOf(element);
  let escapes = "";
  for (let box: Element | undefined = element; box; box = flatParentOf(box)) {
    const { clip, clipPath, direction, display, overflow, position, transform } = getComputedStyle(box);
    if (CLIPPED_AWAY.test(clip + clipPath) || (position === "fixed" && rectOf(box).left >= innerWidth)) return true;
    // A positioned box is neither clipped nor scrolled by those between it and its containing block.
    const holds = !escapes || transform !== "none" || (escapes === "absolute" && position !== "static");
    if (!holds || display === "contents") continue;
    if (overflow !== "visible" && !/^(html|body)$/.test(tagOf(box)) && isTiny(rectOf(box))) return true;
    // A box that reads from right to left has its content on the left.
    right += direction === "rtl" ? box.scrollWidth - box.clientWidth : box.scrollLeft;
    bottom += box.scrollTop;
    escapes = /absolute|fixed/.test(position) ? position : "";
  }
  const [x, y] = escapes === "absolute" ? [scrollX, scrollY] : [0, 0];
  return right + x < 0 || bottom + y < 0;
}

/** Whether the person can see an element, or could scroll to it. */
export function isDisplayed(element: Element): boolean {
  if (!hasBox(element) || isTiny(rectOf(element))) return false;
  const options = { opacityProperty: true, visibilityProperty: true };
  if (Element.prototype.checkVisibility?.call(element, options) === false || isOutOfReach(element)) return false;
  const { ownerDocument } = element;
  const frame = ownerDocument === document ? undefined : ownerDocument.defaultView?.frameElement;
  return !frame || isDisplayed(frame);
}
