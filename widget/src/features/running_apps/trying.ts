// Runs in a page of the capture context. It finds the elements of nodes, and shows one look of them at a time.
// The types are those of centina_lab/features/running_apps/trying.

interface Locator {
  selector: string;
  tag: string;
  classes: string[];
  words: string;
  rect: number[] | null;
  isLoose: boolean;
}

interface Change {
  id: string;
  css?: string;
  text?: string;
  remove?: boolean;
  html?: string;
  position?: "afterend" | "beforebegin" | "beforeend";
}

const MARK = "data-centina-tried";
const SAME_PLACE_PX = 4;
const NEAR_PX = 100;
const MAX_WORD_CHARACTERS = 80;

const found = new Map<string, Element>();
/** What takes back the look that shows, in the order in which it was made. */
let undoing: (() => void)[] = [];

function allElements(): Element[] {
  const roots: (Document | ShadowRoot)[] = [document];
  const elements: Element[] = [];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      elements.push(element);
      const inner = element.shadowRoot ?? (element as HTMLIFrameElement).contentDocument;
      if (inner) roots.push(inner);
    }
  }
  return elements;
}

const squeezed = (text: string | null) => (text ?? "").replace(/\s+/g, "");

/** The text nodes with words that an element shows, those in its shadow root and slots too. */
function* shownTexts(node: Node): Generator<Text> {
  const element = node as HTMLSlotElement;
  if (node.nodeType === Node.TEXT_NODE && squeezed(node.textContent)) yield node as Text;
  if (node.nodeType !== Node.ELEMENT_NODE || getComputedStyle(element).display === "none") return;
  const assigned = element.assignedNodes?.() ?? [];
  for (const child of assigned.length ? assigned : (element.shadowRoot ?? element).childNodes) yield* shownTexts(child);
}

function firstWords(texts: Iterable<Text>): string {
  let words = "";
  for (const { data } of texts) {
    words += squeezed(data);
    if (words.length >= MAX_WORD_CHARACTERS) break;
  }
  return words.slice(0, MAX_WORD_CHARACTERS);
}

/** The neighbouring text nodes in an element that have these words. A framework makes one for each value. */
function looseTexts(parent: Element, words: string): Text[] | undefined {
  for (const first of shownTexts(parent)) {
    const run: Text[] = [];
    for (let node: Node | null = first; node && node.nodeType !== Node.ELEMENT_NODE; node = node.nextSibling) {
      if (node.nodeType === Node.TEXT_NODE) run.push(node as Text);
    }
    if (firstWords(run) === words) return run;
  }
  return undefined;
}

/**
 * How likely an element is the one meant. Under 1, nothing but its tag and classes speaks for it. Words outweigh the
 * selector and the place together, since a new row in a list changes both of those.
 */
function likeness(element: Element, locator: Locator, origin: { x: number; y: number }): number {
  const { words, rect } = locator;
  const hasWords = locator.isLoose ? looseTexts(element, words) : firstWords(shownTexts(element)) === words;
  const box = element.getBoundingClientRect();
  const sides = [box.x - origin.x, box.y - origin.y, box.width, box.height];
  const distance = rect ? Math.max(...sides.map((side, at) => Math.abs(side - (rect[at] ?? 0)))) : Infinity;
  const byPlace = distance < SAME_PLACE_PX ? 2 : NEAR_PX / (NEAR_PX + distance);
  return (element.matches(locator.selector) ? 2 : 0) + (words && hasWords ? 5 : 0) + byPlace;
}

function find(elements: Element[], locator: Locator, origin: { x: number; y: number }): Element | undefined {
  const alike = elements.filter(
    (each) =>
      each.localName === locator.tag &&
      (each.matches(locator.selector) || locator.classes.every((name) => each.classList.contains(name))),
  );
  let best = alike.length === 1 && locator.classes.length ? alike[0] : undefined;
  let most = 1;
  for (const element of alike) {
    const score = likeness(element, locator, origin);
    if (score > most) [best, most] = [element, score];
  }
  if (!best || !locator.isLoose) return best;
  // Words between elements get one of their own, as they have on the canvas.
  const texts = looseTexts(best, locator.words);
  if (!texts) return undefined;
  const span = best.ownerDocument.createElement("span");
  texts[0]?.before(span);
  span.append(...texts);
  return span;
}

