// The inspector's section in which a main's props and their options are defined.
import { useRef, useState } from "preact/hooks";
import type { PropInfo } from "../../../generated/replies";
import type { Args } from "../../calls";
import type { Editor } from "../../editor";
import { useEditor } from "../context";
import { Button, IconButton } from "../controls/Button";
import { single } from "../controls/bound";
import { Select } from "../controls/fields";
import { Icon } from "../controls/Icon";
import { Input } from "../controls/Input";
import { MenuButton } from "../controls/MenuButton";
import { ask } from "../controls/Question";
import { Section } from "../inspector/Section";
import type { Subject } from "../inspector/subject";
import { propsOf, useComponents } from "./catalog";
import { isLive, showOptions } from "./mains";
import { PROP_TYPES, PropField, PropLine } from "./PropField";

type PropType = PropInfo["type"];
type PropChanges = Omit<Args<"update_prop">, "nodeId" | "prop">;

const TYPES = Object.keys(PROP_TYPES) as PropType[];

/** Asks for a new prop's name, and for a choice's options. `add` makes the prop. */
export function askForProp(
  editor: Editor,
  type: PropType,
  suggested: string,
  add: (prop: { name: string; type: PropType; options?: string[] }) => Promise<unknown>,
  asksForOptions = true,
): void {
  const optionsField = { label: "Options, with commas between", placeholder: "medium, small, large" };
  ask(editor, {
    title: `Add a prop: ${PROP_TYPES[type].label.toLowerCase()}`,
    hint: PROP_TYPES[type].hint,
    fields: [{ label: "Prop name", value: suggested }, ...(type === "choice" && asksForOptions ? [optionsField] : [])],
    confirm: "Add",
    submit: ([name = "", listed]) =>
      add({ name, type, options: listed?.split(",").flatMap((each) => each.trim() || []) }),
  });
}

export const isOneMain = ({ nodes }: Subject): boolean => nodes.value.length === 1 && !!nodes.value[0]?.componentKey;

export function MainProps({ subject }: { subject: Subject }) {
  const { editor } = subject;
  const main = subject.nodes.value[0]?.id ?? "";
  const components = useComponents();
  const props = Object.entries(propsOf(editor, main));
  /** The name of the prop that is open. While it is being renamed, both of its names. */
  const [opened, setOpened] = useState<readonly string[]>([]);
  const list = useRef<HTMLFieldSetElement>(null);
  const open = props.find(([name]) => opened.includes(name))?.[0];

  const update = async (prop: string, changes: PropChanges) => {
    const { name } = changes;
    const isNew = name && !props.some(([each]) => each === name);
    if (isNew) setOpened([prop, name]);
    const focused = list.current?.querySelector<HTMLElement>(":focus");
    const reply = await editor.call("update_prop", { nodeId: main, prop, ...changes });
    if (isNew) setOpened((now) => (now.includes(prop) ? [reply ? name : prop] : now));
    // An element loses the focus when it is moved among its siblings.
    if (changes.index !== undefined) requestAnimationFrame(() => focused?.focus());
    return reply;
  };
  const addItem = (type: PropType) => ({
    label: `${PROP_TYPES[type].label}…`,
    disabled: !isLive(editor),
    run: () => askForProp(editor, type, "", (prop) => editor.call("add_prop", { nodeId: main, ...prop })),
  });
  const summaryOf = ({ type, default: value, options }: PropInfo) => {
    if (type === "swap") return components?.find(({ id }) => id === value)?.name;
    if (type === "switch") return value ? "On" : "Off";
    return type === "image" ? "" : (options?.join(", ") ?? value);
  };
  const rowsOf = ([name, prop]: [string, PropInfo], index: number) => {
    const move = (by: number) => props[index + by] && update(name, { index: index + by });
    const onKeyDown = (event: KeyboardEvent) => {
      const by = event.altKey && { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!by) return;
      event.preventDefault();
      void move(by);
    };
    const remove = async () => {
      await editor.call("remove_prop", { nodeId: main, prop: name });
      list.current?.closest(".section")?.querySelector<HTMLElement>("button")?.focus();
    };
    const row = (
      <button
        key={`prop ${name}`}
        type="button"
        class="prop-row"
        aria-description={PROP_TYPES[prop.type].label}
        aria-expanded={name === open}
        onClick={() => setOpened(name === open ? [] : [name])}
        onKeyDown={onKeyDown}
      >
        <Icon name={PROP_TYPES[prop.type].icon} />
        <b>{name}</b>
        <span class="grow hint">{summaryOf(prop)}</span>
        <Icon name={name === open ? "chevronDown" : "chevronRight"} />
      </button>
    );
    if (name !== open) return [row];
    return [
      row,
      <fieldset key="details" class="prop-details rows" aria-label={`The prop ${name}`}>
        <Definition main={main} name={name} prop={prop} update={(changes) => update(name, changes)} />
        <div class="prop-buttons">
          <IconButton icon="arrowUp" label="Move the prop up" disabled={!index} onClick={() => move(-1)} />
          <IconButton
            icon="arrowDown"
            label="Move the prop down"
            disabled={!props[index + 1]}
            onClick={() => move(1)}
          />
          <span class="grow" />
          <Button icon="trash2" onClick={remove}>
            Remove prop
          </Button>
        </div>
      </fieldset>,
    ];
  };
  return (
    <Section title="Props" buttons={<MenuButton icon="plus" label="Add a prop" groups={() => [TYPES.map(addItem)]} />}>
      {!isLive(editor) && <p class="hint">Props can be changed when the connection is back.</p>}
      {props.length ? (
        <fieldset ref={list} class="prop-list" aria-label="Props of the component" disabled={!isLive(editor)}>
          {props.flatMap(rowsOf)}
        </fieldset>
      ) : (
        <p class="hint">Props are what each instance can set, such as its size, its words or an icon.</p>
      )}
    </Section>
  );
}

