// Measures the letters of an SVG `text`.
import type { RunStyle, TextItem, TextRun } from "../../generated/queries";
import { type Item, sixOf, union } from "./geometry";
import { inkOf, type Letter, linesOf, spansOf } from "./lines";
import type { List } from "./list";
import { group } from "./ordering";
import { lettersIn } from "./paragraphs";
import { inheritedBy } from "./presentation";
import { cased, decorationsOf, runStyle } from "./styles";
import { CLEAR, color, faded, isColor, px } from "./values";

const ALIGNS: Record<string, TextItem["align"]> = { middle: "center", end: "right" };

export function svgStyle(element: Element): RunStyle {
  const style = getComputedStyle(element);
  const fill = style.fill.startsWith("url(") ? "black" : style.fill;
  const ink = fill === "black" || isColor(fill) ? faded(color(fill), px(style.fillOpacity)) : CLEAR;
  const decorations = decorationsOf(element.ownerDocument, style).map((line) => ({ ...line, color: ink }));
  return { ...runStyle(element.ownerDocument, style), color: ink, decorations };
}

/** The same with its stroke, for a format that cannot paint it from attributes. One under the fill is a halo. */
export function strokedStyle(element: Element): RunStyle {
  const look = svgStyle(element);
  const { stroke, strokeOpacity, strokeWidth, paintOrder } = getComputedStyle(element);
  const width = px(strokeWidth);
  if (!isColor(stroke) || !width) return look;
  const ink = faded(color(stroke), px(strokeOpacity));
  if (!paintOrder.startsWith("stroke") || !look.color[3]) return { ...look, stroke: [width, ink] };
  return { ...look, shadows: [...look.shadows, { x: 0, y: 0, blur: 0, spread: width / 2, color: ink, inset: false }] };
}

/** Whether runs can show a `text`: its paints are plain colours, and its letters are not spread out one by one. */
export function isPlainText(text: SVGTextElement): boolean {
  return [text, ...text.querySelectorAll("tspan")].every((part) => {
    const { fill, stroke, fontSize } = getComputedStyle(part);
    if (fill.startsWith("url(") || stroke.startsWith("url(")) return false;
    const isSpread = part.x.baseVal.length > 1 || part.dx.baseVal.length > 1;
    return !isSpread || Math.abs(part.getBBox().width - part.getComputedTextLength()) < px(fontSize);
  });
}

/** Each text node of a `text` with what it shows: white space is collapsed, and `text-transform` applied. */
export function shownTexts(text: Element): Map<Node, string> {
  const shown = new Map<Node, string>();
  let tail = "";
  const visit = (element: Element) => {
    const style = getComputedStyle(element);
    if (style.display === "none" || /^(title|desc)$/.test(element.localName)) return;
    const collapses = style.getPropertyValue("white-space-collapse") === "collapse";
    for (const child of element.childNodes) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(child as Element);
      if (child.nodeType !== Node.TEXT_NODE) continue;
      let words = "";
      for (const letter of (child as Text).data.replace(/[\t\n\r]/g, " ")) {
        if (collapses && letter === " " && /(^| )$/.test(tail)) continue;
        words += cased(letter, tail, style.textTransform, "");
        tail = (tail + letter).slice(-4);
      }
      shown.set(child, words);
    }
  };
  visit(text);
  const [last, words = ""] = [...shown].findLast(([, each]) => each) ?? [];
  if (last) shown.set(last, words.replace(/ +$/, ""));
  return shown;
}

function textItem(list: List, layer: number, text: Element, runs: TextRun[], letters: Letter[]): TextItem {
  const { direction, textAnchor } = getComputedStyle(text);
  const rtl = direction === "rtl";
  const lines = linesOf(letters).map((line) => spansOf(line, rtl));
  const ink = lines.flat().map((span) => inkOf(span, list.styles[runs[span.run]?.style ?? 0] as RunStyle));
  const rect = union(letters.map(({ x, top, width, height }) => [x, top, width, height]));
  const lineHeight = rect[3] / Math.max(lines.length, 1);
  const align = ALIGNS[textAnchor] ?? "left";
  return {
    kind: "text",
    role: "paragraph",
    layer,
    bounds: union(ink),
    rect,
    align,
    rtl,
    lineHeight,
    wraps: false,
    runs,
    lines,
  };
}

/** The letters of a `text` in its own user space. A letter that is turned, as on a path, is in a group of its own. */
export function lettersOfText(list: List, layer: number, text: SVGTextElement, styleOf = svgStyle): Item[] {
  const count = text.getNumberOfChars();
  const own = inheritedBy(text);
  const runs: TextRun[] = [];
  const straight: Letter[] = [];
  const turned: Item[] = [];
  let at = 0;
  for (const [node, words] of shownTexts(text)) {
    const parent = node.parentElement as Element;
    const look = styleOf(parent);
    const isShifted = !/^(auto|alphabetic)$/.test(getComputedStyle(parent).dominantBaseline);
    const paint = Object.entries(inheritedBy(parent)).filter(
      ([name, value]) => /^(fill|stroke|visib)/.test(name) && value !== own[name],
    );
    const run = { text: words, style: list.styleIndex(look), layer, attributes: Object.fromEntries(paint) };
    if (words) runs.push(run);
    for (const { segment, index } of lettersIn(words)) {
      if (at + index >= count) break;
      const [start, end] = [text.getStartPositionOfChar(at + index), text.getEndPositionOfChar(at + index)];
      const angle = text.getRotationOfChar(at + index);
      const width = Math.hypot(end.x - start.x, end.y - start.y);
      // The start lies on the dominant baseline, which need not be the one that glyphs stand on.
      const extent = Math.abs(angle) < 0.01 && isShifted ? text.getExtentOfChar(at + index) : undefined;
      const baseline = extent ? extent.y + (extent.height * look.ascent) / (look.ascent + look.descent) : start.y;
      const cell = {
        text: segment,
        width,
        top: baseline - look.ascent,
        height: look.ascent + look.descent,
        baseline,
      };
      if (Math.abs(angle) < 0.01) straight.push({ ...cell, run: runs.length - 1, x: Math.min(start.x, end.x) });
      else if (segment.trim()) {
        const turn = new DOMMatrix().translate(start.x, start.y).rotate(angle).translate(-start.x, -start.y);
        const letter = textItem(list, layer, text, [{ ...run, text: segment }], [{ ...cell, run: 0, x: start.x }]);
        turned.push(group(layer, [letter], { transform: sixOf(turn) }));
      }
    }
    at += words.length;
  }
  const item = textItem(list, layer, text, runs, straight);
  return item.lines.length ? [item, ...turned] : turned;
}
