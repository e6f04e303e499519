/** What the recorder saw a page's scripts do. A page that ran without it has none. */
export interface Recording {
  roots: WeakMap<Element, ShadowRoot>;
  /** The text that a constructed sheet was last given. */
  texts: WeakMap<CSSStyleSheet, string>;
  /** The text of each inserted rule that has a variable. */
  inserted: WeakMap<CSSStyleSheet, string[]>;
  fonts: WeakMap<FontFace, string | Blob>;
  /** The canvases that may clear their picture after showing it. */
  cleared: WeakSet<HTMLCanvasElement>;
  /** By address. They stay here after the page has revoked that. */
  blobs: Map<string, Blob>;
}

export const RECORDING = Symbol.for("centina.recording");

export function recordingOf(document: Document): Recording | undefined {
  return document.defaultView ? Reflect.get(document.defaultView, RECORDING) : undefined;
}
