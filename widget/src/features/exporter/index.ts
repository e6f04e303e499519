import { register } from "../../editor/tables";
import { exporterActions } from "./actions";
import { CodeLinkSection, isOneComponent } from "./CodeLinkSection";
import { ExportSection } from "./ExportSection";
import { TemporaryDiskNotice } from "./TemporaryDiskNotice";
import { unpackDesigns } from "./unpack";

register({
  actions: exporterActions,
  menuEntries: [
    { id: "download-design", place: "main", before: "shortcuts" },
    { id: "download-design", place: "design", before: "shortcuts", icon: "download" },
  ],
  inspectorSections: [
    { id: "code-link", View: CodeLinkSection, shows: isOneComponent },
    { id: "export", View: ExportSection, readOnly: true },
  ],
  panels: [{ id: "temporary-disk", place: "top", View: TemporaryDiskNotice }],
  fileHandlers: [
    { id: "packed-designs", before: "images", accepts: ({ name }) => /\.zip$/i.test(name), insert: unpackDesigns },
  ],
});
