import { effect, signal, untracked } from "@preact/signals";
import type { Node as Doc } from "prosemirror-model";
import type { StyleRow } from "../../generated/replies";
import { toStage } from "../camera";
import type { Editor } from "../editor";
import type { Point } from "../geometry";
import { pointIn } from "../measure";
import type { Place } from "../placement";
import { textTargetOf } from "../tables";
import { appearanceOf, applyStyle, fieldStyle, fieldWhiteSpace, frameStyle } from "./appearance";
import { TextField } from "./field";
import { BorrowedFonts } from "./fonts";
import { completeAddress, type FormatName } from "./formats";
import { Mirror } from "./mirror";
import { docFromRuns, keysOf } from "./runs";
import { TextSaver } from "./saver";
import { keepsNewlines } from "./schema";
import { existingText, newText, type Subject } from "./subject";

export { textStyleIn } from "./subject";

/** Each editor's sessions that are still on the stage, because they are open or wait for their save. */
const sessionsOnStage = new WeakMap<Editor, Set<TextSession>>();

/**
 * One stretch of typing in a text, which is saved as it goes, and is one undo step of the document.
 *
 * The field lies over the design's frame and not in it, because Safari fires no listeners in a sandboxed frame.
 */
export class TextSession {
  /** The field and what pads it, in the node's own units. */
  readonly frame = document.createElement("div");
  readonly field = this.frame.appendChild(document.createElement("div"));
  /** The address being typed for the selected words, or `null`. */
  readonly link = signal<string | null>(null);

  private readonly input: TextField;
  private readonly mirror = new Mirror();
  private readonly fonts: BorrowedFonts;
  private readonly stops: (() => void)[];
  private readonly saver: TextSaver;
  private readonly page: string;
  /** The painted runs that were last read, as JSON. */
  private lastPainted = "";

  constructor(
    private readonly editor: Editor,
    readonly subject: Subject,
  ) {
    this.frame.className = "stage-text";
    editor.stage.append(this.frame);
    this.fonts = new BorrowedFonts(editor.painter, this.field);
    this.input = new TextField(this.field, this.readPainted() as Doc, (isTyped) => {
      if (isTyped) this.saver.noteTyping();
      this.showTyping();
    });
    this.saver = new TextSaver(editor, subject, this.input, () => this.followDocument());
    this.findStored();
    // The delay lets the field read the composed word first.
    this.field.addEventListener("compositionend", () => setTimeout(() => this.mergeUnlessComposing()));
    sessionsOnStage.set(editor, (sessionsOnStage.get(editor) ?? new Set()).add(this));

    this.page = editor.page.peek();
    this.open();
    this.stops = [
      effect(() => {
        editor.layout.value;
        editor.picture.unshown.value;
        untracked(() => this.followDocument());
      }),
      effect(() => this.position()),
    ];
  }

  /** Starts the typing with all of the text selected. A finished session can start again while its save waits. */
  open(): void {
    this.frame.inert = false;
    this.saver.resume();
    this.editor.editing.value = this;
    this.input.selectAll();
    this.input.focus();
  }

  /** Whether it is for a node of the branch that shows. */
  isFor(id: string): boolean {
    return this.subject.id === id && this.saver.isOnItsBranch;
  }

  hasFormat(name: FormatName): boolean {
    return this.input.hasFormat(name);
  }

  format(name: FormatName): void {
    this.input.toggleFormat(name);
    this.input.focus();
  }

  setTextStyle(style?: StyleRow): void {
    this.input.setTextStyle(style);
    this.input.focus();
  }

  askForLink(): void {
    this.link.value = this.input.selectForLink();
  }

  /** Links the words to an address, unlinks them if it is empty, or with `null` leaves them. */
  setLink(address: string | null): void {
    if (address !== null) this.input.setLink(completeAddress(address));
    this.input.focus();
    this.link.value = null;
  }

  /** Ends the typing and saves the text. The field stays in view until the painted text can take over. */
  finish(): void {
    if (!this.close()) return;
    this.saver.finish();
    this.removeIfDone();
  }

  private get isOpen(): boolean {
    return this.editor.editing.peek() === this;
  }

  private followDocument(): void {
    const { editor, subject } = this;
    if (!this.frame.parentNode) return;
    if (editor.page.peek() !== this.page) this.finish();
    else if (!subject.id || editor.tree.has(subject.id)) this.followPaint();
    else if (this.close()) this.saver.abandon();
    this.removeIfDone();
  }

  /** Gives false if the session was closed already. */
  private close(): boolean {
    if (!this.isOpen) return false;
    this.editor.editing.value = null;
    this.link.value = null;
    if (this.field.matches(":focus")) {
      this.editor.focus();
      getSelection()?.removeAllRanges();
    }
    this.frame.inert = true;
    return true;
  }

