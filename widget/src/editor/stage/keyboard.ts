import { jupyterBaseUrl } from "../../link/jupyter";
import { type Action, isEnabled } from "../actions/action";
import { chordOf } from "../actions/keys";
import { actions } from "../actions/table";
import type { Editor } from "../editor";
import type { PointerInput } from "./pointer";

/** Keys that move the focus or press a button when no action wants them. */
const BROWSER_KEYS = /Tab|Enter|Mod\+V/;

export const isField = (target: EventTarget | null | undefined): boolean =>
  target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea, select"));

/** Runs the action table's keys, and keeps every key but Ctrl+S from the notebook around the editor. */
export function listenToKeys(editor: Editor, input: PointerInput, root: ShadowRoot, signal: AbortSignal): void {
  const applies = ({ scope }: Action, target: EventTarget | null) => {
    if (scope === "fields") return true;
    if (target === editor.editing.peek()?.field) return scope === "text" || scope === "anywhere";
    if (isField(target) || (target as Element).closest("dialog, [role=dialog], [role=menu]")) return false;
    return scope === "stage" ? target === editor.stage : scope !== "text" && scope !== "native";
  };

  const keyDown = (event: KeyboardEvent) => {
    const chord = chordOf(event);
    if (chord === "Mod+S" && !event.defaultPrevented) return save(editor, root, event);
    event.stopPropagation();
    if (event.defaultPrevented) return;
    if (event.target === editor.stage) {
      // A lone Alt would open the browser's menu.
      if (event.code === "Space" || event.key === "Alt") event.preventDefault();
      if (event.code === "Space") input.space.value = true;
      input.refresh(event);
    }
    if (input.gesture.peek()) {
      event.preventDefault();
      if (event.key === "Escape") input.cancel();
      return;
    }
    const bound = actions.filter((each) => each.keys?.includes(chord) && applies(each, event.target));
    if (!bound.length) return;
    const action = bound.find((each) => isEnabled(each, editor));
    if (action || !BROWSER_KEYS.test(chord)) event.preventDefault();
    action?.run(editor, event);
  };

  const keyUp = (event: KeyboardEvent) => {
    event.stopPropagation();
    // A Mac reports no release of a key while Command is down.
    if (event.code === "Space" || event.key === "Meta") input.space.value = false;
    if (event.target === editor.stage) input.refresh(event);
  };

  root.addEventListener("keydown", (event) => keyDown(event as KeyboardEvent), { signal });
  root.addEventListener("keyup", (event) => keyUp(event as KeyboardEvent), { signal });
  root.addEventListener("keypress", (event) => event.stopPropagation(), { signal });
  editor.stage.addEventListener(
    "blur",
    () => {
      input.space.value = false;
      input.measuring.value = false;
    },
    { signal },
  );
}

/** Says how the design is saved, and lets the key save the notebook around it. */
function save(editor: Editor, root: ShadowRoot, event: KeyboardEvent): void {
  const isLive = editor.connection.peek() === "live";
  if (!isLive) editor.toast("The server is out of reach. Your edits are saved when it is back.", "warning");
  else if (editor.options.fullPage) editor.toast("Every edit is saved as you make it.");
  // VS Code, Colab and marimo take the key as it is.
  if (!editor.options.fullPage && !jupyterBaseUrl()) return;
  event.preventDefault();
  event.stopPropagation();
  // Jupyter ignores keys from inside the editor, so the same key is pressed again just outside it.
  if (!editor.options.fullPage) root.host.parentElement?.dispatchEvent(new KeyboardEvent("keydown", event));
}
