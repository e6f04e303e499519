import { type Action, hasSelection } from "../actions/action";
import { downloadDesign, downloadNodes, type Format } from "./downloads";
import { pickingIconIn } from "./IconPicker";
import { addPage } from "./layers/Pages";

const exporting = (format: Format, label: string, keys?: string[]): Action => ({
  id: `export-${format}`,
  label: `Export as ${label}`,
  category: "File",
  keywords: ["download", "save"],
  keys,
  enabled: hasSelection,
  run: (editor) => downloadNodes(editor, editor.selection.value, format),
});

export const panelActions: readonly Action[] = [
  {
    id: "insert-icon",
    label: "Insert icon…",
    category: "Tools",
    keys: ["Shift+I"],
    keywords: ["symbol", "lucide"],
    run(editor) {
      pickingIconIn.value = editor;
    },
  },
  { id: "add-page", label: "Add page", category: "File", keywords: ["new"], run: addPage },
  exporting("png", "PNG", ["Mod+Shift+E"]),
  exporting("pdf", "PDF"),
  exporting("html", "HTML"),
  exporting("react", "React"),
  exporting("solid", "Solid"),
  {
    id: "download-design",
    label: "Download the design as a zip",
    category: "File",
    keywords: ["export", "save", "pack", "backup"],
    run: downloadDesign,
  },
];
