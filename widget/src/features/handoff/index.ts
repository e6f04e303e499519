import { register } from "../../editor/tables";
import { handoffActions } from "./actions";
import { EarlierPreviews } from "./EarlierPreviews";
import styles from "./handoff.css";
import { Proposal } from "./Proposal";
import { originOf, SourceSection } from "./SourceSection";

register({
  styles,
  actions: handoffActions,
  menuEntries: [
    { id: "copy-changes", place: "edits", icon: "copy" },
    { id: "copy-all-changes", place: "edits", icon: "bot" },
  ],
  inspectorSections: [{ id: "source", View: SourceSection, readOnly: true, shows: (each) => !!originOf(each) }],
  tabSections: [{ id: "earlier-previews", place: "history", before: "edits", View: EarlierPreviews }],
  panels: [{ id: "proposal", place: "toast", View: Proposal }],
});
