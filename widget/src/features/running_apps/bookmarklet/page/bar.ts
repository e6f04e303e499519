/** The bar on the page. It parses no markup and has no style element, which a strict policy would refuse. */

import { flatParentOf, matching, rectOf, shadowOf } from "../../snapshot/dom";
import css from "./bar.css";

export interface Choice {
  label: string;
  run(): void;
  /** The letter that chooses it with Alt and Shift. */
  key?: string;
}

/** Outside these, the bar would be inert, or a click on it would close them. */
const HOLDERS = ':modal, [popover=""]:popover-open, [popover="auto"]:popover-open';

function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className = "") {
  return Object.assign(document.createElement(tag), { className });
}

function boxOver(element: Element, className: string): HTMLElement {
  const { left, top, width, height } = rectOf(element);
  const box = make("div", className);
  Object.assign(box.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  return box;
}

export class Bar {
  readonly host = document.createElement("centina-bar");
  choices: Choice[] = [];
  private readonly root = this.host.attachShadow({ mode: "closed" });
  private readonly layer = make("div", "layer");
  private readonly marks = make("div");
  private readonly panel = make("div", "bar");
  private readonly status = make("output");
  private buttons: HTMLButtonElement[] = [];

  constructor() {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    this.root.adoptedStyleSheets = [sheet];
    this.layer.popover = "manual";
    Object.assign(this.panel, { role: "group", ariaLabel: "Copy to Centina" });
    this.panel.append(this.status);
    this.layer.append(this.marks, this.panel);
    this.root.append(this.layer);
  }

  /** Puts the bar over everything, in the dialog or the popover that is open. */
  raise(): void {
    const holder = this.holder();
    if (this.host.parentNode === holder && this.layer.matches(":popover-open")) return;
    holder.append(this.host);
    this.layer.showPopover();
  }

  /** Runs a function while the bar is not in the page. */
  without<Value>(run: () => Value): Value {
    this.host.remove();
    const value = run();
    this.raise();
    return value;
  }

  say(text: string): void {
    this.status.textContent = text;
  }

  show(text: string, choices: Choice[]): void {
    this.say(text);
    this.choices = choices;
    for (const button of this.buttons) button.remove();
    this.buttons = choices.map(({ label, key }) =>
      Object.assign(make("button"), { type: "button", textContent: label, title: key ? `Alt+Shift+${key}` : "" }),
    );
    this.panel.append(...this.buttons);
  }

  /** Takes the focus if the page has no use for it. Otherwise that could close its menu. */
  offerFocus(): void {
    if (document.activeElement === document.body) this.buttons[0]?.focus();
  }

  /** Outlines an element, and covers frames, which would keep the pointer's events to themselves. */
  mark(outlined: Element | undefined, covered: Element[]): void {
    const shields = covered.map((frame) => boxOver(frame, "shield"));
    this.marks.replaceChildren(...shields, ...(outlined ? [boxOver(outlined, "outline")] : []));
  }

  isUnder({ clientX, clientY }: MouseEvent): boolean {
    return this.panel.contains(this.root.elementFromPoint(clientX, clientY));
  }

  choiceAt({ clientX, clientY }: MouseEvent): Choice | undefined {
    return this.choices[this.buttons.indexOf(this.root.elementFromPoint(clientX, clientY) as HTMLButtonElement)];
  }

  focusedChoice(): Choice | undefined {
    return this.choices[this.buttons.indexOf(this.root.activeElement as HTMLButtonElement)];
  }

  private holder(): Element {
    let focused = document.activeElement ?? undefined;
    while (focused && shadowOf(focused)?.activeElement) focused = shadowOf(focused)?.activeElement ?? undefined;
    // A dialog in a shadow root is found only by the focus that it holds.
    while (focused && !focused.matches(HOLDERS)) focused = flatParentOf(focused);
    const last = matching(document, HOLDERS).at(-1);
    return (last && focused?.contains(last) ? last : focused) ?? last ?? document.documentElement;
  }
}
