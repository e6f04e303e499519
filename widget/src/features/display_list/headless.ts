import { type Answers, register } from "../../headless/plugin";
import type { ShotExtension } from "../../headless/shots";
import type { Painter } from "../../paint/painter";
import type { PartShot } from "./parts";

const SCRIPT = "/static/display-list.js";
const script = (): Promise<typeof import("./script")> => import(SCRIPT);

function shotExtension(painter: Painter): ShotExtension {
  let shown: PartShot | undefined;
  const reset = () => {
    shown?.end();
    shown = undefined;
  };
  return {
    prepare({ layerPart }) {
      if (layerPart?.node !== shown?.node) reset();
    },
    async show({ layerPart, camera }) {
      if (!layerPart) return;
      shown ??= new (await script()).PartShot(painter, layerPart.node);
      shown.show(layerPart, camera);
    },
    movesNodes: () => shown !== undefined,
    reset,
  };
}

export const queries: Answers<"display_list"> = {
  displayList: async (request, { painter }) => (await script()).displayList(painter, request),
  fontProbes: async (texts, { painter }) => (await script()).fontProbes(painter, texts),
  letterPictures: async (letters, { painter }) => (await script()).letterPictures(painter, letters),
};

register({ queries, shotExtension });
