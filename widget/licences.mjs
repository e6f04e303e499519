import { readdir, readFile, writeFile } from "node:fs/promises";

/** Writes the licences of the packages in a bundle, which ask that their text goes with every copy. */
export async function writeLicences(metafile, file) {
  const folders = Object.keys(metafile.inputs).flatMap(
    (input) => input.match(/^(?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  );
  const licences = [...new Set(folders)].sort().map(async (folder) => {
    const name = (await readdir(folder)).find((each) => each.startsWith("LICENSE"));
    const text = await readFile(`${folder}/${name}`, "utf8");
    return `${folder.split("node_modules/").at(-1)}\n\n${text}`;
  });
  await writeFile(file, (await Promise.all(licences)).join("\n\n"));
}
