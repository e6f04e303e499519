// The attributes that give an SVG element the look that CSS has given it.
import { isIdentity, sixOf } from "./geometry";
import { color, isColor, px, type Style } from "./values";

export type Attributes = Record<string, string>;

/** Each property with its initial value. */
const INHERITED: Attributes = {
  fill: "#000000",
  "fill-opacity": "1",
  "fill-rule": "nonzero",
  stroke: "none",
  "stroke-opacity": "1",
  "stroke-width": "1",
  "stroke-linecap": "butt",
  "stroke-linejoin": "miter",
  "stroke-miterlimit": "4",
  "stroke-dasharray": "none",
  "stroke-dashoffset": "0",
  "clip-rule": "nonzero",
  "marker-start": "none",
  "marker-mid": "none",
  "marker-end": "none",
  "paint-order": "normal",
  "shape-rendering": "auto",
  "color-interpolation-filters": "linearRGB",
  visibility: "visible",
};
const OWN: Attributes = { opacity: "1", "clip-path": "none", mask: "none", filter: "none", "vector-effect": "none" };
const OWN_BY_TAG: Record<string, Attributes> = {
  stop: { "stop-color": "", "stop-opacity": "1" },
  feFlood: { "flood-color": "#000000", "flood-opacity": "1" },
  feDropShadow: { "flood-color": "#000000", "flood-opacity": "1" },
  feDiffuseLighting: { "lighting-color": "#ffffff" },
  feSpecularLighting: { "lighting-color": "#ffffff" },
  mask: { "mask-type": "luminance" },
  marker: { overflow: "hidden" },
  symbol: { overflow: "hidden" },
  pattern: { overflow: "hidden" },
};
const OF_TEXT: Attributes = {
  "font-size": "",
  "font-weight": "400",
  "font-style": "normal",
  "letter-spacing": "normal",
  "word-spacing": "0",
  "text-anchor": "start",
  "dominant-baseline": "auto",
  direction: "ltr",
  "writing-mode": "horizontal-tb",
};
const OWN_OF_TEXT: Attributes = { "baseline-shift": "0", "alignment-baseline": "auto", "text-decoration": "none" };
const SOURCES: Attributes = { mask: "mask-image", "text-decoration": "text-decoration-line" };
const SPELLINGS: Attributes = {
  linearrgb: "linearRGB",
  srgb: "sRGB",
  crispedges: "crispEdges",
  geometricprecision: "geometricPrecision",
  optimizespeed: "optimizeSpeed",
  "vertical-rl": "tb",
};
const GEOMETRY: Record<string, string[]> = {
  rect: ["x", "y", "width", "height", "rx", "ry"],
  image: ["x", "y", "width", "height"],
  circle: ["cx", "cy", "r"],
  ellipse: ["cx", "cy", "rx", "ry"],
};
const OPACITIES: Attributes = {
  fill: "fill-opacity",
  stroke: "stroke-opacity",
  "stop-color": "stop-opacity",
  "flood-color": "flood-opacity",
};
const STYLED = new Set([INHERITED, OWN, OF_TEXT, OWN_OF_TEXT, ...Object.values(OWN_BY_TAG)].flatMap(Object.keys));
/** In any case, since a file that is pasted into HTML has its names read so. */
const DROPPED =
  /^(class|style|href|target|rel|download|color|display|focusable|tabindex|version|baseProfile|enable-background|transform-origin|aria-hidden)$|^(data-|on|font|text-|xmlns)|:/i;

export const holdsText = ({ localName }: Element) => /^(text|tspan|textPath)$/.test(localName);
export const short = (value: number) => String(Number(value.toFixed(5)));
const hex = (channels: number[]) => `#${channels.map((each) => each.toString(16).padStart(2, "0")).join("")}`;

