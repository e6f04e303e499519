/** What a framework knows of an element. `centina_lab/features/running_apps/origins/facts.py` reads it. */

/** Where a tag is written, in the framework's own terms. */
export interface Place {
  kind: "script" | "svelte" | "vue";
  /** A script's address, or a path on the app's machine. */
  file: string;
  /** The names that the tag may have there. */
  tags: string[];
  line?: number;
  column?: number;
  /** The line is that of the element's first render, and another tag may have taken its place since. */
  mayBeStale?: boolean;
  /** Vue gives no line, so these help to find the tag: the place around it, and what it was rendered with. */
  parent?: number;
  instance?: number;
  isComponent?: boolean;
  attrs?: Record<string, string>;
  text?: string;
}

export interface Made {
  /** The app's own tag that led to the element, as an index of the places. */
  at?: number;
  /** The app's component that has that tag, and where it is used. */
  component?: string;
  usedAt?: number;
  /** Numbers the instance of that component, if the element is at its top. */
  topOf?: number;
  /** The tag names a library's component, which draws the element, perhaps as its top. */
  inLibrary?: boolean;
  isLibraryTop?: boolean;
  key?: string;
}

/** Numbers the places and the instances of one snapshot. */
export class Numbering {
  readonly places: Place[] = [];
  private readonly placeNumbers = new Map<unknown, number>();
  private readonly instances = new Map<unknown, number>();

  /** `identity` is the same for all that ask about one place. */
  place(identity: unknown, describe: () => Place): number {
    if (!this.placeNumbers.has(identity)) this.placeNumbers.set(identity, this.places.push(describe()) - 1);
    return this.placeNumbers.get(identity) as number;
  }

  instance(identity: unknown): number {
    if (!this.instances.has(identity)) this.instances.set(identity, this.instances.size);
    return this.instances.get(identity) as number;
  }
}

export const isLibrary = (file: string) => /(^|[\\/])node_modules[\\/]/.test(file);

/** `PlanCard` for `src/PlanCard.vue`, and for `src/PlanCard/index.vue`. */
export function nameOfFile(file: string): string {
  const withoutSuffix = file.replace(/([\\/]index)?\.\w+$/, "");
  return withoutSuffix.split(/[\\/]/).at(-1) ?? "";
}
