import { copyText } from "../../editor/clipboard/write";
import { useEditor } from "../../editor/panels/context";
import { IconButton } from "../../editor/panels/controls/Button";
import { Line, Section } from "../../editor/panels/inspector/Section";
import type { Subject } from "../../editor/panels/inspector/subject";

/** Where the one selected layer is in its app's code, if anything is known of that. */
export function originOf(subject: Subject) {
  const [node, ...others] = subject.nodes.value;
  const origin = others.length ? undefined : node?.inApp;
  const rules = origin?.rules ?? [];
  const classes = [...new Set(rules.flatMap((rule) => rule.utility ?? []))];
  // The strongest comes first, as in a browser's inspector.
  const sources = new Map(rules.toReversed().flatMap((rule) => (rule.source ? [[rule.source, rule] as const] : [])));
  if (!origin || !(origin.source || origin.component || classes.length || sources.size)) return undefined;
  return { ...origin, classes, sources };
}

function Place({ label, source }: { label: string; source: string }) {
  const editor = useEditor();
  return (
    <Line>
      <p class="grow source-place">
        <span class="hint">{label}</span>
        <code>{source}</code>
      </p>
      <IconButton icon="copy" label={`Copy ${source}`} onClick={() => copyText(editor, source, source)} />
    </Line>
  );
}

/** The inspector's section with the files and lines of a captured layer. */
export function SourceSection({ subject }: { subject: Subject }) {
  const origin = originOf(subject);
  if (!origin) return null;
  const { source, component, usedAt, inLibrary, classes, sources } = origin;
  const where = `${inLibrary ? "A library’s element, used" : "Element"}${component ? ` in ${component}` : ""}`;
  return (
    <Section title="Source">
      {source ? <Place label={where} source={source} /> : component && <p class="hint">{where}</p>}
      {usedAt && <Place label={`${component ?? "Its component"} is used at`} source={usedAt} />}
      {[...sources].map(([place, { selector, others }]) => (
        <Place key={place} label={others ? `${selector}, shared with ${others} more` : selector} source={place} />
      ))}
      {classes.length > 0 && (
        <p class="source-place">
          <span class="hint">Tailwind</span>
          <code>{classes.join(" ")}</code>
        </p>
      )}
    </Section>
  );
}
