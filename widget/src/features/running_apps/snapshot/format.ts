/** A running page as data. `centina_lab/features/running_apps/snapshot/format.py` reads it. */

export type Facts = Record<string, unknown>;

/** A child is text, or the index of a row. */
export type Children = (number | string)[];

export interface Row {
  tag: string;
  attrs: Record<string, string>;
  children: Children;
  ns?: "svg" | "math";
  /** The pseudo-classes that it matches, of those that markup cannot express. */
  states?: string[];
  /** Declarations that outrank the page's own. They hold what only the running page knows. */
  css?: string;
  /** What it inherits, if it will be taken from its parent. */
  inherited?: string;
  /** The address of the picture that stands for it. */
  picture?: string;
  /** How far it is scrolled, if it has no child that could hold the position. */
  scroll?: [x: number, y: number];
  /** It is out of the flow and paints nothing. */
  unseen?: boolean;
  facts?: Facts;
}

/** A document or a shadow root. */
export interface Tree {
  kind: "page" | "shadow" | "frame";
  /** The row of its host or its frame element. */
  host: number;
  children: Children;
  sheets: number[];
  base: string;
  quirks?: boolean;
  /** A document's window, and the font size of its root. */
  window?: [width: number, height: number, rem: number];
}

export interface Sheet {
  text: string;
  base: string;
  media?: string;
  facts?: Facts;
}

export type LeftOut = "picture" | "frame" | "font" | "scroll" | "mixed" | "password";

export interface Snapshot {
  version: 1;
  url: string;
  title: string;
  width: number;
  height: number;
  dark: boolean;
  /** Parents first. The first is the page's root. */
  elements: Row[];
  /** The first is the page. */
  trees: Tree[];
  sheets: Sheet[];
  /** The sheets that `@import` reaches, by address. */
  imports: Record<string, Sheet>;
  /** Images and fonts in base64, by address. */
  files: Record<string, string>;
  /** The row of the one element that is wanted. */
  target?: number;
  /** Its height, and whether its parent gave it that. */
  targetHeight?: [height: number, stretched: boolean];
  leftOut: [sort: LeftOut, what: string][];
}
