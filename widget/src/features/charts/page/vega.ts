import {
  type Drawn,
  densest,
  fit,
  label,
  labelAll,
  lineWeight,
  newHolder,
  picture,
  type Request,
  recolored,
  type Size,
  type Untyped,
} from "./drawing";

declare const vegaEmbed: Untyped;

const LEAVES: Record<string, string> = {
  ".role-title-text": "Title",
  ".role-title-subtitle": "Subtitle",
  ".role-legend-title": "Legend title",
  ".role-axis-domain": "Axis line",
};
const MARKS: Record<string, string> = { rect: "Bar", symbol: "Point", arc: "Slice", line: "Line", area: "Area" };
/** Tableau 10, which Vega gives to categories. */
const PALETTE = "4c78a8 f58518 e45756 72b7b2 54a24b eeca3b b279a2 ff9da6 9d755d bab0ac"
  .split(" ")
  .map((hex) => `#${hex}`);
const LINES = ["line", "area", "trail"];
const COMPOSITES = ["facet", "repeat", "concat", "hconcat", "vconcat"];

export async function drawVega(spec: Untyped, request: Request): Promise<Drawn> {
  // These options could name addresses and patches. Only the theme's name is about the look.
  const theme = spec.usermeta?.embedOptions?.theme;
  spec.usermeta = undefined;
  spec.config ??= {};
  if (request.forceFont || !spec.config.font) spec.config.font = request.font;
  // The installed bundle offers only vegaEmbed, so Vega's classes are taken from an empty view.
  const empty = (await vegaEmbed(newHolder(), {}, { mode: "vega", renderer: "canvas", ast: true })).view;
  let view: Untyped;
  const run = async (sized: Untyped): Promise<Size> => {
    view?.finalize();
    view = await laidOut(sized, theme, empty);
    const { left, right, top, bottom } = view.padding();
    return [view._viewWidth + left + right, view._viewHeight + top + bottom];
  };
  const target = request.size;
  let size: Size;
  if (!target) size = await run(scaled(spec, [1, 1]));
  else if (isComposite(spec)) size = await fit(target, (factors) => run(scaled(spec, factors)));
  else
    size = await run({ ...spec, width: target[0], height: target[1], autosize: { type: "fit", contains: "padding" } });

  const marks = marksIn(view.scenegraph().root);
  const series = marks.filter(({ role, marktype }) => role === "mark" && marktype !== "group");
  const weight = ({ marktype, items }: Untyped) =>
    LINES.includes(marktype) ? lineWeight(items.length, request) : items.length;
  const dense = [...densest(new Map(series.map((mark) => [mark, weight(mark)])), request.maxMarks)];
  const rasterized = dense.reduce((sum, mark) => sum + mark.items.length, 0);
  const pictures = dense.map((mark) => takeAsPicture(mark, empty._renderer.constructor, request));

  const holder = newHolder();
  await view.renderer("svg").initialize(holder).runAsync();
  const svg = holder.querySelector("svg") as SVGSVGElement;
  for (const [index, mark] of dense.entries()) mark._svg.replaceChildren(pictures[index]);
  labelParts(svg, marks);
  const background = svg.querySelector(":scope > rect") ?? svg.insertBefore(backdrop(svg), svg.firstChild);
  label(background, { name: "Background", role: "background" });
  svg.removeAttribute("style");
  const leftOut = holder.querySelector(".vega-bind") ? ["controls"] : [];
  view.finalize();
  empty.finalize();
  return { svg, size, palette: PALETTE, rasterized, leftOut };
}

function backdrop(svg: SVGSVGElement): Element {
  const rect = document.createElementNS(svg.namespaceURI, "rect");
  for (const side of ["width", "height"]) rect.setAttribute(side, svg.getAttribute(side) ?? "0");
  rect.setAttribute("fill", svg.style.backgroundColor || "none");
  return rect;
}

/** Runs a chart up to where it would be painted. Its expressions are interpreted, and never become code. */
async function laidOut(spec: Untyped, theme: unknown, empty: Untyped): Promise<Untyped> {
  const failures: unknown[] = [];
  const loader = Object.create(empty.loader());
  loader.load = async (address: string) => {
    failures.push(Object.assign(new Error(), { address }));
    return "[]";
  };
  const options = { ast: true, actions: false, renderer: "none", loader, tooltip: false, hover: false };
  const viewClass = class extends empty.constructor {
    error(error: unknown) {
      failures.push(error);
    }
  };
  const named = typeof theme === "string" ? { theme } : {};
  const { view } = await vegaEmbed(newHolder(), spec, { ...options, ...named, viewClass }).catch((error: Error) => {
    throw failures[0] ?? error;
  });
  if (failures.length) throw failures[0];
  return view;
}

const isComposite = (spec: Untyped) =>
  COMPOSITES.some((name) => name in spec) || ["row", "column", "facet"].some((name) => spec.encoding?.[name]);

