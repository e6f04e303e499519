import { isField } from "./keyboard";

/** The `keyCode` of a key that an input method has used. */
const INPUT_METHOD_KEY = 229;

/**
 * Whether a key belongs to an input method, as the Enter that picks a Japanese word does.
 *
 * Safari ends a composition before it sends the key that ended it, so that key is known only by its code.
 */
export const isComposingKey = (event: KeyboardEvent): boolean =>
  event.isComposing || event.keyCode === INPUT_METHOD_KEY;

/** Keeps an input method's keys from every field, dialog and shortcut. It has to be the root's first listener. */
export function leaveKeysToInputMethod(root: ShadowRoot): void {
  const hide = (event: Event) => {
    const target = event.target as HTMLElement;
    // The canvas's text follows the composition by these keys, and stops them itself.
    if (target.isContentEditable) return;
    if (isField(target) && isComposingKey(event as KeyboardEvent)) event.stopImmediatePropagation();
  };
  root.addEventListener("keydown", hide, true);
}
