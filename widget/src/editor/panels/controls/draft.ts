import { randomId } from "../../../link/transport";
import type { Editor } from "../../editor";
import { mergeWords } from "../../text/changes";
import type { CallOptions, Revision } from "../../toolClient";

/** What a draft needs to know of its field. */
export interface DraftField {
  label: string;
  value: string;
  /** The value is measured or inherited, and not set on the node. */
  implied?: boolean;
  multiline?: boolean;
  /** The text is saved as it is typed, in one undo step. By default, only that of a multiline field is. */
  live?: boolean;
  onCommit(text: string): void;
}

/** What is being typed in one field, from the first key until it is committed or dropped. */
export class Draft {
  text: string;

  private isOpen = true;
  private step = randomId();
  /** The text without the typing. */
  private origin: string;
  /** The field's value when it was last looked at. */
  private base: string;
  /** What the host has, or will once it has answered. Nothing, after a save that was lost. */
  private sent?: string;
  private readonly everSent = new Set<string>();
  /** The draft hides what others write meanwhile, so its saves must not count that as seen. */
  private saw?: Revision;
  /** What someone else set meanwhile, and the next save replaces. */
  private theirs?: string;

  constructor(
    private readonly editor: Editor,
    private readonly field: () => DraftField,
    /** What was on screen when the field took the focus. */
    private readonly focusedAt: Revision | undefined,
    /** Commits the text, and ends the draft. */
    private readonly commitField: () => void,
  ) {
    this.text = this.origin = this.base = this.sent = field().value;
    this.saw = editor.shownRevision();
  }

  type(text: string): void {
    this.text = text;
    // An emptied field is on its way to other words, and a half-typed number is not meant.
    if (this.isLive && text.trim()) this.editor.drafts.saveSoon(this.saveForDrafts);
    else this.editor.drafts.saveLater(this.saveForDrafts);
  }

  /** Whether a value is only the draft's own text, back from the host. */
  hasSent(value: string): boolean {
    return this.everSent.has(value.trim());
  }

  /** Takes in the field's value, which someone else may have changed. Gives false if that ends the draft. */
  follow(): boolean {
    const { editor, base } = this;
    if (!editor.isStillOn(this.saw)) return true;
    const { value, multiline, implied } = this.field();
    this.base = value;
    const isByOthers = editor.hasOthersEditsSince(this.focusedAt);
    if (value === base || this.hasSent(value) || (value === this.origin && !isByOthers)) return true;
    const merged = multiline && mergeWords(this.origin, base, this.text, value);
    if (multiline && !merged && isByOthers) {
      this.keepWords("Someone changed these words while you typed, and theirs stay.");
      return false;
    }
    this.sent = this.origin = value;
    this.saw = editor.shownRevision();
    if (merged) {
      this.origin = merged.origin;
      this.type(merged.text);
    } else if (isByOthers && !implied) {
      this.theirs = value;
      this.step = randomId();
      editor.drafts.saveLater(this.saveForDrafts);
    }
    return true;
  }

  commit(): void {
    const { multiline, implied } = this.field();
    this.isOpen = false;
    // A name cannot be empty, so the old one comes back in place of the part that was saved.
    if (this.isLive && !multiline && !this.text.trim()) this.cancel();
    else if (this.text !== this.sent || (implied && !this.everSent.size)) this.send(this.text);
    this.close();
  }

  /** Drops the text, and takes back what has been saved of it. */
  cancel(): void {
    this.isOpen = false;
    if (this.everSent.size && this.sent !== this.origin) this.send(this.origin);
    this.close();
  }

  /** The field has gone, as when someone deletes what it belongs to. */
  abandon(): void {
    if (this.text !== this.sent) this.keepWords(`“${this.field().label}” closed while you typed in it.`);
    this.close();
  }

  close(): void {
    this.isOpen = false;
    this.editor.drafts.forget(this.saveForDrafts);
  }

  private get isLive(): boolean {
    const { live, multiline } = this.field();
    return live ?? !!multiline;
  }

  private readonly saveForDrafts = (): void => {
    if (!this.isLive || !this.text.trim()) this.commitField();
    else if (this.text !== this.sent) this.send(this.text);
  };

  private send(text: string): void {
    const { theirs, step } = this;
    const { multiline, onCommit } = this.field();
    this.sent = text;
    this.theirs = undefined;
    this.everSent.add(text.trim());
    const options: CallOptions = { onLost: () => this.lose(text) };
    if (this.isLive) Object.assign(options, { merge: step, replaces: true });
    if (this.isLive || multiline) Object.assign(options, { words: text, saw: this.saw });
    // What was typed on a branch belongs there, even if someone has closed it meanwhile.
    if (!this.editor.isStillOn(this.saw)) options.saw = this.saw;
    if (theirs !== undefined) options.onApplied = (rev) => this.tellOfReplaced(theirs, rev);
    this.editor.withCallOptions(options, () => onCommit(text));
  }

  /** Says whether a later save will follow one that was lost, so that the person need not hear of it. */
  private lose(text: string): boolean {
    if (!this.isOpen) return this.sent !== text;
    if (this.sent === text) {
      this.sent = undefined;
      this.editor.drafts.saveLater(this.saveForDrafts);
    }
    return true;
  }

  private tellOfReplaced(theirs: string, step: number): void {
    const change = theirs ? `set “${this.field().label}” to ${theirs}` : `cleared “${this.field().label}”`;
    const text = `Someone ${change} while you typed, and yours replaced that.`;
    this.editor.warn([{ text, topic: `${this.step} replaces`, undo: { label: "Use theirs", step } }]);
  }

  private keepWords(reason: string): void {
    const words = this.text;
    if (words.trim()) this.editor.warn([{ text: `${reason} Your words were: “${words}”`, words, topic: this.step }]);
  }
}
