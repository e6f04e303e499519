import type { PaintUpdate } from "../../generated/protocol";
import type { Painter, PaintLayer } from "../../paint/painter";
import { isPaginated } from "./marks";

/** In the editor, a frame that flows shows what lies below its first page even if it clips, so that it can be edited. */
export const SHOW_OVERFLOW = `
body > div > div > :is([data-paginate], [data-paper])[style*="overflow"]:not([data-paginate="false"]) {
  overflow: visible !important; clip-path: inset(0 0 -10000000px) !important }`;

/** Continues the colour of such a frame behind that content, which might not be readable on the bare canvas. */
export class OverflowPaper implements PaintLayer {
  private page = "";
  private layer?: HTMLElement;

  constructor(private readonly painter: Painter) {}

  apply(update: PaintUpdate, world: HTMLElement | undefined): void {
    this.page = update.page;
    if (!world || this.layer?.parentElement === world) return;
    this.layer = world.ownerDocument.createElement("aside");
    this.layer.style.cssText = "position:absolute;left:0;top:0;z-index:-1;pointer-events:none";
  }

  update(): void {
    const { painter, layer } = this;
    const frames = painter.children(this.page).filter((id) => isPaginated(painter.nodes.get(id)?.attrs));
    const sheets = frames.flatMap((id) => this.sheetFor(id) ?? []);
    layer?.replaceChildren(...sheets);
    if (!sheets.length) layer?.remove();
    else if (layer && !layer.isConnected) layer.ownerDocument.body.firstElementChild?.append(layer);
  }

  setHidden(hidden: boolean): void {
    if (this.layer) this.layer.hidden = hidden;
  }

  private sheetFor(id: string): HTMLElement | undefined {
    const [element, rect] = [this.painter.element(id), this.painter.rect(id)];
    if (!element || !rect || element.scrollHeight <= rect.height + 1) return undefined;
    const { backgroundColor, paddingBottom } = getComputedStyle(element);
    const sheet = element.ownerDocument.createElement("div");
    sheet.style.cssText = `position:absolute;left:${rect.x}px;top:${rect.y + rect.height}px;width:${rect.width}px;
      height:calc(${element.scrollHeight - rect.height}px + ${paddingBottom});
      background:linear-gradient(${backgroundColor} 0 0) #fff`;
    return sheet;
  }
}
