import type { Signal } from "@preact/signals";
import { isOutputFrame } from "../../link/frame";
import type { Editor, Lens } from "../editor";
import { type Action, hasSelection } from "./action";

const toggle = (flag: (editor: Editor) => Signal<boolean>): Pick<Action, "category" | "checked" | "run"> => ({
  category: "View",
  checked: (editor) => flag(editor).value,
  run: (editor) => {
    flag(editor).value = !flag(editor).value;
  },
});

const lens = (name: Lens): Pick<Action, "category" | "checked" | "run"> => ({
  category: "View",
  checked: (editor) => editor.lens.value === name,
  run: (editor) => {
    editor.lens.value = editor.lens.value === name ? null : name;
  },
});

/** Steps land on powers of two, so that they always pass through 100%. */
function stepZoom(editor: Editor, direction: 1 | -1): void {
  const level = Math.log2(editor.camera.value.zoom) + direction * 0.01;
  editor.viewport.zoomTo(2 ** (direction > 0 ? Math.ceil(level) : Math.floor(level)));
}

function stepPage(editor: Editor, direction: 1 | -1): void {
  const pages = editor.pages.value;
  const next = pages[pages.findIndex(({ id }) => id === editor.page.value) + direction];
  if (next) editor.showPage(next.id);
}

export const viewActions: readonly Action[] = [
  {
    id: "zoom-in",
    label: "Zoom in",
    category: "View",
    keys: ["Mod+=", "=", "Shift+="],
    repeats: true,
    run: (e) => stepZoom(e, 1),
  },
  {
    id: "zoom-out",
    label: "Zoom out",
    category: "View",
    keys: ["Mod+-", "-"],
    repeats: true,
    run: (e) => stepZoom(e, -1),
  },
  {
    id: "zoom-100",
    label: "Zoom to 100%",
    category: "View",
    keys: ["Shift+0", "Mod+0"],
    run: (e) => e.viewport.zoomTo(1),
  },
  {
    id: "zoom-fit",
    label: "Zoom to fit",
    category: "View",
    keys: ["Shift+1"],
    menu: "canvas",
    run: (editor) => editor.viewport.zoomToFit(editor.tree.roots()),
  },
  {
    id: "zoom-selection",
    label: "Zoom to selection",
    category: "View",
    keys: ["Shift+2"],
    enabled: hasSelection,
    run: (editor) => editor.viewport.zoomToFit(editor.selection.value),
  },
  { id: "next-page", label: "Next page", category: "View", keys: ["PageDown"], run: (e) => stepPage(e, 1) },
  { id: "previous-page", label: "Previous page", category: "View", keys: ["PageUp"], run: (e) => stepPage(e, -1) },
  { id: "lens-box", label: "Box lens", keywords: ["redlines", "inspect", "spacing"], keys: ["I"], ...lens("box") },
  { id: "lens-type", label: "Typography lens", keywords: ["fonts", "inspect"], keys: ["T"], ...lens("type") },
  { id: "guides", label: "Show guides", keys: ["Shift+G"], menu: "canvas", ...toggle((e) => e.guidesVisible) },
  { id: "rulers", label: "Show rulers", keys: ["Shift+R"], menu: "canvas", ...toggle((e) => e.rulersVisible) },
  { id: "snapping", label: "Snap to objects and guides", ...toggle((editor) => editor.snapping) },
  { id: "panels", label: "Hide panels", keys: ["Mod+\\"], menu: "canvas", ...toggle((e) => e.ui.panelsHidden) },
  {
    id: "maximise",
    label: "Maximise",
    keywords: ["full screen", "expand", "maximize"],
    keys: ["Shift+F"],
    enabled: (editor) => !editor.options.fullPage && !isOutputFrame(),
    ...toggle((editor) => editor.ui.maximised),
  },
  { id: "palette", label: "Command palette", keys: ["Mod+K", "Mod+/"], keysOnly: true, ...toggle((e) => e.ui.palette) },
  { id: "shortcuts", label: "Keyboard shortcuts", keys: ["?"], ...toggle((editor) => editor.ui.shortcuts) },
];
