import type { Editor } from "../../editor/editor";
import { register } from "../../editor/tables";

async function addStarterKit(editor: Editor): Promise<void> {
  editor.showTab("system");
  const added = await editor.call("add_starter_kit", {});
  if (!added) return;
  editor.toasts.show({
    kind: "info",
    text: added.ids.length
      ? "Added the starter kit. Drag its components onto the canvas."
      : "The starter kit is here already.",
    buttons: [{ label: "Show its page", run: () => editor.showPage(added.pageId) }],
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
      run: addStarterKit,
    },
  ],
  menuEntries: [{ id: "add-starter-kit", place: "components", icon: "component", startsGroup: true }],
});
