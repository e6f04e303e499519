import { signal } from "@preact/signals";
import { blobOf } from "../../editor/bytes";
import type { Result } from "../../editor/calls";
import type { Editor } from "../../editor/editor";
import { encloses } from "../../editor/geometry";
import { perEditor } from "../../editor/plugin";
import { workOnPage } from "../running_apps/consent";

export const PANEL = "comparison";

export type Blend = "opacity" | "swipe" | "difference";

/** What the person asked to compare. */
export interface Request {
  nodeId: string;
  url: string;
  waitFor?: string;
  /** A list of selectors, as CSS writes one. */
  ignore?: string;
  tolerance?: number;
}

export interface Comparison {
  result: Result<"compare_page_in_full">;
  /** The address of the page's picture. */
  picture: string;
  /** The revision of the design that was compared. */
  rev: number;
}

export const comparisonState = perEditor(() => ({
  request: signal<Request | null>(null),
  shown: signal<Comparison | null>(null),
  isBusy: signal(false),
  blend: signal<Blend>("opacity"),
  /** From 0 to 1: the picture's opacity, and the place of the swipe's edge. */
  amounts: signal({ opacity: 0.5, swipe: 0.5 }),
  showsMarks: signal(true),
  /** The place in the list of the difference that the person clicked. */
  chosen: signal<number | null>(null),
  /** The last request for each layer, which the next starts from. */
  earlier: new Map<string, Request>(),
}));

function show(editor: Editor, comparison: Comparison | null): void {
  const { shown, chosen } = comparisonState(editor);
  const old = shown.peek();
  if (old) URL.revokeObjectURL(old.picture);
  shown.value = comparison;
  chosen.value = null;
}

export function showList(editor: Editor): void {
  editor.ui.sidePanel.value = PANEL;
  editor.ui.panelsHidden.value = false;
}

export function endComparison(editor: Editor): void {
  comparisonState(editor).request.value = null;
  show(editor, null);
  if (editor.ui.sidePanel.peek() === PANEL) editor.ui.sidePanel.value = null;
  editor.focus();
}

/** Compares, and lays the page over the frame. If that is refused, an earlier comparison stays. */
export async function compare(editor: Editor, request: Request): Promise<void> {
  const state = comparisonState(editor);
  const before = state.request.peek();
  const rev = editor.rev.peek();
  state.earlier.set(request.nodeId, request);
  state.request.value = request;
  state.isBusy.value = true;
  const args = { ...request, ignore: request.ignore ? [request.ignore] : undefined, picture: "plain" as const };
  const result = await workOnPage(editor, "Comparing with the page", "compare_page_in_full", args);
  // The person may have ended it, or begun another.
  if (state.request.peek() !== request) return;
  state.isBusy.value = false;
  const image = result?.images?.[0];
  if (!result || !image) {
    if (before?.nodeId !== request.nodeId) state.request.value = state.shown.peek() && before;
    return;
  }
  const isFirst = !state.shown.peek();
  show(editor, { result, picture: URL.createObjectURL(blobOf(image)), rev });
  if (!isFirst || result.matches) return;
  const frame = editor.bounds([result.rootId]);
  const wasInView = frame && encloses(editor.visibleRect(), frame);
  showList(editor);
  // The list takes its room from the stage, which learns its new size a frame later.
  if (wasInView) requestAnimationFrame(() => requestAnimationFrame(() => editor.viewport.reveal([result.rootId])));
}

export async function compareAgain(editor: Editor, changes: Partial<Request> = {}): Promise<void> {
  const request = comparisonState(editor).request.peek();
  if (request) await compare(editor, { ...request, ...changes });
}

/** How many differences there are, in words. */
export function verdictOf({ result: { differences, more = 0 } }: Comparison): string {
  const count = differences.length + more;
  return count ? `${count} ${count > 1 ? "differences" : "difference"}` : "The page matches";
}
