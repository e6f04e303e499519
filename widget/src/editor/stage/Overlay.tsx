import { useComputed } from "@preact/signals";
import { rectToStage, toStage } from "../camera";
import type { Editor } from "../editor";
import { overlaps } from "../geometry";
import { Lens } from "../lenses/Lens";
import { boxOf, measured } from "../measure";
import type { StageOverlay } from "../plugin";
import { gapsBetween } from "../snapping";
import { tables } from "../tables";
import { TextBar } from "../text/TextBar";
import { Guides, Rulers } from "./Guides";
import type { PointerInput } from "./pointer";
import { Selection } from "./Selection";
import { covering, Distances, outlinePath, Paths, pathThrough, Tag } from "./shapes";

const MAX_NAMES = 150;
const MAX_SHIMMERS = 60;
const MIN_NAMED_PIXELS = 28;

/** Everything that is drawn over the design. Its parts follow their own signals, so a pan redraws only what moves. */
export function Overlay({ editor, input }: { editor: Editor; input: PointerInput }) {
  return (
    <>
      {tables.stageOverlays.rows.map(({ id, View }) => (
        <View key={id} editor={editor} input={input} />
      ))}
    </>
  );
}

export const basicOverlays: readonly StageOverlay[] = [
  { id: "working-agents", View: Shimmers },
  { id: "frame-names", View: Names },
  { id: "guides", View: Guides },
  { id: "lens", View: ({ editor }) => editor.lens.value && <Lens editor={editor} /> },
  { id: "hover", View: Hover },
  { id: "selection", View: Selection },
  { id: "gesture", View: GestureMarks },
  { id: "rulers", View: Rulers },
  { id: "text-bar", View: TextBar },
];

/** The names above top-level boxes, which select and drag them. */
function Names({ editor }: { editor: Editor }) {
  const frames = useComputed(() => {
    editor.layout.value;
    const { tree } = editor;
    return measured(
      editor,
      tree.roots().filter((id) => tree.isContainer(id)),
    );
  });
  // An agent's label takes the place of the name.
  const crafted = useComputed(
    () => new Set(editor.agents.value.map(({ nodes }) => editor.tree.outermost(nodes)[0])),
  ).value;
  const camera = editor.camera.value;
  const selection = editor.selection.value;
  editor.previewVersion.value;
  editor.stageSize.value;
  const view = editor.visibleRect();
  const shown = frames.value.filter(
    ({ id, rect }) => rect.width * camera.zoom >= MIN_NAMED_PIXELS && overlaps(rect, view) && !crafted.has(id),
  );
  return (
    <>
      {shown.slice(0, MAX_NAMES).map(({ id, rect }) => {
        const isSelected = selection.includes(id);
        const { x, y, width } = rectToStage(camera, (isSelected && editor.painter.rect(id)) || rect);
        return (
          <div
            key={id}
            class={isSelected ? "stage-name selected" : "stage-name"}
            data-handle={editor.tree.node(id)?.locked ? undefined : "name"}
            data-id={id}
            style={{ transform: `translate(${Math.round(x)}px, ${Math.round(y)}px)`, maxWidth: `${width}px` }}
          >
            {editor.tree.node(id)?.name}
          </div>
        );
      })}
    </>
  );
}

function Shimmers({ editor }: { editor: Editor }) {
  const crafted = useComputed(() => {
    editor.layout.value;
    return editor.agents.value.flatMap((agent) => {
      const ids = editor.tree.outermost(agent.nodes).slice(0, MAX_SHIMMERS);
      return measured(editor, ids).map((node, index) => ({ ...node, agent, isLabelled: index === 0 }));
    });
  });
  return (
    <>
      {crafted.value.map(({ id, rect, agent, isLabelled }) => (
        <div key={agent.id + id} class="stage-shimmer" data-crafting={id} style={covering(editor.camera.value, rect)}>
          {isLabelled && (
            <span class="stage-shimmer-label" data-handle={editor.tree.isLocked(id) ? undefined : "name"} data-id={id}>
              <b>{agent.name}</b> Crafting…
            </span>
          )}
        </div>
      ))}
    </>
  );
}

function Hover({ editor, input }: { editor: Editor; input: PointerInput }) {
  editor.layout.value;
  const id = editor.hover.value;
  const selection = editor.selection.value;
  const box = id && !selection.includes(id) && boxOf(editor, id);
  if (!box) return null;
  const camera = editor.camera.value;
  const [from, to] = input.measuring.value ? [editor.bounds(selection), editor.painter.rect(id)] : [];
  return (
    <>
      <Paths name="hover" d={outlinePath(camera, box)} />
      {from && to && <Distances camera={camera} lines={gapsBetween(from, to)} />}
    </>
  );
}

function GestureMarks({ editor }: { editor: Editor }) {
  const { marquee, draft, target, slots, insertion, alignments = [], distances = [], label } = editor.feedback.value;
  const camera = editor.camera.value;
  // A slot has a mark of its own.
  const box = target && !slots?.some(({ id }) => id === target) && boxOf(editor, target);
  const pointer = label && toStage(camera, label.at);
  return (
    <>
      {box && <Paths name="target" d={outlinePath(camera, box)} />}
      {marquee && <div class="stage-marquee" data-mark="marquee" style={covering(camera, marquee)} />}
      {draft && <div class="stage-draft" data-mark="draft" style={covering(camera, draft)} />}
      {insertion && <Paths name="insertion" d={pathThrough(camera, insertion)} />}
      <Paths name="alignment" d={alignments.map((line) => pathThrough(camera, line)).join("")} />
      <Distances camera={camera} lines={distances} />
      {pointer && (
        <Tag name="note" at={{ x: pointer.x + 36, y: pointer.y + 22 }}>
          {label.text}
        </Tag>
      )}
    </>
  );
}
