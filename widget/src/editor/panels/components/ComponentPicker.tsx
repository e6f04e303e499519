import { signal } from "@preact/signals";
import type { ComponentRow } from "../../../generated/replies";
import { perEditor } from "../../plugin";
import { useEditor } from "../context";
import { PlainButton } from "../controls/Button";
import { MIXED } from "../controls/bound";
import { Dialog } from "../controls/Dialog";
import { Icon } from "../controls/Icon";
import { Popover, useAnchor } from "../controls/Popover";
import { SearchList } from "../controls/Search";
import { matching, partsOf, useComponents } from "./catalog";
import { insertComponent } from "./inserting";
import { Picture } from "./Picture";

/** A search over the components, with their pictures. The `current` one comes first, and then the rest of its group. */
export function ComponentChoices({ current, onChoose }: { current?: string; onChoose(id: string): void }) {
  const rows = useComponents();
  const placeOf = ({ library, name }: ComponentRow) => [library, partsOf(name).group].filter(Boolean).join(" / ");
  const chosen = rows?.find(({ id }) => id === current);
  const find = (query: string) => {
    const rank = (row: ComponentRow) => {
      if (query || !chosen) return 0;
      return row === chosen ? -1 : Number(placeOf(row) !== placeOf(chosen));
    };
    const found = matching(rows ?? [], query).sort((a, b) => rank(a) - rank(b));
    return found.map((row) => ({
      key: row.id,
      choose: () => onChoose(row.id),
      content: (
        <>
          <Picture id={row.id} />
          <span class="grow">
            {partsOf(row.name).short} <span class="hint">{placeOf(row)}</span>
          </span>
          {row.id === current && <Icon name="check" />}
        </>
      ),
    }));
  };
  return <SearchList label="Search components" find={find} current={current} stale={!rows} />;
}

interface ComponentFieldProps {
  label: string;
  value: string | undefined | typeof MIXED;
  onChoose(id: string): void;
}

/** A field that names a component, and opens the search for another. */
export function ComponentField({ label, value, onChoose }: ComponentFieldProps) {
  const { anchor, toggle, close } = useAnchor();
  const rows = useComponents();
  const name = value === MIXED ? "Mixed" : (rows?.find(({ id }) => id === value)?.name ?? (value ? "…" : "None"));
  const choose = (id: string) => {
    close();
    if (id !== value) onChoose(id);
  };
  return (
    <>
      <PlainButton
        class="field component-field"
        aria-label={`${label}: ${name}`}
        aria-expanded={!!anchor}
        repeats
        onClick={toggle}
      >
        <Icon name="diamond" />
        <span class="grow">{name}</span>
        <Icon name="chevronDown" />
      </PlainButton>
      {anchor && (
        <Popover anchor={anchor} label={label} class="component-choices" onClose={close}>
          <ComponentChoices current={value === MIXED ? undefined : value} onChoose={choose} />
        </Popover>
      )}
    </>
  );
}

export const isInsertDialogOpen = perEditor(() => signal(false));

/** The dialog that inserts a component at the selection. */
export function InsertDialog() {
  const editor = useEditor();
  const isOpen = isInsertDialogOpen(editor);
  if (!isOpen.value) return null;
  const close = () => {
    isOpen.value = false;
  };
  const insert = (id: string) => {
    close();
    void insertComponent(editor, id);
  };
  return (
    <Dialog title="Insert a component" class="component-choices" onClose={close}>
      <ComponentChoices onChoose={insert} />
    </Dialog>
  );
}
