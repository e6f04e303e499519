import { useRef, useState } from "preact/hooks";
import type { StyleRow } from "../../../generated/replies";
import { Button, IconButton } from "../controls/Button";
import { common, MIXED } from "../controls/bound";
import { Icon } from "../controls/Icon";
import { MenuButton } from "../controls/MenuButton";
import { Popover, useAnchor } from "../controls/Popover";
import { type Choice, matchesWords, SearchList } from "../controls/Search";
import { isSet, Line } from "../inspector/Section";
import type { Subject } from "../inspector/subject";
import { askForStyle } from "./questions";
import { StyleEditor } from "./StyleEditor";
import { StylePreview, TextSample } from "./StylePreview";
import { inGroups, type StyleKind, sizeOf, styleField, useSharedStyles, VALUE_LABELS } from "./sharedStyles";

const TITLES = { text: "Text style", effect: "Effect style" };

/** The inspector's row for the style that the selected layers use, with what they override. */
export function StylePicker({ subject, kind }: { subject: Subject; kind: StyleKind }) {
  const { editor } = subject;
  const styles = useSharedStyles(editor, kind);
  const { anchor, toggle, close } = useAnchor();
  const [isEditing, setEditing] = useState(false);
  const field = useRef<HTMLDivElement>(null);
  const nodes = subject.nodes.value;
  const ids = nodes.map(({ id }) => id);
  const bound = styleField(subject, kind);
  const used = common(bound.values);
  const style = styles.find(({ reference }) => reference === used);
  const overridden = [...new Set(nodes.flatMap((node) => node.sharedStyles?.[kind]?.overridden ?? []))];
  const hasEffects = nodes.some(({ style }) => style?.shadows?.length || style?.blur || style?.backdropBlur);
  if (kind === "effect" && !styles.length && !hasEffects) return null;

  // Writing the field again is what resets the overrides.
  const reset = () => bound.update((old) => old);
  const detach = () => editor.call("apply_shared_style", { ids, kind, name: null });
  const create = () => askForStyle(editor, kind, ids);
  const redefine = () =>
    style && editor.call("create_shared_style", { kind, name: style.name, nodeId: ids[0], overwrite: true });
  const groups = () => [
    [
      { label: "Edit style…", disabled: !style, run: () => setEditing(true) },
      {
        label: "Update style from this layer",
        disabled: !style || !!style.library || !overridden.length || ids.length > 1,
        run: redefine,
      },
      { label: "Save as a new style…", run: create },
    ],
    [{ label: "Detach style", run: detach }],
  ];
  const name = used === MIXED ? "Mixed" : (style?.name ?? (used ? "Missing style" : `No ${kind} style`));
  return (
    <>
      <Line>
        <div ref={field} class="field select">
          <button
            type="button"
            class={style ? "input grow style-name" : "input grow implied"}
            aria-label={`${TITLES[kind]}: ${name}`}
            aria-expanded={!!anchor}
            onClick={toggle}
          >
            {style && <StylePreview style={style} />}
            <span class="grow">{name}</span>
          </button>
          <Icon name="chevronDown" />
          {anchor && (
            <Popover class="fonts style-list" side="beside" label={`${TITLES[kind]}s`} anchor={anchor} onClose={close}>
              {styles.length ? (
                <StyleList
                  styles={styles}
                  current={style}
                  onChoose={({ reference }) => {
                    close();
                    bound.update(() => reference);
                  }}
                />
              ) : (
                <p class="hint centred">This design has no {kind} styles yet.</p>
              )}
              <footer>
                <Button
                  icon="plus"
                  onClick={() => {
                    close();
                    create();
                  }}
                >
                  New style from this layer…
                </Button>
              </footer>
            </Popover>
          )}
        </div>
        {isSet(bound) ? (
          <MenuButton icon="ellipsis" label={`${TITLES[kind]} options`} groups={groups} />
        ) : (
          <IconButton icon="plus" label={`Save as ${kind} style`} onClick={create} />
        )}
      </Line>
      {overridden.length > 0 && (
        <Line>
          <p class="hint overridden">
            Overridden: {overridden.map((key) => VALUE_LABELS[key]?.toLowerCase()).join(", ")}
          </p>
          <IconButton icon="rotateCcw" label={`Reset to the ${kind} style`} onClick={reset} />
        </Line>
      )}
      {isEditing && style && field.current && (
        <StyleEditor style={style} anchor={field.current} onClose={() => setEditing(false)} />
      )}
    </>
  );
}

function StyleList(props: { styles: StyleRow[]; current?: StyleRow; onChoose(style: StyleRow): void }) {
  const choice = (style: StyleRow): Choice => ({
    key: style.name,
    content: (
      <>
        {style.kind === "effect" && <StylePreview style={style} />}
        <span class="grow" data-tip={style.description}>
          {style.kind === "text" ? (
            <TextSample style={style} maxSize={20}>
              {style.name}
            </TextSample>
          ) : (
            style.name
          )}
        </span>
        <span class="hint">{sizeOf(style)}</span>
        {style === props.current && <Icon name="check" />}
      </>
    ),
    choose: () => props.onChoose(style),
  });
  const find = (query: string) =>
    inGroups(props.styles)
      .filter(({ name }) => matchesWords(query, name))
      .map(choice);
  return <SearchList label="Search styles" find={find} current={props.current?.name} />;
}

export const TextStylePicker = ({ subject }: { subject: Subject }) => <StylePicker subject={subject} kind="text" />;

export const EffectStylePicker = ({ subject }: { subject: Subject }) => <StylePicker subject={subject} kind="effect" />;
