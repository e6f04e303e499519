// An inline SVG as paths, texts and images, for a format that has no SVG.
import type { PathItem } from "../../generated/queries";
import { picture } from "./boxes";
import { isPlainText, lettersOfText, strokedStyle } from "./drawingText";
import { Edits } from "./edits";
import { type Area, applied, grown, type Item, type Point, sixOf, transformed } from "./geometry";
import { fitted, placed } from "./images";
import type { List } from "./list";
import { clipped, group } from "./ordering";
import type { Box, Cause } from "./survey";
import { expandUses, linkOf, numbered, targetOf } from "./uses";
import { color, faded, isColor, px, type Style, split } from "./values";

type Paint = NonNullable<PathItem["fill"]>;
type Shape = SVGGraphicsElement;
type Coordinate = "x1" | "y1" | "x2" | "y2" | "cx" | "cy" | "r";

const CONTAINERS = /^(g|a|svg|switch)$/;
const SHAPES = /^(path|rect|circle|ellipse|line|polyline|polygon)$/;
/** The room around an element for its filter or its markers. */
const MARGIN = 24;

const boxOf = (shape: Shape): Area => {
  const { x, y, width, height } = shape.getBBox();
  return [x, y, width, height];
};
const referred = (element: Element, value: string) => targetOf(element, /#([^")]*)/.exec(value)?.[1] ?? "");

function pathOf(shape: Shape, style: Style): string {
  const tag = shape.localName;
  if (tag === "path") return /"(.*)"/.exec(style.getPropertyValue("d"))?.[1] ?? "";
  if (tag.startsWith("poly")) {
    const points = [...(shape as SVGPolygonElement).points].map(({ x, y }) => `${x} ${y}`);
    return points.length ? `M${points.join("L")}${tag === "polygon" ? "Z" : ""}` : "";
  }
  const { x1, y1, x2, y2 } = shape as SVGLineElement;
  if (tag === "line") return `M${x1.baseVal.value} ${y1.baseVal.value}L${x2.baseVal.value} ${y2.baseVal.value}`;
  const [x, y, width, height] = boxOf(shape);
  if (!width || !height) return "";
  const given = ["rx", "ry"].map((name) => style.getPropertyValue(name)).filter((value) => value !== "auto");
  const rx = Math.min(tag === "rect" ? px(given[0]) : Infinity, width / 2);
  const ry = Math.min(tag === "rect" ? px(given.at(-1)) : Infinity, height / 2);
  if (!rx || !ry) return `M${x} ${y}h${width}v${height}h${-width}Z`;
  const arc = (across: number, down: number) => `a${rx} ${ry} 0 0 1 ${across * rx} ${down * ry}`;
  const side = (command: string, size: number) => (size ? command + size : "");
  const [wide, high] = [width - 2 * rx, height - 2 * ry];
  return `M${x + rx} ${y}${side("h", wide)}${arc(1, 1)}${side("v", high)}${arc(-1, 1)}${side("h", -wide)}${arc(-1, -1)}${side("v", -high)}${arc(1, -1)}Z`;
}

function stopsOf(gradient: Element | null, depth = 0): SVGStopElement[] {
  const own = [...(gradient?.querySelectorAll("stop") ?? [])];
  return own.length || !gradient || depth > 8 ? own : stopsOf(referred(gradient, linkOf(gradient)), depth + 1);
}

function gradientOf(gradient: SVGGradientElement, shape: Shape, matrix: DOMMatrix, opacity: number): Paint {
  const stops = stopsOf(gradient).map((stop) => {
    const { stopColor, stopOpacity } = getComputedStyle(stop);
    return { offset: stop.offset.baseVal, color: faded(color(stopColor), px(stopOpacity) * opacity) };
  });
  const [x, y, width, height] = boxOf(shape);
  const isOfBox = gradient.getAttribute("gradientUnits") !== "userSpaceOnUse";
  const units = isOfBox ? matrix.translate(x, y).scale(width, height) : matrix;
  const space = sixOf([...gradient.gradientTransform.baseVal].reduce((all, each) => all.multiply(each.matrix), units));
  const number = (name: Coordinate) => {
    const { value, valueAsString } = (gradient as SVGLinearGradientElement & SVGRadialGradientElement)[name].baseVal;
    return isOfBox && valueAsString.endsWith("%") ? px(valueAsString) / 100 : value;
  };
  const point = (across: Coordinate, down: Coordinate) => applied(space, [number(across), number(down)]);
  const repeats = gradient.getAttribute("spreadMethod") === "repeat";
  if (gradient.localName === "linearGradient")
    return { kind: "linear", start: point("x1", "y1"), end: point("x2", "y2"), stops, repeats };
  const radius: Point = [number("r") * Math.hypot(space[0], space[1]), number("r") * Math.hypot(space[2], space[3])];
  return { kind: "radial", center: point("cx", "cy"), radius, stops, repeats };
}

/** A picture of one element of a drawing. It still needs the element's number. */
export const elementPicture = ({ survey }: List, box: Box, element: Element, cause: Cause) =>
  picture(box, grown(survey.rect(element), MARGIN), cause, "content");

class Flattener {
  private readonly numbers: Map<Element, number>;

  constructor(
    private readonly list: List,
    private readonly box: Box,
    private readonly only?: Element,
  ) {
    this.numbers = numbered(box.element);
  }

  inside(parent: Element, opacity: number): Item[] {
    const { only } = this;
    const children = [...parent.children].filter((child) => !only || child.contains(only) || only.contains(child));
    return children.flatMap((child) => this.itemsOf(child as Shape, opacity));
  }

  private matrixOf(shape: Shape): DOMMatrix {
    const [x, y] = this.list.survey.origin;
    return new DOMMatrix().translate(-x, -y).multiply(shape.getScreenCTM() ?? undefined);
  }

  private itemsOf(shape: Shape, outerOpacity: number): Item[] {
    const tag = shape.localName;
    const style = getComputedStyle(shape);
    const isDrawn =
      CONTAINERS.test(tag) ||
      ((SHAPES.test(tag) || /^(text|image|use|foreignObject)$/.test(tag)) && style.visibility === "visible");
    if (!isDrawn || style.display === "none") return [];
    const opacity = outerOpacity * px(style.opacity);
    const clip = style.clipPath === "none" ? null : this.clipOf(shape, style);
    const isPlain = style.filter === "none" && style.maskImage === "none" && clip !== undefined;
    const items = isPlain ? this.plainItems(shape, style, opacity) : undefined;
    if (items) return clip && items.length ? clipped(this.box.index, items, { rect: clip }) : items;
    const cause = isPlain && shape.localName === "text" ? "text" : "shape";
    const whole = { ...elementPicture(this.list, this.box, shape, cause), element: this.numbers.get(shape) };
    return [opacity < 1 ? group(this.box.index, [whole], { opacity }) : whole];
  }

  /** The rectangle that clips an element. It is null if there is no clip, and undefined if that has another shape. */
  private clipOf(shape: Shape, style: Style): Area | null | undefined {
    const clip = referred(shape, style.clipPath);
    if (!clip) return null;
    const [only, other] = clip.children as Iterable<SVGRectElement>;
    const own = [clip, only].flatMap((each) => [...((each as Shape | undefined)?.transform?.baseVal ?? [])]);
    const matrix = own.reduce((all, each) => all.multiply(each.matrix), this.matrixOf(shape));
    const isUpright =
      Math.hypot(matrix.b, matrix.c) < 1e-6 && clip.getAttribute("clipPathUnits") !== "objectBoundingBox";
    if (other || only?.localName !== "rect" || only.rx.baseVal.value || !isUpright) return undefined;
    return transformed(
      [only.x, only.y, only.width, only.height].map((each) => each.baseVal.value) as Area,
      sixOf(matrix),
    );
  }

  /** The items of an element, or nothing if only a picture can show it. */
  private plainItems(shape: Shape, style: Style, opacity: number): Item[] | undefined {
    const tag = shape.localName;
    if (CONTAINERS.test(tag)) return this.inside(shape, opacity);
    const layer = this.box.index;
    const matrix = this.matrixOf(shape);
    const effects = { transform: sixOf(matrix), ...(opacity < 1 && { opacity }) };
    if (tag === "text") {
      if (!isPlainText(shape as SVGTextElement)) return undefined;
      const letters = lettersOfText(this.list, layer, shape as SVGTextElement, strokedStyle);
      return letters.length ? [group(layer, letters, effects)] : [];
    }
    if (tag === "image") {
      const loaded = this.list.loaded.get(linkOf(shape));
      if (!loaded) return [];
      const area = boxOf(shape);
      const fit = shape.getAttribute("preserveAspectRatio") ?? "";
      const size = fitted([loaded.file.width, loaded.file.height], area, fit.includes("slice") ? "cover" : "contain");
      const rect = fit === "none" ? area : placed(size, area, "50% 50%");
      const image = { image: this.list.imageIndex(loaded), rect, clip: { rect: area }, pixelated: false };
      return [group(layer, [{ kind: "image", layer, bounds: area, ...image }], effects)];
    }
    const hasMarkers = [style.markerStart, style.markerMid, style.markerEnd].some((value) => value !== "none");
    return !SHAPES.test(tag) || hasMarkers ? undefined : this.path(shape, style, matrix, opacity);
  }

  private path(shape: Shape, style: Style, matrix: DOMMatrix, opacity: number): Item[] | undefined {
    const servers = [style.fill, style.stroke].map((value) =>
      value.startsWith("url(") ? referred(shape, value) : null,
    );
    if (servers.some((server) => server?.localName === "pattern")) return undefined;
    const [fill, line] = [style.fill, style.stroke].map((value, at): Paint | undefined => {
      const alpha = opacity * px(at ? style.strokeOpacity : style.fillOpacity);
      const server = servers[at] as SVGGradientElement | null;
      if (server && stopsOf(server).length) return gradientOf(server, shape, matrix, alpha);
      return isColor(value) && color(value)[3] * alpha
        ? { kind: "solid", color: faded(color(value), alpha) }
        : undefined;
    });
    const scale =
      style.vectorEffect === "non-scaling-stroke" ? 1 : Math.sqrt(Math.abs(matrix.a * matrix.d - matrix.b * matrix.c));
    const width = px(style.strokeWidth) * scale;
    const dashes = style.strokeDasharray === "none" ? [] : split(style.strokeDasharray).map((dash) => px(dash) * scale);
    const stroke =
      line && width ? { paint: line, width, dashes, cap: style.strokeLinecap, join: style.strokeLinejoin } : undefined;
    const tag = shape.localName;
    const d = pathOf(shape, style);
    if (!d || !((fill && tag !== "line") || stroke)) return [];
    const bounds = grown(transformed(boxOf(shape), sixOf(matrix)), stroke ? width / 2 : 0);
    const paints = { fill: tag === "line" ? undefined : fill, stroke, evenOdd: style.fillRule === "evenodd" };
    return [{ kind: "path", layer: this.box.index, bounds, d, tag, matrix: sixOf(matrix), ...paints }];
  }
}

export function shapesIn(list: List, box: Box, only?: Element): Item[] {
  const edits = new Edits();
  if (!only) expandUses(box.element, edits);
  const items = new Flattener(list, box, only).inside(box.element, 1);
  edits.undo();
  return items;
}
