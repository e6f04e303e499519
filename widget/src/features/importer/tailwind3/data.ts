// Reads JavaScript expressions as data. Nothing in them is run: there are no loops, and no calls of a page's functions.
import type { AnyNode, CallExpression, Function as FunctionNode, MemberExpression, Pattern, Property } from "acorn";

export type Bag = Record<string, unknown>;
export type Names = Map<string, unknown>;

/** The most values and characters to make. A few lines that each double the one before would fill the memory. */
const MAX_SIZE = 3_000_000;

/** An expression whose value only running it could tell. */
export class NotData extends Error {}

export const isBag = (value: unknown): value is Bag => typeof value === "object" && value !== null;
export const own = (from: unknown, key: string) =>
  (isBag(from) || typeof from === "function") && Object.hasOwn(from, key) ? (from as Bag)[key] : undefined;
export const isFunction = (node: AnyNode): node is AnyNode & FunctionNode =>
  node.type === "ArrowFunctionExpression" || node.type === "FunctionExpression";

/** Sets a key, unless that would reach the prototypes that all objects share. */
export function put(into: Bag, key: string, value: unknown): void {
  if (key !== "__proto__" && key !== "constructor" && !(Array.isArray(into) && Number.isNaN(+key))) into[key] = value;
}

/** A place in the config whose value Tailwind calls with its helpers: a section of the theme. */
const THEME_SECTION = /(^|\.)theme\.(extend\.)?\w+$/;

export class DataReader {
  /** The source of each part that was left out, with its place. */
  readonly skipped = new Set<string>();
  /** The only functions that a call may name. They are ours or Tailwind's. */
  private readonly callable = new WeakSet<object>();
  private size = 0;

  /** Allows calls of a function. */
  trust<F extends (...args: never[]) => unknown>(trusted: F): F {
    this.callable.add(trusted);
    return trusted;
  }

  /** Gives an expression's value, or notes it as left out and gives `undefined`. */
  tryRead(node: AnyNode, names: Names, place: string): unknown {
    try {
      return this.read(node, names, place);
    } catch (error) {
      if (!(error instanceof NotData)) throw error;
      this.skip(node, place);
      return undefined;
    }
  }

  skip(node: AnyNode, place: string): void {
    const source = node.loc?.source?.slice(node.start, Math.min(node.end, node.start + 60)) ?? "";
    this.skipped.add(`${place || "the config"} (${isFunction(node) ? "a function" : source.replace(/\s+/g, " ")})`);
  }

  /** Gives an expression's value. `place` is its path in the config. */
  read(node: AnyNode, names: Names, place: string): unknown {
    const read = (inner: AnyNode) => this.read(inner, names, place);
    switch (node.type) {
      case "Literal":
        if (node.regex) break;
        return node.value;
      case "TemplateLiteral":
        return this.joined(
          node.quasis.flatMap((text, at) => [
            text.value.cooked,
            text.tail ? "" : read(node.expressions[at] as AnyNode),
          ]),
        );
      case "Identifier":
      case "MemberExpression":
        return this.copy(this.lookUp(node, names));
      case "ChainExpression":
        return read(node.expression);
      case "ArrayExpression":
        return node.elements.flatMap((element) => {
          const isSpread = element?.type === "SpreadElement";
          const value = element && this.tryRead(isSpread ? element.argument : element, names, place);
          if (value === undefined) return [];
          return isSpread && Array.isArray(value) ? value : [value];
        });
      case "ObjectExpression": {
        const bag: Bag = {};
        for (const property of node.properties) {
          const entries =
            property.type === "SpreadElement"
              ? Object.entries(this.tryRead(property.argument, names, place) ?? {})
              : this.entryOf(property, names, place);
          for (const [key, value] of entries) put(bag, key, value);
        }
        return bag;
      }
      case "UnaryExpression":
        if (node.operator === "-") return -Number(read(node.argument));
        if (node.operator === "!") return !read(node.argument);
        break;
      case "BinaryExpression": {
        const [a, b] = [read(node.left), read(node.right)];
        if (typeof a !== "number" || typeof b !== "number") {
          if (node.operator === "+") return this.joined([a, b]);
          break;
        }
        const result = own({ "+": a + b, "-": a - b, "*": a * b, "/": a / b }, node.operator);
        if (result !== undefined) return result;
        break;
      }
      case "LogicalExpression": {
        const left = read(node.left);
        if (node.operator === "??") return left ?? read(node.right);
        return node.operator === "||" ? left || read(node.right) : left && read(node.right);
      }
      case "CallExpression":
        return this.call(node, names, place);
      case "ArrowFunctionExpression":
      case "FunctionExpression":
        if (THEME_SECTION.test(place)) return this.section(node, names, place);
    }
    throw new NotData();
  }

