import {
  type Drawn,
  densest,
  fit,
  type Label,
  label,
  lineWeight,
  newHolder,
  picture,
  type Request,
  recolored,
  type Size,
  svgElement,
  type Untyped,
} from "./drawing";

declare const Bokeh: Untyped;

/** Category10, whose first colour Bokeh gives to a glyph that has none. */
const PALETTE = "1f77b4 ff7f0e 2ca02c d62728 9467bd 8c564b e377c2 7f7f7f bcbd22 17becf"
  .split(" ")
  .map((hex) => `#${hex}`);
const LINES = ["Line", "Step", "Patch", "VArea", "HArea", "VAreaStep", "HAreaStep"];
const AXIS_PARTS = {
  _draw_rule: "Axis line",
  _draw_major_ticks: "Ticks",
  _draw_minor_ticks: "Minor ticks",
  _draw_major_labels: "Labels",
};
const TEXTS = ["Div", "Paragraph", "PreText"];

export async function drawBokeh(spec: Untyped, request: Request): Promise<Drawn> {
  const doc = Bokeh.require("document").Document.from_json(spec);
  const leftOut = new Set<string>();
  const models: Untyped[] = [...doc.all_models];
  for (const model of models) prepare(model, request, leftOut);
  const plots = models.filter((model) => "output_backend" in model.properties && "renderers" in model.properties);
  const glyphs = models.filter((model) => model.type === "GlyphRenderer" && model.visible);
  const rows = (renderer: Untyped) => renderer.data_source.get_length() ?? 1;
  const weight = (each: Untyped) => (LINES.includes(each.glyph.type) ? lineWeight(rows(each), request) : rows(each));
  const dense = densest(new Map(glyphs.map((each) => [each, weight(each)])), request.maxMarks);
  // Colours in a picture cannot be changed afterwards, and its legend must agree with it.
  if (dense.size) for (const model of models) recolor(model, request.colors);
  const resumePainting = holdPainting(glyphs);

  const holder = newHolder();
  const views = await Bokeh.embed.add_document_standalone(doc, holder);
  const size = await sized(views, holder, plots, request.size);
  resumePainting();
  const svg = svgElement("svg", { width: size[0], height: size[1] });
  const origin = holder.getBoundingClientRect();
  const shown = [...views.all_views()].filter((view) => view.el?.checkVisibility?.({ visibilityProperty: true }));
  for (const view of shown) {
    if (plots.includes(view.model)) svg.append(...exported(view, origin, plots.length > 1, dense, request));
    else if (TEXTS.includes(view.model.type)) svg.append(...textLines(view.shadow_el, origin));
    else if (view.model.type === "Tabs") leftOut.add("tabs");
    else if (view.model instanceof Bokeh.require("models/widgets/widget").Widget) leftOut.add("controls");
  }
  views.clear();
  const palette = PALETTE.map((color, index) => (dense.size && request.colors[index]) || color);
  const rasterized = [...dense].reduce((sum, each) => sum + rows(each), 0);
  return { svg, size, palette, rasterized, leftOut: [...leftOut] };
}

