// Reads the values that `getComputedStyle` gives.
import type { CastShadow } from "../../generated/queries";
import type { Four } from "../../headless/measure";

export type Style = CSSStyleDeclaration;
export type Rgba = Four;

export const CLEAR: Rgba = [0, 0, 0, 0];
const DEGREES: Record<string, number> = { deg: 1, grad: 0.9, rad: 180 / Math.PI, turn: 360 };
const colors = new Map<string, Rgba>();

export const px = (value: string | undefined): number => Number.parseFloat(value ?? "") || 0;
export const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);
export const degrees = (value: string) => px(value) * (DEGREES[value.replace(/^[^a-z]*/, "")] ?? 1);
export const isColor = (value: string) => /^(rgba?|color|(ok)?l(ab|ch)|hsla?|hwb)\(/.test(value);

/** Splits a value at each separator that is outside brackets and quotes. */
export function split(value: string, separator = ","): string[] {
  const parts = [""];
  let depth = 0;
  for (const [token] of value.matchAll(/"(?:[^"\\]+|\\.)*"|[^"(), /]+|./gs)) {
    if (token === "(") depth++;
    if (token === ")") depth--;
    if (token === separator && !depth) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

export const words = (value: string) => split(value, " ");

/** The name and the arguments of a function such as `blur(2px)`. */
export function called(value: string): [string, string] {
  const open = value.indexOf("(");
  return open < 0 ? [value, ""] : [value.slice(0, open), value.slice(open + 1, value.lastIndexOf(")"))];
}

/** A length in pixels, where a percentage is one of `whole`. */
export function length(value: string | undefined, whole: number): number {
  if (!value?.includes("(")) return value?.endsWith("%") ? (px(value) * whole) / 100 : px(value);
  const absolute = value.replace(/[\d.]+(e[+-]?\d+)?%/g, (percentage) => `${length(percentage, whole)}px`);
  return CSSNumericValue.parse(absolute).to("px").value;
}

/** Any CSS colour in sRGB. The browser converts it, and what lies outside the gamut is cut off, as on a screen. */
export function color(value: string): Rgba {
  let known = colors.get(value);
  if (!known) {
    const probe = document.head;
    probe.style.color = "transparent";
    probe.style.color = `color(from ${value} srgb r g b / alpha)`;
    const [red = 0, green = 0, blue = 0, alpha = 1] = called(getComputedStyle(probe).color)[1]
      .split(/[ ,/]+/)
      .filter((part) => part !== "srgb")
      .map(px);
    const byte = (channel: number) => Math.round(255 * clamp(channel, 0, 1));
    known = [byte(red), byte(green), byte(blue), Math.round(alpha * 1000) / 1000];
    colors.set(value, known);
  }
  return known;
}

export const faded = ([red, green, blue, alpha]: Rgba, opacity: number): Rgba => [red, green, blue, alpha * opacity];

/** One colour laid over another. */
export function over(top: Rgba, bottom: Rgba): Rgba {
  const alpha = top[3] + bottom[3] * (1 - top[3]);
  const mixed = (at: 0 | 1 | 2) => Math.round((top[at] * top[3] + bottom[at] * (alpha - top[3])) / alpha);
  return alpha ? [mixed(0), mixed(1), mixed(2), alpha] : CLEAR;
}

/** The shadows that show, from the bottom up. */
export function shadows(value: string): CastShadow[] {
  if (value === "none") return [];
  const all = split(value).map((shadow) => {
    const parts = words(shadow);
    const [x = 0, y = 0, blur = 0, spread = 0] = parts.filter((part) => part.endsWith("px")).map(px);
    return { x, y, blur, spread, color: color(parts.find(isColor) ?? "black"), inset: parts.includes("inset") };
  });
  return all.filter((shadow) => shadow.color[3]).reverse();
}

/** The four sides or corners that a shorthand of one to four values stands for. */
export function fourOf([first = "0", second = first, third = first, fourth = second]: string[]): string[] {
  return [first, second, third, fourth];
}
