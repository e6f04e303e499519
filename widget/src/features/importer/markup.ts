import { signal } from "@preact/signals";
import type { Action } from "../../editor/actions/action";
import type { Args } from "../../editor/calls";
import { dataOf } from "../../editor/clipboard/files";
import type { Destination } from "../../editor/clipboard/insert";
import { selectAndReveal } from "../../editor/clipboard/transfer";
import type { Editor } from "../../editor/editor";
import { measured, positionIn } from "../../editor/measure";
import { creationArgs } from "../../editor/placement";
import { perEditor } from "../../editor/plugin";
import type { Notice } from "../../generated/protocol";
import { randomId } from "../../link/transport";

type Source = Pick<Args<"write_html">, "html" | "data">;

interface Import {
  source: Source;
  ids: readonly string[];
  /** The version of Tailwind that styled it, or 0. */
  tailwind: number;
}

const lastImport = perEditor(() => signal<Import | null>(null));

export const isMarkupFile = (file: File): boolean =>
  /\.(svgz?|x?html?)$/i.test(file.name) || /svg|html/.test(file.type);

function writingArgs(editor: Editor, to: Destination) {
  const { where, position } = creationArgs(editor, to.place, to.at);
  const { parentId: targetId, ...rest } = { parentId: undefined, ...where };
  return { ...rest, ...position, targetId };
}

/** Turns HTML or SVG into nodes, and gives their ids. */
export async function insertMarkup(editor: Editor, source: Source, to: Destination): Promise<string[]> {
  const args = { ...source, ...writingArgs(editor, to), tailwind: "auto" as const };
  const merge = to.merge ?? randomId();
  let warnings: readonly Notice[] = [];
  const written = await editor.call("write_html", args, {
    merge,
    onWarnings(heard) {
      warnings = heard;
    },
  });
  if (!written) return [];
  warnOf(editor, warnings, !!written.tailwind);
  await unpile(editor, written.ids, merge);
  const imported = { source, ids: written.ids, tailwind: written.tailwindVersion ?? 0 };
  lastImport(editor).value = imported;
  if (imported.tailwind) offerOtherWay(editor, imported);
  return written.ids;
}

export async function insertMarkupFiles(editor: Editor, files: readonly File[], to: Destination): Promise<string[]> {
  const ids: string[] = [];
  for (const file of files) {
    const data = await dataOf(editor, file);
    if (data) ids.push(...(await insertMarkup(editor, { data }, to)));
  }
  return ids;
}

/** A free-form frame puts several elements on one spot. This sets them one below another, as a page would. */
async function unpile(editor: Editor, ids: readonly string[], merge: string): Promise<void> {
  const pile = measured(editor, ids).filter(({ id }) => editor.tree.isFree(id));
  const top = pile[0]?.rect;
  if (pile.length < 2 || !pile.every(({ rect }) => rect.x === top?.x && rect.y === top.y)) return;
  let bottom = 0;
  const moves = pile.map(({ id, rect }) => {
    const dy = bottom;
    bottom += Math.ceil(rect.height);
    return { id, dy };
  });
  await editor.call("move_nodes", { moves }, { merge });
}

/** Every Tailwind import has the CSS of its reset, and that is no news to the person. */
function warnOf(editor: Editor, warnings: readonly Notice[], hasTailwind: boolean): void {
  editor.warn(warnings.filter(({ code }) => !hasTailwind || code !== "kept-as-css"));
}

function offerOtherWay(editor: Editor, imported: Import): void {
  const { tailwind } = imported;
  const label = tailwind ? "Import without" : "Use Tailwind";
  const buttons = [{ label, run: () => importAgain(editor, imported, !tailwind) }];
  // Classes alone do not tell the version.
  if (tailwind === 4) buttons.push({ label: "Use version 3", run: () => importAgain(editor, imported, "v3") });
  editor.toasts.show({
    kind: "info",
    text: tailwind ? `Styled with Tailwind${tailwind === 3 ? " 3" : ""}.` : "Imported without Tailwind.",
    topic: "tailwind",
    buttons,
  });
}

const remainsOf = (editor: Editor, { ids }: Import) => ids.filter((id) => editor.tree.has(id));

/** Replaces what an import made by the same markup read another way, as one undo step. */
async function importAgain(editor: Editor, imported: Import, tailwind: boolean | "v3"): Promise<void> {
  const { tree } = editor;
  const [first, ...others] = remainsOf(editor, imported);
  if (!first) return editor.toast("What was imported is no longer on this page.");
  const rect = tree.isFree(first) ? editor.painter.rect(first) : null;
  const position = rect ? positionIn(editor, tree.parent(first), rect) : {};
  const { source } = imported;
  const merge = randomId();
  const args = { ...source, ...position, targetId: first, mode: "replace-node" as const, tailwind };
  const deletion = others.length ? [{ tool: "delete_nodes" as const, args: { ids: others } }] : [];
  const results = await editor.callAll([{ tool: "write_html", args }, ...deletion], {
    merge,
    // The person has just chosen to leave those classes unstyled.
    onWarnings(warnings) {
      const news = warnings.filter(({ code }) => code !== "undefined-utilities");
      warnOf(editor, news, !!tailwind);
    },
  });
  if (!results) return;
  await unpile(editor, results[0].ids, merge);
  const again = { source, ids: results[0].ids, tailwind: results[0].tailwindVersion ?? 0 };
  lastImport(editor).value = again;
  selectAndReveal(editor, again.ids);
  offerOtherWay(editor, again);
}

const WAYS = [
  { id: "import-with-tailwind", way: "with Tailwind", choice: true, offeredAfter: [0] },
  { id: "import-with-tailwind-3", way: "with Tailwind 3", choice: "v3", offeredAfter: [0, 4] },
  { id: "import-without-tailwind", way: "without Tailwind", choice: false, offeredAfter: [3, 4] },
] as const;

export const importAgainActions: readonly Action[] = WAYS.map(({ id, way, choice, offeredAfter }) => ({
  id,
  before: "copy-for-agent",
  label: `Import again ${way}`,
  category: "File",
  keywords: ["paste", "classes", "html"],
  enabled(editor) {
    const imported = lastImport(editor).value;
    if (!imported || !offeredAfter.some((version) => version === imported.tailwind)) return false;
    return editor.version.value > 0 && !!remainsOf(editor, imported).length;
  },
  run: (editor) => importAgain(editor, lastImport(editor).value as Import, choice),
}));
