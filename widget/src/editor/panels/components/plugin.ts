import type { EditorPlugin } from "../../plugin";
import { fieldsAtEnds } from "../inspector/fieldNames";
import { Assets } from "./Assets";
import { componentActions } from "./actions";
import { InsertDialog } from "./ComponentPicker";
import styles from "./components.css";
import { InstanceSection, isOfInstances } from "./Instance";
import { LayerBindings } from "./LayerBindings";
import { isOneMain, MainProps } from "./MainProps";
import { withPlainProps } from "./mains";
import { EditedOptionMarks, HeldComponent, SlotMarks } from "./marks";
import { EditedOption, OptionsSection, OptionValues } from "./Options";

/** The editor's controls for components: their list, their props, options and slots, and their marks on the canvas. */
export const componentsPlugin: EditorPlugin = {
  styles,
  actions: componentActions,
  tabSections: [{ id: "components", place: "system", before: "variables", View: Assets }],
  panels: [{ id: "insert-component", place: "dialog", View: InsertDialog }],
  menuEntries: [
    { id: "insert-component", place: "components" },
    { id: "create-component", place: "components" },
  ],
  inspectorSections: [
    { id: "component", before: "position", View: EditedOption },
    { id: "instance", before: "position", View: InstanceSection, shows: isOfInstances },
    { id: "props", before: "position", View: MainProps, shows: isOneMain },
    { id: "options", before: "position", View: OptionsSection },
    { id: "from-props", before: "position", View: LayerBindings },
  ],
  inspectorFields: fieldsAtEnds("option-values", OptionValues),
  stageOverlays: [
    { id: "edited-options", before: "hover", View: EditedOptionMarks },
    { id: "held-component", before: "gesture", View: HeldComponent },
    { id: "slots", before: "gesture", View: SlotMarks },
  ],
  nodeBehaviours: [
    { id: "main", icon: () => "component", component: "main" },
    { id: "instance", icon: () => "diamond", component: "instance" },
  ],
  describedNode: withPlainProps,
};
