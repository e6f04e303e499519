// What an element paints apart from its content: shadows, backgrounds, borders, outlines and rules.
import type { BorderSide, BoxItem, PictureItem, RoundedRect } from "../../generated/queries";
import { type Four, SIDES, sides } from "../../headless/measure";
import { type Laid, layersOf, type Shapes } from "./backgrounds";
import * as geometry from "./geometry";
import { type Area, type Item, inset, isEmpty, rounded, snapped } from "./geometry";
import type { List } from "./list";
import { type Box, type Cause, isBox, isInline } from "./survey";
import { CLEAR, color, px, type Rgba, type Style, shadows } from "./values";
import { drawnStyle } from "./zoom";

export type Borders = [BorderSide, BorderSide, BorderSide, BorderSide];

export const NO_BORDER: BorderSide = { width: 0, style: "none", color: CLEAR };
export const allSides = (side: BorderSide): Borders => [side, side, side, side];
export const widthsOf = (borders: Borders) => borders.map(({ width }) => width) as Four;
export const isCollapsed = ({ display, borderCollapse }: Style) =>
  display.includes("table") && display !== "table-caption" && borderCollapse === "collapse";
const isTablePart = ({ display }: Style) => /^table-(row|column|header|footer)/.test(display);

export function sideOf(style: Style, property: string): BorderSide {
  const value = (name: string) => style.getPropertyValue(`${property}-${name}`);
  const line = value("style");
  if (line === "none" || line === "hidden") return { ...NO_BORDER, style: line };
  // A shaded border that has no colour of its own, such as that of an `hr`, is light grey.
  const isGrey =
    /inset|outset|groove|ridge/.test(line) && value("color") === style.color && !style.display.includes("table");
  return { width: px(value("width")), style: line, color: color(isGrey ? "#eee" : value("color")) };
}

export const bordersOf = (style: Style) => SIDES.map((side) => sideOf(style, `border-${side}`)) as Borders;

export function shapesOf(style: Style, rect: Area, borders = bordersOf(style), radii?: geometry.Point[]): Shapes {
  const border = rounded(snapped(rect), radii ?? (isCollapsed(style) ? [] : geometry.radiiOf(style, rect)));
  const padding = inset(border, widthsOf(borders));
  const paddings = sides(style, "padding-*");
  const content = snapped(geometry.shrunk(geometry.shrunk(rect, widthsOf(borders)), paddings));
  const hides = borders.every((side) => !side.width || (side.style === "solid" && side.color[3] === 1));
  const shapes = { "border-box": border, "padding-box": padding, seen: hides ? padding : border };
  return { ...shapes, "content-box": { ...inset(padding, paddings), rect: content } };
}

export function plainBox(layer: number, shape: RoundedRect, fill?: Rgba, borders?: Borders): BoxItem {
  const backgrounds = fill?.[3] ? [{ paint: { kind: "solid" as const, color: fill }, area: shape }] : [];
  return { kind: "box", role: "box", layer, bounds: shape.rect, shape, backgrounds, shadows: [], borders };
}

/** A line that fills a rectangle, along its longer side. */
export function rule(layer: number, rect: Area, side: BorderSide, isAcross: boolean): BoxItem {
  const borders: Borders = isAcross ? [side, NO_BORDER, NO_BORDER, NO_BORDER] : [NO_BORDER, NO_BORDER, NO_BORDER, side];
  return { ...plainBox(layer, { rect: snapped(rect) }, undefined, borders), role: "rule" };
}

export function picture({ index }: Box, area: Area, cause: Cause, part: PictureItem["part"]): PictureItem {
  const [x, y, width, height] = area;
  const bounds = geometry.fromEdges(Math.floor(x), Math.floor(y), Math.ceil(x + width), Math.ceil(y + height));
  return { kind: "picture", layer: index, bounds, cause, part };
}

