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
  pageMetrics: { params: { ids: string[] }; answer: (PageMetrics | null)[] };
  cuts: { params: { ids: string[] } & CutOptions; answer: (Cut[] | null)[] };
  matchNodes: { params: SelectorSearch; answer: string[] };
  parseMarkup: { params: MarkupSource; answer: ([string, Record<string, string>, (number | string)[], number])[] | null };
  matchMarkup: { params: CssQuestions; answer: CssAnswers };
  tailwind3: { params: Tailwind3Source; answer: Tailwind3Sheet };
  lintFacts: { params: IdList; answer: ([[number, number, number, number], number, string, number, [number, number, number, number] | null, [string, number, number, string[], [number, number, number, number][], boolean][] | null] | null)[] };
  typeStyles: { params: { ids: string[] }; answer: (number | null)[] };
  missingGlyphs: { params: { ids: string[] }; answer: (string | null)[] };
  textRoom: { params: { ids: string[] }; answer: ([number, number, number, number, number] | null)[] };
  timelines: { params: { ids: string[] }; answer: (MeasuredTimeline | null)[] };
  noteRects: { params: IdList; answer: ([number, number, number, number] | null)[] };
}
export interface QueryNames {
  core: "rects" | "bounds" | "reach" | "boxes" | "ink" | "supports" | "unknownProperties" | "computed" | "compass" | "stage";
  assets: "installedFonts" | "tailwind" | "picturePlace" | "stretched";
  charts: "setFormulas" | "chartSetting";
  comparison: "surveyDesign";
  diagrams: "layOutGraph";
  exporter: "pageMetrics" | "cuts";
  handoff: "matchNodes";
  importer: "parseMarkup" | "matchMarkup" | "tailwind3";
  lint: "lintFacts" | "typeStyles" | "missingGlyphs";
  locales: "textRoom";
  motion: "timelines";
  notes: "noteRects";
}
/** One thing that is drawn. `Box` in `boxes.py` explains the keys. */
export type BoxRow = {
  kind: "window" | "element" | "text" | "picture" | "shape" | "field" | "value" | "pseudo" | "hidden";
  parent: number;
  tag: string;
  classes: string;
  node: string;
  rect: [number, number, number, number];
  seen: [number, number, number, number] | null;
  style: number;
  words: string;
  detail: string;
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
/** What the browser makes of each selector, condition and declaration. */
export type CssAnswers = {
  selectors: (number[] | null)[];
  conditions: boolean[];
  declarations: boolean[];
};
/** The selectors, `@supports` conditions and declarations of some style sheets. */
export type CssQuestions = {
  source?: MarkupSource;
  selectors: string[];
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
};
/** The font families to look for. */
export type FamilyNames = {
  families: string[];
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
/** The records to measure. */
export type IdList = {
  ids: string[];
};
/** Markup for the browser to parse. */
export type MarkupSource = {
  html: string;
  xml: boolean;
  most?: number;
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
/** One of a node's pictures. */
export type PictureChoice = {
  fill: number | null;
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
  moment?: Moment;
  notes?: string[];
};
/** The point of the page at a picture's top left corner, and the picture's scale. */
export type ShotCamera = {
  x: number;
  y: number;
  zoom: number;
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
/** The style sheet that Tailwind made, or else why it could not. */
export type TailwindSheet = {
  css: string;
  error?: string;
};
/** Markup that uses Tailwind's classes. */
export type TailwindSource = {
  html: string;
};
/** A rectangle on a page, as replies give it. */
export type WorldRect = {
  x: number;
  y: number;
  width: number;
  height: number;
};
