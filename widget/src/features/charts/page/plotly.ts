import {
  type Drawn,
  densest,
  label,
  labelAll,
  lineWeight,
  newHolder,
  type Request,
  recolored,
  type Size,
  type Untyped,
} from "./drawing";
import { rasterizeInPlace } from "./rasterize";

declare const Plotly: Untyped;

const NAMES: Record<string, string> = {
  ".gtitle": "Title",
  ".gtitle-subtitle": "Subtitle",
  ".legend": "Legend",
  ".legendtitletext": "Legend title",
  ".colorbar": "Colour bar",
  ".annotation": "Annotation",
  ".shape-group": "Shape",
  ".xaxislayer-above": "X axis",
  ".yaxislayer-above": "Y axis",
  ".xlines-above": "X axis line",
  ".ylines-above": "Y axis line",
  ".infolayer > [class^=g-x] > text": "X label",
  ".infolayer > [class^=g-y] > text": "Y label",
  ".js-line": "Line",
  ".js-fill": "Area",
};
const SERIES = ".trace, .hm, .contour, .sankey";
/** Their points have two coordinates, so they can be drawn with WebGL or without. */
const POINT_TYPES = ["scatter", "scattergl", "scatterpolar", "scatterpolargl"];
const WEBGL_ONLY = /3d$|^(surface|cone|streamtube|volume|isosurface|splom|parcoords)$/;
/** These are placed in fractions of the plot, so they move outwards as it grows. */
const FLOATING = ".annotation, .imagelayer image, .shapelayer path";
const IN_MARGINS = `text, .legend, .colorbar, .rangeslider-bg, ${FLOATING}`;
const PADDING = 12;

export async function drawPlotly({ data = [], layout = {} }: Untyped, request: Request): Promise<Drawn> {
  if (data.some(({ type }: Untyped) => /map(box)?$/.test(type) && !/(heat|tree)map/.test(type)))
    throw Object.assign(new Error(), { address: "map tiles" });
  const own: Size = [layout.width ?? 700, layout.height ?? 450];
  const size = request.size ?? own;
  const template = layout.template?.layout ?? {};
  const palette: string[] = (template.colorway ?? []).map((color: string) => color.toLowerCase());
  if (request.forceFont || !(layout.font?.family ?? template.font?.family))
    layout.font = { ...layout.font, family: request.font };
  const leftOut = layout.sliders?.length || layout.updatemenus?.length ? ["controls"] : [];
  Object.assign(layout, { width: size[0], height: size[1], autosize: false, sliders: [], updatemenus: [] });
  let rasterized = chooseRenderers(data, request);
  if (rasterized) recolor(data, layout, palette, request.colors);

  const holder: Untyped = newHolder();
  // The outlines' address is no real one: asking for it only tells that the chart needs them.
  const config = { staticPlot: true, plotGlPixelRatio: request.density, topojsonURL: "outlines:/" };
  const setMargins = { ...template.margin, ...(isExpressMargin(layout.margin) ? {} : layout.margin) };
  await Plotly.newPlot(holder, data, layout, config);
  const needsWebGl = data.some(({ type }: Untyped) => WEBGL_ONLY.test(type));
  // With WebGL a second drawing would take too long.
  if ((request.forceFont || String(size) !== String(own)) && !needsWebGl && !rasterized) {
    const margin = { ...layout.margin, ...trimmedMargins(holder, setMargins) };
    // `relayout` would animate a Sankey diagram, which would then be caught halfway.
    await Plotly.newPlot(holder, data, { ...layout, margin }, config);
  }
  if (!unclipLegends(holder)) leftOut.push("legend");
  if (needsWebGl) {
    leftOut.push("vectors");
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  }
  if (holder.querySelector(".no-webgl")) throw new Error("this browser has no WebGL");
  if (holder.querySelector(".hm image, .im image")) leftOut.push("cells");
  // This canvas is for selected points, and would become a second, empty picture.
  if (!data.some(({ type, selectedpoints }: Untyped) => type === "parcoords" || selectedpoints))
    holder.querySelector(".gl-canvas-focus")?.remove();
  labelParts(holder);
  const svg = new DOMParser().parseFromString(Plotly.Snapshot.toSVG(holder, "svg"), "image/svg+xml").documentElement;
  Plotly.purge(holder);
  labelAll(svg, ":scope > rect", { name: "Background", role: "background" });
  labelAll(svg, ".glimages image", { name: "Marks" });
  const drawnWith = rasterized ? palette.map((color, index) => request.colors[index] ?? color) : palette;
  rasterized += await rasterizeInPlace(svg, drawnWith, request);
  return { svg, size, palette: drawnWith, rasterized, leftOut };
}

