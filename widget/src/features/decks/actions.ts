import type { Action } from "../../editor/actions/action";
import type { Args } from "../../editor/calls";
import { dataOf, pickFiles } from "../../editor/clipboard/files";
import type { Editor } from "../../editor/editor";

export type Theme = Args<"set_slide_theme">["theme"];

export const isDeckSource = (file: File) => /\.(ipynb|md|markdown)$/i.test(file.name);

export function openSlides(editor: Editor): void {
  editor.ui.sidePanel.value = "slides";
  editor.ui.panelsHidden.value = false;
}

export function showSlide(editor: Editor, id: string): void {
  editor.select([id]);
  editor.viewport.zoomToFit([id], 1);
}

export async function addSlide(editor: Editor, layout: string, index?: number): Promise<void> {
  const added = await editor.call("add_slide", { layout, index, page: editor.page.peek() });
  if (added) showSlide(editor, added.id);
}

/** Makes a deck of each file, and shows the last. */
export async function makeDecks(editor: Editor, files: readonly File[]): Promise<string[]> {
  for (const file of files) {
    const data = await dataOf(editor, file);
    const deck = data && (await editor.call("make_deck", { path: file.name, data }));
    if (!deck) continue;
    editor.goTo(deck.ids[0] ?? "");
    openSlides(editor);
  }
  return [];
}

export async function chooseNotebook(editor: Editor): Promise<void> {
  await makeDecks(editor, await pickFiles(".ipynb,.md,.markdown"));
}

export const deckActions: Action[] = [
  {
    id: "slides",
    label: "Slides",
    category: "View",
    keywords: ["deck", "presentation", "speaker notes", "theme", "new slide"],
    run: openSlides,
  },
  {
    id: "make-deck",
    label: "Make a deck from a notebook…",
    category: "File",
    keywords: ["slides", "presentation", "markdown"],
    run: chooseNotebook,
  },
];
