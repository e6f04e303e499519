import type { Annotator } from "../snapshot/annotators";
import { Numbering } from "./facts";
import { ReactReader } from "./react";
import { recorded } from "./recorded";
import { readSvelte } from "./svelte";
import { VueReader } from "./vue";

/** Notes where each element and each style sheet came from, as far as the page knows. */
export function originsAnnotator(): Annotator {
  const numbering = new Numbering();
  const react = new ReactReader(numbering);
  const vue = new VueReader(numbering);
  const parsed = [...(recorded()?.parsed ?? [])];
  const positions = new Map(parsed.map(([element], position) => [element, position]));
  return {
    element(element) {
      const made = react.read(element) ?? readSvelte(element, numbering) ?? vue.read(element);
      return made ? { made } : positions.has(element) ? { parsed: positions.get(element) } : undefined;
    },
    sheet({ ownerNode, href }) {
      const viteId = (ownerNode as Element | null)?.getAttribute?.("data-vite-dev-id");
      return viteId ? { viteId } : href ? { href } : positions.has(ownerNode as Element) ? { inPage: true } : undefined;
    },
    async finish({ elements: [root] }) {
      if (root) root.facts = { ...root.facts, places: numbering.places, parsedTags: parsed.map(([, tag]) => tag) };
    },
  };
}
