// Bundles the probe, which the host runs inside the page that it compares.
import { build } from "esbuild";

export default ({ options }) =>
  build({
    ...options,
    format: "iife",
    globalName: "comparison",
    entryPoints: { "comparison-probe": "src/features/comparison/probe.ts" },
  });
