import { register } from "../../editor/tables";
import { deckActions, isDeckSource, makeDecks } from "./actions";
import styles from "./decks.css";
import { Slides } from "./Slides";
import { isOneSlide, SlideSection } from "./SpeakerNotes";

register({
  styles,
  actions: deckActions,
  menuEntries: [{ id: "slides", place: "main", before: "shortcuts" }],
  panels: [{ id: "slides", place: "side", View: Slides }],
  inspectorSections: [{ id: "slide", before: "position", View: SlideSection, shows: isOneSlide }],
  fileHandlers: [{ id: "decks", before: "images", accepts: isDeckSource, insert: makeDecks }],
});
