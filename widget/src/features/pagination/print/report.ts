// Lays one frame out on pages.
import type { Cut } from "../../../generated/queries";
import { findCuts, hangsOut, isWatermark, NO_EDGES } from "../../exporter/cuts";
import { type PageStart, readBreaks } from "./breaks";
import { BREAK, EDGES, FlowRules, type Oversized, release } from "./flow";
import {
  CLEARANCE,
  copyOf,
  detach,
  findRunning,
  type Master,
  masterOf,
  type Running,
  shellOf,
  writeNumbers,
} from "./running";
import { pinToFirstPage } from "./stacking";
import { box, type CanvasLayout, force, type Item, idOf, isForced, NODE, paints, pixels, survey } from "./survey";
import { findUnmarked, hasPageNumber, isAtFoot } from "./unmarked";

/** The most margin that a page gets where its frame has no padding to give. */
const DEFAULT_MARGIN = 48;
const MIN_ROOM = 24;

/** A frame to lay out. `centina_lab/features/pagination/layout.py` has the other side of these types. */
export interface Job {
  id: string;
  width: number;
  height: number;
  /** The frame is drawn at this scale, so that it fits the page's width. */
  scale: number;
  maxPages: number;
}

export interface Outcome {
  problem: "no-room" | "too-many-pages" | null;
  pages: number;
  starts: PageStart[];
  cuts: Cut[];
  oversized: Oversized[];
}

const failure = (problem: Outcome["problem"]): Outcome => ({ problem, pages: 0, starts: [], cuts: [], oversized: [] });

/** The columns that can be seen and that fill a frame from top to foot, as they should fill its last page. */
function findSidebars({ children, rect, style }: Item): Item[] {
  const top = rect.top + pixels(style, "border-top-width", "padding-top");
  const bottom = rect.bottom - pixels(style, "border-bottom-width", "padding-bottom");
  const inFlow = children.filter(({ isFree }) => !isFree);
  const fills = (each: Item) => Math.abs(each.rect.top - top) <= 1 && each.rect.bottom >= bottom - 1;
  if (inFlow.length < 2 || !inFlow.every(fills)) return [];
  return inFlow.filter((each) => paints(each.style) && !each.isSolid && !each.element.matches("table"));
}

/** A frame in its section of the page to print. Lengths are the frame's own, before it is scaled. */
export class Report {
  private frame: Item;
  private readonly canvas: CanvasLayout = { rects: new Map(), lines: new Map() };
  private running: Running[];
  /** The first page, as it would lie on the canvas. */
  private readonly page: DOMRect;
  private readonly background: HTMLElement;
  private readonly holder = box({ position: "relative", direction: "ltr" });
  private masters?: [first: Master, rest: Master];
  private count = 1;

  constructor(
    private readonly section: HTMLElement,
    private readonly job: Job,
  ) {
    const element = section.querySelector(`[${NODE}="${CSS.escape(job.id)}"]`) as HTMLElement;
    for (const each of element.querySelectorAll('[data-centina="paper"], [data-centina="backdrop"]')) each.remove();
    this.frame = survey(element, this.canvas);
    this.running = findRunning(element);
    this.background = shellOf(element);
    const { x, y, width } = this.frame.rect;
    const pageWidth = job.width / job.scale;
    const side = pageWidth - width < 1 ? 0 : (pageWidth - width) / 2;
    this.page = new DOMRect(x - side, y, pageWidth, job.height / job.scale);
  }

  /** Breaks the frame into pages, and says what came of it. */
  layOut(): Outcome {
    const isOnePage = this.fitsAsItIs();
    this.markRunning(isOnePage);
    const { frame, page, job } = this;
    if (isOnePage) {
      force(this.section, { height: job.height, contain: "strict" });
      return { ...failure(null), pages: 1, cuts: findCuts(frame.element, page, idOf) };
    }
    const free = frame.children.filter(({ isFree }) => isFree);
    const flowing = this.flowingLayers();
    const margins = this.margins(flowing);
    const sidebars = findSidebars(frame);
    const sides = { ...NO_EDGES, left: page.left, right: page.right };
    const cuts = this.running.flatMap(({ element, kind }) => {
      const found = kind === "background" ? [] : findCuts(element, sides, idOf);
      return found.filter((cut) => cut.by !== job.id || cut.side !== "bottom");
    });
    detach(this.running, frame.rect);
    const master = (isFirst: boolean) => masterOf(this.running, isFirst, frame.rect, page.height, margins);
    this.masters = [master(true), master(false)];
    const [{ top: firstTop }, { top }] = this.masters;
    const bottom = Math.max(...this.masters.map((each) => each.bottom), this.roomForFoot(flowing));
    const room = page.height - top - bottom;
    if (Math.min(room, page.height - firstTop - bottom) < MIN_ROOM) return failure("no-room");
    if ((frame.reach - frame.rect.top) / room > job.maxPages) return failure("too-many-pages");

    const origin = new DOMPoint(frame.rect.x + pixels(frame.style, "border-left-width"), page.y + firstTop);
    for (const layer of free) {
      if (!flowing.includes(layer) && layer.rect.top < page.bottom) pinToFirstPage(layer, page, origin);
    }
    const flow = this.openFrame(firstTop, top, bottom);
    const rules = new FlowRules(page.height);
    rules.applyToFrame(frame, flowing, page.y + firstTop, room);
    const { left, right } = flow.getBoundingClientRect();
    cuts.push(...findCuts(frame.element, { ...NO_EDGES, left, right }, idOf));
    force(flow, { zoom: `${job.scale}` });
    const { count, starts, sliced } = this.measurePages();
    cuts.push(...sliced.map((each) => ({ ...each, by: job.id })));
    if (count > job.maxPages) return failure("too-many-pages");
    this.count = count;
    for (const { element, style } of sidebars) {
      const repeatedEdges = style.getPropertyValue("box-decoration-break") === "clone" ? pixels(style, ...EDGES) : 0;
      const height = page.height - firstTop - bottom + (count - 1) * (room - repeatedEdges);
      force(element, { "min-height": Math.floor(height - 1), "break-inside": "auto" });
    }
    return { problem: null, pages: count, starts, cuts, oversized: rules.oversized };
  }

