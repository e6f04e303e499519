import type { Editor } from "../editor";
import type { Row } from "../table";

/** The headings of the shortcut sheet and the palette. */
export type Category =
  | "Tools"
  | "Edit"
  | "Clipboard"
  | "Selection"
  | "Arrange"
  | "Align"
  | "Text"
  | "System"
  | "View"
  | "File"
  // A feature may bring a heading of its own.
  | (string & {});

/** The context menu's sections, from the top. */
export const MENU_SECTIONS = [
  "agent",
  "clipboard",
  "copyAs",
  "structure",
  "system",
  "order",
  "state",
  "canvas",
] as const;
export type MenuSection = (typeof MENU_SECTIONS)[number];

/** A command. Its row in the table is all it takes to get a shortcut, a menu item and a palette entry. */
export interface Action extends Row {
  label: string;
  /** A label that says more of what it would do now, for menus and the palette. */
  currentLabel?(editor: Editor): string | undefined;
  category: Category;
  /** Further words that find it in the palette. */
  keywords?: readonly string[];
  /** Chords such as `Mod+Shift+G`, modifiers in the order Mod, Alt, Shift. The first is the one shown. */
  keys?: readonly string[];
  /**
   * Where the keys work: by default in the whole editor outside its fields; else only while the stage has focus,
   * only while a text is typed, or then too. `fields` keys work then and in the panels' fields as well. `native` keys
   * are left to the browser, whose event does the work. Of actions that share a key, the first enabled one runs.
   */
  scope?: "stage" | "text" | "anywhere" | "fields" | "native";
  menu?: MenuSection;
  /** Left out of the palette. */
  keysOnly?: boolean;
  /** Its button or menu item is meant to be pressed again at once. Keys always repeat. */
  repeats?: boolean;
  enabled?(editor: Editor): boolean;
  /** For a switch, whether it is on. */
  checked?(editor: Editor): boolean;
  run(editor: Editor, key?: KeyboardEvent): unknown;
}

export const isEnabled = (action: Action, editor: Editor): boolean => action.enabled?.(editor) ?? true;

export const hasSelection = (editor: Editor): boolean => editor.selection.value.length > 0;
export const hasOneSelected = (editor: Editor): boolean => editor.selection.value.length === 1;
export const canEdit = (editor: Editor): boolean =>
  editor.version.value > 0 && editor.selection.value.some((id) => !editor.tree.isLocked(id));

/** An action that opens a tab of the left panel. */
export const showTabAction = (tab: string, fields: Pick<Action, "label" | "keys" | "keywords" | "before">): Action => ({
  id: `show-${tab}`,
  category: "View",
  ...fields,
  run: (editor) => editor.showTab(tab),
});
