import type { Action } from "../../editor/actions/action";
import { destinationOfSelection } from "../../editor/clipboard/insert";
import { selectAndReveal } from "../../editor/clipboard/transfer";
import type { Editor } from "../../editor/editor";
import { Button } from "../../editor/panels/controls/Button";
import { single } from "../../editor/panels/controls/bound";
import { Checkbox } from "../../editor/panels/controls/fields";
import { ask } from "../../editor/panels/controls/Question";
import { Section } from "../../editor/panels/inspector/Section";
import type { Subject } from "../../editor/panels/inspector/subject";
import { creationArgs } from "../../editor/placement";

const latexField = (value?: string) => ({ label: "LaTeX", value, placeholder: "\\frac{a}{b}", lines: 5 });

export const insertFormula: Action = {
  id: "insert-formula",
  label: "Insert formula…",
  category: "Tools",
  keywords: ["latex", "math", "equation"],
  menu: "canvas",
  run(editor) {
    const { where, position } = creationArgs(editor, destinationOfSelection(editor).place);
    ask(editor, {
      title: "Insert formula",
      fields: [latexField()],
      confirm: "Insert",
      async submit([latex = ""]) {
        const written = await editor.call("write_formula", { latex, ...where, ...position });
        if (written) selectAndReveal(editor, written.ids);
        return written;
      },
    });
  },
};

function editFormula(editor: Editor, nodeId: string, latex?: string): void {
  ask(editor, {
    title: "Edit formula",
    fields: [latexField(latex)],
    confirm: "Save",
    submit: ([latex = ""]) => editor.call("write_formula", { nodeId, latex }),
  });
}

/** Opens a formula's LaTeX on a double click. */
export function openFormula(editor: Editor, id: string): boolean {
  const attrs = editor.tree.node(id)?.attrs;
  if (!attrs?.["data-formula"]) return false;
  editFormula(editor, id, attrs["aria-label"]);
  return true;
}

export const isOneFormula = (subject: Subject): boolean =>
  subject.nodes.value.length === 1 && subject.every((node) => node.attrs?.["data-formula"]);

export function FormulaSection({ subject }: { subject: Subject }) {
  const { editor } = subject;
  const { id: nodeId = "", attrs = {} } = subject.nodes.value[0] ?? {};
  const latex = attrs["aria-label"] ?? "";
  const compact = single(attrs["data-formula"] === "inline", (isCompact) =>
    editor.call("write_formula", { nodeId, latex, display: !isCompact }),
  );
  return (
    <Section title="Formula">
      <Button onClick={() => editFormula(editor, nodeId, latex)}>Edit LaTeX…</Button>
      <Checkbox label="Compact, as in a line of text" bound={compact} />
    </Section>
  );
}
