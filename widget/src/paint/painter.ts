import { SCAFFOLD } from "../generated/markup";
import type { PaintNode, PaintUpdate, Rect } from "../generated/protocol";
import { atWidth, FrameCopy, type FrameView, shifted } from "./copies";
import { createElement, type Painted, setAttributes, writeText } from "./elements";
import { IS_GECKO } from "./engine";
import { PageBoxes, type PageMetrics, scaffold } from "./page";
import { type LoadResource, loaded, Resources } from "./resources";
import { withoutRoundingError } from "./rounding";
import { shrinkToFit } from "./shrink";
import { Surface } from "./surface";

export interface Camera {
  /** The world point at the top left. */
  x: number;
  y: number;
  zoom: number;
}

/** Something that a plugin draws in the design's frame, over the nodes. It is no part of the design. */
export interface PaintLayer {
  /** Takes each update once its nodes are drawn. `world` is a new element after the frame has been moved. */
  apply(update: PaintUpdate, world: HTMLElement | undefined): void;
  /** Catches up with nodes that may have moved. */
  update(): void;
  /** Hides the layer, or shows it again, around a picture of the design alone. */
  setHidden(hidden: boolean): void;
}

/** What a plugin can add to a painter, in the editor and in the headless browser alike. */
export interface PaintPlugin {
  paintLayer?: new (painter: Painter) => PaintLayer;
  /** CSS for the design's frame. */
  paintStyles?: string;
}

export interface PainterOptions {
  loadResource: LoadResource;
  plugins: readonly PaintPlugin[];
  /** Whether `hit` passes through a node's own box. */
  isClickThrough?(node: PaintNode): boolean;
}

interface Drawn {
  element: Painted;
  stage?: HTMLElement;
  page?: PageBoxes;
  space?: Text;
  /** The element's own style. A text that shrinks to fit has its full size in it. */
  style?: string;
}

const PAN_PAUSE_MS = 200;
const isSameBox = (a: PaintNode, b: PaintNode) =>
  a.tag === b.tag &&
  a.type === b.type &&
  !a.stage === !b.stage &&
  !a.window === !b.window &&
  a.space === b.space &&
  a.spaceAtEnd === b.spaceAtEnd;

/** Draws one page in a sandboxed frame, and measures it. */
export class Painter {
  readonly iframe: HTMLIFrameElement;
  readonly nodes = new Map<string, PaintNode>();
  private readonly layers: PaintLayer[];
  private readonly members = new Map<string, Set<string>>();
  private readonly sorted = new Map<string, string[]>();
  private readonly drawn = new Map<string, Drawn>();
  private readonly ids = new WeakMap<Element, string>();
  /** The nodes that have to be measured to be drawn: whole pages, and texts that shrink to fit. */
  private readonly fitted = new Set<string>();
  private readonly views = new Map<string, FrameView>();
  /** The declarations that outrank a node's variants. */
  private readonly forced = new Map<string, string>();
  readonly resources: Resources;
  private readonly observer = new ResizeObserver(() => this.refitSoon());
  private opened?: Document;
  private surface?: Surface;
  private pageId = "";
  private sheet = "";
  private theme = "";
  private fonts: PaintUpdate["fonts"];
  private rules: string[] = [];
  private camera: Camera = { x: 0, y: 0, zoom: 1 };
  private panTimer?: number;
  private refit?: Promise<void>;

  constructor(
    container: Element | ShadowRoot,
    private readonly options: PainterOptions,
  ) {
    this.layers = options.plugins.flatMap(({ paintLayer }) => (paintLayer ? new paintLayer(this) : []));
    this.resources = new Resources(options.loadResource, () => this.surface?.document);
    this.iframe = document.createElement("iframe");
    this.iframe.setAttribute("sandbox", "allow-same-origin");
    this.iframe.title = "Design";
    this.iframe.tabIndex = -1;
    this.iframe.style.cssText =
      "position:absolute;inset:0;width:100%;height:100%;border:0;pointer-events:none;color-scheme:light";
    container.append(this.iframe);
    this.open();
    this.iframe.addEventListener("load", () => this.open());
    this.observer.observe(this.iframe);
  }

