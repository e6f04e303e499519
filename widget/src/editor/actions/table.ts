import { panelActions } from "../panels/actions";
import type { Action } from "./action";
import { viewActions } from "./view";

export const actions: readonly Action[] = [...viewActions, ...panelActions];

export function actionById(id: string): Action {
  const action = actions.find((each) => each.id === id);
  if (!action) throw new Error(`No action has the id ${id}.`);
  return action;
}
