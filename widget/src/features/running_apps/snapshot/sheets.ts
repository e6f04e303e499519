/** Gathers the style sheets of a page's trees, and notes the files that their rules use. */

import { resolved } from "./dom";
import { type Files, fetched } from "./files";
import { familyName, wantFace } from "./fonts";
import type { Facts, Sheet } from "./format";
import { recordingOf } from "./recording";
import { isAsWritten, parsed, rulesOf, textOfRules } from "./ruleText";

type Root = Document | ShadowRoot;

const IMPORT = /@import\s*(?:url\(\s*)?["']?([^"')\s]+)/gi;

export interface SheetSources {
  files: Files;
  /** Every class in the page. */
  classes: Set<string>;
  /** The texts that the host has seen the page load, by address. */
  texts: Record<string, string>;
  /** Whether to fetch the sheets of other origins. */
  embed: boolean;
  factsOf(sheet: CSSStyleSheet): Facts | undefined;
}

export class Sheets {
  readonly all: Sheet[] = [];
  readonly imports: Record<string, Sheet> = {};
  /** The addresses of the sheets that the page may not read. */
  readonly unread = new Set<string>();
  /** The font families that rules declare. */
  readonly families = new Set<string>();
  private readonly read = new Map<CSSStyleSheet, Promise<Sheet>>();
  private readonly indices = new Map<string, number>();
  private readonly bodies = new Map<string, Promise<string | undefined>>();
  private readonly sources: SheetSources;

  constructor(sources: SheetSources) {
    this.sources = sources;
  }

  /** The sheets that style a tree, in order. */
  async of(root: Root): Promise<Sheet[]> {
    const sheets = [...(Array.from(root.styleSheets) as CSSStyleSheet[]), ...(root.adoptedStyleSheets ?? [])];
    return Promise.all(sheets.filter(isInUse).map((sheet) => this.once(sheet, root)));
  }

  /** A sheet's index. Each instance of a component has a copy of its sheets, and those share one. */
  indexOf(sheet: Sheet): number {
    const key = `${sheet.base} ${sheet.media} ${sheet.text}`;
    if (!this.indices.has(key)) this.indices.set(key, this.all.push(sheet) - 1);
    return this.indices.get(key) as number;
  }

  private once(sheet: CSSStyleSheet, root: Root): Promise<Sheet> {
    if (!this.read.has(sheet)) this.read.set(sheet, this.take(sheet, root));
    return this.read.get(sheet) as Promise<Sheet>;
  }

  private async take(sheet: CSSStyleSheet, root: Root): Promise<Sheet> {
    const document = root.ownerDocument ?? (root as Document);
    const base = sheet.href?.startsWith("http") ? sheet.href : document.baseURI;
    const media = sheet.ownerRule ? undefined : sheet.media.mediaText || undefined;
    const facts = this.sources.factsOf(sheet);
    const rules = rulesOf(sheet);
    if (!rules) {
      await this.takeForeign(sheet.href ?? "", document);
      return { text: `@import ${JSON.stringify(sheet.href)};`, base, media, facts };
    }
    await this.follow(rules, base, root);
    const recording = recordingOf(document);
    const own = sheet.href ? await this.body(sheet.href) : sheet.ownerNode?.textContent;
    const written = recording?.texts.get(sheet) ?? own ?? "";
    if (isAsWritten(rules, written)) return { text: written, base, media, facts };
    const text = textOfRules(rules, [written, ...(recording?.inserted.get(sheet) ?? [])], root);
    return { text, base, media, facts: { ...facts, fromCssom: true } };
  }

  private body(address: string): Promise<string | undefined> {
    // A dev server sends a script in place of a sheet, unless it is asked for CSS.
    const load = async () =>
      this.sources.texts[address] ?? (await fetched(address, "text/css"))?.text().catch(() => undefined);
    if (!this.bodies.has(address)) this.bodies.set(address, load());
    return this.bodies.get(address) as Promise<string | undefined>;
  }

  /** Takes a sheet whose rules are closed to the page. Its server may still let the page fetch it. */
  private async takeForeign(address: string, document: Document): Promise<void> {
    if (this.unread.has(address) || address in this.imports) return;
    this.unread.add(address);
    const response = this.sources.embed ? await fetched(address, "text/css") : undefined;
    const text = await response?.text().catch(() => undefined);
    if (!response || text === undefined) return;
    this.unread.delete(address);
    this.imports[address] = { text, base: response.url };
    for (const [, inner = ""] of text.matchAll(IMPORT)) await this.takeForeign(resolved(inner, response.url), document);
    await this.follow(parsed(text), response.url, document);
  }

  /** Takes the sheets that some rules import, and wants their files. */
  private async follow(rules: CSSRule[], base: string, root: Root): Promise<void> {
    const document = root.ownerDocument ?? (root as Document);
    for (const rule of rules) {
      const { styleSheet, href } = rule as CSSImportRule;
      if (!styleSheet) this.wantFiles(rule, base, document);
      else if (rulesOf(styleSheet)) this.imports[resolved(href, base)] = await this.once(styleSheet, root);
      else await this.takeForeign(resolved(href, base), document);
    }
  }

  private wantFiles(rule: CSSRule, base: string, document: Document): void {
    const { files } = this.sources;
    const { selectorText, style, cssRules } = rule as CSSStyleRule;
    if (rule.type === CSSRule.FONT_FACE_RULE) {
      this.families.add(familyName(style.getPropertyValue("font-family")));
      wantFace(rule as CSSFontFaceRule, base, document, files);
      return;
    }
    const css = style?.cssText ?? "";
    if (css.includes("url(") && this.mayMatch(selectorText ?? "")) files.wantAllIn(css, base, document);
    for (const inner of Array.from(cssRules ?? [])) this.wantFiles(inner, base, document);
  }

  /** Whether the page has the classes that a rule needs. A sheet of icons names hundreds of files that it does not use. */
  private mayMatch(selectors: string): boolean {
    if (/[(\\[]/.test(selectors)) return true;
    const has = (name: string) => this.sources.classes.has(name.slice(1));
    return selectors.split(",").some((selector) => (selector.match(/\.[\w-]+/g) ?? []).every(has));
  }
}

function isInUse(sheet: CSSStyleSheet): boolean {
  const isAlternate = (sheet.ownerNode as HTMLLinkElement | null)?.relList?.contains("alternate");
  return !sheet.disabled && !isAlternate;
}
