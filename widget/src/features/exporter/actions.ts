import { type Action, hasOneSelected, hasSelection } from "../../editor/actions/action";
import { copyText } from "../../editor/clipboard/write";
import { downloadDesign, downloadNodes, type Format } from "./downloads";

const copyAsCode = (framework: "html" | "react" | "solid", name: string): Action => ({
  id: `copy-${framework}`,
  before: "copy-png",
  label: `Copy as ${name}`,
  category: "Clipboard",
  keywords: ["code", "export"],
  menu: "copyAs",
  enabled: hasOneSelected,
  run(editor) {
    const component = editor.read("get_component", { nodeId: editor.selection.value[0] as string, framework });
    const code = component.then((result) => result?.code);
    return copyText(editor, code, `as ${name}`);
  },
});

const exportAs = (label: string, format: Format, keys?: string[]): Action => ({
  id: `export-${label.toLowerCase()}`,
  before: "create-component",
  label: `Export as ${label}`,
  category: "File",
  keywords: ["download", "save"],
  keys,
  enabled: hasSelection,
  run: (editor) => downloadNodes(editor, editor.selection.value, format),
});

export const exporterActions: readonly Action[] = [
  copyAsCode("html", "HTML"),
  copyAsCode("react", "React"),
  copyAsCode("solid", "Solid"),
  exportAs("PNG", { suffix: ".png" }, ["Mod+Shift+E"]),
  exportAs("JPG", { suffix: ".jpg" }),
  exportAs("WebP", { suffix: ".webp" }),
  exportAs("PDF", { suffix: ".pdf", joinsNodes: true }),
  ...["HTML", "React", "Vue", "Solid"].map((name) =>
    exportAs(name, { suffix: ".zip", args: { framework: name.toLowerCase() }, joinsNodes: true }),
  ),
  {
    id: "download-design",
    before: "create-component",
    label: "Download the design as a zip",
    category: "File",
    keywords: ["export", "save", "pack", "backup"],
    run: downloadDesign,
  },
];
