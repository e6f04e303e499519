import { blobOf } from "../../editor/bytes";
import type { Editor } from "../../editor/editor";
import { saveBlob, savePacked } from "../../editor/panels/downloads";
import type { ExportChoice } from "../../generated/replies";

/** What a download needs to know of a format. */
export interface Format extends Pick<ExportChoice, "suffix"> {
  args?: Record<string, string | boolean>;
  joinsNodes?: boolean;
}

/** Downloads the document and its assets as a zip. */
export async function downloadDesign(editor: Editor): Promise<void> {
  savePacked(await editor.read("pack_document", { save: false }));
}

/** Downloads one file for each node, or one for them all in a format that has pages or screens. */
export async function downloadNodes(editor: Editor, ids: readonly string[], format: Format, scale = 1): Promise<void> {
  const { suffix, args, joinsNodes } = format;
  for (const nodes of joinsNodes ? [[...ids]] : ids.map((id) => [id])) {
    const name = editor.tree.node(nodes[0] as string)?.name ?? "design";
    const scaled = scale === 1 ? {} : { scale };
    const result = await editor.read("export", { ...args, ...scaled, ids: nodes, path: `file${suffix}`, save: false });
    const data = result?.files[0]?.data;
    if (!result || data === undefined) continue;
    saveBlob(`${name}${scale === 1 ? "" : `@${scale}x`}${suffix}`, blobOf({ mimeType: result.mimeType, data }));
  }
}
