import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { chordOf } from "../../editor/actions/keys";
import { actionById } from "../../editor/actions/table";
import { useEditor } from "../../editor/panels/context";
import { Button, IconButton } from "../../editor/panels/controls/Button";
import { Dialog } from "../../editor/panels/controls/Dialog";
import { OfflineNote } from "../../editor/panels/Offline";
import type { GetChatReply } from "../../generated/replies";
import { Composer } from "./Composer";
import { Entry } from "./Entry";
import { parser } from "./Markdown";
import { chatState, isQuestion } from "./state";

/** Reads the thread, and again when news of it may have been missed. */
function useThread(): GetChatReply | undefined {
  const editor = useEditor();
  const [about, setAbout] = useState<GetChatReply | undefined>(undefined);
  useEffect(() => {
    void editor.read("get_chat", {}).then((result) => {
      if (!result) return;
      chatState(editor).thread.value = { busy: result.busy, entries: result.entries };
      setAbout(result);
    });
  }, [editor, editor.welcome.value, editor.document.value]);
  return about;
}

/** The side panel with the conversation between the person and the agent. */
export function Chat() {
  const editor = useEditor();
  const about = useThread();
  const [clearing, setClearing] = useState(false);
  const { busy, entries } = chatState(editor).thread.value;
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  // Replies change their height when the parser arrives.
  parser.value;
  useLayoutEffect(() => {
    if (following.current) log.current?.scrollTo({ top: log.current.scrollHeight });
  });

  const close = () => {
    editor.ui.sidePanel.value = null;
    editor.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!actionById("chat").keys?.includes(chordOf(event))) return;
    event.preventDefault();
    event.stopPropagation();
    close();
  };
  const onScroll = () => {
    const { scrollHeight, scrollTop, clientHeight } = log.current as HTMLDivElement;
    following.current = scrollHeight - scrollTop - clientHeight < 24;
  };

  return (
    <section class="panel right chat" aria-label="Chat" onKeyDown={onKeyDown}>
      <div class="panel-heading">
        <h2 class="grow">{about?.agent ?? "Chat"}</h2>
        <IconButton
          icon="trash2"
          label="Clear the thread"
          disabled={!entries.length}
          onClick={() => setClearing(true)}
        />
        <IconButton icon="x" label="Close the chat" onClick={close} />
      </div>
      <OfflineNote>The chat goes on when the connection is back.</OfflineNote>
      <div ref={log} class="chat-log" role="log" aria-busy={busy} onScroll={onScroll}>
        {about?.agent && !entries.length && (
          <p class="hint centred">Ask for a design or a change. Each reply's edits can be reviewed and reverted.</p>
        )}
        {entries.map((entry) => (
          <Entry key={entry.id} entry={entry} />
        ))}
        {busy && <p class="hint">{entries.some(isQuestion) ? "Waiting for your answer" : "Working…"}</p>}
        {about?.setup && <p class="chat-setup">{about.setup}</p>}
      </div>
      {!about?.setup && <Composer busy={busy} />}
      {clearing && <ConfirmClear onClose={() => setClearing(false)} />}
    </section>
  );
}

function ConfirmClear({ onClose }: { onClose(): void }) {
  const editor = useEditor();
  const clear = () => {
    onClose();
    void editor.read("clear_chat", {});
  };
  return (
    <Dialog title="Clear the thread?" onClose={onClose}>
      <p class="dialog-body">The messages are deleted and the agent forgets them. Its edits stay.</p>
      <footer>
        <Button onClick={onClose}>Cancel</Button>
        <Button kind="danger" onClick={clear}>
          Clear
        </Button>
      </footer>
    </Dialog>
  );
}
