import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Anchor, keepNextTo, type Side } from "./floating";

export type { Anchor, Side };

/** The element that has the focus in the shadow root of `element`. */
export const focusedIn = (element: Element) =>
  (element.getRootNode() as ShadowRoot).activeElement as HTMLElement | null;

interface PopoverProps {
  anchor: Anchor;
  side?: Side;
  label: string;
  role?: "dialog" | "menu";
  class?: string;
  onClose(): void;
  onKeyDown?(event: KeyboardEvent): void;
  children: ComponentChildren;
}

/** A popover, which is open for as long as it is rendered. It hands the focus back when it closes. */
export function Popover({ anchor, side = "below", label, role = "dialog", children, ...props }: PopoverProps) {
  const ref = useRef<HTMLDivElement>(null);
  const close = useRef(props.onClose);
  close.current = props.onClose;

  useLayoutEffect(() => {
    const element = ref.current as HTMLDivElement;
    const previous = focusedIn(element);
    element.showPopover();
    const stopPlacing = keepNextTo(element, anchor, side);
    (element.querySelector<HTMLElement>("[data-autofocus]") ?? element).focus({ preventScroll: true });
    // The browser's own light dismiss would close a context menu on the release of the press that opened it.
    const onPress = (event: PointerEvent) => {
      const path = event.composedPath();
      if (!path.includes(element) && !path.includes(anchor as Element)) close.current();
    };
    window.addEventListener("pointerdown", onPress, true);
    return () => {
      stopPlacing();
      window.removeEventListener("pointerdown", onPress, true);
      if (element.contains(focusedIn(element))) previous?.focus({ preventScroll: true });
    };
  }, [anchor]);

  const onKeyDown = (event: KeyboardEvent) => {
    props.onKeyDown?.(event);
    if (event.key !== "Escape" || event.defaultPrevented) return;
    event.preventDefault();
    event.stopPropagation();
    props.onClose();
  };
  const onFocusOut = ({ relatedTarget }: FocusEvent) => {
    const next = relatedTarget as Element | null;
    // Safari gives a clicked button no focus, but the box around it. That click is about to close the popover.
    const isAtAnchor = anchor instanceof Element && next?.contains(anchor);
    if (next && !isAtAnchor && !ref.current?.contains(next)) props.onClose();
  };
  return (
    // biome-ignore lint/a11y: the role is a dialog's or a menu's
    <div
      ref={ref}
      popover="manual"
      class={`popover ${props.class ?? ""}`}
      role={role}
      aria-label={label}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onFocusOut={onFocusOut}
    >
      {children}
    </div>
  );
}

/** The state of a popover that a button opens and closes. */
export function useAnchor() {
  const [anchor, setAnchor] = useState<Element | undefined>(undefined);
  return {
    anchor,
    toggle: (event: Event) => setAnchor(anchor ? undefined : (event.currentTarget as Element)),
    close: () => setAnchor(undefined),
  };
}
