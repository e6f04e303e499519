// What a `use` shows cannot be measured, so a copy takes its place for a while.
import type { Edits } from "./edits";

export const SVG = "http://www.w3.org/2000/svg";
/** Uses of uses can stand for more elements than there is memory for. */
const MAX_COPIES = 100_000;

export function targetOf(element: Element, id: string): Element | null {
  return (element.getRootNode() as Document).getElementById(id);
}

export const linkOf = (element: Element) => element.getAttribute("href") ?? element.getAttribute("xlink:href") ?? "";

export const numbered = (svg: Element) => new Map([...svg.querySelectorAll("*")].map((element, at) => [element, at]));

function copyFor(use: SVGUseElement, target: Element): Element {
  const document = use.ownerDocument;
  const holder = document.createElementNS(SVG, "g");
  for (const { name, value } of use.attributes)
    if (!/^(x|y|width|height|(xlink:)?href|xmlns.*)$/.test(name)) holder.setAttribute(name, value);
  const [x, y] = [use.x.baseVal.value, use.y.baseVal.value];
  if (x || y) holder.setAttribute("transform", `${use.getAttribute("transform") ?? ""} translate(${x} ${y})`.trim());
  let copy = target.cloneNode(true) as Element;
  if (target.localName === "symbol") {
    const viewport = document.createElementNS(SVG, "svg");
    for (const { name, value } of copy.attributes) viewport.setAttribute(name, value);
    viewport.append(...copy.childNodes);
    copy = viewport;
  }
  for (const name of copy.localName === "svg" ? ["width", "height"] : [])
    if (use.hasAttribute(name)) copy.setAttribute(name, use.getAttribute(name) as string);
  for (const each of [copy, ...copy.querySelectorAll("[id]")]) each.removeAttribute("id");
  holder.append(copy);
  return holder;
}

/** Replaces each `use` in a drawing whose target is `wanted` by a copy of the target. */
export function expandUses(svg: Element, edits: Edits, wanted: (target: Element) => boolean = () => true): void {
  const queue = [...svg.querySelectorAll("use")].map((use) => ({ use, within: [] as Element[] }));
  const targets = new Map<string, Element | undefined>();
  let copies = 0;
  for (const { use, within } of queue) {
    const id = linkOf(use).slice(1);
    if (!targets.has(id)) targets.set(id, [targetOf(svg, id)].find((each) => each && wanted(each)) ?? undefined);
    const target = targets.get(id);
    if (!target || within.includes(target) || target.contains(use) || use.closest("clipPath")) continue;
    copies += target.getElementsByTagName("*").length + 1;
    if (copies > MAX_COPIES) return;
    const copy = copyFor(use, target);
    use.replaceWith(copy);
    edits.onUndo(() => copy.replaceWith(use));
    for (const inner of copy.querySelectorAll("use")) queue.push({ use: inner, within: [...within, target] });
  }
}
