/** What an element needs to look the same away from its parent: as the one element taken, or in the top layer. */

import { flatChildrenOf, flatParentOf, hasBox, px, rectOf } from "./dom";
import { boxesIn, type Override } from "./scrolling";

/** The inherited properties, each with the value that needs no declaration. */
const INHERITED = {
  color: "",
  "font-family": "",
  "font-weight": "400",
  "font-style": "normal",
  "font-stretch": "100%",
  "font-variant": "normal",
  "font-feature-settings": "normal",
  "font-variation-settings": "normal",
  "line-height": "normal",
  "letter-spacing": "normal",
  "word-spacing": "0px",
  "text-align": "start",
  "text-indent": "0px",
  "text-transform": "none",
  "text-shadow": "none",
  "text-rendering": "auto",
  "white-space": "normal",
  "word-break": "normal",
  "overflow-wrap": "normal",
  hyphens: "manual",
  "tab-size": "8",
  direction: "ltr",
  "writing-mode": "horizontal-tb",
  "list-style-type": "disc",
  "list-style-position": "outside",
  "border-collapse": "separate",
  "border-spacing": "0px",
  "accent-color": "auto",
  "color-scheme": "normal",
  fill: "rgb(0, 0, 0)",
  stroke: "none",
  "-webkit-font-smoothing": "auto",
};
const TRANSPARENT = "rgba(0, 0, 0, 0)";

/** A computed value. A line height without a unit keeps its form, since it follows each child's font size. */
export function computedValue(element: Element, name: string): string {
  const typed = name === "line-height" ? element.computedStyleMap?.().get(name) : undefined;
  return typed?.toString() ?? getComputedStyle(element).getPropertyValue(name);
}

/** What an element inherits, beyond what it would inherit from its new parent. */
export function inheritedBy(element: Element, newParent: Element | undefined, variables: string[]): string {
  const parent = flatParentOf(element);
  if (!parent) return "";
  const usual: [string, string][] = [
    ...Object.entries(INHERITED),
    ...variables.map((name): [string, string] => [name, ""]),
  ];
  const declarations = usual.map(([name, initial]) => {
    const value = computedValue(parent, name);
    const isNeeded = value !== (newParent ? computedValue(newParent, name) : initial);
    return isNeeded && value && value === computedValue(element, name) ? `${name}:${value};` : "";
  });
  return declarations.join("");
}

/** Keeps a dialog's or a popover's font size. A popover also keeps its place, which its anchor may have given it. */
export function holdInTopLayer(element: HTMLElement, override: Override): void {
  const style = getComputedStyle(element);
  override(element, `font-size:${style.fontSize}`);
  if (!element.hasAttribute("popover")) return;
  const isMoved = style.transform !== "none" || style.translate !== "none";
  const { left, top } = isMoved ? { left: element.offsetLeft, top: element.offsetTop } : rectOf(element);
  const place = `position:fixed;inset:${px(top)} auto auto ${px(left)};margin:0;width:${style.width}`;
  const isAnchored = !["", "none"].includes(style.getPropertyValue("position-area"));
  override(element, isAnchored ? `${place};position-area:none` : place);
}

function colorBehind(element: Element | undefined): string | undefined {
  if (!element) return undefined;
  const color = getComputedStyle(element).backgroundColor;
  return color === TRANSPARENT ? colorBehind(flatParentOf(element)) : color;
}

/** Removes the margins that pass through an element's edge. They would count as part of it once it stands alone. */
function dropEscapingMargins(element: Element, side: "top" | "bottom", override: Override): void {
  if (getComputedStyle(element).display !== "block") return;
  const child = flatChildrenOf(element)
    .filter(hasBox)
    .at(side === "top" ? 0 : -1);
  if (!child || Math.abs(rectOf(child)[side] - rectOf(element)[side]) > 0.01) return;
  if (Number.parseFloat(computedValue(child, `margin-${side}`)) > 0) override(child, `margin-${side}:0`);
  dropEscapingMargins(child, side, override);
}

/** Lets an element stand alone at its size and on its background. Returns its height, and whether its parent gave it that. */
export function standAlone(element: Element, override: Override): [height: number, stretched: boolean] {
  const style = getComputedStyle(element);
  const isBoxless = style.display === "contents";
  if (isBoxless) override(element, "display:block");
  const measured = (isBoxless && boxesIn(element).find(hasBox)) || element;
  const rect = rectOf(measured);
  const { offsetWidth = rect.width, offsetHeight = rect.height } = measured as HTMLElement;
  const isScaled = Math.abs(rect.width - offsetWidth) > 1;
  const [width, height] = isScaled ? [offsetWidth, offsetHeight] : [rect.width, rect.height];
  override(element, `box-sizing:border-box;width:${px(width)};margin:0;font-size:${style.fontSize}`);
  if (style.maxWidth !== "none") override(element, "max-width:none");
  if (style.position !== "static") override(element, "position:relative;inset:auto");
  if (style.transform !== "none" || style.translate !== "none") override(element, "transform:none;translate:none");
  const parent = flatParentOf(element);
  const isBare = style.backgroundColor === TRANSPARENT && style.backgroundImage === "none";
  const behind = isBare && colorBehind(parent);
  if (behind) override(element, `background-color:${behind}`);
  dropEscapingMargins(element, "top", override);
  dropEscapingMargins(element, "bottom", override);
  const isItem = parent !== undefined && /flex|grid|table-row|contents/.test(getComputedStyle(parent).display);
  return [height, isItem || style.position === "absolute" || style.position === "fixed"];
}
