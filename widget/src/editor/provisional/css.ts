/**
 * Writes the style fields of an edit as CSS, for the provisional picture only. The generated table says which property
 * and which syntax each field has.
 */
import type { Border, Fill, Shadow, Stroke } from "../../generated/model";
import { FIELD_CSS, IMAGE_FITS, MAX_LINE_HEIGHT_MULTIPLE } from "../../generated/provisional";
import { SIDES } from "../measure";

export type Declarations = Record<string, string>;
type Length = number | string;

/** Takes a property back to what it would be without the node's own style. */
export const CLEARED = "revert";

export const length = (value: Length): string => (typeof value === "number" ? `${value}px` : value);

const WRITERS: Record<string, (value: never) => string> = {
  blur: (radius: Length) => `blur(${length(radius)})`,
  degrees: (angle: number) => `${angle}deg`,
  fills: (fills: Fill[]) => background(fills),
  "font-stack": (stack: string) => (/^[^,"'(]+ [^,]+$/.test(stack) ? JSON.stringify(stack) : stack),
  length,
  "line-height": (value: Length) => (Number(value) <= MAX_LINE_HEIGHT_MULTIPLE ? `${value}` : length(value)),
  shadows: (shadows: Shadow[]) => shadows.map(shadow).join(", ") || "none",
  tracks: (tracks: Length) => (/^\d+$/.test(`${tracks}`) ? `repeat(${tracks}, 1fr)` : `${tracks}`),
};

/** The declarations that give a field a value, or clear it. There are none for a field that places a node. */
export function fieldCss(field: string, value: unknown): Declarations | undefined {
  const row = FIELD_CSS[field];
  if (!row || row.syntax === "placement") return undefined;
  const { property, syntax, spellings, parts } = row;
  if (syntax === "shared-style") return sharedStyle(value as string | null, Object.values(parts ?? {}));
  if (value == null) return { [property]: CLEARED };
  if (syntax === "border") return border(value as Border);
  if (!parts) return { [property]: spellings?.[`${value}`] ?? (WRITERS[syntax] ?? String)(value as never) };
  if (typeof value !== "object") return { [property]: length(value as Length) };
  const given = Object.entries(value as Record<string, Length | null>);
  return Object.fromEntries(given.map(([part, size]) => [parts[part], size == null ? CLEARED : length(size)]));
}

/** A style with some declarations at its end, where they win. */
export function withDeclarations(css: string, declarations: Declarations): string {
  let result = css;
  for (const [property, value] of Object.entries(declarations)) {
    // A plain value that is overridden goes, so that a long run of edits does not pile up.
    const overridden = /^[a-z-]+$/.test(property) && new RegExp(`(^|;)${property}:[^;!("']*(?=;|$)`, "g");
    result = `${overridden ? result.replace(overridden, "") : result};${property}:${value}`;
  }
  return result;
}

/** A style's reference is `var(--name)`, and the theme holds each of its values in `--name--property`. */
function sharedStyle(reference: string | null, properties: string[]): Declarations {
  return Object.fromEntries(properties.map((name) => [name, reference?.replace(")", `--${name})`) ?? CLEARED]));
}

function background(fills: readonly Fill[]): string {
  const color = fills[0]?.type === "solid" ? fills[0].color : "";
  const layers = fills.slice(color ? 1 : 0).map(layer);
  return `${layers.reverse().join(", ")} ${color}`.trim() || "none";
}

function layer({ type, color, src, fit, angle, shape, stops }: Fill): string {
  if (type === "solid") return `linear-gradient(${color}, ${color})`;
  if (type === "image") return `url(${JSON.stringify(src)})${IMAGE_FITS[fit ?? "cover"]}`;
  const head = type === "linear" ? angle != null && `${angle}deg` : shape;
  const colors = (stops ?? []).map(({ color, position }) =>
    typeof position === "number" ? `${color} ${position * 100}%` : `${color} ${position ?? ""}`,
  );
  return `${type}-gradient(${[head, ...colors].filter(Boolean).join(", ")})`;
}

function shadow({ x, y, blur, spread, color, inset }: Shadow): string {
  const sizes = [x, y, blur, spread].map((size) => length(size ?? 0));
  return [inset && "inset", ...sizes, color].filter(Boolean).join(" ");
}

function border(whole: Border): Declarations {
  const stroke = ({ width, style, color }: Stroke) => `${length(width ?? 1)} ${style ?? "solid"} ${color ?? ""}`;
  const hasShared = [whole.width, whole.style, whole.color].some((part) => part != null);
  const css: Declarations = { border: hasShared ? stroke(whole) : CLEARED };
  for (const side of SIDES) if (whole[side]) css[`border-${side}`] = stroke({ ...whole, ...whole[side] });
  return css;
}
