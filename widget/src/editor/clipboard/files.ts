import { base64Of } from "../bytes";
import type { Editor } from "../editor";

/** A request holds 32 MiB, and base64 adds a third. */
const MAX_BYTES = 23 * 2 ** 20;

/** What a file dialog offers as pictures. Windows and Linux do not count a phone's photos among images. */
export const PICTURE_FILES = "image/*,.heic,.heif,.hif";

/** A file's MIME type. On those systems a browser gives such a photo none. */
export const mimeTypeOf = ({ name, type }: File): string => (/\.(heic|heif|hif)$/i.test(name) ? "image/heic" : type);

/** The browser's file dialog. It gives no files when it is dismissed. */
export function pickFiles(accept = PICTURE_FILES, multiple = true): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/** A file as the tools take it, or nothing after saying why. */
export async function dataOf(editor: Editor, file: File): Promise<string | undefined> {
  const refuse = (problem: string) => void editor.toast(`${file.name} ${problem}`, "error");
  if (file.size > MAX_BYTES) {
    return refuse(
      `is over ${MAX_BYTES / 2 ** 20} MB. Make it smaller, or put it beside the notebook and use its path.`,
    );
  }
  const data = await base64Of(file).catch(() => "");
  return data || refuse("is empty, or is a folder. Choose a file.");
}
