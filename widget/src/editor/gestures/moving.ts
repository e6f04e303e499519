import type { ToolCall } from "../calls";
import type { Editor } from "../editor";
import { AXES, minus, type Point, shifted, tidy } from "../geometry";
import { flowChildren, pixels } from "../measure";
import { type Place, Placer } from "../placement";
import { Preview } from "../preview";
import { Snapper, snappedMove } from "../snapping";
import type { Gesture, Pointer } from "./gesture";

/** Drags the selection: to a position, into another box, or to a place in a flow. Alt drags a copy. */
export function moving(editor: Editor, start: Pointer): Gesture | undefined {
  const { tree } = editor;
  const ids = editor.editable();
  const bounds = editor.bounds(ids);
  if (!bounds) return undefined;

  const home = tree.parent(ids[0] as string);
  // A group follows its contents, so a node leaves it only by leaving the frame around it.
  const around = [...tree.lineage(home), editor.page.peek()];
  const homes = around.slice(0, around.findIndex((id) => !tree.behaviour(id).isGroup) + 1);
  const allFree = ids.every((id) => tree.isFree(id));
  // Measured now, since the preview will move the nodes.
  const flow = allFree ? [] : flowChildren(editor, home).map(({ id }) => id);
  const shown = flow.filter((id) => ids.includes(id));
  const inOrder = shown.length === ids.length ? shown : ids;
  const hasShapes = ids.some((id) => tree.isShape(id));
  const placer = new Placer(editor, ids, bounds);
  const startedOver = placer.at(start.at).parent;
  const preview = new Preview(editor);
  const snappers = new Map<string, Snapper>();
  let drop: { place?: Place; by: Point } = { by: { x: 0, y: 0 } };
  let copies = false;
  let lifted = false;

  /** Nothing, when free nodes stay in their parents. Those that began over another box do not fall into it. */
  const placeFor = ({ at, space }: Pointer): Place | undefined => {
    if (hasShapes) return undefined;
    const place = space ? placer.within(home, at) : placer.at(at);
    return allFree && (homes.includes(place.parent) || place.parent === startedOver) ? undefined : place;
  };

  return {
    scrolls: true,
    move(pointer) {
      if (pointer.alt !== copies) {
        copies = pointer.alt;
        preview.end();
        lifted = false;
        if (copies) for (const id of ids) preview.leaveCopy(id);
      }
      const place = placeFor(pointer);
      const parent = place?.parent ?? home;
      if (parent !== home && !lifted) for (const id of ids) preview.lift(id);
      lifted ||= parent !== home;

      const wanted = minus(pointer.at, start.at);
      const target = place && tree.has(parent) ? parent : undefined;
      const slots = hasShapes || pointer.space ? [] : placer.slots();
      if (place?.mark) {
        drop = { place, by: wanted };
        editor.feedback.value = { busy: true, target, slots, insertion: place.mark };
      } else {
        const snapper = snappers.get(parent) ?? new Snapper(editor, parent, ids);
        snappers.set(parent, snapper);
        const axes = pointer.shift ? ([Math.abs(wanted.x) > Math.abs(wanted.y) ? "x" : "y"] as const) : AXES;
        drop = { place, by: snappedMove(snapper, bounds, wanted, axes, pointer.mod) };
        const rect = shifted(bounds, drop.by);
        const alignments = pointer.mod ? [] : snapper.alignments(rect);
        editor.feedback.value = { busy: true, target, slots, alignments, distances: snapper.distances(rect) };
      }
      for (const id of ids) {
        preview.shift(id, drop.by);
        preview.style(id, place?.mark ? { opacity: 0.6 } : {});
      }
    },
    up() {
      const left = inOrder.filter((id) => tree.has(id));
      const stays = !copies && drop.place?.mark && drop.place.parent === home && isThere(flow, left, drop.place);
      if (left.length && !stays) preview.endWith(commit(editor, left, drop.place, drop.by, copies));
      else preview.end();
    },
    cancel: () => preview.end(),
  };
}

async function commit(editor: Editor, ids: string[], place: Place | undefined, by: Point, copies: boolean) {
  if (!copies && !place && !by.x && !by.y) return;
  const delta = { dx: tidy(by.x), dy: tidy(by.y) };
  const moves = ids.map((id, index) => ({
    id: copies ? `$0.newIds.${index}` : id,
    ...(place?.before ? { before: place.before } : place && { parentId: place.parent }),
    ...(place?.mark ? {} : delta),
  }));
  const move: ToolCall = { tool: "move_nodes", args: { moves, visibleOrder: !!place?.mark } };
  if (!copies) return void (await editor.callAll([move]));
  const results = await editor.callAll([...duplicationInPlace(editor, ids), move]);
  if (results) editor.select(results[0].ids);
}

/** The copy of a top-level node lands beside it, and is brought back so that the drag's distance holds. */
function duplicationInPlace(editor: Editor, ids: string[]): [ToolCall<"duplicate_nodes">, ...ToolCall[]] {
  const moves = ids.flatMap((id, index) => {
    const stage = !editor.tree.has(editor.tree.parent(id)) && editor.painter.element(id)?.parentElement;
    if (!stage) return [];
    const [x, y] = getComputedStyle(stage).translate.split(" ");
    return { id: `$0.newIds.${index}`, x: pixels(x), y: pixels(y) };
  });
  const duplicate: ToolCall = { tool: "duplicate_nodes", args: { ids, instances: true } };
  return moves.length ? [duplicate, { tool: "move_nodes", args: { moves } }] : [duplicate];
}

function isThere(flow: string[], ids: string[], { before }: Place): boolean {
  const stop = before ? flow.indexOf(before) : flow.length;
  return ids.every((id, index) => flow[stop - ids.length + index] === id);
}
