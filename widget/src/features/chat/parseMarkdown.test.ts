import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { type Piece, parseMarkdown } from "./parseMarkdown";

const outline = (pieces: Piece[]): string =>
  pieces.map((piece) => (typeof piece === "string" ? piece : `${piece.tag}(${outline(piece.children)})`)).join("");
const elements = (pieces: Piece[]): Exclude<Piece, string>[] =>
  pieces.flatMap((piece) => (typeof piece === "string" ? [] : [piece, ...elements(piece.children)]));

test("the usual Markdown of a reply", () => {
  for (const [text, expected] of [
    ["# Done\n**Two** *cards*, `a<b` &amp; more\nNext", "h3(Done)p(strong(Two) em(cards), code(a<b) & morebr()Next)"],
    ["- one\n- ~~two~~", "ul(li(span(one))li(span(s(two))))"],
    ["```html\n<p>Not closed yet", "pre(<p>Not closed yet)"],
    ["a|b\n-|-\n1|2", "table(thead(tr(th(a)th(b)))tbody(tr(td(1)td(2))))"],
    ["<b onclick=x>get_node_info</b> logo.ai", "p(<b onclick=x>get_node_info</b> logo.ai)"],
    [
      "![Logo](https://example.org/a.png) [file](/home/a.py) https://example.org",
      "p(a(Picture: Logo) span(file) a(https://example.org))",
    ],
  ] as const) {
    assert.equal(outline(parseMarkdown(text)), expected);
  }
});

test("deep markup keeps its words", () => {
  const pieces = parseMarkdown(`${"*a ".repeat(5000)}middle${" b*".repeat(5000)}`);
  assert.ok(elements(pieces).length < 50);
  assert.ok(outline(pieces).includes("middle"));
});

test("no text gives an element that runs or loads anything", () => {
  const marks = "[ ![ ]( ) ]: < > * ` # | - &#106; \\ javascript: data: https:// //host x <img <script> src= \n \n\n";
  const text = fc.array(fc.constantFrom(" ", ...marks.split(" ")), { maxLength: 30, size: "max" });
  const tags = /^(p|ul|ol|li|blockquote|table|thead|tbody|tr|th|td|strong|em|s|hr|br|h3|span|a|code|pre)$/;
  const isInert = ({ tag, attributes: { href = "https://", ...others } }: Exclude<Piece, string>) =>
    tags.test(tag) &&
    /^(https?:\/\/|mailto:)/.test(href) &&
    Object.keys(others).every((name) => ["title", "target", "rel", "start", "style"].includes(name));
  fc.assert(
    fc.property(text, (parts) => elements(parseMarkdown(parts.join(""))).every(isInert)),
    { seed: 1, numRuns: 3000, examples: [[["[x](javascript:x)"]], [["![x](data:image/png,x)"]]] },
  );
});
