// The parts of JupyterLab's API that the extension uses. Lab shares its modules at run time, so none is bundled.

export interface Signal<Args> {
  connect(slot: (sender: unknown, args: Args) => void, owner?: unknown): void;
  emit(args: Args): void;
}

export interface Widget {
  readonly node: HTMLElement;
  readonly isDisposed: boolean;
  readonly isVisible: boolean;
  readonly disposed: Signal<void>;
  readonly title: { icon: unknown };
  addClass(name: string): void;
  hide(): void;
  close(): void;
  dispose(): void;
}

export interface DocumentWidget<Content extends Widget> extends Widget {
  readonly content: Content;
  readonly context: Context;
  readonly toolbar: Widget;
}

export interface Checkpoint {
  id: string;
  last_modified: string;
}

/** One open file, which all its tabs share. */
export interface Context {
  readonly path: string;
  readonly localPath: string;
  readonly ready: Promise<void>;
  readonly pathChanged: Signal<string>;
  save(): Promise<void>;
  saveAs(): Promise<boolean>;
  download(): Promise<void>;
  createCheckpoint(): Promise<Checkpoint | undefined>;
  listCheckpoints(): Promise<Checkpoint[]>;
  restoreCheckpoint(id?: string): Promise<void>;
}

export interface FileModel {
  name: string;
  path: string;
  type: string;
}

interface Contents {
  readonly fileChanged: Signal<{ type: string; oldValue: Partial<FileModel>; newValue: FileModel }>;
  get(path: string, options: { content: boolean }): Promise<FileModel & { content: FileModel[] }>;
  save(path: string, model: { type: "file"; format: "text"; content: string }): Promise<FileModel>;
  copy(from: string, to: string): Promise<FileModel>;
  rename(from: string, to: string): Promise<FileModel>;
}

export type CommandArgs = { cwd?: string; isLauncher?: boolean; isPalette?: boolean; isContextMenu?: boolean };

interface Command {
  label: string | ((args: CommandArgs) => string);
  caption?: string;
  icon?: unknown;
  isVisible?(): boolean;
  execute(args: CommandArgs): unknown;
}

export interface App {
  readonly commands: {
    readonly commandExecuted: Signal<{ id: string }>;
    addCommand(id: string, command: Command): void;
    execute(id: string, args?: object): Promise<unknown>;
  };
  readonly contextMenu: { addItem(item: { command: string; selector: string; rank: number; args?: object }): void };
  readonly docRegistry: {
    addFileType(type: object): void;
    addModelFactory(factory: object): void;
    addWidgetFactory(factory: object): void;
  };
  readonly serviceManager: { contents: Contents };
  readonly shell: { currentWidget: Widget | null };
}

export interface Tracker<Member> {
  readonly currentWidget: Member | null;
  add(widget: Member): Promise<void>;
  save(widget: Member): Promise<void>;
  find(matches: (widget: Member) => boolean): Member | undefined;
}

export interface Restorer {
  restore<Member>(
    tracker: Tracker<Member>,
    options: { command: string; args(widget: Member): object; name(widget: Member): string },
  ): Promise<void>;
}

export interface FileBrowser {
  readonly model: { path: string; refresh(): Promise<void> };
  selectedItems(): Iterable<FileModel>;
}

export interface MimeModel {
  readonly data: Record<string, unknown>;
}

export interface UrlResolver {
  resolveUrl(url: string): Promise<string>;
}

interface DialogButton {
  accept: boolean;
}

type ButtonMaker = (options?: { label: string }) => DialogButton;

export interface Lab {
  Widget: new (options?: { node: HTMLElement }) => Widget;
  DocumentWidget: new <Content extends Widget>(options: {
    content: Content;
    context: Context;
  }) => DocumentWidget<Content>;
  ABCWidgetFactory: new (options: object) => object;
  TextModelFactory: new () => object;
  WidgetTracker: new <Member>(options: { namespace: string }) => Tracker<Member>;
  Dialog: Record<"okButton" | "cancelButton" | "warnButton", ButtonMaker>;
  InputDialog: {
    getText(options: { title: string; text: string; okLabel: string }): Promise<{ value: string | null }>;
  };
  showDialog(options: {
    title: string;
    body: string | Widget;
    buttons: DialogButton[];
    focusNodeSelector?: string;
  }): Promise<{ button: DialogButton }>;
  showErrorMessage(title: string, error: unknown): Promise<void>;
  Notification: {
    warning(text: string, options: { autoClose: false; actions?: { label: string; callback(): void }[] }): void;
  };
  PathExt: { resolve(path: string): string };
  LabIcon: new (options: { name: string; svgstr: string }) => object;
  ICommandPalette: unknown;
  IDefaultFileBrowser: unknown;
  ILauncher: unknown;
  ILayoutRestorer: unknown;
  IMainMenu: unknown;
  INotebookTracker: unknown;
  IRenderMimeRegistry: unknown;
}

/** Each of Lab's modules by its name and then its version. */
export type SharedModules = Record<string, Record<string, { get(): Promise<() => object> }>>;

const EXPORTS: Record<string, (keyof Lab)[]> = {
  "@lumino/widgets": ["Widget"],
  "@jupyterlab/application": ["ILayoutRestorer"],
  "@jupyterlab/apputils": [
    "WidgetTracker",
    "Dialog",
    "InputDialog",
    "showDialog",
    "showErrorMessage",
    "Notification",
    "ICommandPalette",
  ],
  "@jupyterlab/coreutils": ["PathExt"],
  "@jupyterlab/docregistry": ["DocumentWidget", "ABCWidgetFactory", "TextModelFactory"],
  "@jupyterlab/filebrowser": ["IDefaultFileBrowser"],
  "@jupyterlab/launcher": ["ILauncher"],
  "@jupyterlab/mainmenu": ["IMainMenu"],
  "@jupyterlab/notebook": ["INotebookTracker"],
  "@jupyterlab/rendermime": ["IRenderMimeRegistry"],
  "@jupyterlab/ui-components": ["LabIcon"],
};

/** Collects what the extension needs. Some versions of Notebook have no launcher, which is then left out. */
export async function loadLab(shared: SharedModules): Promise<Lab> {
  const modules = Object.entries(EXPORTS).map(async ([name, wanted]) => {
    const factory = await Object.values(shared[name] ?? {})[0]?.get();
    const exported = (factory?.() ?? {}) as Partial<Lab>;
    return wanted.map((key) => [key, exported[key]]);
  });
  return Object.fromEntries((await Promise.all(modules)).flat());
}

/** The file or folder at a path, if there is one. */
export async function findFile(app: App, path: string): Promise<FileModel | undefined> {
  try {
    return await app.serviceManager.contents.get(path, { content: false });
  } catch (error) {
    if ((error as { response?: Response }).response?.status === 404) return undefined;
    throw error;
  }
}

export async function namesIn(app: App, folder: string): Promise<string[]> {
  const { content } = await app.serviceManager.contents.get(folder, { content: true });
  return content.map(({ name }) => name);
}

export const openFile = (app: App, path: string) => app.commands.execute("docmanager:open", { path });
