/** What the common edits should do to the painted nodes. The rules are the host's, and its answer replaces this. */
import type { Run, Styling } from "../../generated/model";
import type { PaintNode, PaintRun } from "../../generated/protocol";
import { HIDDEN_CSS } from "../../generated/provisional";
import type { Args, ToolCall, ToolName } from "../calls";
import type { Editor } from "../editor";
import { type Point, plus } from "../geometry";
import { placesFreely } from "../measure";
import { merged } from "../panels/inspector/changes";
import type { Edit } from "../saving/outbox";
import { isDerived } from "../slots";
import { plugins } from "../tables";
import { isElementRun, plainText } from "../text/runs";
import { withDeclarations } from "./css";
import { changedFields, type Fields } from "./fields";
import { callsOf, NEW_NODE } from "./newIds";
import { distanceToClearSpot, moved, orderAt, placedIn, positionOf } from "./placing";
import { restyled } from "./styling";

/** One node as an edit leaves it. `node` is `null` if it is deleted, and absent if its look cannot be told. */
export interface Change {
  id: string;
  node?: PaintNode | null;
  fields?: Fields;
}

interface Context {
  editor: Editor;
  /** The ids that the edit has chosen for the nodes that it makes. */
  newIds: Readonly<Record<string, string>>;
  /** Paints changes, so that what follows can be measured. */
  show(changes: readonly Change[]): void;
}

/** Gives the ids that the call makes, or nothing if its effect cannot be shown. */
type Predictor<T extends ToolName> = (context: Context, args: Args<T>) => readonly string[] | undefined;

const MAX_NAME_LENGTH = 40;
/** An id from the result of an earlier call in a batch. */
const EARLIER_ID = /^\$(\d+)\.(?:id|(?:ids|newIds)\.(\d+))$/;

const PREDICTORS: { [T in ToolName]?: Predictor<T> } = {
  create_box: (context, { layoutMode, ...args }) =>
    create(context, args, { type: "box", name: "Box", mode: layoutMode ?? undefined }),
  create_text: (context, { text, ...args }) => create(context, args, { type: "text", name: nameFor(text), text }),
  duplicate_nodes: (context, { ids, instances }) => duplicate(context, ids, !!instances),
  set_props: (context, { instances }) =>
    changeEach(context, instances, (_node, { props }, fields) => ({
      fields: changedFields(fields, { props: merged(fields?.props, props) }),
    })),
  delete_nodes: (context, { ids }) =>
    changeEach(context, ids.map(withId), (node) => (node.id.includes("~") ? {} : { node: null })),
  move_nodes: (context, { moves }) =>
    changeEach(context, moves, (node, move, fields) => {
      const placed = moved(context.editor, node, move);
      return { node: placed?.node, fields: placed?.at && changedFields(fields, { layout: placed.at }) };
    }),
  update_styles: (context, { nodes }) =>
    changeEach(context, nodes, (node, { id, ...styling }, before) => {
      const fields = changedFields(before, styling);
      const { tree } = context.editor;
      // The host scales a group's contents with it, and writes the fields of a shape as other properties.
      const scales = tree.behaviour(id).isGroup && (styling.layout?.width ?? styling.layout?.height) !== undefined;
      return { node: scales || tree.isShape(id) ? undefined : restyled(node, styling, fields), fields };
    }),
  set_text_content: (context, { texts }) =>
    changeEach(context, texts, (node, { text }, fields) => reworded(node, fields, text)),
  update_nodes: (context, { nodes }) =>
    changeEach(context, nodes, (node, { id: _id, runs, ...others }, fields) =>
      runs && !Object.keys(others).length
        ? reworded(node, fields, plainText(runs), runs)
        : { fields: changedFields(fields, others) },
    ),
  rename_nodes: (context, { renames }) =>
    changeEach(context, renames, (node, { name }) => ({ node: { ...node, name } })),
  set_visibility: (context, { ids, visible }) =>
    changeEach(context, ids.map(withId), (node) => {
      const css = node.css.replace(HIDDEN_CSS, "") + (visible ? "" : HIDDEN_CSS);
      return { node: { ...node, hidden: !visible, css } };
    }),
  set_locked({ editor, show }, { ids, locked }) {
    const nodes = ids.flatMap((id) => editor.tree.node(id) ?? []);
    show(nodes.map((node) => ({ id: node.id, node: { ...node, locked } })));
    return [];
  },
};

