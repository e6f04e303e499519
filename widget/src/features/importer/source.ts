import type { Transfer } from "../../editor/clipboard/transfer";

/** A clipboard wraps any copied fragment in these, which would make it a whole page. */
const PAGE_TAGS = /<\/?(?:!doctype|html|head|body)(?:\s[^>]*)?>/gi;
const PROLOGUE = /^(?:\s|<!--[\s\S]*?-->|<\?xml[^>]*>)*/i;
const FIRST_TAG = /^<([a-z][a-z\d-]*)(\s[^<>]*?)?(\/?)>/i;

const isElementName = (name: string) =>
  /^svg$/i.test(name) || !(document.createElement(name) instanceof HTMLUnknownElement);

/** Whether a text is HTML or SVG. `<jane@example.com>`, `<Enter>` and `<a few words>` only look like it. */
function isMarkup(text: string): boolean {
  const body = text.trim().replace(PROLOGUE, "");
  if (!body.endsWith(">")) return false;
  if (/^<(!doctype\s+(html|svg)|\w+:svg\s)/i.test(body)) return true;
  const [, name = "", attributes = "", closesItself] =
    FIRST_TAG.exec(body) ?? /^<([a-z]+)(\s+[\w:@-]+=)/i.exec(body) ?? [];
  if (!name || !isElementName(name)) return false;
  return attributes.includes("=") || !!closesItself || /<\/[a-z]/i.test(body);
}

/** The markup in a paste, or an empty string. */
export function markupOf({ html, text }: Transfer): string {
  // Code editors also offer markup as highlighted HTML, which would paste a picture of the source.
  return isMarkup(text) ? text : html.replace(PAGE_TAGS, "");
}
