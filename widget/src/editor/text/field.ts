import { signal } from "@preact/signals";
import { closeHistory, history, redo, undo } from "prosemirror-history";
import { Fragment, type Node, Slice } from "prosemirror-model";
import { type Command, EditorState, Plugin, TextSelection, type Transaction } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import type { StyleRow } from "../../generated/replies";
import { chordOf } from "../actions/keys";
import { isComposingKey } from "../stage/composition";
import {
  type FormatName,
  hasFormat,
  isLink,
  linkAddress,
  selectForLink,
  setLink,
  setTextStyle,
  toggleFormat,
} from "./formats";
import { mergeEdit } from "./merge";
import { nodesOfText, type Style } from "./schema";

/** Keys that ProseMirror would swallow, and that the editor's actions need. */
const ACTION_KEYS = new Set(["Escape", "Mod+Enter", "Mod+B", "Mod+I"]);
/** What the browser's own menus ask for, such as Safari's Font menu. */
const FORMAT_INPUTS: Record<string, FormatName> = {
  formatBold: "bold",
  formatItalic: "italic",
  formatUnderline: "underline",
};
const BREAK_INPUTS = new Set(["insertParagraph", "insertLineBreak"]);

const selectAll = (doc: Node) => TextSelection.create(doc, 0, doc.content.size);

/** An editable element with its own undo history. ProseMirror deals with how browsers and input methods differ. */
export class TextField {
  /** The text node's own style, which formats start from. */
  base: Style = {};
  /** Whether a typed break is saved as a newline character. */
  keepsNewlines = false;

  private readonly view: EditorView;
  /** The view's state, for components to follow. */
  private readonly state;

  /** `element` has to be in the document already. All of the text starts selected. */
  constructor(element: HTMLElement, doc: Node, onEdit: (isTyped: boolean) => void) {
    this.state = signal(EditorState.create({ doc, selection: selectAll(doc), plugins: [history(), leaveLinks] }));
    this.view = new EditorView(
      { mount: element },
      {
        state: this.state.peek(),
        attributes: { role: "textbox", "aria-label": "Text", "aria-multiline": "true", spellcheck: "false" },
        dispatchTransaction: (tr) => {
          this.view.updateState(this.view.state.apply(tr));
          this.state.value = this.view.state;
          if (tr.docChanged) onEdit(tr.getMeta("addToHistory") !== false);
        },
        handleDOMEvents: {
          // For 200 ms after it sees a focus, ProseMirror undoes any move of the caret to the start, even by Home.
          focus: () => true,
          keydown: (_, event) => this.leavesKey(event),
          beforeinput: (_, event) => this.takeInput(event),
        },
        handleKeyDown: (view, event) => this.keys[chordOf(event)]?.(view.state, view.dispatch) ?? false,
        handlePaste: (_, event) => this.insert(event.clipboardData?.getData("text/plain") ?? ""),
        handleDrop: (_, event) => this.drop(event),
        // The camera decides what is in view. The page around the editor must not scroll.
        handleScrollToSelection: () => true,
      },
    );
  }

  get doc(): Node {
    return this.view.state.doc;
  }

  /** Whether an input method is in the middle of a word. */
  get isComposing(): boolean {
    return this.view.composing;
  }

  focus(): void {
    this.view.focus();
  }

  selectAll(): void {
    this.view.dispatch(this.view.state.tr.setSelection(selectAll(this.doc)));
  }

  hasFormat(name: FormatName): boolean {
    return hasFormat(this.state.value, name, this.base);
  }

  toggleFormat(name: FormatName): void {
    this.applyAsOneStep(toggleFormat(this.currentState(), name, this.base));
  }

  /** Selects the words that a link would be set on, and gives their present address. */
  setTextStyle(style?: StyleRow): void {
    this.applyAsOneStep(setTextStyle(this.currentState(), style));
  }

