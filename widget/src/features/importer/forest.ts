/** Builds a page with its shadow roots and frames node by node, and tries selectors in each tree. Nothing runs or loads. */

import type { ForestRows } from "../../generated/queries";

type Root = Document | ShadowRoot;

const SVG = "http://www.w3.org/2000/svg";
const XLINK = "http://www.w3.org/1999/xlink";
/** `centina_lab/features/importer/tree_selectors.py` writes `::slotted()` and `::part()` like this. */
const STEP = /^(.*) :centina-(slotted|part)\(([^)]*)\)(.*)$/s;

const PSEUDO_ELEMENT = /::|:(before|after|first-line|first-letter)/i;

const words = (text: string | null) => text?.split(/\s+/).filter(Boolean) ?? [];

function created(document: Document, [tag, attributes, , svg]: ForestRows["elements"][number]): Element {
  let element: Element;
  try {
    element = svg ? document.createElementNS(SVG, tag) : document.createElement(tag);
  } catch {
    element = document.createElement("span");
  }
  for (const [name, value] of Object.entries(attributes)) {
    try {
      if (svg && name.startsWith("xlink:")) element.setAttributeNS(XLINK, name, value);
      else element.setAttribute(name, value);
    } catch {
      // The parser accepts names that a script may not set.
    }
  }
  return element;
}

/** The elements that a host offers as parts, each with its names. */
function partsOf(host: Element): [Element, string[]][] {
  const root = host.shadowRoot;
  if (!root) return [];
  const parts = Array.from(root.querySelectorAll("[part]"), (part): [Element, string[]] => [
    part,
    words(part.getAttribute("part")),
  ]);
  for (const inner of root.querySelectorAll("[exportparts]")) {
    const pairs = (inner.getAttribute("exportparts") ?? "").split(",").map((pair) => words(pair.replace(":", " ")));
    for (const [part, names] of partsOf(inner)) {
      parts.push([part, pairs.filter(([name = ""]) => names.includes(name)).map((pair) => pair.at(-1) as string)]);
    }
  }
  return parts;
}

function matchesIn(root: Root, selector: string): Element[] {
  const [, outer, step, names = "", rest] = STEP.exec(selector) ?? [];
  if (outer !== undefined) {
    const inner = (element: Element) => {
      if (step === "slotted") return (element as HTMLSlotElement).assignedElements?.({ flatten: true }) ?? [];
      const offered = partsOf(element).filter(([, own]) => words(names).every((name) => own.includes(name)));
      return offered.map(([part]) => part);
    };
    return matchesIn(root, outer)
      .flatMap(inner)
      .filter((element) => element.matches(`*${rest}`));
  }
  const found = Array.from(root.querySelectorAll(selector));
  // A host cannot be asked for, but its shadow root's children can.
  const isHost = root instanceof ShadowRoot && selector.includes(":host") && !PSEUDO_ELEMENT.test(selector);
  return isHost && root.firstElementChild?.matches(`${selector} > *`) ? [root.host, ...found] : found;
}

/** Gives a function that finds the elements that a selector matches in a group of trees. It throws if that is not valid. */
export function forestMatcher({ elements, trees, groups }: ForestRows): (selector: string, group: number) => number[] {
  const numbers = new Map<Element, number>();
  const built: Element[] = [];
  const fill = (parent: Root | Element, children: (number | string)[], document: Document) => {
    for (const child of children) {
      const row = typeof child === "number" && elements[child];
      if (!row) {
        if (parent !== document) Node.prototype.appendChild.call(parent, document.createTextNode(`${child}`));
        continue;
      }
      const element = created(document, row);
      built[child as number] = element;
      numbers.set(element, child as number);
      fill(element, row[2], document);
      Node.prototype.appendChild.call(parent, element);
    }
  };
  const roots = trees.map(({ host, children, quirks }): Root | undefined => {
    if (host === null) {
      const document = new DOMParser().parseFromString(quirks ? "" : "<!doctype html>", "text/html");
      document.documentElement.remove();
      fill(document, children, document);
      return document;
    }
    try {
      const root = (built[host] as Element).attachShadow({ mode: "open" });
      fill(root, children, root.ownerDocument);
      if (!root.firstElementChild) root.append(root.ownerDocument.createElement("style"));
      return root;
    } catch {
      return undefined;
    }
  });
  return (selector, group) => {
    const found = (groups[group] ?? []).flatMap((tree) => (roots[tree] ? matchesIn(roots[tree], selector) : []));
    return [...new Set(found)].flatMap((element) => numbers.get(element) ?? []);
  };
}
