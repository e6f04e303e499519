/** Hands a copy to the person: on the clipboard, or as a file. */

import { copyByCommand } from "../../../../editor/clipboard/write";
import { SUFFIX } from "../format";

/** More than this stalls the programs that watch the clipboard. */
export const MAX_CLIPBOARD_BYTES = 24 * 2 ** 20;

/** Tells whether the copy reached the clipboard. Call it within the gesture, while the copy is still being made. */
export async function toClipboard(copy: Promise<Blob>): Promise<boolean> {
  const fitting = copy.then((blob) => (blob.size <= MAX_CLIPBOARD_BYTES ? blob : Promise.reject()));
  const text = fitting.then((blob) => blob.text()).catch(() => undefined);
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": fitting })]);
    return true;
  } catch {
    // A plain http page has only the older way, which works for a few seconds after the gesture.
    const ready = await text;
    return ready !== undefined && copyByCommand([["text/plain", ready]], [ready]);
  }
}

export function download(copy: Blob): void {
  const href = URL.createObjectURL(new Blob([copy], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: `${location.hostname || "page"}${SUFFIX}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
