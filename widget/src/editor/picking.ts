import type { Editor } from "./editor";
import type { Point } from "./geometry";
import { isDerived } from "./slots";

/** The topmost unlocked node at a point and its ancestors, outermost first. */
export function chainAt(editor: Editor, at: Point, skips: (lineage: string[]) => boolean = () => false): string[] {
  const { tree, painter } = editor;
  for (const id of painter.hit(at)) {
    const lineage = tree.lineage(id);
    if (!tree.isLocked(id) && !skips(lineage)) return lineage.reverse();
  }
  return [];
}

/** What fills a slot counts as a child of the instance, so the instance's own layers around it are passed over. */
function pickable(editor: Editor, at: Point): string[] {
  const chain = chainAt(editor, at).filter((id) => !editor.tree.isPageRoot(id));
  const lastStored = chain.findLastIndex((id) => !isDerived(id));
  return chain.filter((id, depth) => depth > lastStored || !isDerived(id) || editor.selection.peek().includes(id));
}

/**
 * What a click selects. Clicks reach into top-level boxes and into whatever holds the selection, and no deeper,
 * so that a card is picked whole until the person enters it.
 */
export function pick(editor: Editor, at: Point, deep: boolean): string | undefined {
  const { tree } = editor;
  const chain = pickable(editor, at);
  if (deep) return chain.at(-1);
  const entered = new Set(editor.selection.peek().flatMap((id) => tree.lineage(id).slice(1)));
  const isFrame = (id: string) => tree.behaviour(id).holdsChildren && !tree.behaviour(id).isGroup;
  const isOpen = (id: string, depth: number) => entered.has(id) || (depth === 0 && isFrame(id));
  return chain.find((id, depth) => !isOpen(id, depth)) ?? chain.at(-1);
}

/** The child, under the point, of a selected node. */
export function pickDeeper(editor: Editor, at: Point): string | undefined {
  const chain = pickable(editor, at);
  return chain[chain.findLastIndex((id) => editor.selection.peek().includes(id)) + 1];
}
