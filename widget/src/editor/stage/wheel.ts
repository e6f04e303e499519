import type { Editor } from "../editor";
import { clamp } from "../geometry";
import type { PointerInput } from "./pointer";

const LINE_PIXELS = 16;
/** So many pixels of the wheel zoom by a factor of e. */
const ZOOM_PIXELS = 100;
/** One wheel event zooms only so far, as a mouse's notch is large. A quick pinch is sent as several. */
const PINCH_STEP_PIXELS = 12;

/** Safari reports a trackpad's pinch with events of its own. */
interface PinchEvent extends MouseEvent {
  scale: number;
}

/** The wheel pans, and with Ctrl or Command zooms, which is also how a pinch arrives. */
export function listenToWheel(editor: Editor, input: PointerInput, signal: AbortSignal): void {
  const { stage, options, ui } = editor;
  const zoomBy = (factor: number, event: MouseEvent) => {
    const { left, top } = stage.getBoundingClientRect();
    editor.viewport.zoomTo(editor.camera.peek().zoom * factor, { x: event.clientX - left, y: event.clientY - top });
  };

  stage.addEventListener(
    "wheel",
    (event) => {
      const zooms = event.ctrlKey || event.metaKey;
      const hasFocus = !!(stage.getRootNode() as ShadowRoot).activeElement;
      // Someone who scrolls through a notebook must not get caught in a canvas on the way.
      if (!zooms && !hasFocus && !options.fullPage && !ui.maximised.peek()) return;
      event.preventDefault();
      event.stopPropagation();
      const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
      const [x, y] = [event.deltaX * unit, event.deltaY * unit];
      if (zooms) zoomBy(Math.exp(-clamp(y, -24, 24) / ZOOM_PIXELS), event);
      else editor.viewport.panBy(event.shiftKey && !x ? { x: y, y: 0 } : { x, y });
      if (input.gesture.peek()) input.refresh();
      else editor.hover.value = null;
    },
    { signal, passive: false },
  );

  listenToPinches(stage, signal);
}

/** Turns Safari's pinch into the wheel events that other browsers send, so that whatever zooms by those follows it. */
function listenToPinches(stage: HTMLElement, signal: AbortSignal): void {
  let lastScale = 1;
  const pinch = (event: Event) => {
    event.preventDefault();
    const { scale, clientX, clientY } = event as PinchEvent;
    const deltaY = -ZOOM_PIXELS * Math.log(scale / lastScale);
    lastScale = scale;
    // On a touch screen, the two pointers zoom.
    if (event.type === "gesturestart" || navigator.maxTouchPoints || !Number.isFinite(deltaY)) return;
    const steps = Math.ceil(Math.abs(deltaY) / PINCH_STEP_PIXELS);
    const step = { deltaY: deltaY / steps, clientX, clientY, ctrlKey: true, bubbles: true, cancelable: true };
    for (let count = 0; count < steps; count++) event.target?.dispatchEvent(new WheelEvent("wheel", step));
  };
  for (const type of ["gesturestart", "gesturechange"]) stage.addEventListener(type, pinch, { signal });
}
