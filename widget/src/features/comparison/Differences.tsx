import { useEditor } from "../../editor/panels/context";
import { IconButton, PlainButton } from "../../editor/panels/controls/Button";
import { single } from "../../editor/panels/controls/bound";
import { Checkbox, NumberField, TextField } from "../../editor/panels/controls/fields";
import type { Difference } from "../../generated/replies";
import { compareAgain, comparisonState, type Request, verdictOf } from "./state";

const IS_COLOR = /^#[\da-f]{6,8}$/;

function Value({ side, value }: { side: string; value: string }) {
  return (
    <>
      <span class="hint">{side}</span>
      <span>
        {IS_COLOR.test(value) && <i class="comparison-swatch" style={{ background: value }} />}
        {value}
      </span>
    </>
  );
}

function Row({ difference, name, at }: { difference: Difference; name?: string; at: number }) {
  const editor = useEditor();
  const { chosen } = comparisonState(editor);
  const { nodeId, property, design, page, selector, source, count, moved } = difference;
  const effects = [
    count && `In ${count} elements`,
    moved && `Moves or resizes ${moved} ${moved > 1 ? "things" : "thing"}`,
  ].filter(Boolean);
  const choose = () => {
    chosen.value = at;
    if (editor.tree.has(nodeId)) editor.goTo(nodeId);
    else editor.toast("That layer is not on this page of the design.");
  };
  return (
    <li>
      <PlainButton aria-current={chosen.value === at} repeats onClick={choose}>
        <span class="comparison-number">{at + 1}</span>
        <span class="comparison-facts">
          <span class="whole">
            <b>{property}</b> · {name}
          </span>
          <Value side="Design" value={design} />
          <Value side="Page" value={page} />
          <code class="whole hint">{selector}</code>
          {source && <code class="whole hint">{source}</code>}
          {effects.length > 0 && <span class="whole hint">{effects.join(" · ")}</span>}
        </span>
      </PlainButton>
    </li>
  );
}

/** The side panel with the list of differences, and the options of the comparison. */
export function Differences() {
  const editor = useEditor();
  const state = comparisonState(editor);
  const [shown, request] = [state.shown.value, state.request.value];
  if (!shown || !request) return null;
  const { differences, names, more } = shown.result;
  const option = <Name extends keyof Request>(name: Name) =>
    single<NonNullable<Request[Name]>>(request[name] ?? undefined, (value) => {
      if (value !== undefined || name !== "url") void compareAgain(editor, { [name]: value });
    });
  const close = () => {
    editor.ui.sidePanel.value = null;
    editor.focus();
  };
  const setMarks = (on = false) => {
    state.showsMarks.value = on;
  };
  const isStale = editor.rev.value !== shown.rev;
  return (
    <section class="panel right comparison" aria-label="Differences">
      <div class="panel-heading">
        <h2 class="grow">{verdictOf(shown)}</h2>
        <IconButton icon="x" label="Close the list of differences" onClick={close} />
      </div>
      <div class="comparison-body">
        <TextField label="Address" prefix="Page" bound={option("url")} />
        <TextField label="Wait for" prefix="Wait for" placeholder="Words or a selector" bound={option("waitFor")} />
        <TextField label="Ignore" prefix="Ignore" placeholder="time, .avatar" bound={option("ignore")} />
        <NumberField
          label="Tolerance"
          prefix="Tolerance"
          unit="px"
          placeholder="0.5 px"
          min={0}
          max={32}
          bound={option("tolerance")}
        />
        <Checkbox label="Outline the differences" bound={single(state.showsMarks.value, setMarks)} />
        <p class="hint" role="status">
          {state.isBusy.value ? "Comparing…" : isStale && "The design has changed since. Compare again to check it."}
        </p>
        <ol>
          {differences.map((difference, at) => (
            <Row key={at} difference={difference} name={names[at]} at={at} />
          ))}
        </ol>
        {more && <p class="hint">And {more} more.</p>}
      </div>
    </section>
  );
}
