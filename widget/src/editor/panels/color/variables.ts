import type { Editor } from "../../editor";

/** CSS with each `var()` replaced by what it is at the first selected node, so that a panel can show it. */
export function withValues(editor: Editor, css: string): string {
  const element = css.includes("var(") && editor.painter.element(editor.selection.peek()[0] ?? "");
  if (!element) return css;
  const style = getComputedStyle(element);
  return css.replace(/var\(\s*(--[\w-]+)[^()]*\)/g, (use, name: string) => style.getPropertyValue(name) || use);
}
