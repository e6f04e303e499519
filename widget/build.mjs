// Runs the steps in build/, or those named on the command line. Each writes into the package's static folder.
import { mkdir, readdir } from "node:fs/promises";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const outdir = "../centina_lab/static";
const named = process.argv.slice(2).map((name) => `${name}.mjs`);
const options = { bundle: true, minify: true, target: "es2022", loader: { ".css": "text", ".svg": "text" }, outdir };

await mkdir(outdir, { recursive: true });
await Promise.all(
  (named.length ? named : await readdir("build")).map(async (step) =>
    (await import(`./build/${step}`)).default({ outdir, options }),
  ),
);