/** Plotly Express gives this margin to every figure that has no title. */
const isExpressMargin = (margin: Untyped) => JSON.stringify(margin) === '{"t":60}';

/** The margins without their empty room. Plotly's margins are made for a notebook's full width. */
function trimmedMargins(holder: Untyped, setMargins: Record<string, number>): Record<string, number> {
  const outer = holder.querySelector(".main-svg").getBoundingClientRect();
  const parts = [...holder.querySelectorAll(IN_MARGINS)].filter((part) => !part.closest(".g-gtitle"));
  const boxes = parts.map((part) => ({ box: part.getBoundingClientRect(), floats: part.matches(FLOATING) }));
  const title = holder.querySelector(".g-gtitle")?.getBoundingClientRect().height ?? 0;
  const gaps = {
    l: (box: DOMRect) => box.left - outer.left,
    r: (box: DOMRect) => outer.right - box.right,
    t: (box: DOMRect) => box.top - outer.top,
    b: (box: DOMRect) => outer.bottom - box.bottom,
  };
  const trimmed: Record<string, number> = {};
  for (const [side, gap] of Object.entries(gaps).filter(([each]) => !(each in setMargins))) {
    const margin: number = holder._fullLayout._size[side];
    const { w, h } = holder._fullLayout._size;
    const growth = "lr".includes(side) ? outer.width / w : outer.height / h;
    const reaches = boxes.map(({ box, floats }) => (box.width ? (margin - gap(box)) * (floats ? growth : 1) : 0));
    const used = reaches.reduce((most, reach) => Math.max(most, reach), 0);
    // A title is centred in the top margin, so what lies under it takes that room twice.
    const needed = side === "t" && title ? 2 * (used + title) + PADDING : used + PADDING;
    const hasFloating = boxes.some(({ box, floats }) => floats && box.width && gap(box) < margin);
    // A title's place follows from the top margin, which is never made larger.
    const most = hasFloating && side !== "t" ? needed : holder._fullLayout.margin[side];
    trimmed[side] = Math.ceil(Math.min(needed, most, Math.max(margin, outer.height / 3)));
  }
  return trimmed;
}

/** Lets a legend's words be longer than they were measured. Returns false if one is too tall, and stays cut. */
function unclipLegends(holder: Element): boolean {
  const legends = [...holder.querySelectorAll(".scrollbox")];
  const bottom = (part?: Element | null) => part?.getBoundingClientRect().bottom ?? 0;
  const whole = legends.filter((each) => bottom(each) <= bottom(each.parentNode?.querySelector(".bg")) + PADDING);
  for (const legend of whole) legend.removeAttribute("clip-path");
  return whole.length === legends.length;
}

