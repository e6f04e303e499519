import { blobOf } from "../../editor/bytes";
import { pickFiles } from "../../editor/clipboard/files";
import type { Editor } from "../../editor/editor";
import { saveBlob } from "../../editor/panels/downloads";
import { sendFile } from "../assets/transfer";
import { chosenFormat } from "../exporter/ExportSection";

/** Asks for a CSV file, and downloads a zip with a file for each row, in the Export section's format. */
export async function exportRows(editor: Editor, ids: readonly string[], asOnePdf = false): Promise<void> {
  const [file] = await pickFiles(".csv,.tsv,.txt,text/csv", false);
  if (!file) return;
  const { suffix = ".png", args, scale = 1 } = chosenFormat() ?? {};
  const format = asOnePdf
    ? { path: "rows.pdf" }
    : { ...args, ...(scale !== 1 && { scale }), path: `rows.zip/{}${suffix}` };
  const result = await sendFile(editor, "csv", file, (data) =>
    editor.work(`Exporting the rows of ${file.name}`, "export_sent_rows", {
      ...format,
      ids: [...ids],
      data,
      name: file.name,
      save: false,
    }),
  );
  const blob = result?.download && (await fetchDownload(editor, result.download));
  if (!blob) return;
  saveBlob(`${editor.tree.node(ids[0] as string)?.name ?? "design"}${asOnePdf ? ".pdf" : ".zip"}`, blob);
  const unused = result.unused.length ? ` No layer is named ${result.unused.slice(0, 5).join(", ")}.` : "";
  editor.toast(`Exported ${result.rowCount} ${result.rowCount === 1 ? "row" : "rows"}.${unused}`);
}

/** Fetches a file part by part. The browser keeps large blobs on disk. */
async function fetchDownload(editor: Editor, download: string): Promise<Blob | undefined> {
  const parts: Blob[] = [];
  for (let offset = 0; ; ) {
    const part = await editor.read("download_part", { download, offset });
    if (!part) return undefined;
    if (!part.data) return new Blob(parts);
    const blob = blobOf({ mimeType: "", data: part.data });
    parts.push(blob);
    offset += blob.size;
  }
}
