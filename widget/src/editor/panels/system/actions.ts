import { type Action, canEdit, showTabAction } from "../../actions/action";
import type { ToolCall } from "../../calls";
import type { Editor } from "../../editor";

const instances = (editor: Editor) =>
  editor.selection.value.filter((id) => editor.version.value && editor.tree.behaviour(id).component === "instance");

export const systemActions: readonly Action[] = [
  {
    id: "create-component",
    before: "show-layers",
    label: "Create component",
    category: "System",
    keys: ["Mod+Alt+K"],
    menu: "system",
    enabled: (editor) =>
      canEdit(editor) &&
      editor.selection.value.every((id) => {
        const isPlain = !editor.tree.node(id)?.role || editor.tree.behaviour(id).isGroup;
        return isPlain && !editor.tree.isFromComponent(id);
      }),
    run(editor) {
      const ids = editor.editable();
      const group: ToolCall<"group_nodes">[] =
        ids.length > 1 ? [{ tool: "group_nodes", args: { ids, name: "Component" } }] : [];
      const nodeId = group.length ? "$0.id" : (ids[0] as string);
      return editor.callAll([...group, { tool: "create_component", args: { nodeId } }]).then((results) => {
        if (results) editor.select([results[0].id]);
      });
    },
  },
  {
    id: "detach-instance",
    before: "show-layers",
    label: "Detach instance",
    category: "System",
    keys: ["Mod+Alt+B"],
    menu: "system",
    enabled: (editor) => instances(editor).length > 0,
    run: (editor) => editor.call("detach_instance", { ids: instances(editor) }),
  },
  {
    id: "reset-instance",
    before: "show-layers",
    label: "Reset overrides",
    category: "System",
    enabled: (editor) => canEdit(editor) && editor.selection.value.every((id) => editor.tree.isFromComponent(id)),
    run: (editor) => editor.call("reset_instance", { ids: [...editor.selection.value] }),
  },
  {
    id: "extract-variables",
    before: "show-layers",
    label: "Extract variables",
    category: "System",
    keywords: ["tokens", "colours", "dark mode"],
    async run(editor) {
      const nodeId = editor.selection.value.length === 1 ? editor.selection.value[0] : undefined;
      const found = await editor.call("extract_variables", { nodeId: nodeId ?? editor.page.value });
      if (found) editor.toast(found.count ? `Bound to ${found.count} variables.` : "There is nothing to extract.");
    },
  },
  {
    id: "extract-styles",
    before: "show-layers",
    label: "Extract text and effect styles",
    category: "System",
    keywords: ["typography", "shadows"],
    async run(editor) {
      const nodeId = editor.selection.value.length === 1 ? editor.selection.value[0] : undefined;
      const found = await editor.call("extract_shared_styles", { nodeId: nodeId ?? editor.page.value });
      const done = found?.count === 1 ? "Applied 1 style." : `Applied ${found?.count} styles.`;
      if (found) editor.toast(found.count ? done : "No layers without a style share their typography or effects.");
    },
  },
  showTabAction("system", {
    label: "Show variables and components",
    keys: ["Alt+2"],
    keywords: ["libraries", "assets", "styles"],
  }),
];
