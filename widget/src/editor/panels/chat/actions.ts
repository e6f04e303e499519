import type { Action } from "../../actions/action";

export const chatActions: Action[] = [
  {
    id: "chat",
    label: "Chat",
    category: "View",
    keys: ["Mod+J"],
    checked: ({ ui }) => ui.chat.value && !ui.panelsHidden.value,
    run: ({ ui }) => {
      ui.chat.value = !ui.chat.value || ui.panelsHidden.value;
      if (ui.chat.value) ui.panelsHidden.value = false;
    },
  },
];
