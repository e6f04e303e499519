// Goes through a node's elements once, and notes what each paints and when.
import type { DisplayLayer, DisplayList, GroupItem, ListRequest, TextItem } from "../../generated/queries";
import { sides } from "../../headless/measure";
import { PageBoxes } from "../../paint/page";
import type { Painter } from "../../paint/painter";
import { layersOf, type Shapes } from "./backgrounds";
import { boxItems, columnRules, isCollapsed, outlineItems, picture, shapesOf } from "./boxes";
import { controlItems, isControl, nativeBox } from "./controls";
import { drawingItem } from "./drawings";
import { effectsOf, filtered, filtersOf, holdsFixed, isStackingContext, overflowClip } from "./effects";
import * as geometry from "./geometry";
import { type Area, FAR, type Item } from "./geometry";
import { imageItem, loadImages } from "./images";
import { List } from "./list";
import { listEntry, markerItem } from "./markers";
import { arranged, type Clips, clipped, type Entry, group, PHASE, seenPart, sharedClips } from "./ordering";
import { type Block, type Inherited, Paragraph } from "./paragraphs";
import { decorationsOf } from "./styles";
import { type Box, isBox, isInline, REPLACED, Survey } from "./survey";
import { tableOf } from "./tables";
import { color, faded, px, type Style, shadows } from "./values";
import { drawnStyle } from "./zoom";

/** Where an element stands in the painting of its stacking context. */
interface Place {
  entries: Entry[];
  /** The start of the keys of the nearest element that is painted as one, such as a float. */
  prefix: number[];
  /** The clips of what is in the flow, of what is absolute, and of what is fixed. */
  clips: Record<"flow" | "absolute" | "fixed", Clips>;
  inherited: Inherited;
  href?: string;
  flow?: Flow;
}

/** The text of a block, as far as it has been read. */
interface Flow {
  block: Block;
  owner: Box;
  place: Place;
  paragraph?: Paragraph;
}

const NO_CLIPS: Place["clips"] = { flow: new Map(), absolute: new Map(), fixed: new Map() };
const EVERYWHERE: Area = [-FAR, -FAR, 100 * FAR, 100 * FAR];
/** For paint whose extent CSS does not tell, such as an SVG filter. */
const UNKNOWN_PIXELS = 50;

const isOutOfFlow = ({ position }: Style) => position === "absolute" || position === "fixed";

function isFlexItem({ parent }: Box): boolean {
  return parent?.style.display === "contents" ? isFlexItem(parent) : /flex|grid/.test(parent?.style.display ?? "");
}

/** Faded words, which can stay in their paragraph. */
function isOnlyFaded(box: Box): boolean {
  const { style } = box;
  const isBare = !color(style.backgroundColor)[3] && style.backgroundImage === "none" && style.borderStyle === "none";
  const hasOthers = style.filter !== "none" || style.mixBlendMode !== "normal" || style.clipPath !== "none";
  return isInline(box) && style.opacity !== "1" && isBare && !hasOthers && !box.children.some(isBox);
}

class Walk {
  readonly layers: DisplayLayer[];
  private readonly survey: Survey;
  private readonly texts: TextItem[] = [];
  /** The boxes of a whole page whose background is covered by the page's own. */
  private readonly covered = new Set<Element | null>();
  private readonly pseudos: string[];
  private count = 0;

  constructor(
    private readonly list: List,
    private readonly request: ListRequest,
  ) {
    this.survey = list.survey;
    this.layers = this.survey.boxes.map((box) => this.layerOf(box));
    const rules = this.survey.document.head.textContent ?? "";
    this.pseudos = ["first-letter", "first-line"].filter((name) => rules.includes(name));
  }

  items(): Item[] {
    const entries: Entry[] = [];
    this.visit(this.survey.root, { entries, prefix: [], clips: NO_CLIPS, inherited: {} });
    return entries.map(({ item }) => item);
  }

  private layerOf(box: Box): DisplayLayer {
    const { element, style, tag, parent } = box;
    const { painter } = this.survey;
    const id = painter.idOf(element) ?? "";
    const rect = this.survey.rect(element);
    const borders = sides(style, "border-*-width").map((width) => (isCollapsed(style) ? width / 2 : width));
    const title = tag === "svg" ? element.querySelector(":scope > title")?.textContent : undefined;
    const href = tag === "a" ? painter.nodes.get(id)?.attrs?.href : undefined;
    return {
      parent: parent?.index ?? null,
      tag,
      nodeId: painter.element(id) === element && tag !== "::marker" ? id : null,
      name: painter.nodes.get(id)?.name ?? "",
      rect,
      content: geometry.shrunk(geometry.shrunk(rect, borders as Area), sides(style, "padding-*")),
      inline: isInline(box),
      label: element.getAttribute("aria-label") || element.getAttribute("alt") || title || undefined,
      href:
        [element.getAttribute("href"), href].find((each) => tag === "a" && each && each !== "about:invalid") ??
        undefined,
      listEntry: box.marker && listEntry(this.list, box, box.marker),
    };
  }

