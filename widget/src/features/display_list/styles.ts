// How text looks: its font, its colour and its lines.
import type { Decoration, RunStyle } from "../../generated/queries";
import { unquoted } from "./counters";
import { color, length, px, type Style, shadows, split, words } from "./values";

const FEATURES: Record<string, string> = {
  "tabular-nums": "tnum",
  "proportional-nums": "pnum",
  "oldstyle-nums": "onum",
  "lining-nums": "lnum",
  "slashed-zero": "zero",
  "diagonal-fractions": "frac",
  "stacked-fractions": "afrc",
  ordinal: "ordn",
  "discretionary-ligatures": "dlig",
  "historical-ligatures": "hlig",
  "all-small-caps": "c2sc",
};
const GENERIC = /^(serif|sans-serif|monospace|cursive|fantasy|system-ui|math|emoji|ui-[a-z-]+|-webkit-[a-z-]+)$/;

type Font = Pick<RunStyle, "families" | "size" | "weight" | "italic">;

let pen: CanvasRenderingContext2D | undefined;

export const stackOf = ({ families }: Font) =>
  families.map((family) => (GENERIC.test(family) ? family : `"${CSS.escape(family)}"`)).join(",");
export const fontOf = (font: Font) => `${font.italic ? "italic " : ""}${font.weight} ${font.size}px ${stackOf(font)}`;

export function measured(document: Document, font: Font, text: string): TextMetrics {
  // Only a canvas of the design's own document knows its fonts.
  if (pen?.canvas.ownerDocument !== document)
    pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  pen.font = fontOf(font);
  return pen.measureText(text);
}

function settings(value: string): Record<string, number> {
  const pairs = [...value.matchAll(/"(.{4})"(?: ([-\d.]+))?/g)];
  return Object.fromEntries(pairs.map(([, tag, number]) => [tag, Number(number ?? 1)]));
}

function featuresOf(style: Style): Record<string, number> {
  const features: Record<string, number> = {};
  const ligatures = style.fontVariantLigatures;
  for (const word of words(`${style.fontVariantNumeric} ${ligatures} ${style.fontVariantCaps}`))
    if (FEATURES[word]) features[FEATURES[word]] = 1;
  if (/none|no-common/.test(ligatures)) Object.assign(features, { liga: 0, clig: 0 });
  if (/none|no-contextual/.test(ligatures)) features.calt = 0;
  if (style.fontKerning === "none") features.kern = 0;
  return { ...features, ...settings(style.fontFeatureSettings) };
}

export function runStyle(document: Document, style: Style): RunStyle {
  const families = split(style.fontFamily).map(unquoted);
  const font = {
    families,
    size: px(style.fontSize),
    weight: px(style.fontWeight),
    italic: style.fontStyle !== "normal",
  };
  const metrics = measured(document, font, "x");
  const locale = style.getPropertyValue("-webkit-locale");
  const stroke = px(style.webkitTextStrokeWidth);
  return {
    ...font,
    family: families[0] ?? "",
    stretch: px(style.fontStretch),
    color: color(style.webkitTextFillColor),
    letterSpacing: length(style.letterSpacing, font.size),
    wordSpacing: length(style.wordSpacing, font.size),
    ascent: metrics.fontBoundingBoxAscent,
    descent: metrics.fontBoundingBoxDescent,
    features: featuresOf(style),
    variations: settings(style.fontVariationSettings),
    lang: locale === "auto" ? "" : unquoted(locale),
    smallCaps: style.fontVariantCaps.includes("-caps") && style.fontVariantCaps !== "titling-caps",
    decorations: [],
    shadows: shadows(style.textShadow),
    ...(stroke > 0 && { stroke: [stroke, color(style.webkitTextStrokeColor)] }),
  };
}

/** The lines that an element draws through all of its text, placed as Chromium places them. */
export function decorationsOf(document: Document, style: Style): Decoration[] {
  const lines = words(style.textDecorationLine).filter((line) => /^(underline|overline|line-through)$/.test(line));
  if (!lines.length) return [];
  const { size, ascent, descent } = runStyle(document, style);
  const isGiven = /\d/.test(style.textDecorationThickness);
  const exact = Math.max(isGiven ? Math.round(length(style.textDecorationThickness, size)) : size / 10, 1);
  const thickness = Math.floor(exact);
  const moved = style.textUnderlineOffset === "auto" ? undefined : Math.round(length(style.textUnderlineOffset, size));
  const isUnder = style.textUnderlinePosition.includes("under");
  const offsets = {
    underline: isUnder ? descent + (moved ?? 0) : (moved ?? Math.ceil(exact / 2)),
    overline: -ascent - thickness,
    "line-through": Math.round(-ascent / 3 - exact / 2),
  };
  const look = { style: style.textDecorationStyle, color: color(style.textDecorationColor), thickness };
  return (lines as Decoration["line"][]).map((line) => ({ line, ...look, offset: offsets[line] }));
}

/** A letter after `text-transform`. `before` is the text that leads up to it. */
export function cased(letter: string, before: string, transform: string, lang: string): string {
  if (transform === "none") return letter;
  const locale = /^(tr|az|lt|el)\b/.exec(lang)?.[0];
  if (transform === "lowercase") return letter.toLocaleLowerCase(locale);
  const startsWord = transform === "capitalize" && !/[\p{L}\p{N}\p{M}_]['’]?$/u.test(before);
  return transform === "uppercase" || startsWord ? letter.toLocaleUpperCase(locale) : letter;
}