interface DefinitionProps {
  main: string;
  name: string;
  prop: PropInfo;
  update(changes: PropChanges): Promise<unknown>;
}

function Definition(props: DefinitionProps) {
  const { name, prop, update } = props;
  const types = TYPES.map((type) => [type, PROP_TYPES[type].label] as const);
  return (
    <>
      <PropLine name="Name">
        <div class="field">
          <Input
            label="Name of the prop"
            value={name}
            onCommit={(text) => text.trim() && update({ name: text.trim() })}
          />
        </div>
      </PropLine>
      <PropLine name="Type">
        <Select label="Type of the prop" options={types} bound={single(prop.type, (type) => update({ type }))} />
      </PropLine>
      <PropLine name="Default">
        <PropField
          label="Default"
          prop={prop}
          values={[prop.default]}
          onChange={(value) => update({ default: value })}
        />
      </PropLine>
      {prop.type === "choice" && <OptionList key={name} {...props} />}
    </>
  );
}

function OptionList({ main, name, prop, update }: DefinitionProps) {
  const editor = useEditor();
  // Each change sends the whole list, so the next must start from this one, even before its answer.
  const [sent, setSent] = useState<string[] | undefined>(undefined);
  const options = sent ?? prop.options ?? [];
  const change = async (next: string[], renameOptions?: Record<string, string>) => {
    setSent(next);
    await update({ options: next, renameOptions });
    setSent((now) => (now === next ? undefined : now));
  };
  const line = (option: string, index: number) => {
    const others = options.toSpliced(index, 1);
    const rename = (text: string) => text && change(others.toSpliced(index, 0, text), { [option]: text });
    const moveItem = (label: string, to: number) => ({
      label,
      disabled: !options[to],
      run: () => change(others.toSpliced(to, 0, option)),
    });
    const show = () => showOptions(editor, main, { ...editor.tree.node(main)?.shows, [name]: option });
    const groups = () => [
      [{ label: "Edit its look", run: show }],
      [moveItem(index === 1 ? "Move up, as the default" : "Move up", index - 1), moveItem("Move down", index + 1)],
      [{ label: "Remove", disabled: !others.length, run: () => change(others) }],
    ];
    return (
      <div key={index} class="line">
        <div class="field">
          <Input label={`Option ${index + 1}`} value={option} onCommit={(text) => rename(text.trim())} />
        </div>
        <MenuButton icon="ellipsis" label={`Menu of ${option}`} groups={groups} />
      </div>
    );
  };
  return (
    <>
      <span class="hint">Options</span>
      {options.map(line)}
      <div class="field">
        <span class="prefix">
          <Icon name="plus" />
        </span>
        <Input
          staysOpen
          label="Add an option"
          placeholder="Add an option"
          value=""
          onCommit={(text) => text.trim() && change([...options, text.trim()])}
        />
      </div>
    </>
  );
}
