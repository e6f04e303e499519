import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { useEditor } from "../../editor/panels/context";
import { Button, IconButton } from "../../editor/panels/controls/Button";
import { Dialog } from "../../editor/panels/controls/Dialog";
import { lastProblem } from "../../editor/panels/controls/Question";
import { useToolResult } from "../../editor/panels/useToolResult";
import { perEditor } from "../../editor/plugin";
import { consentQuestion } from "./consent";

const WHAT_IT_MEANS = "You and your agents can then open its pages in Centina, read them, and click and type in them.";

export const isListingAddresses = perEditor(() => signal(false));

/** Asks whether a private address may be reached. */
export function ConsentDialog() {
  const question = consentQuestion(useEditor()).value;
  if (!question) return null;
  const { addresses, answer } = question;
  return (
    <Dialog title={`Allow ${addresses.join(", ")}?`} onClose={() => answer(false)}>
      <div class="dialog-body">
        <p>That is on the machine or the private network of Centina's server. {WHAT_IT_MEANS}</p>
        <p class="hint">It stays allowed until you remove it under “Allowed addresses…”.</p>
      </div>
      <footer>
        <Button onClick={() => answer(false)}>Cancel</Button>
        <Button kind="primary" onClick={() => answer(true)}>
          Allow
        </Button>
      </footer>
    </Dialog>
  );
}

/** Lists the private addresses that are allowed, and adds and removes them. */
export function AddressesDialog() {
  return isListingAddresses(useEditor()).value ? <Addresses /> : null;
}

function Addresses() {
  const editor = useEditor();
  const [version, setVersion] = useState(0);
  const [typed, setTyped] = useState("");
  const [problem, setProblem] = useState("");
  const allowed = useToolResult("list_allowed_addresses", {}, version, 0);
  const change = async (tool: "allow_address" | "revoke_address", address: string) => {
    const isDone = !!(await editor.read(tool, { address }));
    setProblem(isDone ? "" : lastProblem(editor));
    setVersion((old) => old + 1);
    return isDone;
  };
  const onSubmit = async (event: SubmitEvent) => {
    event.preventDefault();
    if (await change("allow_address", typed)) setTyped("");
  };
  const close = () => {
    isListingAddresses(editor).value = false;
  };
  return (
    <Dialog title="Allowed addresses" onClose={close}>
      <div class="dialog-body">
        <p class="hint">A private address has to be allowed before it is captured. {WHAT_IT_MEANS}</p>
        {allowed?.addresses.map((address) => (
          <div key={address} class="capture-step">
            <span class="grow">{address}</span>
            <IconButton icon="minus" label={`Remove ${address}`} onClick={() => change("revoke_address", address)} />
          </div>
        ))}
        {allowed?.bySetting.map((host) => (
          <p key={host}>
            {host} <span class="hint">by the server's settings</span>
          </p>
        ))}
        <form class="capture-step" onSubmit={onSubmit}>
          <div class="field grow">
            <input
              class="input"
              aria-label="Address"
              placeholder="localhost:5173"
              autocomplete="off"
              required
              data-autofocus
              value={typed}
              onInput={({ currentTarget }) => setTyped(currentTarget.value)}
            />
          </div>
          <button type="submit" class="button primary">
            Allow
          </button>
        </form>
        <output class="problem">{problem}</output>
      </div>
    </Dialog>
  );
}
