// An inline SVG, or an SVG file, as a tree that needs no CSS and nothing outside itself.

import { SVG_TAGS } from "../../generated/markup";
import type { DrawingItem, PictureItem, RoundedRect, SvgElement } from "../../generated/queries";
import { picture } from "./boxes";
import { lettersOfText, shownTexts, svgStyle } from "./drawingText";
import { Edits } from "./edits";
import { filtered, filtersOf } from "./effects";
import { type Area, covers, grown, type Item, isEmpty, type Point, sixOf, union } from "./geometry";
import type { List } from "./list";
import { clipped } from "./ordering";
import { type Attributes, attributesOf, holdsText, inheritedBy, short } from "./presentation";
import { elementPicture, shapesIn } from "./shapes";
import type { Box } from "./survey";
import { expandUses, linkOf, numbered, SVG, targetOf } from "./uses";
import { px } from "./values";

/** These are never drawn themselves, so `display` does not hide them. */
const DEFINITIONS = /^(defs|symbol|marker|clipPath|mask|pattern|filter|fe[A-Z].*|stop|.*Gradient|title|desc)$/;
/** The list has these on the group around the drawing. */
const OF_THE_BOX = ["x", "y", "transform", "opacity", "clip-path", "mask", "filter", "style", "overflow"];

const NEVER_DRAWN = "defs, symbol, marker, clipPath, mask, pattern";

/** Turns the functions of a CSS filter, which no attribute can hold, into steps. */
function moveFilter(element: SVGElement, copy: SvgElement): void {
  const steps = filtersOf(copy.attributes.filter ?? "none");
  delete copy.attributes.filter;
  const { x, y, width, height } = (element as SVGGraphicsElement).getBBox?.() ?? new DOMRect();
  const widths = [element, ...element.querySelectorAll("*")].map((each) => px(getComputedStyle(each).strokeWidth));
  const stroke = widths.reduce((widest, each) => Math.max(widest, each));
  if (steps.length) copy.filters = [steps, filtered(grown([x, y, width, height], 2 * stroke), steps)];
}

/** Copies a drawing's elements, and then those outside it that they refer to. */
class Copier {
  /** Something in it needs a browser: HTML, or CSS that has no attribute. */
  isForeign = false;
  private readonly wanted = new Set<string>();
  private readonly copied = new Set<string>();
  private readonly shared: Set<string>;

  constructor(
    private readonly list: List,
    private readonly layer: number,
    private readonly root: Element,
    private readonly only?: Element,
    /** Gives a picture of one element. The drawing of a file has none. */
    private readonly pictureOf?: (element: Element) => PictureItem,
  ) {
    this.shared = new Set([...root.querySelectorAll("use")].map((use) => linkOf(use).slice(1)));
  }

  tree([width, height]: Point): SvgElement {
    const svg = this.copy(this.root as SVGElement, {}, false);
    for (const name of OF_THE_BOX) delete svg.attributes[name];
    Object.assign(svg.attributes, { width: short(width), height: short(height) });
    const borrowed: SvgElement[] = [];
    for (const id of this.wanted) {
      const target = this.copied.has(id) ? null : targetOf(this.root, id);
      if (target?.namespaceURI === SVG) borrowed.push(this.copy(target as SVGElement, inheritedBy(this.root), true));
    }
    if (borrowed.length) svg.children.unshift({ tag: "defs", attributes: {}, children: borrowed });
    return svg;
  }

  private isShown(element: Element): boolean {
    const tag = element.localName;
    if (element.namespaceURI !== SVG || !(SVG_TAGS.has(tag) || tag === "a")) return false;
    if (DEFINITIONS.test(tag)) return !this.only || !/^(title|desc)$/.test(tag);
    const isAside = this.only && !element.contains(this.only) && !this.only.contains(element);
    if (isAside && !element.parentElement?.closest(NEVER_DRAWN)) return false;
    return getComputedStyle(element).display !== "none";
  }

