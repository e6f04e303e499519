import { build } from "esbuild";

const entryPoints = { "page-resting": "src/features/running_apps/resting.ts" };

export default ({ options }) => build({ ...options, format: "iife", entryPoints });
