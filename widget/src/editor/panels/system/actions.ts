import { type Action, canEdit, hasOneSelected, hasSelection } from "../../actions/action";
import type { ToolCall } from "../../calls";
import { dataOf, pickFiles } from "../../clipboard/files";
import { show } from "../../clipboard/transfer";
import type { Editor, Tab } from "../../editor";
import { ask } from "../controls/Question";
import { downloadSystem } from "../downloads";

const instances = (editor: Editor) =>
  editor.selection.value.filter((id) => editor.version.value && editor.tree.node(id)?.role === "instance");

const showing = (name: Tab, label: string, key: string, keywords: string[] = []): Action => ({
  id: `show-${name}`,
  label,
  category: "View",
  keys: [`Alt+${key}`],
  keywords,
  run(editor) {
    editor.ui.tab.value = { name };
  },
});

/** Each line is a box, or boxes joined by arrows with a label after a colon: `Cart -> Pay: next`. */
function diagramOf(text: string) {
  const names = new Set<string>();
  const edges = text.split("\n").flatMap((line) => {
    const [, chain = line, label] = /^(.*(?:->|→)[^:]*):(.*)$/.exec(line) ?? [];
    const stops = chain.split(/->|→/).flatMap((name) => name.trim() || []);
    for (const name of stops) names.add(name);
    return stops.slice(1).map((to, at) => ({ from: stops[at] as string, to, label: label?.trim() || undefined }));
  });
  const nodes = [...names].map((id) => ({ id, shape: id.endsWith("?") ? ("diamond" as const) : undefined }));
  return { nodes, edges };
}

async function addNote(editor: Editor): Promise<void> {
  const [node = ""] = editor.selection.peek();
  const types = (await editor.read("get_annotation_template", {}))?.template.categories.filter((each) => each.enabled);
  if (!types) return;
  ask(editor, {
    title: `Note on ${editor.tree.node(node)?.name}`,
    fields: [
      { label: "Note", lines: 4, placeholder: "The first line is its title" },
      { label: "Type", options: types.map(({ key, name }) => [key, name]) },
    ],
    confirm: "Add note",
    submit: ([text = "", type]) => editor.call("annotate", { notes: [{ node, text, type }] }),
  });
}

async function importTokens(editor: Editor): Promise<void> {
  const [file] = await pickFiles(".json,.tokens", false);
  const data = file && (await dataOf(editor, file));
  const read = data && (await editor.call("import_design_system", { data }));
  if (read) editor.toast([`Imported ${read.variables} variables.`, ...read.warnings].join("\n"));
}

export const systemActions: readonly Action[] = [
  {
    id: "create-component",
    label: "Create component",
    category: "System",
    keys: ["Mod+Alt+K"],
    menu: "system",
    enabled: (editor) =>
      canEdit(editor) &&
      editor.selection.value.every((id) => !editor.tree.node(id)?.role && !editor.tree.isFromComponent(id)),
    run(editor) {
      const ids = editor.editable();
      const group: ToolCall[] = ids.length > 1 ? [{ tool: "group_nodes", args: { ids, name: "Component" } }] : [];
      const nodeId = group.length ? "$0.id" : (ids[0] as string);
      return editor.callAll([...group, { tool: "create_component", args: { nodeId } }]).then((results) => {
        if (results) editor.select([(results[0] as { id: string }).id]);
      });
    },
  },
  {
    id: "detach-instance",
    label: "Detach instance",
    category: "System",
    keys: ["Mod+Alt+B"],
    menu: "system",
    enabled: (editor) => instances(editor).length > 0,
    run: (editor) => editor.call("detach_instance", { ids: instances(editor) }),
  },
  {
    id: "reset-instance",
    label: "Reset overrides",
    category: "System",
    enabled: (editor) => canEdit(editor) && editor.selection.value.every((id) => editor.tree.isFromComponent(id)),
    run: (editor) => editor.call("reset_instance", { ids: [...editor.selection.value] }),
  },
  {
    id: "extract-variables",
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
    id: "add-note",
    label: "Add note…",
    category: "System",
    keys: ["N"],
    keywords: ["annotate", "comment"],
    menu: "system",
    enabled: hasOneSelected,
    run: addNote,
  },
  {
    id: "notes",
    label: "Show notes",
    category: "View",
    keys: ["Shift+N"],
    checked: (editor) => editor.ui.notesVisible.value,
    run(editor) {
      editor.ui.notesVisible.value = !editor.ui.notesVisible.value;
      editor.painter.notes.show(editor.ui.notesVisible.value ? () => true : null);
    },
  },
  {
    id: "connect",
    label: "Connect",
    category: "System",
    keys: ["Shift+L"],
    keywords: ["arrow", "line", "flow"],
    menu: "system",
    enabled: (editor) => hasSelection(editor) && editor.selection.value.length === 2,
    async run(editor) {
      const [fromId = "", toId = ""] = editor.selection.value;
      const made = await editor.call("connect_nodes", { fromId, toId });
      if (made) editor.select([made.id]);
    },
  },
  {
    id: "create-diagram",
    label: "Create diagram…",
    category: "System",
    keywords: ["flowchart", "graph"],
    run: (editor) =>
      ask(editor, {
        title: "New diagram",
        hint: "One path a line, with a label after a colon. A question becomes a diamond.",
        fields: [
          { label: "Steps", lines: 6, placeholder: "Cart -> Signed in?\nSigned in? -> Pay: yes" },
          { label: "Direction", options: ["down", "right"].map((way) => [way, way === "down" ? "Down" : "Right"]) },
          { label: "Look", options: ["clean", "sketch"].map((is) => [is, is === "clean" ? "Clean" : "Hand-drawn"]) },
        ],
        confirm: "Create",
        async submit([text = "", direction, style]) {
          const look = { direction: direction as "down", style: style as "clean" };
          const made = await editor.call("create_diagram", { ...diagramOf(text), ...look });
          show(editor, made ? [made.id] : []);
          return made;
        },
      }),
  },
  { id: "import-tokens", label: "Import design tokens…", category: "File", run: importTokens },
  { id: "export-tokens", label: "Export design tokens", category: "File", run: (e) => downloadSystem(e, "tokens") },
  { id: "export-system", label: "Export design system", category: "File", run: (e) => downloadSystem(e, "package") },
  showing("layers", "Show layers", "1"),
  showing("system", "Show variables and components", "2", ["libraries", "assets"]),
  showing("notes", "List notes", "3"),
  showing("lint", "Lint this page", "4", ["check", "contrast", "accessibility"]),
];
