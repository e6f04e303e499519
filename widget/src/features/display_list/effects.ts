// What an element does to all that it paints: transforms, clips, masks, filters, opacity and blending.
import type { FilterStep, GroupItem, RoundedRect } from "../../generated/queries";
import type { Four } from "../../headless/measure";
import { layersOf, type Shapes, shapeNamed } from "./backgrounds";
import { unquoted } from "./counters";
import * as geometry from "./geometry";
import { type Area, FAR, type Point, rounded } from "./geometry";
import { positionIn } from "./gradients";
import type { List } from "./list";
import { type Box, type Cause, isInline } from "./survey";
import { called, degrees, fourOf, length, px, type Style, shadows, split, words } from "./values";

export type Effects = Pick<GroupItem, "transform" | "clip" | "mask" | "opacity" | "blend" | "filters">;

const isContained = (style: Style) =>
  /layout|paint|strict|content/.test(style.contain) || style.contentVisibility !== "visible";

/** Whether an element is what the fixed elements within it are placed in. */
export function holdsFixed(box: Box): boolean {
  const { style } = box;
  const isFiltered = style.filter !== "none" || style.backdropFilter !== "none";
  const isSpatial = style.perspective !== "none" || style.transformStyle === "preserve-3d";
  const mayMove = /transform|translate|rotate|scale|perspective|filter/.test(style.willChange);
  return Boolean(box.matrix) || isFiltered || (!isInline(box) && (isSpatial || mayMove || isContained(style)));
}

/** Whether an element is painted as one, whatever its `z-index`. */
export function isStackingContext(box: Box): boolean {
  const { style } = box;
  const isMasked = style.clipPath !== "none" || style.maskImage !== "none";
  const blends = style.opacity !== "1" || style.mixBlendMode !== "normal" || style.isolation === "isolate";
  const isPinned = style.position === "fixed" || style.position === "sticky";
  return holdsFixed(box) || isMasked || blends || isPinned || style.willChange.includes("opacity");
}

/** What an element's `overflow` leaves of its content, if it cuts any. */
export function overflowClip(box: Box, shapes: () => Shapes): RoundedRect | undefined {
  const { style } = box;
  const isPainted = /paint|strict|content/.test(style.contain) || style.contentVisibility !== "visible";
  const [across, down] = [style.overflowX, style.overflowY].map((value) => isPainted || value !== "visible");
  if (!(across || down) || isInline(box) || /^(contents|table-(row|header|footer))/.test(style.display))
    return undefined;
  const shape = shapes()["padding-box"];
  const [x, y, width, height] = shape.rect;
  if (!across) return { rect: [-FAR, y, 2 * FAR, height] };
  if (!down) return { rect: [x, -FAR, width, 2 * FAR] };
  const margin = /hidden|auto|scroll/.test(style.overflow) ? 0 : -px(words(style.overflowClipMargin).at(-1));
  return geometry.inset(shape, [margin, margin, margin, margin]);
}

function roundClip(name: string, parts: string[], area: Area): RoundedRect {
  const at = parts.includes("at") ? parts.indexOf("at") : parts.length;
  const [x, y] = positionIn(area, parts.slice(at + 1));
  const across = [x - area[0], area[0] + area[2] - x].map(Math.abs);
  const down = [y - area[1], area[1] + area[3] - y].map(Math.abs);
  const radius = (value: string | undefined, distances: number[], whole: number) =>
    /\d/.test(value ?? "") ? length(value, whole) : (value === "farthest-side" ? Math.max : Math.min)(...distances);
  const [first, second] = parts.slice(0, at);
  const circle = radius(first, [...across, ...down], Math.hypot(area[2], area[3]) / Math.SQRT2);
  const radii: Point =
    name === "circle" ? [circle, circle] : [radius(first, across, area[2]), radius(second, down, area[3])];
  return rounded([x - radii[0], y - radii[1], 2 * radii[0], 2 * radii[1]], [radii, radii, radii, radii]);
}

function insetClip(inner: string, area: Area): RoundedRect {
  const [offsets = "", corners = "0"] = inner.split(" round ");
  const widths = fourOf(words(offsets)).map((value, side) => length(value, area[side % 2 ? 2 : 3])) as Four;
  const [across = [], down = across] = split(corners, "/").map((each) => fourOf(words(each)));
  const radii = across.map((value, corner): Point => [length(value, area[2]), length(down[corner], area[3])]);
  return rounded(geometry.shrunk(area, widths), radii);
}