  apply(update: PaintUpdate): void {
    if (update.reset) {
      for (const held of [this.nodes, this.members, this.sorted, this.drawn, this.fitted]) held.clear();
      this.rules = [];
      this.surface?.clear();
      this.resources.forgetFailures();
    }
    this.resources.retry();
    this.pageId = update.page;
    if (update.sheet !== undefined && update.sheet !== this.sheet) {
      this.sheet = update.sheet;
      this.surface?.setSheet(this.sheet);
    }
    if (update.theme !== undefined) {
      this.theme = update.theme;
      this.surface?.setTheme(this.theme);
    }
    if (update.fonts) {
      this.fonts = update.fonts;
      this.surface?.fonts.set(update.fonts);
    }
    if (update.rules) {
      this.rules = this.rules.concat(update.rules);
      this.surface?.addRules(update.rules);
    }
    const touched = new Set<string>();
    const unsettled = new Set<string>();
    this.drop(update.drop, touched);
    for (const node of update.put) {
      touched.add(node.id);
      this.put(node, touched, unsettled);
    }
    // Parents come first in an update, so this fills each box before it enters the document.
    for (const parent of [...unsettled].reverse()) this.arrange(parent);
    this.rest();
    for (const layer of this.layers) layer.apply(update, this.surface?.world);
    this.fit((update.sheet ?? update.theme) === undefined ? this.fittedAround(touched) : this.fitted);
  }

  children(id: string): string[] {
    let ids = this.sorted.get(id);
    if (!ids) {
      const key = (child: string) => this.nodes.get(child)?.order ?? "";
      ids = [...(this.members.get(id) ?? [])].sort((a, b) => ((key(a) === key(b) ? a < b : key(a) < key(b)) ? -1 : 1));
      if (ids.length) this.sorted.set(id, ids);
    }
    return ids;
  }

  element(id: string): Painted | undefined {
    return this.drawn.get(id)?.element;
  }

  /** The node that an element is, or is part of. */
  idOf(element: Element | null): string | undefined {
    return element ? (this.ids.get(element) ?? this.idOf(element.parentElement)) : undefined;
  }

  pageMetrics(id: string): PageMetrics | undefined {
    return this.drawn.get(id)?.page?.metrics;
  }

  /** In world units, whatever the camera; null for what is not drawn. */
  rect(id: string): Rect | null {
    const element = this.element(id);
    return element ? this.measure(element) : null;
  }

  /** The world rect of an element in the design's frame. */
  measure(element: Element): Rect | null {
    let box = element.getBoundingClientRect();
    if (!box.width && !box.height && !element.getClientRects().length) {
      if (getComputedStyle(element).display !== "contents") return null;
      const contents = element.ownerDocument.createRange();
      contents.selectNodeContents(element);
      box = contents.getBoundingClientRect();
    }
    const { x, y, zoom } = this.camera;
    const rect = { x: box.x / zoom + x, y: box.y / zoom + y, width: box.width / zoom, height: box.height / zoom };
    return IS_GECKO ? withoutRoundingError(rect, zoom) : rect;
  }

  /** The topmost node at a world point that is in view, then those under it and around it. */
  hit(point: { x: number; y: number }): string[] {
    const { x, y, zoom } = this.camera;
    const found = new Set<string>();
    for (const top of this.surface?.document.elementsFromPoint((point.x - x) * zoom, (point.y - y) * zoom) ?? []) {
      const node = this.nodes.get(this.ids.get(top) ?? "");
      if (node && this.options.isClickThrough?.(node)) continue;
      for (let element: Element | null = top; element; element = element.parentElement) {
        const id = this.ids.get(element);
        if (id) found.add(id);
      }
    }
    return [...found];
  }

  /** How a top-level node is shown, if not as it is stored. */
  viewOf(id: string): FrameView | undefined {
    return this.views.get(id);
  }

  /** Shows a top-level node at another width and place, or with no view as it is stored. */
  showAt(id: string, view?: FrameView): void {
    const old = this.views.get(id);
    if (old?.width === view?.width && old?.shift === view?.shift) return;
    if (view) this.views.set(id, view);
    else this.views.delete(id);
    this.paint(id);
    this.rest();
    this.fitFrame(id);
  }

  /** Fits the pages and the shrinking texts in a top-level node to their content again. */
  fitFrame(id: string): void {
    this.fit(this.fittedIn(id));
  }

  /** Draws a top-level node a second time, at another width. The copy does not follow later changes. */
  copyOf(id: string, view: FrameView): FrameCopy | undefined {
    const stage = this.drawn.get(id)?.stage;
    if (!stage) return undefined;
    const copy = new FrameCopy(this, stage, view);
    for (const each of this.forced.keys()) {
      copy.element(each)?.setAttribute("style", this.drawn.get(each)?.style + (each === id ? atWidth(view) : ""));
    }
    this.surface?.rest(this.surface.document.getAnimations().filter((each) => !copy.plays(each)));
    this.fit(this.fittedIn(id), copy);
    return copy;
  }

