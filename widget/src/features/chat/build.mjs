import { build } from "esbuild";
import { writeLicences } from "../../../licences.mjs";

export default async ({ outdir, options }) => {
  const entryPoints = { markdown: "src/features/chat/parseMarkdown.ts" };
  const { metafile } = await build({ ...options, format: "esm", entryPoints, metafile: true });
  await writeLicences(metafile, `${outdir}/markdown-LICENSE.txt`);
};
