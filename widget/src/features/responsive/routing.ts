// Tells the host, with each call that reads or edits styles, at which breakpoint the person sees its frames.
import type { Args, ToolCall, ToolName } from "../../editor/calls";
import type { Editor } from "../../editor/editor";
import { overlaps } from "../../editor/geometry";
import { editedIn, type Frame, frameOf, isResponsive } from "./frames";
import { shiftOf, slotsOf, tryWidth } from "./showing";

type TakesBreakpoint = {
  [T in ToolName]: number extends Args<T>["breakpoint" & keyof Args<T>] ? T : never;
}[ToolName];

/** The type checker keeps this in step with the tools that the host routes. */
const ROUTED: Record<TakesBreakpoint, true> = {
  add_auto_layout: true,
  align_nodes: true,
  apply_shared_style: true,
  bind_variable: true,
  create_shared_style: true,
  crop_image: true,
  get_compass_info: true,
  get_computed_styles: true,
  get_node_info: true,
  move_nodes: true,
  set_visibility: true,
  update_styles: true,
};

/** Adds the `breakpoint` argument to a call, or to those of a batch. */
export function atBreakpoints(editor: Editor, call: ToolCall): ToolCall {
  if (call.tool === "paste_nodes") return { ...call, args: { ...call.args, seenElsewhere: seenElsewhere(editor) } };
  const calls = (call.tool === "batch" ? call.args.calls : [call]) as ToolCall[];
  if (!calls.some(({ tool }) => tool in ROUTED)) return call;
  // A call in a batch may name its nodes only as the results of an earlier one.
  const roots = new Set(nodesIn(editor, call.args).map((id) => editor.painter.rootOf(id)));
  const frames = [...roots].map((id) => frameOf(editor, id)).filter(isResponsive);
  if (!frames.length) return call;
  const views = frames.map((frame) => ({ frame, shift: shiftOf(editor, frame.id) }));
  const routed = calls.map((each) => {
    if (!(each.tool in ROUTED)) return each;
    const args = each.tool === "update_styles" ? withoutFrameWidths(editor, each.args, frames) : each.args;
    // States have conditions of their own.
    const isForBase = each.tool === "update_styles" && each.args.nodes.some((node) => "variants" in node);
    const entries = views.map(({ frame, shift }) => {
      const breakpoint = (!isForBase && editedIn(frame)?.when) || "base";
      return [frame.id, { breakpoint, width: frame.width === frame.ownWidth ? undefined : frame.width, shift }];
    });
    return { ...each, args: { ...args, breakpoint: Object.fromEntries(entries) } };
  });
  return (call.tool === "batch" ? { ...call, args: { ...call.args, calls: routed } } : routed[0]) as ToolCall;
}

/** The frames that the person sees at another width than their own. The host cannot tell that from the camera. */
function seenElsewhere(editor: Editor): string[] {
  const view = editor.visibleRect();
  const seen = slotsOf(editor).value.filter(({ rect }) => overlaps(rect, view));
  return seen.filter(({ frame, width }) => width !== frameOf(editor, frame).ownWidth).map(({ frame }) => frame);
}

function nodesIn(editor: Editor, value: unknown): string[] {
  if (typeof value === "string") return editor.tree.has(value) ? [value] : [];
  return value && typeof value === "object" ? Object.values(value).flatMap((each) => nodesIn(editor, each)) : [];
}

/** Resizing a frame that is shown at another width changes that width, and leaves the frame's own. */
function withoutFrameWidths(editor: Editor, args: Args<"update_styles">, frames: Frame[]): Args<"update_styles"> {
  const nodes = args.nodes.map((node) => {
    const frame = frames.find(({ id, width, ownWidth }) => id === node.id && width !== ownWidth);
    const { width, ...layout } = node.layout ?? {};
    const pixels = typeof width === "object" && width?.mode === "fixed" ? width.value : width;
    if (!frame || typeof pixels !== "number") return node;
    tryWidth(editor, frame, Math.max(1, Math.round(pixels)));
    return { ...node, layout };
  });
  return { ...args, nodes };
}
