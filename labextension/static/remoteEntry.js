// Opens a .centina file from Lab's file browser, as the full-page editor in a frame.
// Lab loads an extension as an object with `init` and `get`. This one is small enough to need no bundler.
(() => {
  let shared;
  const fromLab = async (name) => (await Object.values(shared[name])[0].get())();

  function showEditor(node, url) {
    const frame = Object.assign(document.createElement("iframe"), { src: url, title: "Centina editor" });
    frame.style.cssText = "width: 100%; height: 100%; border: 0; display: block";
    frame.addEventListener("load", () => {
      if (frame.contentDocument) return;
      // JupyterHub forbids frames, since all its users share an origin.
      const link = Object.assign(document.createElement("a"), { href: url, target: "_blank", rel: "noopener" });
      link.textContent = "Open this design in a new tab";
      link.style.cssText = "display: block; padding: 32px; text-align: center; color: var(--jp-content-link-color)";
      node.replaceChildren(link);
    });
    node.replaceChildren(frame);
  }

  async function activate(app) {
    const [{ ABCWidgetFactory, DocumentWidget, TextModelFactory }, { Widget }, { paletteIcon }] = await Promise.all(
      ["@jupyterlab/docregistry", "@lumino/widgets", "@jupyterlab/ui-components"].map(fromLab),
    );

    // The server owns the file, so Lab must neither load it nor ever write it.
    class Unread extends TextModelFactory {
      get name() {
        return "centina";
      }
      get fileFormat() {
        return null;
      }
    }

    class Editors extends ABCWidgetFactory {
      createNewWidget(context) {
        const content = new Widget();
        const show = () => {
          const path = context.localPath.split("/").map(encodeURIComponent).join("/");
          showEditor(content.node, `${app.serviceManager.serverSettings.baseUrl}centina/edit/${path}`);
        };
        context.save = context.saveAs = async () => {};
        context.pathChanged.connect(show, content);
        show();
        const widget = new DocumentWidget({ content, context });
        widget.toolbar.hide();
        return widget;
      }
    }

    const type = { name: "centina", displayName: "Centina design", extensions: [".centina"], icon: paletteIcon };
    const editors = new Editors({ name: "Centina", modelName: "centina", fileTypes: ["centina"], defaultFor: ["centina"] });
    editors.widgetCreated.connect((_, widget) => {
      widget.title.icon = paletteIcon;
    });
    app.docRegistry.addFileType(type);
    app.docRegistry.addModelFactory(new Unread());
    app.docRegistry.addWidgetFactory(editors);
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["centina-lab"] = {
    init(scope) {
      shared = scope;
    },
    get: async () => () => ({ __esModule: true, default: { id: "centina-lab:files", autoStart: true, activate } }),
  };
})();
