/** Writes the state of form controls into their attributes, and keeps secrets out. */

import { hasBox } from "./dom";
import type { Row } from "./format";

const SECRET_PURPOSE = /password|one-time-code|cc-number|cc-csc/i;
const LABELLED_BY_VALUE = new Set(["button", "submit", "reset", "checkbox", "radio", "image"]);
/** A shorter secret would also match attributes that only happen to equal it. */
const MIN_SECRET_LENGTH = 4;

function setFlag(row: Row, name: string, on: boolean): void {
  if (on) row.attrs[name] = "";
  else delete row.attrs[name];
}

const isMasked = (style: CSSStyleDeclaration) =>
  !["", "none"].includes(style.getPropertyValue("-webkit-text-security"));

/** Whether a field is for a password, a code or a card's number. */
export function holdsSecret(field: Element, style: CSSStyleDeclaration): boolean {
  const purpose = field.getAttribute("autocomplete") ?? "";
  return (field as HTMLInputElement).type === "password" || isMasked(style) || SECRET_PURPOSE.test(purpose);
}

export class Fields {
  private readonly secrets = new Set<string>();

  /** Returns whether a password that showed as dots was left out. */
  read(element: Element, row: Row, style: CSSStyleDeclaration): boolean {
    const { tag, attrs } = row;
    // A component passes these on to the control in its shadow root.
    if (tag !== "input" && /^(password|hidden)$/i.test(attrs.type ?? "")) delete attrs.value;
    if (tag === "option") setFlag(row, "selected", (element as HTMLOptionElement).selected);
    if (tag !== "input" && tag !== "textarea") {
      // Any element can show its text as dots.
      row.children = row.children.map((child) =>
        typeof child === "string" && child.trim() && isMasked(style) ? child.replace(/\S/gu, "•") : child,
      );
      return false;
    }
    const { type, value, checked } = element as HTMLInputElement;
    if (type === "checkbox" || type === "radio") setFlag(row, "checked", checked);
    if (LABELLED_BY_VALUE.has(type)) return false;
    const isSecret = holdsSecret(element, style);
    const isShown = hasBox(element) && style.visibility === "visible";
    if (isSecret) for (const each of [value, attrs.value]) this.secrets.add(each ?? "");
    if (type === "hidden") row.attrs = { type };
    delete row.attrs.value;
    const kept = isShown && !isSecret && type !== "file" ? value : "";
    if (tag === "textarea") row.children = kept ? [kept] : [];
    else if (kept) row.attrs.value = kept;
    return isSecret && isShown && value !== "";
  }

  /** Removes the attributes in which a framework mirrors a password. */
  forgetSecrets(rows: Row[]): void {
    const secrets = [...this.secrets].filter((each) => each.length >= MIN_SECRET_LENGTH);
    if (!secrets.length) return;
    for (const { attrs } of rows) {
      for (const [name, value] of Object.entries(attrs)) {
        const mayMirror = name.includes("value") || name.startsWith("data-");
        if (mayMirror && secrets.some((secret) => value.includes(secret))) delete attrs[name];
      }
    }
  }
}
