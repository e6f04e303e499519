/** Reads nodes through the prototypes, since libraries override `childNodes` and a form's controls shadow its own properties. */

import { recordingOf } from "./recording";

export const SVG = "http://www.w3.org/2000/svg";
export const MATH = "http://www.w3.org/1998/Math/MathML";

function getter<Owner, Name extends keyof Owner>(prototype: Owner & object, name: Name): (node: Owner) => Owner[Name] {
  return (node) => Reflect.get(prototype, name, node) as Owner[Name];
}

export const typeOf = getter(Node.prototype, "nodeType");
export const tagOf = getter(Element.prototype, "localName");
export const namespaceOf = getter(Element.prototype, "namespaceURI");
export const attributesOf = getter(Element.prototype, "attributes");
const childNodesOf = getter(Node.prototype, "childNodes");
const parentNodeOf = getter(Node.prototype, "parentNode");
const openRootOf = getter(Element.prototype, "shadowRoot");
const assignedSlotOf = getter(Element.prototype, "assignedSlot");

export const isElement = (node: Node): node is Element => typeOf(node) === Node.ELEMENT_NODE;
export const childrenOf = (node: Node): Node[] => Array.from(childNodesOf(node));
export const rectOf = (element: Element): DOMRect => Element.prototype.getBoundingClientRect.call(element);
export const hasBox = (element: Element): boolean => Element.prototype.getClientRects.call(element).length > 0;

/** An element's shadow root. A closed one is known only to the recorder. */
export function shadowOf(element: Element): ShadowRoot | undefined {
  return openRootOf(element) ?? recordingOf(element.ownerDocument)?.roots.get(element);
}

/** An element's parent, or the host of the shadow root that holds it. */
export function parentOf(element: Element): Element | undefined {
  const parent = parentNodeOf(element);
  if (!parent) return undefined;
  return isElement(parent) ? parent : (parent as ShadowRoot).host;
}

/** The element that an element inherits from. */
export function flatParentOf(element: Element): Element | undefined {
  return assignedSlotOf(element) ?? parentOf(element);
}

/** The children that an element draws: those of its shadow root, or what fills a slot. */
export function flatChildrenOf(element: Element): Element[] {
  const assigned = tagOf(element) === "slot" ? ((element as HTMLSlotElement).assignedNodes?.() ?? []) : [];
  return (assigned.length ? assigned : childrenOf(shadowOf(element) ?? element)).filter(isElement);
}

/** Like `querySelectorAll`, but a selector that this browser does not know matches nothing. */
export function matching(root: ParentNode, selector: string): Element[] {
  try {
    return Array.from(root.querySelectorAll(selector));
  } catch {
    return [];
  }
}

export function resolved(address: string, base: string): string {
  try {
    return new URL(address, base).href;
  } catch {
    return address;
  }
}

/** Names an element for a warning. */
export function labelOf(element: Element): string {
  const name = ["aria-label", "title", "id", "name"].map((each) => element.getAttribute(each)).find(Boolean);
  return name ? `<${tagOf(element)}> ${name.slice(0, 60)}` : `<${tagOf(element)}>`;
}

export const px = (value: number): string => `${Math.round(value * 1000) / 1000}px`;
