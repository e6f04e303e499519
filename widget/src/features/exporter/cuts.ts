// Finds the words, rows and pictures that an export loses to an edge. It runs on the canvas and in a page to print.
import type { Cut } from "../../generated/queries";

export interface Edges {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

type Side = keyof Edges;
/** The area in which content shows, with the element that set each side. */
type Clip = Record<Side, { at: number; by: Element }>;

interface Place {
  clip: Clip;
  /** An absolute element escapes the boxes between it and its positioned ancestor. */
  absoluteClip: Clip;
  /** The nearest element that is placed by hand, and so may stand out of its frame on purpose. */
  placed?: Element;
  opacity: number;
}

interface Loss {
  by: Element;
  side: Side;
  pixels: number;
  table: HTMLTableElement | null;
  layers: Set<Element>;
  rows: Set<Element>;
  words: number;
  pictures: number;
}

const SIDES: Side[] = ["bottom", "right", "left", "top"];
export const NO_EDGES: Edges = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
export const PICTURES = "img, svg, canvas, video";
const DECORATION = '[aria-hidden="true"], img[alt=""], :is(img, svg):is([role="presentation"], [role="none"])';
const TOLERANCE = 2;
/** A line's box is taller than its letters, so this much of it may be hidden. */
const LINE_SLACK = 0.25;
const WATERMARK = { fontSize: 120, opacity: 0.3 };
const MAX_LAYERS = 50;
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

/** Whether a style hides what stands out of its box, along one axis. */
export const clips = (style: CSSStyleDeclaration, axis: "X" | "Y") =>
  style.display !== "inline" &&
  style.display !== "contents" &&
  (style[`overflow${axis}`] !== "visible" || /paint|content|strict/.test(style.contain));

export const isOutOfFlow = ({ position }: CSSStyleDeclaration) => position === "absolute" || position === "fixed";

/** Whether an element says that it is only decoration. */
export const isMarkedAsDecoration = (element: Element) => element.matches(DECORATION);

/** Whether words in this style are so large or so faint that they are there for the look. */
export function isWatermark(style: CSSStyleDeclaration, opacity: number): boolean {
  const alpha = Number(/(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(style.color)?.[1] ?? 1);
  return Number.parseFloat(style.fontSize) >= WATERMARK.fontSize || opacity * alpha <= WATERMARK.opacity;
}

/** Whether most of a picture is below an area, and none of it beside. A picture that bleeds on purpose seldom is. */
export const hangsOut = (box: DOMRect, area: Omit<Edges, "top">) =>
  box.top + box.height / 2 > area.bottom && box.left >= area.left && box.right <= area.right;

function narrowed(clip: Clip, edges: Edges, by: Element): Clip {
  const next = { ...clip };
  for (const side of SIDES) {
    const isCloser = side === "left" || side === "top" ? edges[side] > clip[side].at : edges[side] < clip[side].at;
    if (isCloser) next[side] = { at: edges[side], by };
  }
  return next;
}

/** The place of an element's content, given the element's own. */
function inside(element: Element, style: CSSStyleDeclaration, place: Place): Place {
  let clip = isOutOfFlow(style) ? place.absoluteClip : place.clip;
  const [x, y] = [clips(style, "X"), clips(style, "Y")];
  if (x || y) {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    clip = narrowed(clip, { ...NO_EDGES, ...(x && { left, right }), ...(y && { top, bottom }) }, element);
  }
  const isMoved = style.transform !== "none" || style.translate !== "none" || style.rotate !== "none";
  const holdsAbsolute = style.position !== "static" || isMoved || style.contain !== "none";
  const isPlaced = isOutOfFlow(style) || isMoved || style.margin.includes("-");
  return {
    clip,
    absoluteClip: holdsAbsolute ? clip : place.absoluteClip,
    placed: isPlaced ? element : place.placed,
    opacity: place.opacity * Number(style.opacity),
  };
}

/** The side that a box passes farthest, if it passes one. */
function overhang(box: Edges, clip: Clip, verticalSlack = 0) {
  let worst: { side: Side; pixels: number } | undefined;
  for (const side of SIDES) {
    const pixels = (box[side] - clip[side].at) * (side === "left" || side === "top" ? -1 : 1);
    const slack = side === "top" || side === "bottom" ? verticalSlack : 0;
    if (pixels > Math.max(TOLERANCE, slack, worst?.pixels ?? 0)) worst = { side, pixels };
  }
  return worst;
}

function shownShare(box: DOMRect, clip: Clip): number {
  const width = Math.min(box.right, clip.right.at) - Math.max(box.left, clip.left.at);
  const height = Math.min(box.bottom, clip.bottom.at) - Math.max(box.top, clip.top.at);
  return (Math.max(width, 0) * Math.max(height, 0)) / (box.width * box.height);
}

/** A box of one pixel that clips holds words for screen readers only. */
function isForScreenReaders(element: Element, style: CSSStyleDeclaration): boolean {
  if (!isOutOfFlow(style)) return false;
  const { width, height, right } = element.getBoundingClientRect();
  const parent = element.parentElement?.getBoundingClientRect();
  return (width <= 1 && height <= 1 && clips(style, "X")) || right < (parent?.left ?? 0) - 900;
}

class CutFinder {
  readonly losses: Loss[] = [];
  private readonly byClipper = new Map<Element, Map<Element | null, Loss>>();
  private readonly range: Range;

  constructor(private readonly top: Element) {
    this.range = top.ownerDocument.createRange();
  }

  visit(element: Element, around: Place): void {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.opacity === "0") return;
    if (element !== this.top && (isMarkedAsDecoration(element) || isForScreenReaders(element, style))) return;
    const place = inside(element, style, around);
    if (element === this.top) place.placed = undefined;
    const isShown = style.visibility === "visible";
    if (element.matches(PICTURES)) {
      if (isShown) this.checkPicture(element, place);
      return;
    }
    const isFolded = element.matches("details:not([open])");
    for (const child of element.childNodes) {
      if (child.nodeType === Node.ELEMENT_NODE) {
        if (!isFolded || (child as Element).matches("summary")) this.visit(child as Element, place);
      } else if (isShown && !isFolded && child.nodeValue?.trim()) this.checkText(child as Text, style, place);
    }
  }

  private checkText(text: Text, style: CSSStyleDeclaration, { clip, placed, opacity }: Place): void {
    const { range } = this;
    range.selectNodeContents(text);
    const whole = range.getBoundingClientRect();
    if (!whole.width || !overhang(whole, clip)) return;
    const isAllLost = shownShare(whole, clip) === 0;
    if (placed && isWatermark(style, opacity) && !isAllLost) return;
    const segments = [...segmenter.segment(text.data)].filter(({ segment }) => segment.trim());
    const words = segments.some(({ isWordLike }) => isWordLike) ? segments.filter((each) => each.isWordLike) : segments;
    for (const { index, segment } of words) {
      let box = whole;
      if (!isAllLost) {
        range.setStart(text, index);
        range.setEnd(text, index + segment.length);
        box = range.getBoundingClientRect();
      }
      const loss = this.note(text.parentElement as Element, box, clip, isAllLost ? 0 : box.height * LINE_SLACK);
      if (loss) loss.words += 1;
    }
  }

  private checkPicture(picture: Element, { clip, placed }: Place): void {
    const box = picture.getBoundingClientRect();
    const side = overhang(box, clip)?.side;
    if (!side || !box.width || !box.height) return;
    const share = shownShare(box, clip);
    const isChart = picture.querySelector("text") !== null;
    if (!isChart) {
      const clipper = clip[side].by;
      const isCropped = clipper !== this.top && !clipper.textContent?.trim();
      const bleeds = placed !== undefined && !placed.textContent?.trim();
      const isDescribed = Boolean(picture.getAttribute("alt") || picture.getAttribute("aria-label"));
      if (isCropped && share > 0) return;
      const area = { left: clip.left.at, right: clip.right.at, bottom: clip.bottom.at };
      const isLost = share === 0 || hangsOut(box, area);
      if (bleeds && (!isLost || (picture.matches("svg") && !isDescribed))) return;
    }
    const loss = this.note(picture, box, clip);
    if (loss) loss.pictures += 1;
  }

  private note(layer: Element, box: Edges, clip: Clip, verticalSlack = 0): Loss | undefined {
    const past = overhang(box, clip, verticalSlack);
    if (!past) return undefined;
    const { by } = clip[past.side];
    const nearest = layer.closest("table");
    const table = nearest && this.top.contains(nearest) ? nearest : null;
    // The cells of one table that each cut their own words are one loss.
    const key = table?.contains(by) ? table : by;
    const losses = this.byClipper.get(key) ?? new Map<Element | null, Loss>();
    this.byClipper.set(key, losses);
    let loss = losses.get(table);
    if (!loss) {
      loss = { by, ...past, table, layers: new Set(), rows: new Set(), words: 0, pictures: 0 };
      losses.set(table, loss);
      this.losses.push(loss);
    }
    if (past.pixels > loss.pixels) Object.assign(loss, past);
    loss.layers.add(layer);
    const row = table && layer.closest("tr");
    if (row && !isHeaderRow(row)) loss.rows.add(row);
    return loss;
  }
}

const isHeaderRow = (row: Element) => row.parentElement?.localName === "thead" || !row.querySelector("td");

/** What is lost of an element's content: to `edges`, to its own boxes that clip, and to those around it. */
export function findCuts(top: Element, edges: Edges, idOf: (element: Element) => string | undefined): Cut[] {
  const open = Object.fromEntries(SIDES.map((side) => [side, { at: NO_EDGES[side], by: top }])) as Clip;
  const ancestors: Element[] = [];
  for (let up = top.parentElement; up && idOf(up); up = up.parentElement) ancestors.unshift(up);
  let place: Place = { clip: open, absoluteClip: open, opacity: 1 };
  for (const ancestor of ancestors) place = inside(ancestor, getComputedStyle(ancestor), place);
  const finder = new CutFinder(top);
  finder.visit(top, {
    clip: narrowed(place.clip, edges, top),
    absoluteClip: narrowed(place.absoluteClip, edges, top),
    opacity: 1,
  });
  return finder.losses.map(({ by, side, pixels, table, layers, rows, words, pictures }) => ({
    ids: [...new Set((table ? [table] : [...layers]).flatMap((each) => idOf(each) ?? []))].slice(0, MAX_LAYERS),
    by: idOf(by) ?? "",
    side,
    pixels: Math.round(pixels),
    rows: rows.size,
    totalRows: table ? [...table.rows].filter((row) => !isHeaderRow(row) && row.getClientRects().length).length : 0,
    words,
    pictures,
  }));
}
