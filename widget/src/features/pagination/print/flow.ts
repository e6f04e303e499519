// Tells the browser where a frame's content may break. The browser's own layout then chooses the breaks.
import { clips, PICTURES } from "../../exporter/cuts";
import { anchorFreeLayers, planStack } from "./stacking";
import { fixedTo, force, type Item, idOf, isForced, paints, pixels, WINDOW_BOXES } from "./survey";

/** `column` while the pages are measured as columns, and `page` when they are printed. */
export const BREAK = "--centina-break";
/** A card, or a row of boxes, stays in one piece up to this share of a page. */
const KEPT_SHARE = 0.4;
/** The browser repeats a table's header up to this share of a page. */
const REPEATED_SHARE = 0.25;
const MAX_HEADINGS_IN_A_ROW = 4;
const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role="heading"], caption, thead, dt, summary';
const ROWS = 'tr, [role="row"]';
export const EDGES = ["padding-top", "padding-bottom", "border-top-width", "border-bottom-width"];

/** A layer that is too tall to be treated as it should be. */
export interface Oversized {
  id: string;
  /** `shrunk`: it is scaled down. `split`: it is broken all the same. `header`: it is not repeated. */
  outcome: "shrunk" | "split" | "header";
  height: number;
  room: number;
}

/** Lets a box grow to hold its content. */
export function release({ element, style, rect }: Item): void {
  const parent = getComputedStyle(element.parentElement as Element);
  const isInColumn = parent.display.includes("flex") && parent.flexDirection.startsWith("column");
  force(element, { height: "auto", "max-height": "none", "aspect-ratio": "auto" });
  if (isInColumn) force(element, { "flex-basis": "auto", "flex-shrink": "0" });
  if (style.containerType.includes("size")) force(element, { "container-type": "inline-size" });
  if (/size|strict/.test(style.contain)) force(element, { contain: "layout", width: rect.width });
  if (style.display.includes("grid")) force(element, { "grid-template-rows": "none", "grid-auto-rows": "auto" });
  if (style.flexDirection.startsWith("column")) force(element, { "flex-wrap": "nowrap" });
  if (element.matches(WINDOW_BOXES)) force(element, { padding: 0, overflow: "visible" });
}

/** A box that can scroll is never broken, so it clips without scrolling. */
function stopScrolling({ element, style }: Item): void {
  if (!clips(style, "Y") || !/hidden|auto|scroll/.test(style.overflow)) return;
  if (style.display === "block") force(element, { display: "flow-root" });
  if (style.minWidth === "auto") force(element, { "min-width": 0 });
  force(element, { overflow: "clip" });
}

/** Gives a table whose first rows are all header cells a header group, which is what the browser repeats. */
function findHeader(table: HTMLTableElement): void {
  if (table.tHead) return;
  const rows = [...table.rows];
  const count = rows.findIndex((row) => row.querySelector("td"));
  const body = rows[0]?.parentElement;
  if (count < 1 || !body) return;
  const head = document.createElement("thead");
  head.style.cssText = body.style.cssText;
  head.append(...rows.slice(0, count));
  force(head, { "break-inside": "avoid", "break-after": "avoid" });
  body.before(head);
}

const isSideBySide = ({ display, flexDirection }: CSSStyleDeclaration) =>
  display.includes("grid") || (display.includes("flex") && flexDirection.startsWith("row"));

/** Prepares the layers of one frame. */
export class FlowRules {
  readonly oversized: Oversized[] = [];

  private readonly breaking: Parameters<typeof planStack>[] = [];
  private readonly kept: HTMLElement[] = [];
  private readonly solids: [item: Item, room: number][] = [];

  constructor(private readonly pageHeight: number) {}

  /** Prepares a frame, whose `free` layers are to flow from `start` on. A page has `room` for its content. */
  applyToFrame(frame: Item, free: Item[], start: number, room: number): void {
    const flowing = new Set(free);
    this.breaking.push([frame, free, start, room * KEPT_SHARE]);
    this.applyInside({ ...frame, children: frame.children.filter((each) => !each.isFree || flowing.has(each)) }, room);
    // Restyling a row between the reads of two others would have the browser go through all its siblings.
    for (const element of this.kept) force(element, { "break-inside": "avoid" });
    for (const [item] of this.breaking) anchorFreeLayers(item);
    for (const stack of this.breaking.map((each) => planStack(...each))) stack();
    this.fitSolids();
  }

  /** Scales down what cannot break and is taller than a page. */
  private fitSolids(): void {
    // A picture that a full frame squeezed has its own height back by now.
    const measured = this.solids.map(([item, room]) => ({ item, room, rect: item.element.getBoundingClientRect() }));
    for (const { item, room, rect } of measured) this.fitOnPage(item, rect, room);
  }

  /** Prepares what is in a box, which has `room` for it on a page. */
  private applyInside(item: Item, room: number): void {
    const inRow = isSideBySide(item.style);
    const isTable = item.element instanceof HTMLTableElement;
    const header = isTable ? this.repeatHeader(item, room) : 0;
    for (const child of item.children) this.apply(child, room - header, inRow);
    // A rule on a heading in a box that stays whole would pass to the box.
    if (!item.isKept) this.keepHeadings(item.children);
  }

