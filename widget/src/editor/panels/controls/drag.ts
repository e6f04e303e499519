import { isMainPress } from "../../actions/keys";

interface DragHandlers {
  move(event: PointerEvent): void;
  /** `moved` is false for a plain click. */
  end?(moved: boolean): void;
  cancel?(): void;
  /** How far the pointer travels before the press becomes a drag. */
  slack?: number;
}

/** Follows a press until it is released, or is cancelled with Escape. */
export function drag(press: PointerEvent, { move, end, cancel, slack = 0 }: DragHandlers): void {
  if (!isMainPress(press)) return;
  const target = press.currentTarget as Element;
  const stop = new AbortController();
  const options = { signal: stop.signal, capture: true };
  let moved = false;
  const abandon = () => {
    stop.abort();
    if (moved) cancel?.();
  };
  const onMove = (event: PointerEvent) => {
    if (!moved && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < slack) return;
    if (!moved && target.isConnected) target.setPointerCapture(press.pointerId);
    moved = true;
    move(event);
  };
  const onUp = () => {
    stop.abort();
    end?.(moved);
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    abandon();
  };
  window.addEventListener("pointermove", onMove, options);
  window.addEventListener("pointerup", onUp, options);
  window.addEventListener("pointercancel", abandon, options);
  window.addEventListener("keydown", onKey, options);
}
