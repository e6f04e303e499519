import { useState } from "preact/hooks";
import type { Shadow, Stroke } from "../../../generated/model";
import { ColorField } from "../color/ColorField";
import { IconButton } from "../controls/Button";
import { type Bound, effective, part, property, single, withFallback } from "../controls/bound";
import { Checkbox, NumberField, Select } from "../controls/fields";
import { Icon } from "../controls/Icon";
import { round } from "../controls/numbers";
import { ExtraFields } from "../places";
import { useStyleValues } from "../system/sharedStyles";
import { append, Entries, isSet, Labelled, Line, Section } from "./Section";
import { RadiusFields } from "./sides";
import type { Subject } from "./subject";

const BLEND_MODES = `multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference
  exclusion hue saturation color luminosity plus-lighter`.split(/\s+/);

export function Appearance({ subject }: { subject: Subject }) {
  const opacity = part<number | string, number | string>(
    withFallback(subject.field("style", "opacity"), 1),
    (share) => (typeof share === "number" ? round(share * 100) : share),
    (_, percent) => (typeof percent === "number" ? round(percent / 100, 4) : percent),
  );
  const blend = subject.field("style", "blendMode");
  const more = (
    <Labelled label="Blend mode">
      <Select label="Blend mode" unset="Normal" options={BLEND_MODES} bound={blend} />
    </Labelled>
  );
  return (
    <Section title="Appearance" more={more} moreInUse={isSet(blend)}>
      <RadiusFields
        bound={{ ...subject.field("style", "radius"), fallbacks: subject.nodes.value.map(() => 0) }}
        before={
          <NumberField label="Opacity" prefix={<Icon name="blend" />} unit="%" min={0} max={100} bound={opacity} />
        }
      />
    </Section>
  );
}

const SIDES = ["top", "right", "bottom", "left"] as const;
const STROKES = ["solid", "dashed", "dotted", "double", "groove", "ridge", "inset", "outset", "none"] as const;

export function Border({ subject }: { subject: Subject }) {
  const border = subject.field("style", "border");
  const first = border.values[0];
  const [side, setSide] = useState(first?.width == null ? SIDES.find((each) => first?.[each]) : undefined);
  if (!isSet(border)) {
    const add = () => border.update(() => ({ width: 1, style: "solid", color: "#000000" }));
    return <Section title="Border" buttons={<IconButton icon="plus" label="Add border" onClick={add} />} />;
  }
  const all: Bound<Stroke> = border;
  const stroke = side ? { ...property(border, side), fallbacks: all.values } : all;
  const sides = SIDES.map(
    (each) => [each, `${each[0]?.toUpperCase()}${each.slice(1)} side${first?.[each] ? " •" : ""}`] as const,
  );
  return (
    <Section title="Border">
      <Line>
        <ColorField label="Border colour" bound={property(stroke, "color")} />
        <IconButton
          icon="minus"
          label={side ? `Remove the ${side} side’s own border` : "Remove border"}
          onClick={() => stroke.update(() => undefined)}
        />
      </Line>
      <Line>
        <NumberField
          label="Border width"
          prefix={<span class="box-glyph" data-sides={side ?? SIDES.join(" ")} />}
          min={0}
          placeholder="–"
          bound={property(stroke, "width")}
        />
        <Select label="Border style" options={STROKES} bound={withFallback(property(stroke, "style"), "solid")} />
      </Line>
      <Labelled label="Applies to">
        <Select label="Border side" unset="All sides" options={sides} bound={single(side, setSide)} />
      </Labelled>
    </Section>
  );
}

export function Shadows({ subject }: { subject: Subject }) {
  const own = subject.field("style", "shadows");
  const ofStyles = useStyleValues(subject, "effect").map((values) => values.shadows ?? undefined);
  // An edit to a style's shadows overrides them on this layer, and an empty list hides them.
  const shadows: Bound<Shadow[]> = {
    values: own.values.map((list, at) => list ?? ofStyles[at]),
    update: (change, merge) =>
      own.update((list, at) => change(list ?? ofStyles[at], at) ?? (ofStyles[at] && []), merge),
  };
  const add = <IconButton icon="plus" label="Add shadow" repeats onClick={() => addShadow(shadows)} />;
  return (
    <Section title="Shadow" buttons={add}>
      <ExtraFields place="effect-style" subject={subject} />
      <ShadowEntries shadows={shadows} />
    </Section>
  );
}

export const addShadow = (shadows: Bound<Shadow[]>) =>
  append(shadows, { x: 0, y: 4, blur: 12, spread: 0, color: "#00000026" });

/** The fields of each shadow in a list. */
export function ShadowEntries({ shadows }: { shadows: Bound<Shadow[]> }) {
  const length = (shadow: Bound<Shadow>, key: "x" | "y" | "blur" | "spread", prefix: string) => (
    <NumberField
      label={`Shadow ${key}`}
      prefix={prefix}
      min={key === "blur" ? 0 : undefined}
      bound={withFallback(property(shadow, key), 0)}
    />
  );
  return (
    <Entries bound={shadows} noun="shadow">
      {(shadow, index, remove) => (
        <div key={index} class="rows entry">
          <Line>
            <ColorField label="Shadow colour" bound={property(shadow, "color")} />
            {remove}
          </Line>
          <Line>
            {length(shadow, "x", "X")}
            {length(shadow, "y", "Y")}
          </Line>
          <Line>
            {length(shadow, "blur", "Blur")}
            {length(shadow, "spread", "Spread")}
          </Line>
          <Line>
            <Checkbox label="Inner shadow" bound={property(shadow, "inset")} />
          </Line>
        </div>
      )}
    </Entries>
  );
}

export function Effects({ subject }: { subject: Subject }) {
  const styles = useStyleValues(subject, "effect");
  const blur = (key: "blur" | "backdropBlur") =>
    subject.field(
      "style",
      key,
      styles.map((values) => values[key] ?? undefined),
    );
  const [layer, backdrop] = [blur("blur"), blur("backdropBlur")];
  const isInUse = isSet(...[layer, backdrop].map((each) => ({ values: effective(each) })));
  const more = (
    <Line>
      <NumberField label="Layer blur" prefix="Layer" min={0} bound={withFallback(layer, 0)} />
      <NumberField label="Backdrop blur" prefix="Behind" min={0} bound={withFallback(backdrop, 0)} />
    </Line>
  );
  return <Section title="Blur" more={more} moreInUse={isInUse} />;
}
