import type { EditorPlugin } from "../../plugin";
import { systemActions } from "./actions";
import { Bindings } from "./Bindings";
import { EffectStylePicker, TextStylePicker } from "./StylePicker";
import { EffectStyles, TextStyles } from "./StyleSections";
import styles from "./styles.css";
import { Variables } from "./Variables";

/** The design system's part of the editor: variables and shared styles. */
export const systemPlugin: EditorPlugin = {
  actions: systemActions,
  tabs: [{ id: "system", label: "System" }],
  tabSections: [
    { id: "variables", place: "system", View: Variables },
    { id: "text-styles", place: "system", View: TextStyles },
    { id: "effect-styles", place: "system", View: EffectStyles },
  ],
  inspectorSections: [{ id: "variables", before: "in-parent", View: Bindings }],
  inspectorFields: [
    { id: "text-style", place: "text-style", View: TextStylePicker },
    { id: "effect-style", place: "effect-style", View: EffectStylePicker },
  ],
  styles,
  menuEntries: [{ id: "extract-variables", place: "variables" }],
};
