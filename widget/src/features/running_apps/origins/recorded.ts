export interface ReactElement {
  $$typeof?: symbol;
  props?: object;
  _owner?: object | null;
  _source?: object | null;
  _debugStack?: Error;
}

/** What `recorder.ts` notes while the page runs. A page that was opened without it has none. */
export interface Recorded {
  /** By its props: each element of React's development build, and the stack that made it. */
  reactElements: WeakMap<object, { element: ReactElement; made: Error }>;
  /** The elements that the parser made, in order, each with its tag, id and classes at that time. */
  parsed: Map<Element, [tag: string, id: string | null, classes: string | null]>;
}

const KEY = Symbol.for("centina.origins");

export const recorded = (): Recorded | undefined => Reflect.get(window, KEY);

export function keep(notes: Recorded): void {
  Object.defineProperty(window, KEY, { value: notes, configurable: true });
}
