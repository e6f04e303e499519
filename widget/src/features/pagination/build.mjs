import { build } from "esbuild";

export default ({ options }) =>
  build({ ...options, format: "iife", entryPoints: { print: "src/features/pagination/print/main.ts" } });
