import { type Action, hasOneSelected, hasSelection } from "../../editor/actions/action";
import { copyText } from "../../editor/clipboard/write";
import { register } from "../../editor/tables";
import { downloadNodes } from "../exporter/downloads";

const keywords = ["vector", "figma", "illustrator", "inkscape"];

const copyAsSvg = (id: string, name: string, outlineText: boolean): Action => ({
  id,
  before: "copy-png",
  label: `Copy as ${name}`,
  category: "Clipboard",
  keywords,
  menu: "copyAs",
  enabled: hasOneSelected,
  run(editor) {
    const made = editor.read("export_svg", { nodeId: editor.selection.value[0] as string, outlineText, save: false });
    const markup = made.then((result) => result?.svg);
    return copyText(editor, markup, `as ${name}`);
  },
});

const exportAsSvg: Action = {
  id: "export-svg",
  before: "export-pdf",
  label: "Export as SVG",
  category: "File",
  keywords: ["download", "save", ...keywords],
  enabled: hasSelection,
  run: (editor) => downloadNodes(editor, editor.selection.value, { suffix: ".svg" }),
};

register({
  actions: [
    copyAsSvg("copy-svg", "SVG", false),
    copyAsSvg("copy-svg-outlines", "SVG with outlined text", true),
    exportAsSvg,
  ],
});
