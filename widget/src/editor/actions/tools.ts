import { pickFiles } from "../clipboard/files";
import { destinationOfSelection, insertFiles } from "../clipboard/insert";
import { show } from "../clipboard/transfer";
import type { Tool } from "../editor";
import type { Action } from "./action";

const tool = (name: Tool, label: string, keys: string[], keywords: string[]): Action => ({
  id: `tool-${name}`,
  label,
  category: "Tools",
  keys,
  keywords,
  checked: (editor) => editor.tool.value === name,
  run(editor) {
    editor.tool.value = name;
  },
});

export const toolActions: readonly Action[] = [
  tool("select", "Select", ["V"], ["move", "pointer"]),
  tool("hand", "Hand", ["H"], ["pan", "scroll"]),
  tool("box", "Box", ["R", "F"], ["rectangle", "frame", "draw"]),
  tool("text", "Text", ["X"], ["type", "write"]),
  {
    id: "place-image",
    label: "Place image…",
    category: "Tools",
    keys: ["Mod+Shift+K"],
    keywords: ["picture", "photo", "upload", "svg"],
    run: async (editor) => show(editor, await insertFiles(editor, await pickFiles(), destinationOfSelection(editor))),
  },
  {
    id: "import-file",
    label: "Import HTML, SVG or a packed design…",
    category: "File",
    keywords: ["open", "upload", "zip"],
    async run(editor) {
      const files = await pickFiles(".html,.htm,.svg,.zip");
      show(editor, await insertFiles(editor, files, { place: { parent: editor.page.value } }));
    },
  },
];
