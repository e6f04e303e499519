import { Button } from "../../editor/panels/controls/Button";
import { single } from "../../editor/panels/controls/bound";
import { Checkbox } from "../../editor/panels/controls/fields";
import { Section } from "../../editor/panels/inspector/Section";
import type { Subject } from "../../editor/panels/inspector/subject";
import { useToolResult } from "../../editor/panels/useToolResult";

const STATES = {
  current: "It is drawn for this size.",
  scaled: "A graph has one layout, so it is scaled to this size.",
  outdated: "It is not drawn for this size or these colours yet.",
  waiting: "Its notebook draws it again as soon as no cell is running.",
  "needs-cell": "Run its cell again to draw it for this size and these colours.",
  detached: "It is only scaled here, since it is in an instance or came from another design.",
};

export const isOneChart = (subject: Subject): boolean =>
  subject.nodes.value.length === 1 && subject.every((node) => node.attrs?.["data-chart"]);

export function ChartSection({ subject }: { subject: Subject }) {
  const { editor } = subject;
  const nodeId = subject.nodes.value[0]?.id ?? "";
  const chart = useToolResult("get_chart_state", { nodeId }, editor.version.value);
  if (!chart) return null;
  const themed = single(chart.isThemed, (theme) => editor.call("update_chart", { nodeId, theme: !!theme }));
  return (
    <Section title="Chart">
      {chart.state !== "detached" && <Checkbox label="Use the design's font and colours" bound={themed} />}
      <p class="hint" role="status">
        {STATES[chart.state]}
      </p>
      {chart.state === "outdated" && (
        <Button onClick={() => editor.call("update_chart", { nodeId })}>Draw again</Button>
      )}
    </Section>
  );
}
