/** One field of everything that is selected, and the way to change it. */
export interface Bound<T> {
  values: readonly (T | undefined)[];
  /** What each node shows while the field is unset: a measured or inherited value. */
  fallbacks?: readonly (T | undefined)[];
  /** `undefined` clears the field. Changes that share a `merge` key make one undo step. */
  update(change: (old: T | undefined, index: number) => T | undefined, merge?: string): void;
}

export const MIXED = Symbol("mixed");

export function common<T>(values: readonly T[]): T | typeof MIXED {
  const first = JSON.stringify(values[0]);
  return values.every((value) => JSON.stringify(value) === first) ? (values[0] as T) : MIXED;
}

export const effective = <T>(bound: Bound<T>) => bound.values.map((value, at) => value ?? bound.fallbacks?.[at]);

export const single = <T>(value: T | undefined, set: (value: T | undefined, merge?: string) => void): Bound<T> => ({
  values: [value],
  update: (change, merge) => set(change(value, 0), merge),
});

export const withFallback = <T>(bound: Bound<T>, fallback: T): Bound<T> => ({
  ...bound,
  fallbacks: bound.values.map((_, at) => bound.fallbacks?.[at] ?? fallback),
});

/** A view of part of a value. `put` builds the whole again, for each node from its own. */
export function part<Whole, Part>(
  bound: Bound<Whole>,
  get: (whole: Whole) => Part | undefined,
  put: (whole: Whole | undefined, part: Part | undefined, index: number) => Whole | undefined,
): Bound<Part> {
  const read = (whole: Whole | undefined) => (whole === undefined ? undefined : get(whole));
  return {
    values: bound.values.map(read),
    fallbacks: bound.fallbacks?.map(read),
    update: (change, merge) => bound.update((whole, at) => put(whole, change(read(whole), at), at), merge),
  };
}

export const property = <Whole extends object, Key extends keyof Whole>(bound: Bound<Whole>, key: Key) =>
  part<Whole, NonNullable<Whole[Key]>>(
    bound,
    (whole) => whole[key] ?? undefined,
    (whole, value) => {
      const next = { ...whole, [key]: value };
      return Object.values(next).some((each) => each !== undefined) ? (next as Whole) : undefined;
    },
  );

/** One entry of a list. Clearing it takes it out. */
export const entry = <T>(bound: Bound<T[]>, index: number) =>
  part<T[], T>(
    bound,
    (list) => list[index],
    (list = [], value) => {
      const next = value === undefined ? list.toSpliced(index, 1) : list.toSpliced(index, 1, value);
      return next.length ? next : undefined;
    },
  );

export const newMergeKey = () => Math.random().toString(36).slice(2);
