import { useEditor } from "../../editor/panels/context";
import { Button, IconButton } from "../../editor/panels/controls/Button";
import { single } from "../../editor/panels/controls/bound";
import { Select } from "../../editor/panels/controls/fields";
import type { MenuGroups } from "../../editor/panels/controls/Menu";
import { MenuButton } from "../../editor/panels/controls/MenuButton";
import { OfflineNote } from "../../editor/panels/Offline";
import { useToolResult } from "../../editor/panels/useToolResult";
import type { SlideRow } from "../../generated/replies";
import { downloadNodes } from "../exporter/downloads";
import { addSlide, chooseNotebook, showSlide, type Theme } from "./actions";
import { SpeakerNotes } from "./SpeakerNotes";

const DRAGGED = "application/x-centina-slide";
const THEMES: readonly (readonly [Theme, string])[] = [
  ["studio", "Studio: white and blue"],
  ["paper", "Paper: cream, with serifs"],
  ["night", "Night: dark"],
];

/** The side panel that lists the open page's slides. */
export function Slides() {
  const editor = useEditor();
  const page = editor.page.value;
  const list = useToolResult("list_slides", { page }, editor.version.value);
  const { slides = [], layouts = [] } = list ?? {};
  const selected = editor.painter.rootOf(editor.selection.value[0] ?? "");
  const position = slides.findIndex(({ id }) => id === selected);
  const current = slides[position];
  const shown = slides.filter(({ number }) => number).map(({ id }) => id);

  const close = () => {
    editor.ui.sidePanel.value = null;
    editor.focus();
  };
  const move = (id: string, index: number) => {
    if (index >= 0 && index < slides.length) void editor.call("arrange_slides", { ids: [id], index });
  };
  const thenArrange = (tool: "duplicate_nodes" | "delete_nodes", id: string) =>
    editor.callAll([
      { tool, args: { ids: [id] } },
      { tool: "arrange_slides", args: { page } },
    ]);
  const newSlide = (): MenuGroups => [
    (layouts.length ? layouts.map(({ name }) => name) : ["Title", "Content"]).map((label) => ({
      label,
      run: () => addSlide(editor, label, current && position + 1),
    })),
    [{ label: "From a notebook or Markdown…", run: () => chooseNotebook(editor) }],
  ];
  const slideMenu = ({ id }: SlideRow, index: number): MenuGroups => [
    [
      { label: "Move up", disabled: index === 0, run: () => move(id, index - 1) },
      { label: "Move down", disabled: index === slides.length - 1, run: () => move(id, index + 1) },
    ],
    [
      { label: "Duplicate", run: () => thenArrange("duplicate_nodes", id) },
      { label: "Delete", run: () => thenArrange("delete_nodes", id) },
    ],
  ];
  const onRowKey = (event: KeyboardEvent, id: string, index: number) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.altKey) return move(id, index + step);
    const next = (event.currentTarget as Element).closest("ol")?.children[index + step]?.querySelector("button");
    next?.focus();
    next?.click();
  };
  const onDrop = (event: DragEvent, index: number) => {
    const id = event.dataTransfer?.getData(DRAGGED);
    if (!id) return;
    event.preventDefault();
    event.stopPropagation();
    move(id, index);
  };
  const download = (suffix: string) => () => downloadNodes(editor, shown, { suffix, joinsNodes: true });

  return (
    <section class="panel right slides" aria-label="Slides">
      <div class="panel-heading">
        <h2 class="grow">Slides</h2>
        <MenuButton icon="plus" label="New slide" groups={newSlide} />
        <IconButton
          icon="layoutGrid"
          label="Lay the slides out in order"
          disabled={!slides.length}
          onClick={() => editor.call("arrange_slides", { page })}
        />
        <IconButton icon="x" label="Close Slides" onClick={close} />
      </div>
      <OfflineNote>The list is brought up to date when the connection is back.</OfflineNote>
      <ol>
        {slides.map((slide, index) => (
          <li
            key={slide.id}
            class="listed"
            draggable
            onDragStart={(event) => event.dataTransfer?.setData(DRAGGED, slide.id)}
            onDragOver={(event) => event.dataTransfer?.types.includes(DRAGGED) && event.preventDefault()}
            onDrop={(event) => onDrop(event, index)}
          >
            <button
              type="button"
              aria-current={slide === current}
              onClick={() => showSlide(editor, slide.id)}
              onKeyDown={(event) => onRowKey(event, slide.id, index)}
            >
              <span class="hint slide-number">{slide.number ?? "–"}</span>
              <span class="grow">{slide.title}</span>
            </button>
            <MenuButton icon="ellipsis" label={`Options of ${slide.title}`} groups={() => slideMenu(slide, index)} />
          </li>
        ))}
      </ol>
      <div class="slides-foot">
        {list && !slides.length && <p class="hint">Press + for a first slide, or drop a notebook on the canvas.</p>}
        {current && <SpeakerNotes key={current.id} slide={current} />}
        <Select
          label="Theme"
          prefix="Theme"
          unset={list?.theme ? undefined : "None"}
          options={THEMES}
          bound={single(list?.theme as Theme, (theme) => theme && editor.call("set_slide_theme", { theme }))}
        />
        {shown.length > 0 && (
          <div class="pair">
            <Button icon="download" onClick={download(".pptx")}>
              PowerPoint
            </Button>
            <Button icon="download" onClick={download(".pdf")}>
              PDF
            </Button>
          </div>
        )}
      </div>
    </section>
  );
}
