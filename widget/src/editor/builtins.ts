// Registers the editor's own parts. They go through the same tables as the features.

import { showTabAction } from "./actions/action";
import { arrangeActions } from "./actions/arrange";
import { clipboardActions } from "./actions/clipboard";
import { editActions } from "./actions/edit";
import { selectionActions } from "./actions/selection";
import { textActions } from "./actions/text";
import { viewActions } from "./actions/view";
import { basicPasteHandlers } from "./clipboard/insert";
import { keyboardPlugin } from "./keyboard/plugin";
import { basicNodeBehaviours } from "./nodes";
import { componentsPlugin } from "./panels/components/plugin";
import { historyPlugin } from "./panels/history/plugin";
import { basicInspectorSections } from "./panels/inspector/sections";
import { Layers } from "./panels/layers/Layers";
import { addPage, Pages } from "./panels/layers/Pages";
import { saveAgainPlugin } from "./panels/SaveAgain";
import { systemPlugin } from "./panels/system/plugin";
import { basicTopBarItems } from "./panels/TopBar";
import { basicCanvasTools } from "./stage/canvasTools";
import { basicOverlays } from "./stage/Overlay";
import { register } from "./tables";

register({
  canvasTools: basicCanvasTools,
  nodeBehaviours: basicNodeBehaviours,
  stageOverlays: basicOverlays,
  topBarItems: basicTopBarItems,
  inspectorSections: basicInspectorSections,
  pasteHandlers: basicPasteHandlers,
  actions: [
    ...clipboardActions,
    ...editActions,
    ...selectionActions,
    ...arrangeActions,
    ...textActions,
    ...viewActions,
    { id: "add-page", label: "Add page", category: "File", keywords: ["new"], run: addPage },
    {
      id: "show-warnings",
      label: "Show warnings",
      category: "View",
      keywords: ["conflicts", "messages"],
      enabled: (editor) => editor.warnings.listed.value.length > 0,
      run(editor) {
        editor.warnings.isOpen.value = true;
      },
    },
    showTabAction("layers", { label: "Show layers", keys: ["Alt+1"] }),
  ],
  tabs: [{ id: "layers", label: "Layers", sectionsScroll: true }],
  tabSections: [
    { id: "pages", place: "layers", View: Pages },
    { id: "layers", place: "layers", View: Layers },
  ],
  menuEntries: [
    { id: "undo", place: "dock", icon: "undo2", startsGroup: true },
    { id: "redo", place: "dock", icon: "redo2" },
    { id: "shortcuts", place: "main" },
    { id: "shortcuts", place: "design", icon: "keyboard" },
    { id: "zoom-in", place: "zoom" },
    { id: "zoom-out", place: "zoom" },
    { id: "zoom-100", place: "zoom" },
    { id: "zoom-fit", place: "zoom" },
    { id: "zoom-selection", place: "zoom" },
    { id: "rulers", place: "zoom", startsGroup: true },
    { id: "guides", place: "zoom" },
    { id: "snapping", place: "zoom" },
    { id: "lens-box", place: "zoom", startsGroup: true },
    { id: "lens-type", place: "zoom" },
  ],
});
register(keyboardPlugin);
register(saveAgainPlugin);
register(systemPlugin);
register(componentsPlugin);
register(historyPlugin);