  private layer({ index }: Box): DisplayLayer {
    return this.layers[index] as DisplayLayer;
  }

  private readonly isNamed = (box: Box) => this.layer(box).nodeId !== null;

  private add(place: Place, owner: Box, phase: number, items: Item[], clips = place.clips.flow): void {
    for (const item of items) place.entries.push({ item, owner, key: [...place.prefix, phase, this.count++], clips });
  }

  /** Decides when an element is painted among the others. */
  private visit(box: Box, outer: Place): void {
    const { style } = box;
    if (box.tag === "br") return void outer.flow?.paragraph?.breakLine();
    if (style.display === "contents" && box.parent) return void this.children(box, outer);
    const inline = isInline(box);
    const floats = style.float !== "none" && !isFlexItem(box);
    const isAtomic = !inline && /^(inline|ruby-text|math|-webkit-inline)/.test(style.display);
    if (isAtomic && outer.flow) this.paragraphOf(outer.flow).isInterrupted = true;
    if (!inline && !isAtomic && !floats && !isOutOfFlow(style)) this.endParagraph(outer.flow);
    const clips = { ...outer.clips, flow: outer.clips[style.position as "fixed"] ?? outer.clips.flow };
    const isApart = isAtomic || floats || isOutOfFlow(style);
    const place = { ...outer, clips, inherited: isApart ? { paints: outer.inherited.paints } : outer.inherited };
    const isPositioned = style.position !== "static";
    const hasLevel = style.zIndex !== "auto" && (isPositioned || isFlexItem(box));
    const isCut = style.clip !== "auto" && isOutOfFlow(style);
    const showsThroughText = style.backgroundClip.includes("text") && !this.textPaints(box);
    if (showsThroughText || style.getPropertyValue("text-emphasis-style") !== "none") box.cause ??= "text";
    const isContext = hasLevel || isCut || box.cause || (isStackingContext(box) && !isOnlyFaded(box));
    if (!box.parent || isContext) {
      const level = hasLevel ? px(style.zIndex) : 0;
      if (inline && outer.flow) this.paragraphOf(outer.flow).isInterrupted = true;
      const key = [level < 0 ? PHASE.below : PHASE.above, level, this.count++];
      const context = this.stackingContext(box, place);
      if (context) outer.entries.push({ ...context, owner: box.parent ?? box, key });
    } else if (isPositioned && !inline)
      this.paint(box, { ...place, prefix: [PHASE.above, 0, this.count++] }, PHASE.own);
    else if (floats || isAtomic || isFlexItem(box)) {
      const prefix = [...place.prefix, floats ? PHASE.floats : PHASE.inlines, this.count++];
      this.paint(box, { ...place, prefix }, PHASE.own);
    } else this.paint(box, place, inline ? PHASE.inlines : PHASE.blocks);
  }

  private stackingContext(box: Box, outer: Place): Pick<Entry, "item" | "clips"> | undefined {
    const { style, matrix, index } = box;
    const { rect } = this.layer(box);
    const showsBack = matrix && matrix.m33 < 0 && style.backfaceVisibility === "hidden";
    if (style.opacity === "0" || showsBack) return undefined;
    const [effects, cause] = effectsOf(this.list, box, rect, () => shapesOf(style, rect));
    let clips = outer.clips.flow;
    if (cause) return { item: group(index, [picture(box, this.reachOf(box), cause, "all")], effects), clips };
    const holdsAll = holdsFixed(box);
    const place: Place = {
      ...outer,
      entries: [],
      prefix: [],
      clips: holdsAll ? NO_CLIPS : outer.clips,
      flow: undefined,
    };
    if (style.backdropFilter !== "none" && box.parent && style.visibility === "visible") {
      const clip = shapesOf(style, rect)["border-box"];
      this.add(place, box, PHASE.own, clipped(index, [picture(box, clip.rect, "backdrop-filter", "backdrop")], clip));
    }
    this.paint(box, place, PHASE.own);
    if (!holdsAll) clips = sharedClips(clips, place.entries);
    const items = arranged(place.entries, box, this.isNamed);
    const blends = place.entries.some(({ item }) => item.kind === "group" && item.blend);
    return items.length
      ? { item: { ...group(index, items, effects), isolated: blends || undefined }, clips }
      : undefined;
  }

