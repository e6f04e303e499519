import { signal } from "@preact/signals";
import { type ComponentChild, h } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Editor } from "../../editor/editor";
import { useEditor } from "../../editor/panels/context";
import type { Piece } from "./parseMarkdown";

type Parser = typeof import("./parseMarkdown");

/** All editors of a page share it. Until it has loaded, replies show as they were written. */
export const parser = signal<Parser | null>(null);
let isAskedFor = false;

/** The script comes over the editor's link, since a widget may have no way to the server but its kernel. */
async function loadParser(editor: Editor): Promise<void> {
  isAskedFor = true;
  const reply = await editor.read("get_markdown_script", {}, { quiet: true });
  if (!reply) {
    isAskedFor = false;
    return;
  }
  const address = URL.createObjectURL(new Blob([reply.script], { type: "text/javascript" }));
  parser.value = await import(address);
  URL.revokeObjectURL(address);
}

function draw(piece: Piece): ComponentChild {
  return typeof piece === "string" ? piece : h(piece.tag, piece.attributes, piece.children.map(draw));
}

/** An agent's reply. It is drawn from parsed pieces, so none of it is ever read as HTML. */
export function Markdown({ text }: { text: string }) {
  const editor = useEditor();
  const parse = parser.value?.parseMarkdown;
  useEffect(() => {
    if (!isAskedFor) void loadParser(editor);
  }, [editor, editor.welcome.value]);
  return useMemo(() => (parse ? <div class="chat-markdown">{parse(text).map(draw)}</div> : text), [parse, text]);
}