/** The computed values of some properties, as SVG 1.1 spells them. A colour's opacity goes into its own property. */
function valuesOf(style: Style, names: Attributes): Attributes {
  const values: Attributes = {};
  const alphas: [string, number][] = [];
  for (const name in names) {
    const value = style.getPropertyValue(SOURCES[name] ?? name);
    if (isColor(value)) {
      values[name] = hex(color(value).slice(0, 3));
      if (OPACITIES[name]) alphas.push([OPACITIES[name], color(value)[3]]);
    } else if (value.startsWith("url(")) values[name] = value.replace(/^url\("[^#]*(#.*?)"\).*/, "url($1)");
    else values[name] = SPELLINGS[value] ?? (name === "filter" ? value : value.replace(/(\d)px/g, "$1"));
  }
  for (const [name, alpha] of alphas) values[name] = short(px(values[name]) * alpha);
  return values;
}

export const inheritedBy = (element: Element): Attributes =>
  valuesOf(getComputedStyle(element), holdsText(element) ? { ...INHERITED, ...OF_TEXT } : INHERITED);

/** The element's transform, if CSS has made it another than its attribute says. */
function cssTransform(element: SVGGraphicsElement, style: Style): string | undefined {
  const isStill = [style.transform, style.translate, style.rotate, style.scale].every((value) => value === "none");
  const [own, around] = isStill
    ? []
    : [element, element.parentNode].map((each) => (each as SVGGraphicsElement).getScreenCTM?.());
  if (!own || !around || element.localName === "svg") return undefined;
  const actual = DOMMatrix.fromMatrix(around).inverse().multiply(own);
  const written = [...element.transform.baseVal].reduce((all, { matrix }) => all.multiply(matrix), new DOMMatrix());
  const isSame = sixOf(actual).every(
    (value, at) => Math.abs(value - (sixOf(written)[at] as number)) < (at < 4 ? 1e-4 : 0.02),
  );
  if (isSame || Number.isNaN(actual.a)) return undefined;
  return isIdentity(actual) ? "" : `matrix(${sixOf(actual).map(short).join(" ")})`;
}

/**
 * The attributes of an element whose parent passes on `from`. What may be shown through a `use` inherits from there,
 * so it keeps each property that it sets, even if that changes nothing here.
 */
export function attributesOf(element: SVGElement, from: Attributes, isShared: boolean): Attributes {
  const style = getComputedStyle(element);
  const tag = element.localName;
  const attributes: Attributes = {};
  for (const { name, value } of element.attributes)
    if (!STYLED.has(name) && !DROPPED.test(name)) attributes[name] = value;
  for (const name of GEOMETRY[tag] ?? []) {
    const value = style.getPropertyValue(name);
    const isPlain = /^[-+\d.e]*%?$/.test(attributes[name] ?? "") && Math.abs(px(attributes[name]) - px(value)) < 0.01;
    if (!isPlain && value !== "auto") attributes[name] = value.replace("px", "");
  }
  if (tag === "path" && (element.style.getPropertyValue("d") || !attributes.d))
    attributes.d = /"(.*)"/.exec(style.getPropertyValue("d"))?.[1] ?? "";
  const transform = cssTransform(element as SVGGraphicsElement, style);
  if (transform !== undefined) attributes.transform = transform;
  const passed = { ...INHERITED, ...OF_TEXT, ...from };
  const sets = (name: string) =>
    /^(?!inherit$)./.test(element.style.getPropertyValue(name) || (element.getAttribute(name) ?? ""));
  for (const [name, value] of Object.entries(inheritedBy(element)))
    if (value !== passed[name] || (isShared && sets(name))) attributes[name] = value;
  const initial = { ...OWN, ...OWN_BY_TAG[tag], ...(holdsText(element) && OWN_OF_TEXT) };
  if (tag === "svg" && element.ownerSVGElement) Object.assign(initial, { overflow: "hidden" });
  for (const [name, value] of Object.entries(valuesOf(style, initial)))
    if (value !== initial[name]) attributes[name] = value;
  if (style.mixBlendMode !== "normal") attributes.style = `mix-blend-mode:${style.mixBlendMode}`;
  else if (style.isolation === "isolate") attributes.style = "isolation:isolate";
  return Object.fromEntries(Object.entries(attributes).filter(([, value]) => value));
}
