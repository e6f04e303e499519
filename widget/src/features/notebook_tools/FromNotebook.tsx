import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { selectAndReveal } from "../../editor/clipboard/transfer";
import { useEditor } from "../../editor/panels/context";
import { IconButton } from "../../editor/panels/controls/Button";
import { Dialog } from "../../editor/panels/controls/Dialog";
import { useToolResult } from "../../editor/panels/useToolResult";
import { perEditor } from "../../editor/plugin";
import type { NotebookFunction } from "../../generated/replies";

export const isOpen = perEditor(() => signal(false));

interface Argument {
  type?: string;
  anyOf?: Argument[];
  enum?: unknown[];
  default?: unknown;
}

export function FromNotebook() {
  return isOpen(useEditor()).value ? <Offers /> : null;
}

/** Lists the data and the functions that a notebook offers, as an agent sees them. */
function Offers() {
  const editor = useEditor();
  const [runs, setRuns] = useState(0);
  const data = useToolResult("list_notebook_data", {}, runs, 0)?.data;
  const functions = useToolResult("list_notebook_tools", {}, 0)?.tools;
  const close = () => {
    isOpen(editor).value = false;
  };
  const place = async (name: string) => {
    close();
    const placed = await editor.call("place_notebook_data", { name, page: editor.page.value });
    if (placed) selectAndReveal(editor, placed.ids);
  };
  return (
    <Dialog title="Insert from the notebook" class="from-notebook" onClose={close}>
      <div class="dialog-body" aria-busy={!data || !functions}>
        {functions?.map((each) => (
          <FunctionForm key={each.name} offered={each} onRun={() => setRuns(runs + 1)} />
        ))}
        {data?.map(({ name, kind, rows }) => (
          <div key={name} class="offered-data">
            <strong class="grow">{name}</strong>
            <span class="hint">{rows === undefined ? kind : `${rows} rows`}</span>
            <IconButton icon="plus" label={`Place ${name}`} onClick={() => place(name)} />
          </div>
        ))}
        {data?.length === 0 && functions?.length === 0 && (
          <p class="hint">
            No notebook offers anything yet. In a cell, run canvas.expose(sales=df), or put @canvas.tool on a function.
          </p>
        )}
      </div>
    </Dialog>
  );
}

function FunctionForm({ offered, onRun }: { offered: NotebookFunction; onRun(): void }) {
  const editor = useEditor();
  const [answer, setAnswer] = useState("");
  const [isRunning, setRunning] = useState(false);
  const { name, description, inputSchema } = offered;
  const parameters = Object.entries(inputSchema.properties as Record<string, Argument>);
  const run = async (event: SubmitEvent) => {
    event.preventDefault();
    if (isRunning) return;
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const typed = parameters.filter(([key]) => form.get(key));
    const args = Object.fromEntries(typed.map(([key, schema]) => [key, typedValue(String(form.get(key)), schema)]));
    setRunning(true);
    const reply = await editor.read("call_notebook_tool", { name, args });
    setRunning(false);
    setAnswer(reply && !reply.data ? JSON.stringify(reply.result) : "");
    onRun();
  };
  return (
    <form aria-label={name} onSubmit={run}>
      <strong>{name}</strong>
      <p class="hint">{description.split("\n\n")[0]}</p>
      {parameters.map(([key, schema]) => (
        <label key={key} class="field">
          <span class="prefix">{key}</span>
          <input name={key} placeholder={(schema.enum ?? [schema.default ?? ""]).join(", ")} />
        </label>
      ))}
      <button type="submit" class="button">
        {isRunning ? "Running…" : "Run"}
      </button>
      <output>{answer}</output>
    </form>
  );
}

/** What was typed for an argument: words where it takes words, and else JSON if that is what it is. */
function typedValue(text: string, schema: Argument): unknown {
  if ((schema.anyOf ?? [schema]).some(({ type }) => type === "string")) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
