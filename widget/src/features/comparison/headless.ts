import { perNode } from "../../headless/measure";
import { type Answers, register } from "../../headless/plugin";
import { Survey } from "./survey";

export const queries: Answers<"comparison"> = {
  surveyDesign: perNode((root, _rect, id, properties, { painter }) => {
    const isPage = (node: string) => painter.pageMetrics(node) !== undefined;
    const survey = new Survey(root, isPage(id), {
      nodeOf: (element) => painter.idOf(element),
      // The boxes that make a frame behave as a window are not part of the design.
      childrenOf(element) {
        const node = painter.idOf(element);
        if (!node || !isPage(node)) return undefined;
        return painter.children(node).flatMap((child) => painter.element(child) ?? []);
      },
    });
    return survey.read(properties);
  }),
};

register({ queries });
