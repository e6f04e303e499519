/**
 * The text of a sheet as its author wrote it, with the changes that scripts have made since.
 *
 * The CSSOM alone will not do: it loses a shorthand with a variable once a longhand overrides a part of it.
 */

import { matching } from "./dom";

const LOST_VALUE = /[{;]\s*[a-z][\w-]*: (?: ?!important)?;/;
const STRUCTURE = /\\.|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\/\*.*?\*\/|[{};]/gs;
const PSEUDO_ELEMENT_OR_STATE = /::[\w-]+|:(?:hover|active|focus[\w-]*)/g;

/** A sheet's rules, or nothing if it is from another origin. */
export function rulesOf(sheet: CSSStyleSheet): CSSRule[] | undefined {
  try {
    return Array.from(sheet.cssRules);
  } catch {
    return undefined;
  }
}

export function parsed(text: string): CSSRule[] {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return Array.from(sheet.cssRules);
}

function topLevelRules(text: string): string[] {
  const rules: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of text.matchAll(STRUCTURE)) {
    if (token === "{") depth++;
    else if (token === "}") depth--;
    if (depth === 0 && (token === "}" || token === ";")) {
      rules.push(text.slice(start, index + 1));
      start = index + 1;
    }
  }
  return rules;
}

/** Writes out the values that some declarations have lost, as they are computed for an element. */
export function lostValues(style: CSSStyleDeclaration, element: Element, pseudoElement?: string): string {
  const computed = getComputedStyle(element, pseudoElement);
  return Array.from(style)
    .filter((name) => !name.startsWith("--") && !style.getPropertyValue(name))
    .map((name) => `${name}:${computed.getPropertyValue(name)}${style.getPropertyPriority(name) && "!important"};`)
    .join("");
}

export const hasLostValues = (css: string): boolean => LOST_VALUE.test(`;${css}`);

/** A rule whose written text is unknown, with its lost values taken from an element that it styles. */
function mended(rule: CSSRule, root: ParentNode): string {
  const text = rule.cssText;
  if (!hasLostValues(text)) return text;
  if ("selectorText" in rule) {
    const { selectorText, style } = rule as CSSStyleRule;
    const host = selectorText.startsWith(":host") ? (root as ShadowRoot).host : undefined;
    const element = matching(root, selectorText.replace(PSEUDO_ELEMENT_OR_STATE, ""))[0] ?? host;
    const lost = element ? lostValues(style, element, /::(before|after)/.exec(selectorText)?.[0]) : "";
    return `${text}${selectorText}{${lost}}`;
  }
  const inner = Array.from((rule as CSSGroupingRule).cssRules ?? [], (each) => mended(each, root));
  return inner.length ? `${text.slice(0, text.indexOf("{"))}{${inner.join("\n")}}` : text;
}

/** Whether a sheet still has the rules that its text gives. A constructed sheet takes no `@import`. */
export function isAsWritten(rules: CSSRule[], written: string): boolean {
  const own = rules.filter((rule) => !("styleSheet" in rule));
  const fresh = parsed(written);
  const imports = rules.length - own.length;
  if (imports > (written.match(/@import/gi)?.length ?? 0)) return false;
  return own.length === fresh.length && own.every((rule, index) => rule.cssText === fresh[index]?.cssText);
}

/** The rules as they are now. `written` are the texts that they may have come from. */
export function textOfRules(rules: CSSRule[], written: string[], root: ParentNode): string {
  let originals: Map<string | undefined, string> | undefined;
  const textOf = (rule: CSSRule) => {
    const text = rule.cssText;
    if (!hasLostValues(text)) return text;
    originals ??= new Map(
      written
        .flatMap(topLevelRules)
        .filter((each) => each.includes("var("))
        .map((each) => [parsed(each)[0]?.cssText, each]),
    );
    return originals.get(text) ?? mended(rule, root);
  };
  return rules.map(textOf).join("\n");
}
