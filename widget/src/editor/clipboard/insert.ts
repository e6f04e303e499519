import type { Editor } from "../editor";
import type { Point } from "../geometry";
import { creationArgs, type Place, Placer, takesChildren } from "../placement";
import type { PasteHandler } from "../plugin";
import { tables } from "../tables";
import { textStyleIn } from "../text/session";
import { mimeTypeOf } from "./files";
import { fileTargetFor } from "./fileTargets";

/** Where outside content goes. Without `at`, the tools find a free spot in view. */
export interface Destination {
  place: Place;
  at?: Point;
  /** Whether a file is to take the place of what it is dropped on. */
  replaces?: boolean;
  /** Makes the insertion one undo step with the writes that follow it. */
  merge?: string;
}

export const destinationAt = (editor: Editor, at: Point): Destination => ({ place: new Placer(editor).at(at), at });

/** Inside the selected box, or else after the selection. What was copied is never pasted into itself. */
export function destinationOfSelection(editor: Editor, copied: readonly string[] = []): Destination {
  const { tree } = editor;
  const ids = tree.outermost(editor.selection.peek());
  const last = ids.at(-1);
  if (!last) return { place: { parent: editor.page.peek() } };
  const goesInside = ids.length === 1 && takesChildren(editor, last) && !tree.behaviour(last).isGroup;
  return goesInside && !copied.includes(last) ? { place: { parent: last } } : destinationBeside(editor, last);
}

/** After a node, or after the instance, drawing or locked layer that holds it. */
export function destinationBeside(editor: Editor, id: string): Destination {
  const { tree } = editor;
  const lineage = tree.lineage(id);
  const beside = lineage.find((each) => takesChildren(editor, tree.parent(each))) ?? lineage.at(-1) ?? id;
  const siblings = tree.siblings(beside);
  return { place: { parent: tree.parent(beside), before: siblings[siblings.indexOf(beside) + 1] } };
}

async function insertText(editor: Editor, text: string, { place, at, merge }: Destination): Promise<string[]> {
  const { where, position } = creationArgs(editor, place, at);
  const textStyle = textStyleIn(editor, place.parent);
  const created = await editor.call("create_text", { ...where, text, layout: position, textStyle }, { merge });
  return created ? [created.id] : [];
}

/** Hands each file to the first handler that accepts it, and gives the ids of the new nodes. */
export async function insertFiles(editor: Editor, files: readonly File[], to: Destination): Promise<string[]> {
  const ids: string[] = [];
  const [first] = files;
  const target = first && fileTargetFor(editor, mimeTypeOf(first), to.at, to.replaces);
  let remaining = target ? files.slice(1) : files;
  if (target) {
    await target.fill(first);
    ids.push(target.id);
  }
  for (const handler of tables.fileHandlers.rows) {
    const accepted = remaining.filter((file) => handler.accepts(file));
    remaining = remaining.filter((file) => !handler.accepts(file));
    if (accepted.length) ids.push(...(await handler.insert(editor, accepted, to)));
  }
  for (const file of remaining) editor.toast(`${file.name} is not a kind of file that can be inserted.`, "error");
  return ids;
}

export const basicPasteHandlers: readonly PasteHandler[] = [
  {
    id: "files",
    accepts: ({ files }) => files.length > 0,
    insert: (editor, { files }, to) => insertFiles(editor, files, to),
  },
  {
    id: "text",
    accepts: ({ text }) => !!text.trim(),
    insert: (editor, { text }, to) => insertText(editor, text.trim(), to),
  },
];
