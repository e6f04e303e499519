// Finds the headers and footers of a frame in which nobody has marked them.
import { isWatermark } from "../../exporter/cuts";
import { footOf, type Running } from "./running";
import type { Item } from "./survey";

/** `pagination/marks.py` sets it, from a layer's tag and name, or to `none` on a layer that is to come once. */
const HINT = "data-centina-band";
/** A header or a footer takes up to this share of a page. What is taller is content. */
const BAND_SHARE = 0.15;
const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role="heading"]';

/** Whether an element shows a page's number, as `{page}` or as CSS's `counter(page)`. */
export function hasPageNumber(element: Element): boolean {
  const counts = (each: Element) =>
    ["::before", "::after"].some((part) => /counter\(pages?[,)]/.test(getComputedStyle(each, part).content));
  return /\{pages?\}/.test(element.textContent ?? "") || [element, ...element.querySelectorAll("*")].some(counts);
}

/** Whether a layer that is placed by x and y lies in the strip above a `foot`. */
export const isAtFoot = ({ rect }: Item, foot: number, pageHeight: number) =>
  rect.top >= foot - pageHeight * BAND_SHARE && rect.bottom <= foot + 1;

/** The layers at the top of a frame. A box that holds all of its flow, such as a page's body, stands for its content. */
function topLayers({ children }: Item): Item[] {
  const [only, second] = children.filter(({ isFree, hasContent }) => !isFree && hasContent);
  const isWrapper = only && !second && only.children.length && !only.element.matches("table, ul, ol, p");
  return isWrapper ? children.flatMap((each) => (each === only ? topLayers(only) : each)) : children;
}

/** Returns the layers that should repeat, each with its kind. A kind that the frame has marked is left to its marks. */
export function findUnmarked(frame: Item, marked: Running[], pageHeight: number): Map<HTMLElement, Running["kind"]> {
  const layers = topLayers(frame);
  const flow = layers.filter(({ isFree, hasContent }) => !isFree && hasContent);
  const band = pageHeight * BAND_SHARE;

  function kindOf(layer: Item): Running["kind"] | undefined {
    const { element, rect, style, isFree, hasBreak } = layer;
    const hint = element.getAttribute(HINT);
    const isFixed = style.position === "fixed";
    if (hint === "none" || hasBreak || element.querySelector("[data-running]")) return undefined;
    // A fixed box with ordinary words may hold a whole app.
    const behind = isFixed && (!layer.hasText || isWatermark(style, Number(style.opacity))) ? "background" : undefined;
    if (Math.max(rect.bottom, layer.reach) - rect.top > band) return behind;
    const others = flow.filter((each) => each !== layer);
    const isFirst = isFree
      ? rect.top < frame.rect.top + band
      : others.length > 0 && others.every((each) => each.rect.top >= rect.bottom - 1);
    const isLast = isFree
      ? isAtFoot(layer, footOf(element, frame.element), pageHeight)
      : others.length > 0 && others.every((each) => each.rect.bottom <= rect.top + 1);
    if (!isFirst && !isLast) return behind;
    const kind = isFirst ? "header" : "footer";
    // A header with a heading in it is the report's title.
    const isNamed = hint === kind && !element.matches(HEADINGS) && !element.querySelector(HEADINGS);
    return isFixed || isNamed || hasPageNumber(element) ? kind : undefined;
  }

  const found = new Map<HTMLElement, Running["kind"]>();
  for (const layer of layers) {
    const kind = kindOf(layer);
    if (kind && !marked.some((each) => each.kind === kind)) found.set(layer.element, kind);
  }
  return found;
}
