import type { Camera } from "../../paint/painter";
import type { Context } from "../serve";

export function stage(shot: { camera: Camera; root: string | null; background: string }, { studio }: Context) {
  studio.stage(shot.camera, shot.root, shot.background);
}