/** The rectangles in which an element paints itself: one for each line or column that it lies in. */
function fragmentsOf({ survey }: List, box: Box): Area[] {
  const rects = [...box.element.getClientRects()].map((rect) => survey.area(rect));
  const children = box.children.filter(isBox);
  if (/^(inline-)?table$/.test(box.style.display) && rects.length === 1) {
    const room = (side: string) =>
      children
        .filter(({ style }) => style.display === "table-caption" && style.captionSide === side)
        .reduce(
          (sum, { element, style }) => sum + survey.rect(element)[3] + px(style.marginTop) + px(style.marginBottom),
          0,
        );
    return [geometry.shrunk(rects[0] as Area, [room("top"), 0, room("bottom"), 0])];
  }
  // The colour of a row shows in its cells, and not in the spaces between them.
  if (isTablePart(box.style) && !isCollapsed(box.style) && /[1-9]/.test(box.style.borderSpacing)) {
    const cells = (each: Box): Box[] =>
      each.style.display === "table-cell" ? [each] : each.children.filter(isBox).flatMap(cells);
    if (children.length && box.style.backgroundImage === "none")
      return cells(box).map((cell) => survey.rect(cell.element));
  }
  return rects;
}

function hasPaint(style: Style): boolean {
  const hasBorder = style.borderStyle !== "none" && style.borderWidth !== "0px";
  const hasImage = style.backgroundImage !== "none" || style.borderImageSource !== "none";
  return hasBorder || hasImage || style.boxShadow !== "none" || color(style.backgroundColor)[3] > 0;
}

function causeOf(style: Style, layers: Laid[] | undefined): Cause | undefined {
  if (style.borderImageSource !== "none") return "border-image";
  if (style.borderRadius !== "0px" && /^(?!round$|superellipse\(1\)$)./.test(style.getPropertyValue("corner-shape")))
    return "corner-shape";
  return layers ? undefined : "background";
}

/** A legend stands in the top border of its fieldset, which starts lower and has a gap for it. */
function aroundLegend(list: List, box: Box, draw: (rect: Area) => Item, rect: Area): Item {
  const legend = box.children.filter(isBox).find(({ tag }) => tag === "legend");
  if (legend?.style.float !== "none" || /absolute|fixed/.test(legend.style.position)) return draw(rect);
  const [x, y, width, height] = snapped(list.survey.rect(legend.element));
  const top = px(box.style.borderTopWidth);
  const item = draw(geometry.shrunk(rect, [Math.max((height - top) / 2, 0), 0, 0, 0]));
  if (item.kind !== "box" || !item.borders) return item;
  const [left, upper, wide, high] = geometry.grown(item.bounds, height);
  const clip = {
    d: `M${left} ${upper}h${wide}v${high}h${-wide}ZM${x} ${y}h${width}v${height}h${-width}Z`,
    evenOdd: true,
  };
  const border = plainBox(box.index, item.shape, undefined, item.borders);
  const gapped: Item = { kind: "group", layer: box.index, bounds: item.bounds, items: [border], clip };
  return { kind: "group", layer: box.index, bounds: item.bounds, items: [{ ...item, borders: undefined }, gapped] };
}

