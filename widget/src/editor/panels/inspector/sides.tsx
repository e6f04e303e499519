import { useState } from "preact/hooks";
import { IconButton } from "../controls/Button";
import { type Bound, effective } from "../controls/bound";
import { type Length, NumberField } from "../controls/fields";
import { Icon } from "../controls/Icon";
import { Line } from "./Section";

type Four<Key extends string> = Length | Partial<Record<Key, Length | null>>;

const SIDES = ["top", "right", "bottom", "left"] as const;
const CORNERS = ["topLeft", "topRight", "bottomRight", "bottomLeft"] as const;
type Side = (typeof SIDES)[number];
type Corner = (typeof CORNERS)[number];

const read = <Key extends string>(value: Four<Key> | undefined, key: Key) =>
  typeof value === "object" ? (value[key] ?? undefined) : value;

/** Some parts of a four-part value as one field. When all four agree, they are stored as one length again. */
function parts<Key extends string>(bound: Bound<Four<Key>>, all: readonly Key[], keys: readonly Key[]): Bound<Length> {
  const first = (value: Four<Key> | undefined) => read(value, keys[0] as Key);
  return {
    values: bound.values.map(first),
    fallbacks: bound.fallbacks?.map(first),
    update: (change, merge) =>
      bound.update((old, at) => {
        const value = change(first(old), at);
        const next = all.map((key) => [key, keys.includes(key) ? value : read(old, key)] as const);
        return next.every(([, each]) => each === value) ? value : (Object.fromEntries(next) as Four<Key>);
      }, merge),
  };
}

function differ<Key extends string>(bound: Bound<Four<Key>>, all: readonly Key[], a: Key, b: Key): boolean {
  const [first, second] = [a, b].map((key) => effective(parts(bound, all, [key])));
  return !!first?.some((value, at) => value !== second?.[at]);
}

/** Separate fields show while the parts differ, and stay once someone works in them. */
function useApart(needed: boolean) {
  const [asked, setAsked] = useState(false);
  return { apart: asked || needed, setAsked };
}

export function SidesFields({ name, bound, min }: { name: string; bound: Bound<Four<Side>>; min?: number }) {
  const uneven = differ(bound, SIDES, "left", "right") || differ(bound, SIDES, "top", "bottom");
  const { apart, setAsked } = useApart(uneven);
  const field = (label: string, keys: Side[]) => (
    <NumberField
      label={`${name} ${label}`}
      prefix={<span class="box-glyph" data-sides={keys.join(" ")} />}
      min={min}
      bound={parts(bound, SIDES, keys)}
    />
  );
  const toggle = () => {
    setAsked(!apart);
    if (!uneven) return;
    bound.update((old) => {
      const [x, y] = [read(old, "left"), read(old, "top")];
      return x === y ? x : { top: y, right: x, bottom: y, left: x };
    });
  };
  return (
    <div class="rows" onFocusIn={() => apart && setAsked(true)}>
      <p class="hint caption">{name}</p>
      <Line>
        {apart ? field("left", ["left"]) : field("horizontal", ["left", "right"])}
        {apart ? field("top", ["top"]) : field("vertical", ["top", "bottom"])}
        <IconButton icon="scan" label={`${name} per side`} pressed={apart} onClick={toggle} />
      </Line>
      {apart && (
        <Line>
          {field("right", ["right"])}
          {field("bottom", ["bottom"])}
        </Line>
      )}
    </div>
  );
}

/** `before` shares the first line with the radius of all corners. */
export function RadiusFields({ bound, before }: { bound: Bound<Four<Corner>>; before: preact.ComponentChildren }) {
  const uneven = CORNERS.some((corner) => differ(bound, CORNERS, "topLeft", corner));
  const { apart, setAsked } = useApart(uneven);
  const all = parts(bound, CORNERS, CORNERS);
  const field = (corner: Corner, label: string) => (
    <NumberField
      label={`Radius ${label}`}
      prefix={<span class="corner-glyph" data-corner={corner} />}
      min={0}
      bound={parts(bound, CORNERS, [corner])}
    />
  );
  const toggle = () => {
    setAsked(!apart);
    if (uneven) all.update((old) => old);
  };
  return (
    <div class="rows" onFocusIn={() => apart && setAsked(true)}>
      <Line>
        {before}
        <NumberField
          label="Radius"
          prefix={<Icon name="squareRoundCorner" />}
          min={0}
          placeholder="Mixed"
          bound={uneven ? { ...all, values: [undefined], fallbacks: [] } : all}
        />
        <IconButton icon="scan" label="Radius per corner" pressed={apart} onClick={toggle} />
      </Line>
      {apart && (
        <>
          <Line>
            {field("topLeft", "top left")}
            {field("topRight", "top right")}
          </Line>
          <Line>
            {field("bottomLeft", "bottom left")}
            {field("bottomRight", "bottom right")}
          </Line>
        </>
      )}
    </div>
  );
}
