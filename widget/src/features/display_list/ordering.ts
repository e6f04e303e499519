// Puts what a stacking context paints into paint order, and then into groups that follow the layers.
import type { GroupItem, RoundedRect } from "../../generated/queries";
import { type Effects, filtered } from "./effects";
import { type Area, holds, type Item, intersection, isEmpty, overlaps, reachOf, union } from "./geometry";
import type { Box } from "./survey";

/** The steps in which CSS paints a stacking context. */
export const PHASE = { own: 0, below: 1, blocks: 2, floats: 3, inlines: 4, outlines: 5, above: 6 };

export type Clips = ReadonlyMap<Box, RoundedRect>;

export interface Entry {
  item: Item;
  /** The element in whose group it belongs. */
  owner: Box;
  /** Entries are painted in the order of their keys, compared number by number. */
  key: number[];
  /** The elements around it whose overflow cuts it. */
  clips: Clips;
}

const CELL = 256;
const MAX_CELLS = 64;

function compareKeys(a: number[], b: number[]): number {
  const at = a.findIndex((part, index) => part !== b[index]);
  return at < 0 ? a.length - b.length : (a[at] as number) - (b[at] ?? -Infinity);
}

/** The cells of a coarse grid that an area touches. The grid wraps around, so a huge area has a limited number. */
function cellsOf([x, y, width, height]: Area): number[] {
  const along = (start: number, size: number) => {
    const first = Math.floor(start / CELL);
    const count = Math.min(Math.floor((start + size) / CELL) - first + 1, MAX_CELLS);
    return Array.from({ length: count }, (_, step) => (first + step) & (MAX_CELLS - 1));
  };
  return along(y, height).flatMap((row) => along(x, width).map((column) => row * MAX_CELLS + column));
}

export const seenPart = (area: Area, clips: Clips) =>
  [...clips.values()].reduce((seen, { rect }) => intersection(seen, rect), area);

/**
 * Sorts entries that are in document order. CSS paints all backgrounds before any text, which would tear every layer
 * apart. So an entry keeps its place, unless it has to be painted over one that comes later.
 */
function sorted(entries: Entry[]): Entry[] {
  const places = entries.map((entry, place) => ({ entry, place, seen: seenPart(reachOf(entry.item), entry.clips) }));
  const painted = places.filter(({ seen }) => !isEmpty(seen)).sort((a, b) => compareKeys(a.entry.key, b.entry.key));
  const grid = new Map<number, typeof places>();
  for (const each of painted) {
    for (const cell of cellsOf(each.seen)) {
      const under = grid.get(cell) ?? [];
      for (const other of under)
        if (other.place > each.place && overlaps(other.seen, each.seen)) each.place = other.place;
      under.push(each);
      grid.set(cell, under);
    }
  }
  return painted.sort((a, b) => a.place - b.place).map(({ entry }) => entry);
}

export function group(layer: number, items: Item[], effects: Effects = {}): GroupItem {
  let bounds = filtered(union(items.map(reachOf)), effects.filters);
  if (effects.clip && "rect" in effects.clip) bounds = intersection(bounds, effects.clip.rect);
  return { kind: "group", layer, bounds, items, ...effects };
}

/** Items within a clip, which is left out if it cuts nothing. */
export function clipped(layer: number, items: Item[], clip: RoundedRect): Item[] {
  return items.every((item) => holds(clip, reachOf(item))) ? items : [group(layer, items, { clip })];
}

/**
 * Those of the clips around a stacking context that cut all its entries. What is positioned can escape a clip, which
 * is then put on each of the other entries instead.
 */
export function sharedClips(around: Clips, entries: Entry[]): Clips {
  const shared = new Map([...around].filter(([box]) => entries.every(({ clips }) => clips.has(box))));
  for (const [box, clip] of around) {
    if (shared.has(box)) continue;
    for (const entry of entries)
      if (entry.clips.has(box)) entry.item = clipped(box.index, [entry.item], clip)[0] as Item;
  }
  return shared;
}

/** A group that is being filled: that of a layer, or that of its clip. */
interface Open {
  box: Box;
  clip?: RoundedRect;
  items: Item[];
}

/** The groups around an entry within a stacking context, from the outside in. */
function pathTo({ owner, clips }: Entry, root: Box, isNamed: (box: Box) => boolean): Open[] {
  const path: Open[] = [];
  for (let box: Box | undefined = owner; box; box = box === root ? undefined : box.parent) {
    const clip = clips.get(box);
    if (clip) path.push({ box, clip, items: [] });
    if (box !== root && isNamed(box)) path.push({ box, items: [] });
  }
  return path.reverse();
}

/** In other programs a clip keeps what is in it from blending with what is behind, so the blend goes outside it. */
function blendOutsideClips(entry: Entry, path: Open[]): [Item, Open[]] {
  const { item } = entry;
  if (item.kind !== "group" || !item.blend) return [item, path];
  const { blend, ...plain } = item;
  const cut = path.reduceRight(
    (items: Item[], { box, clip }) => (clip ? clipped(box.index, items, clip) : items),
    [plain],
  );
  return [cut[0] === plain ? item : group(item.layer, cut, { blend }), path.filter(({ clip }) => !clip)];
}

/** The items of a stacking context, from its entries in document order. */
export function arranged(entries: Entry[], root: Box, isNamed: (box: Box) => boolean): Item[] {
  const top: Item[] = [];
  const open: Open[] = [];
  const closeTo = (depth: number) => {
    while (open.length > depth) {
      const { box, clip, items } = open.pop() as Open;
      const into = open.at(-1)?.items ?? top;
      for (const item of clip ? clipped(box.index, items, clip) : [group(box.index, items)]) into.push(item);
    }
  };
  for (const entry of sorted(entries)) {
    const [item, path] = blendOutsideClips(entry, pathTo(entry, root, isNamed));
    const differs = open.findIndex(({ box, clip }, depth) => box !== path[depth]?.box || clip !== path[depth]?.clip);
    if (differs >= 0) closeTo(differs);
    open.push(...path.slice(open.length));
    (open.at(-1)?.items ?? top).push(item);
  }
  closeTo(0);
  return top;
}