/** The shape of a `clip-path`, or nothing if it cannot be described. */
function clipPath(value: string, shapes: Shapes): Effects["clip"] {
  const parts = words(value);
  const reference = shapeNamed(shapes, parts.at(-1) ?? "");
  const area = reference.rect;
  const [name, inner] = called(parts[0] ?? "");
  if (name.endsWith("-box")) return reference;
  if (name === "inset") return insetClip(inner, area);
  if (name === "circle" || name === "ellipse") return roundClip(name, words(inner), area);
  const evenOdd = inner.startsWith("evenodd");
  const given = split(inner).filter((part) => !/^(evenodd|nonzero)$/.test(part));
  if (name === "path") return { d: movedPath(unquoted(given[0] ?? ""), area), evenOdd };
  if (name !== "polygon" || inner.includes("round")) return undefined;
  const points = given.map(words).map(([x, y]) => `${area[0] + length(x, area[2])} ${area[1] + length(y, area[3])}`);
  return { d: `M${points.join("L")}Z`, evenOdd };
}

/** A computed path has only absolute commands, with a space after each part. */
function movedPath(d: string, [x, y]: Area): string {
  return d.replace(/([A-Z])([^A-Z]*)/g, (_, command: string, numbers: string) => {
    const by = { H: [x], V: [y], A: [0, 0, 0, 0, 0, x, y] }[command] ?? [x, y];
    return (
      command +
      words(numbers)
        .map((number, at) => px(number) + (by[at % by.length] ?? 0))
        .join(" ")
    );
  });
}

/** The old `clip` property, which also hides text that is only for screen readers. */
function clipRect(style: Style, [x, y, width, height]: Area): RoundedRect | undefined {
  if (style.clip === "auto" || !/absolute|fixed/.test(style.position)) return undefined;
  const edges = split(called(style.clip)[1]);
  const edge = (side: number, auto: number) => (edges[side] === "auto" ? auto : px(edges[side]));
  return { rect: geometry.fromEdges(x + edge(3, 0), y + edge(0, 0), x + edge(1, width), y + edge(2, height)) };
}

export function filtersOf(value: string): FilterStep[] {
  return words(value === "none" ? "" : value).flatMap((step): FilterStep[] => {
    const [name, inner] = called(step);
    if (name === "drop-shadow")
      return shadows(inner).map((shadow) => ({ name, amount: 1, shadow: { ...shadow, blur: 2 * shadow.blur } }));
    const amount = name === "hue-rotate" ? degrees(inner) : px(inner);
    const neutral = /^(brightness|contrast|opacity|saturate)$/.test(name) ? 1 : 0;
    return amount === neutral ? [] : [{ name, amount }];
  });
}

/** An area with all that filters spread around it. */
export function filtered(area: Area, filters: FilterStep[] = []): Area {
  return filters.reduce((reach, { name, amount, shadow }) => {
    if (shadow) return geometry.withShadows(reach, [shadow]);
    return name === "blur" ? geometry.grown(reach, 3 * amount) : reach;
  }, area);
}

/** The effects of an element, and the cause if it has one that only a picture can show. */
export function effectsOf(list: List, box: Box, rect: Area, shapes: () => Shapes): [Effects, Cause | undefined] {
  const { style, matrix } = box;
  const outer: Effects = {};
  if (style.opacity !== "1") outer.opacity = px(style.opacity);
  if (style.mixBlendMode !== "normal") outer.blend = style.mixBlendMode;
  if (matrix && !geometry.isIdentity(matrix)) {
    const flat = new DOMMatrix(geometry.sixOf(matrix));
    outer.transform = geometry.sixOf(
      new DOMMatrix().translate(rect[0], rect[1]).multiply(flat).translate(-rect[0], -rect[1]),
    );
  }
  if (box.cause) return [outer, box.cause];
  const effects = { ...outer };
  const clip = style.clipPath === "none" ? undefined : clipPath(style.clipPath, shapes());
  if (style.clipPath !== "none" && !clip) return [outer, "clip-path"];
  if (clip ?? clipRect(style, rect)) effects.clip = clip ?? clipRect(style, rect);
  if (style.maskImage !== "none") {
    const isPlain =
      !style.maskMode.includes("luminance") && !/subtract|intersect|exclude|xor|-in|-out/.test(style.maskComposite);
    const border = shapes()["border-box"];
    effects.mask = isPlain ? layersOf(list, style, "mask", { ...shapes(), seen: border }) : undefined;
    if (!effects.mask) return [outer, "mask"];
  }
  const filters = filtersOf(style.filter);
  if (filters.length) effects.filters = filters;
  return [effects, undefined];
}
