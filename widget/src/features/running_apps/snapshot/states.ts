/** What scripts, the pointer and the keyboard have done to elements, which no attribute shows. */

import { matching } from "./dom";
import type { Override } from "./scrolling";

/** `centina_lab/features/importer/tree_selectors.py` has the same list. */
const STATES = [
  ...["hover", "focus", "focus-visible", "focus-within", "target", "modal", "popover-open", "open", "indeterminate"],
  ...["disabled", "valid", "invalid", "user-valid", "user-invalid", "autofill"],
];
const NOT_PROPERTIES = new Set(["offset", "computedOffset", "easing", "composite"]);

/** Yields each element of a tree with each state that it is in. `css` is searched for the names of custom states. */
export function* statesIn(root: ParentNode, css: string[]): Generator<[Element, string]> {
  const custom = new Set(css.flatMap((text) => text.match(/(?<=:)state\([\w-]+\)/g) ?? []));
  for (const state of [...STATES, ...custom]) {
    for (const element of matching(root, `:${state}`)) yield [element, state];
  }
  for (const element of matching(root, ":not(:defined)")) yield [element, "undefined"];
}

/** Keeps the values that script-made animations hold. Those of CSS come with the sheets. */
export function holdAnimations(root: DocumentOrShadowRoot, override: Override): void {
  for (const animation of root.getAnimations()) {
    const effect = animation.effect as KeyframeEffect | null;
    const isScripted = !("animationName" in animation || "transitionProperty" in animation);
    if (!isScripted || !effect?.target || effect.pseudoElement) continue;
    if (animation.playState === "running" && effect.getComputedTiming().iterations === Infinity) continue;
    const style = getComputedStyle(effect.target);
    for (const key of new Set(effect.getKeyframes().flatMap(Object.keys))) {
      const name = key.startsWith("--") ? key : key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
      if (!NOT_PROPERTIES.has(key)) override(effect.target, `${name}:${style.getPropertyValue(name)}`);
    }
  }
}
