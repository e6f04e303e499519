import { isLibrary, type Made, type Numbering, nameOfFile, type Place } from "./facts";

interface Component {
  name?: string;
  __name?: string;
  __file?: string;
}

interface Instance {
  type: Component;
  vnode: VNode;
  parent: Instance | null;
}

interface VNode {
  type: string | symbol | Component;
  key?: unknown;
  props: Record<string, unknown> | null;
  children: unknown;
  /** The instance in whose template it is written. For what fills a slot, that is not the one that shows it. */
  ctx: Instance | null;
}

const STATIC = Symbol.for("v-stc");
const MAX_TEXT = 200;

const instanceOf = (element: Element | null): Instance | undefined =>
  element ? (Reflect.get(element, "__vueParentComponent") ?? instanceOf(element.parentElement)) : undefined;
const appFileOf = (instance: Instance | null) => [instance?.type.__file].find((file) => file && !isLibrary(file));
const nameOf = (type: Component) => type.name ?? nameOfFile(type.__file ?? type.__name ?? "");

/** Reads what the development build of Vue knows of elements. */
export class VueReader {
  private readonly numbering: Numbering;
  /** Vue makes long stretches of plain markup from one text. These stand for the vnodes that those lack. */
  private readonly statics = new Map<Element | null, VNode>();

  constructor(numbering: Numbering) {
    this.numbering = numbering;
  }

  read(element: Element): Made | undefined {
    const vnode = this.vnodeOf(element) ?? this.asStatic(element);
    if (!vnode) return undefined;
    const topped: Instance[] = [];
    const outer = new Set<Instance>();
    for (let up: Instance | null | undefined = instanceOf(element.parentElement); up; up = up.parent) outer.add(up);
    for (let up: Instance | null | undefined = instanceOf(element); up && !outer.has(up); up = up.parent)
      topped.push(up);
    const keys = [vnode, ...topped.map((each) => each.vnode)].flatMap((each) => each.key ?? []);
    const key = keys.map(String).join("/") || undefined;
    const written = inApp(vnode);
    if (!written?.ctx) return { key };
    const used = inApp(written.ctx.vnode);
    return {
      key,
      at: this.placeOf(written, element),
      component: nameOf(written.ctx.type),
      usedAt: used && this.placeOf(used, element),
      topOf: topped.includes(written.ctx) ? this.numbering.instance(written.ctx) : undefined,
      inLibrary: written !== vnode,
      isLibraryTop: topped.some((each) => each.vnode === written),
    };
  }

  private vnodeOf(element: Element | null): VNode | undefined {
    return (element && Reflect.get(element, "__vnode")) ?? this.statics.get(element);
  }

  private asStatic(element: Element): VNode | undefined {
    const around = this.vnodeOf(element.parentElement);
    const holdsStatic = Array.isArray(around?.children) && around.children.some((each) => each?.type === STATIC);
    if (!around || !(holdsStatic || this.statics.has(element.parentElement))) return undefined;
    const props = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
    const children = element.firstElementChild ? null : element.textContent;
    this.statics.set(element, { type: element.localName, props, children, ctx: around.ctx });
    return this.statics.get(element);
  }

  /** `inside` is the vnode's element, or one inside it. */
  private placeOf(vnode: VNode, inside: Element): number {
    const { type, ctx } = vnode;
    // A vnode that never changes is shared by all the rows of a list.
    return this.numbering.place(typeof type === "string" ? inside : vnode, (): Place => {
      const names = typeof type === "object" ? [type.name, type.__name, nameOfFile(type.__file ?? "")] : [String(type)];
      const props = Object.entries(vnode.props ?? {}).filter(([, value]) => typeof value !== "function");
      const attrs = props.map(([name, value]) => [name, typeof value === "object" ? "" : String(value)]);
      let parent = inside.parentElement;
      while (parent && this.vnodeOf(parent)?.ctx !== ctx) parent = parent.parentElement;
      const around = this.vnodeOf(parent);
      return {
        kind: "vue",
        file: appFileOf(ctx) ?? "",
        tags: names.filter((each): each is string => !!each),
        parent: around && parent ? this.placeOf(around, parent) : undefined,
        instance: this.numbering.instance(ctx),
        isComponent: typeof type !== "string",
        attrs: Object.fromEntries(attrs.map(([name, value = ""]) => [name, value.slice(0, 10 * MAX_TEXT)])),
        text: typeof vnode.children === "string" && vnode.children.length < MAX_TEXT ? vnode.children : undefined,
      };
    });
  }
}

/** Goes up through the library's components to the tag that the app wrote. */
function inApp(start: VNode): VNode | undefined {
  let vnode: VNode | undefined = start;
  while (vnode && !appFileOf(vnode.ctx)) vnode = vnode.ctx?.vnode;
  return vnode;
}
