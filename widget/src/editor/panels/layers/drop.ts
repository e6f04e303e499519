import { holdsChildren } from "../../nodes";
import { isDerived, mainSlotOf } from "../../slots";
import type { Tree } from "../../tree";
import { INDENT, ROW_HEIGHT, type Row } from "./rows";

/** Where dragged layers would land, and where the list marks it. */
export interface Drop {
  relation: "before" | "after" | "inside";
  target: string;
  row: number;
  depth: number;
}

/** `x` and `y` are measured from the start of the list. */
export function dropAt(
  tree: Tree,
  rows: readonly Row[],
  dragged: readonly string[],
  x: number,
  y: number,
): Drop | null {
  const index = Math.max(0, Math.min(Math.floor(y / ROW_HEIGHT), rows.length - 1));
  const row = rows[index];
  if (!row) return null;
  const part = y / ROW_HEIGHT - index;
  const edge = holdsChildren(row.node) ? 0.25 : 0.5;
  let drop: Drop = { relation: "inside", target: row.node.id, row: index, depth: row.depth };
  if (part < edge) drop.relation = "before";
  else if (part >= 1 - edge && row.open) {
    drop = {
      relation: "before",
      target: tree.children(row.node.id)[0] as string,
      row: index + 1,
      depth: row.depth + 1,
    };
  } else if (part >= 1 - edge) {
    // Under the last row of a branch, the pointer's distance from the left picks the level.
    const level = part > 1 ? 0 : Math.floor(x / INDENT) - 1;
    const depth = Math.min(row.depth, Math.max(rows[index + 1]?.depth ?? 0, level));
    drop = { relation: "after", target: tree.lineage(row.node.id)[row.depth - depth] as string, row: index + 1, depth };
  }
  return tree.lineage(drop.target).some((id) => dragged.includes(id)) ? null : intoSlot(tree, drop);
}

/** A drop on an instance, or among the layers that come from its main, goes into the nearest slot. */
function intoSlot(tree: Tree, drop: Drop): Drop {
  const isInside = drop.relation === "inside";
  if (!isInside && !isDerived(drop.target)) return drop;
  const lineage = tree.lineage(drop.target).slice(isInside ? 0 : 1);
  const stored = lineage.findIndex((id) => !isDerived(id));
  const slot = lineage.slice(0, stored).find((id) => tree.node(id)?.slot) ?? mainSlotOf(tree, lineage[stored] ?? "");
  return slot ? { ...drop, relation: "inside", target: slot } : drop;
}

/** The `move_nodes` moves that carry out a drop, keeping the order of `ids`. */
export function movesFor(ids: readonly string[], { relation, target }: Drop) {
  if (relation === "inside") return ids.map((id) => ({ id, parentId: target }));
  return relation === "before"
    ? ids.map((id) => ({ id, before: target }))
    : ids.toReversed().map((id) => ({ id, after: target }));
}
