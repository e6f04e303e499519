import { useEffect } from "preact/hooks";
import type { StyleRow } from "../../../generated/replies";
import { useEditor } from "../context";
import { loadBundledFont, previewFamily } from "../fonts";

const BUNDLED = /^"([^"]+) Variable"/;

/** Some words in a text style, no larger than `maxSize` pixels. */
export function TextSample({ style, maxSize, children }: { style: StyleRow; maxSize: number; children?: string }) {
  const editor = useEditor();
  const { "font-family": stack, "font-size": size = "1em", "line-height": _, ...rest } = style.css;
  const bundled = stack?.match(BUNDLED)?.[1];
  useEffect(() => {
    if (bundled) void loadBundledFont(editor, bundled);
  }, [bundled]);
  const family = [bundled && previewFamily(bundled), stack, "var(--c-font)"].filter(Boolean).join(", ");
  const look = { ...rest, "font-family": family, "font-size": `clamp(10px, ${size}, ${maxSize}px)` };
  return (
    <span class="text-sample" style={look}>
      {children}
    </span>
  );
}

/** A small picture of a style: two letters, or a card with its effects. */
export function StylePreview({ style }: { style: StyleRow }) {
  return (
    <span class={`style-preview of-${style.kind}`} aria-hidden="true">
      {style.kind === "text" ? <TextSample style={style} maxSize={14} /> : <span style={style.css} />}
    </span>
  );
}
