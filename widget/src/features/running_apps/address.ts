import type { Transfer } from "../../editor/clipboard/transfer";

const PAGE_ADDRESS = /^(https?:\/\/[^\s/]+|(localhost|\d{1,3}(\.\d{1,3}){3}|\[[\da-f:]+\]):\d{1,5})([/?#]\S*)?$/i;

/** The address of a page, if that is all that a paste or a drop holds. A dragged picture has its address too. */
export function addressOf({ text, html, files }: Transfer): string | undefined {
  const address = text.trim();
  return PAGE_ADDRESS.test(address) && !files.length && !/<img\s/i.test(html) ? address : undefined;
}

/** An address as a label has it: short, and with no scheme, password or query. */
export const shortAddress = (url: string): string =>
  url
    .replace(/^\w+:\/\/([^/?#]*@)?/, "")
    .replace(/\/?([?#].*)?$/, "")
    .replace(/^(.{48}).+/, "$1…");
