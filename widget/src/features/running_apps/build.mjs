import { build } from "esbuild";

const entryPoints = {
  "page-resting": "src/features/running_apps/resting.ts",
  "page-trying": "src/features/running_apps/trying.ts",
};

export default ({ options }) => build({ ...options, format: "iife", entryPoints });
