// Bundles Tailwind 3, which is written for Node.js, for the headless page.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const PACKAGE = "node_modules/tailwindcss-v3";

/** Stands in for Node's own modules. The compiler needs them only to read its reset. */
const withoutNode = {
  name: "without-node",
  setup(bundler) {
    bundler.onResolve({ filter: /^(fs|path|url|crypto)$/ }, ({ path }) => ({ path, namespace: "node" }));
    bundler.onLoad({ filter: /./, namespace: "node" }, async ({ path }) => {
      const reset = JSON.stringify(await readFile(`${PACKAGE}/src/css/preflight.css`, "utf8"));
      const modules = { fs: `{ readFileSync: () => ${reset} }`, path: `{ join: () => "" }` };
      return { contents: `module.exports = ${modules[path] ?? "{}"};` };
    });
  },
};

async function licenceOf(folder) {
  const { name, license, author } = JSON.parse(await readFile(`${folder}/package.json`, "utf8"));
  const file = (await readdir(folder)).find((each) => /^licen[cs]e/i.test(each));
  const text = file ? await readFile(`${folder}/${file}`, "utf8") : [license, author?.name ?? author].join("\n");
  return `${name}\n\n${text}`;
}

export default async ({ outdir, options }) => {
  const { metafile } = await build({
    ...options,
    format: "esm",
    entryPoints: { tailwind3: "src/features/importer/tailwind3/compile.ts" },
    // Its plugins ask for `tailwindcss`, which is version 4 here.
    alias: { tailwindcss: "tailwindcss-v3" },
    define: { __dirname: '""', "process.env": "{}" },
    plugins: [withoutNode],
    metafile: true,
  });
  const folders = Object.keys(metafile.inputs).flatMap(
    (file) => file.match(/^(?:node_modules\/.*)?node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  );
  const licences = await Promise.all([...new Set(folders)].sort().map(licenceOf));
  await writeFile(`${outdir}/tailwind3-LICENSE.txt`, licences.join("\n\n"));
};
