// Form controls. Their insides cannot be measured, so the common ones are drawn as Chromium draws them.
import { allSides, boxItems, picture, plainBox } from "./boxes";
import { Edits } from "./edits";
import { cssOf } from "./generated";
import { type Area, grown, type Item, type Point, rounded, shrunk, snapped } from "./geometry";
import type { List } from "./list";
import { clipped } from "./ordering";
import { Paragraph } from "./paragraphs";
import type { Box } from "./survey";
import { color, px, type Rgba, type Style } from "./values";

const TYPED = /^(text|search|email|url|tel|password|number|textarea|select-one)$/;
const BUTTON_LABELS: Record<string, string> = { button: "", submit: "Submit", reset: "Reset" };
const WHITE: Rgba = [255, 255, 255, 1];
const CHARCOAL: Rgba = [59, 59, 59, 1];
type Palette = Record<"field" | "edge" | "accent", Rgba>;
const LIGHT: Palette = { field: WHITE, edge: [118, 118, 118, 1], accent: [0, 117, 255, 1] };
const DARK: Palette = { field: CHARCOAL, edge: [133, 133, 133, 1], accent: [153, 200, 255, 1] };
const DISABLED_EDGE: Rgba = [118, 118, 118, 0.3];
/** The room that a menu keeps for its arrow. */
const ARROW_ROOM = 16;
/** How far a thumb or a shadow may stand out of a control. */
const MARGIN = 16;
const AS_WIDE_AS_CONTENT = {
  "field-sizing": "content",
  "box-sizing": "content-box",
  "min-width": "max-content",
  "max-width": "0",
};

export const isControl = ({ tag }: Box) => /^(input|select|textarea|progress|meter)$/.test(tag);
const paletteOf = ({ colorScheme }: Style) => (/^dark( only)?$/.test(colorScheme) ? DARK : LIGHT);
const withRadius = (rect: Area, radius: number) => rounded(rect, Array<Point>(4).fill([radius, radius]));
const edged = (edge: Rgba) => allSides({ width: 1, style: "solid", color: edge });

/** A control looks native until its border or its background is styled. */
function isNative({ element, style, tag }: Box): boolean {
  if (style.appearance === "none" || !/^(input|select|textarea|button)$/.test(tag)) return false;
  const isStyled = [...(element.style as Iterable<string>)].some((name) => /^(background|border)-/.test(name));
  return !isStyled && /^(2px (inset|outset)|1px solid)/.test(style.border) && style.backgroundImage === "none";
}

/** The box of a control that looks native, or nothing for any other element. */
export function nativeBox(box: Box, rect: Area): Item[] | undefined {
  if (!isNative(box)) return undefined;
  const edge = box.element.matches(":disabled") ? DISABLED_EDGE : paletteOf(box.style).edge;
  const fill = box.tag === "select" ? paletteOf(box.style).field : color(box.style.backgroundColor);
  return [plainBox(box.index, withRadius(snapped(rect), 2), fill, edged(edge))];
}

function line(layer: number, strokes: Point[][], width: number, ink: Rgba, bounds: Area): Item {
  const d = strokes.map((points) => `M ${points.map((point) => point.join(" ")).join(" L ")}`).join(" ");
  const stroke = { paint: { kind: "solid" as const, color: ink }, width, dashes: [], cap: "butt", join: "miter" };
  return { kind: "path", layer, bounds, d, evenOdd: false, stroke };
}

function choice({ element, index, style }: Box, rect: Area): Item[] {
  const { type, checked } = element as HTMLInputElement;
  const [left, top, width, height] = snapped(rect);
  const size = Math.min(width, height);
  const square: Area = [left + (width - size) / 2, top + (height - size) / 2, size, size];
  const palette = paletteOf(style);
  const accent = style.accentColor === "auto" ? palette.accent : color(style.accentColor);
  const shape = withRadius(square, type === "radio" ? size : 2);
  if (!checked) return [plainBox(index, shape, palette.field, edged(palette.edge))];
  if (type === "radio")
    return [
      plainBox(index, shape, palette.field, edged(accent)),
      plainBox(index, withRadius(grown(square, -0.2 * size), size), accent),
    ];
  const at = (x: number, y: number): Point => [square[0] + x * size, square[1] + y * size];
  const isLight = 0.299 * accent[0] + 0.587 * accent[1] + 0.114 * accent[2] > 160;
  const tick = [at(0.2, 0.5), at(0.4, 0.7), at(0.8, 0.2)];
  return [plainBox(index, shape, accent), line(index, [tick], 0.16 * size, isLight ? CHARCOAL : WHITE, square)];
}

function shownText(element: HTMLElement): [string, Style] {
  const { type, value, placeholder } = element as HTMLInputElement;
  const style = getComputedStyle(element);
  if (type === "select-one") return [(element as HTMLSelectElement).selectedOptions[0]?.label ?? "", style];
  if (type in BUTTON_LABELS) return [element.getAttribute("value") ?? BUTTON_LABELS[type] ?? "", style];
  return value || !placeholder ? [value, style] : [placeholder, getComputedStyle(element, "::placeholder")];
}