  selectForLink(): string {
    this.view.dispatch(selectForLink(this.currentState()));
    return linkAddress(this.view.state);
  }

  setLink(address: string): void {
    this.applyAsOneStep(setLink(this.view.state, address));
  }

  /** Takes in someone else's edit, from `base` to `theirs`. Gives false if it collides with what was typed. */
  merge(base: Node, theirs: Node): boolean {
    const tr = mergeEdit(this.currentState(), base, theirs);
    if (tr?.docChanged) this.view.dispatch(tr);
    return tr !== undefined;
  }

  dispose(): void {
    this.view.destroy();
  }

  private readonly keys: Record<string, Command> = {
    Enter: () => this.insert("\n"),
    "Shift+Enter": () => this.insert("\n"),
    "Mod+A": () => {
      this.selectAll();
      return true;
    },
    "Mod+Z": undo,
    "Mod+Shift+Z": redo,
    "Mod+Y": redo,
  };

  /** Whether ProseMirror should leave a key alone. */
  private leavesKey(event: KeyboardEvent): boolean {
    if (!isComposingKey(event)) return ACTION_KEYS.has(chordOf(event));
    // The Escape that drops a composition must not end the typing too.
    event.stopPropagation();
    return false;
  }

  /** Does what the browser is about to do in markup of its own. */
  private takeInput(event: InputEvent): boolean {
    const format = FORMAT_INPUTS[event.inputType];
    // In WebKit, ProseMirror passes over the first key after a composition, which may be Enter.
    const isBreak = BREAK_INPUTS.has(event.inputType) && !event.isComposing;
    if (!format && !isBreak) return false;
    event.preventDefault();
    if (format) this.toggleFormat(format);
    else this.insert("\n");
    return true;
  }

  /** Replaces the selection with plain text, which takes the formatting of its place. */
  private insert(text: string): true {
    const { selection, storedMarks, tr } = this.view.state;
    const { $from, $to } = selection;
    const marks = storedMarks ?? (selection.empty ? $from.marks() : $from.marksAcross($to)) ?? [];
    const content = Fragment.from(nodesOfText(text, marks, this.keepsNewlines));
    if (content.size) this.view.dispatch(tr.replaceSelection(new Slice(content, 0, 0)));
    return true;
  }

  /** Takes text that is dropped from outside. ProseMirror moves what is dragged within the field. */
  private drop(event: DragEvent): boolean {
    const { view } = this;
    const at = view.posAtCoords({ left: event.clientX, top: event.clientY });
    if (view.dragging || !at) return false;
    view.dispatch(view.state.tr.setSelection(TextSelection.create(this.doc, at.pos)));
    view.focus();
    return this.insert(event.dataTransfer?.getData("text/plain") ?? "");
  }

  /** Keeps a command apart from the typing before and after it, which undo would otherwise take back with it. */
  private applyAsOneStep(tr: Transaction): void {
    this.view.dispatch(closeHistory(tr));
    this.view.dispatch(closeHistory(this.view.state.tr));
  }

  /** The state with the selection of this moment. Browsers report a new selection late, even after the next key. */
  private currentState(): EditorState {
    if (this.view.hasFocus()) document.dispatchEvent(new Event("selectionchange"));
    return this.view.state;
  }
}

/** Keeps words that are typed next to a link out of it. */
const leaveLinks = new Plugin({
  appendTransaction(transactions, _old, state) {
    const { empty, $from } = state.selection;
    const caretMoved = transactions.every((tr) => tr.selectionSet && !tr.docChanged && !tr.getMeta("composition"));
    const link = $from.marks().find(isLink);
    if (!caretMoved || !empty || !link || state.storedMarks) return null;
    const isInside = [$from.nodeBefore, $from.nodeAfter].every((node) => node && link.isInSet(node.marks));
    // What is inside the link goes with it.
    return isInside ? null : state.tr.setStoredMarks($from.marks().slice(0, $from.marks().indexOf(link)));
  },
});
