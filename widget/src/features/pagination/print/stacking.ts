// Lays boxes out again as plain blocks, each where it was. Blocks are what the browser breaks reliably: it lets the
// items of a broken flex or grid box overlap, and does not move free layers at all.
import { box, boxOf, dropShift, fixedTo, force, type Item, pixels } from "./survey";

/** A layer, and where it is to be. */
interface Member {
  item: Item;
  rect: DOMRect;
  bottom: number;
}

/** Layers that lie side by side or over each other. */
interface Band {
  top: number;
  bottom: number;
  members: Member[];
}

/** Groups layers into bands, from the top down. Within a band they keep their order. */
function bandsOf(members: Member[]): Band[] {
  const bands: Band[] = [];
  for (const member of members.toSorted((a, b) => a.rect.top - b.rect.top)) {
    const last = bands.at(-1);
    if (last && member.rect.top < last.bottom - 1) {
      last.members.push(member);
      last.bottom = Math.max(last.bottom, member.bottom);
    } else bands.push({ top: member.rect.top, bottom: member.bottom, members: [member] });
  }
  const order = new Map(members.map((member, index) => [member, index]));
  for (const band of bands) band.members.sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0));
  return bands;
}

/** Makes a layer a block of its size, `left` pixels into its parent. Returns its element. */
function asBlock({ item, rect }: Member, left: number): HTMLElement {
  const { element, style } = item;
  const display = style.display === "block" ? "flow-root" : style.display;
  const mayGrow = !item.isSolid && item.hasText && (item.overflows || !item.isKept);
  force(element, { ...fixedTo(rect), display, float: "none" });
  force(element, { "margin-left": rect.left - left, "margin-right": "auto" });
  if (mayGrow) force(element, { height: "auto", "min-height": display === "table" ? 0 : rect.height });
  if (item.isFree) force(element, { position: "relative" });
  item.isFree = false;
  return element;
}

/** Puts a band's layers in lanes that lie over each other, and that each break on their own. */
function inLanes({ top, bottom, members }: Band, left: number, keptHeight: number): HTMLElement {
  const band = box({ display: "flow-root", "break-inside": bottom - top <= keptHeight ? "avoid" : "auto" });
  for (const [index, member] of members.entries()) {
    for (const name of ["break-before", "break-after"]) {
      const value = member.item.element.style.getPropertyValue(name);
      if (value && value !== "auto") force(band, { [name]: value });
      force(member.item.element, { [name]: "auto" });
    }
    const gap = member.rect.top - top > 0.5 ? [box({ height: member.rect.top - top })] : [];
    const lane = band.appendChild(box({}, ...gap, asBlock(member, left)));
    if (index < members.length - 1) force(lane, { float: "left", width: "100%", "margin-right": "-100%" });
  }
  return band;
}

/** The boxes that a flex or a grid box lays out. */
const itemsOf = (parent: Item): Item[] =>
  parent.children.flatMap((each) => (each.style.display === "contents" ? itemsOf(each) : each.isFree ? [] : each));

const hasLooseText = ({ element, children }: Item): boolean =>
  [...element.childNodes].some((node) => node instanceof Text && node.data.trim()) ||
  children.some((each) => each.style.display === "contents" && hasLooseText(each));

/**
 * Measures a box that may break, and returns a function that lays it out as blocks. All boxes are measured before any
 * is changed, as the browser would otherwise lay the frame out again for each.
 *
 * `free` are its free layers that are to flow, with their rects as on the canvas, where its flow starts at `start`.
 */
export function planStack(parent: Item, free: Item[], start: number, keptHeight: number): () => void {
  const { element, style } = parent;
  const isPlain = !/flex|grid/.test(style.display);
  const items = itemsOf(parent);
  if ((isPlain && !free.length) || style.display.includes("table") || (!isPlain && hasLooseText(parent))) {
    return () => {};
  }
  const now = element.getBoundingClientRect();
  const inset = pixels(style, "border-left-width", "padding-left");
  const contentTop = now.top + pixels(style, "border-top-width", "padding-top");
  const laidOut = (isPlain ? [] : items).map((item) => {
    const rect = item.element.getBoundingClientRect();
    const place = boxOf({ ...item, rect });
    return { item, rect: place, bottom: place.bottom };
  });
  // A free layer that lies over the box's own flow stays where it is.
  const flowEnd = items.reduce((lowest, each) => Math.max(lowest, each.rect.bottom, each.reach), start);
  const freed = free
    .filter(({ rect }) => !items.length || rect.top >= flowEnd - 1)
    .map((item) => ({ item, rect: boxOf(item), bottom: Math.max(item.rect.bottom, item.reach) }));

  function append(members: Member[], from: number, left: number): void {
    const bands = bandsOf(members);
    const isInOrder = bands.every((band, index) => band.members.length === 1 && band.members[0] === members[index]);
    let end = from;
    for (const band of bands) {
      for (const { item } of band.members) dropShift(item);
      const [only, second] = band.members;
      const block = only && !second ? asBlock(only, left) : inLanes(band, left, keptHeight);
      force(block, { "margin-top": members === freed ? Math.max(band.top - end, 0) : band.top - end });
      if (!isInOrder || members === freed) element.append(block);
      end = band.bottom;
    }
  }

  return () => {
    for (const { element, style } of parent.children) force(element, { direction: style.direction });
    // An item is a block only while its parent, or its being free, makes it one.
    for (const { item } of [...laidOut, ...freed]) force(item.element, { display: item.style.display });
    if (!isPlain) force(element, { display: "flow-root", "align-content": "normal", "justify-items": "normal" });
    if (!isPlain || !items.length) force(element, { direction: "ltr" });
    append(laidOut, contentTop, now.left + inset);
    append(freed, flowEnd, parent.rect.left + inset);
  };
}

/**
 * Starts a box that may break with an empty free layer. The browser finds where a box lies from its first free layer,
 * and gets that wrong if this comes after a break: all of them would then slide down, over the next page's content.
 */
export function anchorFreeLayers({ element, children }: Item): void {
  if (children.some(({ isFree }) => isFree)) element.prepend(box({ position: "absolute" }));
}

/**
 * Keeps a free layer of a frame where it is on the first page, and cuts it at that page's edges.
 * `page` is that page on the canvas, and `origin` the point from which the frame's free layers are placed.
 */
export function pinToFirstPage(layer: Item, page: DOMRect, origin: DOMPoint): void {
  const place = boxOf(layer);
  const { width, height } = page;
  const area = { position: "absolute", left: page.x - origin.x, top: page.y - origin.y, width, height };
  const window = box({ ...area, contain: "strict", "z-index": layer.style.zIndex });
  force(window, { "mix-blend-mode": layer.style.mixBlendMode });
  dropShift(layer);
  layer.element.replaceWith(window);
  window.append(layer.element);
  force(layer.element, { ...fixedTo(place), position: "absolute", left: place.x - page.x, top: place.y - page.y });
}
