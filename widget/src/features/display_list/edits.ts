/** Changes to the page that are all taken back in the end. */
export class Edits {
  private readonly undos: (() => void)[] = [];

  onUndo(undo: () => void): void {
    this.undos.push(undo);
  }

  attribute(element: Element, name: string, value: string): void {
    const old = element.getAttribute(name);
    this.onUndo(() => (old === null ? element.removeAttribute(name) : element.setAttribute(name, old)));
    element.setAttribute(name, value);
  }

  /** Gives an element declarations that outrank all others. */
  force(element: Element, css: Record<string, string>): void {
    const added = Object.entries(css).map(([name, value]) => `;${name}:${value}!important`);
    this.attribute(element, "style", (element.getAttribute("style") ?? "") + added.join(""));
  }

  /** Adds rules. Those that are important outrank the design's, because they are in a layer. */
  sheet(document: Document, css: string): void {
    this.added(document.head.appendChild(document.createElement("style"))).textContent = `@layer { ${css} }`;
  }

  added<Added extends Element>(element: Added): Added {
    this.onUndo(() => element.remove());
    return element;
  }

  undo(): void {
    for (const undo of this.undos.splice(0).reverse()) undo();
  }
}
