import { IS_WEBKIT } from "../../paint/engine";
import { fileTargetFor } from "../clipboard/fileTargets";
import { destinationAt } from "../clipboard/insert";
import { insert, paste, pasteFromMenu, transferOf } from "../clipboard/transfer";
import type { Editor } from "../editor";
import { Placer } from "../placement";
import { isField } from "./keyboard";

/** Takes what is pasted while the editor has focus, and what is dropped on the stage. */
export function listenToTransfers(editor: Editor, root: ShadowRoot, signal: AbortSignal): void {
  const { stage } = editor;

  // Browsers differ on where a paste outside a field is sent, but it always passes the window.
  window.addEventListener(
    "paste",
    (event) => {
      if (!root.activeElement || isField(root.activeElement) || !event.clipboardData) return;
      event.preventDefault();
      event.stopPropagation();
      const transfer = transferOf(event.clipboardData);
      // WebKitGTK leaves a picture out of the event, but gives it when asked.
      const isWithheld = IS_WEBKIT && !(transfer.files.length || transfer.html || transfer.text);
      editor.inputQueue.inTurn(() => (isWithheld ? pasteFromMenu(editor) : paste(editor, transfer)));
    },
    { signal, capture: true },
  );

  const dragged = (event: DragEvent) => {
    if (!event.dataTransfer || editor.editing.peek()?.field.contains(event.target as Node)) return;
    event.preventDefault();
    event.stopPropagation();
    const at = editor.worldAt({ x: event.clientX, y: event.clientY });
    if (event.type === "dragover") {
      event.dataTransfer.dropEffect = "copy";
      const file = [...event.dataTransfer.items].find(({ kind }) => kind === "file");
      const filled = file && fileTargetFor(editor, file.type, at, event.altKey);
      editor.feedback.value = filled
        ? { target: filled.id, label: { at, text: filled.label } }
        : new Placer(editor).feedbackAt(at);
    } else editor.feedback.value = {};
    if (event.type !== "drop") return;
    editor.viewport.hold();
    editor.focus();
    void insert(editor, transferOf(event.dataTransfer), { ...destinationAt(editor, at), replaces: event.altKey });
  };
  // The cell of the layout, since what floats over an empty stage should take a drop too.
  const target = stage.closest<HTMLElement>(".viewport") ?? stage;
  for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) {
    target.addEventListener(type, dragged, { signal });
  }
}
