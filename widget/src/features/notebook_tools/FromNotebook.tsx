import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { selectAndReveal } from "../../editor/clipboard/transfer";
import { useEditor } from "../../editor/panels/context";
import { IconButton } from "../../editor/panels/controls/Button";
import { single } from "../../editor/panels/controls/bound";
import { Dialog } from "../../editor/panels/controls/Dialog";
import { Select } from "../../editor/panels/controls/fields";
import { useToolResult } from "../../editor/panels/useToolResult";
import { perEditor } from "../../editor/plugin";
import { errorText } from "../../editor/toolClient";
import type { NotebookFunction } from "../../generated/replies";

export const isOpen = perEditor(() => signal(false));

interface Argument {
  type?: string;
  anyOf?: Argument[];
  enum?: unknown[];
  default?: unknown;
  $ref?: string;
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
            <span class="hint">{rows === undefined ? kind : `${rows} ${rows === 1 ? "row" : "rows"}`}</span>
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
  const [answer, setAnswer] = useState({ text: "", isProblem: false });
  const [isRunning, setRunning] = useState(false);
  const [typed, setTyped] = useState<Record<string, string | undefined>>({});
  const { name, description, inputSchema } = offered;
  const definitions = (inputSchema.$defs ?? {}) as Record<string, Argument>;
  const required = (inputSchema.required ?? []) as string[];
  const parameters = Object.entries(inputSchema.properties as Record<string, Argument>).map(([key, schema]) => ({
    key,
    types: (schema.anyOf ?? [schema]).map((each) => definitions[each.$ref?.split("/").pop() ?? ""] ?? each),
    unset: required.includes(key) ? "Required" : schema.default == null ? "Optional" : asText(schema.default),
  }));
  const run = async (event: SubmitEvent) => {
    event.preventDefault();
    if (isRunning) return;
    const given = parameters.filter(({ key }) => typed[key]);
    const args = Object.fromEntries(given.map(({ key, types }) => [key, typedValue(typed[key] ?? "", types)]));
    setRunning(true);
    // A toast would lie behind the dialog.
    const reply = await editor.work(`Running ${name}`, "call_notebook_tool", { name, args }, (refusal) => {
      setAnswer({ text: errorText(refusal), isProblem: true });
      return true;
    });
    setRunning(false);
    if (reply) setAnswer({ text: reply.data ? "" : asText(reply.result), isProblem: false });
    onRun();
  };
  return (
    <form aria-label={name} onSubmit={run}>
      <strong>{name}</strong>
      <p class="hint">{description.split("\n\n")[0]}</p>
      {parameters.map(({ key, types, unset }) => {
        const set = (text?: string) => setTyped((before) => ({ ...before, [key]: text }));
        const options = choicesOf(types).map((each) => [each, each] as const);
        return options.length ? (
          <Select key={key} label={key} prefix={key} unset={unset} options={options} bound={single(typed[key], set)} />
        ) : (
          <label key={key} class="field">
            <span class="prefix">{key}</span>
            <input class="input" placeholder={unset} onInput={(event) => set(event.currentTarget.value)} />
          </label>
        );
      })}
      <button type="submit" class="button">
        {isRunning ? "Running…" : "Run"}
      </button>
      <output class={answer.isProblem ? "problem" : ""}>{answer.text}</output>
    </form>
  );
}

const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

/** The values that an argument can have, if it has a list of them. */
function choicesOf(types: Argument[]): string[] {
  const lists = types
    .filter(({ type }) => type !== "null")
    .map((each) => (each.type === "boolean" ? [true, false] : each.enum));
  return lists.every(Boolean) ? lists.flat().map(asText) : [];
}

/** What was typed for an argument: words where it takes words, and else JSON if that is what it is. */
function typedValue(text: string, types: Argument[]): unknown {
  if (types.some(({ type }) => type === "string")) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
