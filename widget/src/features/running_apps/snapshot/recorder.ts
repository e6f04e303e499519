/** Runs before a page's own scripts, and notes what cannot be read back from the page later. */

import "../origins/recorder";
import { RECORDING, type Recording } from "./recording";

const recording: Recording = {
  roots: new WeakMap(),
  texts: new WeakMap(),
  inserted: new WeakMap(),
  fonts: new WeakMap(),
  cleared: new WeakSet(),
  blobs: new Map(),
};
Object.defineProperty(window, RECORDING, { value: recording });

/** Calls `note` after each call of a method. A proxy still looks native to the libraries that check. */
function after<Owner extends object, Result>(
  owner: Owner,
  name: keyof Owner,
  note: (self: Owner, first: unknown, result: Result) => void,
): void {
  owner[name] = new Proxy(owner[name] as Owner[keyof Owner] & (() => Result), {
    apply(method, self, given) {
      const result: Result = Reflect.apply(method, self, given);
      note(self, given[0], result);
      return result;
    },
  });
}

after(Element.prototype, "attachShadow", (host, _, root: ShadowRoot) => recording.roots.set(host, root));
// This is how an element finds a closed root that its markup declared.
after(HTMLElement.prototype, "attachInternals", (host, _, { shadowRoot }: ElementInternals) => {
  if (shadowRoot) recording.roots.set(host, shadowRoot);
});

for (const name of ["replace", "replaceSync"] as const) {
  after(CSSStyleSheet.prototype, name, (sheet, text) => recording.texts.set(sheet, String(text)));
}
after(CSSStyleSheet.prototype, "insertRule", (sheet, rule) => {
  const text = String(rule);
  if (!text.includes("var(")) return;
  if (!recording.inserted.has(sheet)) recording.inserted.set(sheet, []);
  recording.inserted.get(sheet)?.push(text);
});

after(URL, "createObjectURL", (_, source, address: string) => {
  if (source instanceof Blob) recording.blobs.set(address, source);
});

window.FontFace = new Proxy(FontFace, {
  construct(target, given, newTarget) {
    const face: FontFace = Reflect.construct(target, given, newTarget);
    recording.fonts.set(face, typeof given[1] === "string" ? given[1] : new Blob([given[1]]));
    return face;
  },
});

after(HTMLCanvasElement.prototype, "transferControlToOffscreen", (canvas) => recording.cleared.add(canvas));
// WebGL clears its picture once that is on screen, unless it is told to keep it.
HTMLCanvasElement.prototype.getContext = new Proxy(HTMLCanvasElement.prototype.getContext, {
  apply(method, canvas, given) {
    const [type, options] = given;
    if (type === "webgpu") recording.cleared.add(canvas);
    const kept = String(type).includes("webgl") ? [type, { ...options, preserveDrawingBuffer: true }] : given;
    return Reflect.apply(method, canvas, kept);
  },
});
