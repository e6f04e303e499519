import { readdir } from "node:fs/promises";
import { build } from "esbuild";

// Every function that a module in queries/ exports is a query, under its own name.
export default async ({ outdir, options }) => {
  const modules = await readdir("src/headless/queries");
  const contents = [
    'import { serve } from "./serve";',
    ...modules.map((file, index) => `import * as module${index} from "./queries/${file}";`),
    `serve({ ${modules.map((_, index) => `...module${index}`).join(", ")} });`,
  ].join("\n");
  const stdin = { contents, resolveDir: "src/headless" };
  await build({ ...options, format: "esm", stdin, outdir: undefined, outfile: `${outdir}/headless.js` });
};
