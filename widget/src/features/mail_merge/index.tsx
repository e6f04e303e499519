import { hasSelection } from "../../editor/actions/action";
import { Button } from "../../editor/panels/controls/Button";
import { Line } from "../../editor/panels/inspector/Section";
import type { Subject } from "../../editor/panels/inspector/subject";
import { register } from "../../editor/tables";
import { chosenFormat } from "../exporter/ExportSection";
import { exportRows } from "./exporting";

/** The Export section's buttons that fill the selection from a CSV file. */
function RowButtons({ subject }: { subject: Subject }) {
  const { editor } = subject;
  const ids = subject.nodes.value.map(({ id }) => id);
  const format = chosenFormat();
  if (!format || (ids.length > 1 && !format.joinsNodes)) return null;
  return (
    <>
      <Line>
        <Button onClick={() => exportRows(editor, ids)}>One file per CSV row…</Button>
      </Line>
      {format.suffix === ".pdf" && (
        <Line>
          <Button onClick={() => exportRows(editor, ids, true)}>All CSV rows in one PDF…</Button>
        </Line>
      )}
    </>
  );
}

register({
  inspectorFields: [{ id: "export-rows", place: "export-more", View: RowButtons }],
  actions: [
    {
      id: "export-rows",
      before: "create-component",
      label: "Export one file per CSV row…",
      category: "File",
      keywords: ["mail merge", "bulk", "certificates", "template", "spreadsheet"],
      enabled: hasSelection,
      run: (editor) => exportRows(editor, editor.selection.value),
    },
  ],
});
