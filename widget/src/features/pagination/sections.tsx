import type { Args } from "../../editor/calls";
import type { Bound } from "../../editor/panels/controls/bound";
import { Checkbox, Select } from "../../editor/panels/controls/fields";
import { Labelled, Line, Section } from "../../editor/panels/inspector/Section";
import type { Subject } from "../../editor/panels/inspector/subject";
import type { NodeInfo } from "../../generated/replies";
import { breaksOf } from "./breaks";
import { isPaginated } from "./marks";

type Marks = Omit<Args<"set_pagination">, "ids">;

const PAPERS = ["A4", "Letter", "A3", "A5", "Legal", "Tabloid"].flatMap((name) => [name, `${name} landscape`]);
const KINDS = [
  ["header", "Header"],
  ["footer", "Footer"],
  ["background", "Background"],
  ["none", "Not repeated"],
] as const;
const PAGES = [
  ["all", "Every page"],
  ["first", "First page only"],
  ["rest", "All but the first"],
] as const;

function mark<T>(subject: Subject, read: (node: NodeInfo) => T | undefined, write: (value?: T) => Marks): Bound<T> {
  const nodes = subject.nodes.value;
  const values = nodes.map(read);
  const ids = nodes.map(({ id }) => id);
  return {
    values,
    update: (change) => void subject.editor.call("set_pagination", { ids, ...write(change(values[0], 0)) }),
  };
}

const attribute = (name: string) => (node: NodeInfo) => node.attrs?.[name] ?? undefined;
const hasRule = (name: string, values: RegExp) => (node: NodeInfo) =>
  values.test(`${node.style?.rawCss?.[name] ?? node.style?.rawCss?.[`page-${name}`]}`);

/** The Export section's fields for a PDF. They are kept with the frame, so that the canvas can show its breaks. */
export function PageSetup({ subject }: { subject: Subject }) {
  const [only, second] = subject.nodes.value;
  const count = only && !second && breaksOf(subject.editor).frames.value.get(only.id)?.result?.pages;
  const flows = mark(
    subject,
    (node) => isPaginated(node.attrs),
    (paginate) => ({ paginate }),
  );
  return (
    <>
      <Line>
        <Checkbox label="Continue on further pages" bound={flows} />
      </Line>
      {flows.values.some(Boolean) && (
        <Line>
          <Select
            label="Paper size"
            unset="Own size"
            options={PAPERS.map((name) => [name, name] as const)}
            bound={mark(subject, attribute("data-paper"), (paper = "none") => ({ paper, paginate: true }))}
          />
          {count && <span class="hint">{count === 1 ? "1 page" : `${count} pages`}</span>}
        </Line>
      )}
    </>
  );
}

/** Whether the selected layers lie in a frame that flows, or repeat already. */
export function isOnPages({ editor: { painter }, nodes }: Subject): boolean {
  const isInFlow = (id?: string): boolean => {
    const parent = painter.nodes.get(painter.nodes.get(id ?? "")?.parent ?? "");
    return parent !== undefined && (isPaginated(parent.attrs) || isInFlow(parent.id));
  };
  return nodes.value.every(({ id, attrs }) => isInFlow(id) || attrs?.["data-running"] != null);
}

/** The inspector's section for a layer of a report. */
export function OnPages({ subject }: { subject: Subject }) {
  const running = mark(subject, attribute("data-running"), (kind = "auto") => ({ running: kind as Marks["running"] }));
  const pages = mark(subject, attribute("data-pages"), (pages = "auto") => ({ pages: pages as Marks["pages"] }));
  const starts = mark(subject, hasRule("break-before", /page|always/), (breakBefore) => ({ breakBefore }));
  const stays = mark(subject, hasRule("break-inside", /avoid/), (keepTogether) => ({ keepTogether }));
  return (
    <Section title="PDF pages">
      <Labelled label="Repeat as">
        <Select label="Repeat as" unset="Automatic" options={KINDS} bound={running} />
      </Labelled>
      {running.values.every((kind) => kind && kind !== "none") ? (
        <>
          <Labelled label="On">
            <Select label="Repeat on" unset="Automatic" options={PAGES} bound={pages} />
          </Labelled>
          <p class="hint">{"Type {page} and {pages} in it for page numbers."}</p>
        </>
      ) : (
        <>
          <Line>
            <Checkbox label="Start a new page" bound={starts} />
          </Line>
          <Line>
            <Checkbox label="Keep on one page" bound={stays} />
          </Line>
        </>
      )}
    </Section>
  );
}
