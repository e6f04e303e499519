import type { CssAnswers, CssQuestions, MarkupSource, Tailwind3Sheet, Tailwind3Source } from "../../generated/queries";
import { type Answers, register } from "../../headless/plugin";
import { forestMatcher } from "./forest";

type Row = [tag: string, attributes: Record<string, string>, children: (number | string)[], svg: number];

const SVG = "http://www.w3.org/2000/svg";
const XLINK = "http://www.w3.org/1999/xlink";
const TAILWIND_3 = "/static/tailwind3.js";
const DOCTYPE_WITH_ENTITIES = /<!DOCTYPE\s+svg[^[>]*\[([\s\S]*?)\]\s*>/i;
const ENTITY = /<!ENTITY\s+([\w.-]+)\s+(?:"([^"]*)"|'([^']*)')/g;
const EMPTY_PREFIXED = /<(\w+:[\w-]+)(\s[^<>]*)?\/>/g;
const MAX_EXPANDED = 20_000_000;

/** Writes out the entities that a drawing declares, as Illustrator's do. The HTML parser does not know them. */
function withoutEntities(html: string): string {
  const declared = DOCTYPE_WITH_ENTITIES.exec(html)?.[1];
  if (!declared) return html;
  const entities = new Map([...declared.matchAll(ENTITY)].map(([, name, double, single]) => [name, double ?? single]));
  let expanded = 0;
  return html.replace(DOCTYPE_WITH_ENTITIES, "").replace(/&([\w.-]+);/g, (written, name) => {
    const value = entities.get(name) ?? written;
    expanded += value.length;
    return expanded > MAX_EXPANDED ? written : value;
  });
}

/** Parses markup. A parsed document runs nothing and loads nothing. */
function parse({ html, xml }: MarkupSource): Document {
  const parser = new DOMParser();
  const drawing = xml && parser.parseFromString(html.trimStart(), "image/svg+xml");
  if (!drawing || drawing.documentElement.namespaceURI !== SVG || drawing.querySelector("parsererror")) {
    const expanded = withoutEntities(html);
    // HTML would take `<i:data/>` for an opening tag, and put the rest of the drawing into it.
    const closed = xml || expanded !== html ? expanded.replace(EMPTY_PREFIXED, "<$1$2></$1>") : html;
    return parser.parseFromString(`<!doctype html>${closed}`, "text/html");
  }
  const page = parser.parseFromString("<!doctype html>", "text/html");
  page.body.append(drawing.documentElement);
  return page;
}

/** What holds an element's children. With `shadows`, that is the content of a template that declares a shadow root. */
function contentOf(element: Element, shadows = false): ParentNode {
  const declares = shadows && element instanceof HTMLTemplateElement && element.hasAttribute("shadowrootmode");
  return declares ? element.content : element;
}

function numbered(root: ParentNode, shadows = false, numbers = new Map<Node, number>()): Map<Node, number> {
  for (const element of root.querySelectorAll("*")) {
    numbers.set(element, numbers.size);
    const content = contentOf(element, shadows);
    if (content !== element) numbered(content, shadows, numbers);
  }
  return numbers;
}

/** Every element in document order. A child is its text, or its index. With more than `most`, it gives null. */
function parseMarkup(source: MarkupSource): Row[] | null {
  const page = parse(source);
  if (page.getElementsByTagName("*").length > (source.most ?? Infinity)) return null;
  const numbers = numbered(page, source.shadows);
  return ([...numbers.keys()] as Element[]).map((element) => {
    const attributes: Record<string, string> = Object.create(null);
    for (const name of element.getAttributeNames()) attributes[name] = element.getAttribute(name) ?? "";
    const svg = element.namespaceURI === SVG;
    // A drawing may give that namespace any prefix.
    const link = svg && source.xml && element.getAttributeNodeNS(XLINK, "href");
    if (link) {
      delete attributes[link.name];
      attributes["xlink:href"] = link.value;
    }
    // Of the radio buttons that share a name, only the last one stays checked.
    if (element instanceof HTMLInputElement && !element.checked) delete attributes.checked;
    const children: Row[2] = [];
    for (let child = contentOf(element, source.shadows).firstChild; child; child = child.nextSibling) {
      if (child.nodeType === Node.ELEMENT_NODE) children.push(numbers.get(child) as number);
      else if (child instanceof Text) {
        const before = typeof children.at(-1) === "string" ? children.pop() : "";
        children.push(before + child.data);
      }
    }
    return [svg ? element.localName : element.nodeName.toLowerCase(), attributes, children, Number(svg)];
  });
}

function markupMatcher(source: MarkupSource): (selector: string) => number[] {
  const page = parse(source);
  const numbers = numbered(page);
  return (selector) => Array.from(page.querySelectorAll(selector), (element) => numbers.get(element) as number);
}

/** What the browser makes of each selector (the elements' indices, or null if invalid), condition and declaration. */
function matchMarkup(asked: CssQuestions): CssAnswers {
  const match = asked.forest ? forestMatcher(asked.forest) : markupMatcher(asked.source ?? { html: "", xml: false });
  const matches = (selector: string, index: number) => {
    try {
      return match(selector, asked.groups?.[index] ?? 0);
    } catch {
      return null;
    }
  };
  return {
    selectors: asked.selectors.map(matches),
    conditions: asked.conditions.map((condition) => CSS.supports(condition)),
    declarations: asked.declarations.map(([name, value]) => name.startsWith("--") || CSS.supports(name, value)),
  };
}

async function tailwind3(source: Tailwind3Source): Promise<Tailwind3Sheet> {
  const { compileFor }: typeof import("./tailwind3/compile") = await import(TAILWIND_3);
  try {
    return await compileFor(source);
  } catch (error) {
    return { css: "", skipped: [], error: (error as Error).message.replace(/^<css input>[:\d]* /, "") };
  }
}

export const queries: Answers<"importer"> = { matchMarkup, parseMarkup, tailwind3 };

register({ queries });
