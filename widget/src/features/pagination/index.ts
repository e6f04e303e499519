import { register } from "../../editor/tables";
import { breaksOf } from "./breaks";
import { OverflowPaper, SHOW_OVERFLOW } from "./overflow";
import { PageMarks } from "./PageMarks";
import styles from "./pagination.css";
import { isOnPages, OnPages, PageSetup } from "./sections";

register({
  styles,
  paintStyles: SHOW_OVERFLOW,
  paintLayer: OverflowPaper,
  stageOverlays: [{ id: "page-breaks", before: "hover", View: PageMarks }],
  inspectorSections: [{ id: "on-pages", before: "variants", View: OnPages, shows: isOnPages }],
  inspectorFields: [{ id: "page-setup", place: "export-pdf", View: PageSetup }],
  onMessage: (editor, message) => breaksOf(editor).hear(message),
});
