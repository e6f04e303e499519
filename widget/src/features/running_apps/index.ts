import type { Destination } from "../../editor/clipboard/insert";
import { selectAndReveal, type Transfer } from "../../editor/clipboard/transfer";
import type { Editor } from "../../editor/editor";
import { register, tables } from "../../editor/tables";
import { AddressesDialog, ConsentDialog, isListingAddresses } from "./Addresses";
import { addressOf } from "./address";
import "./bookmarklet";
import { CaptureDialog } from "./CaptureDialog";
import { CapturedSection, requestOf } from "./CapturedSection";
import { asNewFrame, capture, captureForm } from "./capturing";
import { EnlargedPhotograph } from "./PagePhotographs";
import styles from "./runningApps.css";

/** Starts the capture and ends the paste at once, since keys and clicks wait for a paste. */
async function captureAddress(editor: Editor, transfer: Transfer, to: Destination): Promise<string[]> {
  const corner = to.at && { x: Math.round(to.at.x), y: Math.round(to.at.y) };
  const text = tables.pasteHandlers.rows.find(({ id }) => id === "text");
  const asText = async () => selectAndReveal(editor, (await text?.insert(editor, transfer, to)) ?? []);
  void capture(editor, asNewFrame(editor, { url: addressOf(transfer) ?? "", ...corner }), asText);
  return [];
}

register({
  styles,
  actions: [
    {
      id: "capture-page",
      before: "copy-for-agent",
      label: "Capture a running page…",
      category: "File",
      keywords: ["url", "address", "website", "app", "localhost", "import"],
      run(editor) {
        captureForm(editor).value = { url: "" };
      },
    },
    {
      id: "allowed-addresses",
      before: "copy-for-agent",
      label: "Allowed addresses…",
      category: "File",
      keywords: ["capture", "consent", "localhost", "private", "port"],
      run(editor) {
        isListingAddresses(editor).value = true;
      },
    },
  ],
  menuEntries: [{ id: "capture-page", place: "main", before: "shortcuts" }],
  pasteHandlers: [{ id: "address", before: "markup", accepts: (each) => !!addressOf(each), insert: captureAddress }],
  inspectorSections: [
    { id: "captured", before: "position", View: CapturedSection, shows: (subject) => !!requestOf(subject) },
  ],
  panels: [
    { id: "capture", place: "dialog", View: CaptureDialog },
    { id: "consent", place: "dialog", View: ConsentDialog },
    { id: "allowed-addresses", place: "dialog", View: AddressesDialog },
    { id: "page-photograph", place: "dialog", View: EnlargedPhotograph },
  ],
});
