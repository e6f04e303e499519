import { build } from "esbuild";

const FOLDER = "src/features/running_apps/snapshot";

export default ({ options }) =>
  Promise.all([
    build({ ...options, globalName: "centinaSnapshot", entryPoints: { snapshot: `${FOLDER}/serialise.ts` } }),
    build({ ...options, entryPoints: { "snapshot-recorder": `${FOLDER}/recorder.ts` } }),
  ]);
