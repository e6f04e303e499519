// Shows a notebook's canvas after its kernel has gone. The design lives in the server, so the editor needs no kernel.
import { type App, findFile, type Lab, type MimeModel, openFile, type UrlResolver } from "./api";
import { encodePath, nameOf } from "./paths";
import { address, loadEditor } from "./server";

/** The type of the output that follows each of Centina's widgets. That of a canvas also has its picture. */
const STAND_IN = "application/vnd.centina.stand-in+json";
/** What the widget manager leaves when the kernel no longer has a widget: its error, and no view. */
const DEAD_WIDGET = ":scope > .jp-OutputArea-output.jupyter-widgets:not(:has(*))";

/** What to show in place of the widget: a design, with its path from the notebook's folder, or else a hint. */
interface StandIn {
  design?: { path: string; height: number };
  hint?: string;
}

/** The factory of renderers for that output. */
export function savedOutputs(lab: Lab, app: App): object {
  class SavedOutput extends lab.Widget {
    private readonly observer = new MutationObserver(() => void this.replaceDeadWidget());
    private readonly picture = document.createElement("img");
    private readonly hint = document.createElement("p");
    private standIn?: StandIn;
    private hasReplaced = false;

    constructor(private readonly resolver: UrlResolver | null) {
      super();
      // A live widget's style sheet hides the picture by this class.
      this.addClass("jp-RenderedImage");
      this.addClass("centina-saved");
      this.disposed.connect(() => this.observer.disconnect());
    }

    async renderModel({ data }: MimeModel): Promise<void> {
      this.standIn = data[STAND_IN] as StandIn;
      const type = Object.keys(data).find((each) => each.startsWith("image/"));
      if (type && !this.hasReplaced) {
        this.picture.src = `data:${type};base64,${data[type]}`;
        this.picture.alt = `A picture of ${nameOf(this.standIn.design?.path ?? "the design")}`;
        this.hint.textContent = "This picture may be out of date. Run the cell to see and edit the design.";
        this.node.replaceChildren(this.picture, this.hint);
      }
      this.onAfterAttach();
    }

    onAfterAttach(): void {
      const output = this.widgetOutput();
      if (output) this.observer.observe(output, { subtree: true, attributeFilter: ["class"] });
      void this.replaceDeadWidget();
    }

    private widgetOutput(): HTMLElement | null {
      let output = this.node.closest(".jp-OutputArea-child")?.previousElementSibling;
      // A box of widgets is followed by one of these for each of its canvases.
      while (output?.querySelector(".centina-saved")) output = output.previousElementSibling;
      return (output as HTMLElement | null) ?? null;
    }

    private async replaceDeadWidget(): Promise<void> {
      const output = this.widgetOutput();
      // A live editor's own changes are of no interest.
      if (output?.querySelector(".centina-canvas")) this.observer.disconnect();
      if (this.hasReplaced || !this.standIn || !output?.querySelector(DEAD_WIDGET)) return;
      this.hasReplaced = true;
      this.observer.disconnect();
      output.style.display = "none";
      const { design, hint } = this.standIn;
      if (design && this.resolver) await this.showEditor(design, this.resolver);
      else this.showHint(hint ?? "Run the cell to see the design.");
    }

    private showHint(text: string): void {
      this.hint.textContent = text;
      this.node.append(this.hint);
    }

    private async showEditor(design: NonNullable<StandIn["design"]>, resolver: UrlResolver): Promise<void> {
      const path = decodeURIComponent(await resolver.resolveUrl(encodePath(design.path)));
      if (!(await findFile(app, path))) {
        this.showHint(`${design.path} has been moved or deleted. Put it back, or correct its path and run the cell.`);
        return;
      }
      const { embedEditor } = await loadEditor();
      if (this.isDisposed) return;
      this.node.replaceChildren();
      const openDesign = (other: string) => void openFile(app, other);
      const { unmount } = embedEditor(this.node, { address, document: path, height: design.height, openDesign });
      this.disposed.connect(unmount);
    }
  }

  return {
    safe: false,
    mimeTypes: [STAND_IN],
    defaultRank: 0,
    createRenderer: ({ resolver }: { resolver: UrlResolver | null }) => new SavedOutput(resolver),
  };
}
