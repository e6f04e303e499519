// Written by scripts/generate.py from the Python models. Do not edit.

export interface Model {
  styling: Styling;
  run: Run;
  viewport: Viewport;
}
/**
 * Everything that decides how a node looks.
 *
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "Styling".
 */
export interface Styling {
  layout?: Layout | null;
  flex?: Flex | null;
  grid?: Grid | null;
  style?: Style | null;
  textStyle?: TextStyle | null;
  clipsContent?: boolean | null;
  variants?: Variant[] | null;
}
/**
 * A node is *free*, placed by `x` and `y`, on the page, in an `absolute` parent, or with an absolute position.
 *
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "Layout".
 */
export interface Layout {
  mode?: ("block" | "flex" | "grid" | "absolute") | null;
  /**
   * Sits in a line of text, as inline-block, -flex or -grid.
   */
  inline?: boolean | null;
  position?: ("flow" | "absolute" | "relative" | "fixed" | "sticky") | null;
  x?: number | string | null;
  y?: number | string | null;
  width?: SizeValue | number | string | null;
  height?: SizeValue | number | string | null;
  minWidth?: number | string | null;
  maxWidth?: number | string | null;
  minHeight?: number | string | null;
  maxHeight?: number | string | null;
  aspectRatio?: string | null;
  boxSizing?: ("border-box" | "content-box") | null;
  padding?: number | string | Sides | null;
  margin?: number | string | Sides | null;
  /**
   * Degrees, clockwise.
   */
  rotation?: number | null;
  zIndex?: number | null;
  constraints?: Constraints | null;
  grow?: number | null;
  shrink?: number | null;
  basis?: number | string | null;
  order?: number | null;
  alignSelf?: ("start" | "center" | "end" | "stretch" | "baseline") | null;
  justifySelf?: ("start" | "center" | "end" | "stretch" | "baseline") | null;
  /**
   * Place in a grid, as in '1 / span 2'.
   */
  column?: string | null;
  row?: string | null;
}
/**
 * `fixed` takes a length, `percent` a number; `fit` hugs the content and `fill` takes the parent's room.
 *
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "SizeValue".
 */
export interface SizeValue {
  mode: "fixed" | "percent" | "fit" | "fill";
  value?: number | string | null;
}
/**
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "Sides".
 */
export interface Sides {
  top?: number | string | null;
  right?: number | string | null;
  bottom?: number | string | null;
  left?: number | string | null;
}
/**
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "Constraints".
 */
export interface Constraints {
  h?: Anchor | null;
  v?: Anchor | null;
}
/**
 * How one axis of a free node follows its parent.
 *
 * `left`, `right`, `top` and `bottom` keep `inset` from that edge. `both` keeps `inset` from the start and
 * `endInset` (default: the same) from the end, so the node stretches. `center` keeps the node's centre `offset`
 * from the parent's. `scale` puts the start edge at `pct` percent of the parent.
 *
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "Anchor".
 */
export interface Anchor {
  mode: "left" | "right" | "top" | "bottom" | "both" | "center" | "scale";
  inset?: number | string | null;
  endInset?: number | string | null;
  offset?: number | null;
  pct?: number | null;
}
/**
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "Flex".
 */
export interface Flex {
  direction?: ("row" | "column" | "row-reverse" | "column-reverse") | null;
  wrap?: boolean | null;
  gap?: number | string | null;
  rowGap?: number | string | null;
  justify?: ("start" | "center" | "end" | "space-between" | "space-around" | "space-evenly" | "stretch") | null;
  align?: ("start" | "center" | "end" | "stretch" | "baseline") | null;
}
/**
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "Grid".
 */
export interface Grid {
  /**
   * A count, or CSS tracks such as '200px 1fr'.
   */
  columns?: number | string | null;
  rows?: number | string | null;
  gap?: number | string | null;
  rowGap?: number | string | null;
  autoFlow?: ("row" | "column" | "row dense" | "column dense") | null;
  justifyItems?: ("start" | "center" | "end" | "stretch" | "baseline") | null;
  alignItems?: ("start" | "center" | "end" | "stretch" | "baseline") | null;
}
/**
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "Style".
 */