/** Draws dense traces with WebGL, which gives a picture, and the others as vectors. Returns the former's points. */
function chooseRenderers(data: Untyped[], request: Request): number {
  const traces = data.filter(({ type = "scatter" }) => POINT_TYPES.includes(type));
  const points = (trace: Untyped) => lengthOf(trace.y ?? trace.x ?? trace.r);
  const weight = (trace: Untyped) =>
    /markers|text/.test(trace.mode ?? "") ? points(trace) : lineWeight(points(trace), request);
  const dense = densest(new Map(traces.map((trace) => [trace, weight(trace)])), request.maxMarks);
  let count = 0;
  for (const trace of traces) {
    // A line is quick without WebGL, which also lacks stacking and splines.
    const usesWebGl = dense.has(trace) && /markers/.test(trace.mode ?? "") && !trace.stackgroup;
    trace.type = (trace.type ?? "scatter").replace(/gl$/, "") + (usesWebGl ? "gl" : "");
    if (usesWebGl) count += points(trace);
  }
  return count;
}

/** The length of a list, or of an array that came as base64 with a type such as `f8`. */
const lengthOf = (values: Untyped): number =>
  values?.bdata ? Math.floor(atob(values.bdata).length / Number(values.dtype[1])) : (values?.length ?? 0);

function recolor(data: Untyped[], layout: Untyped, palette: string[], colors: string[]): void {
  layout.colorway ??= palette.length ? palette.map((color) => recolored(color, palette, colors)) : undefined;
  for (const part of data.flatMap((trace) => [trace.marker, trace.line])) {
    if (part?.color) part.color = recolored(part.color, palette, colors);
  }
}

/** Names the parts while they still have the data that they were drawn from. */
function labelParts(holder: Element): void {
  for (const [selector, name] of Object.entries(NAMES)) labelAll(holder, selector, { name });
  labelAll(holder, ".bglayer > .bg, .subplot > .bg, .plotbg, .geo .bg", {
    name: "Plot background",
    role: "background",
  });
  labelAll(holder, ".legend > .bg, .cbbg", { name: "Legend background", role: "background" });
  labelAll(holder, ".gridlayer, .minor-gridlayer, .angular-grid, .radial-grid", { name: "Grid", role: "grid" });
  labelAll(holder, ".zerolinelayer", { name: "Zero lines", role: "grid" });
  labelAll(holder, ".bartext-inside, text.slicetext, .heatmap-label, .cbfills, .table", { role: "fixed" });
  labelAll(holder, ".annotation", { role: "series" });
  const plots = holder.querySelectorAll(".cartesianlayer > .subplot");
  for (const plot of plots) label(plot, { name: "Plot", key: `plot:${plot.classList[1]}` });
  for (const tick of holder.querySelectorAll<Untyped>(".xgrid, .ygrid, .ticks, [class$=tick] > text")) {
    const kind = tick.tagName === "text" ? "label" : tick.classList[0];
    label(tick, { name: kind === "label" ? "" : "Line", key: `${kind}:${tick.__data__?.text}` });
  }
  for (const entry of holder.querySelectorAll(".legend .traces")) {
    label(entry, { name: `Entry: ${entry.textContent}`, key: `entry:${entry.textContent}` });
  }
  for (const series of holder.querySelectorAll<Untyped>(SERIES)) labelSeries(series);
}

function labelSeries(series: Untyped): void {
  const trace = (series.__data__?.[0] ?? series.__data__)?.trace;
  if (!trace) return;
  const given = trace._input?.name;
  const kind = trace.type[0].toUpperCase() + trace.type.slice(1);
  label(series, { name: given || kind, key: given ? `series:${given}` : "", role: "series" });
  const isBar = ["bar", "histogram", "waterfall", "funnel"].includes(trace.type);
  for (const mark of series.querySelectorAll(".point, .slice")) {
    const { i, p, label: slice, data } = mark.__data__ ?? {};
    const positions = trace.type === "histogram" ? null : trace[trace.orientation === "h" ? "y" : "x"];
    const value = slice ?? data?.data?.id ?? trace.ids?.[i] ?? positions?.[i] ?? p;
    const name = isBar ? "Bar" : mark.matches(".slice") ? "Slice" : "Point";
    if (value === undefined) continue;
    label(mark.querySelector("path") ?? mark, { name: `${name}: ${value}`, key: `mark:${value}` });
    label(mark.querySelector("text"), { key: `value:${value}` });
  }
}
