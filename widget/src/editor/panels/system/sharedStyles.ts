// What the panels know of shared text styles and effect styles.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Style, TextStyle } from "../../../generated/model";
import type { StyleRow } from "../../../generated/replies";
import type { Editor } from "../../editor";
import { perEditor } from "../../plugin";
import type { Subject } from "../inspector/subject";

export type StyleKind = StyleRow["kind"];
export type StyleValues = TextStyle & Style & { description?: string };

/** What people call each value of a style. */
export const VALUE_LABELS: Record<string, string> = {
  fontFamily: "Font",
  fontSize: "Size",
  fontWeight: "Weight",
  italic: "Italic",
  lineHeight: "Line height",
  letterSpacing: "Letter spacing",
  decoration: "Decoration",
  transform: "Case",
  shadows: "Shadow",
  blur: "Layer blur",
  backdropBlur: "Backdrop blur",
};

/** The styles as they were last read, and the theme's version then. Every panel shares them, also while offline. */
const known = perEditor(() => ({ styles: signal<StyleRow[]>([]), theme: 0 }));

/** The design's styles of one kind. The theme holds their values, so they are read again only when that changes. */
export function useSharedStyles(editor: Editor, kind: StyleKind): StyleRow[] {
  const state = known(editor);
  const theme = editor.theme.value;
  const isLive = editor.connection.value === "live";
  useEffect(() => {
    if (!isLive || state.theme === theme) return;
    state.theme = theme;
    void editor.read("get_shared_styles", {}, { quiet: true }).then((reply) => {
      if (state.theme !== theme) return;
      if (reply) state.styles.value = reply.styles;
      else state.theme = -1;
    });
  }, [theme, isLive]);
  return state.styles.value.filter((style) => style.kind === kind);
}

/** The field in which the selected nodes name their style. */
export const styleField = (subject: Subject, kind: StyleKind) =>
  kind === "text" ? subject.field("textStyle", "style") : subject.field("style", "effectStyle");

/** The values of each selected node's style. */
export function useStyleValues(subject: Subject, kind: StyleKind): StyleValues[] {
  const styles = useSharedStyles(subject.editor, kind);
  return styleField(subject, kind).values.map((used) => styles.find((each) => each.reference === used)?.values ?? {});
}

/** A style's name, cut at its last slash. */
export function groupAndName({ name }: StyleRow): [group: string, name: string] {
  const slash = name.lastIndexOf("/");
  return [name.slice(0, Math.max(slash, 0)), name.slice(slash + 1)];
}

/** Sorts styles by group, and then by name, with "Heading/8" before "Heading/12". */
export function inGroups(styles: readonly StyleRow[]): StyleRow[] {
  const compare = new Intl.Collator(undefined, { numeric: true }).compare;
  return styles.toSorted((a, b) => compare(groupAndName(a)[0], groupAndName(b)[0]) || compare(a.name, b.name));
}

/** A text style's size and line height, as in "16/1.5". */
export const sizeOf = ({ css }: StyleRow) =>
  [css["font-size"], css["line-height"]].flatMap((value) => value?.replace(/px$/, "") ?? []).join("/");