export interface Style {
  fills?: Fill[] | null;
  border?: Border | null;
  radius?: number | string | Corners | null;
  effectStyle?: string | null;
  shadows?: Shadow[] | null;
  opacity?: number | string | null;
  blur?: number | string | null;
  backdropBlur?: number | string | null;
  blendMode?: string | null;
  objectFit?: ("cover" | "contain" | "fill" | "none" | "scale-down") | null;
  /**
   * Any other CSS; applied last.
   */
  rawCss?: {
    [k: string]: string | null;
  } | null;
  /**
   * Raw CSS that is switched off.
   */
  disabledCss?: {
    [k: string]: string | null;
  } | null;
}
/**
 * One layer of paint. The first of `fills` is at the bottom.
 *
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "Fill".
 */
export interface Fill {
  type: "solid" | "linear" | "radial" | "image";
  color?: string | null;
  stops?: Stop[] | null;
  /**
   * Of a linear gradient, as in CSS: 180 runs downwards.
   */
  angle?: number | null;
  /**
   * Of a radial gradient, as in 'circle at 20% 0'.
   */
  shape?: string | null;
  src?: string | null;
  fit?: ("cover" | "contain" | "fill" | "tile") | null;
  crop?: Crop | null;
}
/**
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "Stop".
 */
export interface Stop {
  color: string;
  /**
   * A number from 0 to 1, or a CSS length such as '2em'.
   */
  position?: number | string | null;
}
/**
 * A part of a picture, in shares of the whole from 0 to 1.
 *
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "Crop".
 */
export interface Crop {
  x: number;
  y: number;
  width: number;
  height: number;
}
/**
 * The stroke of all four sides, and each side's own where it differs.
 *
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "Border".
 */
export interface Border {
  width?: number | string | null;
  style?: ("solid" | "dashed" | "dotted" | "double" | "groove" | "ridge" | "inset" | "outset" | "none") | null;
  color?: string | null;
  top?: Stroke | null;
  right?: Stroke | null;
  bottom?: Stroke | null;
  left?: Stroke | null;
}
/**
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "Stroke".
 */
export interface Stroke {
  width?: number | string | null;
  style?: ("solid" | "dashed" | "dotted" | "double" | "groove" | "ridge" | "inset" | "outset" | "none") | null;
  color?: string | null;
}
/**
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "Corners".
 */
export interface Corners {
  topLeft?: number | string | null;
  topRight?: number | string | null;
  bottomRight?: number | string | null;
  bottomLeft?: number | string | null;
}
/**
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "Shadow".
 */
export interface Shadow {
  x?: number | string;
  y?: number | string;
  blur?: number | string;
  spread?: number | string;
  color?: string | null;
  inset?: boolean;
}
/**
 * On a box it is inherited by the text inside.
 *
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "TextStyle".
 */
export interface TextStyle {
  style?: string | null;
  fontFamily?: string | null;
  fontSize?: number | string | null;
  minFontSize?: number | null;
  fontWeight?: number | string | null;
  italic?: boolean | null;
  /**
   * Up to 4, a multiple of the font size; above, pixels.
   */
  lineHeight?: number | string | null;
  letterSpacing?: number | string | null;
  color?: string | null;
  align?: ("left" | "center" | "right" | "justify" | "start" | "end") | null;
  decoration?: ("none" | "underline" | "line-through" | "overline") | null;
  transform?: ("none" | "uppercase" | "lowercase" | "capitalize") | null;
  whiteSpace?: ("normal" | "nowrap" | "pre" | "pre-wrap" | "pre-line" | "break-spaces") | null;
}
/**
 * CSS that applies in a state or to a pseudo-element (`on`), or under a media condition (`when`).
 *
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "Variant".
 */
export interface Variant {
  /**
   * Such as ':hover' or '::before'.
   */
  on?: string | null;
  /**
   * Such as '(max-width: 600px)', measured on the top-level frame.
   */
  when?: string | null;
  css: {
    [k: string]: string;
  };
}
/**
 * A piece of a text node: bare `text`, or an inline element around `text` or further `runs`.
 *
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "Run".
 */
export interface Run {
  text?: string | null;
  tag?: string | null;
  attrs?: {
    [k: string]: string;
  } | null;
  css?: {
    [k: string]: string;
  } | null;
  variants?: Variant[] | null;
  runs?: Run[] | null;
}
/**
 * The window that a top-level frame stands for. A frame with one is a whole page, as wide as its window.
 *
 * This interface was referenced by `Model`'s JSON-Schema
 * via the `definition` "Viewport".
 */
export interface Viewport {
  width: number;
  height: number;
}
