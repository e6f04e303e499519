import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isOutputFrame } from "../../../link/frame";
import { OfflineNote } from "../Offline";
import { IconButton } from "./Button";

interface DialogProps {
  title: string;
  /** Leaves the heading out, though the title still names the dialog. */
  bare?: boolean;
  class?: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog, which is open for as long as it is rendered. The browser keeps the focus inside it. */
export function Dialog({ title, bare, onClose, children, ...props }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    if (dialog && isOutputFrame()) keepOverEditor(dialog);
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      class={`dialog ${props.class ?? ""}`}
      aria-label={title}
      onClose={onClose}
      onMouseDown={(event) => {
        // The second click of a double-click on the button that opened it lands on the backdrop.
        if (event.target !== ref.current || event.detail > 1) return;
        event.preventDefault();
        onClose();
      }}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (event.key !== "Escape") return;
        event.preventDefault();
        onClose();
      }}
    >
      {!bare && (
        <header>
          <h2>{title}</h2>
          <IconButton icon="x" label="Close" onClick={onClose} />
        </header>
      )}
      {!bare && <OfflineNote>What needs the server waits until the connection is back.</OfflineNote>}
      {children}
    </dialog>
  );
}

/** Centres a dialog on its editor. The middle of the frame may be several screens away. */
function keepOverEditor(dialog: HTMLDialogElement): void {
  const { top, bottom, height } = (dialog.closest(".shell") as HTMLElement).getBoundingClientRect();
  Object.assign(dialog.style, {
    top: `${top}px`,
    bottom: `${innerHeight - bottom}px`,
    marginBlock: "auto",
    maxHeight: `${height - 16}px`,
  });
}