  /** Gives a node declarations that win over its variants, as no animation can. With none, it has its own again. */
  force(id: string, declarations: Record<string, string | number> = {}): void {
    const dashed = (name: string) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    const css = Object.entries(declarations).map(([name, value]) => `;${dashed(name)}:${value}!important`);
    const drawn = this.drawn.get(id);
    if (!this.forced.delete(id) && !this.nodes.get(id)?.attrs?.class) return;
    if (css.length) this.forced.set(id, css.join(""));
    drawn?.element.setAttribute("style", drawn.style + css.join(""));
    if (!css.length && this.fitted.has(id)) this.fit([id]);
  }

  setCamera(camera: Camera, mayPan = true): void {
    const panning = mayPan && this.panTimer !== undefined && camera.zoom === this.camera.zoom;
    this.camera = { x: camera.x, y: camera.y, zoom: camera.zoom };
    const style = this.surface?.world.style;
    if (!style) return;
    style.transform = `scale(${camera.zoom}) translate(${-camera.x}px, ${-camera.y}px)`;
    // A layer of its own makes a pan cheap, but would stay blurred after a zoom.
    style.willChange = panning ? "transform" : "";
    clearTimeout(this.panTimer);
    this.panTimer = setTimeout(() => {
      style.willChange = "";
      this.panTimer = undefined;
    }, PAN_PAUSE_MS);
  }

  /** Resolves when the fonts and images in use have arrived or failed, and pages have their heights. */
  async settled(): Promise<void> {
    while (this.surface) {
      const { document, world, fonts } = this.surface;
      world.getBoundingClientRect();
      fonts.serve();
      if (this.resources.pending.size) await Promise.all(this.resources.pending);
      else if (document.fonts.status === "loading") await fonts.ready().then(() => this.refitSoon());
      else return;
    }
  }

  /** This painter's instance of a plugin's layer. */
  layer<Layer extends PaintLayer>(type: new (painter: Painter) => Layer): Layer {
    const layer = this.layers.find((each): each is Layer => each instanceof type);
    if (!layer) throw new Error("No plugin has registered this class as its paintLayer.");
    return layer;
  }

  /** Lets the layers catch up with nodes that may have moved. */
  updateLayers(): void {
    for (const layer of this.layers) layer.update();
  }

  hideLayers(hidden: boolean): void {
    for (const layer of this.layers) layer.setHidden(hidden);
  }

  /** Ends every animation, other than those given. */
  rest(except?: readonly Animation[]): void {
    this.surface?.rest(except);
  }

  dispose(): void {
    clearTimeout(this.panTimer);
    this.observer.disconnect();
    this.resources.dispose();
    this.surface = undefined;
    this.iframe.remove();
  }

  /** A frame gets a new, empty document whenever it is moved. */
  private open(): void {
    const document = this.iframe.contentDocument;
    if (!document || document === this.opened) return;
    this.opened = document;
    const styles = this.options.plugins.map(({ paintStyles = "" }) => paintStyles).join("");
    this.surface = new Surface(document, styles, this.resources, () => this.refitSoon());
    const { sheet, theme, fonts, rules } = this;
    const kept = { sheet, theme, fonts, rules };
    this.sheet = "";
    this.setCamera(this.camera);
    this.apply({ reset: true, page: this.pageId, put: [...this.nodes.values()], drop: [], ...kept });
  }

  private drop(ids: readonly string[], touched: Set<string>): void {
    const going = new Set(ids);
    for (const id of ids) {
      const node = this.nodes.get(id);
      // What is inside goes with its parent's element.
      if (!node || going.has(node.parent)) continue;
      touched.add(node.parent);
      this.leave(node);
    }
    for (const held of [this.nodes, this.members, this.sorted, this.drawn, this.fitted])
      for (const id of ids) held.delete(id);
  }

  private leave(node: PaintNode): void {
    this.members.get(node.parent)?.delete(node.id);
    this.sorted.delete(node.parent);
    const drawn = this.drawn.get(node.id);
    drawn?.space?.remove();
    (drawn?.stage ?? drawn?.element)?.remove();
  }

  private put(node: PaintNode, touched: Set<string>, unsettled: Set<string>): void {
    const old = this.nodes.get(node.id);
    const kept = old !== undefined && isSameBox(old, node);
    this.nodes.set(node.id, node);
    if (!kept || old.parent !== node.parent || old.order !== node.order) {
      if (old) {
        touched.add(old.parent);
        this.leave(old);
      }
      const siblings = this.members.get(node.parent);
      if (siblings) siblings.add(node.id);
      else this.members.set(node.parent, new Set([node.id]));
      this.sorted.delete(node.parent);
      unsettled.add(node.parent);
    }
    if (!kept) {
      this.create(node);
      if (this.members.has(node.id)) unsettled.add(node.id);
    }
    this.paint(node.id);
  }

