import { IconButton } from "../../editor/panels/controls/Button";
import { Icon } from "../../editor/panels/controls/Icon";
import { fieldsAtEnds, labelOf, sectionOf } from "../../editor/panels/inspector/fieldNames";
import type { Subject } from "../../editor/panels/inspector/subject";
import { editedIn, frameOf, isResponsive, selectedFrame } from "./frames";
import { openMenuOf, titleOf } from "./menu";

/** Says where the edits go, and opens the frame's menu. */
export function EditedBreakpoint({ subject }: { subject: Subject }) {
  const { editor } = subject;
  const frames = [...new Set(subject.ids.value.map((id) => editor.painter.rootOf(id)))].map((id) =>
    frameOf(editor, id),
  );
  if (!frames.some(isResponsive)) return null;
  const frame = selectedFrame(editor, subject.ids.value);
  const edited = frames.map(editedIn);
  const titles = [...new Set(edited.map((each) => (each ? titleOf(each) : "the base")))];
  const menu = openMenuOf(editor);
  const onClick = ({ currentTarget }: Event) => {
    menu.value = frame && !menu.value ? { frame: frame.id, anchor: currentTarget as Element } : undefined;
  };
  return (
    <div class={edited.some(Boolean) ? "edited-breakpoint at-breakpoint" : "edited-breakpoint"}>
      <button type="button" aria-haspopup="menu" disabled={!frame} onClick={onClick}>
        <Icon name="smartphone" />
        <span class="grow">Editing {titles.join(" and ")}</span>
        {frame && <Icon name="chevronDown" />}
      </button>
      <HeldValues subject={subject} section="breakpoint" />
    </div>
  );
}

/** Lists the values of a section that come from a breakpoint, each with a way to reset it. */
function HeldValues({ subject, section }: { subject: Subject; section: string }) {
  const { editor } = subject;
  const rows = new Map<string, { field: string; breakpoint: string; ids: string[] }>();
  for (const { id, heldBy = {} } of subject.nodes.value) {
    for (const [field, breakpoint] of Object.entries(heldBy)) {
      if ((sectionOf(field) ?? "breakpoint") !== section) continue;
      const key = `${field} ${breakpoint}`;
      rows.set(key, { field, breakpoint, ids: [...(rows.get(key)?.ids ?? []), id] });
    }
  }
  if (!rows.size) return null;
  return (
    <ul class="held-values" aria-label="Values from breakpoints">
      {[...rows].map(([key, { field, breakpoint, ids }]) => {
        const isInherited = editedIn(frameOf(editor, ids[0] as string))?.name !== breakpoint;
        const args = { ids, breakpoint, fields: [field] };
        return (
          <li key={key} class={isInherited ? "inherited" : ""}>
            <span class="grow">
              {labelOf(field)} {isInherited ? "from" : "set at"} <b>{breakpoint}</b>
            </span>
            <IconButton
              icon="rotateCcw"
              label={`Reset ${labelOf(field).toLowerCase()} at ${breakpoint}`}
              onClick={() => editor.call("reset_breakpoint_styles", args, subject.callOptions())}
            />
          </li>
        );
      })}
    </ul>
  );
}

export const heldValueFields = fieldsAtEnds("held-values", HeldValues);
