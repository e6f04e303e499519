/** Reads what the host needs to give layers their files and lines. Only a Vite dev server hands that out. */

import type { Place } from "../../origins/facts";
import { fetched } from "../../snapshot/files";
import type { Snapshot } from "../../snapshot/format";
import type { Extras } from "../format";

const VITE_CLIENT = "/@vite/client";
const AS_WRITTEN = /\.(vue|svelte|css|scss|sass|less|styl|pcss)$/;
const SOURCE_MAP = /\/\/# sourceMappingURL=data:\S+/g;

const textAt = async (address: string) => (await fetched(address, "*/*", "no-cache"))?.text().catch(() => undefined);

export async function readSources(snapshot: Snapshot): Promise<Pick<Extras, "scripts" | "texts">> {
  const loaded = [
    ...Array.from(document.scripts, ({ src }) => src),
    ...performance.getEntriesByType("resource").map(({ name }) => name),
  ];
  const own = loaded.filter((each) => each.startsWith(`${location.origin}/`) && !each.includes("/node_modules/"));
  const paths = [...new Set(own.map((each) => each.replace(/[?#].*/, "")))];
  const client = paths.find((each) => each.endsWith(VITE_CLIENT));
  if (!client) return { scripts: [], texts: {} };

  const places = (snapshot.elements[0]?.facts?.places ?? []) as Place[];
  const compiled = new Set(places.filter(({ kind }) => kind === "script").map(({ file }) => file));
  const written = paths.filter((each) => AS_WRITTEN.test(each));
  const texts: Extras["texts"] = {};
  // A served script also has the app's environment, so only its map is taken.
  const readMap = async (address: string) => {
    texts[address] = (await textAt(address))?.match(SOURCE_MAP)?.at(-1) ?? "";
  };
  const readFile = async (address: string) => {
    const text = await textAt(`${address}?import&raw`);
    if (text?.startsWith("export default")) texts[`${address}?import&raw`] = text.replace(SOURCE_MAP, "");
  };
  await Promise.all([
    ...[...compiled].filter((each) => each.startsWith(`${location.origin}/`)).map(readMap),
    ...written.map(readFile),
  ]);
  return { scripts: [client, ...written, ...paths.filter((each) => /\.[jt]sx?$/.test(each))], texts };
}
