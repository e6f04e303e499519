// The markers of list items. The browser does not tell where they are, so they are placed as Chromium places them.
import type { ListEntry, TextItem } from "../../generated/queries";
import { allSides, picture, plainBox } from "./boxes";
import { counted, unquoted } from "./counters";
import { type Area, grown, type Item, type Point, rounded, snapped, union } from "./geometry";
import { urlsIn } from "./images";
import { inkOf, spansOf } from "./lines";
import type { List } from "./list";
import { lettersIn } from "./paragraphs";
import { measured, runStyle } from "./styles";
import type { Box } from "./survey";
import { color } from "./values";

/** The space between a bullet or an image and its item. */
const PADDING = 7;
const TRIANGLES: Record<string, number[]> = {
  "disclosure-closed": [0, 0, 0.86, 0.5, 0, 1],
  "disclosure-open": [0, 0.07, 0.5, 0.93, 1, 0.07],
  leftwards: [1, 0, 0.14, 0.5, 1, 1],
};

/** The marker's text, or nothing if it cannot be worked out. */
function textOf({ survey }: List, { element, style }: Box, marker: Box): string | undefined {
  if (marker.style.content !== "normal") return survey.counters.text(element, "::marker", marker.style);
  const type = style.listStyleType;
  if (type.startsWith('"')) return unquoted(type);
  if (type in TRIANGLES) return "";
  const number = counted(survey.counters.ordinal(element), type);
  return number && (/^(disc|circle|square)$/.test(type) ? `${number} ` : `${number}. `);
}

export function listEntry(list: List, box: Box, marker: Box): ListEntry {
  let level = 0;
  for (let up = box.parent; up; up = up.parent) if (up.marker) level++;
  const number = list.survey.counters.ordinal(box.element);
  return { level, style: box.style.listStyleType, number, marker: textOf(list, box, marker)?.trim() ?? "" };
}

/** The marker of an item. `first` is the item's first paragraph, on whose first line it stands. */
export function markerItem(list: List, box: Box, marker: Box, content: Area, first?: TextItem): Item | undefined {
  const { document } = list.survey;
  const { style } = box;
  const look = runStyle(document, marker.style);
  const layer = marker.index;
  const rect = list.survey.rect(box.element);
  const rtl = style.direction === "rtl";
  const line = first?.lines[0] ?? [];
  const leading =
    ((Number.parseFloat(style.lineHeight) || look.ascent + look.descent) - look.ascent - look.descent) / 2;
  const baseline = line[0]?.baseline ?? Math.round(content[1] + Math.floor(leading)) + look.ascent;
  const isInside = style.listStylePosition === "inside";
  const startsWithText = isInside && line.length && first?.layer === box.index && !first.interrupted;
  const words = union(line.map(({ x, width }) => [x, 0, width, 0]));
  /** The left end of something that starts `before` pixels before the item's content. */
  const leftOf = (before: number, width: number) => {
    const [start, , size] = isInside ? (startsWithText ? words : content) : rect;
    const back = isInside && !startsWithText ? 0 : before;
    return rtl ? start + size + back - width : start - back;
  };
  const isDefault = marker.style.content === "normal";
  const image = isDefault ? list.loaded.get(urlsIn(style.listStyleImage)[0] ?? "") : undefined;
  if (image && !image.isForeign) {
    const { width, height } = image.file;
    const bounds = snapped([leftOf(width + PADDING, width), baseline - height, width, height]);
    const shown = { image: list.imageIndex(image), rect: bounds, clip: { rect: bounds }, pixelated: false };
    return { kind: "image", layer, bounds, ...shown };
  }
  const type = isDefault ? style.listStyleType : "";
  const ink = color(marker.style.color);
  if (/^(disc|circle|square)$/.test(type)) {
    const twoThirds = Math.floor((look.ascent * 2) / 3);
    const size = Math.floor((twoThirds + 1) / 2);
    const top = baseline - look.ascent + Math.floor((3 * (look.ascent - twoThirds)) / 2);
    const bullet = snapped([leftOf(isInside ? size + 1 + look.size : twoThirds + PADDING, size), top, size, size]);
    const radii = Array<Point>(4).fill([2 * size, 2 * size]);
    if (type !== "circle") return plainBox(layer, rounded(bullet, type === "disc" ? radii : []), ink);
    return plainBox(
      layer,
      rounded(grown(bullet, 0.5), radii),
      undefined,
      allSides({ width: 1, style: "solid", color: ink }),
    );
  }
  const triangle = TRIANGLES[rtl && type === "disclosure-closed" ? "leftwards" : type];
  if (triangle) {
    const size = 0.66 * look.size;
    const bounds: Area = [leftOf(size + 0.4 * look.size, size), baseline - size, size, size];
    const [ax, ay, bx, by, cx, cy] = triangle.map((share, at) => (bounds[at % 2] as number) + share * size);
    const d = `M ${ax} ${ay} L ${bx} ${by} L ${cx} ${cy} Z`;
    return { kind: "path", layer, bounds, d, evenOdd: false, fill: { kind: "solid", color: ink } };
  }
  const text = textOf(list, box, marker);
  if (text === undefined) {
    const room = 6 * look.size;
    return picture(marker, [leftOf(room, room), baseline - 1.5 * look.size, room, 2 * look.size], "text", "text");
  }
  if (!text.trim()) return undefined;
  const widthOf = (part: string) => measured(document, look, part).width + look.letterSpacing * [...part].length;
  // From right to left, a number's full stop stands to its left.
  const shown = rtl ? text.replace(/^(.*)\. $/, " .$1") : text;
  const left = leftOf(widthOf(shown), widthOf(shown));
  const letters = [...lettersIn(shown)].map(({ segment, index }) => {
    const x = left + widthOf(shown.slice(0, index));
    const width = left + widthOf(shown.slice(0, index) + segment) - x;
    return { text: segment, run: 0, x, width, top: 0, height: 0, baseline };
  });
  const spans = spansOf(
    letters.filter((letter) => letter.text.trim()),
    false,
  );
  const bounds = union(spans.map((span) => inkOf(span, look)));
  const runs = [{ text: text.trim(), style: list.styleIndex(look), layer }];
  const lineHeight = look.ascent + look.descent;
  const cell: Area = [left, baseline - look.ascent, widthOf(shown), lineHeight];
  return {
    kind: "text",
    role: "marker",
    layer,
    bounds,
    rect: cell,
    align: "left",
    rtl,
    lineHeight,
    wraps: false,
    runs,
    lines: [spans],
  };
}
