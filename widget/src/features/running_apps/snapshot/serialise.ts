/**
 * Takes a snapshot of the page that it runs in, and changes nothing there.
 *
 * It needs no host. One that drives the browser can add what a page may not read: `Taken` says what that is.
 */

import { type Annotator, annotators } from "./annotators";
import { holdInTopLayer, inheritedBy, standAlone } from "./detaching";
import { labelOf } from "./dom";
import { familyName, loadedFaces, scriptedFaces } from "./fonts";
import type { Facts, Row, Snapshot } from "./format";
import { recordingOf } from "./recording";
import { Sheets } from "./sheets";
import { holdAnimations, statesIn } from "./states";
import { Sprites } from "./symbols";
import { Walk } from "./walk";

export { TooLarge } from "./walk";

export interface Options {
  /** The one element to take. */
  element?: Element;
  /** There is no host: fetch the fonts and images here, and name what the page may not read as left out. */
  embedFiles?: boolean;
  /** The texts of the sheets that the page loaded, by address. Others are fetched again. */
  texts?: Record<string, string>;
  /** With more than this, `TooLarge` is thrown. */
  maxElements?: number;
}

export interface Taken {
  snapshot: Snapshot;
  /** The live element of each row. */
  elements: Element[];
  /** What the snapshot lacks: files and sheets by address, and frames and pictures by row. */
  missing: { files: string[]; sheets: string[]; frames: number[]; pictures: number[] };
}

const MAX_ELEMENTS = 50_000;

function factsFrom(all: Annotator[], ask: (annotator: Annotator) => Facts | undefined): Facts | undefined {
  let facts: Facts | undefined;
  for (const annotator of all) {
    try {
      const more = ask(annotator);
      if (more) facts = { ...facts, ...more };
    } catch {
      // The page is worth having without these facts.
    }
  }
  return facts;
}

/** Puts the symbols that `<use>` takes from other files beside their first use. */
async function addSprites(walk: Walk): Promise<void> {
  const sprites = new Sprites();
  const ids = new Map<Element, string>();
  for (const index of [...walk.uses]) {
    const { attrs, children } = walk.rows[index] as Row;
    const use = walk.elements[index] as Element;
    const symbol = await sprites.symbolAt(attrs.href ?? attrs["xlink:href"] ?? "", use.baseURI);
    if (!symbol) continue;
    if (!ids.has(symbol)) {
      ids.set(symbol, `sprite-${symbol.id}-${ids.size}`);
      const definitions = walk.foreign(document.createElementNS(use.namespaceURI, "defs"));
      const copy = walk.foreign(symbol);
      (walk.rows[copy] as Row).attrs.id = ids.get(symbol) as string;
      walk.rows[definitions]?.children.push(copy);
      children.push(definitions);
    }
    delete attrs["xlink:href"];
    attrs.href = `#${ids.get(symbol)}`;
  }
}

async function addSheets(walk: Walk, sheets: Sheets): Promise<void> {
  const found = await Promise.all([...walk.trees.keys()].map((root) => sheets.of(root)));
  for (const [number, [root, tree]] of [...walk.trees].entries()) {
    const faces = tree.kind === "shadow" ? "" : scriptedFaces(root as Document, walk.files);
    const own = [...(found[number] ?? []), ...(faces ? [{ text: faces, base: tree.base }] : [])];
    tree.sheets = own.filter((sheet) => sheet.text.trim()).map((sheet) => sheets.indexOf(sheet));
  }
  if (recordingOf(document) || sheets.unread.size) return;
  const families = new Set(loadedFaces(document).map((face) => face.family));
  for (const family of families) if (!sheets.families.has(familyName(family))) walk.leftOut.push(["font", family]);
}

function addStates(walk: Walk, css: string[], target: Element | undefined): void {
  const withCustomStates = css.filter((text) => text.includes(":state("));
  const inTopLayer: Element[] = [];
  for (const root of walk.trees.keys()) {
    holdAnimations(root, walk.override);
    for (const [element, state] of statesIn(root, withCustomStates)) {
      const row = walk.rowOf(element);
      if (row) row.states = [...(row.states ?? []), state];
      if (state === "modal" || state === "popover-open") inTopLayer.push(element);
    }
  }
  const detached = target ? [...inTopLayer, target] : inTopLayer;
  if (!detached.length) return;
  const written = [...css, ...walk.rows.map((row) => row.attrs.style ?? "")];
  const variables = [...new Set(written.flatMap((text) => text.match(/(?<=var\(\s*)--[^\s,)]+/g) ?? []))];
  for (const element of detached) {
    const row = walk.rowOf(element);
    const newParent = element === target ? undefined : (target ?? element.ownerDocument.body);
    if (row) row.inherited = inheritedBy(element, newParent, variables);
    if (element !== target) holdInTopLayer(element as HTMLElement, walk.override);
  }
}

/** The element to take for the one that was asked for, or nothing for the whole page. A shape needs its drawing. */
function standingAlone(element: Element): Element | undefined {
  if (element === document.documentElement || element === document.body) return undefined;
  const drawing = (element as SVGElement).ownerSVGElement;
  return drawing ? standingAlone(drawing) : element;
}

export async function serialise(options: Options = {}): Promise<Taken> {
  const { element, embedFiles = false, texts = {}, maxElements = MAX_ELEMENTS } = options;
  const target = element && standingAlone(element);
  const all = annotators.map((make) => make());
  const walk = new Walk(maxElements, (each) => factsFrom(all, (annotator) => annotator.element?.(each)));
  walk.page(target);
  const sheets = new Sheets({
    files: walk.files,
    classes: walk.classes,
    texts,
    embed: embedFiles,
    factsOf: (sheet) => factsFrom(all, (annotator) => annotator.sheet?.(sheet)),
  });
  await Promise.all([addSheets(walk, sheets), addSprites(walk)]);
  const css = [...sheets.all, ...Object.values(sheets.imports)].map((sheet) => sheet.text);
  addStates(walk, css, target);
  const targetHeight = target && standAlone(target, walk.override);
  walk.finish();
  const files = await walk.files.read(embedFiles);
  if (embedFiles) {
    const label = (index: number) => labelOf(walk.elements[index] as Element);
    for (const index of walk.closedFrames) walk.leftOut.push(["frame", label(index)]);
    for (const index of walk.closedPictures)
      if (!walk.rows[index]?.picture) walk.leftOut.push(["picture", label(index)]);
  }
  const snapshot: Snapshot = {
    version: 1,
    url: location.href,
    title: document.title,
    width: innerWidth,
    height: innerHeight,
    dark: matchMedia("(prefers-color-scheme: dark)").matches,
    elements: walk.rows,
    trees: [...walk.trees.values()],
    sheets: sheets.all,
    imports: sheets.imports,
    files: walk.files.bodies,
    target: target && walk.indices.get(target),
    targetHeight,
    leftOut: walk.leftOut,
  };
  await Promise.allSettled(all.map(async (annotator) => annotator.finish?.(snapshot, walk.elements)));
  const missing = { files, sheets: [...sheets.unread], frames: walk.closedFrames, pictures: walk.closedPictures };
  return { snapshot, elements: walk.elements, missing };
}