/** Makes a model fit for a still drawing: with our font, as SVG, and without tools or code. */
function prepare(model: Untyped, { font, forceFont }: Request, leftOut: Set<string>): void {
  if (/^CustomJS(Transform|Filter|Expr)$/.test(model.type))
    throw new Error(`its ${model.type} is JavaScript, which is not run. Work out those values in Python`);
  if (model.formatter?.type === "CustomJSTickFormatter") {
    const name = model.type === "CategoricalAxis" ? "Categorical" : "Basic";
    model.formatter = new (Bokeh.require("models/formatters")[`${name}TickFormatter`])();
    leftOut.add("scripts");
  }
  for (const name of ["js_event_callbacks", "js_property_callbacks"]) if (name in model.properties) model[name] = {};
  if ("output_backend" in model.properties) model.output_backend = "svg";
  if ("toolbar_location" in model.properties) model.toolbar_location = null;
  if ("sizing_mode" in model.properties) model.sizing_mode = null;
  if ("disable_math" in model.properties) model.disable_math = true;
  for (const name of Object.keys(model.properties).filter((each) =>
    /text_font$|^(text|axis_label|title)$/.test(each),
  )) {
    const value = model[name];
    if (name.endsWith("text_font") && (forceFont || (value?.value ?? value) === "helvetica")) model[name] = font;
    // Between single dollar signs Bokeh leaves a formula as text, and the host sets it.
    if (["text", "axis_label", "title"].includes(name)) {
      if (value?.type === "TeX") model[name] = `$${value.text}$`;
      else if (typeof value === "string")
        model[name] = value.replace(/\$\$\s*(.+?)\s*\$\$|\\[[(](.+?)\\[\])]/gs, "$$$1$2$$");
    }
  }
}

function recolor(model: Untyped, colors: string[]): void {
  for (const name of ["fill_color", "line_color"].filter((each) => model[each]?.value)) {
    model[name] = { ...model[name], value: recolored(model[name].value, PALETTE, colors) };
  }
  if (model.type === "CategoricalColorMapper")
    model.palette = model.palette.map((color: string) => recolored(color, PALETTE, colors));
}

/** Keeps glyphs from being painted while the plots are laid out, which takes several passes. */
function holdPainting([renderer]: Untyped[]): () => void {
  const prototype = renderer?.default_view.prototype ?? {};
  const paint = prototype._paint;
  prototype._paint = () => {};
  return () => {
    prototype._paint = paint;
  };
}

async function sized(views: Untyped, holder: HTMLElement, plots: Untyped[], target: Size | null): Promise<Size> {
  const settled = async (): Promise<Size> => {
    for (let frame = 0; frame < 3; frame++) {
      await Promise.all(views.roots.map((view: Untyped) => view.ready));
      await new Promise(requestAnimationFrame);
    }
    return [holder.offsetWidth, holder.offsetHeight];
  };
  const own = await settled();
  if (!target) return own;
  const sides = [
    ["width", "frame_width"],
    ["height", "frame_height"],
  ];
  const before = plots.map((plot) => Object.fromEntries(sides.flat().map((name) => [name, plot[name]])));
  return fit(target, (factors) => {
    for (const [index, plot] of plots.entries()) {
      for (const [axis, names] of sides.entries()) {
        for (const name of names.filter((each) => before[index]?.[each]))
          plot[name] = Math.round(before[index]?.[name] * (factors[axis] as number));
      }
    }
    return settled();
  });
}

/** Draws one plot. Bokeh writes a flat list of shapes, so what each renderer adds is gathered as it paints. */
function exported(plot: Untyped, origin: DOMRect, isOneOfMany: boolean, dense: Set<Untyped>, request: Request) {
  gather(plot, "_paint_empty", { name: "Background", role: "background" });
  gather(plot, "_paint_outline", { name: "Outline", role: "grid" });
  for (const view of plot.computed_renderer_views) {
    if (dense.has(view.model)) paintAsPicture(view, plot, request.density);
    labelRenderer(view, plot.model);
  }
  const { x, y } = plot.el.getBoundingClientRect();
  const group = svgElement("g", { transform: `translate(${x - origin.x} ${y - origin.y})` });
  if (isOneOfMany) label(group, { name: "Plot", key: "plot:" });
  group.append(...plot.export("svg", false).ctx.get_svg().children);
  return [group];
}

function gather(view: Untyped, method: string, given: Label, finish?: (group: Element) => void): void {
  const paint = view[method];
  view[method] = (ctx: Untyped, ...rest: unknown[]) => {
    const root: Element | undefined = ctx.get_svg?.();
    const start = root?.appendChild(svgElement("g"));
    paint.call(view, ctx, ...rest);
    if (!start) return;
    while (start.nextSibling) start.append(start.nextSibling);
    for (const empty of start.querySelectorAll("path:not([d])")) empty.remove();
    label(start, given);
    finish?.(start);
  };
}

