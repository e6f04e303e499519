import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useEditor } from "../../editor/panels/context";
import { Button } from "../../editor/panels/controls/Button";
import { listNames } from "./Entry";
import { chatState } from "./state";

/** The field and the buttons that send a message, or stop the agent. */
export function Composer({ busy }: { busy: boolean }) {
  const editor = useEditor();
  const { draft } = chatState(editor);
  const [attach, setAttach] = useState(true);
  const [isWaiting, setWaiting] = useState(false);
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => field.current?.focus({ preventScroll: true }), []);
  const selection = editor.selection.value;

  const send = async () => {
    const text = draft.value;
    setWaiting(busy && !!text.trim());
    if (busy || !text.trim()) return;
    draft.value = "";
    field.current?.focus({ preventScroll: true });
    const sent = await editor.read("send_chat", { text, ids: attach ? [...selection] : [] });
    if (!sent) draft.value = text + draft.value;
  };
  useLayoutEffect(() => {
    if (isWaiting && !busy) void send();
  }, [isWaiting, busy]);
  const stop = () => {
    setWaiting(false);
    // The button is about to be disabled, which would leave the keyboard nowhere.
    field.current?.focus({ preventScroll: true });
    return editor.read("stop_chat", {});
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === "Escape") editor.focus();
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    void send();
  };

  return (
    <div class="chat-composer">
      <div class="field">
        <textarea
          ref={field}
          class="input"
          aria-label="Message"
          placeholder="Ask for a change…"
          value={draft.value}
          onInput={(event) => {
            draft.value = event.currentTarget.value;
            setWaiting(false);
          }}
          onKeyDown={onKeyDown}
        />
      </div>
      {isWaiting && (
        <p class="hint" role="status">
          This is sent when the agent has finished.
        </p>
      )}
      <div class="chat-send">
        {selection.length > 0 && (
          <label>
            <input type="checkbox" checked={attach} onChange={() => setAttach(!attach)} />
            <span class="grow">Attach {listNames(selection.map((id) => editor.tree.node(id)?.name ?? id))}</span>
          </label>
        )}
        {busy ? (
          <Button key="stop" icon="square" onClick={stop}>
            Stop
          </Button>
        ) : (
          <Button key="send" kind="primary" disabled={!draft.value.trim()} onClick={send}>
            Send
          </Button>
        )}
      </div>
    </div>
  );
}
