import type { ComponentChildren } from "preact";
import type { PropInfo } from "../../../generated/replies";
import { useEditor } from "../context";
import { IconButton } from "../controls/Button";
import { type Bound, common, MIXED } from "../controls/bound";
import { Checkbox, Select, TextField } from "../controls/fields";
import type { IconName } from "../controls/Icon";
import { Input } from "../controls/Input";
import { chooseAndUpload } from "../uploads";
import { ComponentField } from "./ComponentPicker";

export type PropValue = string | boolean;

export const PROP_TYPES: Record<PropInfo["type"], { label: string; icon: IconName; hint: string }> = {
  choice: { label: "Choice", icon: "list", hint: "Each option can have its own look. The first is the default." },
  switch: { label: "Switch", icon: "toggleLeft", hint: "On or off. It can show a layer, or have its own look." },
  text: { label: "Text", icon: "type", hint: "Words that each instance can set." },
  image: { label: "Image", icon: "image", hint: "A picture that each instance can set." },
  swap: { label: "Swap", icon: "diamond", hint: "Lets each instance choose the component of a nested instance." },
};

interface PropFieldProps {
  label: string;
  prop: PropInfo;
  /** One for each selected instance. */
  values: readonly PropValue[];
  onChange(value: PropValue): void;
}

/** The control for a value of a prop. */
export function PropField({ label, prop, values, onChange }: PropFieldProps) {
  const editor = useEditor();
  const bound = <T extends PropValue>(): Bound<T> => ({
    values: values as T[],
    update: (change) => onChange(change(values[0] as T, 0) ?? ""),
  });
  const value = common(values.map(String));
  if (prop.type === "switch") return <Checkbox bare label={label} bound={bound<boolean>()} />;
  if (prop.type === "swap") return <ComponentField label={label} value={value} onChoose={onChange} />;
  if (prop.type === "choice") {
    const options = (prop.options ?? []).map((option) => [option, option] as const);
    return <Select label={label} options={options} bound={bound<string>()} />;
  }
  if (prop.type === "text") {
    return (
      <div class="field">
        <Input
          label={label}
          multiline={values.some((each) => `${each}`.includes("\n"))}
          value={value === MIXED ? "" : value}
          placeholder={value === MIXED ? "Mixed" : "Empty"}
          onCommit={onChange}
        />
      </div>
    );
  }
  const upload = async () => {
    const src = await chooseAndUpload(editor, "image");
    if (src) onChange(src);
  };
  return (
    <TextField label={label} placeholder="URL" bound={bound<string>()}>
      <IconButton icon="image" label={`Choose a picture for ${label}`} onClick={upload} />
    </TextField>
  );
}

/** A name, a control, and room for one button. */
export function PropLine({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <div class="prop-line">
      <span class="hint grow" data-tip={name}>
        {name}
      </span>
      {children}
    </div>
  );
}
