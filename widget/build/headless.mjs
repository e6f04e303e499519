import { build } from "esbuild";

export default ({ options }) => build({ ...options, entryPoints: { headless: "src/headless/main.ts" } });
