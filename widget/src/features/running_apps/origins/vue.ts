import { isLibrary, type Made, type Numbering, nameOfFile, type Place } from "./facts";

interface Component {
  name?: string;
  __name?: string;
  __file?: string;
  components?: object;
}

interface Instance {
  type: Component;
  vnode: VNode;
  parent: Instance | null;
  subTree: VNode;
  devtoolsRawSetupState?: object;
  appContext: { components: object };
}

interface VNode {
  type: string | symbol | Component;
  key?: unknown;
  props: Record<string, unknown> | null;
  children: unknown;
  component?: Instance | null;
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
  private readonly writers = new Map<Element, (Instance | null)[]>();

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
    const ctx = this.writerOfStatics(element.parentElement);
    if (!ctx) return undefined;
    const props = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
    const children = element.firstElementChild ? null : element.textContent;
    this.statics.set(element, { type: element.localName, props, children, ctx });
    return this.statics.get(element);
  }

  /** The instance that wrote the plain markup in an element, if only one did. */
  private writerOfStatics(parent: Element | null): Instance | null | undefined {
    if (!parent || this.statics.has(parent)) return this.statics.get(parent)?.ctx;
    if (!this.writers.has(parent)) {
      // The element that an app is mounted in has its root as `_vnode`.
      const content = [Reflect.get(parent, "_vnode") ?? this.vnodeOf(parent)?.children].flat();
      this.writers.set(parent, [...new Set(staticsIn(content).map((each) => each.ctx))]);
    }
    const [only, ...others] = this.writers.get(parent) ?? [];
    return others.length ? undefined : only;
  }

  /** `inside` is the vnode's element, or one inside it. */
  private placeOf(vnode: VNode, inside: Element): number {
    const { type, ctx } = vnode;
    // A vnode that never changes is shared by all the rows of a list.
    return this.numbering.place(typeof type === "string" ? inside : vnode, (): Place => {
      const names = typeof type === "string" || typeof type === "symbol" ? [String(type)] : namesOf(type, ctx);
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

/** The names under which a template may know a component. A file can import one under any name. */
function namesOf(type: Component, user: Instance | null): (string | undefined)[] {
  const tables = [user?.devtoolsRawSetupState, user?.type.components, user?.appContext.components];
  const known = tables.flatMap((table) => Object.entries(table ?? {})).filter(([, each]) => each === type);
  return known.length ? known.map(([name]) => name) : [type.name, type.__name, nameOfFile(type.__file ?? "")];
}

/** The static vnodes among some, and in their fragments and components. */
function staticsIn(vnodes: (VNode | null | undefined)[]): VNode[] {
  return vnodes.flatMap((vnode) => {
    if (vnode?.type === STATIC) return [vnode];
    if (vnode?.component) return staticsIn([vnode.component.subTree]);
    return typeof vnode?.type === "symbol" && Array.isArray(vnode.children) ? staticsIn(vnode.children) : [];
  });
}
