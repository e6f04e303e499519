// Saves a notebook when its own kernel asks, so that a cell can make a deck of the notebook as it is now.
import type { Context, Signal } from "./api";

/** The same name is in centina_lab/hosts/notebook/running_notebook.py. */
const TARGET = "centina-lab:save-notebook";

interface Kernel {
  registerCommTarget(name: string, onOpen: () => void): void;
}

interface NotebookPanel {
  readonly context: Context;
  readonly sessionContext: { kernelChanged: Signal<unknown>; session: { kernel: Kernel | null } | null };
}

export interface NotebookTracker {
  readonly widgetAdded: Signal<NotebookPanel>;
  forEach(visit: (panel: NotebookPanel) => void): void;
}

export function saveOnRequest(notebooks: NotebookTracker): void {
  const watch = ({ context, sessionContext }: NotebookPanel) => {
    // Lab itself tells the person when a save fails, and the cell says that it has used the last one.
    const save = () => void context.save().catch(() => {});
    const listen = () => sessionContext.session?.kernel?.registerCommTarget(TARGET, save);
    sessionContext.kernelChanged.connect(listen);
    listen();
  };
  notebooks.forEach(watch);
  notebooks.widgetAdded.connect((_, panel) => watch(panel));
}
