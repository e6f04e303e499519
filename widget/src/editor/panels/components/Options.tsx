// Chooses the option that a main shows, and says in the inspector where edits go and what differs there.
import { useState } from "preact/hooks";
import { actionById } from "../../actions/table";
import type { Editor } from "../../editor";
import { Button, IconButton, PlainButton } from "../controls/Button";
import { titled } from "../controls/fields";
import { Icon } from "../controls/Icon";
import { labelOf, sectionOf } from "../inspector/fieldNames";
import { Section } from "../inspector/Section";
import type { Subject } from "../inspector/subject";
import { propsOf } from "./catalog";
import {
  canChangeMain,
  commonMain,
  differingFields,
  differingLayers,
  hasOptions,
  isLive,
  optionsLabel,
  showOptions,
} from "./mains";
import { PropField, PropLine, type PropValue } from "./PropField";

const mainOf = ({ editor, nodes }: Subject) =>
  commonMain(
    editor,
    nodes.value.map(({ id }) => id),
  );

/** The cell of a grid of options, if the node is its instance or a layer of that. */
function cellAround({ tree }: Editor, id: string): string | undefined {
  const isSample = (each: string) =>
    tree.behaviour(each).component === "instance" && tree.node(tree.parent(each))?.optionGrid;
  const sample = tree.lineage(id).find(isSample);
  return sample && (id === sample || id.startsWith(`${sample}~`)) ? tree.parent(sample) : undefined;
}

/** Stays at the top of the inspector while edits go to an option. */
export function EditedOption({ subject }: { subject: Subject }) {
  const { editor } = subject;
  const { tree } = editor;
  const main = mainOf(subject);
  const ids = subject.nodes.value.map(({ id }) => id);
  const inMains = ids.map((id) => tree.node(commonMain(editor, [id]) ?? "")?.shows);
  const inCells = ids.map((id) => tree.node(cellAround(editor, id) ?? "")?.name);
  const labels = [...new Set(ids.flatMap((_, at) => inCells[at] ?? (inMains[at] ? optionsLabel(inMains[at]) : [])))];
  if (!labels.length) return null;
  const done = () => {
    editor.focus();
    return main && showOptions(editor, main);
  };
  return (
    <div class="edited-option">
      <Icon name="pencil" />
      <p role="status">
        Editing <b>{labels.join(" and ")}</b>
        {inCells.some(Boolean) && " of the main"}
      </p>
      {main && (
        <Button disabled={!canChangeMain(editor, main)} onClick={done}>
          Done
        </Button>
      )}
    </div>
  );
}

/** The section that chooses the combination to show and edit, and lists the layers that differ in it. */
export function OptionsSection({ subject }: { subject: Subject }) {
  const { editor } = subject;
  const main = mainOf(subject) ?? "";
  // A second choice builds on the first, even before that has its answer.
  const [sent, setSent] = useState<Record<string, PropValue> | undefined>(undefined);
  const varied = Object.entries(propsOf(editor, main)).filter(([, prop]) => hasOptions(prop));
  if (!varied.length) return null;
  const { shows, condition } = editor.tree.node(main) ?? {};
  const chosen = sent ?? shows ?? {};
  const show = async (name: string, value: PropValue) => {
    const next = { ...chosen, [name]: value };
    setSent(next);
    await showOptions(editor, main, next);
    setSent((now) => (now === next ? undefined : now));
  };
  const grid = (
    <IconButton
      icon="layoutGrid"
      label="Show all options"
      disabled={!canChangeMain(editor, main)}
      onClick={() => actionById("show-option-grid").run(editor)}
    />
  );
  const hint = isLive(editor)
    ? "Edits go to every option. Choose one to give it its own look."
    : "Another option can be shown when the connection is back.";
  return (
    <Section title="Option to edit" buttons={grid}>
      <fieldset class="rows" aria-label="Shown options" disabled={!canChangeMain(editor, main)}>
        {varied.map(([name, prop]) => (
          <PropLine key={name} name={name}>
            <PropField
              label={`Show ${name}`}
              prop={prop}
              values={[chosen[name] ?? prop.default]}
              onChange={(value) => show(name, value)}
            />
          </PropLine>
        ))}
      </fieldset>
      {(!condition || !isLive(editor)) && <p class="hint">{hint}</p>}
      {condition && <Differences subject={subject} main={main} />}
    </Section>
  );
}

/** What a person calls a difference. On a nested instance, it can be one of that instance's overrides or props. */
function differenceLabel(field: string): string {
  const inner = field.replace(/^(overrides|resets)\.[^:]*:/, "");
  return inner.startsWith("props.") ? titled(inner.slice("props.".length)) : labelOf(inner);
}

/** A text's formatting differs along with its words, and is reset with them. */
const listedFields = (fields: string[]) => fields.filter((field) => field !== "runs" || !fields.includes("text"));

function Differences({ subject, main }: { subject: Subject; main: string }) {
  const { editor } = subject;
  const layers = differingLayers(editor, main);
  if (!layers.length) return <p class="hint">Nothing differs here yet. Change any layer as usual.</p>;
  const reset = () => editor.call("reset_option", { ids: [main] }, subject.callOptions());
  const line = (id: string) => {
    const name = editor.tree.node(id)?.name;
    const labels = [...new Set(listedFields(differingFields(editor, id)).map(differenceLabel))].join(", ");
    return (
      <li key={id}>
        <PlainButton class="grow" data-tip={labels} onClick={() => editor.select([id])}>
          <b>{name}</b> {labels}
        </PlainButton>
      </li>
    );
  };
  return (
    <>
      <ul class="held-values of-option" aria-label="Layers that differ">
        {layers.map(line)}
      </ul>
      <OptionValues subject={subject} />
      <Button icon="rotateCcw" disabled={editor.tree.isLocked(main)} onClick={reset}>
        Reset this option
      </Button>
    </>
  );
}

/** Lists the fields of a section that the shown option sets, each with a reset. With no section, those that have none. */
export function OptionValues({ subject, section }: { subject: Subject; section?: string }) {
  const { editor } = subject;
  editor.version.value;
  const holders = new Map<string, string[]>();
  for (const { id } of subject.nodes.value) {
    for (const field of listedFields(differingFields(editor, id))) {
      const shownIn = sectionOf(field.replace(/^overrides\.:/, ""));
      if (shownIn === section) holders.set(field, [...(holders.get(field) ?? []), id]);
    }
  }
  if (!holders.size) return null;
  return (
    <ul class="held-values of-option" aria-label="Values of this option">
      {[...holders].map(([field, ids]) => (
        <li key={field}>
          <span class="grow">{differenceLabel(field)} set in this option</span>
          <IconButton
            icon="rotateCcw"
            label={`Reset ${differenceLabel(field).toLowerCase()} in this option`}
            onClick={() => editor.call("reset_option", { ids, fields: [field], deep: false }, subject.callOptions())}
          />
        </li>
      ))}
    </ul>
  );
}
