type Parts = Record<string, unknown>;

/** The values that `update_styles` and `update_nodes` merge part by part. Anything else is replaced whole. */
const MERGED = new Set([
  ...["layout", "flex", "grid", "style", "textStyle", "attrs", "rawCss", "disabledCss"],
  ...["padding", "margin", "radius", "constraints", "border", "top", "right", "bottom", "left"],
]);

const hasParts = (value: unknown): value is Parts => typeof value === "object" && value !== null;

/** What a node will be once the host has applied a change. */
export function merged<T>(base: T, change: object): T {
  const next: Parts = hasParts(base) ? { ...base } : {};
  for (const [key, value] of Object.entries(change)) {
    if (value == null) delete next[key];
    else next[key] = MERGED.has(key) && hasParts(value) ? merged(next[key], value) : value;
  }
  return next as T;
}

/** The change that turns a field's value into `next`: the parts that differ, with `null` for those that go. */
export function asChange(field: string, old: unknown, next: unknown): unknown {
  if (!MERGED.has(field) || !hasParts(next)) return next ?? null;
  const before = hasParts(old) ? old : undefined;
  const differs = (key: string) => !before || JSON.stringify(before[key]) !== JSON.stringify(next[key]);
  const keys = Object.keys({ ...before, ...next }).filter(differs);
  return Object.fromEntries(keys.map((key) => [key, asChange(key, before?.[key], next[key])]));
}
