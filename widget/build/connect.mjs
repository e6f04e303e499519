import { build } from "esbuild";

export default ({ options }) => build({ ...options, format: "esm", entryPoints: { connect: "src/connect/main.tsx" } });
