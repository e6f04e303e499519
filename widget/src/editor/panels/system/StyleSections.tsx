import { Fragment } from "preact";
import { useState } from "preact/hooks";
import type { StyleRow } from "../../../generated/replies";
import { actionById } from "../../actions/table";
import { useEditor } from "../context";
import { IconButton } from "../controls/Button";
import { MenuButton } from "../controls/MenuButton";
import { useAnchor } from "../controls/Popover";
import { matchesWords } from "../controls/Search";
import { Section } from "../inspector/Section";
import { useToolResult } from "../useToolResult";
import { askForName, askForStyle } from "./questions";
import { StyleEditor } from "./StyleEditor";
import { StylePreview } from "./StylePreview";
import { groupAndName, inGroups, type StyleKind, sizeOf } from "./sharedStyles";

const MIN_FOR_SEARCH = 13;
const WORDS = {
  text: { title: "Text styles", hint: "Name a font, a size and a weight once, and change every text that uses them." },
  effect: { title: "Effect styles", hint: "Name a set of shadows and blurs once, and use it on any layer." },
};

/** The System tab's list of the styles of one kind, in their groups. */
function Styles({ kind }: { kind: StyleKind }) {
  const editor = useEditor();
  const [query, setQuery] = useState("");
  const { styles = [] } = useToolResult("get_shared_styles", { kind }, editor.version.value) ?? {};
  const shown = inGroups(styles).filter(({ name }) => matchesWords(query, name));
  const groups = shown.map((each) => groupAndName(each)[0]);
  const buttons = (
    <>
      {kind === "text" && (
        <IconButton
          icon="wandSparkles"
          label="Extract styles from the design"
          onClick={() => actionById("extract-styles").run(editor)}
        />
      )}
      <IconButton icon="plus" label={`New ${kind} style`} onClick={() => askForStyle(editor, kind, [])} />
    </>
  );
  return (
    <Section title={WORDS[kind].title} buttons={buttons}>
      {(styles.length >= MIN_FOR_SEARCH || query) && (
        <div class="field">
          <input
            class="input"
            aria-label={`Search ${kind} styles`}
            placeholder="Search"
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
          />
        </div>
      )}
      {shown.map((style, at) => (
        <Fragment key={style.name}>
          {groups[at] && groups[at] !== groups[at - 1] && <h4 class="hint style-group">{groups[at]}</h4>}
          <StyleLine style={style} />
        </Fragment>
      ))}
      {!styles.length && <p class="hint">{WORDS[kind].hint}</p>}
    </Section>
  );
}

function StyleLine({ style }: { style: StyleRow }) {
  const editor = useEditor();
  const { anchor, toggle, close } = useAnchor();
  const { kind, name, uses } = style;
  const isShared = !!style.library;
  const rename = () =>
    askForName(editor, {
      title: "Rename style",
      label: "Style name",
      value: name,
      submit: (newName) => editor.call("rename_shared_style", { kind, name, newName }),
    });
  const groups = () => [
    [
      {
        label: "Apply to the selection",
        disabled: !editor.editable().length,
        run: () => editor.call("apply_shared_style", { ids: editor.editable(), kind, name }),
      },
      { label: "Rename…", disabled: isShared, run: rename },
    ],
    [{ label: "Delete", disabled: isShared, run: () => editor.call("delete_shared_styles", { kind, names: [name] }) }],
  ];
  const tip = [style.description, uses === 1 ? "1 layer" : `${uses} layers`, isShared && "From a library"];
  return (
    <div class="listed style-line">
      <button
        type="button"
        aria-label={`Edit ${name}`}
        aria-expanded={!!anchor}
        data-tip={tip.filter(Boolean).join(" · ")}
        onClick={toggle}
      >
        <StylePreview style={style} />
        <span class="grow">{groupAndName(style)[1]}</span>
      </button>
      <span class="hint">{sizeOf(style)}</span>
      <MenuButton icon="ellipsis" label={`Options for ${name}`} groups={groups} />
      {anchor && <StyleEditor style={style} anchor={anchor} onClose={close} />}
    </div>
  );
}

export const TextStyles = () => <Styles kind="text" />;

export const EffectStyles = () => <Styles kind="effect" />;