/** Shows the changes of an edit one call after another, and says whether all of it could be shown. */
export function predict(editor: Editor, edit: Edit, show: Context["show"]): boolean {
  const newIds = edit.details.newIds ?? {};
  const made: (readonly string[])[] = [];
  const resolve = (key: string, value: unknown) => {
    const [, call, index = 0] = (key === "id" && EARLIER_ID.exec(`${value}`)) || [];
    return call ? made[Number(call)]?.[Number(index)] : value;
  };
  for (const call of callsOf(edit as ToolCall)) {
    const predictor = PREDICTORS[call.tool] as Predictor<ToolName> | undefined;
    let isWhole = true;
    const showCorrected = (changes: readonly Change[]) => {
      const corrected = changes.map((change) =>
        plugins.reduce((each, plugin) => plugin.predictedChange?.(editor, call, each) ?? each, change),
      );
      isWhole &&= corrected.every(({ node }) => node !== undefined);
      show([...corrected, ...replacedFallbacks(editor, corrected)]);
    };
    const ids = predictor?.({ editor, newIds, show: showCorrected }, JSON.parse(JSON.stringify(call.args), resolve));
    if (!ids || !isWhole) return false;
    made.push(ids);
  }
  return true;
}

/** What a slot shows while it is empty goes when it gets content. */
function replacedFallbacks({ tree }: Editor, changes: readonly Change[]): Change[] {
  const parents = new Set(changes.flatMap(({ id, node }) => (node && !isDerived(id) ? node.parent : [])));
  const children = [...parents].filter(isDerived).flatMap((slot) => tree.children(slot));
  return children.filter(isDerived).map((id) => ({ id, node: null }));
}

const withId = (id: string) => ({ id });
const nameFor = (text: string) => text.trim().split(/\s+/).join(" ").slice(0, MAX_NAME_LENGTH).trim() || "Text";

/** Changes nodes that exist. The host will refuse a locked one, so nothing is shown for it. */
function changeEach<Row extends { id: string }>(
  { editor, show }: Context,
  rows: readonly Row[],
  change: (node: PaintNode, row: Row, fields: Fields | undefined) => Omit<Change, "id">,
): [] | undefined {
  const { tree, picture } = editor;
  if (rows.some(({ id }) => !tree.has(id) || tree.isLocked(id))) return undefined;
  const changes = rows.map((row) => ({
    id: row.id,
    ...change(tree.node(row.id) as PaintNode, row, picture.fieldsOf(row.id)),
  }));
  show(changes);
  return changes.every(({ node }) => node !== undefined) ? [] : undefined;
}

function reworded(node: PaintNode, fields: Fields | undefined, text: string, runs?: Run[]): Omit<Change, "id"> {
  const name = node.name === nameFor(node.text ?? "") ? nameFor(text) : node.name;
  const css = !runs && text.includes("\n") ? withDeclarations(node.css, { "white-space": "pre-wrap" }) : node.css;
  return {
    node: { ...node, name, css, text, runs: runs?.map(paintedRun) },
    fields: changedFields(fields, { text, runs: runs ?? null }),
  };
}

function paintedRun(run: Run): PaintRun {
  const content = run.runs ? { runs: run.runs.map(paintedRun) } : { text: run.text ?? "" };
  if (!isElementRun(run)) return content;
  const css = Object.entries(run.css ?? {}).map(([name, value]) => `${name}:${value}`);
  return { ...content, tag: run.tag ?? "span", css: css.join(";"), attrs: run.attrs ?? {} };
}

