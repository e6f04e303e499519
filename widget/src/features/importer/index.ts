import { pickFiles } from "../../editor/clipboard/files";
import { insertFiles } from "../../editor/clipboard/insert";
import { selectAndReveal } from "../../editor/clipboard/transfer";
import { register } from "../../editor/tables";
import { importAgainActions, insertMarkup, insertMarkupFiles, isMarkupFile } from "./markup";
import { markupOf } from "./source";

register({
  actions: [
    {
      id: "import-file",
      before: "copy-for-agent",
      label: "Import HTML, SVG or a packed design…",
      category: "File",
      keywords: ["open", "upload", "zip"],
      async run(editor) {
        const files = await pickFiles(".html,.htm,.svg,.svgz,.zip");
        selectAndReveal(editor, await insertFiles(editor, files, { place: { parent: editor.page.value } }));
      },
    },
    ...importAgainActions,
  ],
  fileHandlers: [{ id: "markup", before: "images", accepts: isMarkupFile, insert: insertMarkupFiles }],
  pasteHandlers: [
    {
      id: "markup",
      before: "text",
      accepts: (transfer) => !!markupOf(transfer),
      insert: (editor, transfer, to) => insertMarkup(editor, { html: markupOf(transfer) }, to),
    },
  ],
});
