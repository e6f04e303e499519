import { computed, effect, signal, untracked } from "@preact/signals";
import { chordOf } from "../actions/keys";
import { actions } from "../actions/table";
import type { Editor } from "../editor";
import { type Edit, editsDesign } from "../saving/outbox";
import { isComposingKey } from "./composition";

/** A write that takes longer does not hold the person up. */
const MAX_WAIT_MS = 5000;
const POINTER_EVENTS = ["pointerdown", "pointermove", "pointerup", "pointercancel", "dblclick", "contextmenu"];
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

interface Turn {
  run(): void;
  /** It only has to keep its place in the queue, as the repeats of a key that is held down do. */
  followsAtOnce?: boolean;
}

/**
 * Holds back keys and presses until the writes before them show, so that each acts on the result of the last.
 *
 * Ctrl+D and then an arrow key move the copy, however soon the second key comes.
 */
export class InputQueue {
  private readonly turns = signal<readonly Turn[]>([]);
  /** Work that leads to a write, such as reading a pasted file. */
  private readonly preparing = signal<readonly Promise<unknown>[]>([]);
  private readonly passed = new WeakSet<Edit>();
  /** Whether input or a paste waits here. */
  readonly isBusy = computed(() => this.turns.value.length + this.preparing.value.length > 0);
  private isReplaying = false;
  private drainTimer?: number;
  private patienceTimer?: number;

  constructor(private readonly editor: Editor) {}

  /** Runs `act` after the input before it. Later input waits until it has finished. */
  inTurn(act: () => Promise<unknown>): void {
    const run = () => {
      const work = act();
      this.preparing.value = [...this.preparing.peek(), work];
      void work.finally(() => {
        this.preparing.value = this.preparing.peek().filter((each) => each !== work);
      });
    };
    if (!this.isReplaying && (this.turns.peek().length || this.mustWait())) this.add({ run });
    else run();
  }

  listen(root: ShadowRoot, signal: AbortSignal): void {
    const options = { signal, capture: true };
    for (const type of ["keydown", "keyup"]) {
      root.addEventListener(type, (event) => this.takeKey(event as KeyboardEvent, root), options);
    }
    for (const type of POINTER_EVENTS) {
      root.addEventListener(type, (event) => this.takePointer(event as PointerEvent, root), options);
    }
    const stop = effect(() => {
      const { connection, outbox, picture } = this.editor;
      for (const followed of [outbox.edits, picture.unshown, this.preparing, this.turns]) followed.value;
      const isLive = connection.value === "live";
      untracked(() => {
        if (!isLive) this.stopWaiting();
        // The code that made a write selects its result in a microtask, which has to come first.
        if (this.turns.peek().length) this.drainTimer ??= setTimeout(() => this.drain());
      });
    });
    signal.addEventListener("abort", () => {
      stop();
      this.turns.value = [];
    });
  }

  private awaited(): Edit[] {
    const { outbox, picture } = this.editor;
    const isOfNoAccount = (edit: Edit) => edit.words !== undefined || edit.isRecovered || this.passed.has(edit);
    return outbox.edits.peek().filter((edit) => editsDesign(edit) && !isOfNoAccount(edit) && !picture.shows(edit));
  }

  private mustWait(): boolean {
    return this.preparing.peek().length > 0 || this.awaited().length > 0;
  }

  /** Goes on without the answers that are due. */
  private stopWaiting(): void {
    const { editor } = this;
    if (this.awaited().length) editor.picture.show();
    for (const edit of this.awaited()) {
      this.passed.add(edit);
      editor.results.passUnshown(edit);
      if (editor.connection.peek() !== "live") editor.toast("That edit waits for the server, and will show then.");
    }
    if (this.preparing.peek().length) this.preparing.value = [];
  }

  private add(turn: Turn): void {
    this.patienceTimer ??= setTimeout(() => this.flush(), MAX_WAIT_MS);
    this.turns.value = [...this.turns.peek(), turn];
  }

  /** Runs one turn. The next comes in a task of its own, once the panels have been drawn. */
  private drain(): void {
    this.drainTimer = undefined;
    const [turn] = this.turns.peek();
    if (turn && (turn.followsAtOnce || !this.mustWait())) this.runNext();
  }

  private flush(): void {
    while (this.turns.peek().length) {
      this.stopWaiting();
      this.runNext();
    }
  }

  private runNext(): void {
    this.isReplaying = true;
    try {
      this.turns.peek()[0]?.run();
    } finally {
      this.isReplaying = false;
      clearTimeout(this.patienceTimer);
      this.turns.value = this.turns.peek().slice(1);
      this.patienceTimer = this.turns.peek().length ? setTimeout(() => this.flush(), MAX_WAIT_MS) : undefined;
    }
  }

  private takeKey(event: KeyboardEvent, root: ShadowRoot): void {
    if (this.isReplaying || isComposingKey(event)) return;
    const chord = chordOf(event);
    const action = actions.find(({ keys, scope }) => scope !== "native" && keys?.includes(chord));
    const isPress = event.type === "keydown";
    if (this.turns.peek().length) {
      const isForBrowser = !action && (event.ctrlKey || event.metaKey || /^F\d+$/.test(event.key));
      if (isForBrowser && !MODIFIERS.includes(event.key)) return;
    } else {
      const isOnCanvas =
        event.target === this.editor.stage || (event.target as Element).closest("[role=tree]:not(:has(input))");
      if (!isPress || !isOnCanvas || event.repeat || !action || action.category === "View" || !this.mustWait()) return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
    this.add({ run: () => replayKey(event, root), followsAtOnce: event.repeat || !isPress });
  }

  private takePointer(event: PointerEvent, root: ShadowRoot): void {
    if (this.isReplaying) return;
    const { stage } = this.editor;
    const target = event.target as Element;
    const isPress = event.type === "pointerdown";
    const isQueued = this.turns.peek().length > 0;
    if (!stage.contains(target) || target.closest(".stage-text, .stage-text-bar")) {
      // A click in a panel may select something else, which the keys before it were not meant for.
      if (isPress) this.flush();
      return;
    }
    if (!isQueued && !(isPress && event.button === 0 && this.mustWait())) return;
    if (event.type === "pointermove" && !event.buttons) return;
    if (isPress) stage.setPointerCapture(event.pointerId);
    if (event.type === "contextmenu") event.preventDefault();
    event.stopImmediatePropagation();
    const run = () => {
      const under = root.elementFromPoint(event.clientX, event.clientY);
      (isPress && stage.contains(under) ? under : stage)?.dispatchEvent(new PointerEvent(event.type, event));
    };
    this.add({ run, followsAtOnce: !isPress });
  }
}

/** Presses a key again where the focus is now. That may be a text which an earlier key has opened. */
function replayKey(event: KeyboardEvent, root: ShadowRoot): void {
  const isLeftToBrowser = root.activeElement?.dispatchEvent(new KeyboardEvent(event.type, event));
  if (!isLeftToBrowser || event.type !== "keydown" || event.ctrlKey || event.metaKey) return;
  // A browser types nothing for a key that a script has pressed.
  if ([...event.key].length === 1) document.execCommand("insertText", false, event.key);
  else if (event.key === "Backspace") document.execCommand("delete");
}
