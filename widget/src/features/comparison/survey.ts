// Lists what a tree of elements draws. The same code reads the design and the running page, so their values compare.
import type { BoxRow, Surveyed, SurveyProperties } from "../../generated/queries";
import { holdsSecret } from "../running_apps/snapshot/fields";

export type Four = [number, number, number, number];

/** One thing that is drawn. A text, a pseudo-element and a field's value have the element that holds them. */
export interface Entry {
  kind: BoxRow["kind"];
  parent: number;
  element: Element;
  /** The neighbouring text nodes that make up a text. */
  texts?: Text[];
  pseudo?: string;
}

/** What differs between reading a design and reading a page. */
export interface Host {
  /** The elements to list in place of an element's own children. */
  childrenOf?(element: Element): Node[] | undefined;
  nodeOf?(element: Element): string | undefined;
}

const SVG = "http://www.w3.org/2000/svg";
const UNDRAWN =
  /^(head|script|style|link|meta|template|noscript|title|desc|defs|symbol|clipPath|mask|marker|pattern|filter|\w+Gradient|br|wbr)$/;
const PICTURES = /^(img|canvas|video|svg|object|embed)$/;
const FIELDS = /^(input|textarea|select|progress|meter)$/;
const SHAPES = /^(path|rect|circle|ellipse|line|polyline|polygon|use|image)$/;
const SCROLLS = /^(auto|scroll)$/;
const WORDLESS_INPUTS = /^(checkbox|radio|range|color|file|image)$/;
const SHAPE_ATTRIBUTES = "d points x y width height cx cy r rx ry x1 y1 x2 y2".split(" ");
const FONT_SAMPLE = "Hamburgefonstiv 0123 WAQ,ilj";
const EVERYWHERE: Four = [-1e7, -1e7, 2e7, 2e7];

// Some libraries override `childNodes` on their elements.
const childNodes = (node: Node): Node[] => [...Reflect.get(Node.prototype, "childNodes", node)];
const styleOf = (element: Element, pseudo?: string) => getComputedStyle(element, pseudo);
const round = (value: number) => Math.round(value * 100) / 100;