  /** An area that holds all that an element and its content paint. */
  private reachOf({ element, style }: Box): Area {
    const inside = style.overflow === "visible" ? [...element.querySelectorAll("*")] : [];
    const areas = [element, ...inside]
      .filter((each) => each.getClientRects().length)
      .map((each) => {
        const { boxShadow, textShadow, fontSize } = drawnStyle(each);
        const rect = geometry.grown(this.survey.rect(each), px(fontSize) / 2);
        return geometry.withShadows(rect, [...shadows(boxShadow), ...shadows(textShadow)]);
      });
    const reach = geometry.union(areas);
    return style.filter.includes("url(")
      ? geometry.grown(reach, UNKNOWN_PIXELS)
      : filtered(reach, filtersOf(style.filter));
  }

  /** The background that shows through an element's letters, if it is one that the list can describe. */
  private textPaints(box: Box): Inherited["paints"] {
    const lines = [...box.element.getClientRects()].map((rect) => this.survey.area(rect));
    const areas = isInline(box) ? lines : [this.layer(box).rect];
    // An inline element has one background along all its lines.
    const whole = areas.reduce((sum, [, , width]) => sum + width, 0);
    const paints: Inherited["paints"] = [];
    let passed = 0;
    for (const area of areas) {
      const shapes = shapesOf(box.style, [area[0] - passed, area[1], whole, area[3]]);
      const layers = layersOf(this.list, box.style, "background", shapes);
      const [only, other] = layers?.filter(({ throughText }) => throughText) ?? [];
      if (!layers || other || only?.tile || only?.paint.kind === "image") return undefined;
      if (only) paints.push({ area, paint: only.paint });
      passed += area[2];
    }
    return paints;
  }

  /** Notes an element's own paint, then its content. Its box is painted in `phase`. */
  private paint(box: Box, place: Place, phase: number): void {
    const { style, element, tag } = box;
    const layer = this.layer(box);
    let known: Shapes | undefined;
    const shapes = () => (known ??= shapesOf(style, layer.rect));
    const isSeen = style.visibility === "visible";
    if (layer.nodeId && this.survey.painter.pageMetrics(layer.nodeId)) this.noteCovered(box);
    const isInSvg = !box.parent && this.survey.painter.element(this.request.id) !== element;
    if (isSeen && isControl(box))
      this.add(
        place,
        box,
        phase,
        controlItems(this.list, box, layer.rect, layer.content, shapes()["padding-box"].rect),
      );
    else if (isSeen && !isInSvg && !this.covered.has(element))
      this.add(place, box, phase, nativeBox(box, layer.rect) ?? boxItems(this.list, box));
    if (!REPLACED.test(tag)) this.content(box, this.inside(box, place, shapes), phase);
    else if (isSeen || tag === "svg") this.add(place, box, PHASE.inlines, this.replaced(box, shapes()));
    if (isSeen) this.add(place, box, PHASE.outlines, outlineItems(this.list, box));
  }

  /** A whole page has its background on several boxes, of which only the topmost shows. */
  private noteCovered({ element, style }: Box): void {
    const { window } = new PageBoxes(element);
    this.covered.add(window).add(window.parentElement);
    if (color(style.backgroundColor)[3] === 1) this.covered.add(window.firstElementChild);
    if (style.borderStyle === "none" && style.boxShadow === "none") this.covered.add(element);
  }

  private replaced(box: Box, shapes: Shapes): Item[] {
    const { element, tag } = box;
    const content = shapes["content-box"];
    const only = box.parent ? undefined : this.survey.painter.element(this.request.id);
    if (tag === "svg") return drawingItem(this.list, box, this.layer(box).content, content, this.request.shapes, only);
    if (tag === "video" || tag === "audio") return [picture(box, content.rect, "media", "content")];
    if (tag !== "img") return [];
    const image = this.list.loaded.get(element.getAttribute("src") ?? "");
    if (image && !image.isForeign) return [imageItem(this.list, box, image, content)];
    const showsNothing = !image && !element.getAttribute("src") && !element.getAttribute("alt");
    return showsNothing ? [] : [picture(box, content.rect, image ? "foreign-object" : "missing-image", "content")];
  }

  /** The place of an element's content: within its clip, and with what its text takes from it. */
  private inside(box: Box, place: Place, shapes: () => Shapes): Place {
    const { style } = box;
    const clip = overflowClip(box, shapes);
    const flow = clip ? new Map([...place.clips.flow, [box, clip]]) : place.clips.flow;
    const fixes = holdsFixed(box);
    const absolute = fixes || style.position !== "static" ? flow : place.clips.absolute;
    const inherited = { ...place.inherited };
    const lines = decorationsOf(this.survey.document, style);
    if (lines.length) inherited.decorations = [...(inherited.decorations ?? []), ...lines];
    if (style.backgroundClip.includes("text")) inherited.paints = this.textPaints(box);
    if (isInline(box)) {
      const script = /^(sub|sup)/.exec(`${style.verticalAlign}`)?.[0] ?? (/^su[bp]$/.test(box.tag) ? box.tag : "");
      if (script) inherited.script = script === "sub" ? "sub" : "super";
      if (color(style.backgroundColor)[3] && !inherited.paints) inherited.highlight = color(style.backgroundColor);
      if (place.flow && isOnlyFaded(box)) inherited.color = faded(color(style.webkitTextFillColor), px(style.opacity));
    }
    const clips = { flow, absolute, fixed: fixes ? flow : place.clips.fixed };
    return { ...place, clips, inherited, href: this.layer(box).href ?? place.href };
  }

