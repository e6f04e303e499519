// The dialogs of the sections for variables and styles.

import type { CollectionRow, StyleRow, VariableRow } from "../../../generated/replies";
import type { Editor } from "../../editor";
import { ask } from "../controls/Question";

type VariableType = VariableRow["type"];

const TYPES: readonly (readonly [VariableType, string])[] = [
  ["color", "Colour"],
  ["number", "Number"],
  ["string", "String"],
  ["boolean", "Boolean"],
];

interface NameQuestion {
  title: string;
  label: string;
  /** The present name, when it is a rename. */
  value?: string;
  placeholder?: string;
  submit(name: string): Promise<unknown>;
}

/** Asks for one name. */
export function askForName(editor: Editor, { title, submit, ...field }: NameQuestion): void {
  const confirm = field.value ? "Rename" : "Create";
  ask(editor, { title, fields: [field], confirm, submit: ([name = ""]) => submit(name) });
}

/** Asks for a new style's name. It is made from the first of `ids`, if there are any, and all of them then use it. */
export function askForStyle(editor: Editor, kind: StyleRow["kind"], ids: string[]): void {
  const [nodeId, ...others] = ids;
  askForName(editor, {
    title: `New ${kind} style`,
    label: "Style name",
    placeholder: kind === "text" ? "Heading/Large" : "Shadow/Card",
    submit(name) {
      const create = { tool: "create_shared_style", args: { kind, name, nodeId } } as const;
      const apply = { tool: "apply_shared_style", args: { kind, name, ids: others } } as const;
      return editor.callAll(others.length ? [create, apply] : [create]);
    },
  });
}

/** Asks for a new variable. Its value is that of the mode that shows. */
export function askForVariable(editor: Editor, collection?: CollectionRow): void {
  const hasModes = (collection?.modes.length ?? 0) > 1;
  ask(editor, {
    title: "New variable",
    hint: `A colour, a number, true or false, words, or var(--other) for an alias.${
      hasModes ? " The other modes start with the same value." : ""
    }`,
    fields: [
      { label: "Variable name", placeholder: "color/brand" },
      { label: hasModes ? `Value in ${collection?.mode}` : "Value", placeholder: "1a6cf0" },
      { label: "Type", options: [["", "Automatic"], ...TYPES] },
    ],
    confirm: "Create",
    submit: ([name = "", value = "", type]) =>
      editor.call("create_variable", {
        name,
        value,
        type: (type || undefined) as VariableType | undefined,
        collection: collection?.name,
        mode: collection?.mode,
      }),
  });
}

/** Asks for a variable's new type, and its value in each mode. */
export function askForType(editor: Editor, variable: VariableRow): void {
  const modes = Object.keys(variable.values);
  const label = (mode: string) => (modes.length > 1 ? `Value in ${mode}` : "Value");
  ask(editor, {
    title: `Change the type of ${variable.name}`,
    hint: "A field that cannot take the new type keeps the value that it shows.",
    fields: [
      { label: "New type", options: TYPES.filter(([type]) => type !== variable.type) },
      ...modes.map((mode) => ({ label: label(mode), value: `${variable.values[mode]}` })),
    ],
    confirm: "Change",
    submit([type, ...typed]) {
      // A mode with the first mode's value goes on following that mode.
      const values = Object.fromEntries(
        modes.map((mode, at) => [mode, at && typed[at] === typed[0] ? null : typed[at]]),
      );
      return editor.call("set_variables", { variables: { [variable.name]: { type, values } } });
    },
  });
}

/** Asks for a variable's description. */
export function askForDescription(editor: Editor, { name, description }: VariableRow): void {
  ask(editor, {
    title: name,
    fields: [{ label: "Description", lines: 3, value: description }],
    confirm: "Save",
    submit: ([text]) => editor.call("set_variables", { variables: { [name]: { description: text } } }),
  });
}
