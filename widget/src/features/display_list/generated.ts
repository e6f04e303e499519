// A pseudo-element cannot be measured, so a real element with the same style takes its place for a while.
import type { Counters } from "./counters";
import type { Edits } from "./edits";
import { called, px, type Style } from "./values";

export const STAND_IN = "centina-generated";
/** Marks a stand-in whose text is unknown. It draws that with a pseudo-element of its own. */
export const UNREAD = "data-unread";

const RULES = `
[data-no-before]::before, [data-no-after]::after { content: none !important }
[${UNREAD}]::before { content: var(--content) }`;
const WITHOUT_CONTENT = /^(img|input|select|textarea|video|audio|canvas|svg|math|br|progress|meter)$/;
/** A logical property repeats a physical one. */
const UNCOPIED = /^(animation|transition|content$|d$)|(^|-)(inline|block)(-|$)|^border-(start|end)/;

export function cssOf(style: Style): string {
  const names = [...style].filter((name) => !UNCOPIED.test(name));
  const css = names.map((name) => `${name}:${style.getPropertyValue(name)}`);
  // A width is rounded when it is read, and a hair too little would wrap the text.
  if (style.width.endsWith("px") && px(style.width)) css.push(`width:${px(style.width) + 0.01}px`);
  return css.join(";");
}

function standIn(element: Element, pseudo: string, style: Style, counters: Counters): HTMLElement {
  const document = element.ownerDocument;
  const made = document.createElement(STAND_IN);
  made.dataset.pseudo = pseudo;
  made.style.cssText = cssOf(style);
  const text = counters.text(element, pseudo, style);
  if (text !== undefined) made.textContent = text;
  else if (/^url\("[^"]*"\)$/.test(style.content))
    made.appendChild(document.createElement("img")).src = called(style.content)[1].slice(1, -1);
  else {
    made.setAttribute(UNREAD, "");
    made.style.setProperty("--content", style.content);
  }
  return made;
}

/** Puts elements in place of every `::before` and `::after` within an element. */
export function makeGeneratedReal(top: Element, counters: Counters, edits: Edits): void {
  const found: [Element, "before" | "after", HTMLElement][] = [];
  const visit = (element: Element) => {
    if (WITHOUT_CONTENT.test(element.localName) || getComputedStyle(element).display === "none") return;
    for (const side of ["before", "after"] as const) {
      const style = getComputedStyle(element, `::${side}`);
      if (style.content !== "none" && style.display !== "none")
        found.push([element, side, standIn(element, `::${side}`, style, counters)]);
    }
    for (const child of element.children) visit(child);
  };
  visit(top);
  if (found.length) edits.sheet(top.ownerDocument, RULES);
  for (const [element, side, made] of found) {
    edits.attribute(element, `data-no-${side}`, "");
    element[side === "before" ? "prepend" : "append"](edits.added(made));
  }
}
