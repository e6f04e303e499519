import { isLibrary, type Made, type Numbering } from "./facts";
import { recorded } from "./recorded";

interface ComponentType {
  displayName?: string;
  name?: string;
  render?: ComponentType;
  type?: ComponentType;
}

interface Fiber {
  type: string | ComponentType | null;
  key: string | null;
  stateNode: (Element & { current?: Fiber }) | null;
  memoizedProps: object;
  return: Fiber | null;
  child: Fiber | null;
  sibling: Fiber | null;
  alternate: Fiber | null;
  _debugOwner?: Fiber | null;
  _debugStack?: Error;
}

const FRAME = /([\w-]+:\/\/.+):(\d+):(\d+)\)?$/;
/** The frames from here on are those of whatever started the render. */
const RENDERER = /\b(react.stack.bottom.frame|renderWithHooks|finishClassComponent|beginWork)\b/;

function nameOf(type: Fiber["type"] | undefined): string {
  if (!type || typeof type === "string") return type ?? "";
  const inner = type.render ?? type.type;
  return type.displayName || type.name || nameOf(inner);
}

/** Reads what React knows of elements. Only its development build knows more than their keys. */
export class ReactReader {
  private readonly numbering: Numbering;
  /** These hold the tree that shows. An element's own fiber, and its `return`, may be of the render before. */
  private readonly parents = new Map<Fiber, Fiber | undefined>();
  private readonly fibers = new Map<unknown, Fiber>();

  constructor(numbering: Numbering) {
    this.numbering = numbering;
  }

  read(element: Element): Made | undefined {
    const fiber = this.fiberOf(element);
    if (!fiber) return undefined;
    const topped = [fiber];
    for (let up = this.parents.get(fiber); up && typeof up.type !== "string"; up = this.parents.get(up))
      topped.push(up);
    const key = topped.flatMap((each) => each.key ?? []).join("/") || undefined;
    const [written = fiber, at] = this.inApp(fiber);
    const owner = this.ownerOf(written);
    return {
      key,
      at,
      component: nameOf(owner?.type) || undefined,
      usedAt: this.inApp(owner)[1],
      topOf: owner && topped.includes(owner) ? this.numbering.instance(owner) : undefined,
      inLibrary: written !== fiber,
      isLibraryTop: written !== fiber && topped.includes(written),
    };
  }

  private fiberOf(element: Element): Fiber | undefined {
    const name = !this.fibers.has(element) && Object.keys(element).find((each) => each.startsWith("__reactFiber$"));
    if (name) {
      let top: Fiber = Reflect.get(element, name);
      while (top.return) top = top.return;
      const root = top.stateNode?.current;
      if (root && !this.parents.has(root)) this.index(root);
    }
    return this.fibers.get(element);
  }

  private index(root: Fiber): void {
    this.parents.set(root, undefined);
    const waiting = [root];
    for (const fiber of waiting) {
      if (typeof fiber.type === "string") this.fibers.set(fiber.stateNode, fiber);
      for (let child = fiber.child; child; child = child.sibling) {
        this.parents.set(child, fiber);
        waiting.push(child);
      }
    }
  }

  private ownerOf(fiber: Fiber): Fiber | undefined {
    const owner = (recorded()?.reactElements.get(fiber.memoizedProps)?.element._owner as Fiber) ?? fiber._debugOwner;
    return [owner, owner?.alternate].find((each): each is Fiber => !!each && this.parents.has(each));
  }

  /** Goes up through the library's components to the one that the app wrote, and gives its place. */
  private inApp(start: Fiber | undefined): [Fiber?, number?] {
    for (let fiber = start; fiber; fiber = this.ownerOf(fiber)) {
      const stack = stackOf(fiber);
      if (stack === undefined) break;
      const frames = stack.split(RENDERER, 1)[0]?.split("\n") ?? [];
      const frame = frames.map((each) => FRAME.exec(each)).find((each) => each && !isLibrary(each[0]));
      if (!frame) continue;
      const [identity, file = "", line, column] = frame;
      const tags = typeof fiber.type === "string" ? [fiber.type] : [];
      const place = { kind: "script", file, tags, line: Number(line), column: Number(column) - 1 } as const;
      const mayBeStale = !recorded() && !!fiber.alternate;
      return [fiber, this.numbering.place(identity + tags + mayBeStale, () => ({ ...place, mayBeStale }))];
    }
    return [];
  }
}

/** The stack that made a fiber's present element, if that is certain. */
function stackOf(fiber: Fiber): string | undefined {
  const notes = recorded();
  // Without a recording, this may be an earlier element's stack. That is good enough for a name and a file.
  if (!notes) return fiber._debugStack?.stack;
  const noted = notes.reactElements.get(fiber.memoizedProps);
  const own = noted ? noted.element._debugStack : fiber.alternate ? undefined : fiber._debugStack;
  // React stops taking stacks when many elements are made at once.
  return own?.stack && !own.stack.includes("UnknownOwner") ? own.stack : noted?.made.stack;
}