  /** Gives what a name or a path refers to, and not a copy. */
  lookUp(node: AnyNode, names: Names): unknown {
    if (node.type === "Identifier" && names.has(node.name)) return names.get(node.name);
    if (node.type === "Identifier") throw new NotData();
    if (node.type !== "MemberExpression") return this.read(node, names, "");
    const holder = this.lookUp(node.object, names);
    const value = own(holder, this.keyOf(node, names));
    if (value === undefined) throw new NotData();
    return value;
  }

  keyOf(node: MemberExpression | Property, names: Names): string {
    const key = node.type === "Property" ? node.key : node.property;
    return key.type === "Identifier" && !node.computed ? key.name : this.joined([this.read(key, names, "")]);
  }

  /** Gives names to a value or to its parts, as a declaration or a parameter does. */
  bind(pattern: Pattern, value: unknown, names: Names): void {
    if (pattern.type === "Identifier" && value !== undefined) names.set(pattern.name, value);
    if (pattern.type !== "ObjectPattern") return;
    for (const property of pattern.properties) {
      if (property.type === "Property")
        this.bind(property.value, own(value, this.keyOf(property as Property, names)), names);
    }
  }

  private entryOf(property: Property, names: Names, place: string): [string, unknown][] {
    const key = this.keyOf(property, names);
    const inner = place ? `${place}.${key}` : key;
    // These say where to look for classes. The markup's own are all that is compiled.
    if (/^(content|purge|safelist)$/.test(inner)) return [];
    const value = this.tryRead(property.value, names, inner);
    return value === undefined ? [] : [[key, value]];
  }

  private call(node: CallExpression, names: Names, place: string): unknown {
    const callee = this.lookUp(node.callee, names);
    if (typeof callee !== "function" || !this.callable.has(callee)) throw new NotData();
    return this.copy(callee(...node.arguments.map((argument) => this.read(argument, names, place))));
  }

  /** Reads `({ theme }) => ({…})`, whose result is data once the theme is known. */
  private section({ params, body }: FunctionNode, names: Names, place: string): (helpers: Bag) => unknown {
    const [only, ...more] = body.type === "BlockStatement" ? body.body : [];
    const returned = only?.type === "ReturnStatement" && !more.length ? only.argument : null;
    const result = body.type === "BlockStatement" ? returned : body;
    if (!result) throw new NotData();
    return (helpers) => {
      const inner = new Map(names);
      for (const helper of [helpers, helpers.theme, helpers.breakpoints]) {
        if (typeof helper === "function") this.callable.add(helper);
      }
      if (params[0]) this.bind(params[0], helpers, inner);
      return this.tryRead(result, inner, `${place}()`) ?? {};
    };
  }

  private joined(parts: unknown[]): string {
    if (!parts.every((part) => typeof part === "string" || typeof part === "number")) throw new NotData();
    return this.copy(parts.join("")) as string;
  }

  private copy(value: unknown): unknown {
    this.size += typeof value === "string" ? value.length + 1 : 1;
    if (this.size > MAX_SIZE) throw new Error("Its config is too large.");
    if (Array.isArray(value)) return value.map((each) => this.copy(each));
    if (!isBag(value)) return value;
    const bag: Bag = {};
    for (const [key, each] of Object.entries(value)) put(bag, key, this.copy(each));
    return bag;
  }
}
