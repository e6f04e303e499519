import { type Action, hasOneSelected } from "../../actions/action";
import { copyText } from "../../clipboard/write";
import type { Editor } from "../../editor";
import { ask } from "../controls/Question";

const MOST_CONFLICTS = 5;

/** Without a number, the newest run. */
export async function review(editor: Editor, run?: number): Promise<void> {
  const number = run ?? (await editor.read("get_run", {}))?.run;
  if (!number) return;
  editor.ui.reviewed.value = number;
  editor.ui.tab.value = { name: "history" };
}

export async function revert(editor: Editor, run?: number, ids?: string[]): Promise<void> {
  const reply = await editor.call("revert_run", { run, ids });
  if (!reply) return;
  const kept = (reply.conflicts ?? []).slice(0, MOST_CONFLICTS).map(({ id, field, reason }) => {
    return `${[editor.tree.node(id)?.name ?? id, field].filter(Boolean).join(" · ")}: ${reason}.`;
  });
  if (kept.length) editor.toast([`Reverted, except for ${reply.conflictCount}:`, ...kept].join("\n"), "error");
  else if (!ids) editor.toast(reply.changed ? `Reverted run ${reply.run}.` : "Nothing of that run is left.");
}

export function saveVersion(editor: Editor): void {
  ask(editor, {
    title: "Save a version",
    fields: [{ label: "Version name", placeholder: "Sent for review" }],
    confirm: "Save",
    submit: ([name = ""]) => editor.call("save_version", { name }),
  });
}

export function createBranch(editor: Editor): void {
  ask(editor, {
    title: "New branch",
    hint: "A copy to try something on. Main stays as it is until you merge.",
    fields: [{ label: "Branch name", placeholder: "Bolder hero" }],
    confirm: "Create",
    submit: ([name = ""]) => editor.call("create_branch", { name }),
  });
}

async function changesAsText(editor: Editor): Promise<string | undefined> {
  const text = await editor.read("get_visual_changes", {});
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
    submit: ([comment, count]) => editor.call("request_variations", { nodeId, comment, count: Number(count) }),
  });
}

export const historyActions: readonly Action[] = [
  {
    id: "copy-changes",
    label: "Copy changes for an agent",
    category: "Clipboard",
    keywords: ["hand-off", "code"],
    run: (editor) => copyText(editor, changesAsText(editor), "your changes. Paste them into its chat."),
  },
  {
    id: "clear-changes",
    label: "Clear the changes for an agent",
    category: "Clipboard",
    async run(editor) {
      if (await editor.call("clear_visual_changes", { upTo: editor.rev.peek() })) editor.toast("Cleared.");
    },
  },
  {
    id: "variations",
    label: "Ask for variations…",
    category: "Edit",
    menu: "agent",
    enabled: hasOneSelected,
    run: askForVariations,
  },
  { id: "save-version", label: "Save a version…", category: "File", keys: ["Mod+Alt+S"], run: saveVersion },
  { id: "create-branch", label: "New branch…", category: "File", run: createBranch },
  { id: "review-run", label: "Review the last agent run", category: "Edit", run: (editor) => review(editor) },
  { id: "revert-run", label: "Revert the last agent run", category: "Edit", run: (editor) => revert(editor) },
  {
    id: "show-history",
    label: "Show history",
    category: "View",
    keys: ["Alt+5"],
    keywords: ["versions", "agent runs"],
    run(editor) {
      editor.ui.tab.value = { name: "history" };
    },
  },
];
