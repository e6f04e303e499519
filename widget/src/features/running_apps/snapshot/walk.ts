/** Goes through a page's elements, shadow roots and frames, and makes a row of each element. */

import {
  attributesOf,
  childrenOf,
  flatChildrenOf,
  flatParentOf,
  hasBox,
  isElement,
  labelOf,
  MATH,
  matching,
  namespaceOf,
  parentOf,
  rectOf,
  SVG,
  shadowOf,
  tagOf,
  typeOf,
} from "./dom";
import { Fields } from "./fields";
import { Files } from "./files";
import type { Children, Facts, Row, Snapshot, Tree } from "./format";
import { readImage, readPixels } from "./pictures";
import { hasLineQuirk, hasQuirks, holdLineQuirk, holdQuirks } from "./quirks";
import { hasLostValues, lostValues } from "./ruleText";
import { holdScroll, holdWindowScroll, type Override } from "./scrolling";
import { referredTo } from "./symbols";

/** Their content and attributes show nothing, and may hold tokens. They still count for `:nth-child`. */
const UNSHOWN = new Set([
  "script",
  "style",
  "link",
  "meta",
  "title",
  "base",
  "noscript",
  "template",
  "source",
  "track",
]);
const FRAMES = new Set(["iframe", "frame"]);
const PIXELS = new Set(["canvas", "video", "embed", "object"]);
const LONG_ATTRIBUTES = new Set(["d", "points", "style", "class", "src", "href", "xlink:href", "value", "values"]);
const MAX_ATTRIBUTE_LENGTH = 2000;
const MAX_DEPTH = 1000;
/** How far to go into what lies beside the one element that is wanted. Selectors seldom look deeper. */
const DEPTH_BESIDE = 2;

/** The page is past a limit. */
export class TooLarge extends Error {}

interface Place {
  document: Document;
  depth: number;
  /** How many levels lie between here and the nearest ancestor of the wanted element. Nothing, within that element. */
  beside?: number;
  /** Within a box that is scrolled. */
  scrolled: boolean;
  absolutes: Element[];
}

export class Walk {
  readonly rows: Row[] = [];
  readonly elements: Element[] = [];
  readonly indices = new Map<Element, number>();
  readonly trees = new Map<Document | ShadowRoot, Tree>();
  readonly files = new Files();
  readonly fields = new Fields();
  readonly classes = new Set<string>();
  readonly leftOut: Snapshot["leftOut"] = [];
  /** The rows of the frames and the pictures that the page may not read. */
  readonly closedFrames: number[] = [];
  readonly closedPictures: number[] = [];
  /** The rows of the `<use>` elements that point at other files. */
  readonly uses: number[] = [];
  private readonly overrides = new Map<Element, string[]>();
  private readonly wanted = new Set<Node>();
  private readonly ancestors = new Set<Element>();
  private readonly maxElements: number;
  private readonly factsOf: (element: Element) => Facts | undefined;

  constructor(maxElements: number, factsOf: (element: Element) => Facts | undefined) {
    this.maxElements = maxElements;
    this.factsOf = factsOf;
  }

  readonly override: Override = (element, css) => {
    this.overrides.set(element, [...(this.overrides.get(element) ?? []), css]);
  };

  /** Reads the page. With a `target`, the rest keeps its elements for selectors to match, and loses its content. */
  page(target?: Element): void {
    for (const node of target ? [target, ...slottedInto(target), ...referredTo(target)] : []) {
      this.wanted.add(node);
      if (isElement(node)) this.addAncestors(node);
    }
    this.document(document, "page", -1, 0, target && 0);
  }

  /** Adds the row of an element that is in no tree of the page, with all below it. */
  foreign(element: Element): number {
    const place = { document, depth: 0, scrolled: false, absolutes: [] };
    return this.element(element, place);
  }

  /** Puts the overrides into the rows. */
  finish(): void {
    for (const [element, css] of this.overrides) {
      const row = this.rowOf(element);
      if (row) row.css = css.join(";");
    }
    this.fields.forgetSecrets(this.rows);
  }

  rowOf(element: Element): Row | undefined {
    return this.rows[this.indices.get(element) ?? -1];
  }