  private removeIfDone(): void {
    if (this.isOpen || !this.frame.parentNode || !this.saver.isPainted) return;
    sessionsOnStage.get(this.editor)?.delete(this);
    for (const stop of this.stops) stop();
    this.mirror.hide();
    this.input.dispose();
    this.frame.remove();
    this.fonts.giveBack();
    this.subject.dispose?.();
    this.editor.markLayoutChanged();
  }

  /** Takes over the look of the painted text, and any edit that someone else has made to it. */
  private followPaint(): void {
    this.mirror.hide();
    const element = this.subject.element();
    if (element?.isConnected) this.copyStyle(element);
    // The provisional picture hides what others have written, and another language or branch shows other words.
    const isHostsText = this.subject.showsOwnText() && !this.editor.picture.covers(this.subject.id ?? "");
    if (element && isHostsText && this.saver.isOnItsBranch) {
      const painted = this.readPainted();
      if (painted) this.findStored();
      this.saver.read(painted);
    }
    this.mergeUnlessComposing();
    this.showTyping();
  }

  /** A change to the field would end a composition, and leave its unfinished letters in the text. */
  private mergeUnlessComposing(): void {
    if (this.isOpen && !this.input.isComposing) this.saver.mergeIncoming();
  }

  private findStored(): void {
    const runs = this.subject.runs();
    if (keysOf(runs).length) this.saver.findStored(runs);
  }

  /** The painted text as a document, unless it is as it was last read. The mirror has to be hidden. */
  private readPainted(): Doc | undefined {
    const element = this.subject.element() as HTMLElement;
    const runs = this.subject.runs();
    const keys = keysOf(runs);
    const { originals } = this.mirror;
    const elements = element.querySelectorAll<HTMLElement>("*");
    for (const [index, key] of keys.entries()) {
      if (elements[index]) originals.set(key, elements[index]);
    }

    const painted = JSON.stringify(runs);
    if (painted === this.lastPainted) return undefined;
    this.lastPainted = painted;
    const { whiteSpace } = getComputedStyle(element);
    return docFromRuns(runs, whiteSpace, (key) => {
      const original = originals.get(key);
      return original && appearanceOf(original);
    });
  }

  private copyStyle(painted: HTMLElement): void {
    const style = getComputedStyle(painted);
    this.input.base = fieldStyle(style);
    this.input.keepsNewlines = keepsNewlines(style.whiteSpace);
    applyStyle(this.field, { ...this.input.base, "white-space": fieldWhiteSpace(style.whiteSpace) });
    applyStyle(this.frame, frameStyle(painted));
  }

  /** Lays the frame over the painted text. */
  private position(): void {
    const { camera, layout, previewVersion } = this.editor;
    layout.value;
    previewVersion.value;
    const box = this.subject.box();
    if (!box) return;
    const { x, y } = toStage(camera.value, pointIn(box, { x: 0, y: 0 }));
    Object.assign(this.frame.style, {
      // Half a pixel wider, so that rounding cannot break a line that fits in the painted text.
      width: box.width ? `${box.width + 0.5}px` : "",
      minHeight: `${box.height}px`,
      transform: `translate(${x}px, ${y}px) rotate(${box.angle}deg) scale(${camera.value.zoom})`,
    });
    this.frame.style.setProperty("--zoom", String(camera.value.zoom));
  }

  private showTyping(): void {
    const element = this.subject.element();
    if (element) this.mirror.show(element, this.input.doc, this.field.style.whiteSpace);
    this.fonts.borrow();
    this.editor.markPreviewChanged();
    // New characters or a new weight may call for a face that is not there yet.
    void this.editor.painter.settled().then(() => {
      if (!this.frame.isConnected) return;
      this.fonts.borrow();
      this.editor.markPreviewChanged();
    });
  }
}

/** Whether a node is a text that can be typed in on the canvas. */
export function isEditableText(editor: Editor, id: string | undefined): id is string {
  const node = editor.tree.node(id ?? "");
  const element = node && editor.painter.element(node.id);
  const isPlainHtml =
    element?.namespaceURI === "http://www.w3.org/1999/xhtml" && !/^(textarea|option)$/.test(element.localName);
  if (!node || !editor.tree.behaviour(node.id).isText) return false;
  return isPlainHtml && !editor.tree.isLocked(node.id) && !!editor.painter.rect(node.id);
}

/** Starts typing in a text node. */
export function editText(editor: Editor, id: string): TextSession | undefined {
  editor.editing.peek()?.finish();
  editor.select([id]);
  // The painted text may not have the words of a save that still waits.
  const waiting = [...(sessionsOnStage.get(editor) ?? [])].find((session) => session.isFor(id));
  if (waiting) {
    waiting.open();
    return waiting;
  }
  const target = textTargetOf(editor, id);
  if (target && !target.mayEdit()) return undefined;
  return new TextSession(editor, existingText(editor, id, target));
}

/** Starts a new text, which becomes a node only once it says something. */
export function writeText(editor: Editor, place: Place, corner: Point, width?: number): void {
  editor.editing.peek()?.finish();
  editor.select([]);
  new TextSession(editor, newText(editor, place, corner, width));
}