/** The element's own box, in as many pieces as it is broken into. */
export function boxItems(list: List, box: Box): Item[] {
  const { style, index } = box;
  if (!hasPaint(style)) return [];
  const rects = fragmentsOf(list, box);
  const isSliced = style.getPropertyValue("box-decoration-break") !== "clone" && !isTablePart(style);
  const [start, end] = isInline(box) ? (style.direction === "rtl" ? [1, 3] : [3, 1]) : [0, 2];
  const own = isCollapsed(style) || isTablePart(style) ? allSides(NO_BORDER) : bordersOf(style);
  const cast = shadows(style.boxShadow);
  const items = rects.map((whole, at) => {
    const isCut = (side: number) => isSliced && ((side === start && at > 0) || (side === end && at < rects.length - 1));
    const borders = own.map((border, side) => (isCut(side) ? NO_BORDER : border)) as Borders;
    const draw = (rect: Area): Item => {
      const radii = (isCollapsed(style) ? [] : geometry.radiiOf(style, rect)).map(
        (radius, corner): geometry.Point => (isCut(corner) || isCut((corner + 3) % 4) ? [0, 0] : radius),
      );
      const shapes = shapesOf(style, rect, borders, radii);
      const shape = shapes["border-box"];
      const layers = layersOf(list, style, "background", shapes);
      const bounds = geometry.withShadows(shape.rect, cast);
      const cause = causeOf(style, layers);
      if (cause) return picture(box, geometry.grown(bounds, outsetOf(style)), cause, "box");
      const backgrounds = (layers ?? []).filter(({ throughText }) => !throughText);
      const shown = borders.some((side) => side.width && side.color[3]) || cast.some((each) => each.inset);
      return { ...plainBox(index, shape, undefined, shown ? borders : undefined), bounds, backgrounds, shadows: cast };
    };
    return box.tag === "fieldset" ? aroundLegend(list, box, draw, whole) : draw(whole);
  });
  const paints = (item: Item) => item.kind !== "box" || item.borders || item.backgrounds.length || item.shadows.length;
  return items.filter((item) => paints(item) && !isEmpty(item.bounds));
}

function outsetOf(style: Style): number {
  const widest = Math.max(...sides(style, "border-*-width"));
  return Math.max(...style.borderImageOutset.split(" ").map((each) => px(each) * (each.endsWith("px") ? 1 : widest)));
}

export function outlineItems(list: List, box: Box): Item[] {
  const { style } = box;
  if (style.outlineStyle === "none") return [];
  const side = sideOf(style, "outline");
  if (!side.width || !side.color[3]) return [];
  const out = -(side.width + Math.trunc(px(style.outlineOffset)));
  const borders = allSides(side.style === "auto" ? { ...side, style: "solid" } : side);
  return fragmentsOf(list, box).map((rect) => {
    const shape = inset(shapesOf(style, rect)["border-box"], [out, out, out, out]);
    return { ...plainBox(box.index, shape, undefined, borders), role: "outline" };
  });
}

/** The rules between those columns that have content. */
export function columnRules({ survey }: List, { element, style, index }: Box, content: Area): Item[] {
  if (style.columnCount === "auto" && style.columnWidth === "auto") return [];
  const side = sideOf(style, "column-rule");
  if (!side.width) return [];
  const gap = px(style.columnGap === "normal" ? style.fontSize : style.columnGap);
  const fitting =
    style.columnWidth === "auto" ? Infinity : Math.floor((content[2] + gap) / (px(style.columnWidth) + gap));
  const count = Math.max(Math.min(fitting, px(style.columnCount) || Infinity), 1);
  const pitch = (content[2] + gap) / count;
  const range = survey.document.createRange();
  range.selectNodeContents(element);
  const filled = [...range.getClientRects()].map((rect) => survey.area(rect));
  const hasContent = (column: number) =>
    filled.some(([x, , width]) => Math.floor((x + width / 2 - content[0]) / pitch) === column);
  // What spans all columns parts them into rows, each with rules of its own.
  const spanners = [...element.children].filter((child) => getComputedStyle(child).columnSpan === "all");
  const breaks = spanners.flatMap((child) => {
    const [, y, , height] = survey.rect(child);
    const margins = sides(drawnStyle(child), "margin-*");
    return [y - margins[0], y + height + margins[2]];
  });
  const edges = [content[1], ...breaks, content[1] + content[3]];
  const rules: Item[] = [];
  for (let column = 1; column < count; column++) {
    if (!hasContent(column) || !hasContent(column - 1)) continue;
    const x = content[0] + column * pitch - (gap + side.width) / 2;
    for (let row = 0; row < edges.length; row += 2)
      rules.push(rule(index, geometry.fromEdges(x, edges[row] ?? 0, x + side.width, edges[row + 1] ?? 0), side, false));
  }
  return rules.filter(({ bounds }) => !isEmpty(bounds));
}
