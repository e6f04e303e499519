// CSS `zoom` scales what is measured, but not the lengths that `getComputedStyle` gives.
import type { Style } from "./values";

const STRING_OR_LENGTH = /"(?:[^"\\]|\\.)*"|(?<![\w-])(-?[\d.]+(?:e[+-]?\d+)?)px/g;

/** The computed style of an element, with its lengths as they are drawn. */
export function drawnStyle(element: Element, pseudo?: string): Style {
  const computed = getComputedStyle(element, pseudo);
  const zoom = element.currentCSSZoom;
  if (zoom === 1) return computed;
  const scaled = (value: unknown) =>
    typeof value === "string"
      ? value.replace(STRING_OR_LENGTH, (all, size) => (size ? `${Number((size * zoom).toFixed(3))}px` : all))
      : value;
  return new Proxy(computed, {
    get(_, name) {
      const value = Reflect.get(computed, name);
      return typeof value === "function" ? (...args: unknown[]) => scaled(value.apply(computed, args)) : scaled(value);
    },
  });
}

/** Whether an element is zoomed, and has sizes that no length in its style gives, such as those of an image file. */
export function hasUnscaledSizes(element: Element, style: Style): boolean {
  if (element.currentCSSZoom === 1) return false;
  const shapes = `${style.backgroundImage} ${style.maskImage} ${style.listStyleImage} ${style.clipPath}`;
  const keepsImageSize = /none|scale-down/.test(style.objectFit);
  return (
    element.matches("input, select, textarea, svg:not([viewBox])") || keepsImageSize || /(url|path)\(/.test(shapes)
  );
}
