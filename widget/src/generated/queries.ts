// Written by scripts/generate.py from the queries.py files. Do not edit.
export interface Queries {
  rects: { params: IdList; answer: ([number, number, number, number] | null)[] };
  bounds: { params: { ids: string[] }; answer: ([number, number, number, number, boolean] | null)[] };
  reach: { params: { ids: string[] }; answer: ([[number, number, number, number], [number, number, number, number]] | null)[] };
  boxes: { params: { ids: string[] }; answer: ([[number, number, number, number], [number, number, number, number | null, number], [number, number, number, number | null, number], [number, number, number, number]] | null)[] };
  ink: { params: { ids: string[] }; answer: ([number, number, number, number][] | null)[] };
  supports: { params: [string, string][]; answer: boolean[] };
  unknownProperties: { params: string[]; answer: string[] };
  computed: { params: { ids: string[] } & PropertyNames; answer: (Record<string, string> | null)[] };
  compass: { params: { ids: string[] }; answer: (Redlines | null)[] };
  stage: { params: Shot; answer: null };
  installedFonts: { params: FamilyNames; answer: boolean[] };
  tailwind: { params: TailwindSource; answer: TailwindSheet };
  picturePlace: { params: { ids: string[] } & PictureChoice; answer: (PicturePlace | null | null)[] };
  stretched: { params: { ids: string[] }; answer: (boolean | null)[] };
  setFormulas: { params: FormulaSource[]; answer: SetFormula[] };
  chartSetting: { params: { ids: string[] } & ChartColors; answer: (ChartSetting | null)[] };
  surveyDesign: { params: { ids: string[] } & SurveyProperties; answer: (Surveyed | null)[] };
  layOutGraph: { params: GraphSketch; answer: GraphLayout };
  displayList: { params: ListRequest; answer: DisplayList };
  fontProbes: { params: StyledText[]; answer: null };
  letterPictures: { params: StyledText[]; answer: string[] };
  pageMetrics: { params: { ids: string[] }; answer: (PageMetrics | null)[] };
  cuts: { params: { ids: string[] } & CutOptions; answer: (Cut[] | null)[] };
  matchNodes: { params: SelectorSearch; answer: string[] };
  tailwind3Theme: { params: Tailwind3Config; answer: Tailwind3Theme };
  parseMarkup: { params: MarkupSource; answer: ([string, Record<string, string>, (number | string)[], number])[] | null };
  matchMarkup: { params: CssQuestions; answer: CssAnswers };
  tailwind3: { params: Tailwind3Source; answer: Tailwind3Sheet };
  lintFacts: { params: IdList; answer: ([[number, number, number, number], number, string, number, [number, number, number, number] | null, [string, number, number, string[], [number, number, number, number][], boolean][] | null] | null)[] };
  typeStyles: { params: { ids: string[] }; answer: (number | null)[] };
  missingGlyphs: { params: { ids: string[] }; answer: (string | null)[] };
  textRoom: { params: { ids: string[] }; answer: ([number, number, number, number, number] | null)[] };
  wordsFit: { params: { ids: string[] } & FitOptions; answer: (Fit | null)[] };
  timelines: { params: { ids: string[] }; answer: (MeasuredTimeline | null)[] };
  noteRects: { params: IdList; answer: ([number, number, number, number] | null)[] };
}
export interface QueryNames {
  core: "rects" | "bounds" | "reach" | "boxes" | "ink" | "supports" | "unknownProperties" | "computed" | "compass" | "stage";
  assets: "installedFonts" | "tailwind" | "picturePlace" | "stretched";
  charts: "setFormulas" | "chartSetting";
  comparison: "surveyDesign";
  diagrams: "layOutGraph";
  display_list: "displayList" | "fontProbes" | "letterPictures";
  exporter: "pageMetrics" | "cuts";
  handoff: "matchNodes" | "tailwind3Theme";
  importer: "parseMarkup" | "matchMarkup" | "tailwind3";
  lint: "lintFacts" | "typeStyles" | "missingGlyphs";
  locales: "textRoom";
  mail_merge: "wordsFit";
  motion: "timelines";
  notes: "noteRects";
}
/** One layer of a background. */
export type BackgroundLayer = {
  paint: SolidPaint | LinearPaint | RadialPaint | ImagePaint;
  area: RoundedRect;
  tile?: [number, number, number, number];
  extent?: [number, number, number, number];
  blend?: string;
};
/** One side of a border. A side that is absent has no width. */
export type BorderSide = {
  width: number;
  style: string;
  color: [number, number, number, number];
};
/** The shadows, backgrounds and border of a rectangle. An outline and a table's rule are boxes of their own. */
export type BoxItem = {
  layer: number;
  bounds: [number, number, number, number];
  kind: "box";
  role: "box" | "outline" | "rule";
  shape: RoundedRect;
  backgrounds: BackgroundLayer[];
  borders?: [BorderSide, BorderSide, BorderSide, BorderSide];
  shadows: CastShadow[];
};
/** One thing that is drawn. `Box` in `boxes.py` explains the keys. */
export type BoxRow = {
  kind: "window" | "element" | "text" | "picture" | "shape" | "field" | "value" | "pseudo" | "hidden";
  parent: number;
  tag: string;
  classes: string;
  node: string;
  rect: [number, number, number, number];
  seen: [number, number, number, number] | null;
  isScrolledOut: boolean;
  style: number;
  words: string;
  detail: string;
  isTouched: boolean;
};
/** The shadow of a box or a text. `blur` is the radius of CSS, which is twice the standard deviation. */
export type CastShadow = {
  x: number;
  y: number;
  blur: number;
  spread: number;
  color: [number, number, number, number];
  inset: boolean;
};
/** The CSS colours to work out, for each node. */
export type ChartColors = {
  colors: Record<string, string[]>;
};
/** The room that a node gives a chart, and what the chart inherits there. */
export type ChartSetting = {
  width: number;
  height: number;
  font: string;
  fontSize: number;
  colors: string[];
};
/** A colour at a place from 0 to 1 along a gradient. Stops blend in sRGB, colour and opacity apart. */
export type ColorStop = {
  offset: number;
  color: [number, number, number, number];
};
/** What the browser makes of each selector, condition and declaration. */
export type CssAnswers = {
  selectors: (number[] | null)[];
  conditions: boolean[];
  declarations: boolean[];
};
/** The selectors, `@supports` conditions and declarations of some style sheets. */
export type CssQuestions = {
  source?: MarkupSource;
  forest?: ForestRows;
  selectors: string[];
  groups?: number[];
  conditions: string[];
  declarations: [string, string][];
};
/** The content that one box cuts off: of one table, or of all else. */
export type Cut = {
  ids: string[];
  by: string;
  side: "top" | "right" | "bottom" | "left";
  pixels: number;
  rows: number;
  totalRows: number;
  words: number;
  pictures: number;
};
/** Where to look for cut content. */
export type CutOptions = {
  atEdge: boolean;
  atEllipsis: boolean;
};
/** A line under, over or through text. */
export type Decoration = {
  line: "underline" | "overline" | "line-through";
  style: string;
  color: [number, number, number, number];
  thickness: number;
  offset: number;
};
/** An element that is drawn. Layers are in document order, and the first is the node itself. */
export type DisplayLayer = {
  parent: number | null;
  tag: string;
  nodeId: string | null;
  name: string;
  rect: [number, number, number, number];
  content: [number, number, number, number];
  inline: boolean;
  label?: string;
  href?: string;
  listEntry?: ListEntry;
  table?: TableGrid;
};
/** All that a node paints. Its size is that of the node as it lies on the canvas, so after its own rotation. */
export type DisplayList = {
  width: number;
  height: number;
  items: (GroupItem | BoxItem | TextItem | ImageItem | PathItem | DrawingItem | PictureItem)[];
  layers: DisplayLayer[];
  styles: RunStyle[];
  images: ListImage[];
};
/** An inline SVG. */
export type DrawingItem = {
  layer: number;
  bounds: [number, number, number, number];
  kind: "drawing";
  rect: [number, number, number, number];
  svg: SvgElement;
  clips: boolean;
  items?: (GroupItem | BoxItem | TextItem | ImageItem | PathItem | DrawingItem | PictureItem)[];
};
/** The font families to look for. */
export type FamilyNames = {
  families: string[];
};
/** One function of a CSS filter. `amount` is in pixels for `blur`, in degrees for `hue-rotate`, else a factor. */
export type FilterStep = {
  name: string;
  amount: number;
  shadow?: CastShadow;
};
/** How a text lies in its template. */
export type Fit = {
  spill: number;
  covers: string[];
};
/** What a text has to fit. */
export type FitOptions = {
  template: string;
  flows: boolean;
};
/** A page with its shadow roots and frames, for the browser to build node by node. */
export type ForestRows = {
  elements: ([string, Record<string, string>, (number | string)[], number])[];
  trees: TreeRow[];
  groups: number[][];
};
/** A formula to set. */
export type FormulaSource = {
  latex: string;
  display: boolean;
};
/** Where the boxes and the edges of a graph go. */
export type GraphLayout = {
  width: number;
  height: number;
  centres: [number, number][];
  bends: [number, number][][];
};
/** A graph to lay out. */
export type GraphSketch = {
  sizes: [number, number][];
  edges: [number, number, string][];
  direction: string;
  labelSize: number;
};
/** The items of one layer. Paint order can split a layer into several groups. */
export type GroupItem = {
  layer: number;
  bounds: [number, number, number, number];
  kind: "group";
  items: (GroupItem | BoxItem | TextItem | ImageItem | PathItem | DrawingItem | PictureItem)[];
  transform?: [number, number, number, number, number, number];
  clip?: RoundedRect | PathClip;
  mask?: BackgroundLayer[];
  opacity?: number;
  blend?: string;
  isolated?: boolean;
  filters?: FilterStep[];
};
/** The records to measure. */
export type IdList = {
  ids: string[];
};
/** An image element. `object-fit` has placed all of the image at `rect`, and `clip` is the part that shows. */
export type ImageItem = {
  layer: number;
  bounds: [number, number, number, number];
  kind: "image";
  image: number;
  rect: [number, number, number, number];
  clip: RoundedRect;
  pixelated: boolean;
};
/** A picture that is stretched over a rectangle. */
export type ImagePaint = {
  kind: "image";
  image: number;
  rect: [number, number, number, number];
};
/** One part of the paint of one layer of a node's display list. */
export type LayerPart = {
  node: string;
  layer: number;
  part: "box" | "outline" | "text" | "content" | "backdrop" | "all";
  element?: number;
  above?: number[];
};
/** A gradient along a line. */
export type LinearPaint = {
  kind: "linear";
  start: [number, number];
  end: [number, number];
  stops: ColorStop[];
  repeats: boolean;
};
/** What makes a layer an item of a list. */
export type ListEntry = {
  level: number;
  style: string;
  number: number;
  marker: string;
};
/** An image that the list uses. */
export type ListImage = {
  mimeType: string;
  data: string;
  width: number;
  height: number;
  svg?: SvgElement;
};
/** The node to measure, and whether its inline SVGs are also wanted as shapes. */
export type ListRequest = {
  id: string;
  shapes: boolean;
};
/** Markup for the browser to parse. */
export type MarkupSource = {
  html: string;
  xml: boolean;
  most?: number;
  shadows?: boolean;
};
/** One side of a border, as it is drawn. */
export type MeasuredBorder = {
  width: number;
  style: string;
  color: string;
};
/** The empty strip between two neighbours. */
export type MeasuredGap = {
  between: [string, string];
  axis: "x" | "y";
  size: number;
  rect: WorldRect;
};
/** The padding on each side, in pixels. */
export type MeasuredPadding = {
  top: number;
  right: number;
  bottom: number;
  left: number;
};
/** The font and the lines of a text, as it is drawn. */
export type MeasuredText = {
  fontFamily: string;
  fontSize: number;
  fontWeight: number;
  lineHeight: number | string;
  letterSpacing: number;
  color: string;
  capHeight: number;
  xHeight: number;
  lines: number;
  charactersPerLine: number;
  baselines: number[];
};
/** What moves inside a node. Times are in milliseconds. */
export type MeasuredTimeline = {
  length: number;
  spans: ([number, number | null])[];
  clips: string[];
};
/** One moment of a node's timeline. */
export type Moment = {
  node: string;
  time: number;
  frames: Record<string, string>;
};
/** The size of a frame that is a whole web page. */
export type PageMetrics = {
  height: number;
  margins: number[];
};
/** A clip of any shape. */
export type PathClip = {
  d: string;
  evenOdd: boolean;
};
/** A shape. Its path has only the absolute commands M, L, C and Z, with spaces between all parts. */
export type PathItem = {
  layer: number;
  bounds: [number, number, number, number];
  kind: "path";
  d: string;
  evenOdd: boolean;
  fill?: SolidPaint | LinearPaint | RadialPaint | ImagePaint;
  stroke?: PathStroke;
  tag?: string;
  matrix?: [number, number, number, number, number, number];
};
/** The line along a path. */
export type PathStroke = {
  paint: SolidPaint | LinearPaint | RadialPaint | ImagePaint;
  width: number;
  dashes: number[];
  cap: string;
  join: string;
};
/** One of a node's pictures. */
export type PictureChoice = {
  fill: number | null;
};
/** Paint that the list cannot describe. A writer takes a picture of it. */
export type PictureItem = {
  layer: number;
  bounds: [number, number, number, number];
  kind: "picture";
  cause: "backdrop-filter" | "background" | "border-image" | "clip-path" | "control" | "corner-shape" | "filter" | "foreign-object" | "mask" | "math" | "media" | "missing-image" | "shape" | "text" | "transform";
  part: "box" | "text" | "content" | "backdrop" | "all";
  element?: number;
  above?: number[];
};
/** How a picture lies in the box that shows it, in the node's own pixels. */
export type PicturePlace = {
  width: number;
  height: number;
  picture: WorldRect;
  turns: [number, number, number, number];
};
/** The CSS properties to read. */
export type PropertyNames = {
  properties: string[];
};
/** A gradient from a centre to an ellipse. */
export type RadialPaint = {
  kind: "radial";
  center: [number, number];
  radius: [number, number];
  stops: ColorStop[];
  repeats: boolean;
};
/** The measurements of one node. */
export type Redlines = {
  worldRect: WorldRect | null;
  padding?: MeasuredPadding;
  gaps?: MeasuredGap[];
  fills?: string[];
  borders?: Partial<Record<"top" | "right" | "bottom" | "left", MeasuredBorder>>;
  radius?: string;
  text?: MeasuredText;
};
/** A rectangle, perhaps with round corners. */
export type RoundedRect = {
  rect: [number, number, number, number];
  radii?: [[number, number], [number, number], [number, number], [number, number]];
};
/** How a run of text looks. */
export type RunStyle = {
  families: string[];
  family: string;
  size: number;
  weight: number;
  italic: boolean;
  stretch: number;
  color: [number, number, number, number];
  letterSpacing: number;
  wordSpacing: number;
  ascent: number;
  descent: number;
  features: Record<string, number>;
  variations: Record<string, number>;
  lang: string;
  smallCaps: boolean;
  decorations: Decoration[];
  shadows: CastShadow[];
  script?: "sub" | "super";
  highlight?: [number, number, number, number];
  paint?: SolidPaint | LinearPaint | RadialPaint | ImagePaint;
  stroke?: [number, [number, number, number, number]];
};
/** A CSS selector, and the nodes to try it on. */
export type SelectorSearch = {
  rows: [string, string, string, Record<string, string>, string[]][];
  selector: string;
};
/** A formula as shapes, in thousandths of an em. Its baseline is at y = 0. */
export type SetFormula = {
  box: [number, number, number, number];
  shapes: string;
  error?: string;
};
/** What a picture shows. A feature adds its own options with `declare_keys`. */
export type Shot = {
  camera: ShotCamera;
  root: string | null;
  only?: string;
  background: string;
  text: boolean;
  notes?: string[];
  layerPart?: LayerPart;
  moment?: Moment;
};
/** The point of the page at a picture's top left corner, and the picture's scale. */
export type ShotCamera = {
  x: number;
  y: number;
  zoom: number;
};
/** One colour. */
export type SolidPaint = {
  kind: "solid";
  color: [number, number, number, number];
};
/** Some letters in a style. */
export type StyledText = {
  style: RunStyle;
  text: string;
};
/** The CSS properties to read. */
export type SurveyProperties = {
  resolved: string[];
  computed: string[];
};
/** All that a design or a page draws, parents first, and the values of each distinct style. */
export type Surveyed = {
  boxes: BoxRow[];
  styles: string[][];
};
/** An element of an inline SVG, with its CSS and variables resolved into plain attributes. */
export type SvgElement = {
  tag: string;
  attributes: Record<string, string>;
  children: (SvgElement | string)[];
  style?: number;
  items?: (GroupItem | BoxItem | TextItem | ImageItem | PathItem | DrawingItem | PictureItem)[];
  filters?: [FilterStep[], [number, number, number, number]];
  picture?: PictureItem;
};
/** The place of a cell in its table. */
export type TableCell = {
  layer: number;
  row: number;
  column: number;
  rowSpan: number;
  columnSpan: number;
  header: boolean;
  verticalAlign: "top" | "middle" | "bottom";
  background: [number, number, number, number];
  borders: [BorderSide, BorderSide, BorderSide, BorderSide];
};
/** The edges of a table's columns and rows, and its cells. */
export type TableGrid = {
  columns: number[];
  rows: number[];
  cells: TableCell[];
};
/** The script that configures an app's Tailwind 3. It is parsed, and never run. */
export type Tailwind3Config = {
  script: string;
};
/** The style sheet that Tailwind 3 made, or else why it could not. */
export type Tailwind3Sheet = {
  css: string;
  skipped: string[];
  error?: string;
};
/** What a page gives Tailwind 3. */
export type Tailwind3Source = {
  classes: string[];
  css: string;
  scripts: string[];
  plugins: string[];
};
/** What a config comes to. */
export type Tailwind3Theme = {
  theme: Record<string, string>;
  prefix: string;
};
/** The style sheet that Tailwind made, or else why it could not. */
export type TailwindSheet = {
  css: string;
  error?: string;
};
/** Markup that uses Tailwind's classes. */
export type TailwindSource = {
  html: string;
};
/** A paragraph: its runs for a program that wraps text itself, and its lines as the browser broke them. */
export type TextItem = {
  layer: number;
  bounds: [number, number, number, number];
  kind: "text";
  role: "paragraph" | "marker" | "control";
  rect: [number, number, number, number];
  align: "left" | "center" | "right" | "justify";
  rtl: boolean;
  lineHeight: number;
  wraps: boolean;
  indent?: number;
  interrupted?: boolean;
  runs: TextRun[];
  lines: TextSpan[][];
  turn?: 90 | -90;
};
/** Words in one style, with white space collapsed and `text-transform` applied. A forced break is a newline. */
export type TextRun = {
  text: string;
  style: number;
  layer: number;
  href?: string;
  attributes?: Record<string, string>;
};
/** The part of a run that lies on one line and goes in one direction. */
export type TextSpan = {
  run: number;
  text: string;
  x: number;
  baseline: number;
  width: number;
  rtl: boolean;
  letters: [string, number][];
  upright?: boolean;
};
/** A document, or the shadow root of the element with the index `host`. */
export type TreeRow = {
  host: number | null;
  children: (number | string)[];
  quirks: boolean;
};
/** A rectangle on a page, as replies give it. */
export type WorldRect = {
  x: number;
  y: number;
  width: number;
  height: number;
};
