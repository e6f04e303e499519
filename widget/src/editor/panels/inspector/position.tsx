import type { Anchor, SizeValue } from "../../../generated/model";
import { ActionButton } from "../commands";
import { type Bound, common, MIXED, part, property, withFallback } from "../controls/bound";
import { type Length, NumberField, Select, TextField } from "../controls/fields";
import { Icon } from "../controls/Icon";
import { round } from "../controls/numbers";
import { isSet, Labelled, Line, Section } from "./Section";
import type { Subject } from "./subject";

const POSITIONS = ["absolute", "relative", "fixed", "sticky"] as const;

export function Position({ subject }: { subject: Subject }) {
  const { tree, painter } = subject.editor;
  const free = subject.every(({ id }) => tree.isFree(id));
  const nested = subject.every(({ id }) => tree.has(tree.parent(id)));
  const movable = subject.every(
    ({ id, layout }) => tree.isFree(id) || layout?.position === "relative" || layout?.position === "sticky",
  );
  const coordinate = (axis: "x" | "y") => {
    const measured = subject.nodes.value.map(({ id, worldRect, layout }) =>
      layout?.position === "relative" ? 0 : (worldRect?.[axis] ?? 0) - (painter.rect(tree.parent(id))?.[axis] ?? 0),
    );
    const bound = subject.field("layout", axis, measured);
    return <NumberField label={axis.toUpperCase()} prefix={axis.toUpperCase()} disabled={!movable} bound={bound} />;
  };
  const position = part<string, string>(
    subject.field("layout", "position"),
    (value) => (value === "flow" ? undefined : value),
    (_, value) => value,
  );
  return (
    <Section title="Position">
      <Line>
        <fieldset class="segments" aria-label="Align horizontally">
          <ActionButton id="align-left" icon="alignStartVertical" />
          <ActionButton id="align-center" icon="alignCenterVertical" />
          <ActionButton id="align-right" icon="alignEndVertical" />
          {subject.nodes.value.length > 2 && (
            <ActionButton id="distribute-horizontal" icon="alignHorizontalDistributeCenter" />
          )}
        </fieldset>
        <fieldset class="segments" aria-label="Align vertically">
          <ActionButton id="align-top" icon="alignStartHorizontal" />
          <ActionButton id="align-middle" icon="alignCenterHorizontal" />
          <ActionButton id="align-bottom" icon="alignEndHorizontal" />
          {subject.nodes.value.length > 2 && (
            <ActionButton id="distribute-vertical" icon="alignVerticalDistributeCenter" />
          )}
        </fieldset>
      </Line>
      <Line>
        {coordinate("x")}
        {coordinate("y")}
      </Line>
      <Line>
        <NumberField
          label="Rotation"
          prefix={<Icon name="rotateCw" />}
          unit="°"
          bound={withFallback(subject.field("layout", "rotation"), 0)}
        />
        <NumberField label="Z index" prefix="Z" placeholder="Auto" bound={subject.field("layout", "zIndex")} />
      </Line>
      {nested && (
        <Labelled label="Placement">
          <Select
            label="Placement"
            unset={free && !isSet(position) ? "Free" : "In flow"}
            options={POSITIONS}
            bound={position}
          />
        </Labelled>
      )}
      {nested && free && (
        <>
          <p class="hint caption">Constraints</p>
          <Constraint subject={subject} axis="h" />
          <Constraint subject={subject} axis="v" />
        </>
      )}
    </Section>
  );
}

const AXES = {
  h: { name: "Horizontal", start: "left", end: "right", icon: "unfoldHorizontal" },
  v: { name: "Vertical", start: "top", end: "bottom", icon: "unfoldVertical" },
} as const;

function Constraint({ subject, axis }: { subject: Subject; axis: "h" | "v" }) {
  const { name, start, end, icon } = AXES[axis];
  const anchor = property(subject.field("layout", "constraints"), axis);
  // A mode with no value anchors the node where it is.
  const mode = part<Anchor, Anchor["mode"]>(
    anchor,
    (each) => each.mode,
    (_, value) => value && { mode: value },
  );
  const chosen = common(mode.values);
  const value = (key: "inset" | "endInset" | "offset" | "pct", label: string, unit?: string) => (
    <NumberField label={`${name} ${label}`} unit={unit} prefix={<Icon name={icon} />} bound={property(anchor, key)} />
  );
  const options = [
    start,
    end,
    ["both", `${axis === "h" ? "Left" : "Top"} and ${end}`],
    ["center", "Centre"],
    "scale",
  ] as const;
  return (
    <Line>
      <Select label={`${name} constraint`} options={options} bound={withFallback(mode, start)} />
      {chosen === undefined || chosen === MIXED ? (
        <span class="gap" />
      ) : chosen === "both" ? (
        <div class="field pair">
          <NumberField label={`${name} inset`} bound={property(anchor, "inset")} />
          <NumberField
            label={`${name} end inset`}
            bound={{ ...property(anchor, "endInset"), fallbacks: property(anchor, "inset").values }}
          />
        </div>
      ) : chosen === "center" ? (
        value("offset", "offset")
      ) : chosen === "scale" ? (
        value("pct", "percent", "%")
      ) : (
        value("inset", "inset")
      )}
    </Line>
  );
}

