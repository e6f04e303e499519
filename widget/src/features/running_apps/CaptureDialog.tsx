import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useEditor } from "../../editor/panels/context";
import { Button, IconButton } from "../../editor/panels/controls/Button";
import { Dialog } from "../../editor/panels/controls/Dialog";
import { titled } from "../../editor/panels/controls/fields";
import { Icon } from "../../editor/panels/controls/Icon";
import type { CapturePage, Step } from "../../generated/tools";
import { asNewFrame, capture, captureForm, takesText } from "./capturing";

const ACTIONS: readonly Step["action"][] = ["click", "type", "hover", "scroll", "press", "select", "wait"];
const VALUES: Partial<Record<Step["action"], string>> = {
  type: "Text",
  press: "Key",
  select: "Option",
  scroll: "Pixels",
  wait: "ms",
};

/** The dialog with the options of a capture. */
export function CaptureDialog() {
  const start = captureForm(useEditor()).value;
  return start && <Form start={start} />;
}

function Form({ start }: { start: CapturePage }) {
  const editor = useEditor();
  const [request, setRequest] = useState(start);
  const set = (change: Partial<CapturePage>) => setRequest((old) => ({ ...old, ...change }));
  const steps = request.steps ?? [];
  const close = () => {
    captureForm(editor).value = null;
  };
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    close();
    const isSamePage = request.key && request.url === start.url;
    void capture(editor, isSamePage ? request : asNewFrame(editor, request));
  };
  const text = (name: "url" | "waitFor" | "selector") => ({
    class: "input",
    autocomplete: "off",
    spellcheck: false,
    value: request[name] ?? "",
    onInput: ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
      set({ [name]: currentTarget.value || undefined }),
  });
  const side = (name: "width" | "height") => ({
    class: "input",
    min: 1,
    max: 8192,
    value: request[name] ?? "",
    onInput: ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
      set({ [name]: currentTarget.valueAsNumber || undefined }),
  });
  return (
    <Dialog title="Capture a running page" onClose={close}>
      <form class="dialog-body capture-form" onSubmit={onSubmit}>
        <Field label="Address">
          <input {...text("url")} required placeholder="localhost:5173" data-autofocus />
        </Field>
        <div class="capture-row">
          <Field label="Width">
            <input type="number" {...side("width")} placeholder="1280" />
          </Field>
          <Field label="Height">
            <input type="number" {...side("height")} placeholder="800" />
          </Field>
          <Field label="Colour scheme" isSelect>
            <select
              class="input"
              value={request.colorScheme ?? "light"}
              onChange={({ currentTarget }) => set({ colorScheme: currentTarget.value as "light" | "dark" })}
            >
              <option value="light">Light</option>
              <option value="dark">Dark</option>
            </select>
          </Field>
        </div>
        <div class="capture-row">
          <Field label="Wait for">
            <input {...text("waitFor")} placeholder="Words or a selector" />
          </Field>
          <Field label="Only this element">
            <input {...text("selector")} placeholder="A selector" />
          </Field>
        </div>
        {steps.map((step, at) => (
          <StepRow
            key={at}
            number={at + 1}
            step={step}
            isSecret={start.steps?.[at]?.action === "type" && start.steps[at].text == null}
            onChange={(changed) => set({ steps: changed ? steps.with(at, changed) : steps.toSpliced(at, 1) })}
          />
        ))}
        <div class="capture-buttons">
          <Button icon="plus" repeats onClick={() => set({ steps: [...steps, { action: "click" }] })}>
            Add a step
          </Button>
          <button type="submit" class="button primary">
            Capture
          </button>
        </div>
      </form>
    </Dialog>
  );
}

function Field({ label, isSelect, children }: { label: string; isSelect?: boolean; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is its child
    <label>
      <span class="hint">{label}</span>
      <span class={isSelect ? "field select" : "field"}>
        {children}
        {isSelect && <Icon name="chevronDown" />}
      </span>
    </label>
  );
}

interface StepRowProps {
  number: number;
  step: Step;
  isSecret: boolean;
  /** Gets nothing when the step is removed. */
  onChange(step?: Step): void;
}

function StepRow({ number, step, isSecret, onChange }: StepRowProps) {
  const { action, selector } = step;
  const valueName = VALUES[action];
  const field = takesText(step) ? "text" : action === "wait" ? "ms" : "y";
  const typedValue = ({ value, valueAsNumber }: HTMLInputElement) =>
    field === "text" ? value : value ? valueAsNumber : undefined;
  return (
    <fieldset class="capture-step" aria-label={`Step ${number}`}>
      <div class="field select">
        <select
          class="input"
          aria-label="Action"
          value={action}
          onChange={({ currentTarget }) => onChange({ action: currentTarget.value as Step["action"], selector })}
        >
          {ACTIONS.map((each) => (
            <option key={each} value={each}>
              {titled(each)}
            </option>
          ))}
        </select>
        <Icon name="chevronDown" />
      </div>
      <div class="field grow">
        <input
          class="input"
          aria-label="Element"
          placeholder="Words or a selector"
          required={["click", "hover", "select"].includes(action)}
          value={selector ?? ""}
          onInput={({ currentTarget }) => onChange({ ...step, selector: currentTarget.value || undefined })}
        />
      </div>
      {valueName && (
        <div class="field">
          <input
            class="input"
            {...(field !== "text" ? { type: "number" } : isSecret ? { type: "password" } : { type: "text" })}
            aria-label={valueName}
            placeholder={isSecret ? "Password" : valueName}
            autocomplete="off"
            required={field === "text" || !selector}
            value={step[field] ?? ""}
            onInput={({ currentTarget }) => onChange({ ...step, [field]: typedValue(currentTarget) })}
          />
        </div>
      )}
      <IconButton icon="minus" label={`Remove step ${number}`} onClick={() => onChange()} />
    </fieldset>
  );
}
