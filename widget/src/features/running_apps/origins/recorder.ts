// Runs before the page's own scripts, and notes what cannot be found out about an element afterwards.
import { keep, type ReactElement, type Recorded } from "./recorded";

const notes: Recorded = { reactElements: new WeakMap(), parsed: new Map() };
keep(notes);

// A fiber keeps the stack of the first element that it showed, and React 18 reports shifted lines. The development
// builds of both freeze each element as they make it, which gives the true stack of the element that shows now.
const { freeze } = Object;
const stacksOfSources = new WeakMap<object, Error>();
Object.freeze = (<T>(value: T) => {
  const element = value as ReactElement;
  if (typeof value === "object" && value && Object.hasOwn(value, "_store") && element.$$typeof && element.props) {
    // A clone shares its `_source` with the element that the app wrote.
    const made = (element._source && stacksOfSources.get(element._source)) || new Error();
    if (element._source) stacksOfSources.set(element._source, made);
    notes.reactElements.set(element.props, { element, made });
  }
  return freeze(value);
}) as typeof freeze;

const seen = new WeakSet<Node>();

function noteParsed(changes: MutationRecord[]): void {
  // What a script adds is reported before that script stops being the current one.
  const isParsers = !document.currentScript;
  for (const node of changes.flatMap((change) => [...change.addedNodes])) {
    if (isParsers && node instanceof Element && !seen.has(node)) {
      notes.parsed.set(node, [node.localName.toLowerCase(), node.getAttribute("id"), node.getAttribute("class")]);
    }
    seen.add(node);
  }
}

const observer = new MutationObserver(noteParsed);
observer.observe(document, { childList: true, subtree: true });
document.addEventListener(
  "readystatechange",
  () => {
    noteParsed(observer.takeRecords());
    observer.disconnect();
  },
  { once: true },
);
