import { type Action, canEdit } from "../../actions/action";
import { selectAndReveal } from "../../clipboard/transfer";
import type { Editor } from "../../editor";
import { takesChildren } from "../../placement";
import { isDerived } from "../../slots";
import { descendants } from "../layers/rows";
import { isInsertDialogOpen } from "./ComponentPicker";
import { canChangeMain, commonMain, hasOptions, isLive, mainAround, showOptions } from "./mains";

const selectedMain = (editor: Editor) => commonMain(editor, editor.selection.value);

/** Whether a node is a box of a main, below its top. */
export function canBeSlot(editor: Editor, id: string): boolean {
  const main = mainAround(editor, id);
  return !!main && main !== id && !isDerived(id) && takesChildren(editor, id);
}

/** The first slot of a main has no name, and later ones are named after their layers. */
function freeSlotName(editor: Editor, main: string, layerName: string): string {
  const layers = descendants(editor.tree, [main]).filter((id) => !isDerived(id));
  const taken = new Set(layers.map((id) => editor.tree.node(id)?.slot?.toLowerCase()));
  if (!taken.has("default")) return "default";
  const name = (layerName.toLowerCase().match(/\p{L}[\p{L}\d]*/gu) ?? ["slot"]).slice(0, 3).join("-");
  let free = name;
  for (let count = 2; taken.has(free); count++) free = `${name}-${count}`;
  return free;
}

/** Makes the selected box a slot. Other layers get a frame around them, and become its fallback. */
async function makeSlot(editor: Editor): Promise<void> {
  const ids = editor.editable();
  const [id = ""] = ids;
  const isBox = ids.length === 1 && canBeSlot(editor, id) && !editor.tree.behaviour(id).isGroup;
  const name = freeSlotName(editor, mainAround(editor, id) ?? "", isBox ? (editor.tree.node(id)?.name ?? "") : "");
  if (isBox) return void (await editor.call("set_slot", { nodeId: id, name }));
  const results = await editor.callAll([
    { tool: "group_nodes", args: { ids, name: "Slot", layoutMode: "auto" } },
    { tool: "set_slot", args: { nodeId: "$0.id", name } },
  ]);
  if (results) editor.select([results[0].id]);
}

/** Selects the main of the selected instance, or the layer of it from which the selected layer comes. */
async function goToMain(editor: Editor): Promise<void> {
  const [id = ""] = editor.selection.peek();
  const isInstance = editor.tree.behaviour(id).component === "instance";
  const describe = async (id: string) => (await editor.read("get_node_info", { ids: [id] }))?.nodes[0];
  const main = isInstance && (editor.picture.fieldsOf(id) ?? (await describe(id)))?.componentId;
  const source = main || (id.split("~").at(-1) as string);
  const page = editor.tree.has(source) ? undefined : (await describe(source))?.page;
  const isInLibrary = page && !editor.pages.peek().some((each) => each.id === page.id);
  if (isInLibrary) editor.toast(`Its main is in the library ${page.name}. Edit it in that design.`);
  else editor.goTo(source);
}

export const componentActions: readonly Action[] = [
  {
    id: "insert-component",
    before: "detach-instance",
    label: "Insert component…",
    category: "System",
    keywords: ["assets", "instance", "kit"],
    keys: ["Shift+K"],
    run(editor) {
      isInsertDialogOpen(editor).value = true;
    },
  },
  {
    id: "go-to-main",
    before: "detach-instance",
    label: "Go to main component",
    category: "System",
    menu: "system",
    enabled: (editor) =>
      editor.selection.value.length > 0 && editor.selection.value.every((id) => editor.tree.isFromComponent(id)),
    run: goToMain,
  },
  {
    id: "make-slot",
    before: "detach-instance",
    label: "Make slot",
    category: "System",
    keywords: ["component", "children", "content"],
    menu: "system",
    enabled(editor) {
      const main = selectedMain(editor);
      const isPlainLayer = (id: string) => id !== main && !isDerived(id) && !editor.tree.node(id)?.slot;
      return !!main && isLive(editor) && canEdit(editor) && editor.selection.value.every(isPlainLayer);
    },
    run: makeSlot,
  },
  {
    id: "show-option-grid",
    before: "detach-instance",
    label: "Show all options",
    category: "System",
    keywords: ["variants", "component", "grid"],
    menu: "system",
    enabled(editor) {
      const main = selectedMain(editor) ?? "";
      return Object.values(editor.tree.node(main)?.props ?? {}).some(hasOptions) && canChangeMain(editor, main);
    },
    async run(editor) {
      const grid = await editor.call("show_option_grid", { nodeId: selectedMain(editor) ?? "" });
      if (grid && editor.tree.has(grid.id)) selectAndReveal(editor, [grid.id]);
      else if (grid) editor.goTo(grid.id);
    },
  },
  {
    id: "show-defaults",
    before: "detach-instance",
    label: "Finish editing the option",
    category: "System",
    keywords: ["variant", "default", "done"],
    menu: "system",
    enabled(editor) {
      const main = selectedMain(editor) ?? "";
      return !!editor.tree.node(main)?.shows && canChangeMain(editor, main);
    },
    run: (editor) => showOptions(editor, selectedMain(editor) ?? ""),
  },
];
