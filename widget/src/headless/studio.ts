import type { Camera, Painter } from "../paint/painter";

const HOME: Camera = { x: 0, y: 0, zoom: 1 };

/** Sets the page up for a picture. Between pictures it stays unpainted, which leaves the processor to the edits. */
export class Studio {
  private hidden: HTMLElement[] = [];
  private staged = true;

  constructor(private readonly painter: Painter) {}

  stage(camera: Camera, root: string | null, background: string): void {
    const { painter } = this;
    const page = root && painter.nodes.get(root)?.parent;
    const others = page ? painter.children(page).filter((id) => id !== root) : [];
    this.hidden = others.flatMap((id) => painter.element(id)?.parentElement ?? []);
    for (const holder of this.hidden) holder.style.opacity = "0";
    painter.setCamera(camera, false);
    painter.iframe.style.visibility = "";
    document.documentElement.style.background = background;
    this.staged = true;
  }

  /** Measurements are taken at the home camera, so that they never depend on the last picture. */
  clear(): void {
    if (!this.staged) return;
    for (const holder of this.hidden.splice(0)) holder.style.opacity = "";
    this.painter.setCamera(HOME, false);
    this.painter.iframe.style.visibility = "hidden";
    this.staged = false;
  }
}
