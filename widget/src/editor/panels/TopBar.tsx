import { useComputed } from "@preact/signals";
import { isOutputFrame } from "../../link/frame";
import { actionById, actions } from "../actions/table";
import type { TopBarItem } from "../plugin";
import { tables } from "../tables";
import { Agents } from "./Agents";
import { BarMenu } from "./BarMenu";
import { ActionButton, byCategory, menuGroups, menuItem } from "./commands";
import { useEditor } from "./context";
import { IconButton } from "./controls/Button";
import { Menu, type MenuGroups, type MenuItem } from "./controls/Menu";
import { useAnchor } from "./controls/Popover";
import { Status } from "./status";
import type { Panels } from "./visibility";
import { WarningsButton } from "./WarningList";

export function TopBar({ panels }: { panels: Panels }) {
  return (
    <div class="top-bar">
      {tables.topBarItems.rows.map(({ id, View }) => (
        <View key={id} panels={panels} />
      ))}
    </div>
  );
}

export const basicTopBarItems: readonly TopBarItem[] = [
  { id: "main-menu", View: MainMenu },
  { id: "layers-toggle", View: LayersToggle },
  { id: "document-name", View: DocumentName },
  { id: "page", View: PageSwitcher },
  { id: "spacer", View: () => <span class="grow" /> },
  { id: "agents", View: Agents },
  { id: "warnings", View: WarningsButton },
  { id: "status", View: Status },
  { id: "rule", View: () => <span class="rule" /> },
  { id: "zoom", View: Zoom },
  { id: "palette", View: () => <ActionButton id="palette" icon="search" /> },
  { id: "inspector-toggle", View: InspectorToggle },
  { id: "maximise", View: MaximiseButton },
];

function LayersToggle({ panels }: { panels: Panels }) {
  return (
    <IconButton icon="panelLeft" label="Layers panel" pressed={panels.layers} onClick={() => panels.toggle("layers")} />
  );
}

function InspectorToggle({ panels }: { panels: Panels }) {
  return (
    <IconButton
      icon="panelRight"
      label="Inspector panel"
      pressed={panels.inspector}
      onClick={() => panels.toggle("inspector")}
    />
  );
}

function DocumentName() {
  const path = useEditor().document.value;
  return (
    <span class="grow document-name" data-tip={path}>
      {path.replace(/^.*[/\\]|\.centina$/g, "")}
    </span>
  );
}

function MaximiseButton() {
  const { options, ui } = useEditor();
  if (options.fullPage || isOutputFrame()) return null;
  return <ActionButton id="maximise" icon={ui.maximised.value ? "minimize2" : "maximize2"} />;
}

function MainMenu() {
  const editor = useEditor();
  const { anchor, toggle, close } = useAnchor();
  const unticked = (item: MenuItem) => ({ ...item, checked: undefined });
  const groups = (): MenuGroups => [
    [unticked(menuItem(editor, actionById("palette")))],
    byCategory(actions.filter((action) => !action.keysOnly)).map(([label, members]) => ({
      label,
      submenu: [members.map((action) => menuItem(editor, action))],
    })),
    ...menuGroups(editor, "main").map((items) => items.map(unticked)),
  ];
  return (
    <>
      <IconButton icon="menu" label="Main menu" expanded={!!anchor} onClick={toggle} />
      {anchor && <Menu label="Main menu" anchor={anchor} groups={groups()} onClose={close} />}
    </>
  );
}

function PageSwitcher() {
  const editor = useEditor();
  const pages = editor.pages.value;
  const current = pages.find(({ id }) => id === editor.page.value);
  const groups = (): MenuGroups => [
    pages.map(({ id, name }) => ({
      label: name,
      checked: id === current?.id,
      keys: editor.agents.value.find((agent) => agent.pages.includes(id))?.name,
      run: () => editor.showPage(id),
    })),
    [menuItem(editor, actionById("add-page"))],
  ];
  return (
    current && (
      <BarMenu label={`Page: ${current.name}`} class="page-switcher" groups={groups}>
        <span class="grow">{current.name}</span>
      </BarMenu>
    )
  );
}

function Zoom() {
  const editor = useEditor();
  const percent = useComputed(() => `${Math.round(editor.camera.value.zoom * 100)}%`).value;
  const groups = () => menuGroups(editor, "zoom");
  return (
    <BarMenu label={`Zoom: ${percent}`} class="zoom" groups={groups}>
      {percent}
    </BarMenu>
  );
}
