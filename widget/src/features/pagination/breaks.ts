// Keeps each flowing frame's page breaks up to date. The host finds them, as it does for the PDF.
import { signal } from "@preact/signals";
import type { Editor } from "../../editor/editor";
import { perEditor } from "../../editor/plugin";
import type { FromHost } from "../../generated/protocol";
import type { GetPageBreaksReply } from "../../generated/replies";

/** How long edits must pause before the breaks are found again. */
const PAUSE_MS = 350;

export interface FramePages {
  result?: GetPageBreaksReply;
  /** What is cut off, or why there are no pages. */
  problem?: string;
  /** The frame has changed since. */
  isStale: boolean;
}

class Breaks {
  readonly frames = signal<ReadonlyMap<string, FramePages>>(new Map());
  private wanted: readonly string[] = [];
  /** How many elements each frame had when it was read. A layer that was moved out no longer names the frame. */
  private readonly sizes = new Map<string, number>();
  private timer?: number;
  /** The frame that is being read, and whether it has changed meanwhile. */
  private reading?: { id: string; isStale: boolean };

  constructor(private readonly editor: Editor) {}

  /** Names the frames whose breaks are on show. */
  want(ids: readonly string[]): void {
    this.wanted = ids;
    this.readSoon();
  }

  hear(message: FromHost): void {
    if (message.type !== "patch" || (!this.frames.peek().size && !this.reading)) return;
    const { put, reset, sheet, theme } = message.paint;
    const { painter } = this.editor;
    const roots = new Set(put.map(({ id }) => painter.rootOf(id)));
    const touchesAll = reset || sheet !== undefined || theme !== undefined;
    const isTouched = (id: string) => touchesAll || roots.has(painter.rootOf(id)) || this.hasLostLayers(id);
    const frames = [...this.frames.peek()].filter(([id]) => painter.nodes.has(id));
    this.frames.value = new Map(frames.map(([id, each]) => [id, isTouched(id) ? { ...each, isStale: true } : each]));
    if (this.reading && isTouched(this.reading.id)) this.reading.isStale = true;
    this.readSoon();
  }

  private hasLostLayers(id: string): boolean {
    return this.sizes.get(id) !== this.sizeOf(id);
  }

  private sizeOf(id: string): number {
    return this.editor.painter.element(id)?.getElementsByTagName("*").length ?? 0;
  }

  private readSoon(): void {
    clearTimeout(this.timer);
    if (this.wanted.length) this.timer = setTimeout(() => void this.readNext(), PAUSE_MS);
  }

  /** Reads one frame at a time, since each takes a page of the host's browser. */
  private async readNext(): Promise<void> {
    const id = this.wanted.find((each) => this.frames.peek().get(each)?.isStale !== false);
    if (this.reading || !id || this.editor.connection.peek() !== "live") return;
    const reading = { id, isStale: false };
    this.reading = reading;
    this.sizes.set(id, this.sizeOf(id));
    const reply = await this.editor.link.call("get_page_breaks", { nodeId: id });
    const result = reply.error ? undefined : (reply.result as unknown as GetPageBreaksReply);
    const pages = { result, problem: reply.notices?.[0]?.text, isStale: reading.isStale };
    this.reading = undefined;
    this.frames.value = new Map(this.frames.peek()).set(id, pages);
    this.readSoon();
  }
}

export const breaksOf = perEditor((editor) => new Breaks(editor));
