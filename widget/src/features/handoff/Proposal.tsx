import { useEffect, useRef } from "preact/hooks";
import { copyText } from "../../editor/clipboard/write";
import { useEditor } from "../../editor/panels/context";
import { PlainButton } from "../../editor/panels/controls/Button";
import { historyState } from "../../editor/panels/history/state";
import { useToolResult } from "../../editor/panels/useToolResult";
import { isField } from "../../editor/stage/keyboard";
import { PagePhotographs } from "../running_apps/PagePhotographs";

const PROMPT = "Call Centina's get_variation_request, and answer it with place_variations.";

/** The bar of the active preview, or else of the person's open request for variations. */
export function Proposal() {
  const editor = useEditor();
  const version = `${historyState(editor).changes.value} ${editor.branch.value}`;
  const preview = useToolResult("get_preview", {}, version, 0);
  const request = useToolResult("get_variation_request", {}, version, 0);
  const id = preview?.id;
  const looks = preview?.looks ?? [];
  /** The bar stays until the preview has been read again, and must not decide a second time meanwhile. */
  const decidedOn = useRef<object | undefined>(undefined);
  const decide = async (id: string, decision: "keep" | "discard") => {
    const shown = id === preview?.id ? preview : request;
    if (decidedOn.current === shown) return;
    decidedOn.current = shown;
    if (!(await editor.call("decide_preview", { id, decision }))) decidedOn.current = undefined;
  };
  const show = (look: number) => id && editor.read("show_look", { id, look });
  const showChat = () => {
    editor.ui.sidePanel.value = "chat";
    editor.ui.panelsHidden.value = false;
  };

  useEffect(() => {
    if (!id) return;
    const root = editor.stage.getRootNode();
    const onKeyDown = (event: Event) => {
      const { key, target, ctrlKey, metaKey, altKey } = event as KeyboardEvent;
      const look = /^\d$/.test(key) ? Number(key) || 10 : Infinity;
      const isTaken =
        ctrlKey ||
        metaKey ||
        altKey ||
        isField(target) ||
        (target as Element).closest("dialog, [role=dialog], [role=menu]");
      // Escape first cancels a drag, or puts a drawing tool away.
      const isBusy = editor.stage.matches(":active") || editor.tool.peek() !== "select";
      if (isTaken || (key === "Escape" ? isBusy : look > looks.length)) return;
      event.preventDefault();
      event.stopPropagation();
      void (key === "Escape" ? decide(id, "discard") : show(look));
    };
    root.addEventListener("keydown", onKeyDown, true);
    return () => root.removeEventListener("keydown", onKeyDown, true);
  }, [editor, preview]);

  if (id) {
    return (
      <fieldset class="toast proposal" aria-label="Preview">
        <p>
          <b>{preview.by}:</b> {preview.instruction}
        </p>
        {looks.length > 1 && (
          <div class="looks">
            {looks.map(({ label }, at) => (
              <button key={at} type="button" aria-pressed={preview.look === at + 1} onClick={() => show(at + 1)}>
                <span class="hint">{(at + 1) % 10}</span> {label}
              </button>
            ))}
          </div>
        )}
        <PagePhotographs key={id} labels={looks.map(({ label }) => label)} version={version} onChoose={show} />
        <button type="button" onClick={() => decide(id, "discard")}>
          Discard
        </button>
        <button type="button" class="keep" onClick={() => decide(id, "keep")}>
          Keep
        </button>
      </fieldset>
    );
  }
  const requestId = request?.requestId;
  return requestId ? (
    <fieldset class="toast proposal" aria-label="Request for variations">
      <p>
        Waiting for {request.agent ?? "an agent"} to offer {request.count} looks.
      </p>
      {request.agent ? (
        <PlainButton onClick={showChat}>Show chat</PlainButton>
      ) : (
        <PlainButton onClick={() => copyText(editor, PROMPT, "a prompt. Paste it into your agent's chat.")}>
          Copy prompt
        </PlainButton>
      )}
      <button type="button" onClick={() => decide(requestId, "discard")}>
        Cancel
      </button>
    </fieldset>
  ) : null;
}
