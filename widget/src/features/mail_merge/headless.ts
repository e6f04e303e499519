import type { Fit, FitOptions, IdList } from "../../generated/queries";
import { type Answers, type Context, register } from "../../headless/plugin";
import type { Edges } from "../exporter/cuts";

/** The boxes of a text's lines, without the room above and below their letters. */
function linesOf(element: Element): Edges[] {
  const range = element.ownerDocument.createRange();
  const walker = element.ownerDocument.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const lines: Edges[] = [];
  for (let text = walker.nextNode(); text; text = walker.nextNode()) {
    range.selectNodeContents(text);
    for (const { left, right, top, bottom, width, height } of text.nodeValue?.trim() ? range.getClientRects() : []) {
      if (width) lines.push({ left, right, top: top + height / 4, bottom: bottom - height / 4 });
    }
  }
  return lines;
}

const meet = (a: Edges, b: Edges) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 && Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top);

/** How far lines stand out of their own box, or of one around it up to the template. */
function spillOf(lines: Edges[], element: Element, template: Element, flows: boolean): number {
  let spill = 0;
  for (let up: Element | null = element; up && template.contains(up); up = up.parentElement) {
    const box = up.getBoundingClientRect();
    if (/^(inline|contents)$/.test(getComputedStyle(up).display) || !box.width || !box.height) continue;
    for (const { left, right, top, bottom } of lines) {
      spill = Math.max(spill, box.left - left, right - box.right);
      if (!flows) spill = Math.max(spill, box.top - top, bottom - box.bottom);
    }
  }
  return Math.round(spill);
}

function wordsFit({ ids, template, flows }: IdList & FitOptions, { painter }: Context): (Fit | null)[] {
  const top = painter.element(template);
  const shapes = new Map<string, Edges[]>();
  for (const element of ids.length && top ? [top, ...top.querySelectorAll("*")] : []) {
    const id = painter.idOf(element) ?? "";
    const type = painter.element(id) === element && painter.nodes.get(id)?.type;
    if (type === "text") shapes.set(id, linesOf(element));
    else if (type === "image") shapes.set(id, [element.getBoundingClientRect()]);
  }
  return ids.map((id) => {
    const [element, lines] = [painter.element(id), shapes.get(id)];
    if (!top || !element || !lines) return null;
    const covered = [...shapes].filter(
      ([other, boxes]) => other !== id && boxes.some((a) => lines.some((b) => meet(a, b))),
    );
    // What a flowing frame holds overlaps on the canvas only for want of the pages that it will get.
    return { spill: spillOf(lines, element, top, flows), covers: flows ? [] : covered.map(([other]) => other) };
  });
}

export const queries: Answers<"mail_merge"> = { wordsFit };

register({ queries });
