import type { Camera, Painter } from "../paint/painter";

const HOME: Camera = { x: 0, y: 0, zoom: 1 };

export interface Shot {
  camera: Camera;
  /** The one top-level node to show, if not all. */
  root: string | null;
  background: string;
  notes: string[];
  text: boolean;
}

/** Sets the page up for a picture. Between pictures it stays unpainted, which leaves the processor to the edits. */
export class Studio {
  private hidden: HTMLElement[] = [];
  private staged = true;

  constructor(private readonly painter: Painter) {}

  stage({ camera, root, background, notes, text }: Shot): void {
    const { painter } = this;
    const page = root && painter.nodes.get(root)?.parent;
    const others = page ? painter.children(page).filter((id) => id !== root) : [];
    this.hidden = others.flatMap((id) => painter.element(id)?.parentElement ?? []);
    for (const holder of this.hidden) holder.style.opacity = "0";
    painter.setCamera(camera, false);
    painter.notes.show((id) => notes.includes(id));
    painter.iframe.contentDocument?.body.classList.toggle("textless", !text);
    painter.iframe.style.visibility = "";
    document.documentElement.style.background = background;
    this.staged = true;
  }

  /** Measurements are taken at the home camera, so that they never depend on the last picture. */
  clear(): void {
    if (!this.staged) return;
    for (const holder of this.hidden.splice(0)) holder.style.opacity = "";
    this.painter.iframe.contentDocument?.body.classList.remove("textless");
    this.painter.setCamera(HOME, false);
    this.painter.iframe.style.visibility = "hidden";
    this.staged = false;
  }
}
