import type { Editor } from "../editor";
import { inGroups, useSharedStyles } from "../panels/system/sharedStyles";
import type { TextSession } from "./session";

const NONE = "none";

/** Gives the selected words a shared text style. It shows only in a design that has some. */
export function RangeStyle({ editor, session }: { editor: Editor; session: TextSession }) {
  const styles = inGroups(useSharedStyles(editor, "text"));
  if (!styles.length) return null;
  return (
    <select
      aria-label="Style of the selected words"
      value=""
      onChange={({ currentTarget }) => {
        session.setTextStyle(styles.find(({ reference }) => reference === currentTarget.value));
        currentTarget.value = "";
      }}
    >
      <option value="" disabled>
        Style
      </option>
      <option value={NONE}>No style</option>
      {styles.map(({ name, reference }) => (
        <option key={name} value={reference}>
          {name}
        </option>
      ))}
    </select>
  );
}
