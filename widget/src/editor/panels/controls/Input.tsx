import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";

import { changeInWords } from "../../text/changes";
import type { Revision } from "../../toolClient";
import { useEditor } from "../context";
import { Draft, type DraftField } from "./draft";

/** Told when a field starts and stops holding text that is not yet committed. */
export const Typing = createContext<(typing: boolean) => void>(() => {});

export interface InputProps extends DraftField {
  placeholder?: string;
  autoFocus?: boolean;
  /** Enter leaves the focus here, for the next entry. */
  staysOpen?: boolean;
  disabled?: boolean;
  list?: string;
  /** Editing is over, whether or not anything was committed. */
  onDone?(byKey: boolean): void;
  /** An arrow key was pressed. `draft` is the text that was typed and not yet committed. */
  onStep?(steps: number, draft: string | undefined): void;
}

/**
 * A text input that keeps what is being typed, whatever happens to `value`. Enter or leaving the input commits the
 * text, and Escape drops it. A `live` field also saves as the person types.
 */
export function Input(props: InputProps) {
  const element = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const draft = useRef<Draft | undefined>(undefined);
  const [, redraw] = useState({});
  const reportTyping = useContext(Typing);
  const editor = useEditor();
  const wasClicked = useRef(false);
  const [isComposing, setComposing] = useState(false);
  const focusedAt = useRef<Revision | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;

  const endDraft = () => {
    if (!draft.current) return;
    draft.current.close();
    draft.current = undefined;
    focusedAt.current = editor.shownRevision();
    reportTyping(false);
    redraw({});
  };
  const commit = () => {
    draft.current?.commit();
    endDraft();
  };
  const type = (text: string) => {
    if (!draft.current) reportTyping(true);
    draft.current ??= new Draft(editor, () => latest.current, focusedAt.current, commit);
    draft.current.type(text);
    redraw({});
  };
  useLayoutEffect(() => {
    if (!draft.current || !element.current) return;
    // A change to the text would end a composition, and leave its unfinished letters behind.
    if (isComposing && !draft.current.hasSent(props.value)) return;
    if (draft.current.follow()) showKeepingCaret(element.current, draft.current.text);
    else endDraft();
  }, [props.value, isComposing]);

  // A new value under a selected field leaves it selected, so that the next key still replaces it.
  const field = element.current;
  const wasSelected =
    field?.matches(":focus") && field.selectionStart === 0 && field.selectionEnd === field.value.length;
  useLayoutEffect(() => {
    if (wasSelected && draft.current === undefined) element.current?.select();
  });
  useLayoutEffect(() => {
    if (props.autoFocus) element.current?.focus({ preventScroll: true });
    return () => {
      if (!draft.current) return;
      draft.current.abandon();
      draft.current = undefined;
      reportTyping(false);
    };
  }, []);

  const inPopover = () => element.current?.closest(".popover");
  const leave = (toCanvas: boolean) => {
    if (props.onDone) props.onDone(true);
    else if (toCanvas && !inPopover()) editor.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Enter" && !(props.multiline && event.shiftKey)) {
      commit();
      element.current?.select();
      // Someone who came by mouse wants the canvas's keys back; someone who tabs along keeps their place.
      leave(wasClicked.current && !props.staysOpen);
    } else if (event.key === "Escape" && (draft.current !== undefined || !inPopover())) {
      const settled = draft.current === undefined;
      draft.current?.cancel();
      endDraft();
      leave(settled);
    } else if ((event.key === "ArrowUp" || event.key === "ArrowDown") && props.onStep) {
      props.onStep((event.key === "ArrowUp" ? 1 : -1) * (event.shiftKey ? 10 : 1), draft.current?.text);
      endDraft();
      element.current?.select();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };

  const Tag = (props.multiline ? "textarea" : "input") as "input";
  return (
    <Tag
      ref={element}
      class={props.implied && draft.current === undefined ? "input implied" : "input"}
      aria-label={props.label}
      value={draft.current?.text ?? props.value}
      placeholder={props.placeholder}
      disabled={props.disabled}
      list={props.list}
      data-draft=""
      data-settled={draft.current === undefined ? "" : undefined}
      onPointerDown={() => {
        wasClicked.current = true;
      }}
      autocomplete="off"
      spellcheck={false}
      onFocus={() => {
        focusedAt.current = editor.shownRevision();
        if (!props.multiline) element.current?.select();
      }}
      onInput={(event) => type(event.currentTarget.value)}
      onCompositionStart={() => setComposing(true)}
      onCompositionEnd={() => setComposing(false)}
      onKeyDown={onKeyDown}
      onBlur={() => {
        wasClicked.current = false;
        commit();
        props.onDone?.(false);
      }}
    />
  );
}

function showKeepingCaret(field: HTMLInputElement, text: string): void {
  const change = changeInWords(field.value, text);
  if (change) field.setRangeText(text.slice(change.start, change.newEnd), change.start, change.oldEnd, "preserve");
}
