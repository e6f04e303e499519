import { useEditor } from "../../editor/panels/context";
import { IconButton } from "../../editor/panels/controls/Button";
import { Input } from "../../editor/panels/controls/Input";
import { Section } from "../../editor/panels/inspector/Section";
import type { Subject } from "../../editor/panels/inspector/subject";
import { useToolResult } from "../../editor/panels/useToolResult";
import type { SlideRow } from "../../generated/replies";
import { openSlides } from "./actions";

export function SpeakerNotes({ slide }: { slide: SlideRow }) {
  const editor = useEditor();
  return (
    <div class="field tall">
      <Input
        multiline
        label="Speaker notes"
        placeholder="Speaker notes"
        value={slide.notes}
        onCommit={(text) => editor.call("set_speaker_notes", { nodeId: slide.id, text })}
      />
    </div>
  );
}

export const isOneSlide = ({ nodes }: Subject): boolean =>
  nodes.value.length === 1 && "slideNumber" in (nodes.value[0]?.props ?? {});

/** The inspector's section for an instance of a slide layout. */
export function SlideSection({ subject }: { subject: Subject }) {
  const editor = useEditor();
  const list = useToolResult("list_slides", { page: editor.page.value }, editor.version.value);
  const slide = list?.slides.find(({ id }) => id === subject.nodes.value[0]?.id);
  if (!slide) return null;
  const buttons = <IconButton icon="list" label="All slides" onClick={() => openSlides(editor)} />;
  return (
    <Section title="Slide" buttons={buttons}>
      <SpeakerNotes key={slide.id} slide={slide} />
    </Section>
  );
}
