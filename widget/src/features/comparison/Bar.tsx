import { useEditor } from "../../editor/panels/context";
import { Button, IconButton } from "../../editor/panels/controls/Button";
import { single } from "../../editor/panels/controls/bound";
import { Segments } from "../../editor/panels/controls/fields";
import { type Blend, compareAgain, comparisonState, endComparison, showList, verdictOf } from "./state";

const BLENDS: { value: Blend; label: string }[] = [
  { value: "opacity", label: "Overlay" },
  { value: "swipe", label: "Swipe" },
  { value: "difference", label: "Difference" },
];

/** The controls of the page's picture. They stay while the person edits, whichever panel is open. */
export function ComparisonBar() {
  const editor = useEditor();
  const state = comparisonState(editor);
  const shown = state.shown.value;
  if (!shown) return null;
  const blend = state.blend.value;
  const amounts = state.amounts.value;
  const setBlend = (chosen: Blend = blend) => {
    state.blend.value = chosen;
  };
  return (
    <fieldset class="comparison-bar" aria-label="Comparison">
      <Segments label="How the page is shown" options={BLENDS} bound={single(blend, setBlend)} />
      <input
        type="range"
        aria-label={blend === "swipe" ? "Where the page starts" : "Opacity of the page"}
        disabled={blend === "difference"}
        value={blend === "difference" ? 100 : Math.round(amounts[blend] * 100)}
        onInput={({ currentTarget }) => {
          state.amounts.value = { ...amounts, [blend]: currentTarget.valueAsNumber / 100 };
        }}
      />
      <Button icon={shown.result.matches ? "circleCheck" : "list"} onClick={() => showList(editor)}>
        {verdictOf(shown)}
      </Button>
      <Button icon="refreshCw" onClick={() => compareAgain(editor)}>
        Compare again
      </Button>
      <IconButton icon="x" label="End the comparison" onClick={() => endComparison(editor)} />
    </fieldset>
  );
}
