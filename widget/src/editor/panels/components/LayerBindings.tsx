// The inspector's section that makes a layer of a main follow props, or makes it a slot.
import { useState } from "preact/hooks";
import type { NodeInfo, PropInfo } from "../../../generated/replies";
import { actionById } from "../../actions/table";
import type { Editor } from "../../editor";
import { behaviourOf } from "../../nodes";
import { isDerived } from "../../slots";
import { IconButton } from "../controls/Button";
import { single } from "../controls/bound";
import { Checkbox, Select } from "../controls/fields";
import { Input } from "../controls/Input";
import { ask } from "../controls/Question";
import { Section } from "../inspector/Section";
import type { Subject } from "../inspector/subject";
import { canBeSlot } from "./actions";
import { type Props, propsOf, useComponents } from "./catalog";
import { askForProp } from "./MainProps";
import { commonMain, isLive } from "./mains";
import { PropLine } from "./PropField";

type Choice = readonly [binding: string, label: string];

/** A field of a layer that can follow a prop. */
interface Target {
  field: string;
  label: string;
  choices: Choice[];
  /** The prop that "New prop…" makes. */
  fresh: Pick<PropInfo, "type"> & Partial<PropInfo>;
}

/** No prop's name starts with a sign. */
const NEW_PROP = "+";

function named(props: Props, fits: (prop: PropInfo) => unknown): Choice[] {
  return Object.entries(props).flatMap(([name, prop]): Choice[] => (fits(prop) ? [[name, name]] : []));
}

/** The tests that give yes or no. */
function tests(props: Props): Choice[] {
  return Object.entries(props).flatMap(([name, { type, options = [] }]): Choice[] => {
    if (type === "switch")
      return [
        [name, `${name} is on`],
        [`!${name}`, `${name} is off`],
      ];
    return options.flatMap((option): Choice[] => [
      [`${name}=${option}`, `${name} is ${option}`],
      [`!${name}=${option}`, `${name} is not ${option}`],
    ]);
  });
}

const isWords = ({ type }: PropInfo) => type === "text" || type === "choice";
const attributeChoices = (props: Props) => [
  ...named(props, (prop) => isWords(prop) || prop.type === "image"),
  ...tests(props),
];

function targetsOf(editor: Editor, node: NodeInfo, main: string): Target[] {
  const props = propsOf(editor, main);
  const targets: Target[] = [];
  const add = (field: string, label: string, choices: Choice[], fresh: Target["fresh"]) =>
    targets.some((target) => target.field === field) || targets.push({ field, label, choices, fresh });
  const images = named(props, ({ type }) => type === "image");
  if (node.componentId) {
    add(
      "component",
      "Component",
      named(props, ({ type }) => type === "swap"),
      { type: "swap" },
    );
    for (const [name, inner] of Object.entries(propsOf(editor, node.componentId))) {
      const fits = ({ type, options = [] }: PropInfo) =>
        type === inner.type && options.every((option) => inner.options?.includes(option));
      const shown = (node.props?.[name] ?? inner.default) as string | boolean;
      const fresh = { ...inner, default: inner.type === "swap" ? undefined : shown };
      add(`props.${name}`, name, inner.type === "switch" ? tests(props) : named(props, fits), fresh);
    }
  } else if (behaviourOf(node).isText) add("text", "Words", named(props, isWords), { type: "text" });
  else if (node.tag === "input") add("attrs.value", "Value", named(props, isWords), { type: "text" });
  else if (behaviourOf(node).media?.isPicture) add("attrs.src", "Picture", images, { type: "image" });
  else if (images.length || node.style?.fills?.some(({ type }) => type === "image")) {
    add("style.fills", "Picture", images, { type: "image" });
  }
  if (node.id !== main) {
    const filled = named(props, ({ type }) => type === "text" || type === "image");
    const whenFilled = filled.map(([name]): Choice => [name, `${name} is not empty`]);
    add("visible", "Visible if", [...tests(props), ...whenFilled], { type: "switch" });
  }
  for (const field of Object.keys(node.fromProp ?? {})) {
    add(field, field.replace(/^attrs\./, ""), attributeChoices(props), { type: "text" });
  }
  return targets;
}

