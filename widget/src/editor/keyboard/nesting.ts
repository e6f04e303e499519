// Moves layers into and out of boxes, as a drag in the layer list does.
import { type Action, canEdit } from "../actions/action";
import type { Editor } from "../editor";
import { takesChildren } from "../placement";
import { instanceOf, isDerived, mainSlotOf, slotsOf } from "../slots";

/**
 * The nearest shown box among the siblings before the selection, or else among those after it. An instance stands for
 * its slot. In a slot with no such box, it is the instance's next slot.
 */
function neighbouringBox(editor: Editor): string | undefined {
  const ids = editor.editable();
  const siblings = editor.tree.siblings(ids[0] ?? "");
  const index = siblings.indexOf(ids[0] ?? "");
  const nearestFirst = [...siblings.slice(0, index).reverse(), ...siblings.slice(index + 1)];
  const parent = editor.tree.parent(ids[0] ?? "");
  const slots = slotsOf(editor.tree, instanceOf(parent));
  const at = slots.indexOf(parent);
  const otherSlots = at < 0 ? [] : [...slots.slice(at + 1), ...slots.slice(0, at)];
  const shown = nearestFirst.filter((id) => !ids.includes(id) && !editor.tree.node(id)?.hidden);
  const boxes = [...shown.map((id) => mainSlotOf(editor.tree, id) ?? id), ...otherSlots];
  return boxes.find((id) => takesChildren(editor, id));
}

const nested = (editor: Editor) => editor.editable().filter((id) => editor.tree.has(editor.tree.parent(id)));

export const nestingActions: readonly Action[] = [
  {
    id: "move-into-box",
    label: "Move into the neighbouring box",
    category: "Arrange",
    keywords: ["nest", "indent", "parent"],
    keys: ["Alt+]"],
    enabled: (editor) => canEdit(editor) && !!neighbouringBox(editor),
    run(editor) {
      const parentId = neighbouringBox(editor);
      return editor.call("move_nodes", { moves: editor.editable().map((id) => ({ id, parentId })) });
    },
  },
  {
    id: "move-out-of-box",
    label: "Move out of its box",
    category: "Arrange",
    keywords: ["unnest", "outdent", "parent"],
    keys: ["Alt+["],
    enabled: (editor) => canEdit(editor) && nested(editor).length > 0,
    run(editor) {
      // From the last, since each goes straight after its box.
      const lastFirst = nested(editor).reverse();
      const boxOf = (id: string) => (isDerived(id) ? editor.tree.parent(id) : instanceOf(editor.tree.parent(id)));
      return editor.call("move_nodes", { moves: lastFirst.map((id) => ({ id, after: boxOf(id) })) });
    },
  },
];