  /** Gives each page its background and its running layers. The first page has the number `first` of `total`. */
  finish(first: number, total: number): void {
    const { job, masters, holder, count, page } = this;
    if (!masters) {
      writeNumbers(this.section, first, total);
      return;
    }
    // What runs on past the last page with content is only the frame's empty end.
    force(this.section, { [BREAK]: "page", height: count * job.height, overflow: "clip" });
    const [under, over] = [0, 1].map(() => box({ position: "absolute", left: 0, top: 0 })) as [
      HTMLElement,
      HTMLElement,
    ];
    force(this.background, { display: "block", position: "absolute", inset: 0, margin: 0, "box-sizing": "border-box" });
    force(this.background, { width: page.width, height: page.height, "max-width": "none", "max-height": "none" });
    force(this.background, { transform: "none", rotate: "none", translate: "none", "min-height": 0 });
    for (let index = 0; index < count; index++) {
      const behind = [this.background.cloneNode()];
      const inFront: Node[] = [];
      for (const { running, top } of masters[index ? 1 : 0].layers) {
        (running.kind === "background" ? behind : inFront).push(copyOf(running, running.rect.x - page.x, top));
      }
      for (const [stack, layers] of [[under, behind] as const, [over, inFront] as const]) {
        const size = { width: job.width, height: job.height, contain: "strict" };
        const sheet = stack.appendChild(box(size, box({ zoom: `${job.scale}` }, ...layers)));
        writeNumbers(sheet, first + index, total);
      }
    }
    under.inert = over.inert = true;
    holder.prepend(under);
    holder.append(over);
  }

  /** Marks the layers that repeat with no mark of their own. On a single page that only gives them their numbers. */
  private markRunning(isOnePage: boolean): void {
    const unmarked = findUnmarked(this.frame, this.running, this.page.height);
    for (const [element, kind] of unmarked) if (!isOnePage || hasPageNumber(element)) element.dataset.running = kind;
    if (isOnePage || !unmarked.size) return;
    this.running = findRunning(this.frame.element);
    this.frame = survey(this.frame.element, this.canvas);
  }

  /** The room that the flow must leave so that it does not run into the words that stay at the first page's foot. */
  private roomForFoot(flowing: Item[]): number {
    const { frame, page } = this;
    const staying = frame.children.filter((each) => each.isFree && each.hasText && !flowing.includes(each));
    const atFoot = frame.reach > page.bottom ? staying.filter((each) => isAtFoot(each, page.bottom, page.height)) : [];
    return Math.max(0, ...atFoot.map(({ rect }) => page.bottom - rect.top + CLEARANCE));
  }

  /** The frame's free layers that continue past the first page, or lie below one that does. */
  private flowingLayers(): Item[] {
    const free = this.frame.children.filter(({ isFree }) => isFree);
    const footers = this.running.filter(({ kind, isFree }) => kind === "footer" && isFree);
    const foot = this.page.bottom - Math.max(0, ...footers.map(({ rect, foot }) => foot - rect.top));
    const passes = ({ rect, reach, hasText, hasContent, hasBreak }: Item) => {
      if (hasBreak || rect.top >= this.page.bottom) return hasBreak || hasContent;
      if (!hasText) return hasContent && hangsOut(rect, this.page);
      // A short text beside a footer belongs there.
      return hasContent && reach > (rect.top < foot - DEFAULT_MARGIN ? foot : this.page.bottom) + 1;
    };
    const bleeds = ({ style, rect }: Item) => rect.top < this.page.bottom && isWatermark(style, Number(style.opacity));
    const passing = free.filter((layer) => passes(layer) && !bleeds(layer));
    const end = ({ rect, reach, style }: Item) =>
      isForced(style.breakBefore) ? rect.top : Math.max(rect.bottom, reach);
    const from = Math.min(this.page.bottom, ...passing.map(end));
    const follows = (layer: Item) => passing.length > 0 && layer.rect.top >= from - 1 && layer.hasContent;
    return free.filter((layer) => passing.includes(layer) || follows(layer));
  }

