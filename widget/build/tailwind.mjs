import { copyFile } from "node:fs/promises";
import { build } from "esbuild";

export default ({ outdir, options }) =>
  Promise.all([
    build({ ...options, format: "esm", entryPoints: { tailwind: "src/tailwind/main.ts" } }),
    copyFile("node_modules/tailwindcss/LICENSE", `${outdir}/tailwind-LICENSE.txt`),
  ]);
