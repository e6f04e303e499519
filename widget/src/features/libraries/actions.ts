import type { Action } from "../../editor/actions/action";
import { dataOf, pickFiles } from "../../editor/clipboard/files";
import type { Editor } from "../../editor/editor";
import { savePacked } from "../../editor/panels/downloads";

async function importTokens(editor: Editor): Promise<void> {
  const [file] = await pickFiles(".json,.json5,.jsonc,.tokens,.css", false);
  const data = file && (await dataOf(editor, file));
  const read = data && (await editor.call("import_design_system", { data }));
  if (!read) return;
  const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
  const styles = read.styles ? ` and ${counted(read.styles, "style")}` : "";
  editor.toast(`Imported ${counted(read.variables, "variable")}${styles}.`);
}

async function downloadSystem(editor: Editor, format: "tokens" | "package"): Promise<void> {
  savePacked(await editor.read("export_design_system", { format, save: false }));
}

export const libraryActions: readonly Action[] = [
  { id: "import-tokens", before: "show-layers", label: "Import design tokens…", category: "File", run: importTokens },
  {
    id: "export-tokens",
    before: "show-layers",
    label: "Export design tokens",
    category: "File",
    run: (editor) => downloadSystem(editor, "tokens"),
  },
  {
    id: "export-system",
    before: "show-layers",
    label: "Export design system",
    category: "File",
    run: (editor) => downloadSystem(editor, "package"),
  },
];
