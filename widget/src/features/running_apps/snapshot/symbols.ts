/** The drawings that other drawings refer to. */

import { matching, resolved } from "./dom";

const TIMEOUT = 10_000;

/** The elements that the drawings in an element refer to by id, directly or through one another. */
export function referredTo(element: Element, found = new Set<Element>()): Set<Element> {
  const root = element.getRootNode() as Document | ShadowRoot;
  for (const shape of [element, ...matching(element, "svg *")]) {
    const values = Array.from(shape.attributes, ({ value }) => value).join(" ");
    for (const [, id = ""] of values.matchAll(/(?:^|[ ("'])#([^ )"']+)/g)) {
      const other = root.getElementById(id);
      if (other?.closest("svg") && !found.has(other)) referredTo(other, found.add(other));
    }
  }
  return found;
}

/** Loads an SVG file. A page that requires Trusted Types allows this parser, and not `DOMParser`. */
function drawingAt(address: string): Promise<Document | undefined> {
  const loading = new Promise<Document | undefined>((resolve) => {
    const request = new XMLHttpRequest();
    request.open("GET", address);
    request.overrideMimeType("image/svg+xml");
    request.timeout = TIMEOUT;
    request.onloadend = () => resolve((request.status === 200 && request.responseXML) || undefined);
    request.send();
  });
  return loading.catch(() => undefined);
}

/** Loads the symbols that `<use>` takes from other files. */
export class Sprites {
  private readonly files = new Map<string, Promise<Document | undefined>>();

  async symbolAt(address: string, base: string): Promise<Element | undefined> {
    const [file = "", id] = resolved(address, base).split("#");
    if (!this.files.has(file)) this.files.set(file, drawingAt(file));
    const sprite = await this.files.get(file);
    return (id ? sprite?.getElementById(decodeURIComponent(id)) : sprite?.documentElement) ?? undefined;
  }
}
