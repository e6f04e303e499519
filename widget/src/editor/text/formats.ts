/**
 * Bold, italic, underline and links, as changes to the field's document.
 *
 * ProseMirror's `toggleMark` does not fit here: words can be bold through a `b`, through any run's CSS or through the
 * text node's own style, so each command goes by how the words look.
 */
import { Mark, type Node } from "prosemirror-model";
import { type EditorState, TextSelection, type Transaction } from "prosemirror-state";
import { FIELD_CSS } from "../../generated/provisional";
import type { StyleRow } from "../../generated/replies";
import { without } from "./runs";
import { elementOf, type InlineElement, markOf, type Style } from "./schema";

export type FormatName = "bold" | "italic" | "underline";

interface Format {
  property: string;
  /** The tags that mean it. A new element gets the first. */
  tags: readonly [string, ...string[]];
  isOn(value: string): boolean;
  /** The value that turns it on or off, where the value was `old`. */
  valueFor(on: boolean, old: string): string;
  /** Whether an element inside can turn it off again. */
  isInherited: boolean;
}

const FORMATS: Record<FormatName, Format> = {
  bold: {
    property: "font-weight",
    tags: ["b", "strong"],
    isOn: (value) => Number(value) >= 600,
    valueFor: (on) => (on ? "700" : "400"),
    isInherited: true,
  },
  italic: {
    property: "font-style",
    tags: ["i", "em"],
    isOn: (value) => /italic|oblique/.test(value),
    valueFor: (on) => (on ? "italic" : "normal"),
    isInherited: true,
  },
  underline: {
    property: "text-decoration-line",
    tags: ["u"],
    isOn: (value) => value.includes("underline"),
    valueFor(on, old) {
      const others = old.match(/overline|line-through/g) ?? [];
      return (on ? ["underline", ...others] : others).join(" ") || "none";
    },
    isInherited: false,
  },
};

/** A `b` means "bolder", which makes a weight below this one regular and not bold. */
const MIN_WEIGHT_FOR_B = 350;
/** How browsers draw a link that has no style. */
const LINK_LOOK: Style = { color: "#0000ee", "text-decoration-line": "underline" };

const PAINTED_TEXT_STYLE = Object.values(FIELD_CSS["textStyle.style"]?.parts ?? {}).join(" ");

type Marks = readonly Mark[];
/** Gives a node's new marks. `reachesOut` tells whether an element also covers words outside the selection. */
type Restyle = (marks: Marks, reachesOut: (mark: Mark) => boolean) => Marks;

/** Whether all the selected words have a format, or the next typed ones will. `base` is the text node's own style. */
export function hasFormat(state: EditorState, name: FormatName, base: Style): boolean {
  const { empty, from, to } = state.selection;
  const words = state.doc.cut(from, to).children.filter((node) => node.isText);
  const markLists = empty || !words.length ? [marksAtCaret(state)] : words.map((node) => node.marks);
  return markLists.every((marks) => shows(FORMATS[name], marks, base));
}

/** Gives the selection a format, or takes it away if all of the selection has it. */
export function toggleFormat(state: EditorState, name: FormatName, base: Style): Transaction {
  const format = FORMATS[name];
  const { property } = format;
  const on = !hasFormat(state, name, base);
  return restyle(state, (marks, reachesOut) => {
    const kept: Mark[] = [];
    for (const mark of marks) {
      const element = elementOf(mark);
      if (isOnlyFor(format, element)) continue;
      const value = element.look[property];
      const disagrees = value !== undefined && format.isOn(value) !== on;
      // Changing part of an element splits it, and so would draw its padding and background twice.
      const canOverride = format.isInherited || on;
      const isChanged = disagrees && !(reachesOut(mark) && canOverride);
      kept.push(isChanged ? withCss(element, { [property]: format.valueFor(on, value) }) : mark);
    }
    const inherited = currentValue(format, kept, base);
    if (shows(format, kept, base) === on || !(on || format.isInherited)) return kept;
    const declaration = { [property]: format.valueFor(on, "") };
    const needsCss = !on || (name === "bold" && Number(inherited) < MIN_WEIGHT_FOR_B);
    const added = markOf({ tag: on ? format.tags[0] : "span", look: declaration, css: needsCss ? declaration : {} });
    return wrap(kept, added, (mark) => reachesOut(mark) || property in elementOf(mark).look);
  });
}

function currentValue({ property }: Format, marks: Marks, base: Style): string {
  const values = marks.map((mark) => elementOf(mark).look[property]);
  return values.findLast((value) => value !== undefined) ?? base[property] ?? "";
}

function shows(format: Format, marks: Marks, base: Style): boolean {
  if (format.isInherited) return format.isOn(currentValue(format, marks, base));
  const looks = [base, ...marks.map((mark) => elementOf(mark).look)];
  return looks.some((look) => format.isOn(look[format.property] ?? ""));
}

