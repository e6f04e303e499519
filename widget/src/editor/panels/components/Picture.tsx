// Pictures of components. Only those on screen are asked for, one at a time, so that edits never wait long behind them.
import { effect, type Signal, signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Editor } from "../../editor";
import type { Size } from "../../geometry";
import { perEditor } from "../../plugin";
import { useEditor } from "../context";
import { Icon } from "../controls/Icon";

interface Taken {
  look: string;
  /** The editor's version at which the look was last compared. */
  version: number;
  /** A component with no size has no picture. */
  image?: Size & { url: string; onDark: boolean };
}

/** How long edits must pause before pictures are compared again. */
const SETTLE_MS = 400;

class Pictures {
  private readonly taken = new Map<string, Signal<Taken | undefined>>();
  /** The component of each element that is on screen. */
  private readonly visible = new Map<Element, string>();
  private stopFollowing?: () => void;
  private timer?: number;
  private isBusy = false;

  constructor(private readonly editor: Editor) {}

  of(id: string): Signal<Taken | undefined> {
    if (!this.taken.has(id)) this.taken.set(id, signal(undefined));
    return this.taken.get(id) as Signal<Taken | undefined>;
  }

  show(element: Element, id: string): void {
    this.visible.set(element, id);
    this.stopFollowing ??= effect(() => {
      this.editor.version.value;
      this.editor.picture.isHostAway.value;
      this.takeIn(SETTLE_MS);
    });
    this.takeIn(0);
  }

  hide(element: Element): void {
    this.visible.delete(element);
    if (this.visible.size) return;
    this.stopFollowing?.();
    this.stopFollowing = undefined;
    clearTimeout(this.timer);
  }

  private takeIn(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      void this.takeNext();
    }, delay);
  }

  /** Takes the picture that is missing, or else the one that was compared longest ago. */
  private async takeNext(): Promise<void> {
    const { editor } = this;
    const version = editor.version.peek();
    const versionOf = (id: string) => this.of(id).peek()?.version ?? -1;
    const due = [...this.visible.values()].filter((id) => versionOf(id) !== version);
    const [componentId] = due.sort((a, b) => versionOf(a) - versionOf(b));
    if (!componentId || this.isBusy || editor.picture.isHostAway.peek()) return;
    const old = this.of(componentId).peek();
    this.isBusy = true;
    const reply = await editor.read("get_component_picture", { componentId, knownLook: old?.look }, { quiet: true });
    this.isBusy = false;
    const { look = old?.look ?? "", width = 0, height = 0, onDark = false, images: [file] = [] } = reply ?? {};
    const image = file && { width, height, onDark, url: `data:${file.mimeType};base64,${file.data}` };
    this.of(componentId).value = { look, version, image: look === old?.look ? old.image : image };
    if (this.timer === undefined) this.takeIn(0);
  }
}

export const picturesOf = perEditor((editor) => new Pictures(editor));

/** A component's picture, which follows edits while it is on screen. Screen readers skip it. */
export function Picture({ id }: { id: string }) {
  const pictures = picturesOf(useEditor());
  const ref = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    const element = ref.current as HTMLSpanElement;
    const observer = new IntersectionObserver((entries) => {
      if (entries.at(-1)?.isIntersecting) pictures.show(element, id);
      else pictures.hide(element);
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      pictures.hide(element);
    };
  }, [id]);
  const image = pictures.of(id).value?.image;
  return (
    <span ref={ref} class={image?.onDark ? "component-picture on-dark" : "component-picture"}>
      {image ? (
        <img src={image.url} alt="" draggable={false} style={{ "--width": `${image.width + 8}px` }} />
      ) : (
        <Icon name="component" />
      )}
    </span>
  );
}