  private apply(item: Item, room: number, inRow: boolean): void {
    const { element, style, rect } = item;
    const height = item.overflows ? item.reach - rect.top : rect.height;
    const asksToStay = style.breakInside.startsWith("avoid") && !element.matches("thead, tfoot");
    this.translateBreaks(item);
    if (style.position === "sticky") force(element, { position: "relative", inset: "auto" });
    if (item.isSolid) {
      this.solids.push([item, room]);
      return;
    }
    if (item.overflows || element.matches(WINDOW_BOXES)) release(item);
    const isRow = element.matches(ROWS);
    const isSmall = height <= room * KEPT_SHARE;
    const isComposed = item.children.some(({ isFree }) => isFree) || element.matches("figure") || !item.hasText;
    const looksWhole = inRow || isSideBySide(style) || paints(style) || element.matches(HEADINGS);
    const stays = asksToStay || isRow || isComposed || (isSmall && looksWhole);
    // The browser repeats a table's footer that may not break, and totals on every page would read as that page's.
    if (stays && height <= room && !element.matches("tfoot") && !item.hasBreak) {
      this.kept.push(element);
      item.isKept = true;
    } else {
      if ((asksToStay || isRow) && height > room) this.note(item, "split", height, room);
      if (style.breakInside !== "auto" && !element.matches("thead")) force(element, { "break-inside": "auto" });
      this.letBreak(item, isSmall);
      const free = item.children.filter(({ isFree, hasContent }) => isFree && hasContent);
      const start = rect.top + pixels(style, "border-top-width", "padding-top");
      this.breaking.push([item, item.overflows || height > room ? free : [], start, room * KEPT_SHARE]);
    }
    if (element.matches("tfoot")) force(element, { "break-before": "avoid" });
    if (isRow && isSmall && !item.hasBreak && !item.overflows) return;
    this.applyInside(item, room - pixels(style, ...EDGES));
  }

  private letBreak(item: Item, isSmall: boolean): void {
    const { element, style, rect } = item;
    if (style.display === "inline") return;
    stopScrolling(item);
    if (style.containerType === "size") force(element, { "container-type": "inline-size" });
    // A break makes the content longer, so a height becomes a least height.
    if (item.hasText && `${element.computedStyleMap().get("height")}` !== "auto") {
      const edges = style.boxSizing === "border-box" ? 0 : pixels(style, ...EDGES);
      force(element, { height: "auto", "max-height": "none", "min-height": rect.height - edges });
    }
    // Each part of a box that can be seen, or that has padding, gets its own edges.
    const hasEdges = paints(style) || pixels(style, ...EDGES) > 0;
    if (hasEdges && !style.display.startsWith("table")) force(element, { "box-decoration-break": "clone" });
    if (style.display.startsWith("inline-") && !isSmall) {
      const display = style.display.replace("inline-block", "flow-root").replace("inline-", "");
      force(element, { display, "box-sizing": "border-box", width: rect.width });
    }
  }

  private translateBreaks({ element, style }: Item): void {
    for (const name of ["break-before", "break-after"]) {
      const value = style.getPropertyValue(name);
      if (isForced(value)) force(element, { [name]: `var(${BREAK})` });
      else if (value !== "auto") force(element, { [name]: value.startsWith("avoid") ? "avoid" : "auto" });
    }
  }

  /** Keeps each heading with what follows it, also where it is in a title bar. */
  private keepHeadings(items: Item[]): void {
    const holdsHeading = (item?: Item): boolean =>
      item !== undefined &&
      item.rect.height < this.pageHeight / 8 &&
      (item.element.matches(HEADINGS) || item.children.some(holdsHeading));
    for (const [index, item] of items.entries()) {
      const { element, style } = item;
      const isBar = isSideBySide(style) || element.matches("header, hgroup") || holdsHeading(item.children.at(-1));
      // A run of headings, or of boxes that each have one, is a list and must be free to break.
      const run = items.slice(index, index + MAX_HEADINGS_IN_A_ROW + 1);
      const isList = run.length > MAX_HEADINGS_IN_A_ROW && run.every(holdsHeading);
      const isAlone = isBar && holdsHeading(item) && !holdsHeading(items[index - 1]) && !holdsHeading(items[index + 1]);
      item.leads = (element.matches(HEADINGS) ? !isList : isAlone) && /^(auto|avoid)$/.test(style.breakAfter);
      if (item.leads) force(element, { "break-after": "avoid" });
    }
  }

  /** Has a table's header repeat. Returns the height that the header takes on each page. */
  private repeatHeader(item: Item, room: number): number {
    const table = item.element as HTMLTableElement;
    findHeader(table);
    const rows = item.children.flatMap(({ children }) => children.slice(0, table.tHead?.rows.length ?? 0));
    const height = rows.reduce(
      (sum, row) => sum + (row.element.parentElement === table.tHead ? row.rect.height : 0),
      0,
    );
    const repeats = height <= this.pageHeight * REPEATED_SHARE;
    if (!repeats && item.rect.height > room) this.note(item, "header", height, this.pageHeight * REPEATED_SHARE);
    return repeats ? height : 0;
  }

  private fitOnPage(item: Item, rect: DOMRect, room: number): void {
    const { element, style } = item;
    const { width, height } = rect;
    const size = { "box-sizing": "border-box", width, height };
    if (!element.matches(PICTURES)) force(element, { ...size, contain: "strict" });
    if (height <= room || (item.isFree && !item.hasContent)) return;
    this.note(item, "shrunk", height, room);
    const margin = style.margin;
    // Some room is left for a heading or a caption.
    const zoom = `${(room * 0.85) / height}`;
    force(element, { ...fixedTo(rect), margin, zoom, flex: "none" });
  }

  private note({ element }: Item, outcome: Oversized["outcome"], height: number, room: number): void {
    this.oversized.push({ id: idOf(element) ?? "", outcome, height: Math.round(height), room: Math.round(room) });
  }
}