type Creation = Omit<Args<"create_box">, "layoutMode"> & Styling;

function create(context: Context, args: Creation, kind: Pick<PaintNode, "type" | "name" | "mode" | "text">) {
  const { editor, newIds, show } = context;
  const { parentId, page: _page, index, name, ...styling } = args;
  const [id, parent] = [newIds[NEW_NODE], parentId ?? editor.page.peek()];
  const { x, y } = styling.layout ?? {};
  const at = typeof x === "number" && typeof y === "number" ? { x, y } : undefined;
  // Only the host finds a spot for a top-level node that was given none.
  if (!id || (!at && !parentId)) return undefined;

  const order = orderAt(editor, editor.tree.children(parent), index ?? undefined);
  const css = `box-sizing:border-box${kind.text?.includes("\n") ? ";white-space:pre-wrap" : ""}`;
  const blank = { ...kind, id, parent, order, name: name ?? kind.name, tag: "div", css };
  const position = at ?? (placesFreely(editor, parent) ? { x: 0, y: 0 } : undefined);
  const fields = changedFields({ text: kind.text, layout: { boxSizing: "border-box", mode: kind.mode } }, styling);
  const node = restyled(placedIn(editor, blank, parent, position), styling, fields);
  if (!node) return undefined;
  show([{ id, node, fields }]);
  return [id];
}

function duplicate({ editor, newIds, show }: Context, given: readonly string[], makesInstances: boolean) {
  const { tree, picture } = editor;
  const ids = tree.outermost(given);
  if (ids.some((id) => !newIds[id] || tree.isLocked(tree.parent(id)) || id.includes("~"))) return undefined;
  const area = editor.bounds(ids.filter((id) => tree.node(id)?.stage));
  const by: Point = { x: area ? distanceToClearSpot(editor, area) : 0, y: 0 };

  const copied = (id: string) => tree.lineage(id).filter((each) => tree.lineage(each).some((up) => ids.includes(up)));
  const becomesInstance = (id: string) => makesInstances && tree.behaviour(id).component === "main";
  // The layers of an instance have its id in front of theirs.
  const copyOf = (id: string): string => {
    const main = makesInstances && tree.lineage(id).some(becomesInstance) && copied(id).findLast(becomesInstance);
    return main && main !== id ? `${newIds[main]}~${id}` : id.replace(/^[^~]+/, (own) => newIds[own] ?? own);
  };
  const lookOf = (id: string): PaintNode => {
    const { props: _props, shows: _shows, condition: _condition, ...node } = tree.node(id) as PaintNode;
    return becomesInstance(id) ? { ...node, role: "instance" } : node;
  };
  const fieldsOf = (id: string): Fields | undefined => {
    const instance = { componentId: id, componentKey: null, props: tree.node(id)?.shows };
    return changedFields(picture.fieldsOf(id), becomesInstance(id) ? instance : {});
  };
  const copiesBelow = (id: string): Change[] =>
    tree.children(id).flatMap((child) => {
      const node = { ...lookOf(child), id: copyOf(child), parent: copyOf(id) };
      return [{ id: node.id, node, fields: fieldsOf(child) }, ...copiesBelow(child)];
    });
  const changes = ids.flatMap((id) => {
    const original = lookOf(id);
    const siblings = tree.siblings(id);
    const order = orderAt(editor, siblings, siblings.indexOf(id) + 1);
    const copy = { ...original, id: copyOf(id), order, locked: false };
    const at = original.stage ? plus(positionOf(editor, original), by) : undefined;
    const node = at ? placedIn(editor, copy, copy.parent, at) : copy;
    return [{ id: copy.id, node, fields: changedFields(fieldsOf(id), { layout: at ?? {} }) }, ...copiesBelow(id)];
  });
  show(changes);
  return ids.map(copyOf);
}
