/** The images and fonts that a page uses. */

import { resolved } from "./dom";
import { recordingOf } from "./recording";

const URL_IN_CSS = /url\(\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|([^)\s]*))\s*\)/g;
const FETCH_TIMEOUT = 10_000;

export function addressesIn(css: string): string[] {
  return Array.from(css.matchAll(URL_IN_CSS), ([, double, single, bare]) =>
    (double ?? single ?? bare ?? "").replace(/\\(["'\\])/g, "$1"),
  );
}

/** Fetches an address as the page could, from the browser's cache where possible. Gives nothing if that fails. */
export async function fetched(
  address: string,
  accept = "*/*",
  cache: RequestCache = "force-cache",
): Promise<Response | undefined> {
  const options = { cache, headers: { accept }, signal: AbortSignal.timeout(FETCH_TIMEOUT) } as const;
  const response = await fetch(address, options).catch(() => undefined);
  return response?.ok ? response : undefined;
}

export async function base64Of(blob: Blob): Promise<string> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  let binary = "";
  for (let start = 0; start < bytes.length; start += 8192) {
    binary += String.fromCharCode(...bytes.subarray(start, start + 8192));
  }
  return btoa(binary);
}

export class Files {
  /** In base64, by address. */
  readonly bodies: Record<string, string> = {};
  private readonly wanted = new Set<string>();
  private readonly blobs = new Map<string, Blob>();
  private made = 0;

  /** Notes an address that the page uses, and returns it in full. */
  want(address: string, base: string, document: Document): string {
    if (!address || address.startsWith("#") || address.startsWith("data:")) return address;
    const full = resolved(address, base);
    const blob = recordingOf(document)?.blobs.get(full);
    if (blob) this.blobs.set(full, blob);
    else this.wanted.add(full.replace(/#.*/, ""));
    return full;
  }

  wantAllIn(css: string, base: string, document: Document): void {
    if (css.includes("url(")) for (const address of addressesIn(css)) this.want(address, base, document);
  }

  /** Keeps a blob or a `data:` address that exists only in the page, and returns an address for it. */
  add(content: Blob | string): string {
    const address = `blob:${Math.random().toString(36).slice(2)}/${++this.made}`;
    if (typeof content === "string") this.bodies[address] = content.slice(content.indexOf(",") + 1);
    else this.blobs.set(address, content);
    return address;
  }

  /** Reads the blobs, and with `all` every other file too. Returns the addresses that are still to be read. */
  async read(all: boolean): Promise<string[]> {
    const load = async (address: string) => {
      const blob = await (await fetched(address))?.blob().catch(() => undefined);
      if (blob) this.blobs.set(address, blob);
    };
    await Promise.all([...this.wanted].filter((address) => all || address.startsWith("blob:")).map(load));
    for (const [address, blob] of this.blobs) this.bodies[address] = await base64Of(blob);
    return [...this.wanted].filter((address) => !(address in this.bodies));
  }
}
