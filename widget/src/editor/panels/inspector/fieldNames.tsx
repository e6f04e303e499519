// Where the inspector shows each stored field, and under what name.
import type { ComponentType } from "preact";
import type { InspectorField } from "../../plugin";
import type { Subject } from "./subject";

/** The inspector's sections, each with the fields that it shows. A field belongs to the first that matches. */
const SECTIONS: Record<string, RegExp> = {
  position: /^layout\.(x|y|position|constraints|rotation|zIndex)$/,
  size: /^layout\.((min|max)?(width|height)|aspectRatio|boxSizing)$/i,
  spacing: /^layout\.(padding|margin|inline)$/,
  layout: /^(layout\.mode$|flex\.|grid\.|clipsContent$)/,
  "in-parent": /^layout\./,
  text: /^textStyle\./,
  media: /^style\.objectFit$/,
  fills: /^style\.fills$/,
  border: /^style\.border$/,
  shadows: /^style\.shadows$/,
  effects: /^style\.(blur|backdropBlur)$/,
  "other-styles": /^style\.rawCss/,
  appearance: /^style\./,
};
const LABELS: Record<string, string> = {
  visible: "Visibility",
  text: "Words",
  "attrs.src": "Picture",
  variants: "States and breakpoints",
  "style.rawCss": "Other styles",
  "layout.mode": "Layout",
  "layout.position": "Placement",
  "style.fills": "Fill",
  "textStyle.color": "Text colour",
};

/** The id of the section that shows a field, if one does. */
export const sectionOf = (field: string) => Object.keys(SECTIONS).find((id) => SECTIONS[id]?.test(field));

/** What a person calls a field. */
export function labelOf(field: string): string {
  const name = field.split(".").at(-1) ?? field;
  if (field.startsWith("style.rawCss.")) return name;
  const words = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return LABELS[field] ?? words.charAt(0).toUpperCase() + words.slice(1);
}

/** Rows that draw `View` at the end of each section that shows fields. */
export function fieldsAtEnds(id: string, View: ComponentType<{ subject: Subject; section: string }>): InspectorField[] {
  return [...Object.keys(SECTIONS), "inherited-text"].map((section) => ({
    id,
    place: `end of ${section}`,
    View: ({ subject }) => <View subject={subject} section={section === "inherited-text" ? "text" : section} />,
  }));
}
