// What the canvas draws for components: the option that is being edited, slots, and a component on its way in.
import { useComputed } from "@preact/signals";
import { Fragment } from "preact";
import { rectToStage } from "../../camera";
import type { Editor } from "../../editor";
import { overlaps } from "../../geometry";
import { measured } from "../../measure";
import { Placer } from "../../placement";
import { type SlotArea, slotAreas } from "../../slots";
import { covering } from "../../stage/shapes";
import { slotLabel } from "./Instance";
import { heldComponent } from "./inserting";
import { canChangeMain, differingLayers, optionsLabel, showOptions } from "./mains";
import { picturesOf } from "./Picture";

const MAX_SLOT_MARKS = 80;
const MIN_LABELLED_PIXELS = 44;

/** A frame and a label around each main that shows an option, and a dot on each layer that differs in it. */
export function EditedOptionMarks({ editor }: { editor: Editor }) {
  const mains = useComputed(() => {
    editor.version.value;
    const showing = [...editor.painter.nodes.values()].filter(({ shows }) => shows);
    return showing.map(({ id, shows = {} }) => ({ id, shows, layers: differingLayers(editor, id) }));
  }).value;
  if (!mains.length) return null;
  editor.layout.value;
  editor.previewVersion.value;
  const camera = editor.camera.value;
  const marks = ({ id, shows, layers }: (typeof mains)[number]) => {
    const rect = editor.painter.rect(id);
    if (!rect) return null;
    const { x, y } = rectToStage(camera, rect);
    // A top-level frame has its name above it.
    const lift = editor.tree.has(editor.tree.parent(id)) ? 0 : 16;
    return (
      <Fragment key={id}>
        <div class="option-frame" data-mark="edited-option" style={covering(camera, rect)} />
        {measured(editor, layers).map((layer) => (
          <div key={layer.id} class="option-difference" data-mark="differs" style={covering(camera, layer.rect)} />
        ))}
        <div class="option-label" style={{ transform: `translate(${Math.round(x)}px, ${Math.round(y) - lift}px)` }}>
          <span>
            Editing <b>{optionsLabel(shows)}</b>
          </span>
          <button
            type="button"
            aria-label={`Done editing ${optionsLabel(shows)}`}
            disabled={!canChangeMain(editor, id)}
            onPointerDown={(press) => press.stopPropagation()}
            onKeyDown={(event) => (event.key === "Enter" || event.key === " ") && event.stopPropagation()}
            onClick={() => {
              editor.focus();
              void showOptions(editor, id);
            }}
          >
            Done
          </button>
        </div>
      </Fragment>
    );
  };
  return <>{mains.map(marks)}</>;
}

/** The empty slots that a drag or a drawing tool could fill, the one under the pointer, and those that are selected. */
export function SlotMarks({ editor }: { editor: Editor }) {
  const { slots, target } = editor.feedback.value;
  const selection = editor.selection.value;
  const isDrawing = ["box", "text"].includes(editor.tool.value);
  const offered = slots ?? (isDrawing ? new Placer(editor).slots() : []);
  const hasSelected = selection.some((id) => editor.tree.node(id)?.slot);
  if (!offered.length && !hasSelected) return null;
  editor.layout.value;
  const camera = editor.camera.value;
  const view = editor.visibleRect();
  const selected = hasSelected ? slotAreas(editor).filter(({ id, isEmpty }) => isEmpty && selection.includes(id)) : [];
  const wanted = new Set([...offered.filter(({ id, isEmpty }) => isEmpty || id === target), ...selected]);
  const mark = ({ id, rect, isEmpty }: SlotArea) => (
    <div
      key={id}
      class={id === target || selection.includes(id) ? "slot-area chosen" : "slot-area"}
      data-slot={id}
      style={covering(camera, rect)}
    >
      {isEmpty && rect.width * camera.zoom >= MIN_LABELLED_PIXELS && (
        <span>{slotLabel(editor.tree.node(id)?.slot ?? "")}</span>
      )}
    </div>
  );
  const shown = [...wanted].filter(({ rect }) => overlaps(rect, view));
  return <>{shown.slice(0, MAX_SLOT_MARKS).map(mark)}</>;
}

/** The picture of the component that is dragged in from the list. */
export function HeldComponent({ editor }: { editor: Editor }) {
  const held = heldComponent(editor).value;
  const image = held && picturesOf(editor).of(held.id).value?.image;
  if (!image) return null;
  return (
    <div
      class="held-component"
      style={{ ...covering(editor.camera.value, held.rect), backgroundImage: `url(${image.url})` }}
    />
  );
}