  private content(box: Box, place: Place, phase: number): void {
    if (isInline(box) && place.flow) return void this.children(box, place);
    const { style, marker } = box;
    const layer = this.layer(box);
    const firstText = this.texts.length;
    const flow: Flow = { block: this.blockOf(box, place.flow?.block), owner: box, place };
    this.add(place, box, phase, columnRules(this.list, box, layer.content));
    this.children(box, { ...place, flow });
    this.endParagraph(flow);
    const table = /^(inline-)?table$/.test(style.display) ? tableOf(this.list, box) : undefined;
    layer.table = table?.grid;
    if (style.visibility !== "visible") return;
    this.add(place, box, PHASE.blocks, table?.rules ?? []);
    const bullet = marker && markerItem(this.list, box, marker, layer.content, this.texts[firstText]);
    if (bullet) this.add(place, box, PHASE.inlines, [bullet]);
  }

  private blockOf(box: Box, outer: Block | undefined): Block {
    const { element, style, index } = box;
    const [firstLetter, firstLine] = ["first-letter", "first-line"].map((name) => {
      const own = this.pseudos.includes(name) ? drawnStyle(element, `::${name}`) : undefined;
      const differs = (["font", "color", "textTransform", "letterSpacing"] as const).some(
        (key) => own?.[key] !== style[key],
      );
      return differs ? own : undefined;
    });
    const lines = style.getPropertyValue("-webkit-box-orient") === "vertical" ? px(style.webkitLineClamp) : 0;
    const endsEarly = lines > 0 && element.scrollHeight > element.clientHeight + px(style.fontSize) / 2;
    const clamp = lines
      ? { lines, endsEarly }
      : style.display === "block" && !isOutOfFlow(style)
        ? outer?.clamp
        : undefined;
    return { layer: index, style, content: this.layer(box).content, role: "paragraph", firstLetter, firstLine, clamp };
  }

  private children(box: Box, place: Place): void {
    const order = (child: Box | Text) => (isBox(child) && !isOutOfFlow(child.style) ? px(child.style.order) : 0);
    const isOrdered = /flex|grid/.test(box.style.display);
    for (const child of isOrdered ? box.children.toSorted((a, b) => order(a) - order(b)) : box.children) {
      if (isBox(child)) this.visit(child, place);
      else if (place.flow)
        this.paragraphOf(place.flow).add(child, box.style, place.inherited, { layer: box.index, href: place.href });
    }
  }

  private paragraphOf(flow: Flow): Paragraph {
    flow.paragraph ??= new Paragraph(this.list, flow.block);
    return flow.paragraph;
  }

  private endParagraph(flow: Flow | undefined): void {
    if (!flow?.paragraph) return;
    const item = flow.paragraph.item(seenPart(EVERYWHERE, flow.place.clips.flow));
    flow.paragraph = undefined;
    if (!item) return;
    this.texts.push(item);
    this.add(flow.place, flow.owner, PHASE.inlines, [item]);
  }
}

/** Turns the node as it lies on the canvas, and moves it so that its top left corner is at the origin. */
function placeRoot({ outer, root }: Survey, top: GroupItem, rect: Area): void {
  const matrix = outer.multiply(new DOMMatrix(top.transform));
  const [x, y] = geometry.transformed(rect, geometry.sixOf(matrix));
  const moved = new DOMMatrix().translate(-x, -y).multiply(matrix);
  top.transform = geometry.isIdentity(moved) || root.cause === "transform" ? undefined : geometry.sixOf(moved);
}

export async function displayList(painter: Painter, request: ListRequest): Promise<DisplayList> {
  const { width = 0, height = 0 } = painter.rect(request.id) ?? {};
  const survey = new Survey(painter, request.id);
  try {
    const list = new List(survey);
    await loadImages(list);
    const walk = new Walk(list, request);
    const items = walk.items();
    if (items[0]?.kind === "group") placeRoot(survey, items[0], survey.rect(painter.element(request.id) as Element));
    return { width, height, items, layers: walk.layers, styles: list.styles, images: list.images };
  } finally {
    survey.end();
  }
}
