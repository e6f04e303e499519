import type { CutOptions, IdList } from "../../generated/queries";
import { type Answers, type Context, register } from "../../headless/plugin";
import { findCuts, NO_EDGES } from "./cuts";

/** The size of each frame that is a whole page, or null for any other node. */
function pageMetrics({ ids }: IdList, { painter }: Context) {
  return ids.map((id) => painter.pageMetrics(id) ?? null);
}

/** What an export of each node would lose, or null for a node that is not drawn. */
function cuts({ ids, atEdge }: IdList & CutOptions, { painter }: Context) {
  return ids.map((id) => {
    const element = painter.element(id);
    if (!element || !painter.rect(id)) return null;
    return findCuts(element, atEdge ? element.getBoundingClientRect() : NO_EDGES, (each) => painter.idOf(each));
  });
}

export const queries: Answers<"exporter"> = { cuts, pageMetrics };

register({ queries });
