import type { Editor } from "../editor";
import { type Action, canEdit, hasOneSelected, hasSelection } from "./action";

const everySelected = (editor: Editor, flag: "hidden" | "locked") =>
  editor.version.value > 0 && editor.selection.value.every((id) => editor.tree.node(id)?.[flag]);

export const editActions: readonly Action[] = [
  {
    id: "undo",
    label: "Undo",
    category: "Edit",
    keys: ["Mod+Z"],
    repeats: true,
    run: (editor) => editor.call("undo", { page: editor.page.value }),
  },
  {
    id: "redo",
    label: "Redo",
    category: "Edit",
    keys: ["Mod+Shift+Z", "Mod+Y"],
    repeats: true,
    run: (editor) => editor.call("redo", { page: editor.page.value }),
  },
  {
    id: "duplicate",
    label: "Duplicate",
    category: "Edit",
    keywords: ["clone"],
    keys: ["Mod+D"],
    repeats: true,
    menu: "clipboard",
    enabled: canEdit,
    async run(editor) {
      const copies = await editor.call("duplicate_nodes", { ids: editor.editable(), instances: true });
      if (copies) editor.select(copies.newIds);
    },
  },
  {
    id: "delete",
    label: "Delete",
    category: "Edit",
    keywords: ["remove"],
    keys: ["Delete", "Backspace"],
    menu: "clipboard",
    enabled: (editor) => hasSelection(editor) || !!editor.selectedGuide.value,
    run(editor) {
      const guide = editor.selectedGuide.value;
      editor.selectedGuide.value = null;
      if (guide) return editor.call("delete_guides", { ids: [guide] });
      // Locked nodes are named too when there are no others, so that the refusal explains why nothing happens.
      return editor.call("delete_nodes", { ids: canEdit(editor) ? editor.editable() : [...editor.selection.value] });
    },
  },
  {
    id: "rename",
    label: "Rename",
    category: "Edit",
    keys: ["F2", "Mod+R"],
    menu: "state",
    enabled: hasOneSelected,
    run(editor) {
      editor.ui.renaming.value = editor.selection.value[0] ?? null;
    },
  },
  {
    id: "toggle-visible",
    label: "Show or hide",
    category: "Edit",
    keywords: ["visibility"],
    keys: ["Mod+Shift+H"],
    menu: "state",
    enabled: hasSelection,
    run: (editor) =>
      editor.call("set_visibility", { ids: [...editor.selection.value], visible: everySelected(editor, "hidden") }),
  },
  {
    id: "toggle-locked",
    label: "Lock or unlock",
    category: "Edit",
    keys: ["Mod+Shift+L"],
    menu: "state",
    enabled: hasSelection,
    run: (editor) =>
      editor.call("set_locked", { ids: [...editor.selection.value], locked: !everySelected(editor, "locked") }),
  },
];
