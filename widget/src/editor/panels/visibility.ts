import { useSignalEffect } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Editor } from "../editor";

type Panel = "layers" | "inspector";
export type Panels = Record<Panel | "chat", boolean> & { toggle(panel: Panel): void };

/** Below this, two panels would leave the stage too little, so they take turns. */
const ROOM_FOR_BOTH = 820;
/** With the chat open, which takes the place of one panel, or of both below `ROOM_FOR_BOTH`. */
const ROOM_FOR_THREE = 1200;

export function usePanels(editor: Editor, shell: RefObject<HTMLElement | null>): Panels {
  const [room, setRoom] = useState(2);
  const [open, setOpen] = useState<Panel[]>(["inspector", "layers"]);
  useLayoutEffect(() => {
    const element = shell.current as HTMLElement;
    const measure = () => {
      const width = element.offsetWidth;
      if (width) setRoom(width < ROOM_FOR_BOTH ? 1 : width < ROOM_FOR_THREE ? 2 : 3);
    };
    const sizes = new ResizeObserver(measure);
    sizes.observe(element);
    measure();
    return () => sizes.disconnect();
  }, []);

  const show = (panel: Panel) => {
    editor.ui.panelsHidden.value = false;
    if ((shell.current?.offsetWidth ?? 0) < ROOM_FOR_BOTH) editor.ui.chat.value = false;
    setOpen((others) => [panel, ...others.filter((other) => other !== panel)]);
  };
  useSignalEffect(() => {
    if (editor.ui.renaming.value) editor.ui.tab.value = { name: "layers" };
  });

  const firstTab = useRef(editor.ui.tab.peek());
  useSignalEffect(() => {
    if (editor.ui.tab.value !== firstTab.current) show("layers");
  });

  const chat = editor.ui.chat.value && !editor.ui.panelsHidden.value;
  const shown = editor.ui.panelsHidden.value ? [] : open.slice(0, chat ? room - 1 : room);
  return {
    chat,
    layers: shown.includes("layers"),
    inspector: shown.includes("inspector"),
    toggle: (panel) => (shown.includes(panel) ? setOpen(shown.filter((other) => other !== panel)) : show(panel)),
  };
}
