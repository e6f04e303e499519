/** The drawings that other drawings refer to. */

import { matching, resolved } from "./dom";
import { fetched } from "./files";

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

/** Loads the symbols that `<use>` takes from other files. */
export class Sprites {
  private readonly files = new Map<string, Promise<Document | undefined>>();

  async symbolAt(address: string, base: string): Promise<Element | undefined> {
    const [file = "", id] = resolved(address, base).split("#");
    const load = async () => {
      const text = await (await fetched(file))?.text();
      return text ? new DOMParser().parseFromString(text, "image/svg+xml") : undefined;
    };
    if (!this.files.has(file))
      this.files.set(
        file,
        load().catch(() => undefined),
      );
    const sprite = await this.files.get(file);
    return (id ? sprite?.getElementById(decodeURIComponent(id)) : sprite?.documentElement) ?? undefined;
  }
}
