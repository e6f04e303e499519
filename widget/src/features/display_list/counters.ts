// Works out the text of `content` and of list markers, which the browser does not tell.
import { unescaped } from "../../paint/resources";
import { called, type Style, split, words } from "./values";

interface Counter {
  name: string;
  value: number;
  /** The counters of the siblings among which it was made. */
  scope: Counter[];
}

const ROMAN = Object.entries({ m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40 }).concat(
  Object.entries({ x: 10, ix: 9, v: 5, iv: 4, i: 1 }),
);
const LATIN = "abcdefghijklmnopqrstuvwxyz";
const ALPHABETS: Record<string, string> = { alpha: LATIN, latin: LATIN, greek: "αβγδεζηθικλμνξοπρστυφχψω" };
const SYMBOLS: Record<string, string> = { none: "", disc: "•", circle: "◦", square: "■" };
const DIGITS: Record<string, string> = {
  "arabic-indic": "arab",
  bengali: "beng",
  decimal: "latn",
  devanagari: "deva",
  persian: "arabext",
  thai: "thai",
};

export const unquoted = (text: string) => unescaped(text.replace(/^"(.*)"$/s, "$1"));

function roman(value: number): string {
  const [letters, worth] = ROMAN.find(([, each]) => each <= value) ?? [];
  return worth ? letters + roman(value - worth) : "";
}

function alphabetic(value: number, letters: string): string {
  if (value < 1) return "";
  return alphabetic(Math.floor((value - 1) / letters.length), letters) + letters[(value - 1) % letters.length];
}

/** A number in a counter style, or nothing if the style is not known here. */
export function counted(value: number, style = "decimal"): string | undefined {
  if (style === "decimal-leading-zero") return String(value).padStart(2, "0");
  const numberingSystem = DIGITS[style];
  if (numberingSystem) return value.toLocaleString("en", { numberingSystem, useGrouping: false });
  const [, size, system = ""] = /^(lower|upper)-(roman|alpha|latin|greek)$/.exec(style) ?? [];
  if (!size) return SYMBOLS[style];
  if (value < 1 || (system === "roman" && value > 3999)) return String(value);
  const text = system === "roman" ? roman(value) : alphabetic(value, ALPHABETS[system] as string);
  return size === "upper" ? text.toUpperCase() : text;
}

function pairs(value: string): [string, number][] {
  return [...value.matchAll(/(\S+) (-?\d+)/g)].map(([, name, number]) => [name as string, Number(number)]);
}

/** The counters and the depth of quotes throughout a frame. */
export class Counters {
  private readonly texts = new Map<Element, Record<string, string | undefined>>();
  private readonly ordinals = new Map<Element, number>();
  private quoteDepth = 0;
  private isCounted = false;

  constructor(private readonly frame: Element) {}

  /** The text of a pseudo-element's `content`, or nothing if it cannot be worked out. */
  text(element: Element, pseudo: string, style: Style): string | undefined {
    if (!/counters?\(|-quote/.test(style.content)) return this.contentOf(element, style, []);
    if (!this.isCounted) this.visit(this.frame, []);
    this.isCounted = true;
    return this.texts.get(element)?.[pseudo];
  }

  /** The number of a list's item. */
  ordinal(item: Element): number {
    if (!this.ordinals.has(item)) {
      const list = item.parentElement?.closest("ol, ul, menu") ?? (item.parentElement as HTMLElement);
      const isOwn = (each: Element) => (each.parentElement?.closest("ol, ul, menu") ?? each.parentElement) === list;
      const candidates = new Set([...list.children, ...list.querySelectorAll("li"), item]);
      const items = [...candidates].filter(
        (each) => isOwn(each) && getComputedStyle(each).display.includes("list-item"),
      );
      const step = list.hasAttribute("reversed") ? -1 : 1;
      const given = (element: Element, name: string) => Number.parseInt(element.getAttribute(name) ?? "", 10);
      let next = [given(list, "start"), step < 0 ? items.length : 1].find(Number.isFinite) as number;
      for (const each of items) {
        if (Number.isFinite(given(each, "value"))) next = given(each, "value");
        this.ordinals.set(each, next);
        next += step;
      }
    }
    return this.ordinals.get(item) ?? 1;
  }

  private visit(element: Element, scope: Counter[]): void {
    const style = getComputedStyle(element);
    if (style.display === "none") return;
    this.count(style, scope);
    const inner = [...scope];
    const texts: Record<string, string | undefined> = {};
    const read = (pseudo: string) => {
      const generated = getComputedStyle(element, pseudo);
      if (/^(none|normal)$/.test(generated.content) || generated.display === "none") return;
      this.count(generated, inner);
      texts[pseudo] = this.contentOf(element, generated, inner);
      this.texts.set(element, texts);
    };
    if (style.display.includes("list-item")) read("::marker");
    read("::before");
    if (element.localName !== "svg") for (const child of element.children) this.visit(child, inner);
    read("::after");
  }

  private count(style: Style, scope: Counter[]): void {
    const reset = (name: string, value: number) => {
      const sibling = scope.findIndex((each) => each.name === name && each.scope === scope);
      if (sibling >= 0) scope.splice(sibling, 1);
      scope.push({ name, value, scope });
      return scope.at(-1) as Counter;
    };
    const named = (name: string) => scope.findLast((each) => each.name === name) ?? reset(name, 0);
    for (const [name, value] of pairs(style.counterReset)) reset(name, value);
    for (const [name, value] of pairs(style.counterIncrement)) named(name).value += value;
    for (const [name, value] of pairs(style.counterSet)) named(name).value = value;
  }

  private contentOf(element: Element, style: Style, scope: Counter[]): string | undefined {
    const parts = words(split(style.content, "/")[0] ?? "").map((part) => {
      if (part.startsWith('"')) return unquoted(part);
      if (part.endsWith("-quote")) return this.quote(part, style);
      const [name, inner] = called(part);
      if (name === "attr") return element.getAttribute(inner) ?? "";
      if (name !== "counter" && name !== "counters") return undefined;
      const [counter, ...rest] = split(inner);
      const values = scope.filter((each) => each.name === counter).map(({ value }) => value);
      if (!values.length) values.push(...(counter === "list-item" ? this.ordinalsAround(element) : []));
      const shown = (values.length ? values : [0]).map((value) => counted(value, rest[name === "counter" ? 0 : 1]));
      if (shown.includes(undefined)) return undefined;
      return name === "counter" ? shown.at(-1) : shown.join(unquoted(rest[0] ?? ""));
    });
    return parts.includes(undefined) ? undefined : parts.join("");
  }

  private ordinalsAround(element: Element | null): number[] {
    const item = element?.closest("li");
    return item ? [...this.ordinalsAround(item.parentElement), this.ordinal(item)] : [];
  }

  private quote(kind: string, style: Style): string | undefined {
    const opens = kind.includes("open");
    const depth = opens ? this.quoteDepth++ : --this.quoteDepth;
    this.quoteDepth = Math.max(this.quoteDepth, 0);
    if (kind.startsWith("no-") || style.quotes === "none" || depth < 0) return "";
    // The marks of other languages are the browser's secret.
    if (style.quotes === "auto" && !/^(auto|"en)/.test(style.getPropertyValue("-webkit-locale"))) return undefined;
    const marks = style.quotes === "auto" ? [..."“”‘’"] : words(style.quotes).map(unquoted);
    return marks[Math.min(2 * depth, marks.length - 2) + (opens ? 0 : 1)];
  }
}
