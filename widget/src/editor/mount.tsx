import { effect } from "@preact/signals";
import { render } from "preact";
import { Editor, type EditorOptions } from "./editor";
import { Shell } from "./panels/Shell";
import { panelStyles } from "./panels/styles";
import { saveOnLeaving } from "./saving/leaving";
import { exposeForScreenshots } from "./screenshots";
import { leaveKeysToInputMethod } from "./stage/composition";
import { Stage } from "./stage/Stage";
import stageStyles from "./stage/stage.css";

/** Events on which a notebook would select cells, open its menu or start a drag. */
const KEPT_EVENTS = ["mousedown", "dblclick", "contextmenu", "copy", "cut", "paste"];

/** Shows an editor inside `container`, in a shadow root that keeps the page's styles out. */
export function mount(container: HTMLElement, options: EditorOptions): { editor: Editor; unmount(): void } {
  const editor = new Editor(options);
  const host = container.appendChild(document.createElement("div"));
  host.className = "centina-editor";
  host.style.cssText = options.fullPage ? "height: 100%" : "width: 100%; min-width: 0";
  host.toggleAttribute("data-lm-suppress-shortcuts", true);
  host.toggleAttribute("data-jp-suppress-context-menu", true);
  for (const type of KEPT_EVENTS) host.addEventListener(type, (event) => event.stopPropagation());

  const root = host.attachShadow({ mode: "open" });
  leaveKeysToInputMethod(root);
  // VS Code cannot see that a panel scrolls, and would scroll the notebook along with it.
  host.addEventListener("wheel", (event) => root.activeElement && event.stopPropagation(), { passive: true });
  render(
    <>
      <style>{panelStyles() + stageStyles}</style>
      <Shell editor={editor}>
        <Stage editor={editor} root={root} />
      </Shell>
    </>,
    root,
  );
  const stopDescribing = effect(() => describe(editor, host));
  const stopExposing = exposeForScreenshots(editor, host);
  const stopSaving = saveOnLeaving(editor, root);
  void editor.connect();

  return {
    editor,
    unmount() {
      stopSaving();
      stopExposing();
      stopDescribing();
      render(null, root);
      editor.dispose();
      host.remove();
    },
  };
}

/** Shows the view's state on its host, for tests and for agents that drive a browser. */
function describe(editor: Editor, host: HTMLElement): void {
  Object.assign(host.dataset, {
    connection: editor.connection.value,
    route: editor.link.route.value ?? "",
    save: editor.saveState.value,
    page: editor.page.value,
    rev: editor.rev.value,
    selection: editor.selection.value.join(" "),
  });
}