function overlap(a: Four, b: Four): Four {
  const [x, y] = [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
  return [x, y, Math.min(a[0] + a[2], b[0] + b[2]) - x, Math.min(a[1] + a[3], b[1] + b[3]) - y];
}

const areaOf = ([, , width, height]: Four) => Math.max(width, 0) * Math.max(height, 0);

/** The area that scrolling can bring into a box. */
function scrollArea(element: Element, [x, y, width, height]: Four, style: CSSStyleDeclaration): Four {
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = element;
  const across = SCROLLS.test(style.overflowX) ? scrollWidth - clientWidth : 0;
  const down = SCROLLS.test(style.overflowY) ? scrollHeight - clientHeight : 0;
  // A box that starts at its right or its bottom counts its position below zero.
  const left = across && scrollLeft + (scrollLeft < 0 || style.direction === "rtl" ? across : 0);
  const above = down && scrollTop + (scrollTop < 0 || style.flexDirection === "column-reverse" ? down : 0);
  return [x - left, y - above, width + across, height + down];
}

/** How much of the page lies to the right of the window, and can be scrolled to. */
function widthPastWindow(): number {
  const { documentElement, body, scrollingElement } = document;
  const isCut = [documentElement, body].some((each) => each && /hidden|clip/.test(styleOf(each).overflowX));
  return isCut ? 0 : Math.max((scrollingElement?.scrollWidth ?? 0) - scrollX - innerWidth, 0);
}

/** An element's children as they are drawn: through shadow roots, slots and frames. */
function drawnChildren(element: Element): Node[] {
  if (element.localName === "iframe") {
    const root = (element as HTMLIFrameElement).contentDocument?.documentElement;
    return root ? [root] : [];
  }
  const assigned = element.localName === "slot" ? (element as HTMLSlotElement).assignedNodes() : [];
  return assigned.length ? assigned : childNodes(element.shadowRoot ?? element);
}

function kindOf(element: Element): Entry["kind"] {
  const { display } = styleOf(element);
  if (display === "none" || (display !== "contents" && !element.checkVisibility())) return "hidden";
  if (PICTURES.test(element.localName)) return "picture";
  if (FIELDS.test(element.localName)) return "field";
  return element.namespaceURI === SVG && SHAPES.test(element.localName) ? "shape" : "element";
}

/** The words that a form field shows. A password's are never read. */
function fieldWords(element: Element): string {
  const field = element as HTMLInputElement;
  if (element.localName === "select") return (element as HTMLSelectElement).selectedOptions[0]?.label ?? "";
  if (!/^(input|textarea)$/.test(element.localName) || WORDLESS_INPUTS.test(field.type)) return "";
  return field.value && holdsSecret(field, styleOf(field)) ? "" : field.value || field.placeholder;
}

/** What tells one picture, shape or field from another. */
function detailOf({ kind, element }: Entry): string {
  if (kind === "shape") return SHAPE_ATTRIBUTES.map((name) => element.getAttribute(name) ?? "").join("|");
  if (element.localName === "img") return (element as HTMLImageElement).currentSrc.slice(0, 300);
  if (element.localName !== "input") return "";
  const { type, checked, value } = element as HTMLInputElement;
  if (type === "checkbox" || type === "radio") return checked ? "checked" : "not checked";
  return value && holdsSecret(element, styleOf(element)) ? "secret" : "";
}

/** Whether the browser itself draws an element as pointed at or focused, which a design cannot show. */
function isTouched({ kind, element }: Entry): boolean {
  if (kind === "text" || kind === "window" || !element.matches(":hover, :focus")) return false;
  const { appearance, outlineStyle } = styleOf(element);
  return appearance !== "none" || outlineStyle === "auto";
}

/** The box of a text without the spaces at its ends, which take room and show nothing. */
function textRect(texts: Text[]): DOMRect {
  const worded = texts.filter((text) => text.data.trim());
  const [first, last] = [worded[0], worded.at(-1)];
  if (!first || !last) return new DOMRect();
  const range = first.ownerDocument.createRange();
  range.setStart(first, first.data.length - first.data.trimStart().length);
  range.setEnd(last, last.data.trimEnd().length);
  return range.getBoundingClientRect();
}

/** The things under a root, in the order of the tree. They keep their numbers when the page changes. */
export class Survey {
  readonly entries: Entry[] = [];
  private readonly faces = new Map<string, string>();

  /** The first entry stands for the window. With `isWindow` that is the root itself, and else the root lies in it. */
  constructor(
    private readonly root: Element,
    isWindow: boolean,
    private readonly host: Host = {},
  ) {
    this.entries.push({ kind: "window", parent: -1, element: root });
    if (isWindow) this.addChildren(root, 0);
    else this.add(root, 0);
  }

  private add(element: Element, parent: number): void {
    if (UNDRAWN.test(element.localName)) return;
    const kind = kindOf(element);
    const index = this.entries.push({ kind, parent, element }) - 1;
    if (kind === "field" && fieldWords(element)) {
      const isEmpty = element.localName !== "select" && !(element as HTMLInputElement).value;
      this.entries.push({ kind: "value", parent: index, element, pseudo: isEmpty ? "::placeholder" : undefined });
    }
    if (kind !== "element" && element.localName !== "svg") return;
    if (kind === "hidden") return;
    this.addPseudo(element, index, "::before");
    this.addChildren(element, index);
    this.addPseudo(element, index, "::after");
  }

  private addPseudo(element: Element, parent: number, pseudo: string): void {
    if (element.namespaceURI === SVG) return;
    const { content, display } = styleOf(element, pseudo);
    if (content === "none" || content === "normal" || display === "none") return;
    this.entries.push({ kind: "pseudo", parent, element, pseudo });
  }

  private addChildren(element: Element, parent: number): void {
    let texts: Text[] = [];
    const endText = () => {
      if (texts.some((text) => text.data.trim())) this.entries.push({ kind: "text", parent, element, texts });
      texts = [];
    };
    for (const child of this.host.childrenOf?.(element) ?? drawnChildren(element)) {
      if (child.nodeType === Node.TEXT_NODE) texts.push(child as Text);
      if (child.nodeType !== Node.ELEMENT_NODE) continue;
      endText();
      this.add(child as Element, parent);
    }
    endText();
  }

  /** The root's box in the window. The whole page's goes from the window's corner to its end, as a capture does. */
  rootRect(): DOMRect {
    const { root } = this;
    if (root !== document.documentElement) return root.getBoundingClientRect();
    const height = Math.max((document.scrollingElement?.scrollHeight ?? 0) - scrollY, innerHeight);
    return new DOMRect(0, 0, innerWidth, height);
  }

  /** Where some entries are now, from the root's corner. */
  rects(indexes: Iterable<number>): Four[] {
    const origin = this.rootRect();
    return Array.from(indexes, (index) => {
      const { element, texts } = this.entries[index] as Entry;
      if (!index) return [0, 0, round(origin.width), round(origin.height)];
      const box = texts ? textRect(texts) : element.getBoundingClientRect();
      let [x, y] = [box.x - origin.x, box.y - origin.y];
      for (let inner = element; inner.ownerDocument !== this.root.ownerDocument; ) {
        const frame = inner.ownerDocument.defaultView?.frameElement;
        if (!frame) break;
        const [corner, style] = [frame.getBoundingClientRect(), styleOf(frame)];
        x += corner.x + frame.clientLeft + Number.parseFloat(style.paddingLeft);
        y += corner.y + frame.clientTop + Number.parseFloat(style.paddingTop);
        inner = frame;
      }
      return [round(x), round(y), round(box.width), round(box.height)];
    });
  }

  /** Reads every entry's place and style. Entries with equal styles share a row of `styles`. */
  read(properties: SurveyProperties): Surveyed {
    const rects = this.rects(this.entries.keys());
    const clips = this.clips(rects, false);
    const reaches = this.clips(rects, true);
    const numbers = new Map<string, number>();
    const styles: string[][] = [];
    const boxes: BoxRow[] = [];
    for (const [index, entry] of this.entries.entries()) {
      const { kind, parent, element } = entry;
      const rect = rects[index] as Four;
      let style = boxes[parent]?.style ?? 0;
      if (kind !== "text" && kind !== "hidden") {
        const values = readStyle(entry, properties);
        const key = values.join("\n");
        if (!numbers.has(key)) numbers.set(key, styles.push(values) - 1);
        style = numbers.get(key) as number;
      }
      const seen = overlap(rect, clips[index] as Four);
      const reached = areaOf(overlap(rect, reaches[index] as Four));
      boxes.push({
        kind,
        parent,
        tag: entry.pseudo ?? element.localName,
        classes: element.getAttribute("class") ?? "",
        node: this.host.nodeOf?.(element) ?? "",
        rect,
        seen: seen[2] >= 0 && seen[3] >= 0 && seen[2] + seen[3] > 0 ? seen : null,
        // A glimpse of a box shows its paint. Of words, any may differ.
        isScrolledOut: areaOf(seen) + 1 < (kind === "text" ? reached : reached / 2),
        style,
        words: wordsOf(entry),
        isTouched: isTouched(entry),
        detail: kind === "text" || kind === "value" ? this.face(element) : detailOf(entry),
      });
    }
    return { boxes, styles };
  }

  /**
   * The area in which each entry can be seen, as things are or by scrolling. What is positioned escapes the boxes that
   * do not position it.
   */
  private clips(rects: Four[], byScrolling: boolean): Four[] {
    const inner: { flow: Four; absolute: Four }[] = [];
    const isPage = this.root === document.documentElement;
    const whole = isPage || this.host.nodeOf ? (rects[0] as Four) : EVERYWHERE;
    const page: Four = isPage && byScrolling ? [0, 0, whole[2] + widthPastWindow(), whole[3]] : whole;
    return this.entries.map(({ kind, parent, element }, index) => {
      const around = inner[parent] ?? { flow: page, absolute: page };
      if (kind !== "element" && kind !== "picture" && kind !== "field") return around.flow;
      const style = styleOf(element);
      const { position, overflowX, overflowY, display } = style;
      const own = position === "fixed" ? whole : position === "absolute" ? around.absolute : around.flow;
      // The window takes the body's overflow, unless `html` has one of its own.
      const { documentElement: html, body } = element.ownerDocument;
      const isRoot = element === html || (element === body && styleOf(html).overflowY === "visible");
      const cuts =
        !isRoot && overflowX !== "visible" && overflowY !== "visible" && !/^(inline|contents)$/.test(display);
      let flow = cuts ? overlap(own, rects[index] as Four) : own;
      if (cuts && byScrolling && areaOf(flow) > 1) flow = scrollArea(element, flow, style);
      inner[index] = { flow, absolute: position === "static" ? around.absolute : flow };
      return own;
    });
  }

  /** A measure of the typeface that really draws an element's words, whatever its font stack is called. */
  private face(element: Element): string {
    const { fontStyle, fontWeight, fontFamily } = styleOf(element);
    const font = `${fontStyle} ${fontWeight} 100px ${fontFamily}`;
    if (!this.faces.has(font)) {
      const context = element.ownerDocument.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
      context.font = font;
      const { width, actualBoundingBoxAscent } = context.measureText(FONT_SAMPLE);
      this.faces.set(font, `${Math.round(width)} ${Math.round(actualBoundingBoxAscent)}`);
    }
    return this.faces.get(font) as string;
  }
}

function wordsOf({ kind, element, texts }: Entry): string {
  if (texts) return texts.map((text) => text.data).join("");
  if (kind === "hidden") return (element.textContent ?? "").slice(0, 2000);
  if (kind === "picture") return element.getAttribute("alt") ?? "";
  return kind === "value" ? fieldWords(element) : "";
}

function readStyle({ element, pseudo }: Entry, { resolved, computed }: SurveyProperties): string[] {
  const style = styleOf(element, pseudo);
  // The map keeps `auto` and percentages, where the style gives the pixels that came of them.
  const map = pseudo ? undefined : element.computedStyleMap();
  return [
    ...resolved.map((name) => style.getPropertyValue(name)),
    ...computed.map((name) => map?.get(name)?.toString() ?? style.getPropertyValue(name)),
  ];
}
