import { DOMSerializer, type Node as Doc } from "prosemirror-model";
import { fieldCss } from "../provisional/css";
import { applyStyle } from "./appearance";
import { elementOf, leafOf, schema } from "./schema";

/**
 * Shows what is typed in the painted element too, with invisible letters. The node and its neighbours then take their
 * new sizes at once, and the design draws the backgrounds, borders and pictures of the runs under the field.
 */
export class Mirror {
  /** The painted element of each run, by key. */
  readonly originals = new Map<string, HTMLElement>();
  private shown?: { element: HTMLElement; first: Node | null; replaced: Node[]; override: Animation };

  show(element: HTMLElement, doc: Doc, whiteSpace: string): void {
    this.hide();
    const replaced = [...element.childNodes];
    element.replaceChildren(this.serializer(element.ownerDocument).serializeFragment(doc.content));
    // An empty last line has no height unless something stands on it.
    if (!doc.lastChild || doc.lastChild.type === schema.nodes.break) element.append("\u200b");
    // An animation overrides the element's style, and ends without a trace.
    const keyframe = { whiteSpace, textDecorationColor: "transparent" };
    const override = element.animate([keyframe, keyframe], { fill: "both" });
    element.style.setProperty("-webkit-text-fill-color", "transparent");
    this.shown = { element, first: element.firstChild, replaced, override };
  }

  /** Gives the painted element its own content back. */
  hide(): void {
    if (!this.shown) return;
    const { element, first, replaced, override } = this.shown;
    const wasRepainted = element.firstChild !== first;
    if (!wasRepainted) element.replaceChildren(...replaced);
    override.cancel();
    element.style.removeProperty("-webkit-text-fill-color");
    this.shown = undefined;
  }

  private serializer(document: Document): DOMSerializer {
    const copy = (key: string | null, tag: string) => {
      const original = this.originals.get(key ?? "");
      return original?.localName === tag ? (original.cloneNode() as HTMLElement) : document.createElement(tag);
    };
    const leaf = (node: Doc) => copy(leafOf(node).key, leafOf(node).tag);
    return new DOMSerializer(
      { break: leaf, atom: leaf },
      {
        element(mark) {
          const { key, tag, css } = elementOf(mark);
          const element = copy(key, tag);
          const ofStyle = css["text-style"] ? fieldCss("textStyle.style", css["text-style"]) : {};
          applyStyle(element, { ...ofStyle, ...css, "text-decoration-color": "transparent" });
          return element;
        },
      },
    );
  }
}
