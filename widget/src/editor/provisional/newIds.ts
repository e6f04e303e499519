/** The editor chooses the ids of the nodes that it draws and duplicates, so later edits need not wait to name them. */
import type { ToolCall } from "../calls";
import { isDerived } from "../slots";
import type { Tree } from "../tree";

/** In `newIds`, the key of a node that is a copy of no other. */
export const NEW_NODE = "";
/** A larger copy gets its ids from the host, and shows when that answers. */
const MAX_COPIES = 1000;

/** An id in the host's own form: one letter, and nine hexadecimal digits. */
export function newNodeId(): string {
  const [letter = 0, ...digits] = crypto.getRandomValues(new Uint8Array(10)).map((byte) => byte % 16);
  return "ghjkmnpqrstuvwxz".charAt(letter) + digits.map((digit) => digit.toString(16)).join("");
}

/** The calls of a batch, or else the one call. */
export function callsOf(call: ToolCall): readonly ToolCall[] {
  return call.tool === "batch" ? (call.args.calls as ToolCall[]) : [call];
}

/** The ids for what a call makes, by the id of each one's original. */
export function chooseNewIds(tree: Tree, call: ToolCall): Record<string, string> | undefined {
  const [first] = callsOf(call);
  if (first?.tool === "create_box" || first?.tool === "create_text") return { [NEW_NODE]: newNodeId() };
  if (first?.tool !== "duplicate_nodes") return undefined;
  const originals = new Set(first.args.ids);
  for (const id of originals) {
    if (originals.size > MAX_COPIES) return undefined;
    for (const child of tree.children(id)) originals.add(child);
  }
  return Object.fromEntries(
    [...originals].filter((id) => !isDerived(id) || first.args.ids.includes(id)).map((id) => [id, newNodeId()]),
  );
}