/** Whether an element does nothing but set this format, so that nothing else goes when it is removed. */
function isOnlyFor(format: Format, { tag, declared, css, look }: InlineElement): boolean {
  const names = [...declared, ...Object.keys(css)];
  if (names.some((name) => name !== format.property)) return false;
  if (/overline|line-through/.test(look[format.property] ?? "")) return false;
  return format.tags.includes(tag) || (tag === "span" && names.length > 0);
}

const withCss = (element: InlineElement, css: Style) =>
  markOf({ ...element, css: { ...element.css, ...css }, look: { ...element.look, ...css } });

/** Adds an element as far out as it can go, so that one element covers the selection and not one for each run. */
function wrap(marks: Marks, added: Mark, staysOutside: (mark: Mark) => boolean): Marks {
  return marks.toSpliced(marks.findLastIndex(staysOutside) + 1, 0, added);
}

/** Gives the selection a shared text style, in place of any that it has. Without `style` it has none. */
export function setTextStyle(state: EditorState, style?: StyleRow): Transaction {
  const added = style ? [markOf({ css: { "text-style": style.reference }, look: style.css })] : [];
  return restyle(state, (marks) => [...marks.filter((mark) => !isOnlyTextStyle(elementOf(mark))), ...added]);
}

/** A run with a style is painted with one declaration for each value that a style can have. */
function isOnlyTextStyle({ tag, declared, css }: InlineElement): boolean {
  const names = [...declared, ...Object.keys(css)].join(" ");
  return tag === "span" && (names === "text-style" || names === PAINTED_TEXT_STYLE);
}

export const isLink = (mark: Mark): boolean => elementOf(mark).tag === "a";

/** Selects what a link would be set on: the selection, or else the link at the caret, or else everything. */
export function selectForLink(state: EditorState): Transaction {
  const { doc, selection, tr } = state;
  if (!selection.empty) return tr;
  const link = selection.$from.marks().find(isLink);
  if (!link) return tr.setSelection(TextSelection.create(doc, 0, doc.content.size));
  let { from, to } = selection;
  const isLinked = (node: Node | null): node is Node => !!node && link.isInSet(node.marks);
  while (from > 0 && isLinked(doc.nodeAt(from - 1))) from -= 1;
  while (isLinked(doc.nodeAt(to))) to += 1;
  return tr.setSelection(TextSelection.create(doc, from, to));
}

/** The address of the link at the start of the selection, or "". */
export function linkAddress({ doc, selection }: EditorState): string {
  const link = doc.nodeAt(selection.from)?.marks.find(isLink);
  return (link && elementOf(link).href) ?? "";
}

/** Adds the scheme to an address such as `example.com/teams`, which a browser would take for a relative path. */
export function completeAddress(typed: string): string {
  const startsWithHost = /^[\w-]+(\.[\w-]+)*\.(?!html?\b)[a-z]{2,}([/?#]|:\d|$)/i.test(typed);
  return startsWithHost ? `https://${typed}` : typed;
}

/** Links the selection to an address, or unlinks it if the address is empty. A link keeps its own styles. */
export function setLink(state: EditorState, href: string): Transaction {
  return restyle(state, (marks, reachesOut) => {
    if (href && !marks.some(isLink)) return wrap(marks, markOf({ tag: "a", href, look: LINK_LOOK }), reachesOut);
    return marks.flatMap((mark) => {
      if (!isLink(mark)) return mark;
      return href ? markOf({ ...elementOf(mark), href }) : unlinked(elementOf(mark));
    });
  });
}

/** What remains of a link: a `span` with its styles, or nothing if it has none. */
function unlinked(link: InlineElement): Mark[] {
  // Variants are painted as a class.
  const styles = link.declared.filter((name) => !name.startsWith("[") || name === "[class]");
  if (!styles.length) return [];
  const fromBrowser = Object.keys(LINK_LOOK).filter((name) => !styles.some((style) => name.startsWith(style)));
  return [markOf({ ...link, tag: "span", href: null, look: without(link.look, fromBrowser) })];
}

const marksAtCaret = (state: EditorState) => state.storedMarks ?? state.selection.$from.marks();

/** Changes the marks of each selected node, or with a bare caret those of the next typed words. */
function restyle(state: EditorState, change: Restyle): Transaction {
  const { doc, selection, tr } = state;
  if (selection.empty) return tr.setStoredMarks(change(marksAtCaret(state), () => true));
  const { from, to, $from, $to } = selection;
  const outside = [...($from.nodeBefore?.marks ?? Mark.none), ...($to.nodeAfter?.marks ?? Mark.none)];
  const reachesOut = (mark: Mark) => mark.isInSet(outside);
  // The nodes are replaced, since `addMark` can put a mark only innermost.
  const nodes = doc.cut(from, to).children.map((node) => node.mark(change(node.marks, reachesOut)));
  tr.replaceWith(from, to, nodes);
  return tr.setSelection(TextSelection.create(tr.doc, selection.anchor, selection.head));
}
