import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "./numbers";

export type Anchor = Element | { x: number; y: number };
/** `beside` opens to the left of the anchor's panel, and so covers none of its fields. */
export type Side = "below" | "right" | "beside";

const MARGIN = 8;

export function place(element: HTMLElement, anchor: Anchor, side: Side | "centred"): void {
  const at = anchor instanceof Element ? anchor.getBoundingClientRect() : new DOMRect(anchor.x, anchor.y);
  const { width, height } = element.getBoundingClientRect();
  const gap = anchor instanceof Element ? 6 : 1;
  let [x, y] = [side === "centred" ? at.left + (at.width - width) / 2 : at.left, at.bottom + gap];
  if (side === "right") {
    [x, y] = [at.right + width + MARGIN > innerWidth ? at.left - width - 4 : at.right + 4, at.top - 5];
  } else if (side === "beside") {
    const panel = anchor instanceof Element ? anchor.closest(".popover, .panel") : null;
    [x, y] = [(panel?.getBoundingClientRect() ?? at).left - width - MARGIN, at.top - MARGIN];
  } else if (y + height + MARGIN > innerHeight && at.top - gap > height) {
    y = at.top - gap - height;
  }
  element.style.left = `${Math.round(clamp(x, MARGIN, innerWidth - width - MARGIN))}px`;
  element.style.top = `${Math.round(clamp(y, MARGIN, innerHeight - height - MARGIN))}px`;
}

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

/** Floats in the top layer while it is rendered, and hands the focus back when it goes. */
export function Popover({ anchor, side = "below", label, role = "dialog", children, ...props }: PopoverProps) {
  const ref = useRef<HTMLDivElement>(null);
  const close = useRef(props.onClose);
  close.current = props.onClose;

  useLayoutEffect(() => {
    const element = ref.current as HTMLDivElement;
    const previous = focusedIn(element);
    element.showPopover();
    place(element, anchor, side);
    (element.querySelector<HTMLElement>("[data-autofocus]") ?? element).focus({ preventScroll: true });
    const sizes = new ResizeObserver(() => place(element, anchor, side));
    sizes.observe(element);
    // The browser's own light dismiss would close a context menu on the release of the press that opened it.
    const onPress = (event: PointerEvent) => {
      const path = event.composedPath();
      if (!path.includes(element) && !path.includes(anchor as Element)) close.current();
    };
    window.addEventListener("pointerdown", onPress, true);
    return () => {
      sizes.disconnect();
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
    if (relatedTarget && relatedTarget !== anchor && !ref.current?.contains(relatedTarget as Node)) props.onClose();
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
