import { Fragment } from "preact";
import { type Action, canEdit, isEnabled, MENU_SECTIONS } from "../actions/action";
import { chordLabel, keyCaps } from "../actions/keys";
import { moveToPage, otherPages, pageActions } from "../actions/pages";
import { actionById, actions } from "../actions/table";
import type { Editor } from "../editor";
import type { MenuEntry } from "../plugin";
import { tables } from "../tables";
import { useEditor } from "./context";
import { IconButton } from "./controls/Button";
import { Dialog } from "./controls/Dialog";
import { Icon, type IconName } from "./controls/Icon";
import { Menu, type MenuItem, runItem } from "./controls/Menu";
import { matchesWords, SearchList } from "./controls/Search";

export const shortcutOf = ({ keys }: Action) => keys?.[0] && chordLabel(keys[0]);

const labelOf = (editor: Editor, action: Action) => action.currentLabel?.(editor) ?? action.label;

export const menuItem = (editor: Editor, action: Action): MenuItem => ({
  label: labelOf(editor, action),
  keys: shortcutOf(action),
  checked: action.checked?.(editor),
  disabled: !isEnabled(action, editor),
  command: action.id,
  repeats: action.repeats,
  run: () => action.run(editor),
});

export const byCategory = (list: readonly Action[]) =>
  [...new Set(list.map(({ category }) => category))].map(
    (category) => [category, list.filter((action) => action.category === category)] as const,
  );

/** An icon button that runs an action, and shows its label, shortcut and state. */
export function ActionButton({ id, icon }: { id: string; icon: IconName }) {
  const editor = useEditor();
  const action = actionById(id);
  return (
    <IconButton
      icon={icon}
      label={action.label}
      keys={shortcutOf(action)}
      pressed={action.checked?.(editor)}
      disabled={!isEnabled(action, editor)}
      repeats={action.repeats}
      onClick={(event) => {
        // After a click the keys belong to the canvas again; someone tabbing along keeps their place.
        if (event.detail) editor.focus();
        return action.run(editor);
      }}
    />
  );
}

/** The entries of one place, as a row of buttons. */
export function ActionButtons({ place }: { place: MenuEntry["place"] }) {
  return (
    <>
      {tables.menuEntries.at(place).map(({ id, icon = "ellipsis", startsGroup }) => (
        <Fragment key={id}>
          {startsGroup && <span class="rule" />}
          <ActionButton id={id} icon={icon} />
        </Fragment>
      ))}
    </>
  );
}

/** The entries of one place, as the groups of a menu. */
export function menuGroups(editor: Editor, place: MenuEntry["place"]): MenuItem[][] {
  const groups: MenuItem[][] = [];
  for (const { id, startsGroup } of tables.menuEntries.at(place)) {
    if (startsGroup || !groups.length) groups.push([]);
    groups.at(-1)?.push(menuItem(editor, actionById(id)));
  }
  return groups;
}

/** The submenu of pages that the selection can move to, if there are any. */
function moveToPageItems(editor: Editor): MenuItem[] {
  const pages = otherPages(editor).map((page) => ({ label: page.name, run: () => moveToPage(editor, page) }));
  return pages.length && canEdit(editor) ? [{ label: "Move to page", submenu: [pages] }] : [];
}

/** The right-click menu. It lists the enabled actions that name a `menu` section. */
export function ContextMenu() {
  const editor = useEditor();
  const at = editor.ui.contextMenu.value;
  if (!at) return null;
  const groups = MENU_SECTIONS.map((section) => {
    if (section === "canvas" && editor.selection.value.length) return [];
    const items = actions
      .filter((action) => action.menu === section && isEnabled(action, editor))
      .map((action) => menuItem(editor, action));
    const folded = { copyAs: "Copy as", order: "Order" }[section as string];
    const group = folded && items.length ? [{ label: folded, submenu: [items] }] : items;
    return section === "order" ? [...group, ...moveToPageItems(editor)] : group;
  });
  const close = () => {
    editor.ui.contextMenu.value = null;
  };
  return <Menu label="Actions" anchor={at} groups={groups} onClose={close} />;
}

function Keys({ chord }: { chord?: string }) {
  return <span class="caps">{chord && keyCaps(chord).map((cap) => <kbd key={cap}>{cap}</kbd>)}</span>;
}

/** The dialog that searches the actions and the pages. */
export function Palette() {
  const editor = useEditor();
  const close = () => {
    editor.ui.palette.value = false;
  };
  const commands = [...actions, ...pageActions(editor)].filter(
    (action) => !action.keysOnly && isEnabled(action, editor),
  );
  const find = (query: string) => {
    const rank = ({ label }: Action) =>
      Number(label.toLowerCase().startsWith(query.toLowerCase())) + Number(matchesWords(query, label));
    return commands
      .filter(({ label, category, keywords = [] }) => matchesWords(query, [label, category, ...keywords].join(" ")))
      .sort((a, b) => rank(b) - rank(a))
      .map((action) => ({
        key: action.id,
        content: (
          <>
            <span class="label">{labelOf(editor, action)}</span>
            {action.checked?.(editor) && <Icon name="check" />}
            <span class="grow hint">{action.category}</span>
            <Keys chord={action.keys?.[0]} />
          </>
        ),
        choose() {
          close();
          // After the dialog has handed the focus back, so that the action can move it on.
          queueMicrotask(() => runItem(editor, action.id, menuItem(editor, action)));
        },
      }));
  };
  return (
    <Dialog bare class="palette" title="Command palette" onClose={close}>
      <SearchList label="Search commands" find={find} />
    </Dialog>
  );
}

/** The dialog that lists every action's keys. */
export function Shortcuts() {
  const editor = useEditor();
  const close = () => {
    editor.ui.shortcuts.value = false;
  };
  return (
    <Dialog class="shortcuts" title="Keyboard shortcuts" onClose={close}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls it */}
      <div class="dialog-body" tabIndex={0} data-autofocus>
        <div class="shortcut-columns">
          {byCategory(actions.filter((action) => action.keys?.length)).map(([category, members]) => (
            <section key={category}>
              <h3>{category}</h3>
              <dl>
                {members.map((action) => (
                  <div key={action.id}>
                    <dt class="grow">{action.label}</dt>
                    <dd>
                      <Keys chord={action.keys?.[0]} />
                    </dd>
                  </div>
                ))}
              </dl>
            </section>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
