import { useEffect, useState } from "preact/hooks";
import { IconButton } from "../../editor/panels/controls/Button";
import { single } from "../../editor/panels/controls/bound";
import { TextField } from "../../editor/panels/controls/fields";
import { Labelled, Line, Section } from "../../editor/panels/inspector/Section";
import type { Subject } from "../../editor/panels/inspector/subject";
import type { NodeInfo } from "../../generated/replies";

type Link = NonNullable<NodeInfo["componentLink"]>;
type Renamed = NonNullable<Link["props"]>[string];

/** What a person types for a prop that the team's component does not take. */
const LEFT_OUT = "-";

/** Whether one main is selected, or one instance. A library's main is reached only through its instances. */
export function isOneComponent(subject: Subject): boolean {
  return subject.nodes.value.length === 1 && subject.every((node) => node.componentKey || node.componentId);
}

/** The selected main, or the main of the selected instance. */
function useMain(subject: Subject): NodeInfo | undefined {
  const [node] = subject.nodes.value;
  const [read, setRead] = useState<NodeInfo>();
  useEffect(() => {
    if (!node?.componentId) return;
    let isCurrent = true;
    subject.editor.read("get_node_info", { ids: [node.componentId] }, { quiet: true }).then((reply) => {
      if (isCurrent) setRead(reply?.nodes[0]);
    });
    return () => {
      isCurrent = false;
    };
  }, [subject, node]);
  if (!node?.componentId) return node;
  return read?.id === node.componentId ? read : undefined;
}

function shown(renamed: Renamed | undefined): string | undefined {
  if (renamed === "") return LEFT_OUT;
  return typeof renamed === "object" ? renamed.name : renamed;
}

/** A prop's new name in code. The names of its options stay. */
function withName(old: Renamed | undefined, typed: string | undefined): Renamed | undefined {
  if (typed === LEFT_OUT) return "";
  return old && typeof old === "object" ? { ...old, name: typed } : typed;
}

/** The inspector's section that makes exported code import the team's own component. */
export function CodeLinkSection({ subject }: { subject: Subject }) {
  const main = useMain(subject);
  if (!main) return null;
  const link = main.componentOwnLink ?? main.componentLink;
  const slots = Array.isArray(main.slots) ? main.slots.map((slot) => (slot === "default" ? "children" : slot)) : [];
  const names = [...Object.keys(main.props ?? {}), ...slots];
  const write = (change: Partial<Link>) => {
    const { importFrom = null, name, props = {} } = { ...link, ...change };
    const current = Object.entries(props).filter(([prop, theirs]) => names.includes(prop) && theirs !== undefined);
    subject.editor.call("link_component", { nodeId: main.id, importFrom, name, props: Object.fromEntries(current) });
  };
  const rename = (prop: string, typed: string | undefined) =>
    write({ props: { ...link?.props, [prop]: withName(link?.props?.[prop], typed) as Renamed } });
  const unlink = <IconButton icon="minus" label="Unlink from code" onClick={() => write({ importFrom: undefined })} />;
  return (
    <Section title="In code" buttons={link && unlink}>
      <Line>
        <TextField
          label="Import from"
          prefix="From"
          placeholder="@acme/ui"
          bound={single(link?.importFrom, (importFrom) => write({ importFrom }))}
        />
      </Line>
      {link && (
        <>
          <Labelled label="Name">
            <TextField
              label="Name in code"
              placeholder="The same"
              bound={single(link.name, (name) => write({ name }))}
            />
          </Labelled>
          {names.map((prop) => (
            <Labelled key={prop} label={prop}>
              <TextField
                label={`${prop} in code`}
                placeholder={prop}
                bound={single(shown(link.props?.[prop]), (typed) => rename(prop, typed))}
              />
            </Labelled>
          ))}
        </>
      )}
      <p class="hint">
        {link
          ? `Exports import this for every “${main.name}”. Type “${LEFT_OUT}” to leave a prop out.`
          : `Name a module, and exports import your own “${main.name}” from it.`}
      </p>
    </Section>
  );
}
