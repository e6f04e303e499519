// The components that the design can use. The list is read only while something shows it, and is kept for offline use.
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { ComponentRow, PropInfo } from "../../../generated/replies";
import type { Editor } from "../../editor";
import { perEditor } from "../../plugin";
import { useEditor } from "../context";
import { matchesWords } from "../controls/Search";
import { useServerRead } from "../Offline";

export type Props = Record<string, PropInfo>;

/** Lets a stream of edits pass before the list is read again. */
const SETTLE_MS = 120;

class Catalog {
  readonly rows = signal<readonly ComponentRow[] | undefined>(undefined);
  private askedAt = -1;

  constructor(private readonly editor: Editor) {}

  async refresh(): Promise<void> {
    const version = this.editor.version.peek();
    if (version === this.askedAt) return;
    this.askedAt = version;
    const rows: ComponentRow[] = [];
    for (let offset: number | undefined = 0; offset !== undefined; ) {
      const reply: { components: ComponentRow[]; nextOffset?: number } | undefined = await this.editor.read(
        "get_components",
        { offset },
        { quiet: true },
      );
      if (version !== this.askedAt) return;
      if (!reply) {
        this.askedAt = -1;
        return;
      }
      rows.push(...reply.components);
      offset = reply.nextOffset;
    }
    this.rows.value = rows;
  }
}

const catalogOf = perEditor((editor) => new Catalog(editor));

/** Every component by name, once the list has loaded. */
export function useComponents(): readonly ComponentRow[] | undefined {
  const editor = useEditor();
  const catalog = catalogOf(editor);
  const isLive = editor.connection.value === "live";
  useServerRead(!!catalog.rows.value);
  useEffect(() => {
    if (!isLive) return;
    const timer = setTimeout(() => catalog.refresh(), catalog.rows.peek() ? SETTLE_MS : 0);
    return () => clearTimeout(timer);
  }, [editor.version.value, isLive]);
  return catalog.rows.value;
}

/** A component's props. Those of a main on the open page are known at once, and offline. */
export function propsOf(editor: Editor, main = ""): Props {
  const listed = catalogOf(editor).rows.value?.find(({ id }) => id === main)?.props ?? {};
  if (!editor.tree.has(main)) return listed;
  const painted = Object.entries(editor.tree.node(main)?.props ?? {});
  const withSwapDefault = (name: string, prop: PropInfo) =>
    prop.type === "swap" && listed[name]?.type === "swap" ? listed[name] : prop;
  return Object.fromEntries(painted.map(([name, prop]) => [name, withSwapDefault(name, prop)]));
}

/** The components that have the words in their name, library or description. The closest names come first. */
export function matching(rows: readonly ComponentRow[], query: string): ComponentRow[] {
  const wanted = query.toLowerCase();
  const rank = ({ name }: ComponentRow) => {
    const short = partsOf(name).short.toLowerCase();
    return [short === wanted, short.startsWith(wanted), matchesWords(query, name), true].indexOf(true);
  };
  return rows
    .filter(({ name, library = "", description = "" }) => matchesWords(query, `${name} ${library} ${description}`))
    .sort((a, b) => rank(a) - rank(b));
}

/** Splits a name such as "Forms / Text field" into its group and its last part. */
export function partsOf(name: string): { group: string; short: string } {
  const parts = name.split("/").flatMap((part) => part.trim() || []);
  return { group: parts.slice(0, -1).join(" / "), short: parts.at(-1) ?? name };
}
