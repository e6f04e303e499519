import { isText } from "../../nodes";
import { ColorField } from "../color/ColorField";
import { toHex } from "../color/color";
import { IconButton } from "../controls/Button";
import { type Bound, common, effective } from "../controls/bound";
import { NumberField, Segments, Select, TextField } from "../controls/fields";
import { Icon } from "../controls/Icon";
import { ExtraFields } from "../places";
import { useStyleValues } from "../system/sharedStyles";
import { FontPicker } from "./FontPicker";
import { isSet, Labelled, Line, Section } from "./Section";
import type { Subject } from "./subject";

export const WEIGHTS = [
  "Thin",
  "Extra light",
  "Light",
  "Regular",
  "Medium",
  "Semibold",
  "Bold",
  "Extra bold",
  "Black",
].map((name, index) => [(index + 1) * 100, name] as const);
const ALIGNMENTS = [
  { value: "left", label: "Text left", icon: "textAlignStart" },
  { value: "center", label: "Text centred", icon: "textAlignCenter" },
  { value: "right", label: "Text right", icon: "textAlignEnd" },
  { value: "justify", label: "Text justified", icon: "textAlignJustify" },
] as const;
export const CASES = [["none", "As typed"], "uppercase", "lowercase", ["capitalize", "Title case"]] as const;
export const DECORATIONS = ["none", "underline", "line-through", "overline"] as const;
const WRAPPING = [["normal", "Wrap"], ["nowrap", "One line"], "pre", "pre-wrap", "pre-line", "break-spaces"] as const;

/** A text's typography, or what a box hands down to the text inside it. */
export function Text({ subject }: { subject: Subject }) {
  if (subject.every(isText)) {
    const inUse = isSet(subject.field("textStyle", "transform"), subject.field("textStyle", "whiteSpace"));
    return (
      <Section title="Text" moreInUse={inUse} more={<Details subject={subject} />}>
        <Content subject={subject} />
        <Basics subject={subject} />
        <ExtraFields place="text" subject={subject} />
      </Section>
    );
  }
  const inUse = !subject.every(({ textStyle }) => !Object.keys(textStyle ?? {}).length);
  return (
    <Section
      title="Inherited text"
      moreInUse={inUse}
      more={
        <>
          <Basics subject={subject} />
          <Details subject={subject} />
        </>
      }
    />
  );
}

function Content({ subject }: { subject: Subject }) {
  // Replacing formatted text here would flatten it, so that is edited on the canvas.
  if (!subject.every(({ runs }) => !runs?.length)) return null;
  const text = subject.bind<string>(
    (node) => node.text,
    (value) => ({ text: value ?? "" }),
    (changes) => {
      const texts = changes.map(({ id, text = "" }) => ({ id, text }));
      // A text with no words could not be seen or clicked. One in an instance cannot be deleted.
      const goes = texts.every(({ id, text }) => !text.trim() && !id.includes("~"));
      if (goes) return { tool: "delete_nodes", args: { ids: texts.map(({ id }) => id) } };
      return { tool: "set_text_content", args: { texts } };
    },
  );
  return (
    <Line>
      <TextField multiline label="Content" bound={text} />
      <ExtraFields place="text-content" subject={subject} />
    </Line>
  );
}

function Basics({ subject }: { subject: Subject }) {
  const italic = subject.field(
    "textStyle",
    "italic",
    subject.computed("font-style").map((style) => style === "italic"),
  );
  const isItalic = common(effective(italic)) === true;
  const ofStyles = useStyleValues(subject, "text").map((values) => values.decoration ?? undefined);
  const decoration = subject.field("textStyle", "decoration", ofStyles);
  const decorate = (value: "underline" | "line-through", icon: "underline" | "strikethrough", label: string) => {
    const on = common(effective(decoration)) === value;
    return (
      <IconButton
        icon={icon}
        label={label}
        pressed={on}
        onClick={() => decoration.update((_, at) => (on ? ofStyles[at] && "none" : value))}
      />
    );
  };
  const lineHeight = subject.field(
    "textStyle",
    "lineHeight",
    subject.lengths("line-height").map((value) => (value === "normal" ? undefined : value)),
  );
  const isMultiple = effective(lineHeight).every((value) => value === undefined || Number(value) <= 4);
  const align = subject.field("textStyle", "align", subject.computed("text-align") as "left"[]);
  const physical = (value?: string) => ({ start: "left", end: "right" })[value ?? ""] ?? value;
  const spacing = subject.lengths("letter-spacing").map((value) => (value === "normal" ? 0 : value));
  return (
    <>
      <ExtraFields place="text-style" subject={subject} />
      <Line>
        <FontPicker bound={subject.field("textStyle", "fontFamily", subject.computed("font-family"))} />
      </Line>
      <Line>
        <Select
          label="Font weight"
          options={WEIGHTS}
          bound={subject.field("textStyle", "fontWeight", subject.computed("font-weight").map(Number))}
        />
        <NumberField
          label="Font size"
          prefix={<Icon name="aLargeSmall" />}
          min={1}
          bound={subject.field("textStyle", "fontSize", subject.lengths("font-size"))}
        />
      </Line>
      <Line>
        <NumberField
          label="Line height"
          prefix={<Icon name="unfoldVertical" />}
          placeholder="Auto"
          min={0}
          from={1.2}
          step={isMultiple ? 0.05 : 1}
          bound={lineHeight}
        />
        <NumberField
          label="Letter spacing"
          prefix={<Icon name="unfoldHorizontal" />}
          step={0.1}
          bound={subject.field("textStyle", "letterSpacing", spacing)}
        />
      </Line>
      <Line>
        <Segments
          label="Text alignment"
          options={ALIGNMENTS}
          bound={{ ...(align as Bound<string>), values: effective(align).map(physical) }}
        />
        <fieldset class="segments" aria-label="Emphasis">
          <IconButton icon="italic" label="Italic" pressed={isItalic} onClick={() => italic.update(() => !isItalic)} />
          {decorate("underline", "underline", "Underline")}
          {decorate("line-through", "strikethrough", "Strikethrough")}
        </fieldset>
      </Line>
      <Line>
        <ColorField
          label="Text colour"
          bound={subject.field(
            "textStyle",
            "color",
            subject.computed("color").map((color) => color && toHex(color)),
          )}
        />
      </Line>
    </>
  );
}

function Details({ subject }: { subject: Subject }) {
  return (
    <>
      <Labelled label="Case">
        <Select label="Case" unset="Default" options={CASES} bound={subject.field("textStyle", "transform")} />
      </Labelled>
      <Labelled label="Decoration">
        <Select
          label="Decoration"
          unset="Default"
          options={DECORATIONS}
          bound={subject.field("textStyle", "decoration")}
        />
      </Labelled>
      <Labelled label="White space">
        <Select
          label="White space"
          unset="Default"
          options={WRAPPING}
          bound={subject.field("textStyle", "whiteSpace")}
        />
      </Labelled>
    </>
  );
}
