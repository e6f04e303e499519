import { useRef } from "preact/hooks";
import { useEditor } from "../../editor/panels/context";
import { Button } from "../../editor/panels/controls/Button";
import { Icon } from "../../editor/panels/controls/Icon";
import type { ChatEntry } from "../../generated/protocol";
import { Markdown } from "./Markdown";

const ICONS = { open: "loaderCircle", done: "check", failed: "circleAlert", stopped: "square" } as const;
const WORDS = { open: "running", done: "", failed: "failed", stopped: "stopped" };

/** A short list of node names, such as "Card and 3 more". */
export function listNames(names: readonly string[]): string {
  return names.length > 2 ? `${names[0]} and ${names.length - 1} more` : names.join(", ");
}

/** One item of the conversation: a message, a tool call or a request for permission. */
export function Entry({ entry }: { entry: ChatEntry }) {
  if (entry.role === "tool") return <ToolCall entry={entry} />;
  if (entry.role === "permission") return <Permission entry={entry} />;
  return (
    <div class={`chat-entry from-${entry.role}`} dir="auto">
      {entry.role === "agent" ? <Markdown text={entry.text} /> : entry.text}
      {!!entry.nodes?.length && <div class="hint">Attached: {listNames(entry.nodes)}</div>}
    </div>
  );
}

function ToolCall({ entry: { text, status = "open", detail, problem } }: { entry: ChatEntry }) {
  return (
    <details class="chat-tool" data-status={status}>
      <summary>
        <Icon name={ICONS[status]} />
        <span class="grow">{text}</span>
        {WORDS[status]}
      </summary>
      {problem && <pre>{problem}</pre>}
      {detail && <pre>{detail}</pre>}
    </details>
  );
}

function Permission({ entry: { id, text, status, detail, options = [], answer } }: { entry: ChatEntry }) {
  const editor = useEditor();
  const box = useRef<HTMLFieldSetElement>(null);
  const choose = (option: string) => {
    // The button is about to go, and the keyboard would fall to the canvas, where Backspace deletes.
    box.current?.closest("[role=log]")?.parentElement?.querySelector("textarea")?.focus({ preventScroll: true });
    return editor.read("answer_chat", { entry: id, option });
  };
  return (
    <fieldset ref={box} class="chat-permission" aria-label="Permission request">
      <strong>{text}</strong>
      {detail && <pre>{detail}</pre>}
      {status === "open" ? (
        <div class="chat-options">
          {options.map((option) => (
            <Button
              key={option.id}
              kind={option.kind === "allow_once" ? "primary" : undefined}
              onClick={() => choose(option.id)}
            >
              {option.name}
            </Button>
          ))}
        </div>
      ) : (
        <span class="hint">{answer ? `You chose: ${answer}` : "Not answered"}</span>
      )}
    </fieldset>
  );
}
