// Reads where the pages start, while they stand side by side as columns.
import type { Cut } from "../../../generated/queries";
import { findCuts, NO_EDGES } from "../../exporter/cuts";
import { type CanvasLayout, type Item, idOf, linesOf, NODE, paints } from "./survey";

const MAX_EXCERPT = 40;

/** Where a page starts, in the frame as the canvas shows it. */
export interface PageStart {
  page: number;
  nodeId: string;
  /** From the top of that node. */
  offset: number;
  startsWith: string;
}

/** A line of text, or an element that is all on one page. */
interface Piece {
  element: Element;
  /** On the canvas. */
  rect: DOMRect;
  /** On its page. */
  top: number;
  excerpt(): string;
}

const startsPage = (element: Element) => (element as HTMLElement).style.breakBefore.startsWith("var(");

function wordsIn(element: Element): string {
  const words =
    (element as HTMLElement).innerText ??
    [...element.querySelectorAll("text")].map((each) => each.textContent).join(" ");
  return words.trim().replace(/\s+/g, " ").slice(0, MAX_EXCERPT);
}

/** The words of a text from its first letter on a page. */
function wordsFrom(text: Node, isOnPage: (rect: DOMRect) => boolean): string {
  const range = new Range();
  const data = text.nodeValue ?? "";
  let [low, high] = [0, data.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    range.setStart(text, 0);
    range.setEnd(text, middle + 1);
    const last = [...range.getClientRects()].findLast(({ width }) => width > 0);
    if (last && isOnPage(last)) high = middle;
    else low = middle + 1;
  }
  return data.slice(low).trim().replace(/\s+/g, " ").slice(0, MAX_EXCERPT);
}

/**
 * Returns how many pages have content, where each but the first starts, and what the browser could not break and so
 * passes the `foot` of its page. `stranded` is the first heading that ends a page. `pageOf` counts from 0.
 */
export function readBreaks(frame: Item, canvas: CanvasLayout, pageOf: (rect: DOMRect) => number, foot: number) {
  const sliced: Cut[] = [];
  const firsts = new Map<number, Piece>();
  let count = 1;
  /** The first of the headings that have just been passed. */
  let heading: { page: number; piece: Piece } | undefined;
  let stranded: Element | undefined;

  function add(page: number, piece: Piece, leads = false): void {
    if (heading && page > heading.page && firsts.get(heading.page) !== heading.piece) {
      if (!startsPage(heading.piece.element)) stranded ??= heading.piece.element;
    }
    heading = leads ? (heading?.page === page ? heading : { page, piece }) : undefined;
    const first = firsts.get(page);
    count = Math.max(count, page + 1);
    if (!first || piece.top < first.top - 1) firsts.set(page, piece);
  }

  function addLines(text: Node, element: Element): void {
    const onCanvas = canvas.lines.get(text);
    let last = -1;
    for (const [index, line] of onCanvas?.length ? linesOf(text).entries() : []) {
      const page = pageOf(line);
      const rect = onCanvas?.[index] ?? onCanvas?.at(-1);
      if (page === last || !rect) continue;
      add(page, { element, rect, top: line.top, excerpt: () => wordsFrom(text, (each) => pageOf(each) >= page) });
      last = page;
    }
  }

  function visit(item: Item): void {
    const { element, rect, style, children, hasContent } = item;
    if (item.isFree && !hasContent) return;
    if (startsPage(element)) heading = undefined;
    const parts = [...element.getClientRects()].filter(({ height }) => height > 0);
    const pages = parts.map(pageOf);
    const [page] = pages;
    const isWhole = pages.at(-1) === page || element.matches("thead") || (!children.length && !item.hasText);
    if (page !== undefined && isWhole && (item.isSolid || !item.overflows)) {
      const piece = { element, rect, top: parts[0]?.top ?? 0, excerpt: () => wordsIn(element) };
      if (hasContent || paints(style) || children.length) add(page, piece, item.leads);
      if (parts.some(({ bottom }) => bottom > foot + 1)) {
        sliced.push(...findCuts(element, { ...NO_EDGES, bottom: foot }, idOf).filter(({ by }) => by === idOf(element)));
      }
      if (!element.matches("thead") && paints(style)) count = Math.max(count, (pages.at(-1) ?? 0) + 1);
      return;
    }
    visitContent(item);
  }

  function visitContent({ element, children }: Item): void {
    for (const child of element.childNodes) if (canvas.lines.has(child)) addLines(child, element);
    children.forEach(visit);
  }

  visitContent(frame);
  const starts: PageStart[] = [];
  for (const [page, { element, rect, excerpt }] of [...firsts].sort(([a], [b]) => a - b)) {
    const node = canvas.rects.get(element.closest(`[${NODE}]`) ?? element) ?? rect;
    const offset = Math.round((rect.top - node.top) * 100) / 100;
    if (page > 0) starts.push({ page: page + 1, nodeId: idOf(element) ?? "", offset, startsWith: excerpt() });
  }
  return { count, starts, sliced, stranded };
}
