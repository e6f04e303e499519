import type { Editor } from "../editor";

/** Lets the field use the design's fonts, which belong to the painter's frame. Returns the way to take them back. */
export function borrowFonts(_editor: Editor, _field: HTMLElement): () => void {
  return () => {};
}
