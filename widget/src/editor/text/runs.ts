import type { Run } from "../../generated/model";

/** What decides how text looks and where its lines break. */
export const TEXT_PROPERTIES = [
  "font-family",
  "font-size",
  "font-weight",
  "font-style",
  "font-stretch",
  "font-variant",
  "font-feature-settings",
  "font-variation-settings",
  "letter-spacing",
  "word-spacing",
  "color",
  "text-transform",
  "text-decoration-line",
  "direction",
];
const INLINE_PROPERTIES = ["display", "vertical-align", "padding", "margin"];
/** What the formatting commands change. */
const FORMATS = ["font-weight", "font-style", "text-decoration-line"];
const FORMAT_TAGS = new Set(["b", "strong", "i", "em", "u", "s", "a"]);

export const keepsBreaks = (style: CSSStyleDeclaration): boolean => !/^(normal|nowrap)$/.test(style.whiteSpace);

/**
 * A text node's content in an editable field. Its inline elements are rebuilt from the painted ones, which takes
 * no round trip, and numbered, so that each finds its run again and keeps the styles and attributes that it had.
 */
export class RichField {
  private readonly formats: Record<string, string>[] = [];
  private readonly atoms = new Map<number, Element>();

  constructor(
    readonly element: HTMLElement,
    private readonly preformatted: boolean,
  ) {}

  fill(painted: Element): void {
    this.element.replaceChildren(...this.rebuild(painted));
    const { firstChild, lastChild } = this.element;
    if (this.preformatted) return;
    if (firstChild instanceof Text) firstChild.data = firstChild.data.replace(/^ /, "");
    if (lastChild instanceof Text) lastChild.data = lastChild.data.replace(/ $/, "");
  }

  /** What the painted node shows while the field is edited, so that its size and its neighbours keep up. */
  mirror(): Node[] {
    const copy = this.element.cloneNode(true) as Element;
    for (const stand of copy.querySelectorAll<HTMLElement>("[contenteditable=false]")) {
      stand.replaceWith(this.atoms.get(Number(stand.dataset.run))?.cloneNode(true) ?? "");
    }
    return copy.textContent || copy.children.length ? [...copy.childNodes] : [new Text("\u200b")];
  }

  /** The field as runs. `stored` is what the node had when the field was filled. */
  read(stored: readonly Run[]): Run[] {
    const runs = this.runsOf(this.element, elementRuns(stored));
    // An editable field ends in a second break, to give the caret a line to stand on.
    for (let last = runs.at(-1); last?.tag === "br" || (!last?.tag && last?.text?.endsWith("\n")); last = runs.at(-1)) {
      const text = last?.text?.replace(/\n+$/, "");
      runs.splice(-1, 1, ...(text ? [{ text }] : []));
    }
    return runs;
  }

  addressOf(link: HTMLElement, stored: readonly Run[]): string {
    const href = link.getAttribute("href") ?? "#";
    return href === "#" ? (elementRuns(stored)[Number(link.dataset.run)]?.attrs?.href ?? "") : href;
  }

  private rebuild(parent: Element): Node[] {
    return [...parent.childNodes].flatMap((node): Node[] => {
      if (node.nodeType === Node.TEXT_NODE) {
        const text = node.textContent ?? "";
        return [new Text(this.preformatted ? text : text.replace(/[ \t\n\r]+/g, " "))];
      }
      if (node.nodeType !== Node.ELEMENT_NODE) return [];
      const painted = node as HTMLElement;
      const tag = painted.localName;
      const style = getComputedStyle(painted);
      const inherited = getComputedStyle(parent);
      const element = document.createElement(FORMAT_TAGS.has(tag) || tag === "br" ? tag : "span");
      const index = this.formats.length;
      element.dataset.run = String(index);
      // A link has an address here so that the browser's commands treat it as one; the real one is in its run.
      if (tag === "a") element.setAttribute("href", "#");
      for (const name of [...TEXT_PROPERTIES, ...INLINE_PROPERTIES]) {
        const value = style.getPropertyValue(name);
        if (
          value !== inherited.getPropertyValue(name) ||
          INLINE_PROPERTIES.includes(name) ||
          element.localName !== "span"
        ) {
          element.style.setProperty(name, value);
        }
      }
      this.formats.push(formatsOf(element));
      element.append(...this.rebuild(painted));
      if (tag !== "br" && !painted.textContent) {
        this.atoms.set(index, painted);
        element.contentEditable = "false";
        const size = { width: `${painted.clientWidth}px`, height: `${painted.clientHeight}px`, padding: "0" };
        Object.assign(element.style, { display: "inline-block", ...size });
      }
      return [element];
    });
  }

  private runsOf(parent: Element, stored: readonly Run[]): Run[] {
    const runs: Run[] = [];
    for (const run of [...parent.childNodes].flatMap((node) => this.runsFrom(node, stored))) {
      const last = runs.at(-1);
      if (last && !last.tag && !run.tag) last.text = `${last.text}${run.text}`;
      else runs.push(run);
    }
    return runs;
  }

  private runsFrom(node: Node, stored: readonly Run[]): Run[] {
    if (node instanceof Text) {
      const pieces = this.preformatted ? [node.data] : node.data.split(/(\n)/);
      return pieces.filter(Boolean).map((text) => (text === "\n" && !this.preformatted ? { tag: "br" } : { text }));
    }
    if (!(node instanceof HTMLElement)) return [];
    const index = Number(node.dataset.run);
    const was = stored[index];
    if (was && this.atoms.has(index)) return [was];
    if (node.localName === "br") return [was ?? (this.preformatted ? { text: "\n" } : { tag: "br" })];

    const inner = this.runsOf(node, stored);
    const now = formatsOf(node);
    const css = { ...was?.css };
    for (const name of FORMATS.filter((each) => now[each] !== (this.formats[index]?.[each] ?? ""))) {
      if (now[name]) css[name] = now[name];
      else delete css[name];
    }
    const href = node.getAttribute("href");
    const attrs = href && href !== "#" ? { ...was?.attrs, href } : was?.attrs;
    const hasCss = Object.keys(css).length > 0;
    // Taking the bold off a `b` that has styles of its own leaves a `span` that holds them.
    const demoted = node.localName === "span" && FORMAT_TAGS.has(was?.tag ?? "");
    const own = FORMAT_TAGS.has(node.localName) ? node.localName : hasCss ? "span" : undefined;
    const tag = demoted ? own : (was?.tag ?? own);
    if (!tag || !inner.length) return inner;
    const content = inner.length === 1 && !inner[0]?.tag ? { text: inner[0]?.text } : { runs: inner };
    return [{ tag, attrs, css: hasCss ? css : undefined, variants: was?.variants, ...content }];
  }
}

/** The runs that are elements, in document order. */
const elementRuns = (runs?: readonly Run[] | null): Run[] =>
  (runs ?? []).flatMap((run) => [...(run.tag ? [run] : []), ...elementRuns(run.runs)]);

const formatsOf = (element: HTMLElement): Record<string, string> =>
  Object.fromEntries(FORMATS.map((name) => [name, element.style.getPropertyValue(name)]));

export const plainText = (runs?: readonly Run[] | null): string =>
  (runs ?? []).map((run) => (run.tag === "br" ? "\n" : (run.text ?? plainText(run.runs)))).join("");
