// The extension for JupyterLab and Notebook 7. labextension/static/remoteEntry.js loads it.
import {
  type App,
  type CommandArgs,
  type FileBrowser,
  type Lab,
  loadLab,
  type Restorer,
  type SharedModules,
} from "./api";
import { addDesignTabs } from "./designTab";
import { designIcon } from "./icon";
import sheet from "./lab.css";
import { newDesign } from "./newDesign";
import { addPackingCommands } from "./packing";
import { savedOutputs } from "./savedOutput";
import { type NotebookTracker, saveOnRequest } from "./saving";

/** Where the commands go, in the order that the plugin asks for them. */
type Places = [
  browser: FileBrowser | null,
  palette: { addItem(item: object): void } | null,
  menu: { fileMenu: { newMenu: { addItem(item: object): void } } } | null,
  launcher?: { add(item: object): void } | null,
];

export async function createPlugins(shared: SharedModules): Promise<object[]> {
  const lab = await loadLab(shared);
  document.head.append(Object.assign(document.createElement("style"), { textContent: sheet }));
  const plugins = [
    {
      id: "centina-lab:files",
      description: "Opens designs in tabs.",
      optional: [lab.ILayoutRestorer],
      activate: (app: App, restorer: Restorer | null) => addDesignTabs(lab, app, restorer),
    },
    {
      id: "centina-lab:commands",
      description: "Makes, downloads and restores designs.",
      optional: [lab.IDefaultFileBrowser, lab.ICommandPalette, lab.IMainMenu, lab.ILauncher].filter(Boolean),
      activate: (app: App, ...places: Places) => addCommands(lab, app, places),
    },
    {
      id: "centina-lab:saved-outputs",
      description: "Shows a notebook's canvas after its kernel has gone.",
      requires: [lab.IRenderMimeRegistry],
      activate: (app: App, registry: { addFactory(factory: object): void }) =>
        registry.addFactory(savedOutputs(lab, app)),
    },
    {
      id: "centina-lab:saving",
      description: "Saves a notebook when one of its cells makes a deck of it.",
      requires: [lab.INotebookTracker],
      activate: (_: App, notebooks: NotebookTracker) => saveOnRequest(notebooks),
    },
  ];
  return plugins.map((plugin) => ({ ...plugin, autoStart: true }));
}

function addCommands(lab: Lab, app: App, [browser, palette, menu, launcher]: Places): void {
  const command = "centina:new-design";
  app.commands.addCommand(command, {
    label: ({ isPalette, isContextMenu }) => (isPalette || isContextMenu ? "New Design…" : "Design"),
    caption: "Create a new Centina design",
    icon: ({ isPalette }: CommandArgs) => (isPalette ? undefined : designIcon(lab)),
    execute: ({ cwd }) => newDesign(lab, app, cwd ?? browser?.model.path ?? ""),
  });
  launcher?.add({ command, category: "Other", rank: 0.5 });
  palette?.addItem({ command, category: "Centina", args: { isPalette: true } });
  menu?.fileMenu.newMenu.addItem({ command, rank: 15 });
  app.contextMenu.addItem({ command, selector: ".jp-DirListing-content", rank: 53, args: { isContextMenu: true } });
  if (browser) addPackingCommands(lab, app, browser);
}