/** Finds the element of each node, brings the first into view, and gives the ids of those that the page lacks. */
function locate(locators: Record<string, Locator>, part: Element | null): string[] {
  const elements = allElements();
  const origin = part?.getBoundingClientRect() ?? { x: 0, y: 0 };
  for (const [id, locator] of Object.entries(locators)) {
    const element = find(elements, locator, origin);
    if (element) found.set(id, element);
  }
  const [first] = found.values();
  const box = first?.getBoundingClientRect();
  const isCut =
    box && (box.top > innerHeight || box.bottom < 0 || (box.bottom > innerHeight && box.height < innerHeight));
  first?.scrollIntoView({ behavior: "instant", block: isCut ? "center" : "nearest" });
  return Object.keys(locators).filter((id) => !found.has(id));
}

function addRules(element: Element, css: string) {
  const root = element.getRootNode() as Document | ShadowRoot;
  const sheet = new (element.ownerDocument.defaultView ?? window).CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  undoing.push(() => {
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
  });
}

/** The first layer is the weakest, so the app's own variables and fonts win over the design's copies of them. */
function define(page: Document, css: string) {
  const style = page.createElement("style");
  style.textContent = `@layer centina-tried { ${css} }`;
  page.head.prepend(style);
  undoing.push(() => style.remove());
}

/** The new words take the place of the first old ones, so icons stay where they are. */
function setText(element: Element, text: string) {
  const texts = [...shownTexts(element)];
  if (!texts.length) texts.push(element.appendChild(element.ownerDocument.createTextNode("")));
  for (const node of texts) {
    const old = node.data;
    node.data = node === texts[0] ? text : "";
    undoing.push(() => node.replaceData(0, node.length, old));
  }
}

/** Inserts markup, and gives the last of its nodes. */
function insert(anchor: Element, position: Change["position"], html: string): Element {
  const holder = anchor.ownerDocument.createElement("template");
  const parent = position === "beforeend" ? anchor : anchor.parentElement;
  const isDrawing = parent?.namespaceURI === "http://www.w3.org/2000/svg" && parent.localName !== "foreignObject";
  holder.innerHTML = isDrawing ? `<svg>${html}</svg>` : html;
  const made = [...(isDrawing ? (holder.content.firstElementChild as Element) : holder.content).children];
  for (const each of made) if (anchor.slot && position !== "beforeend") each.slot = anchor.slot;
  if (position === "beforeend") anchor.append(...made);
  else if (position === "afterend") anchor.after(...made);
  else anchor.before(...made);
  undoing.push(...made.map((each) => () => each.remove()));
  return made.at(-1) ?? anchor;
}

function remove(element: Element) {
  const placeholder = element.ownerDocument.createComment("");
  element.replaceWith(placeholder);
  undoing.push(() => placeholder.replaceWith(element));
}

function show({ changes, definitions }: { changes: Change[]; definitions: string }) {
  for (const undo of undoing.reverse()) undo();
  undoing = [];
  const pages = new Set([...found.values()].map((element) => element.ownerDocument));
  for (const page of pages) define(page, definitions);
  const lastInserted = new Map<Element, Element>();
  for (const { id, css, text, html, position, remove: isRemoved } of changes) {
    const element = found.get(id);
    if (!element) continue;
    element.setAttribute(MARK, id);
    if (css) addRules(element, css);
    if (text !== undefined) setText(element, text);
    if (html && position === "afterend") {
      lastInserted.set(element, insert(lastInserted.get(element) ?? element, position, html));
    } else if (html) insert(element, position, html);
    if (isRemoved) remove(element);
  }
}

Object.defineProperty(globalThis, Symbol.for("centina.trying"), { value: { locate, show } });

export {};
