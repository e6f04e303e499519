import { hasOneSelected } from "../../editor/actions/action";
import type { Editor } from "../../editor/editor";
import { useEditor } from "../../editor/panels/context";
import { Button } from "../../editor/panels/controls/Button";
import { ask } from "../../editor/panels/controls/Question";
import { Line } from "../../editor/panels/inspector/Section";
import { register } from "../../editor/tables";
import { ComparisonBar } from "./Bar";
import styles from "./comparison.css";
import { Differences } from "./Differences";
import { ComparisonOverlay } from "./Overlay";
import { compare, compareAgain, comparisonState, endComparison, PANEL } from "./state";

const isComparing = (editor: Editor) => comparisonState(editor).shown.value !== null;

/** The address of the page that a layer's frame was captured from, if it was. */
async function capturedAddress(editor: Editor, id: string): Promise<string | undefined> {
  const info = await editor.read("get_node_info", { ids: [editor.painter.rootOf(id)] });
  return (info?.nodes[0]?.capture?.request as { url?: string } | undefined)?.url;
}

async function askForPage(editor: Editor): Promise<void> {
  const [nodeId = ""] = editor.selection.peek();
  const { earlier } = comparisonState(editor);
  const own = earlier.get(nodeId);
  const captured = own ? undefined : await capturedAddress(editor, nodeId);
  ask(editor, {
    title: `Compare ${editor.tree.node(nodeId)?.name} with a running page`,
    hint: "The page opens in a window of the frame's size. The design is not changed.",
    fields: [
      {
        label: "Address",
        value: own?.url ?? captured ?? [...earlier.values()].at(-1)?.url,
        placeholder: "localhost:5173",
      },
    ],
    confirm: "Compare",
    // The dialog closes at once, so that the progress and a question about consent can be seen.
    async submit([url = ""]) {
      void compare(editor, { ...own, nodeId, url });
      return true;
    },
  });
}

function CompareButton() {
  const editor = useEditor();
  return (
    <Line>
      <Button icon="blend" onClick={() => askForPage(editor)}>
        Compare with the page…
      </Button>
    </Line>
  );
}

register({
  styles,
  actions: [
    {
      id: "compare-with-page",
      label: "Compare with a running page…",
      category: "View",
      keywords: ["overlay", "difference", "app", "check", "implementation", "onion"],
      menu: "agent",
      enabled: hasOneSelected,
      run: askForPage,
    },
    {
      id: "compare-again",
      label: "Compare again",
      category: "View",
      enabled: isComparing,
      run: (editor) => compareAgain(editor),
    },
    { id: "end-comparison", label: "End the comparison", category: "View", enabled: isComparing, run: endComparison },
  ],
  inspectorFields: [{ id: "compare", place: "end of captured", View: CompareButton }],
  stageOverlays: [{ id: "comparison", before: "guides", View: ComparisonOverlay }],
  panels: [
    { id: "comparison-bar", place: "toast", View: ComparisonBar },
    { id: PANEL, place: "side", View: Differences },
  ],
});
