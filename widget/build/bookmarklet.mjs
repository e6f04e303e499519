import { readFile } from "node:fs/promises";
import { build, transform } from "esbuild";

/** A bookmark holds little, so its style sheet is minified too. */
const smallCss = {
  name: "small-css",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path, "utf8"), { loader: "css", minify: true });
      return { contents: code, loader: "text" };
    }),
};

const entryPoints = { bookmarklet: "src/features/running_apps/bookmarklet/page/main.ts" };

export default ({ options }) => build({ ...options, format: "iife", entryPoints, plugins: [smallCss] });
