// The inspector's section for instances, and for the layers in them.
import type { NodeInfo, PropInfo } from "../../../generated/replies";
import { actionById } from "../../actions/table";
import type { ToolCall } from "../../calls";
import type { Editor } from "../../editor";
import { instanceOf, isDerived, layersOf, slotsOf } from "../../slots";
import { useEditor } from "../context";
import { Button, IconButton, PlainButton } from "../controls/Button";
import { common, MIXED } from "../controls/bound";
import { Icon } from "../controls/Icon";
import { Popover, useAnchor } from "../controls/Popover";
import { Line, Section } from "../inspector/Section";
import type { Subject } from "../inspector/subject";
import { useToolResult } from "../useToolResult";
import { ComponentChoices, ComponentField } from "./ComponentPicker";
import { propsOf, useComponents } from "./catalog";
import { insertComponent } from "./inserting";
import { PropField, PropLine, type PropValue } from "./PropField";

/** The props of further nested instances are reached by selecting them. */
const MAX_NESTED = 12;

const isShown = ({ tree }: Editor, id: string) => !tree.lineage(id).some((each) => tree.node(each)?.hidden);

export const isOfInstances = (subject: Subject): boolean =>
  subject.every(({ id, componentId }) => componentId || isDerived(id));

export function InstanceSection({ subject }: { subject: Subject }) {
  const { editor } = subject;
  const nodes = subject.nodes.value;
  const areInstances = subject.every(({ componentId }) => componentId);
  const mainId = common(nodes.map(({ componentId }) => componentId));
  const main = useComponents()?.find(({ id }) => id === mainId);
  const ids = nodes.map(({ id }) => id);
  const swap = (componentId: string) =>
    subject.write(
      () => ({}),
      undefined,
      () => ({ tool: "swap_instance", args: { ids, componentId } }),
    );
  const run = (id: string) => () => actionById(id).run(editor);
  const reset = () => {
    const instances = nodes
      .filter(({ id }) => !isDerived(id))
      .map(({ id, componentId }) => {
        const names = Object.keys(propsOf(editor, componentId));
        return { id, props: Object.fromEntries(names.map((name) => [name, null])) };
      });
    const ofProps: ToolCall[] = instances.length ? [{ tool: "set_props", args: { instances } }] : [];
    return editor.callAll([{ tool: "reset_instance", args: { ids } }, ...ofProps], subject.callOptions());
  };
  const owners = [...new Set(ids.map(instanceOf))];
  return (
    <Section title="Instance">
      {areInstances ? (
        <>
          <Line>
            <ComponentField label="Swap component" value={mainId} onChoose={swap} />
            <IconButton
              icon="locate"
              label="Go to the main component"
              disabled={mainId === MIXED || !!main?.library}
              onClick={run("go-to-main")}
            />
          </Line>
          {main?.description && <p class="hint">{main.description}</p>}
          {main?.library && <p class="hint">From the library {main.library}. Edit its main there.</p>}
          <AllProps subject={subject} />
        </>
      ) : (
        <>
          {ids.length === 1 && editor.tree.node(ids[0] as string)?.slot && <SlotLine id={ids[0] as string} />}
          <Button icon="diamond" onClick={() => editor.select(owners)}>
            Select the instance
          </Button>
        </>
      )}
      <div class="pair">
        <Button icon="rotateCcw" onClick={reset}>
          Reset
        </Button>
        <Button icon="unlink" disabled={ids.some(isDerived)} onClick={run("detach-instance")}>
          Detach
        </Button>
      </div>
    </Section>
  );
}

/** The props that all of some instances have, with the options that they share. */
function sharedProps(editor: Editor, nodes: readonly NodeInfo[]): [string, PropInfo][] {
  const lists = nodes.map(({ componentId }) => propsOf(editor, componentId));
  return Object.entries(lists[0] ?? {})
    .filter(([name, { type }]) => lists.every((list) => list[name]?.type === type))
    .map(([name, prop]): [string, PropInfo] => {
      const options = prop.options?.filter((option) => lists.every((list) => list[name]?.options?.includes(option)));
      return [name, { ...prop, options }];
    });
}

const setProps = (nodes: readonly NodeInfo[], name: string, value: PropValue | null): ToolCall<"set_props"> => ({
  tool: "set_props",
  args: { instances: nodes.map(({ id }) => ({ id, props: { [name]: value } })) },
});

/** The props of the selected instances, and then of the visible ones that their main nests in them. */
function AllProps({ subject }: { subject: Subject }) {
  const { editor } = subject;
  const { tree } = editor;
  const nodes = subject.nodes.value;
  const first = nodes[0]?.id ?? "";
  const isShownInstance = (id: string) => tree.behaviour(id).component === "instance" && isShown(editor, id);
  const hasProps = (id: string) => {
    const main = editor.picture.fieldsOf(id)?.componentId;
    return !main || Object.keys(propsOf(editor, main)).length > 0;
  };
  const nested = layersOf(tree, first)
    .filter((layer) => isShownInstance(layer) && hasProps(layer))
    .map((layer) => nodes.map(({ id }) => id + layer.slice(first.length)))
    .filter((ids) => ids.every((id) => tree.has(id)))
    .slice(0, MAX_NESTED);
  if (nested.length || nodes.some(({ id }) => isDerived(id))) return <WithNested subject={subject} nested={nested} />;
  return <SelectedProps subject={subject} />;
}

