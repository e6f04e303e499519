import type { Editor } from "../editor";

/** A name of our own, since faces added to the document reach the whole of the notebook's page. */
export const previewFamily = (family: string) => JSON.stringify(`Centina ${family}`);

const requested = new Set<string>();

/** Makes a bundled family's Latin letters available to the panels. Until then they show in the next font of the stack. */
export async function loadBundledFont(editor: Editor, family: string): Promise<void> {
  if (requested.has(family)) return;
  requested.add(family);
  const url = `font:${family.toLowerCase().replaceAll(" ", "-")}-latin-wght-normal.woff2`;
  const file = await editor.read("get_resource", { url }, { quiet: true });
  if (!file) return void requested.delete(family);
  document.fonts.add(
    new FontFace(`Centina ${family}`, `url(data:font/woff2;base64,${file.data})`, { weight: "100 900" }),
  );
}
