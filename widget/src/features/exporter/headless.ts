import type { Cut, CutOptions, IdList } from "../../generated/queries";
import { type Answers, type Context, register } from "../../headless/plugin";
import { findCuts, NO_EDGES } from "./cuts";

/** The size of each frame that is a whole page, or null for any other node. */
function pageMetrics({ ids }: IdList, { painter }: Context) {
  return ids.map((id) => painter.pageMetrics(id) ?? null);
}

/** Whether a box marks what it cuts with an ellipsis. */
function endsInEllipsis(box: Element | undefined, { side, pictures }: Cut): boolean {
  if (!box || pictures) return false;
  const { webkitLineClamp, textOverflow, display } = getComputedStyle(box);
  if (side === "top" || side === "bottom") return webkitLineClamp !== "none";
  return textOverflow === "ellipsis" && !/flex|grid/.test(display);
}

/** What an export of each node would lose, or null for a node that is not drawn. */
function cuts({ ids, atEdge, atEllipsis }: IdList & CutOptions, { painter }: Context) {
  return ids.map((id) => {
    const element = painter.element(id);
    if (!element || !painter.rect(id)) return null;
    const found = findCuts(element, atEdge ? element.getBoundingClientRect() : NO_EDGES, (each) => painter.idOf(each));
    return found.filter((cut) => atEllipsis || !endsInEllipsis(painter.element(cut.by), cut));
  });
}

export const queries: Answers<"exporter"> = { cuts, pageMetrics };

register({ queries });
