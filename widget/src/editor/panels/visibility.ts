import { useSignalEffect } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Editor } from "../editor";

type Panel = "layers" | "inspector";
export type Panels = Record<Panel, boolean> & { toggle(panel: Panel): void };

/** Below this, two panels would leave the stage too little, so they take turns. */
const ROOM_FOR_BOTH = 820;

export function usePanels(editor: Editor, shell: RefObject<HTMLElement | null>): Panels {
  const [narrow, setNarrow] = useState(false);
  const [open, setOpen] = useState<Panel[]>(["inspector", "layers"]);
  useLayoutEffect(() => {
    const element = shell.current as HTMLElement;
    const measure = () => element.offsetWidth && setNarrow(element.offsetWidth < ROOM_FOR_BOTH);
    const sizes = new ResizeObserver(measure);
    sizes.observe(element);
    measure();
    return () => sizes.disconnect();
  }, []);

  const show = (panel: Panel) => {
    editor.ui.panelsHidden.value = false;
    setOpen((others) => [panel, ...others.filter((other) => other !== panel)]);
  };
  useSignalEffect(() => {
    if (editor.ui.renaming.value) editor.ui.tab.value = { name: "layers" };
  });

  const firstTab = useRef(editor.ui.tab.peek());
  useSignalEffect(() => {
    if (editor.ui.tab.value !== firstTab.current) show("layers");
  });

  const shown = editor.ui.panelsHidden.value ? [] : open.slice(0, narrow ? 1 : 2);
  return {
    layers: shown.includes("layers"),
    inspector: shown.includes("inspector"),
    toggle: (panel) => (shown.includes(panel) ? setOpen(shown.filter((other) => other !== panel)) : show(panel)),
  };
}
