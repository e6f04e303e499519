/** Chooses one element, with the pointer and the arrow keys. */

import { flatParentOf, rectOf, shadowOf, tagOf } from "../../snapshot/dom";
import { boxesIn } from "../../snapshot/scrolling";
import { isDisplayed } from "./displayed";
import { everyElement } from "./secrets";

function parentBoxOf(element: Element): Element | undefined {
  const parent = flatParentOf(element);
  return parent && getComputedStyle(parent).display === "contents" ? parentBoxOf(parent) : parent;
}

export class Picker {
  element: Element = document.body ?? document.documentElement;
  readonly frames = [...everyElement(document)].filter(
    (each) => each.ownerDocument === document && /^(iframe|embed|object)$/.test(tagOf(each)),
  );
  /** The elements that the up arrow has left, for the down arrow to go back to. */
  private trail: Element[] = [];
  private pointed?: Element;
  private readonly ignored: Element;

  constructor(ignored: Element) {
    this.ignored = ignored;
  }

  get label(): string {
    const { width, height } = rectOf(this.element);
    return `${tagOf(this.element)} ${Math.round(width)} × ${Math.round(height)}`;
  }

  point({ clientX, clientY }: MouseEvent): void {
    const deepestIn = (root: Document | ShadowRoot): Element | undefined => {
      const under = root.elementsFromPoint(clientX, clientY);
      const top = under.find((each) => each !== this.ignored && each.getRootNode() === root);
      const shadow = top && shadowOf(top);
      return (shadow && deepestIn(shadow)) ?? top;
    };
    const deepest = deepestIn(document);
    const found = (deepest as SVGElement | undefined)?.ownerSVGElement ?? deepest;
    // A hand that shakes must not undo what the arrows chose.
    if (!found || found === this.pointed) return;
    this.element = this.pointed = found;
    this.trail = [];
  }

  step(key: string): void {
    const { element } = this;
    const parent = parentBoxOf(element);
    const shownIn = (box?: Element) => (box ? boxesIn(box).filter(isDisplayed) : []);
    if (key === "ArrowUp") {
      if (parent) this.trail.push(element);
      this.element = parent ?? element;
    } else if (key === "ArrowDown") {
      this.element = this.trail.pop() ?? shownIn(element)[0] ?? element;
    } else {
      const siblings = shownIn(parent);
      this.element = siblings[siblings.indexOf(element) + (key === "ArrowLeft" ? -1 : 1)] ?? element;
      this.trail = [];
    }
  }
}
