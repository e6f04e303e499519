type Attributes = Readonly<Record<string, string | null | undefined>> | undefined;

/** Whether a frame with these attributes continues on further pages. `pagination/marks.py` has the rule. */
export function isPaginated(attrs: Attributes): boolean {
  const mark = attrs?.["data-paginate"];
  return mark == null ? attrs?.["data-paper"] != null : mark !== "false";
}
