// Selectors that tell a person, or an agent, which element of the page is meant.

const MAX_CLASSES = 2;
/** Names that a build or a framework made up, and that no source file has. */
const GENERATED = /^(css|sc|svelte|jsx|emotion|st-emotion-cache)-|^[:«_]r|[^\w-]/;

const rootOf = (element: Element) => element.getRootNode() as Document | ShadowRoot;

function nameOf(element: Element): string {
  const id = element.getAttribute("id");
  if (id && !GENERATED.test(id)) return `#${CSS.escape(id)}`;
  const classes = [...element.classList].filter((name) => !GENERATED.test(name)).slice(0, MAX_CLASSES);
  return [element.localName, ...classes].map(CSS.escape).join(".");
}

function stepTo(element: Element): string {
  const name = nameOf(element);
  const siblings = [...(element.parentNode?.children ?? [])];
  const isAlone = siblings.every((sibling) => sibling === element || !sibling.matches(name));
  return isAlone ? name : `${name}:nth-child(${siblings.indexOf(element) + 1})`;
}

/** The first selector, going up by `step`, that finds these elements in their tree and no others. */
function exactSelector(elements: Element[], step: (element: Element) => string): string | undefined {
  const root = rootOf(elements[0] as Element);
  const wanted = new Set(elements);
  let selector = "";
  for (let up: Element | null = elements[0] as Element; up; up = up.parentElement) {
    selector = selector ? `${step(up)} > ${selector}` : step(up);
    // A bare `p:nth-child(3)` tells nobody where to look.
    if (selector.includes(":") && !/[.#]/.test(selector) && up.parentElement && up.localName !== "body") continue;
    const found = [...root.querySelectorAll(selector)];
    if (found.length === wanted.size && found.every((each) => wanted.has(each))) return selector;
  }
  return step === stepTo ? selector : undefined;
}

/** A selector for all of some elements if there is a plain one, and else for the first. */
export function selectorOf(elements: Element[]): string {
  const first = elements[0] as Element;
  const own = exactSelector(elements, nameOf) ?? exactSelector([first], stepTo);
  const root = rootOf(first);
  if ("host" in root && root.nodeType !== Node.DOCUMENT_NODE) return `${selectorOf([root.host])} ${own}`;
  const frame = first.ownerDocument === document ? null : first.ownerDocument.defaultView?.frameElement;
  return frame ? `${selectorOf([frame])} >>> ${own}` : (own as string);
}
