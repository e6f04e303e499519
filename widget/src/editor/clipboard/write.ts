import type { Editor } from "../editor";

type Flavours = Record<string, Promise<string | Blob | undefined> | string>;

/** Puts content on the clipboard. It may still be on its way: browsers want the write to start during the gesture. */
export async function writeClipboard(editor: Editor, flavours: Flavours): Promise<boolean> {
  const entries = Object.entries(flavours);
  const contents = Promise.all(entries.map(([, content]) => content));
  const blobs = entries.map(([type], index) => [type, contents.then((all) => blobFor(type, all[index]))]);
  try {
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    return true;
  } catch {
    const ready = await contents;
    // A tool that refused has already said why.
    if (ready.includes(undefined)) return false;
    if (ready.every((content) => typeof content === "string") && copyByCommand(entries, ready)) return true;
    editor.toast("The browser did not allow the copy. It needs https or localhost, and this tab in front.", "error");
    return false;
  }
}

function blobFor(type: string, content: string | Blob | undefined): Blob {
  if (content === undefined) throw new Error("There is nothing to copy.");
  return new Blob([content], { type });
}

/** The older way, which is the only one on plain-http hosts. */
export function copyByCommand(entries: [string, unknown][], texts: string[]): boolean {
  const fill = (event: ClipboardEvent) => {
    for (const [index, [type]] of entries.entries()) event.clipboardData?.setData(type, texts[index] as string);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  window.addEventListener("copy", fill, true);
  const copied = document.execCommand("copy");
  window.removeEventListener("copy", fill, true);
  return copied;
}

/** Puts text on the clipboard, and confirms it with the toast "Copied <what>". */
export async function copyText(editor: Editor, text: Promise<string | undefined> | string, what = "text") {
  if (await writeClipboard(editor, { "text/plain": text })) editor.toast(`Copied ${what}`);
}