  private copy(element: SVGElement, from: Attributes, isInShared: boolean, texts?: Map<Node, string>): SvgElement {
    const tag = element.localName;
    const isShared = isInShared || this.shared.has(element.id);
    const attributes = attributesOf(element, from, isShared);
    const copy: SvgElement = { tag: tag === "a" ? (texts ? "tspan" : "g") : tag, attributes, children: [] };
    this.link(element, attributes);
    this.copied.add(element.id);
    for (const value of Object.values(attributes)) this.wanted.add(/^url\(#(.*)\)$/.exec(value)?.[1] ?? "");
    const isOfCss = (name: string) => element !== this.root && /^(?!url\(#[^)]*\)$)./.test(attributes[name] ?? "");
    if (isOfCss("filter") && !attributes.filter?.includes("url(")) moveFilter(element, copy);
    if (tag === "foreignObject" || ["filter", "clip-path", "mask"].some(isOfCss))
      return this.pictured(element, attributes);
    const shown = tag === "text" ? shownTexts(element) : texts;
    if (holdsText(element)) copy.style = this.list.styleIndex(svgStyle(element));
    if (tag === "text") copy.items = lettersOfText(this.list, this.layer, element as SVGTextElement);
    const passed = inheritedBy(element);
    for (const child of element.childNodes as Iterable<SVGElement>) {
      const words = /^(title|desc)$/.test(tag) ? child.textContent : shown?.get(child);
      if (words) copy.children.push(words);
      else if (child.nodeType === Node.ELEMENT_NODE && this.isShown(child))
        copy.children.push(this.copy(child, passed, isShared, shown));
    }
    copy.children = copy.children.filter(
      (each) => typeof each === "string" || each.tag !== "defs" || each.children.length,
    );
    return copy;
  }

  /** A group that stands for an element which needs a browser. */
  private pictured(element: Element, { opacity }: Attributes): SvgElement {
    const around = (element.parentNode as SVGGraphicsElement).getScreenCTM?.();
    const isDrawn = !element.closest(NEVER_DRAWN);
    this.isForeign ||= !around || !this.pictureOf || !isDrawn;
    const back = DOMMatrix.fromMatrix(around ?? undefined)
      .inverse()
      .translate(...this.list.survey.origin);
    const attributes = { transform: `matrix(${sixOf(back).map(short).join(" ")})`, ...(opacity && { opacity }) };
    return { tag: "g", attributes, children: [], picture: this.pictureOf?.(element) };
  }

  /** Keeps a link only if it stays within the file. */
  private link(element: Element, attributes: Attributes): void {
    const link = linkOf(element);
    if (element.localName === "a" || !link) return;
    const image = this.list.loaded.get(link)?.file;
    if (link.startsWith("#")) {
      attributes.href = link;
      this.wanted.add(link.slice(1));
    } else if (/^data:image\/(png|jpeg)/.test(link)) attributes.href = link;
    else if (image && !image.svg && image.mimeType !== "image/svg+xml")
      attributes.href = `data:${image.mimeType};base64,${image.data}`;
    else if (image || /^(blob:|data:image)/.test(link)) this.isForeign = true;
  }
}

function treeOf(list: List, svg: Element, size: Point, box?: Box, only?: Element): SvgElement | undefined {
  const edits = new Edits();
  // These take their colours from each place where they are used.
  expandUses(svg, edits, (target) => !svg.contains(target) || /currentcolor|var\(/i.test(target.outerHTML));
  const pictures = new Map<Element, PictureItem>();
  const pictureOf = (element: Element) => {
    pictures.set(element, elementPicture(list, box as Box, element, "foreign-object"));
    return pictures.get(element) as PictureItem;
  };
  const copier = new Copier(list, box?.index ?? 0, svg, only, box && pictureOf);
  const tree = copier.tree(size);
  // A picture finds its element by its number among all, with every `use` expanded.
  if (pictures.size) expandUses(svg, edits);
  const numbers = pictures.size ? numbered(svg) : undefined;
  for (const [element, item] of pictures) item.element = numbers?.get(element);
  edits.undo();
  return copier.isForeign ? undefined : tree;
}

/** What an SVG file draws. It is shown for a moment in the design's frame, where no script runs and nothing loads. */
export function drawingOfFile(list: List, root: Element, size: Point): SvgElement | undefined {
  const { document } = list.survey;
  const host = document.body.appendChild(document.createElement("section"));
  host.style.cssText = "all:initial;position:absolute";
  const svg = host.attachShadow({ mode: "open" }).appendChild(document.importNode(root, true));
  for (const sheet of svg.querySelectorAll("style")) sheet.textContent = sheet.textContent.replaceAll(":root", "svg");
  const isPlain = !/@font-face/.test(svg.textContent ?? "") && !svg.querySelector("foreignObject");
  const { opacity, filter, clipPath, backgroundColor } = getComputedStyle(svg);
  const isBare = `${opacity} ${filter} ${clipPath} ${backgroundColor}` === "1 none none rgba(0, 0, 0, 0)";
  const tree = isPlain && isBare ? treeOf(list, svg, size) : undefined;
  host.remove();
  return tree;
}

/** An area that holds all of a drawing's shapes with their strokes, or nothing if that cannot be told. */
function inkOf({ survey }: List, svg: Element): Area | undefined {
  if (svg.querySelector("filter, marker, foreignObject, [style*=filter]")) return undefined;
  const shapes = [
    ...svg.querySelectorAll<SVGGraphicsElement>(
      "path, rect, circle, ellipse, line, polyline, polygon, text, image, use",
    ),
  ];
  const drawn = shapes.filter((shape) => shape.getClientRects().length);
  return union(
    drawn.map((shape) => {
      const { stroke, strokeWidth } = getComputedStyle(shape);
      const { a = 1, b = 0 } = shape.getScreenCTM() ?? {};
      return grown(survey.rect(shape), stroke === "none" ? 0 : (px(strokeWidth) * Math.hypot(a, b)) / 2);
    }),
  );
}

/** The item of an inline SVG. With `only`, it has just that element of it. */
export function drawingItem(
  list: List,
  box: Box,
  exact: Area,
  content: RoundedRect,
  withShapes: boolean,
  only?: Element,
): Item[] {
  const { element, index, style } = box;
  // A drawing without a size is not painted, whatever its overflow.
  if (isEmpty(content.rect)) return [];
  const part = only === element ? undefined : only;
  const rect: Area = part ? exact : [content.rect[0], content.rect[1], exact[2], exact[3]];
  const ink = inkOf(list, element);
  const cuts = style.overflow !== "visible" && !part;
  const bounds = cuts ? rect : union([rect, ink ?? grown(rect, 50)]);
  const svg = treeOf(list, element, [exact[2], exact[3]], box, part);
  const clips = cuts && !(ink && covers(grown(exact, 0.1), ink));
  const item: DrawingItem | undefined = svg && { kind: "drawing", layer: index, bounds, rect, svg, clips };
  if (!item) return [picture(box, bounds, "foreign-object", "content")];
  if (withShapes) item.items = shapesIn(list, box, part);
  return cuts && content.radii ? clipped(index, [item], content) : [item];
}
