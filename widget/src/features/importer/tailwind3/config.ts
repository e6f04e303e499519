// Finds the Tailwind config in a page's scripts, by following their declarations and assignments.
import { type AnyNode, type ImportDeclaration, type Pattern, parse } from "acorn";
import { type Bag, DataReader, isBag, isFunction, type Names, NotData, own, put } from "./data";

/** What a config may load by name. */
export interface Modules {
  colors: object;
  defaultTheme: object;
  /** Tailwind's own plugins, by their short names. */
  plugins: Record<string, object>;
}

const CONFIG = ["tailwind", "config"];
const LOOP = /^(For|ForIn|ForOf|While|DoWhile)Statement$/;
const CHANGES_LIST = /^(push|unshift|splice)$/;
const PARSING = { ecmaVersion: "latest", allowImportExportEverywhere: true, locations: true } as const;

export class ConfigReader {
  readonly data = new DataReader();
  private readonly modules: Modules;
  private readonly names: Names;
  /** Stands for the `tailwind` of a browser's window. */
  private readonly tailwind: Bag;
  /** The declarations that are not read yet. Only those that the config uses are, so the others give no warning. */
  private readonly waiting = new Map<string, (place: string) => void>();
  /** For each function that is being visited, what gives the names that it declares their outer meaning back. */
  private readonly scopes: (() => void)[][] = [];
  /** Whether only running the script could tell if, or how often, the statements that are being visited take effect. */
  private isUncertain = false;

  constructor(modules: Modules) {
    const { colors, defaultTheme } = modules;
    const { data } = this;
    this.modules = modules;
    this.tailwind = { config: {}, colors, defaultTheme };
    this.names = new Map<string, unknown>([
      ["colors", colors],
      ["defaultTheme", defaultTheme],
      ["undefined", undefined],
      ["require", data.trust((name: string) => this.load(name))],
      ["JSON", { parse: data.trust((text: string) => JSON.parse(text)) }],
      ["Object", { freeze: data.trust((value: unknown) => value), assign: data.trust(merged) }],
      ["tailwind", this.tailwind],
      ["window", { tailwind: this.tailwind }],
    ]);
  }

  get config(): Bag {
    return isBag(this.tailwind.config) ? this.tailwind.config : {};
  }

  add(script: string): void {
    try {
      this.visit(parse(script, { ...PARSING, sourceFile: script }));
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      if (/tailwind\.config|module\.exports/.test(script)) this.data.skipped.add(`its script (${error.message})`);
    }
  }

  private load(name: string): unknown {
    const { plugins, ...parts } = this.modules;
    const [, part = "", plugin = ""] = /^(?:tailwindcss\/(\w+)|@tailwindcss\/([\w-]+))(?:\.js)?$/.exec(name) ?? [];
    const found = own(parts, part) ?? own(plugins, plugin);
    if (!found) throw new NotData();
    return typeof found === "function" ? this.data.trust(found as () => unknown) : found;
  }

  /** Goes through statements in order, and into the blocks and callbacks that pages wrap their config in. */
  private visit(node: AnyNode | null | undefined): void {
    if (!node) return;
    this.visitInside(node);
    if (node.type === "VariableDeclarator" && node.init) {
      for (const name of namesIn(node.id)) this.makeLocal(name);
      this.declare(node.id, node.init);
    } else if (node.type === "ImportDeclaration") this.import(node);
    else if (node.type === "ExportDefaultDeclaration") this.assign(CONFIG, node.declaration);
    else if (node.type === "AssignmentExpression") this.change(node, node.left, node.right, node.operator !== "=");
    else if (node.type === "CallExpression") {
      const called = pathOf(node.callee);
      const [target, ...sources] = node.arguments;
      if (target && called.join(".") === "Object.assign") {
        for (const source of sources) this.change(node, target, source, true);
      } else if (isInConfig(called) || CHANGES_LIST.test(called.at(-1) ?? "")) this.leaveOut(node, called);
    }
  }

  private visitInside(node: AnyNode): void {
    const wasUncertain = this.isUncertain;
    const isScope = node.type === "FunctionDeclaration" || isFunction(node);
    // A function may be what sets the config. One that changes it afterwards is a handler, such as a theme's switch.
    this.isUncertain ||= LOOP.test(node.type) || (isScope && Object.keys(this.config).length > 0);
    if (isScope) this.scopes.push([]);
    for (const inner of statementsIn(node)) this.visit(inner);
    if (isScope) for (const restore of this.scopes.pop()?.reverse() ?? []) restore();
    this.isUncertain = wasUncertain;
  }

  private makeLocal(name: string): void {
    for (const table of [this.waiting, this.names] as Names[]) {
      const outer = table.get(name);
      this.scopes.at(-1)?.push(() => (outer === undefined ? table.delete(name) : table.set(name, outer)));
    }
  }

  private change(statement: AnyNode, target: AnyNode, value: AnyNode, adds: boolean): void {
    if (this.isUncertain || hasComputedKey(target)) this.leaveOut(statement, pathOf(target));
    else this.assign(pathOf(target), value, adds);
  }

  /** Names a change that is not followed, if it is to the config or to something that the config turns out to use. */
  private leaveOut(statement: AnyNode, path: string[]): void {
    const [first = ""] = path;
    const earlier = this.waiting.get(first);
    if (isInConfig(path)) this.data.skip(statement, "");
    else if (earlier) {
      this.waiting.set(first, (place) => {
        earlier(place);
        this.data.skip(statement, place);
      });
    }
  }