  private create(node: PaintNode): void {
    const document = this.surface?.document;
    if (!document) return;
    const element = createElement(document, node.tag, node.type === "svg");
    const drawn: Drawn = { element };
    if (node.stage) {
      drawn.stage = scaffold(document, "stage");
      drawn.stage.append(element);
    } else if (node.space) drawn.space = document.createTextNode(" ");
    if (node.spaceAtEnd) element.append(" ");
    if (node.window) drawn.page = new PageBoxes(element);
    this.drawn.set(node.id, drawn);
    this.ids.set(element, node.id);
  }

  private paint(id: string): void {
    const node = this.nodes.get(id);
    const drawn = this.drawn.get(id);
    if (!node || !drawn) return;
    const resolve = (url: string) =>
      this.resources.resolve(url, id, () => {
        this.paint(id);
        this.refitSoon();
      });
    const { element, stage } = drawn;
    const view = stage && this.views.get(id);
    const width = view ? atWidth(view) : "";
    drawn.style = setAttributes(element, node.css + width, node.attrs, resolve);
    if (this.forced.has(id)) element.setAttribute("style", drawn.style + this.forced.get(id));
    if (drawn.page || node.shrinksTo) this.fitted.add(id);
    else this.fitted.delete(id);
    stage?.setAttribute(
      "style",
      `${SCAFFOLD.stage};${node.stage}${view ? `${width};transform:${shifted(view.shift)}` : ""}`,
    );
    if (node.type === "text" && !drawn.page) writeText(element, node, resolve);
    const images = node.tag === "img" ? [element] : node.runs ? element.querySelectorAll("img") : [];
    for (const image of images as Iterable<HTMLImageElement>) {
      if (!image.complete) this.resources.track(loaded(image).then(() => this.refitSoon()));
    }
  }

  /** Puts in place those children of a node that are not there yet. The others are already in order. */
  private arrange(parent: string): void {
    const holder = this.drawn.get(parent);
    const host = parent === this.pageId ? this.surface?.world : (holder?.page?.window ?? holder?.element);
    if (!host) return;
    let previous: Element | undefined = holder?.page?.backdrop;
    for (const id of this.children(parent)) {
      const drawn = this.drawn.get(id);
      if (!drawn) continue;
      const box = drawn.stage ?? drawn.element;
      if (box.parentNode !== host) {
        host.insertBefore(box, previous ? previous.nextSibling : host.firstChild);
        if (drawn.space) box.before(drawn.space);
      }
      previous = box;
    }
  }

  private fittedAround(ids: Set<string>): string[] {
    if (!this.fitted.size) return [];
    // A set visits what is added to it on the way, so this climbs each branch once.
    for (const id of ids) ids.add(this.nodes.get(id)?.parent ?? id);
    // A text's room can depend on anything in its frame.
    return [...this.fitted].filter((id) => ids.has(this.nodes.get(id)?.shrinksTo ? this.rootOf(id) : id));
  }

  private fittedIn(root: string): string[] {
    return [...this.fitted].filter((id) => this.rootOf(id) === root);
  }

  rootOf(id: string): string {
    const node = this.nodes.get(id);
    return !node || node.stage ? id : this.rootOf(node.parent);
  }

  /** What is inside a page comes first, since its height is part of the page's. */
  private fit(ids: Iterable<string>, copy?: FrameCopy): void {
    const depth = (id?: string): number => (id ? 1 + depth(this.nodes.get(id)?.parent) : 0);
    for (const id of [...ids].sort((a, b) => depth(b) - depth(a))) {
      const [node, drawn] = [this.nodes.get(id), this.drawn.get(id)];
      const element = copy ? copy.element(id) : drawn?.element;
      if (!node || !drawn || !element) continue;
      if (node.shrinksTo) shrinkToFit(element as HTMLElement, node.shrinksTo, drawn.style ?? "");
      if (drawn.page) (copy ? new PageBoxes(element) : drawn.page).fit(node.window ?? 0);
    }
    this.updateLayers();
  }

  private refitSoon(): void {
    if (this.refit) return;
    this.refit = Promise.resolve().then(() => {
      this.refit = undefined;
      this.fit(this.fitted);
    });
    this.resources.track(this.refit);
  }
}
