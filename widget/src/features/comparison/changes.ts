// Changes to the compared page, which the host makes to test what causes a difference. The page is thrown away after.
import type { Entry } from "./survey";

/** `centina_lab/features/comparison/findings.py` says what each key does. */
export interface Change {
  box: number;
  css?: Record<string, string>;
  pseudo?: string;
  words?: string;
  order?: number[];
  insert?: "before" | "after" | "inside";
}

type Undo = () => void;
type Movable = ParentNode & { moveBefore(node: Node, before: Node | null): void };

let pseudoRules = 0;

/** Adds rules to the document or shadow root that holds an element. */
export function addRules(element: Element, rules: string): Undo {
  const root = element.getRootNode() as Document | ShadowRoot;
  const sheet = new (element.ownerDocument.defaultView as typeof window).CSSStyleSheet();
  sheet.replaceSync(rules);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return () => {
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
  };
}

function restyle(element: Element, css: Record<string, string>): Undo {
  const before = element.getAttribute("style");
  for (const [name, value] of Object.entries(css)) (element as HTMLElement).style.setProperty(name, value, "important");
  return () => {
    // Chromium writes the attribute lazily, and would bring it back after a bare removal.
    element.setAttribute("style", before ?? "");
    if (before === null) element.removeAttribute("style");
  };
}

function restylePseudo(element: Element, pseudo: string, css: Record<string, string>): Undo {
  const mark = `data-centina-trial-${++pseudoRules}`;
  const block = Object.entries(css).map(([name, value]) => `${name}:${value}!important`);
  element.setAttribute(mark, "");
  const removeRule = addRules(element, `[${mark}]:not(#none#none)${pseudo}{${block.join(";")}}`);
  return () => {
    element.removeAttribute(mark);
    removeRule();
  };
}

function reword(texts: Text[], words: string): Undo {
  const before = texts.map((text) => text.data);
  for (const [index, text] of texts.entries()) text.data = index ? "" : words;
  return () => {
    for (const [index, text] of texts.entries()) text.data = before[index] as string;
  };
}

/** Puts some siblings into another order, in the places that they take now. */
function reorder(nodes: Node[]): Undo {
  const parent = nodes[0]?.parentNode as Movable | null;
  if (!parent || nodes.some((node) => node.parentNode !== parent)) return () => {};
  const before: Node[] = [...parent.childNodes];
  const [moving, waiting] = [new Set(nodes), [...nodes].reverse()];
  const arrange = (all: Node[]) => {
    for (const node of all) parent.moveBefore(node, null);
  };
  arrange(before.map((node) => (moving.has(node) ? (waiting.pop() as Node) : node)));
  return () => arrange(before);
}

function insert({ element, texts }: Entry, { insert: where, css, words }: Change): Undo {
  const added = css ? document.createElement("centina-stand-in") : document.createTextNode("");
  added.textContent = words ?? "";
  if (css) restyle(added as Element, css);
  if (where === "inside") element.prepend(added);
  else if (where === "before") (texts?.[0] ?? element).before(added);
  else (texts?.at(-1) ?? element).after(added);
  return () => added.remove();
}

/** Makes a change, and gives the function that takes it back. */
export function makeChange(entries: readonly Entry[], change: Change): Undo {
  const entry = entries[change.box] as Entry;
  if (change.insert) return insert(entry, change);
  if (change.order) {
    return reorder(change.order.flatMap<Node>((box) => entries[box]?.texts ?? (entries[box] as Entry).element));
  }
  if (change.words !== undefined) return reword(entry.texts ?? [], change.words);
  const css = change.css ?? {};
  const pseudo = change.pseudo ?? entry.pseudo;
  return pseudo ? restylePseudo(entry.element, pseudo, css) : restyle(entry.element, css);
}
