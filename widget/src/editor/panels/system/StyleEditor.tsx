import { useEffect, useState } from "preact/hooks";
import type { StyleRow, VariableRow } from "../../../generated/replies";
import { useEditor } from "../context";
import { IconButton } from "../controls/Button";
import { type Bound, single, withFallback } from "../controls/bound";
import { Checkbox, NumberField, Select, TextField } from "../controls/fields";
import { MenuButton } from "../controls/MenuButton";
import { type Anchor, Popover } from "../controls/Popover";
import { addShadow, ShadowEntries } from "../inspector/appearance";
import { FontPicker } from "../inspector/FontPicker";
import { Labelled, Line } from "../inspector/Section";
import { CASES, DECORATIONS, WEIGHTS } from "../inspector/Text";
import { StylePreview, TextSample } from "./StylePreview";
import { type StyleValues, VALUE_LABELS } from "./sharedStyles";
import { useVariables } from "./useVariables";

type Bind = <K extends keyof StyleValues>(key: K) => Bound<NonNullable<StyleValues[K]>>;

const TAKES_VARIABLE = {
  text: ["fontFamily", "fontSize", "fontWeight", "lineHeight", "letterSpacing"],
  effect: ["blur", "backdropBlur"],
} as const;

/** A popover with a style's values. Every layer that uses the style follows each edit. */
export function StyleEditor({ style, anchor, onClose }: { style: StyleRow; anchor: Anchor; onClose(): void }) {
  const editor = useEditor();
  const { kind, name } = style;
  // An edit shows at once, so that the next one builds on it before the style has been read again.
  const [edits, setEdits] = useState<StyleValues>({});
  useEffect(() => setEdits({}), [JSON.stringify(style)]);
  const values: StyleValues = { ...style.values, description: style.description, ...edits };
  const bind: Bind = (key) =>
    single(values[key] ?? undefined, async (value, merge) => {
      setEdits((earlier) => ({ ...earlier, [key]: value }));
      const written = await editor.call(
        "set_shared_styles",
        { [kind]: { [name]: { [key]: value ?? null } } },
        { merge },
      );
      if (!written) setEdits({});
    });
  const { variables = [] } = useVariables() ?? {};
  const choices = (key: (typeof TAKES_VARIABLE)[typeof kind][number]) => {
    const fits = (each: VariableRow) => !each.hidden && each.type === (key === "fontFamily" ? "string" : "number");
    const offered = variables.filter(fits).map(({ name, css }) => ({
      label: name,
      checked: `${values[key]}`.includes(css),
      run: () => bind(key).update(() => css),
    }));
    return { label: VALUE_LABELS[key] ?? key, disabled: !offered.length, submenu: [offered] };
  };
  return (
    <Popover class="padded style-editor" side="beside" label={`Edit ${name}`} anchor={anchor} onClose={onClose}>
      <Line>
        <h3 class="grow">{name}</h3>
        {variables.length > 0 && !style.library && (
          <MenuButton icon="link2" label="Use a variable" groups={() => [TAKES_VARIABLE[kind].map(choices)]} />
        )}
        <IconButton icon="x" label="Close" onClick={onClose} />
      </Line>
      <div class="style-stage" aria-hidden="true">
        {kind === "text" ? (
          <TextSample style={style} maxSize={32}>
            Rag 123
          </TextSample>
        ) : (
          <StylePreview style={style} />
        )}
      </div>
      {style.library && <p class="hint">It comes from a library. Change it in the design that published that.</p>}
      <fieldset disabled={!!style.library}>
        {kind === "text" ? <TextValues bind={bind} /> : <EffectValues bind={bind} />}
        <TextField label="Style description" placeholder="What is it for?" bound={bind("description")} />
      </fieldset>
    </Popover>
  );
}

function TextValues({ bind }: { bind: Bind }) {
  const number = (key: "fontSize" | "lineHeight" | "letterSpacing", from: number, step: number) => (
    <Labelled label={VALUE_LABELS[key] ?? key}>
      <NumberField
        label={`Style ${VALUE_LABELS[key]?.toLowerCase()}`}
        placeholder="Inherited"
        from={from}
        step={step}
        bound={bind(key)}
      />
    </Labelled>
  );
  return (
    <>
      <Labelled label="Font">
        <FontPicker bound={withFallback(bind("fontFamily"), "Inherited")} />
      </Labelled>
      <Labelled label="Weight">
        <Select label="Style weight" unset="Inherited" options={WEIGHTS} bound={bind("fontWeight")} />
      </Labelled>
      {number("fontSize", 16, 1)}
      {number("lineHeight", 1.2, Number(bind("lineHeight").values[0]) > 4 ? 1 : 0.05)}
      {number("letterSpacing", 0, 0.1)}
      <Labelled label="Case">
        <Select label="Style case" unset="Inherited" options={CASES} bound={bind("transform")} />
      </Labelled>
      <Labelled label="Decoration">
        <Select label="Style decoration" unset="Default" options={DECORATIONS} bound={bind("decoration")} />
      </Labelled>
      <Checkbox label="Italic" bound={bind("italic")} />
    </>
  );
}

function EffectValues({ bind }: { bind: Bind }) {
  return (
    <>
      <Line>
        <span class="hint grow">Shadows</span>
        <IconButton icon="plus" label="Add a shadow to the style" repeats onClick={() => addShadow(bind("shadows"))} />
      </Line>
      <ShadowEntries shadows={bind("shadows")} />
      {(["blur", "backdropBlur"] as const).map((key) => (
        <Labelled key={key} label={VALUE_LABELS[key] ?? key}>
          <NumberField
            label={`Style ${VALUE_LABELS[key]?.toLowerCase()}`}
            placeholder="None"
            min={0}
            from={0}
            bound={bind(key)}
          />
        </Labelled>
      ))}
    </>
  );
}