  private fitsAsItIs(): boolean {
    const { frame, page, job } = this;
    const isPageSized = job.scale === 1 && page.x === frame.rect.x && Math.abs(page.height - frame.rect.height) <= 1;
    const inFlow = frame.children.filter(({ isFree }) => !isFree);
    const end = page.bottom - pixels(frame.style, "padding-bottom", "border-bottom-width");
    const reach = Math.max(...inFlow.map((each) => (each.hasText ? each.reach : each.rect.bottom)));
    const overflows = (frame.children.length ? reach : frame.reach) > end + 1 || inFlow.some((each) => each.overflows);
    const breaks = inFlow.some(({ hasBreak }) => hasBreak) || this.flowingLayers().length > 0;
    return isPageSized && !overflows && !this.running.length && !breaks;
  }

  /** The frame's padding. Where it has none, a page keeps the distance that the content keeps from its sides. */
  private margins(flowing: Item[]) {
    const { style, rect } = this.frame;
    const insets = flowing.map((layer) => Math.min(layer.rect.left - this.page.left, layer.rect.top - rect.top));
    const inset = insets.length ? Math.min(...insets) : rect.left - this.page.left;
    const least = Math.max(Math.min(inset, DEFAULT_MARGIN), 0);
    const margin = (side: string) => {
      const border = pixels(style, `border-${side}-width`);
      const padding = style.borderCollapse === "collapse" ? 0 : pixels(style, `padding-${side}`);
      return padding ? border + padding : Math.max(border, least);
    };
    return { top: margin("top"), bottom: margin("bottom") };
  }

  /** Lets the frame run on through the pages, with its box left to their backgrounds. Returns the box around it. */
  private openFrame(firstTop: number, top: number, bottom: number): HTMLElement {
    const { frame, page, holder, job } = this;
    const { element, style, rect } = frame;
    const stage = element.parentElement?.closest<HTMLElement>("[data-centina]");
    if (stage) force(stage, { height: "auto", margin: 0, "container-type": "inline-size" });
    const flow = box({ display: "flow-root", width: page.width, padding: `${top}px 0 ${bottom}px` });
    force(flow, { position: "relative", "box-decoration-break": "clone" });
    force(element, { direction: style.direction });
    element.replaceWith(holder);
    force(holder, { width: job.width });
    holder.append(flow);
    flow.append(element);
    release(frame);
    const isTable = style.display.includes("table");
    force(element, {
      display: style.display === "block" ? "flow-root" : style.display.replace(/^inline-?(block)?/, "") || "flow-root",
      position: "relative",
      inset: "auto",
      "box-sizing": "border-box",
      width: rect.width,
      "min-height": isTable ? 0 : Math.floor(page.height - firstTop - bottom - 1),
      margin: `${firstTop - top}px 0 0 ${rect.x - page.x}px`,
      "padding-block": 0,
      "border-block-width": 0,
      "border-color": "transparent",
      background: "none",
      "box-shadow": "none",
      outline: "none",
      overflow: "visible",
      contain: "none",
      transform: "none",
      rotate: "none",
      "break-inside": "auto",
      "break-before": "auto",
      "break-after": "auto",
    });
    return flow;
  }

  /** The browser breaks columns as it breaks pages, and only columns can be measured. */
  private measurePages() {
    const { section, job } = this;
    const before = section.style.cssText;
    // The gap holds what is too wide, which would otherwise seem to be on the next page.
    const gap = 2 * Math.max(section.scrollWidth, job.width);
    force(section, { [BREAK]: "column", height: job.height, columns: "1", "column-fill": "auto", "column-gap": gap });
    force(section, { "column-width": job.width });
    const { left, bottom } = section.getBoundingClientRect();
    const start = left - gap / 2;
    const pageOf = ({ left }: DOMRect) => Math.max(Math.floor((left - start) / (job.width + gap)), 0);
    let breaks = readBreaks(this.frame, this.canvas, pageOf, bottom);
    // Now and then the browser leaves a heading behind, although it was told not to.
    while (breaks.stranded) {
      force(breaks.stranded as HTMLElement, { "break-before": `var(${BREAK})` });
      breaks = readBreaks(this.frame, this.canvas, pageOf, bottom);
    }
    section.style.cssText = before;
    return breaks;
  }
}
