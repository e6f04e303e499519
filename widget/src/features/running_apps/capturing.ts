import { signal } from "@preact/signals";
import { selectAndReveal } from "../../editor/clipboard/transfer";
import type { Editor } from "../../editor/editor";
import { perEditor } from "../../editor/plugin";
import { errorText } from "../../editor/toolClient";
import type { CapturePage, Step } from "../../generated/tools";
import { randomId } from "../../link/transport";
import { shortAddress } from "./address";
import { askConsent, workOnPage } from "./consent";

const TOPIC = "capture";

/** What the dialog with the options starts from, while it is open. */
export const captureForm = perEditor(() => signal<CapturePage | null>(null));

export const takesText = ({ action }: Step): boolean => ["type", "press", "select"].includes(action);

/** A request that makes a new frame on the open page. Its key lets that frame be captured again. */
export const asNewFrame = (editor: Editor, request: CapturePage): CapturePage => ({
  ...request,
  key: `capture ${randomId()}`,
  page: editor.page.peek(),
});

/** Captures a page while the person goes on working. `asText` pastes its address as words instead. */
export async function capture(editor: Editor, request: CapturePage, asText?: () => unknown): Promise<void> {
  const selected = editor.selection.peek();
  const openOptions = () => {
    captureForm(editor).value = request;
  };
  const instead = asText ? [{ label: "Paste as text", run: asText }] : [];
  const name = shortAddress(request.url);
  editor.reporter.sendNow();
  let isRefused = false;
  const captured = await workOnPage(editor, `Capturing ${name}`, "capture_page", request, (reply) => {
    const buttons = [{ label: "Options…", run: openOptions }, ...instead];
    editor.toasts.show({ kind: "error", text: errorText(reply), topic: TOPIC, buttons });
    isRefused = true;
    return true;
  });
  if (!captured) {
    if (asText && !isRefused) editor.toasts.show({ kind: "info", text: `${name} was not captured.`, buttons: instead });
    return;
  }
  editor.toasts.dismissTopic(TOPIC);
  // Someone who has gone on to other layers keeps their place.
  const ids = captured.ids.filter((id) => editor.tree.has(id));
  if (editor.selection.peek() === selected && !editor.editing.peek()) selectAndReveal(editor, ids);
  if (captured.notAllowed) offerToAllow(editor, request, captured.notAllowed);
}

function offerToAllow(editor: Editor, request: CapturePage, addresses: string[]): void {
  const run = async () => (await askConsent(editor, addresses)) && captureAgain(editor, request);
  const text = `The page also needs ${addresses.join(", ")}.`;
  editor.toasts.show({ kind: "warning", text, topic: TOPIC, buttons: [{ label: "Allow and capture again…", run }] });
}

/** Repeats a capture. One with a key updates its frame wherever that is now, and any other makes a new frame. */
export async function captureAgain(editor: Editor, { page, x, y, ...earlier }: CapturePage): Promise<void> {
  const request = earlier.key ? earlier : asNewFrame(editor, earlier);
  const lacksPassword = request.steps?.some((step) => takesText(step) && step.text == null);
  if (lacksPassword) captureForm(editor).value = request;
  else await capture(editor, request);
}