function paintAsPicture(view: Untyped, plot: Untyped, density: number): void {
  const paint = view.paint;
  view.paint = (ctx: Untyped) => {
    const { x, y, width, height } = plot.frame.bbox;
    const layer = new (Bokeh.require("core/util/canvas").CanvasLayer)("canvas", false);
    layer.resize(Math.ceil(width * density), Math.ceil(height * density));
    layer.ctx.setTransform(density, 0, 0, density, -x * density, -y * density);
    paint.call(view, layer.ctx);
    ctx.get_svg?.().append(picture(layer.canvas, x, y, width, height));
  };
}

function labelRenderer(view: Untyped, plot: Untyped): void {
  const { model } = view;
  if (model.type === "GlyphRenderer") {
    const items = plot.panels.flatMap((panel: Untyped) => (panel.type === "Legend" ? panel.items : []));
    const name = items.find((item: Untyped) => item.renderers.includes(model))?.label?.value ?? model.name;
    const given: Label = { name: name ?? model.glyph.type, key: name && `series:${name}`, role: "series" };
    gather(view, "paint", given, (group) => labelMarks(group, model));
  } else if (model.type.endsWith("Axis")) {
    const letter = view.dimension === 0 ? "X" : "Y";
    gather(view, "paint", { name: `${letter} axis` });
    gather(view, "_draw_axis_label", { name: `${letter} label`, leaf: true });
    for (const [method, name] of Object.entries(AXIS_PARTS)) gather(view, method, { name }, keyTexts);
  } else if (model.type === "Grid") {
    gather(view, "paint", { name: model.dimension === 0 ? "X grid" : "Y grid", role: "grid" });
  } else if (model.type === "ColorBar") {
    gather(view, "paint", { name: "Colour bar" });
  } else {
    gather(view, "paint", { name: model.type, leaf: model.type === "Title" });
    if (model.type === "Legend") gather(view, "_draw_legend_box", { name: "Legend background", role: "legend" });
  }
}

function keyTexts(group: Element): void {
  for (const text of group.querySelectorAll("text")) label(text, { key: `label:${text.textContent}` });
}

/** Names each bar after its category, where every row of the data has become one shape. */
function labelMarks(group: Element, { glyph, data_source }: Untyped): void {
  const position = { VBar: glyph.x, HBar: glyph.y }[glyph.type as string];
  const values = position?.field ? data_source.get_column(position.field) : null;
  if (values?.length !== group.children.length) return;
  for (const [index, bar] of [...group.children].entries()) {
    const value = [values[index]].flat().join(" · ");
    label(bar, { name: `Bar: ${value}`, key: `mark:${value}` });
  }
}

/** The words of an HTML widget, as one SVG text for each line of each run. */
function textLines(root: Node, origin: DOMRect): SVGElement[] {
  const lines: SVGElement[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const run = walker.currentNode as Text;
    const { color, fontSize, fontStyle, fontWeight } = getComputedStyle(run.parentElement ?? document.body);
    const style = { fill: color, "font-size": fontSize, "font-style": fontStyle, "font-weight": fontWeight };
    let top = Number.NaN;
    for (const { 0: word, index } of run.data.matchAll(/\S+\s*/g)) {
      range.setStart(run, index);
      range.setEnd(run, index + 1);
      const { x, y, height } = range.getBoundingClientRect();
      if (!height) continue;
      const place = { x: x - origin.x, y: y + height / 2 - origin.y, "dominant-baseline": "central" };
      if (y !== top) lines.push(svgElement("text", { ...style, ...place }));
      top = y;
      lines.at(-1)?.append(word);
    }
  }
  return lines;
}