function SelectedProps({ subject, overridden }: { subject: Subject; overridden?: ReadonlySet<string> }) {
  const nodes = subject.nodes.value;
  const set = (name: string, value: PropValue | null) => {
    const shown = (node: NodeInfo) => value ?? propsOf(subject.editor, node.componentId)[name]?.default ?? "";
    subject.write(
      (node) => ({ props: { ...node.props, [name]: shown(node) } }),
      undefined,
      () => setProps(nodes, name, value),
    );
  };
  const slots = nodes.length === 1 ? slotsOf(subject.editor.tree, nodes[0]?.id ?? "") : [];
  return (
    <>
      <PropLines nodes={nodes} overridden={overridden} onSet={set} />
      {slots.map((id) => (
        <SlotLine key={id} id={id} />
      ))}
    </>
  );
}

function WithNested({ subject, nested }: { subject: Subject; nested: string[][] }) {
  const { editor } = subject;
  const owners = subject.nodes.value.map(({ id }) => instanceOf(id));
  const ids = [...new Set([...owners, ...nested.flat()])];
  const read = useToolResult("get_node_info", { ids }, editor.version.value, 30)?.nodes;
  const describe = (id: string) =>
    (editor.picture.isHostAway.value && editor.picture.describe(id)) || read?.find((node) => node.id === id) || [];
  const overrides = read?.flatMap((node) => node.overrides ?? []) ?? [];
  const overridden = new Set(overrides.map(({ id, field }) => `${id} ${field}`));
  const section = (members: string[]) => {
    const nodes = members.flatMap(describe);
    const [node] = nodes;
    // A prop that the outer main hands on is set there.
    const isOwn = (name: string) => !node?.fromProp?.[`props.${name}`];
    if (!node || nodes.length < members.length || !sharedProps(editor, nodes).some(([name]) => isOwn(name)))
      return null;
    const set = (name: string, value: PropValue | null) => editor.callAll([setProps(nodes, name, value)]);
    return (
      <fieldset key={node.id} class="nested-props rows" aria-label={`Props of ${node.name}`}>
        <PlainButton class="nested-name" aria-label={`Select ${node.name}`} onClick={() => editor.select(members)}>
          <Icon name="diamond" />
          <span class="grow">{node.name}</span>
        </PlainButton>
        <PropLines nodes={nodes} overridden={overridden} shows={isOwn} onSet={set} />
      </fieldset>
    );
  };
  return (
    <>
      <SelectedProps subject={subject} overridden={overridden} />
      {nested.map(section)}
    </>
  );
}

interface PropLinesProps {
  nodes: readonly NodeInfo[];
  /** The id and the field of each override. A nested instance's default is whatever its main gives it. */
  overridden?: ReadonlySet<string>;
  shows?(name: string): boolean;
  onSet(name: string, value: PropValue | null): unknown;
}

function PropLines({ nodes, overridden, shows = () => true, onSet }: PropLinesProps) {
  const editor = useEditor();
  const line = ([name, prop]: [string, PropInfo]) => {
    const defaults = nodes.map(({ componentId }) => propsOf(editor, componentId)[name]?.default ?? "");
    const values = nodes.map((node, at) => (node.props?.[name] ?? defaults[at]) as PropValue);
    const isSet = ({ id }: NodeInfo, at: number) =>
      isDerived(id) ? overridden?.has(`${id} props.${name}`) : values[at] !== defaults[at];
    const reset = ({ currentTarget }: Event) => {
      // The button goes with the value.
      (currentTarget as Element).parentElement?.querySelector<HTMLElement>("input, textarea, select, button")?.focus();
      return onSet(name, null);
    };
    return (
      <PropLine key={name} name={name}>
        <PropField label={name} prop={prop} values={values} onChange={(value) => onSet(name, value)} />
        {nodes.some(isSet) && <IconButton icon="rotateCcw" label={`Reset ${name}`} onClick={reset} />}
      </PropLine>
    );
  };
  const listed = sharedProps(editor, nodes).filter(([name]) => shows(name));
  return <>{listed.map(line)}</>;
}

/** A slot, with what is in it and a way to add a component. */
function SlotLine({ id }: { id: string }) {
  const editor = useEditor();
  const { anchor, toggle, close } = useAnchor();
  editor.version.value;
  const name = slotLabel(editor.tree.node(id)?.slot ?? "");
  const content = editor.tree.children(id).filter((child) => !isDerived(child));
  const held = content.length > 1 ? `${content.length} layers` : (editor.tree.node(content[0] ?? "")?.name ?? "Empty");
  // A prop can hide a slot, and then nothing that is put in it shows.
  const summary = isShown(editor, id) ? held : `Hidden: ${held}`;
  const add = (componentId: string) => {
    close();
    void insertComponent(editor, componentId, id);
  };
  return (
    <PropLine name={name}>
      <PlainButton
        class="field component-field"
        aria-label={`Select ${name}: ${summary}`}
        onClick={() => editor.select([id])}
      >
        <Icon name="squareDashed" />
        <span class={content.length ? "grow" : "grow hint"} data-tip={summary}>
          {summary}
        </span>
      </PlainButton>
      <IconButton icon="plus" label={`Add a component to ${name}`} expanded={!!anchor} onClick={toggle} />
      {anchor && (
        <Popover anchor={anchor} label={`Add to ${name}`} class="component-choices" onClose={close}>
          <ComponentChoices onChoose={add} />
        </Popover>
      )}
    </PropLine>
  );
}

/** What a person calls a slot. */
export const slotLabel = (name: string): string => (name === "default" ? "Slot" : name);
