import { copyFile } from "node:fs/promises";
import { build } from "esbuild";

export default ({ outdir, options }) =>
  Promise.all([
    build({
      ...options,
      format: "esm",
      entryPoints: { math: "src/features/charts/math.ts" },
      // Without this, MathJax looks for its version in a file.
      define: { PACKAGE_VERSION: '"3"' },
    }),
    build({
      ...options,
      format: "iife",
      globalName: "centinaChart",
      entryPoints: { chart: "src/features/charts/page/draw.ts" },
    }),
    copyFile("node_modules/mathjax-full/LICENSE", `${outdir}/mathjax-LICENSE.txt`),
    copyFile("node_modules/mhchemparser/LICENSE.txt", `${outdir}/mhchem-LICENSE.txt`),
  ]);