  private addAncestors(element: Element): void {
    for (const parent of [parentOf(element), flatParentOf(element)]) {
      if (!parent || this.ancestors.has(parent)) continue;
      this.ancestors.add(parent);
      this.addAncestors(parent);
    }
  }

  private document(document: Document, kind: Tree["kind"], host: number, depth: number, beside?: number): void {
    const { innerWidth = 0, innerHeight = 0 } = document.defaultView ?? {};
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) || 16;
    const place: Place = { document, depth, beside, scrolled: false, absolutes: [] };
    const tree = this.tree(document, kind, host, place);
    tree.window = [innerWidth, innerHeight, rem];
    if (hasQuirks(document)) tree.quirks = true;
    if (beside === undefined) holdWindowScroll(document, place.absolutes, this.override);
  }

  private tree(root: Document | ShadowRoot, kind: Tree["kind"], host: number, place: Place): Tree {
    const tree: Tree = { kind, host, children: [], sheets: [], base: place.document.baseURI };
    this.trees.set(root, tree);
    tree.children = this.children(root, place);
    return tree;
  }

  private children(parent: Node, place: Place): Children {
    const children: Children = [];
    for (const node of childrenOf(parent)) {
      const isWanted = place.beside === undefined || this.wanted.has(node);
      if (isElement(node)) children.push(this.element(node, place));
      else if (typeOf(node) === Node.TEXT_NODE && (node as Text).data && isWanted) {
        const before = typeof children.at(-1) === "string" ? children.pop() : "";
        children.push(before + (node as Text).data);
      }
    }
    return children;
  }

  private element(element: Element, outer: Place): number {
    if (this.rows.length >= this.maxElements) throw new TooLarge("elements");
    if (outer.depth > MAX_DEPTH) throw new TooLarge("depth");
    const namespace = namespaceOf(element);
    const row: Row = { tag: tagOf(element), attrs: {}, children: [] };
    if (namespace === SVG || namespace === MATH) row.ns = namespace === SVG ? "svg" : "math";
    const index = this.rows.push(row) - 1;
    this.elements.push(element);
    this.indices.set(element, index);
    if (row.tag === "meta" && (element as HTMLMetaElement).name === "color-scheme") {
      row.attrs = { name: "color-scheme", content: (element as HTMLMetaElement).content };
    }
    if (UNSHOWN.has(row.tag) && !(row.ns && row.tag === "title")) return index;

    const place = { ...outer, depth: outer.depth + 1 };
    if (this.wanted.has(element)) place.beside = undefined;
    else if (outer.beside !== undefined) place.beside = this.ancestors.has(element) ? 0 : outer.beside + 1;
    const isWanted = place.beside === undefined;
    this.attributes(element, row, isWanted, place);
    row.facts = this.factsOf(element);
    const style = getComputedStyle(element);
    if (!row.ns && FRAMES.has(row.tag)) {
      if (isWanted && hasBox(element)) this.frame(element, index, place);
      return index;
    }
    if (!row.ns && PIXELS.has(row.tag)) {
      if (isWanted && !readPixels(element, row, this.files)) this.closedPictures.push(index);
      return index;
    }
    if (isWanted) this.layout(element, row, style, place);
    if ((place.beside ?? 0) <= DEPTH_BESIDE) {
      row.children = this.children(element, place);
      const shadow = shadowOf(element);
      if (shadow) this.tree(shadow, "shadow", index, place);
      if (shadow?.slotAssignment === "manual") this.nameSlots(element, shadow);
    }
    const hadPassword = this.fields.read(element, row, style);
    if (!isWanted) {
      delete row.attrs.value;
      if (row.tag === "textarea") row.children = [];
      return index;
    }
    if (hadPassword) this.leftOut.push(["password", labelOf(element)]);
    if (row.tag === "img") readImage(element as HTMLImageElement, row, this.files);
    if (row.tag === "input" && (element as HTMLInputElement).indeterminate && style.appearance !== "none") {
      if (style.opacity !== "0" && hasBox(element)) this.leftOut.push(["mixed", labelOf(element)]);
    }
    if (row.tag === "use" && /^[^#]/.test(row.attrs.href ?? row.attrs["xlink:href"] ?? "")) this.uses.push(index);
    return index;
  }

  private attributes(element: Element, row: Row, isWanted: boolean, { document }: Place): void {
    const { attrs } = row;
    for (const { name, value } of Array.from(attributesOf(element))) {
      const fits = value.length <= MAX_ATTRIBUTE_LENGTH || LONG_ATTRIBUTES.has(name);
      if (fits && !name.startsWith("on") && name !== "srcdoc" && name !== "nonce") attrs[name] = value;
    }
    for (const name of attrs.class?.split(/\s+/) ?? []) this.classes.add(name);
    if (attrs.style && hasLostValues(attrs.style)) attrs.style += lostValues((element as HTMLElement).style, element);
    if (!isWanted && !this.ancestors.has(element)) return;
    this.files.wantAllIn(attrs.style ?? "", document.baseURI, document);
    const isPicture = row.tag === "image" || row.tag === "feImage";
    const loaded = isPicture ? ["href", "xlink:href"] : row.tag === "input" ? ["src"] : ["background"];
    for (const name of loaded) {
      if (attrs[name]) attrs[name] = this.files.want(attrs[name], document.baseURI, document);
    }
  }

  /** Notes what layout knows of an element and markup does not. */
  private layout(element: Element, row: Row, style: CSSStyleDeclaration, place: Place): void {
    if (row.ns) return;
    const { document } = place;
    const { position } = style;
    if (position === "absolute") place.absolutes.push(element);
    // In a scrolled box, an unseen element may be what gives it room to scroll.
    const mayGo = position === "fixed" || (position === "absolute" && !place.scrolled);
    if (mayGo && paintsNothing(element, style)) row.unseen = true;
    if (hasQuirks(document)) holdQuirks(element, style, this.override);
    if (hasLineQuirk(document)) holdLineQuirk(element, style, this.override);
    const { scrollLeft, scrollTop } = element;
    if ((!scrollLeft && !scrollTop) || element === document.scrollingElement || row.tag === "input") return;
    place.scrolled = true;
    if (row.tag === "textarea" || row.tag === "select") {
      if (style.opacity !== "0" && element.clientHeight > 1) this.leftOut.push(["scroll", labelOf(element)]);
    } else if (!holdScroll(element as HTMLElement, this.override)) {
      row.scroll = [scrollLeft - Number.parseFloat(style.paddingLeft), scrollTop - Number.parseFloat(style.paddingTop)];
    }
  }

  private frame(element: Element, index: number, place: Place): void {
    const inner = (element as HTMLIFrameElement).contentDocument;
    if (!element.clientWidth || !element.clientHeight) return;
    if (inner?.documentElement) this.document(inner, "frame", index, place.depth);
    else this.closedFrames.push(index);
  }

  /** Writes the slots that a script has filled as names. */
  private nameSlots(host: Element, shadow: ShadowRoot): void {
    const name = (element: Element, attribute: string, value: string) => {
      const row = this.rowOf(element);
      if (row) row.attrs[attribute] = value;
    };
    for (const child of childrenOf(host).filter(isElement)) name(child, "slot", "none");
    for (const [number, slot] of Array.from(shadow.querySelectorAll("slot")).entries()) {
      const nodes = slot.assignedNodes();
      // Text can only go into the slot without a name.
      const slotName = nodes.every(isElement) ? `slot-${number}` : "";
      name(slot, "name", slotName);
      for (const child of nodes.filter(isElement)) name(child, "slot", slotName);
    }
  }
}

function paintsNothing(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.opacity === "0") return true;
  const isHidden = (each: Element): boolean =>
    getComputedStyle(each).visibility !== "visible" && flatChildrenOf(each).every(isHidden);
  if (isHidden(element)) return true;
  const { width, height } = rectOf(element);
  if (!hasBox(element) || (width > 0 && height > 0)) return false;
  if (style.overflow === "hidden") return true;
  const hasGenerated = ["::before", "::after"].some((each) => getComputedStyle(element, each).content !== "none");
  return !childrenOf(element).length && !shadowOf(element) && !hasGenerated && style.boxShadow === "none";
}

/** What the slots in an element show. It lies outside that element. */
function slottedInto(element: Element): Node[] {
  const slots = [element, ...matching(element, "slot")].filter((each) => tagOf(each) === "slot");
  const nodes = slots.flatMap((slot) => (slot as HTMLSlotElement).assignedNodes?.() ?? []);
  return [...nodes, ...nodes.filter(isElement).flatMap(slottedInto)];
}
