import type { SelectorSearch, Tailwind3Config, Tailwind3Theme } from "../../generated/queries";
import { type Answers, register } from "../../headless/plugin";

const TAILWIND_3 = "/static/tailwind3.js";

/** The ids that a selector matches. Painted nodes have lost their classes, so it is tried on a skeleton. */
function matchNodes({ rows, selector }: SelectorSearch): string[] {
  const page = new DOMParser().parseFromString("<!doctype html>", "text/html");
  const top = page.createDocumentFragment();
  const elements = new Map<string, Element>();
  for (const [id, parent, tag, attributes, classes] of rows) {
    const element = (elements.get(parent) ?? top).appendChild(page.createElement(tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.className = classes.join(" ");
    elements.set(id, element);
  }
  try {
    const found = new Set(top.querySelectorAll(selector));
    return [...elements].flatMap(([id, element]) => (found.has(element) ? id : []));
  } catch {
    return [];
  }
}

async function tailwind3Theme({ script }: Tailwind3Config): Promise<Tailwind3Theme> {
  const { themeFor }: typeof import("../importer/tailwind3/compile") = await import(TAILWIND_3);
  try {
    return themeFor(script);
  } catch {
    // A config that cannot be read must not stop a capture. The app's classes still show its colours.
    return themeFor("");
  }
}

export const queries: Answers<"handoff"> = { tailwind3Theme, matchNodes };

register({ queries });
