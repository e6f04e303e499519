// Adds instances: at the selection, or where a component is dragged to.
import { signal } from "@preact/signals";
import { type Destination, destinationOfSelection } from "../../clipboard/insert";
import { selectAndReveal } from "../../clipboard/transfer";
import type { Editor } from "../../editor";
import { centre, holds, minus, type Point, type Rect } from "../../geometry";
import { placesFreely } from "../../measure";
import { creationArgs, Placer } from "../../placement";
import { perEditor } from "../../plugin";
import { drag } from "../controls/drag";
import { picturesOf } from "./Picture";

const DRAG_PIXELS = 4;

/** The component that is held over the canvas, and the world rect that it would take. */
export const heldComponent = perEditor(() => signal<{ id: string; rect: Rect } | undefined>(undefined));

/** The world rect of a new instance that is centred on a point. Until there is a picture, it has no size. */
function rectAround(editor: Editor, componentId: string, at: Point): Rect {
  const { width = 0, height = 0 } = picturesOf(editor).of(componentId).peek()?.image ?? {};
  return { ...minus(at, { x: width / 2, y: height / 2 }), width, height };
}

async function create(editor: Editor, componentId: string, { place, at }: Destination): Promise<string[]> {
  if (!editor.mayPlace()) return [];
  const { where, position } = creationArgs(editor, place, at);
  const made = await editor.call("create_instance", { componentId, ...where, ...position });
  return made?.ids ?? [];
}

/** Adds an instance in a slot, or else in or after the selection. A component never goes into its own main. */
export async function insertComponent(editor: Editor, componentId: string, slot?: string): Promise<void> {
  const { place } = slot ? { place: { parent: slot } } : destinationOfSelection(editor, [componentId]);
  const frame = placesFreely(editor, place.parent) && editor.painter.rect(place.parent);
  const at = frame ? rectAround(editor, componentId, centre(frame)) : undefined;
  selectAndReveal(editor, await create(editor, componentId, { place, at }));
}

/** Follows a press on a component. `onStart` hears that it has become a drag, and is no click. */
export function dragComponent(editor: Editor, componentId: string, press: PointerEvent, onStart: () => void): void {
  const placer = new Placer(editor);
  const held = heldComponent(editor);
  let at: Point | undefined;
  const stop = () => {
    held.value = undefined;
    editor.feedback.value = {};
  };
  drag(press, {
    slack: DRAG_PIXELS,
    move({ clientX: x, clientY: y }) {
      onStart();
      at = holds(editor.stage.getBoundingClientRect(), { x, y }) ? editor.worldAt({ x, y }) : undefined;
      held.value = at && { id: componentId, rect: rectAround(editor, componentId, at) };
      editor.feedback.value = at ? { busy: true, ...placer.feedbackAt(at) } : {};
    },
    cancel: stop,
    async end() {
      stop();
      if (!at) return;
      editor.viewport.hold();
      editor.focus();
      const ids = await create(editor, componentId, { place: placer.at(at), at: rectAround(editor, componentId, at) });
      if (ids.length) editor.select(ids);
    },
  });
}
