// Turns a CSS gradient into stops that blend as those of SVG and PowerPoint do.
import type { ColorStop, LinearPaint, RadialPaint } from "../../generated/queries";
import type { Area, Point } from "./geometry";
import { called, color, degrees, faded, isColor, length, type Rgba, split, words } from "./values";

/** The stops that stand for one blend which is not straight in sRGB. */
const STEPS = 12;
const KEYWORDS: Record<string, string> = { left: "0%", top: "0%", center: "50%", right: "100%", bottom: "100%" };

/** A stop as it is written. One without a colour is a hint of where the blend is half way. */
interface Written {
  css?: string;
  at: number;
}

/** A position such as `left 20%`, within an area. */
export function positionIn([x, y, width, height]: Area, parts: string[]): Point {
  const [across = "50%", down = "50%"] = parts.length === 4 ? [parts[1], parts[3]] : parts;
  const along = (value: string, size: number, fromEnd: boolean) => {
    const distance = length(KEYWORDS[value] ?? value, size);
    return fromEnd && parts.length === 4 ? size - distance : distance;
  };
  return [x + along(across, width, parts[0] === "right"), y + along(down, height, parts[2] === "bottom")];
}

function writtenStops(parts: string[], whole: number): Written[] {
  const stops = parts.flatMap((part): Written[] => {
    const css = words(part).find(isColor);
    const places = words(part).filter((word) => word !== css);
    return places.length ? places.map((place) => ({ css, at: length(place, whole) / whole })) : [{ css, at: NaN }];
  });
  let placed = 0;
  let furthest = -Infinity;
  stops.forEach((stop, index) => {
    if (Number.isNaN(stop.at) && index > 0 && index < stops.length - 1) return;
    stop.at = Math.max(Number.isNaN(stop.at) ? Math.sign(index) : stop.at, furthest);
    stops.slice(placed + 1, index).forEach((between, step) => {
      between.at = furthest + ((stop.at - furthest) * (step + 1)) / (index - placed);
    });
    [placed, furthest] = [index, stop.at];
  });
  return stops;
}

/** The stops between two written ones. CSS blends with premultiplied opacity, and in any colour space. */
function between(from: Written, to: Written, hint: number | undefined, space: string): ColorStop[] {
  const [first, last] = [color(from.css ?? ""), color(to.css ?? "")];
  if (to.at === from.at) return [];
  if (hint === undefined) {
    if (!first[3]) return [{ offset: from.at, color: faded(last, 0) }];
    if (!last[3]) return [{ offset: to.at, color: faded(first, 0) }];
    const isOneColor = `${first.slice(0, 3)}` === `${last.slice(0, 3)}` && !space.includes("longer");
    if (isOneColor || (space === "srgb" && first[3] === last[3])) return [];
  }
  const power = hint === undefined ? 1 : Math.log(0.5) / Math.log((hint - from.at) / (to.at - from.at));
  return Array.from({ length: STEPS - 1 }, (_, step) => {
    const along = (step + 1) / STEPS;
    const mix = `color-mix(in ${space}, ${from.css}, ${to.css} ${(100 * along ** Math.abs(power)).toFixed(2)}%)`;
    return { offset: from.at + along * (to.at - from.at), color: color(mix) };
  });
}

function plainStops(written: Written[], space: string): ColorStop[] {
  return written.flatMap((stop, index) => {
    if (!stop.css) return [];
    const next = written[index + 1];
    const to = next?.css ? next : written[index + 2];
    const blend = to ? between(stop, to, to === next ? undefined : next?.at, space) : [];
    return [{ offset: stop.at, color: color(stop.css) }, ...blend];
  });
}

function colorAt(stops: ColorStop[], offset: number): Rgba {
  const after = stops.find((stop) => stop.offset > offset);
  const before = stops.findLast((stop) => stop.offset <= offset);
  if (!before || !after) return ((before ?? after) as ColorStop).color;
  const along = (offset - before.offset) / (after.offset - before.offset);
  const mixed = (at: 0 | 1 | 2 | 3) => before.color[at] + along * (after.color[at] - before.color[at]);
  return [Math.round(mixed(0)), Math.round(mixed(1)), Math.round(mixed(2)), mixed(3)];
}

/** The part of a gradient between two offsets, as one from 0 to 1. */
function cut(stops: ColorStop[], from: number, to: number): ColorStop[] {
  const inside = stops.filter(({ offset }) => offset >= from && offset <= to);
  if (inside[0]?.offset !== from) inside.unshift({ offset: from, color: colorAt(stops, from) });
  if (inside.at(-1)?.offset !== to) inside.push({ offset: to, color: colorAt(stops, to) });
  return inside.map((stop) => ({ ...stop, offset: (stop.offset - from) / (to - from) }));
}

