import { type Action, hasOneSelected } from "../../editor/actions/action";
import { copyText } from "../../editor/clipboard/write";
import type { Editor } from "../../editor/editor";
import { ask } from "../../editor/panels/controls/Question";

async function changesAsText(editor: Editor, by: "person" | "anyone"): Promise<string | undefined> {
  const text = await editor.read("get_visual_changes", { by });
  return text && String(text);
}

function askForVariations(editor: Editor): void {
  const [nodeId = ""] = editor.selection.peek();
  const counts = [3, 2, 4, 5, 6, 7, 8, 9, 10].map((count) => [`${count}`, `${count}`] as const);
  ask(editor, {
    title: `Variations of ${editor.tree.node(nodeId)?.name}`,
    fields: [
      { label: "Comment", lines: 3, placeholder: "Calmer, and closer to the logo" },
      { label: "Looks", options: counts },
    ],
    confirm: "Ask",
    submit: ([comment, count]) =>
      editor.call("request_variations", { nodeId, comment, count: Number(count), startAgent: true }),
  });
}

export const handoffActions: readonly Action[] = [
  {
    id: "copy-changes",
    before: "save-version",
    label: "Copy changes for an agent",
    category: "Clipboard",
    keywords: ["hand-off", "code"],
    run: (editor) => copyText(editor, changesAsText(editor, "person"), "your changes. Paste them into its chat."),
  },
  {
    id: "copy-all-changes",
    before: "save-version",
    label: "Copy everyone’s changes for an agent",
    category: "Clipboard",
    keywords: ["hand-off", "code", "agents", "cells", "anyone"],
    run: (editor) => copyText(editor, changesAsText(editor, "anyone"), "all changes. Paste them into an agent’s chat."),
  },
  {
    id: "clear-changes",
    before: "save-version",
    label: "Clear the changes for an agent",
    category: "Clipboard",
    run: (editor) => editor.call("clear_visual_changes", { upTo: editor.rev.peek() }),
  },
  {
    id: "variations",
    before: "save-version",
    label: "Ask for variations…",
    category: "Edit",
    menu: "agent",
    enabled: hasOneSelected,
    run: askForVariations,
  },
  {
    id: "reopen-preview",
    before: "save-version",
    label: "Bring back the last preview",
    category: "Edit",
    keywords: ["variations", "discarded", "looks"],
    run: (editor) => editor.call("reopen_preview", {}),
  },
];
