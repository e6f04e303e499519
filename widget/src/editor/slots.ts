// Finds the slots of instances, and the area in which each takes a drop.
import type { Editor } from "./editor";
import { end, minus, overlaps, type Rect, shifted } from "./geometry";
import { perEditor } from "./plugin";
import type { Tree } from "./tree";

/** A slot of an instance on the open page. */
export interface SlotArea {
  id: string;
  instance: string;
  /** Whether it has no content. It may show its fallback then. */
  isEmpty: boolean;
  /** In the world. It is never too small to aim at. */
  rect: Rect;
}

/** The least width and height of an area, in screen pixels, as far as a third of its instance allows. */
const MIN_PIXELS = 22;

/** Whether a node is one of an instance's layers, which come from its main. What fills a slot is not. */
export const isDerived = (id: string): boolean => id.includes("~");

/** The outermost instance that a layer comes from. Any other node gives its own id. */
export const instanceOf = (id: string): string => id.split("~")[0] as string;

/** The layers of an instance, in document order, without what fills its slots. */
export function layersOf(tree: Tree, instance: string): string[] {
  const below = (id: string): string[] =>
    tree.children(id).flatMap((child) => (child.startsWith(`${instance}~`) ? [child, ...below(child)] : []));
  return below(instance);
}

/** The slots of an instance. Any other node has none. */
export const slotsOf = (tree: Tree, instance: string): string[] =>
  layersOf(tree, instance).filter((id) => tree.node(id)?.slot);

/** The slot that takes what is put into an instance: the one without a name, or else the first. */
export function mainSlotOf(tree: Tree, instance: string): string | undefined {
  const slots = slotsOf(tree, instance);
  return slots.find((id) => tree.node(id)?.slot === "default") ?? slots[0];
}

const lastMeasured = perEditor(() => ({ key: "", areas: [] as readonly SlotArea[] }));

/** The areas of the page's slots that are not hidden, outer ones first. The list stays the same until nodes move. */
export function slotAreas(editor: Editor): readonly SlotArea[] {
  const last = lastMeasured(editor);
  const key = `${editor.layout.peek()} ${editor.camera.peek().zoom}`;
  if (key !== last.key) Object.assign(last, { key, areas: measureAreas(editor) });
  return last.areas;
}

function measureAreas(editor: Editor): SlotArea[] {
  const { tree, painter } = editor;
  const slots = [...painter.nodes.values()].filter(({ id, slot }) => slot && isDerived(id));
  const depthOf = (id: string) => tree.lineage(id).length;
  const instances = [...new Set(slots.map(({ id }) => instanceOf(id)))].sort((a, b) => depthOf(a) - depthOf(b));
  const hasSize = (rect: Rect | null) => !!rect?.width && !!rect.height;
  const sizeless = slots.map(({ id }) => id).filter((id) => !hasSize(painter.rect(id)));
  const offsets = probe(editor, sizeless);

  return instances.flatMap((instance) => {
    const around = painter.rect(instance);
    if (!around) return [];
    const least = Math.min(MIN_PIXELS / editor.camera.peek().zoom, Math.max(around.width, around.height, 24) / 3);
    const areas: SlotArea[] = [];
    for (const id of slotsOf(tree, instance)) {
      const offset = offsets.get(id);
      const own = painter.rect(id);
      const found = offset ? shifted(offset, around) : hasSize(own) && own;
      if (!found) continue;
      const rect = grown(found, least);
      // Slots with no size can lie on one spot, and each needs an area of its own.
      for (const other of offset ? areas : []) if (overlaps(other.rect, rect)) rect.y = end(other.rect, "y");
      areas.push({ id, instance, rect, isEmpty: tree.children(id).every(isDerived) });
    }
    return areas;
  });
}

/**
 * Finds where content would start in slots that have no size, from the corner of each one's instance. An empty element
 * is put into each for one layout, so that the browser says, and nothing moves on screen.
 */
function probe({ painter }: Editor, slots: readonly string[]): Map<string, Rect> {
  const probes = slots.flatMap((id) => {
    const slot = painter.element(id);
    return slot ? { id, element: slot.appendChild(slot.ownerDocument.createElement("div")) } : [];
  });
  const offsets = new Map<string, Rect>();
  for (const { id, element } of probes) {
    const [own, start, around] = [painter.rect(id), painter.measure(element), painter.rect(instanceOf(id))];
    const rect = own?.width || own?.height ? own : start;
    if (start && rect && around) offsets.set(id, { ...rect, ...minus(rect, around) });
  }
  for (const { element } of probes) element.remove();
  return offsets;
}

/** A rect that is at least so wide and so high, about the same centre. */
function grown(rect: Rect, least: number): Rect {
  const [width, height] = [Math.max(rect.width, least), Math.max(rect.height, least)];
  return { x: rect.x - (width - rect.width) / 2, y: rect.y - (height - rect.height) / 2, width, height };
}
