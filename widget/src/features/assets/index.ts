import { PICTURE_FILES, pickFiles } from "../../editor/clipboard/files";
import { destinationOfSelection, insertFiles } from "../../editor/clipboard/insert";
import { selectAndReveal } from "../../editor/clipboard/transfer";
import { register } from "../../editor/tables";
import styles from "./assets.css";
import { cropPlugin } from "./crop/plugin";
import { IconPicker, isPickingIcon } from "./IconPicker";
import { insertImages } from "./images";
import { pictureTarget } from "./replacing";
import { uploadFont, uploadImage } from "./uploads";

register({
  styles,
  actions: [
    {
      id: "place-image",
      before: "copy-for-agent",
      label: "Place image…",
      category: "Tools",
      keys: ["Mod+Shift+K"],
      keywords: ["picture", "photo", "upload", "svg"],
      run: async (editor) =>
        selectAndReveal(editor, await insertFiles(editor, await pickFiles(), destinationOfSelection(editor))),
    },
    {
      id: "insert-icon",
      before: "add-page",
      label: "Insert icon…",
      category: "Tools",
      keys: ["Shift+I"],
      keywords: ["symbol", "lucide"],
      run(editor) {
        isPickingIcon(editor).value = true;
      },
    },
  ],
  menuEntries: [
    { id: "place-image", place: "dock", before: "undo", icon: "image" },
    { id: "insert-icon", place: "dock", before: "undo", icon: "shapes" },
  ],
  panels: [{ id: "icons", place: "dialog", View: IconPicker }],
  uploaders: [
    { id: "image", accept: PICTURE_FILES, upload: async (editor, file) => (await uploadImage(editor, file))?.src },
    { id: "font", accept: ".woff2,.woff,.ttf,.otf", upload: uploadFont },
  ],
  // The host tells an image by its bytes, and explains why it refuses anything else.
  fileHandlers: [{ id: "images", accepts: () => true, insert: insertImages }],
  fileTargets: [pictureTarget],
});
register(cropPlugin);