/** A name for a new prop, from that of its layer. */
function suggestedName(node: NodeInfo, { field, label }: Target): string {
  if (/^(props|attrs)\./.test(field) && field !== "attrs.src") return label;
  const words = node.name.toLowerCase().match(/\p{L}[\p{L}\d]*/gu) ?? [];
  return [...(field === "visible" ? ["show"] : []), ...words.slice(0, 3)].join(" ");
}

export function LayerBindings({ subject }: { subject: Subject }) {
  const [node, ...others] = subject.nodes.value;
  const main = node && !others.length && !isDerived(node.id) && commonMain(subject.editor, [node.id]);
  return main ? <Bindings editor={subject.editor} node={node} main={main} /> : null;
}

function Bindings({ editor, node, main }: { editor: Editor; node: NodeInfo; main: string }) {
  useComponents();
  const [, redraw] = useState({});
  const nodeId = node.id;
  const bind = (field: string, prop: string | null) => editor.call("bind_prop", { nodeId, field, prop });
  const bindToNew = (target: Target) => {
    const { field, fresh } = target;
    const isUsual = !field.startsWith("props.") && (!field.startsWith("attrs.") || /^attrs\.(src|value)$/.test(field));
    const add = ({ name }: { name: string }) => {
      if (isUsual) return editor.call("add_prop", { nodeId, name, type: fresh.type, bind: true });
      const shown = fresh.default ?? node.attrs?.[field.replace(/^attrs\./, "")];
      return editor.callAll([
        { tool: "add_prop", args: { nodeId, name, ...fresh, default: shown } },
        { tool: "bind_prop", args: { nodeId, field, prop: name } },
      ]);
    };
    askForProp(editor, fresh.type, suggestedName(node, target), add, !fresh.options);
  };
  const line = (target: Target) => {
    const { field, label, choices } = target;
    const choose = (binding?: string) => {
      if (binding !== NEW_PROP) return bind(field, binding ?? null);
      // The list goes back to its value, which is unchanged until the prop is made.
      redraw({});
      return bindToNew(target);
    };
    const binding = node.fromProp?.[field];
    return (
      <PropLine key={field} name={label}>
        <div class={binding ? "binding bound" : "binding"}>
          <Select
            label={`Prop for ${label.toLowerCase()}`}
            unset={field === "visible" ? "Always" : "No prop"}
            options={[...choices, [NEW_PROP, "New prop…"]]}
            bound={single(binding, choose)}
          />
        </div>
      </PropLine>
    );
  };
  const forAttributes = attributeChoices(propsOf(editor, main));
  const askForAttribute = () =>
    ask(editor, {
      title: "Bind an attribute",
      hint: "A switch or a test adds and removes the attribute. Any other prop gives its value.",
      fields: [
        { label: "Attribute", placeholder: "href, disabled, aria-label" },
        { label: "Prop", options: forAttributes },
      ],
      confirm: "Bind",
      submit: ([name, prop = ""]) => bind(`attrs.${name}`, prop),
    });
  const canBindAttribute = !node.componentId && forAttributes.length > 0;
  const targets = targetsOf(editor, node, main);
  if (!targets.length && !canBindAttribute) return null;
  const button = canBindAttribute && (
    <IconButton icon="plus" label="Bind an attribute" disabled={!isLive(editor)} onClick={askForAttribute} />
  );
  return (
    <Section title="From props" buttons={button}>
      {(targets.length > 0 || canBeSlot(editor, nodeId)) && (
        <fieldset class="rows" aria-label="Bindings to props" disabled={!isLive(editor)}>
          {targets.map(line)}
          {canBeSlot(editor, nodeId) && <SlotFields editor={editor} id={nodeId} />}
        </fieldset>
      )}
    </Section>
  );
}

function SlotFields({ editor, id }: { editor: Editor; id: string }) {
  const name = editor.tree.node(id)?.slot;
  const setName = (name: string | null) => editor.call("set_slot", { nodeId: id, name });
  const toggle = (isOn?: boolean) => (isOn ? actionById("make-slot").run(editor) : setName(null));
  return (
    <>
      <Checkbox label="Slot: instances put layers in it" bound={single(!!name, toggle)} />
      {name && (
        <PropLine name="Slot name">
          <div class="field">
            <Input label="Slot name" value={name} onCommit={(text) => setName(text.trim() || "default")} />
          </div>
        </PropLine>
      )}
    </>
  );
}
