// What the drivers of the chart libraries share. They run in a page of their own; see features/charts/browser.py.

// biome-ignore lint/suspicious/noExplicitAny: the libraries are loaded as installed, and bring no types.
export type Untyped = any;

export type Size = [width: number, height: number];

export interface Request {
  library: "plotly" | "vega" | "bokeh";
  /** JSON. */
  spec: string;
  /** Without one, the chart has its own. */
  size: Size | null;
  font: string;
  /** The `@font-face` rules that it needs. */
  fontFaces: string;
  /** Whether the font also replaces those that the chart names. */
  forceFont: boolean;
  /** What the library's first colours become in a picture, where they cannot be changed afterwards. */
  colors: string[];
  /** Picture pixels for each pixel of the chart. */
  density: number;
  maxMarks: number;
  maxVertices: number;
}

export interface Drawn {
  svg: Element;
  size: Size;
  /** The colours that the library gives out by itself, in order. */
  palette: string[];
  /** How many marks became a picture. */
  rasterized: number;
  /** What the drawing lacks, such as `widgets`. */
  leftOut: string[];
}

export const SVG = "http://www.w3.org/2000/svg";

export interface Label {
  name?: string;
  /** Identifies the part from one drawing to the next. */
  key?: string;
  role?: "background" | "legend" | "grid" | "series" | "fixed";
  /** Whether the group only wraps one text or shape, which then takes its place. */
  leaf?: boolean;
}

export function label(element: Element | null | undefined, { name, key, role, leaf }: Label): void {
  if (name) element?.setAttribute("layer-name", name.slice(0, 80));
  if (key) element?.setAttribute("data-key", key);
  if (role) element?.setAttribute("data-role", role);
  if (leaf) element?.setAttribute("data-leaf", "true");
}

export function labelAll(root: Element, selector: string, given: Label): void {
  for (const element of root.querySelectorAll(selector)) label(element, given);
}

export function svgElement(tag: string, attributes: Record<string, string | number> = {}): SVGElement {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

export function picture(canvas: HTMLCanvasElement, x: number, y: number, width: number, height: number): SVGElement {
  const href = canvas.toDataURL("image/png");
  return svgElement("image", { x, y, width, height, href, preserveAspectRatio: "none", "layer-name": "Marks" });
}

export function newHolder(): HTMLElement {
  const holder = document.createElement("div");
  holder.style.width = "max-content";
  document.body.replaceChildren(holder);
  return holder;
}

/** The parts to draw as pictures: the largest ones, until the rest are few enough to edit. */
export function densest<Part>(counts: Map<Part, number>, most: number): Set<Part> {
  let left = [...counts.values()].reduce((sum, count) => sum + count, 0);
  const dense = new Set<Part>();
  let smallest = Number.POSITIVE_INFINITY;
  for (const [part, count] of [...counts].sort((a, b) => b[1] - a[1])) {
    // Series of about one size are treated alike.
    if (left <= most && count < smallest / 2) break;
    if (left > most) smallest = count;
    dense.add(part);
    left -= count;
  }
  return dense;
}

/** A line's weight among marks: one with `maxVertices` corners is as dense as `maxMarks` points. */
export const lineWeight = (vertices: number, { maxMarks, maxVertices }: Request) => (vertices * maxMarks) / maxVertices;

export function recolored(color: unknown, palette: string[], colors: string[]): unknown {
  return (typeof color === "string" && colors[palette.indexOf(color.toLowerCase())]) || color;
}

/**
 * Finds the factors by which a chart of several plots must scale them to have a size. Axes and titles keep theirs, so
 * the size is linear in the factor, and two trials tell it.
 */
export async function fit(target: Size, draw: (factors: Size) => Promise<Size>): Promise<Size> {
  let factors: Size = [1, 1];
  let size = await draw(factors);
  let slopes = size;
  const each = (value: (axis: 0 | 1) => number): Size => [value(0), value(1)];
  for (
    let trial = 0;
    trial < 3 && each((axis) => Math.abs(size[axis] - target[axis])).some((off) => off > 2);
    trial++
  ) {
    const next = each((axis) => Math.max(factors[axis] + (target[axis] - size[axis]) / slopes[axis], 0.05));
    const drawn = await draw(next);
    slopes = each((axis) => {
      const slope = (drawn[axis] - size[axis]) / (next[axis] - factors[axis]);
      return slope > 1 && Number.isFinite(slope) ? slope : slopes[axis];
    });
    [factors, size] = [next, drawn];
  }
  return size;
}
