import type { Destination } from "../../../editor/clipboard/insert";
import type { Editor } from "../../../editor/editor";
import { creationArgs } from "../../../editor/placement";
import type { FileHandler, PasteHandler } from "../../../editor/plugin";
import { sendFile } from "../../assets/transfer";
import { isCopy, SUFFIX } from "./format";

async function insertCopies(editor: Editor, files: readonly File[], to: Destination): Promise<string[]> {
  const { where, position } = creationArgs(editor, to.place, to.at);
  // Where it lands depends on what is in view.
  editor.reporter.sendNow();
  const paste = (data: string) => editor.call("paste_page", { data, ...where, ...position }, { merge: to.merge });
  const ids: string[] = [];
  for (const file of files) ids.push(...((await sendFile(editor, "page-copy", file, paste))?.ids ?? []));
  return ids;
}

export const copyPasteHandler: PasteHandler = {
  id: "page-copy",
  before: "markup",
  accepts: ({ text }) => isCopy(text),
  insert: (editor, { text }, to) => insertCopies(editor, [new File([text], "The copied page")], to),
};

export const copyFileHandler: FileHandler = {
  id: "page-copies",
  before: "images",
  accepts: ({ name }) => name.toLowerCase().endsWith(SUFFIX),
  insert: insertCopies,
};
