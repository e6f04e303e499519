import { useId } from "preact/hooks";
import type { Variant } from "../../../generated/model";
import { IconButton } from "../controls/Button";
import { type Bound, property } from "../controls/bound";
import { Checkbox, TextField } from "../controls/fields";
import { Input } from "../controls/Input";
import { Menu } from "../controls/Menu";
import { useAnchor } from "../controls/Popover";
import { append, Entries, Line, Section } from "./Section";
import type { Subject } from "./subject";

type Declarations = Record<string, string>;

/** Splits `a: b; c: d` at the semicolons outside quotes and brackets. */
function parseDeclarations(text: string): Declarations | undefined {
  const pieces = text.match(/(?:"[^"]*"|'[^']*'|\([^)]*\)|[^;])+/g)?.filter((piece) => piece.trim()) ?? [];
  const pairs = pieces.map(
    (piece) => /^\s*([\w-]+)\s*:\s*(\S.*?)\s*$/s.exec(piece)?.slice(1) as [string, string] | undefined,
  );
  return pairs.every((pair) => pair !== undefined) ? Object.fromEntries(pairs) : undefined;
}

function NewDeclaration({
  subject,
  label,
  onAdd,
}: {
  subject: Subject;
  label: string;
  onAdd(css: Declarations): void;
}) {
  const add = (text: string) => {
    const css = parseDeclarations(text);
    if (!css)
      subject.editor.toast(
        `“${text}” is not a declaration. Write a property, a colon and a value, as in cursor: pointer.`,
        "error",
      );
    else if (Object.keys(css).length) onAdd(css);
  };
  return (
    <Line>
      <div class="field code">
        <Input staysOpen label={label} value="" placeholder="property: value" onCommit={add} />
      </div>
    </Line>
  );
}

export function Pair(props: {
  name: string;
  value: Bound<string>;
  enabled?: Bound<boolean>;
  onRename(name: string): void;
}) {
  const { name, value, enabled } = props;
  return (
    <Line>
      <div class={enabled?.values.every((on) => on === false) ? "pair-row off" : "pair-row"}>
        {enabled && <Checkbox bare label={`Apply ${name}`} bound={enabled} />}
        <div class="field code name" data-tip={name}>
          <Input
            label={`Name of ${name}`}
            value={name}
            onCommit={(text) => (text.trim() ? props.onRename(text.trim()) : value.update(() => undefined))}
          />
        </div>
        <TextField label={`Value of ${name}`} bound={value} />
      </div>
      <IconButton icon="minus" label={`Remove ${name}`} onClick={() => value.update(() => undefined)} />
    </Line>
  );
}

export const namesIn = (maps: readonly (object | null | undefined)[]) => [
  ...new Set(maps.flatMap((map) => Object.keys(map ?? {}))),
];

export function OtherStyles({ subject }: { subject: Subject }) {
  const nodes = subject.nodes.value;
  // Sorted, so that a declaration keeps its row when it is switched off.
  const names = namesIn(nodes.flatMap(({ style }) => [style?.rawCss, style?.disabledCss])).sort();
  type Node = (typeof nodes)[number];
  const isOff = (node: Node, name: string) => node.style?.disabledCss?.[name] != null;
  const valueIn = (node: Node, name: string) => node.style?.rawCss?.[name] ?? node.style?.disabledCss?.[name] ?? null;
  const into = (off: boolean, css: Record<string, string | null>) => ({
    style: off ? { disabledCss: css } : { rawCss: css },
  });
  const enabled = (name: string) =>
    subject.bind<boolean>(
      (node) => valueIn(node, name) !== null && !isOff(node, name),
      (on, node) => into(!on, { [name]: valueIn(node, name) }),
    );
  return (
    <Section title="Other styles">
      {names.map((name) => (
        <Pair
          key={name}
          name={name}
          value={subject.bind(
            (node) => valueIn(node, name),
            (value, node) => into(isOff(node, name), { [name]: value }),
          )}
          enabled={enabled(name)}
          onRename={(next) =>
            subject.write((node) => into(isOff(node, name), { [name]: null, [next]: valueIn(node, name) }))
          }
        />
      ))}
      <NewDeclaration
        subject={subject}
        label="New declaration"
        onAdd={(css) => subject.write(() => into(false, css))}
      />
    </Section>
  );
}

const STATES = {
  Hover: ":hover",
  Focus: ":focus-visible",
  Pressed: ":active",
  Disabled: ":disabled",
  Before: "::before",
  After: "::after",
};
const BREAKPOINTS = {
  "Phone, up to 600": "(max-width: 600px)",
  "Tablet, up to 900": "(max-width: 900px)",
  "Desktop, from 1200": "(min-width: 1200px)",
  "Dark mode": "(prefers-color-scheme: dark)",
};

const condition = ({ on, when }: Variant) => [on, when];

export function Variants({ subject }: { subject: Subject }) {
  const variants = subject.bind<Variant[]>(
    (node) => node.variants,
    (value) => ({ variants: value }),
  );
  const { anchor, toggle, close } = useAnchor();
  const lists = useId();
  const offers = (key: "on" | "when", choices: Declarations) =>
    Object.entries(choices).map(([label, value]) => ({
      label,
      run: () =>
        append(variants, { [key]: value, css: value.startsWith("::") ? { content: '""' } : {} } as Variant, condition),
    }));
  const buttons = (
    <>
      <IconButton icon="plus" label="Add a state or breakpoint" expanded={!!anchor} onClick={toggle} />
      {anchor && (
        <Menu
          label="States and breakpoints"
          anchor={anchor}
          groups={[offers("on", STATES), offers("when", BREAKPOINTS)]}
          onClose={close}
        />
      )}
      {Object.entries({ on: STATES, when: BREAKPOINTS }).map(([key, choices]) => (
        <datalist key={key} id={lists + key}>
          {Object.values(choices).map((value) => (
            <option key={value} value={value} />
          ))}
        </datalist>
      ))}
    </>
  );
  return (
    <Section title="States and breakpoints" buttons={buttons}>
      <Entries bound={variants} noun="state" kind={condition}>
        {(variant, index, remove) => {
          const edit = (change: (css: Declarations) => [string, string | undefined][]) =>
            variant.update((old) => ({
              ...old,
              css: Object.fromEntries(change(old?.css ?? {}).filter(([, value]) => value)) as Declarations,
            }));
          const valueIn = (name: string): Bound<string> => ({
            values: variant.values.map((each) => each?.css[name]),
            update: (change) => edit((css) => Object.entries({ ...css, [name]: change(css[name], 0) })),
          });
          return (
            <div key={index} class="rows entry">
              <Line>
                <TextField
                  label="State"
                  prefix="On"
                  placeholder="Any state"
                  list={`${lists}on`}
                  bound={property(variant, "on")}
                />
                {remove}
              </Line>
              <Line>
                <TextField
                  label="Breakpoint"
                  prefix="At"
                  placeholder="Any width"
                  list={`${lists}when`}
                  bound={property(variant, "when")}
                />
              </Line>
              {namesIn(variant.values.map((each) => each?.css)).map((name) => (
                <Pair
                  key={name}
                  name={name}
                  value={valueIn(name)}
                  onRename={(next) =>
                    edit((css) => Object.entries(css).map(([key, value]) => [key === name ? next : key, value]))
                  }
                />
              ))}
              <NewDeclaration
                subject={subject}
                label="New declaration for the state"
                onAdd={(added) => edit((css) => Object.entries({ ...css, ...added }))}
              />
            </div>
          );
        }}
      </Entries>
    </Section>
  );
}
