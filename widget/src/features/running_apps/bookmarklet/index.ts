import { register } from "../../../editor/tables";
import { BookmarkletDialog, isShowingBookmarklet } from "./BookmarkletDialog";
import styles from "./bookmarklet.css";
import { copyFileHandler, copyPasteHandler } from "./pasting";

register({
  styles,
  actions: [
    {
      id: "bookmarklet",
      before: "copy-for-agent",
      label: "Copy from your browser…",
      category: "File",
      keywords: ["bookmarklet", "capture", "signed in", "login", "page", "element"],
      run(editor) {
        isShowingBookmarklet(editor).value = true;
      },
    },
  ],
  pasteHandlers: [copyPasteHandler],
  fileHandlers: [copyFileHandler],
  panels: [{ id: "bookmarklet", place: "dialog", View: BookmarkletDialog }],
});