  private import({ source, specifiers }: ImportDeclaration): void {
    for (const each of specifiers) {
      this.waiting.set(each.local.name, () => {
        const loaded = this.load(String(source.value));
        this.data.bind(each.local, each.type === "ImportSpecifier" ? own(loaded, each.local.name) : loaded, this.names);
      });
    }
  }

  private declare(pattern: Pattern, value: AnyNode): void {
    if (pattern.type === "Identifier" && pattern.name === "tailwind") {
      this.assign(["tailwind"], value);
      return;
    }
    for (const name of namesIn(pattern)) {
      this.waiting.set(name, (place) => {
        this.prepare(value, place);
        this.data.bind(pattern, this.data.read(value, this.names, place), this.names);
      });
    }
  }

  /** Reads the declarations that an expression uses. */
  private prepare(node: AnyNode, place: string): void {
    for (const name of namesIn(node)) {
      const read = this.waiting.get(name);
      if (!read) continue;
      this.waiting.delete(name);
      try {
        read(node.type === "Identifier" ? place : name);
      } catch (error) {
        if (!(error instanceof NotData)) throw error;
        this.names.delete(name);
      }
    }
  }

  /** Follows an assignment. With `adds`, what is there stays. */
  private assign(path: string[], value: AnyNode, adds = false): void {
    const [first, ...rest] = path;
    if (path.join(".") === "module.exports") this.assign(CONFIG, value);
    else if (isInConfig(path)) this.set(rest, value, adds);
    else if (first === "tailwind" && !rest.length) {
      const properties = value.type === "ObjectExpression" ? value.properties : [];
      for (const each of properties) {
        if (each.type === "Property" && pathOf(each.key)[0] === "config") this.set(["config"], each.value, adds);
      }
    } else if (first && !rest.length) {
      this.declare({ ...value, type: "Identifier", name: first }, value);
    } else if (first && this.waiting.has(first)) {
      const earlier = this.waiting.get(first);
      this.waiting.set(first, (place) => {
        earlier?.(place);
        this.set(rest, value, adds, this.names.get(first));
      });
    }
  }

  private set(keys: string[], node: AnyNode, adds: boolean, root: unknown = this.tailwind): void {
    const place = keys.slice(root === this.tailwind ? 1 : 0).join(".");
    this.prepare(node, place);
    // `a = a || {}` only makes sure that there is something to assign to.
    if (node.type === "LogicalExpression" && isInConfig(pathOf(node.left))) return;
    const value = this.data.tryRead(node, this.names, place);
    if (value === undefined || !isBag(root)) return;
    let holder = root;
    for (const key of keys.slice(0, -1)) {
      const inner = own(holder, key);
      const next = isBag(inner) ? inner : {};
      put(holder, key, next);
      holder = next;
    }
    const last = keys.at(-1) as string;
    put(holder, last, adds ? merged(own(holder, last), value) : value);
  }
}

const isInConfig = (path: string[]) => CONFIG.every((key, at) => path[at] === key);

function merged(...bags: unknown[]): Bag {
  const all: Bag = {};
  for (const [key, value] of bags.flatMap((bag) => Object.entries(bag ?? {}))) put(all, key, value);
  return all;
}

/** The names in `window.a.b["c"]`, without the window. Any other expression has none. */
function pathOf(node: AnyNode): string[] {
  if (node.type === "Identifier") return /^(window|globalThis|self)$/.test(node.name) ? [] : [node.name];
  if (node.type === "Literal") return [String(node.value)];
  return node.type === "MemberExpression" ? [...pathOf(node.object), ...pathOf(node.property)] : [];
}

/** Whether a path has a key such as `[name]`, which is not written out. */
function hasComputedKey(node: AnyNode): boolean {
  if (node.type !== "MemberExpression") return false;
  return (node.computed && node.property.type !== "Literal") || hasComputedKey(node.object);
}

/** Every name that an expression refers to, or that a pattern declares. */
function namesIn(node: AnyNode): string[] {
  if (node.type === "Identifier") return [node.name];
  if (node.type === "Property" && !node.computed) return namesIn(node.value);
  if (node.type === "MemberExpression" && !node.computed) return namesIn(node.object);
  const parts = Object.values(node).flat();
  return parts.flatMap((part) => (typeof own(part, "type") === "string" ? namesIn(part as AnyNode) : []));
}

function statementsIn(node: AnyNode): (AnyNode | null | undefined)[] {
  if (node.type === "FunctionDeclaration" || isFunction(node)) return [node.body];
  switch (node.type) {
    case "Program":
    case "BlockStatement":
      return node.body;
    case "VariableDeclaration":
      return node.declarations;
    case "ExpressionStatement":
      return [node.expression];
    case "SequenceExpression":
      return node.expressions;
    case "ForStatement":
    case "ForInStatement":
    case "ForOfStatement":
    case "WhileStatement":
    case "DoWhileStatement":
      return [node.body];
    case "TryStatement":
      return [node.block];
    case "IfStatement":
      return [node.alternate, node.consequent];
    case "LogicalExpression":
    case "AssignmentExpression":
      return [node.right];
    case "UnaryExpression":
      return [node.argument];
    case "CallExpression":
      return [node.callee, ...node.arguments].filter(isFunction);
    default:
      return [];
  }
}