function angleOf(setup: string[], [, , width, height]: Area): number {
  if (setup[0] !== "to") return (degrees(setup[0] ?? "180deg") * Math.PI) / 180;
  const across = Number(setup.includes("right")) - Number(setup.includes("left"));
  const up = Number(setup.includes("top")) - Number(setup.includes("bottom"));
  return Math.atan2(across * height, up * width);
}

type StopsAlong = (whole: number) => { stops: ColorStop[]; first: number; last: number; repeats: boolean };

function linear(setup: string[], area: Area, stopsAlong: StopsAlong): LinearPaint {
  const [x, y, width, height] = area;
  const angle = angleOf(setup, area);
  const [dx, dy] = [Math.sin(angle), -Math.cos(angle)];
  const whole = Math.abs(width * dx) + Math.abs(height * dy);
  const { stops, first, last, repeats } = stopsAlong(whole);
  const [from, to] = repeats ? [first, last] : [0, 1];
  const point = (at: number): Point => [
    x + width / 2 + (at - 0.5) * whole * dx,
    y + height / 2 + (at - 0.5) * whole * dy,
  ];
  return { kind: "linear", start: point(from), end: point(to), stops: cut(stops, from, to), repeats };
}

/** The radii of a circle or an ellipse around a centre, from lengths or from a keyword such as `closest-side`. */
function radiusOf(size: string[], [x, y, width, height]: Area, center: Point): Point {
  const [rx, ry] = size.filter((word) => /\d/.test(word));
  if (rx) return [length(rx, width), length(ry ?? rx, height)];
  const extent = size.find((word) => word.includes("-")) ?? "farthest-corner";
  const pick = extent.startsWith("closest") ? Math.min : Math.max;
  const across = pick(Math.abs(center[0] - x), Math.abs(x + width - center[0]));
  const down = pick(Math.abs(center[1] - y), Math.abs(y + height - center[1]));
  const toCorner = extent.endsWith("corner");
  if (!size.includes("circle")) return toCorner ? [across * Math.SQRT2, down * Math.SQRT2] : [across, down];
  const radius = toCorner ? Math.hypot(across, down) : pick(across, down);
  return [radius, radius];
}

function radial(setup: string[], area: Area, stopsAlong: StopsAlong): RadialPaint {
  const at = setup.includes("at") ? setup.indexOf("at") : setup.length;
  const center = positionIn(area, setup.slice(at + 1));
  const [rx, ry] = radiusOf(setup.slice(0, at), area, center).map((radius) => Math.max(radius, 0.01)) as Point;
  const { stops, first, last, repeats } = stopsAlong(rx);
  const end = repeats ? last - first : Math.max(last, 1);
  // A repeat starts at the centre, so two rounds of the stops are laid around that.
  const back = Math.ceil(first / end) * end;
  const rounds = [-back, end - back].flatMap((by) => stops.map((stop) => ({ ...stop, offset: stop.offset + by })));
  return {
    kind: "radial",
    center,
    radius: [rx * end, ry * end],
    stops: cut(repeats ? rounds : stops, 0, end),
    repeats,
  };
}

/** A linear or radial gradient that fills an area. Any other image gives nothing. */
export function gradient(image: string, area: Area): LinearPaint | RadialPaint | undefined {
  const [name, inner] = called(image);
  const [, prefixed, repeating, kind] = /^(-webkit-)?(repeating-)?(linear|radial)-gradient$/.exec(name) ?? [];
  if (!kind || (prefixed && kind === "radial")) return undefined;
  const parts = split(inner);
  const head = words(parts[0] ?? "").some(isColor) ? "" : (parts.shift() as string);
  const method = /\bin ([\w-]+( \w+ hue)?)/;
  const isLegacy = parts.flatMap(words).every((word) => !isColor(word) || word.startsWith("rgb"));
  const space = method.exec(head)?.[1] ?? (isLegacy ? "srgb" : "oklab");
  const stopsAlong: StopsAlong = (whole) => {
    const stops = plainStops(writtenStops(parts, whole), space);
    const [first, last] = [stops[0]?.offset ?? 0, stops.at(-1)?.offset ?? 1];
    return { stops, first, last, repeats: Boolean(repeating) && last > first };
  };
  const setup = words(head.replace(method, ""));
  if (kind === "radial") return radial(setup, area, stopsAlong);
  return linear(prefixed ? unprefixed(setup, area) : setup, area, stopsAlong);
}

/** The prefixed form names the side where it starts, and counts angles from the east, against the clock. */
function unprefixed(setup: string[], area: Area): string[] {
  if (/\d/.test(setup[0] ?? "")) return [`${90 - degrees(setup[0] as string)}deg`];
  return setup.length ? [`${angleOf(["to", ...setup], area) + Math.PI}rad`] : [];
}
