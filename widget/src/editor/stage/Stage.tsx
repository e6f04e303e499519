import { effect } from "@preact/signals";
import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Editor } from "../editor";
import { listenToKeys } from "./keyboard";
import { Overlay } from "./Overlay";
import { PointerInput } from "./pointer";
import { listenToTransfers } from "./transfers";
import { listenToWheel } from "./wheel";

/** Puts the editor's stage into the shell, and wires it to the pointer, the keyboard and the clipboard. */
export function Stage({ editor, root }: { editor: Editor; root: ShadowRoot }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { stage } = editor;
    const stopped = new AbortController();
    const { signal } = stopped;
    Object.assign(stage, { className: "stage", tabIndex: 0, role: "application", ariaLabel: "Canvas" });
    ref.current?.append(stage);

    editor.inputQueue.listen(root, signal);
    const input = new PointerInput(editor, signal);
    listenToWheel(editor, input, signal);
    listenToKeys(editor, input, root, signal);
    listenToTransfers(editor, root, signal);
    root.addEventListener("focusin", (event) => focusMoved(editor, root, event as FocusEvent), { signal });
    // In marimo the editor lies in another shadow root, so the event's target is never its host.
    const leave = (event: Event) => event.composedPath().includes(root) || editor.editing.peek()?.finish();
    document.addEventListener("focusin", leave, { signal });

    const overlay = stage.appendChild(document.createElement("div"));
    overlay.className = "stage-overlay";
    render(<Overlay editor={editor} input={input} />, overlay);
    const stopStyling = effect(() => {
      stage.style.cursor = input.cursor.value;
      stage.dataset.tool = input.space.value ? "hand" : editor.tool.value;
    });
    const sizes = new ResizeObserver(() => {
      if (stage.clientWidth) editor.viewport.resize({ width: stage.clientWidth, height: stage.clientHeight });
    });
    sizes.observe(stage);

    return () => {
      stopped.abort();
      stopStyling();
      sizes.disconnect();
      render(null, overlay);
    };
  }, [editor, root]);
  return <div ref={ref} />;
}

function focusMoved(editor: Editor, root: ShadowRoot, { target, relatedTarget }: FocusEvent): void {
  if (!root.contains(relatedTarget as Node | null)) editor.reporter.sendFocus();
  if (!(target as Element).closest(".stage-text, .stage-text-bar")) editor.editing.peek()?.finish();
}
