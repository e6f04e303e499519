import type { Editor } from "../../editor/editor";
import { register } from "../../editor/tables";

async function addStarterKit(editor: Editor, restore = false): Promise<void> {
  editor.showTab("system");
  const added = await editor.call("add_starter_kit", { restore });
  if (!added) return;
  const { ids, pageId } = added;
  const isUnchanged = !restore && !ids.length;
  const done = restore ? "The starter kit is complete." : "Added the starter kit. Drag its components onto the canvas.";
  editor.toasts.show({
    kind: "info",
    text: isUnchanged ? "The starter kit is here already." : done,
    buttons: [
      ...(isUnchanged ? [{ label: "Restore deleted parts", run: () => addStarterKit(editor, true) }] : []),
      ...(pageId ? [{ label: "Show its page", run: () => editor.showPage(pageId) }] : []),
    ],
  });
}

register({
  actions: [
    {
      id: "add-starter-kit",
      before: "detach-instance",
      label: "Add the starter kit",
      category: "System",
      keywords: ["components", "library", "buttons", "forms"],
      run: (editor) => addStarterKit(editor),
    },
  ],
  menuEntries: [{ id: "add-starter-kit", place: "components", icon: "component", startsGroup: true }],
});
