import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../editor/panels/controls/Button";
import { single } from "../../editor/panels/controls/bound";
import { Checkbox, Select } from "../../editor/panels/controls/fields";
import { Line, Section } from "../../editor/panels/inspector/Section";
import type { Subject } from "../../editor/panels/inspector/subject";
import { ExtraFields } from "../../editor/panels/places";
import type { ExportChoice } from "../../generated/replies";
import { downloadNodes } from "./downloads";

const SCALES = [1, 2, 3, 4].map((scale) => [scale, `${scale}×`] as const);

const STYLINGS = [
  ["css", "Plain CSS"],
  ["tailwind", "Tailwind"],
] as const;

/** Kept from one selection to the next. */
const settings = signal({
  format: "PNG",
  scale: 1,
  styling: "css" as "css" | "tailwind",
  typescript: false,
  outlineText: false,
});
/** The server's formats, to which its plug-ins may have added. */
const choices = signal<readonly ExportChoice[]>([]);

/** The format that the section is set to, with its arguments. */
export function chosenFormat() {
  const { format, scale, styling, typescript, outlineText } = settings.value;
  const choice = choices.value.find(({ label }) => label === format);
  if (!choice) return undefined;
  const isCode = choice.options.includes("styling");
  const hasScript = isCode && choice.args.framework !== "html";
  const hasOutlines = choice.options.includes("outlineText");
  const args = {
    ...choice.args,
    ...(isCode && { styling }),
    ...(hasScript && { typescript }),
    ...(hasOutlines && { outlineText }),
  };
  return { ...choice, args, isCode, hasScript, hasOutlines, scale: choice.takesScale ? scale : 1 };
}

/** The inspector's section that downloads the selected nodes. */
export function ExportSection({ subject }: { subject: Subject }) {
  const { editor } = subject;
  const ids = subject.nodes.value.map(({ id }) => id);
  const [busy, setBusy] = useState(false);
  const { format, scale, styling, typescript, outlineText } = settings.value;
  const choice = chosenFormat();
  const { isCode, hasScript, hasOutlines } = choice ?? {};
  useEffect(() => {
    editor.read("list_export_choices", {}, { quiet: true }).then((result) => {
      if (result) choices.value = result.choices;
    });
  }, [editor]);
  const change = (next: Partial<typeof settings.value>) => {
    settings.value = { ...settings.value, ...next };
  };
  const download = async () => {
    if (busy || !choice) return;
    setBusy(true);
    await downloadNodes(editor, ids, choice, choice.scale);
    setBusy(false);
  };
  return (
    <Section title="Export">
      <Line>
        <Select
          label="Export format"
          options={choices.value.map(({ label }) => [label, label] as const)}
          bound={single(format, (format) => change({ format }))}
        />
        {choice?.takesScale && (
          <Select label="Export scale" options={SCALES} bound={single(scale, (scale) => change({ scale }))} />
        )}
        {isCode && (
          <Select label="Export styling" options={STYLINGS} bound={single(styling, (styling) => change({ styling }))} />
        )}
      </Line>
      {hasScript && (
        <Line>
          <Checkbox label="TypeScript" bound={single(typescript, (on) => change({ typescript: Boolean(on) }))} />
        </Line>
      )}
      {hasOutlines && (
        <Line>
          <Checkbox label="Outline text" bound={single(outlineText, (on) => change({ outlineText: Boolean(on) }))} />
        </Line>
      )}
      {choice?.options.includes("paginate") && <ExtraFields place="export-pdf" subject={subject} />}
      <Line>
        <Button icon={busy ? "loaderCircle" : "download"} onClick={download}>
          {ids.length > 1 ? `Export ${ids.length} ${isCode ? "screens" : "layers"}` : "Export"}
        </Button>
      </Line>
      <ExtraFields place="export-more" subject={subject} />
    </Section>
  );
}
