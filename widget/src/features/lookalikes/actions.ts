import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type Action, canEdit } from "../../editor/actions/action";
import type { Args } from "../../editor/calls";
import type { Editor } from "../../editor/editor";
import { useEditor } from "../../editor/panels/context";
import { perEditor } from "../../editor/plugin";

/** How many layers are like the one that is selected, itself included. It is known only while commands are listed. */
const similarCount = perEditor(() => signal<number | undefined>(undefined));

const hasPlainSelection = (editor: Editor) =>
  canEdit(editor) &&
  editor.selection.value.every((id) => !editor.tree.behaviour(id).component && !editor.tree.isFromComponent(id));

/** Counts the layers that are like the selected one, whenever the context menu or the palette opens. */
export function SimilarCounter() {
  const editor = useEditor();
  const isListing = Boolean(editor.ui.contextMenu.value || editor.ui.palette.value);
  const like =
    isListing && editor.selection.value.length === 1 && hasPlainSelection(editor) && editor.selection.value[0];
  useEffect(() => {
    if (!like) return;
    let isCurrent = true;
    void editor.read("find_repeats", { like }, { quiet: true }).then((found) => {
      if (isCurrent && found) similarCount(editor).value = found.repeats[0]?.count ?? 1;
    });
    return () => {
      isCurrent = false;
      similarCount(editor).value = undefined;
    };
  }, [editor, like]);
  return null;
}

async function extract(editor: Editor, args: Args<"extract_components">): Promise<void> {
  const result = await editor.work("Making components", "extract_components", args);
  if (!result) return;
  const [first, second] = result.components;
  const instances = result.components.reduce((sum, each) => sum + each.instances, 0);
  if (!first) return editor.toast("No component was made. Nothing here repeats closely enough.");
  const made = second ? `${result.components.length} components` : `the component “${first.name}”`;
  editor.toast(`Made ${made}, with ${instances} instances. Look in the frame “Components”.`);
}

export const repeatActions: readonly Action[] = [
  {
    id: "extract-component",
    before: "detach-instance",
    label: "Make a component of similar layers",
    category: "System",
    keywords: ["repeated", "instances", "extract", "convert"],
    menu: "system",
    currentLabel(editor) {
      const selected = editor.selection.value.length;
      if (selected > 1) return `Make ${selected} layers instances of one component`;
      const count = similarCount(editor).value;
      if (count === 1) return "Make a component of similar layers (none found)";
      return count ? `Make a component of ${count} similar layers` : undefined;
    },
    enabled: hasPlainSelection,
    run(editor) {
      const ids = [...editor.selection.value];
      return extract(editor, ids.length > 1 ? { ids } : { like: ids[0] });
    },
  },
  {
    id: "extract-all-components",
    before: "detach-instance",
    label: "Make components of all that repeats",
    category: "System",
    keywords: ["similar", "instances", "extract", "convert", "import"],
    currentLabel: (editor) =>
      `Make components of all that repeats ${editor.selection.value.length ? "in this layer" : "on this page"}`,
    enabled: (editor) => !editor.selection.value.length || (editor.selection.value.length === 1 && canEdit(editor)),
    run: (editor) => extract(editor, { nodeId: editor.selection.value[0] ?? editor.page.value }),
  },
];
