import { build } from "esbuild";

export default ({ options }) =>
  build({ ...options, format: "esm", entryPoints: { "display-list": "src/features/display_list/script.ts" } });
