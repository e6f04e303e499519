/** Writes out the layout quirks of a page with an old doctype or none, since the canvas is in standards mode. */

import { computedValue } from "./detaching";
import { childrenOf, flatChildrenOf, hasBox, isElement, rectOf, tagOf, typeOf } from "./dom";
import type { Override } from "./scrolling";

const LIMITED_QUIRKS = /^-\/\/W3C\/\/DTD X?HTML (1\.0|4\.01) (Frameset|Transitional)\/\//i;
const RESET_BY_TABLES = ["font-size", "font-weight", "font-style", "line-height", "white-space", "text-align"];
const BLOCKS = new Set(["block", "table-cell", "inline-block", "flow-root"]);

export const hasQuirks = (document: Document): boolean => document.compatMode === "BackCompat";
export const hasLineQuirk = (document: Document): boolean =>
  hasQuirks(document) || LIMITED_QUIRKS.test(document.doctype?.publicId ?? "");

/** A line with no text of its block's own is only as tall as what is in it. */
export function holdLineQuirk(block: Element, style: CSSStyleDeclaration, override: Override): void {
  if (!BLOCKS.has(style.display) || tagOf(block) === "button") return;
  const hasText = (node: Node) => typeOf(node) === Node.TEXT_NODE && /[^ \t\n\r]/.test((node as Text).data);
  const nodes = childrenOf(block);
  const children = nodes.filter(isElement).filter(hasBox);
  const hasLine = children.some((child) => getComputedStyle(child).display.startsWith("inline"));
  if (!hasLine || nodes.some(hasText) || children.some((child) => tagOf(child) === "br")) return;
  override(block, "line-height:0");
  for (const child of children) {
    const isEmptyInline = getComputedStyle(child).display === "inline" && !child.textContent?.trim();
    if (!isEmptyInline) override(child, `line-height:${computedValue(child, "line-height")}`);
  }
}

export function holdQuirks(element: Element, style: CSSStyleDeclaration, override: Override): void {
  const tag = tagOf(element);
  if (tag === "table") {
    for (const name of RESET_BY_TABLES) override(element, `${name}:${computedValue(element, name)}`);
  }
  if (tag === "form") override(element, `margin-bottom:${style.marginBottom}`);
  if (tag === "input" || tag === "textarea") override(element, `box-sizing:${style.boxSizing}`);
  if (tag === "li") override(element, `list-style-position:${style.listStylePosition}`);
  // The body fills the window, and a percentage looks past the ancestors that have no height.
  if (tag === "body") override(element, `min-height:${style.height}`);
  if (element.computedStyleMap?.().get("height")?.toString().endsWith("%") && hasBox(element)) {
    override(element, `height:${style.height}`);
  }
  if (tag === "body" || tag === "td" || tag === "th") dropDefaultMargins(element, style, override);
}

/** The browser's own margin of a paragraph or a heading does not count at the edge of the body or a cell. */
function dropDefaultMargins(holder: Element, style: CSSStyleDeclaration, override: Override): void {
  const children = flatChildrenOf(holder).filter(hasBox);
  const isBody = tagOf(holder) === "body";
  for (const [side, child] of [["top", children[0]] as const, ["bottom", children.at(-1)] as const]) {
    if (!child) continue;
    const margin = Number.parseFloat(computedValue(child, `margin-${side}`));
    const top = rectOf(child).top + (holder.ownerDocument.defaultView?.scrollY ?? 0);
    const inBody = side === "top" ? top : Number.POSITIVE_INFINITY;
    const padding = Number.parseFloat(style.getPropertyValue(`padding-${side}`));
    const gap = isBody ? inBody : Math.abs(rectOf(child)[side] - rectOf(holder)[side]) - padding;
    if (gap < margin - 0.5) override(child, `margin-${side}:0`);
  }
}
