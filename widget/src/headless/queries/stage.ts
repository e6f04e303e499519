import type { Context } from "../serve";
import type { Shot } from "../studio";

export function stage(shot: Shot, { studio }: Context) {
  studio.stage(shot);
}