const SIZE_MODES = [
  ["fixed", "Fixed"],
  ["fit", "Hug"],
  ["fill", "Fill"],
  ["percent", "Percent"],
] as const;

function dimension(subject: Subject, side: "width" | "height") {
  const { tree, painter } = subject.editor;
  const size = subject.field("layout", side) as Bound<SizeValue>;
  const nodes = subject.nodes.value;
  // The element's own size, which a rotation does not change.
  const measured = nodes.map(({ id, worldRect, layout }) => {
    const element = layout?.rotation ? (painter.element(id) as HTMLElement | undefined) : undefined;
    return (
      element?.[side === "width" ? "offsetWidth" : "offsetHeight"] ?? (worldRect ? round(worldRect[side]) : undefined)
    );
  });
  const length = part<SizeValue, Length>(
    size,
    ({ mode, value }) => (mode === "percent" ? `${value}%` : (value ?? undefined)),
    (_, value) => {
      if (value === undefined || value === "auto") return undefined;
      if (/^(hug|fit|fill)$/i.test(`${value}`)) return { mode: /fill/i.test(`${value}`) ? "fill" : "fit" };
      const percent = /^([\d.]+)\s*%$/.exec(`${value}`)?.[1];
      return percent ? { mode: "percent", value: Number(percent) } : { mode: "fixed", value };
    },
  );
  const mode = part<SizeValue, SizeValue["mode"]>(
    size,
    (each) => each.mode,
    (_, next, at) => {
      const now = measured[at] ?? 100;
      if (next !== "percent") return next && (next === "fixed" ? { mode: next, value: now } : { mode: next });
      const room = painter.rect(tree.parent(nodes[at]?.id ?? ""))?.[side];
      return { mode: next, value: room ? round((now / room) * 100) : 100 };
    },
  );
  return { length: { ...length, fallbacks: measured }, mode };
}

export function Size({ subject }: { subject: Subject }) {
  const [width, height] = [dimension(subject, "width"), dimension(subject, "height")];
  const limit = (key: "minWidth" | "minHeight" | "maxWidth" | "maxHeight") => subject.field("layout", key);
  const [ratio, sizing] = [subject.field("layout", "aspectRatio"), subject.field("layout", "boxSizing")];
  const more = (
    <>
      <Line>
        <NumberField label="Minimum width" prefix="Min W" min={0} placeholder="–" bound={limit("minWidth")} />
        <NumberField label="Minimum height" prefix="Min H" min={0} placeholder="–" bound={limit("minHeight")} />
      </Line>
      <Line>
        <NumberField label="Maximum width" prefix="Max W" min={0} placeholder="–" bound={limit("maxWidth")} />
        <NumberField label="Maximum height" prefix="Max H" min={0} placeholder="–" bound={limit("maxHeight")} />
      </Line>
      <Line>
        <TextField label="Aspect ratio" prefix="Ratio" placeholder="–" bound={ratio} />
        <Select label="Box sizing" unset="Default box" options={["border-box", "content-box"]} bound={sizing} />
      </Line>
    </>
  );
  return (
    <Section
      title="Size"
      more={more}
      moreInUse={isSet(ratio, limit("minWidth"), limit("minHeight"), limit("maxWidth"), limit("maxHeight"))}
    >
      <Line>
        <NumberField label="Width" prefix="W" min={0} bound={width.length} />
        <NumberField label="Height" prefix="H" min={0} bound={height.length} />
      </Line>
      <Line>
        <Select label="Width mode" unset="Auto" options={SIZE_MODES} bound={width.mode} />
        <Select label="Height mode" unset="Auto" options={SIZE_MODES} bound={height.mode} />
      </Line>
    </Section>
  );
}
