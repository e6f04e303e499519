import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { writeClipboard } from "../../../editor/clipboard/write";
import { useEditor } from "../../../editor/panels/context";
import { Button } from "../../../editor/panels/controls/Button";
import { Dialog } from "../../../editor/panels/controls/Dialog";
import { useToolResult } from "../../../editor/panels/useToolResult";
import { perEditor } from "../../../editor/plugin";

export const isShowingBookmarklet = perEditor(() => signal(false));

/** Offers the link to drag to the bookmarks bar. */
export function BookmarkletDialog() {
  return isShowingBookmarklet(useEditor()).value ? <Bookmarklet /> : null;
}

function Bookmarklet() {
  const editor = useEditor();
  const [note, setNote] = useState("");
  const bookmarklet = useToolResult("get_bookmarklet", { link: true }, 0);
  const close = () => {
    isShowingBookmarklet(editor).value = false;
  };
  const explain = (event: MouseEvent) => {
    event.preventDefault();
    setNote("Drag it to the bookmarks bar, or copy the link and make a bookmark with it as the address.");
  };
  const copy = async () => {
    const isCopied = await writeClipboard(editor, { "text/plain": bookmarklet?.link ?? "" });
    if (isCopied) setNote("Copied. Make a bookmark, and paste this as its address.");
  };
  return (
    <Dialog title="Copy from your browser" onClose={close}>
      <div class="dialog-body">
        <p>A bookmarklet copies a page as you see it, also one that you are signed in to.</p>
        <div class="bookmarklet">
          {bookmarklet && (
            <a class="button primary" href={bookmarklet.link} onClick={explain}>
              {bookmarklet.name}
            </a>
          )}
        </div>
        <ol class="bookmarklet-steps">
          {bookmarklet?.steps.map((step) => (
            <li key={step}>{step}</li>
          ))}
        </ol>
        <p class="hint">Passwords and hidden fields are never taken. All else that the page shows is.</p>
        <output>{note}</output>
      </div>
      <footer>
        <Button disabled={!bookmarklet} onClick={copy}>
          Copy link
        </Button>
        <Button onClick={close}>Done</Button>
      </footer>
    </Dialog>
  );
}
