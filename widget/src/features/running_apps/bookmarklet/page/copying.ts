/** Makes the text of a copy. */

import { childrenOf, hasBox, labelOf, shadowOf, tagOf } from "../../snapshot/dom";
import { base64Of } from "../../snapshot/files";
import { familyName, loadedFaces } from "../../snapshot/fonts";
import { drawn } from "../../snapshot/pictures";
import { serialise, type Taken, TooLarge } from "../../snapshot/serialise";
import { ENDING, HEADING, VERSION } from "../format";
import { isDisplayed } from "./displayed";
import { scrubbed } from "./scrubbing";
import { withDescendants } from "./secrets";
import { readSources } from "./sources";

/** The host's limit. */
const MAX_BYTES = 96 * 2 ** 20;
const PATIENCE = 5000;

/** Reads a file that another origin gives only with its cookies. */
async function withCookies(address: string): Promise<string | undefined> {
  const response = await fetch(address, { credentials: "include", signal: AbortSignal.timeout(PATIENCE) });
  return response.ok ? base64Of(await response.blob()) : undefined;
}

/** Reads a picture's pixels. A page's policy may let it show a picture and not fetch it. */
async function asPixels(address: string): Promise<string | undefined> {
  const image = Object.assign(new Image(), { src: address });
  await Promise.race([image.decode(), new Promise((_, reject) => setTimeout(reject, PATIENCE))]);
  const type = /\.jpe?g(\?|$)/i.test(address) ? "image/jpeg" : undefined;
  return drawn(image, image.naturalWidth, image.naturalHeight, type)?.split(",")[1];
}

/** Tries other ways to the files that a plain fetch did not get, and gives those that are still missing. */
async function readMissing({ snapshot, missing }: Taken): Promise<string[]> {
  const read = async (address: string) => {
    const body = (await withCookies(address).catch(() => "")) || (await asPixels(address).catch(() => ""));
    if (body) snapshot.files[address] = body;
  };
  await Promise.all(missing.files.map(read));
  return missing.files.filter((address) => !(address in snapshot.files));
}

function nameUnreadSymbols({ snapshot, elements }: Taken, wanted: Set<Element>): void {
  for (const [index, { tag, attrs }] of snapshot.elements.entries()) {
    const element = elements[index] as Element;
    const isOutside = tag === "use" && /^[^#]/.test(attrs.href ?? attrs["xlink:href"] ?? "");
    if (isOutside && wanted.has(element) && hasBox(element)) snapshot.leftOut.push(["picture", labelOf(element)]);
  }
}

/** Whether a custom element takes room with nothing to show for it. */
function seemsSealed(element: Element): boolean {
  if (!tagOf(element).includes("-") || shadowOf(element) || childrenOf(element).length) return false;
  return isDisplayed(element) && getComputedStyle(element, "::before").content === "none";
}

/** The pointer is on a picked element only to pick it. Its look stays only where it may hold a menu open. */
function forgetPointer({ snapshot, elements }: Taken, inside: Set<Element>): void {
  const floats = (each: Element) => /absolute|fixed/.test(getComputedStyle(each).position) && isDisplayed(each);
  for (const [index, row] of snapshot.elements.entries()) {
    const element = elements[index] as Element;
    if (!row.states?.includes("hover") || !inside.has(element)) continue;
    if (!withDescendants(element).slice(1).some(floats)) row.states = row.states.filter((state) => state !== "hover");
  }
}

/** Copies the page, or one element. It has read the page's elements by the time that it returns its promise. */
export async function copyOf(element?: Element): Promise<Blob> {
  const taken = await serialise({ element, embedFiles: true });
  const wanted = new Set(element ? withDescendants(element) : taken.elements);
  if (element) forgetPointer(taken, wanted);
  nameUnreadSymbols(taken, wanted);
  const sealed = [...new Set([...wanted].filter(seemsSealed).map(tagOf))];
  const [files, sources] = await Promise.all([readMissing(taken), readSources(taken.snapshot)]);
  const families = [...new Set(loadedFaces(document).map((face) => familyName(face.family)))];
  const parts = scrubbed(taken, { files, sheets: taken.missing.sheets, families, sealed, ...sources });
  const lines = [
    `${HEADING} ${VERSION}. Paste it on the canvas.`,
    ...parts.map((part) => JSON.stringify(part)),
    ENDING,
  ];
  const copy = new Blob([lines.join("\n")], { type: "text/plain" });
  if (copy.size > MAX_BYTES) throw new TooLarge("size");
  return copy;
}