/** The text of a control, measured in a plain element that is laid over it. */
function textOf(list: List, { element, index, style, tag }: Box, content: Area): Item[] {
  const { document, origin } = list.survey;
  const [text, look] = shownText(element);
  if (!text) return [];
  const holder = document.body.appendChild(document.createElement("section"));
  const mirror = holder.appendChild(document.createElement("div"));
  const [x, y, width, height] = content;
  const place = `left:${x + origin[0]}px;top:${y + origin[1]}px;width:${width}px;height:${height}px`;
  holder.style.cssText = `position:absolute;${place};display:grid;align-content:${tag === "textarea" ? "start" : "unsafe center"}`;
  const inherited = cssOf(look)
    .split(";")
    .filter((each) =>
      /^(font|text|letter|word|line-h|color:|direction|-webkit-(text|locale)|overflow-wrap)/.test(each),
    );
  mirror.style.cssText = `${inherited.join(";")};min-width:0;overflow:hidden;white-space:${tag === "textarea" ? "pre-wrap" : "pre"}`;
  mirror.textContent = text;
  const mirrored = getComputedStyle(mirror);
  const paragraph = new Paragraph(list, { layer: index, style: mirrored, content, role: "control" });
  const [red, green, blue, alpha] = color(look.webkitTextFillColor);
  const ink: Rgba = [
    red,
    green,
    blue,
    look === style || !element.matches(":placeholder-shown") ? alpha : alpha * Number(look.opacity),
  ];
  paragraph.add(mirror.firstChild as Text, mirrored, { color: ink }, { layer: index });
  const item = paragraph.item();
  holder.remove();
  return item ? [item] : [];
}

/** The room that a field keeps for buttons of its own, such as those that step a number. They show only on hover. */
function buttonRoom(list: List, box: Box, content: Area): number {
  const [text] = box.element.matches("[type=number], [type=search]") ? textOf(list, box, content) : [];
  if (text?.kind !== "text") return 0;
  const edits = new Edits();
  edits.force(box.element, AS_WIDE_AS_CONTENT);
  const whole = px(box.style.width);
  edits.undo();
  const room = text.lines.flat().reduce((rest, span) => rest - span.width, whole);
  return Math.max(Math.floor(room), 0);
}

/** All that a control paints. */
export function controlItems(list: List, box: Box, rect: Area, content: Area, padding: Area): Item[] {
  const { element, index, style } = box;
  const { type = "" } = element as HTMLInputElement;
  const isChoice = type === "checkbox" || type === "radio";
  const isGenerated = (pseudo: string) => getComputedStyle(element, pseudo).content !== "none";
  if (isChoice && ["::before", "::after"].some(isGenerated))
    return [picture(box, grown(rect, MARGIN), "control", "box")];
  if (isChoice && style.appearance === "none") return boxItems(list, box);
  if (isChoice && !element.matches(":disabled")) return choice(box, rect);
  const isList = type === "select-one" && (element as HTMLSelectElement).size > 1;
  if (isList || !(TYPED.test(type) || type in BUTTON_LABELS))
    return [picture(box, grown(rect, MARGIN), "control", "box")];
  const own = nativeBox(box, rect) ?? boxItems(list, box);
  const rtl = style.direction === "rtl";
  const [left, top, width, height] = padding;
  const buttons = buttonRoom(list, box, content);
  let room = shrunk(content, rtl ? [0, 0, 0, buttons] : [0, buttons, 0, 0]);
  if (type === "select-one" && style.appearance !== "none") {
    room = [content[0] + (rtl ? ARROW_ROOM : 4), content[1], content[2] - ARROW_ROOM - 4, content[3]];
    const [x, y] = [rtl ? left + ARROW_ROOM / 2 : left + width - ARROW_ROOM / 2, top + height / 2];
    own.push(
      line(
        index,
        [
          [
            [x - 4, y - 2],
            [x, y + 2],
            [x + 4, y - 2],
          ],
        ],
        2,
        color(style.color),
        padding,
      ),
    );
  }
  if (type === "textarea" && style.resize !== "none") {
    const [x, y] = [rtl ? left + 1 : left + width - 1, top + height - 1];
    const grip = [7, 3].map((size): Point[] => [
      [x + (rtl ? size : -size), y],
      [x, y - size],
    ]);
    own.push(line(index, grip, 1, [0, 0, 0, 0.6], padding));
  }
  const seen: Area = type === "textarea" ? padding : [room[0], top, room[2], height];
  const text = textOf(list, box, room);
  const fits = text.every((item) => item.kind === "text" && item.lines.flat().every((span) => span.width <= room[2]));
  return [...own, ...(fits && type !== "textarea" ? text : clipped(index, text, { rect: seen }))];
}
