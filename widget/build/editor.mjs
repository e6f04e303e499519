import { build } from "esbuild";

export default ({ options }) =>
  build({ ...options, format: "esm", entryPoints: { widget: "src/widget.ts", page: "src/page.ts" } });
