import boldIcon from "lucide-static/icons/bold.svg";
import italicIcon from "lucide-static/icons/italic.svg";
import linkIcon from "lucide-static/icons/link.svg";
import underlineIcon from "lucide-static/icons/underline.svg";
import { useLayoutEffect, useRef } from "preact/hooks";
import { chordLabel } from "../actions/keys";
import { actionById } from "../actions/table";
import { toStage } from "../camera";
import type { Editor } from "../editor";
import { clamp } from "../geometry";
import { pointIn } from "../measure";
import type { FormatName } from "./formats";
import { RangeStyle } from "./RangeStyle";
import type { TextSession } from "./session";

const ICONS = { bold: boldIcon, italic: italicIcon, underline: underlineIcon, link: linkIcon };
/** The room that the bar needs, in pixels: above the text, from the stage's edge, and across. */
const ROOM = { above: 40, edge: 26, width: 250 };

/** Formatting buttons above the text that is being typed. */
export function TextBar({ editor }: { editor: Editor }) {
  const session = editor.editing.value;
  editor.previewVersion.value;
  const box = session?.subject.box();
  if (!session || !box) return null;
  const { x, y } = toStage(editor.camera.value, pointIn(box, { x: 0, y: 0 }));
  const left = clamp(x, ROOM.edge, Math.max(ROOM.edge, editor.stageSize.value.width - ROOM.width));
  const top = y - ROOM.above >= ROOM.edge ? y - ROOM.above : y + box.height * editor.camera.value.zoom + 8;
  return (
    <div class="stage-text-bar" role="toolbar" aria-label="Format" style={{ translate: `${left}px ${top}px` }}>
      {session.link.value !== null ? (
        <LinkField session={session} />
      ) : (
        Object.entries(ICONS).map(([id, icon]) => {
          const action = actionById(id);
          return (
            <button
              key={id}
              type="button"
              aria-label={action.label}
              aria-pressed={id === "link" ? undefined : session.hasFormat(id as FormatName)}
              title={`${action.label} (${chordLabel(action.keys?.[0] ?? "")})`}
              // Keeps the caret in the text.
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => action.run(editor)}
            >
              <span style={{ maskImage: `url("data:image/svg+xml,${encodeURIComponent(icon)}")` }} />
            </button>
          );
        })
      )}
      {session.link.value === null && <RangeStyle editor={editor} session={session} />}
    </div>
  );
}

/** Takes the place of the buttons while the person types a link's address. */
function LinkField({ session }: { session: TextSession }) {
  const ref = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    ref.current?.focus({ preventScroll: true });
    ref.current?.select();
  }, []);
  return (
    <input
      ref={ref}
      aria-label="Link address"
      placeholder="Address, or empty for no link"
      defaultValue={session.link.peek() ?? ""}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== "Escape") return;
        event.preventDefault();
        session.setLink(event.key === "Enter" ? event.currentTarget.value.trim() : null);
      }}
    />
  );
}