/** A spec whose plots are larger by some factors. A size of "container" has nothing to follow here. */
function scaled(spec: Untyped, [across, down]: Size): Untyped {
  const times = (size: Untyped, factor: number) => {
    if (typeof size === "number") return size * factor;
    return size?.step ? { ...size, step: size.step * factor } : size === "container" ? 600 * factor : size;
  };
  const visit = (part: Untyped): Untyped => {
    const copy = { ...part };
    if ("width" in part) copy.width = times(part.width, across);
    if ("height" in part) copy.height = times(part.height, down);
    if (part.spec) copy.spec = visit(part.spec);
    for (const name of ["concat", "hconcat", "vconcat", "layer"]) if (part[name]) copy[name] = part[name].map(visit);
    return copy;
  };
  const own = spec.config.view ?? {};
  const step = { step: own.step ?? 20 };
  const view = {
    ...own,
    continuousWidth: (own.continuousWidth ?? 300) * across,
    continuousHeight: (own.continuousHeight ?? 300) * down,
    discreteWidth: times(own.discreteWidth ?? step, across),
    discreteHeight: times(own.discreteHeight ?? step, down),
  };
  return { ...visit(spec), config: { ...spec.config, view } };
}

function marksIn(mark: Untyped): Untyped[] {
  if (mark.marktype !== "group") return [mark];
  return [mark, ...mark.items.flatMap((group: Untyped) => (group.items ?? []).flatMap(marksIn))];
}

/** Paints a mark on a canvas, and takes its items out of the scene. */
function takeAsPicture(mark: Untyped, CanvasRenderer: Untyped, { colors, density }: Request): SVGElement {
  for (const item of colors.length ? mark.items : []) {
    item.fill = recolored(item.fill, PALETTE, colors);
    item.stroke = recolored(item.stroke, PALETTE, colors);
  }
  const [x, y] = [Math.floor(mark.bounds.x1), Math.floor(mark.bounds.y1)];
  const [width, height] = [Math.ceil(mark.bounds.x2 - x) || 1, Math.ceil(mark.bounds.y2 - y) || 1];
  const renderer = new CanvasRenderer().initialize(null, width, height, [-x, -y], density);
  const image = picture(renderer.render(mark).canvas(), x, y, width, height);
  mark.items = [];
  return image;
}

/** The values of a record that say which one it is, and not how much. */
function categoriesOf(datum: Untyped): string {
  const values = Object.entries(datum ?? {}).filter(([name]) => !name.startsWith("_"));
  const names = values.flatMap(([, value]) => {
    if (value instanceof Date) return value.toISOString().replace("T00:00:00.000Z", "");
    return typeof value === "string" ? value : [];
  });
  return names.join(" · ");
}

function labelParts(svg: Element, marks: Untyped[]): void {
  for (const [selector, name] of Object.entries(LEAVES)) labelAll(svg, selector, { name, leaf: true });
  labelAll(svg, "[class*=role-row-] .role-title-text, [class*=role-column-] .role-title-text", { name: "Plot title" });
  labelAll(svg, ".role-legend", { name: "Legend" });
  labelAll(svg, ".role-axis-grid", { name: "Grid lines", role: "grid" });
  labelAll(svg, ".role-axis-tick", { name: "Ticks" });
  labelAll(svg, ".role-axis-label", { name: "Labels" });
  labelAll(svg, ".role-legend-gradient", { name: "Colour bar", role: "fixed" });
  labelAll(svg, ".role-frame > g > path.background, .role-scope > g > path.background", {
    name: "Plot background",
    role: "background",
  });
  for (const mark of marks.filter(({ _svg }) => _svg)) {
    if (mark.role === "axis") labelAxis(mark);
    else if (mark.role === "mark" && mark.marktype !== "group") labelSeries(mark);
    else if (/^axis-(grid|tick|label)$/.test(mark.role)) {
      const name = mark.role === "axis-label" ? "" : "Line";
      for (const item of mark.items) label(item._svg, { name, key: `${mark.role}:${item.datum?.value}` });
    } else if (mark.role === "scope" && !mark.name?.endsWith("pathgroup")) {
      for (const item of mark.items) labelGroup(item);
    }
  }
}

/** Names an entry of a legend, or one plot of several. */
function labelGroup(item: Untyped): void {
  const group = item._svg?.closest("g");
  const entry = group?.textContent;
  const facet = categoriesOf(item.datum);
  if (group?.closest(".role-legend")) label(group, { name: `Entry: ${entry}`, key: `entry:${entry}` });
  else if (item.mark.name?.endsWith("cell")) label(group, { name: `Plot: ${facet}`, key: `plot:${facet}` });
  else if (item.mark.name?.endsWith("_group")) label(group, { name: "Plot", key: `plot:${item.mark.name}` });
}

function labelAxis(mark: Untyped): void {
  const letter = ["top", "bottom"].includes(mark.items[0]?.orient) ? "X" : "Y";
  const isGrid = !mark._svg.querySelector(".role-axis-label, .role-axis-domain");
  label(mark._svg, { name: `${letter} ${isGrid ? "grid" : "axis"}` });
  labelAll(mark._svg, ".role-axis-title", { name: `${letter} label`, leaf: true });
}

function labelSeries(mark: Untyped): void {
  const kind = MARKS[mark.marktype] ?? mark.marktype[0].toUpperCase() + mark.marktype.slice(1);
  if (LINES.includes(mark.marktype)) {
    const name = mark.group?.mark.name?.endsWith("pathgroup") ? categoriesOf(mark.group.datum) : "";
    label(mark._svg, { name: name || kind, key: name && `series:${mark.name}/${name}`, role: "series", leaf: true });
    return;
  }
  label(mark._svg, { name: `${kind}s`, role: "series" });
  for (const item of mark.items) {
    const value = categoriesOf(item.datum);
    const name = mark.marktype === "text" ? "" : value ? `${kind}: ${value}` : kind;
    label(item._svg, { name, key: value && `mark:${mark.name}/${value}` });
  }
}
