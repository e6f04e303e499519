import type { Sketch } from "../../graph/main";
import type { Context } from "../serve";

const GRAPH = "/static/graph.js";

export function noteRects({ ids }: { ids: string[] }, { painter }: Context) {
  return ids.map((id) => {
    const rect = painter.notes.rect(id);
    return rect && [rect.x, rect.y, rect.width, rect.height];
  });
}

export async function layOutGraph(sketch: Sketch) {
  const { layOut }: typeof import("../../graph/main") = await import(GRAPH);
  return layOut(sketch);
}
