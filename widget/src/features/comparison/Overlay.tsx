import { type ComponentChildren, render } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Editor } from "../../editor/editor";
import { clamp } from "../../editor/geometry";
import { drag } from "../../editor/panels/controls/drag";
import { covering } from "../../editor/stage/shapes";
import { comparisonState } from "./state";

/** Draws between the design and the overlay. Nothing in the overlay can blend with the design, as it is a layer of its own. */
function OnDesign({ editor, children }: { editor: Editor; children: ComponentChildren }) {
  const holder = useMemo(() => document.createElement("div"), []);
  useLayoutEffect(() => {
    editor.stage.querySelector(".stage-overlay")?.before(holder);
    return () => holder.remove();
  }, []);
  useLayoutEffect(() => render(children, holder));
  return null;
}

/** The page's picture over its frame, with the differences outlined. */
export function ComparisonOverlay({ editor }: { editor: Editor }) {
  const state = comparisonState(editor);
  const shown = state.shown.value;
  editor.layout.value;
  const frame = shown && editor.painter.rect(shown.result.rootId);
  if (!shown || !frame) return null;

  const { width, height, areas } = shown.result;
  const camera = editor.camera.value;
  const [blend, amounts, chosen] = [state.blend.value, state.amounts.value, state.chosen.value];
  const look = {
    opacity: { opacity: amounts.opacity },
    swipe: { clipPath: `inset(0 0 0 ${amounts.swipe * 100}%)` },
    difference: { mixBlendMode: "difference" },
  }[blend];
  const swipe = (press: PointerEvent) => {
    if (press.button) return;
    press.stopPropagation();
    drag(press, {
      move({ clientX, clientY }) {
        const across = editor.worldAt({ x: clientX, y: clientY }).x - frame.x;
        state.amounts.value = { ...state.amounts.peek(), swipe: clamp(across / width, 0, 1) };
      },
    });
  };
  const edge = { x: frame.x + amounts.swipe * width, y: frame.y, width: 0, height };
  return (
    <>
      <OnDesign editor={editor}>
        <img
          class="comparison-picture"
          src={shown.picture}
          alt="The running page"
          style={{ ...covering(camera, { x: frame.x, y: frame.y, width, height }), ...look }}
        />
      </OnDesign>
      {state.showsMarks.value &&
        areas.map((rects, at) =>
          rects.map((rect, index) => (
            <div
              key={`${at} ${index}`}
              class="comparison-mark"
              data-dimmed={chosen !== null && chosen !== at ? "" : undefined}
              style={covering(camera, { ...rect, x: frame.x + rect.x, y: frame.y + rect.y })}
            >
              {!index && <span class="comparison-number">{at + 1}</span>}
            </div>
          )),
        )}
      {blend === "swipe" && (
        <div class="comparison-edge" style={covering(camera, edge)} onPointerDown={swipe}>
          <span>Design</span>
          <span>Page</span>
        </div>
      )}
    </>
  );
}
