import { build } from "esbuild";
import { writeLicences } from "../licences.mjs";

export default async ({ outdir, options }) => {
  const entryPoints = { widget: "src/widget.ts", page: "src/page.ts" };
  const { metafile } = await build({ ...options, format: "esm", entryPoints, metafile: true });
  await writeLicences(metafile, `${outdir}/editor-LICENSE.txt`);
};
