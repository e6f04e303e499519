// What the editor knows about the mains on the open page, and the options that they show.
import type { NodeInfo, PropInfo } from "../../../generated/replies";
import type { Editor } from "../../editor";
import { isDerived } from "../../slots";
import type { PropValue } from "./PropField";

/** The nearest main that is a stored node or holds it. */
export function mainAround({ tree }: Editor, id: string): string | undefined {
  return tree.lineage(id).find((each) => tree.behaviour(each).component === "main");
}

/** The one main that all of some nodes are in. */
export function commonMain(editor: Editor, ids: readonly string[]): string | undefined {
  editor.version.value;
  const mains = new Set(ids.map((id) => mainAround(editor, id)));
  return mains.size === 1 ? [...mains][0] : undefined;
}

export const hasOptions = ({ type }: PropInfo): boolean => type === "choice" || type === "switch";

/** Words for a combination, such as "size: s, badge: on". */
export function optionsLabel(shows: Readonly<Record<string, PropValue>>): string {
  const worded = (value: PropValue) => (typeof value === "string" ? value : value ? "on" : "off");
  return Object.entries(shows)
    .map(([name, value]) => `${name}: ${worded(value)}`)
    .join(", ");
}

/** The fields in which a stored node of a main differs in the combination that the main shows. */
export function differingFields(editor: Editor, id: string): string[] {
  const condition = editor.tree.node(mainAround(editor, id) ?? "")?.condition;
  return (condition && !isDerived(id) && editor.tree.node(id)?.differs?.[condition]) || [];
}

/** The layers of a main that differ in the combination that it shows, in document order. */
export function differingLayers(editor: Editor, main: string): string[] {
  const withAllBelow = (id: string): string[] => [id, ...editor.tree.children(id).flatMap(withAllBelow)];
  return withAllBelow(main).filter((id) => differingFields(editor, id).length && mainAround(editor, id) === main);
}

/** Only the server can work out how an option looks, and an edit must never go to one that is not on screen. */
export const isLive = (editor: Editor): boolean => editor.connection.value === "live";

export const canChangeMain = (editor: Editor, main: string): boolean => isLive(editor) && !editor.tree.isLocked(main);

/** Shows a combination on a main, or with none its defaults. */
export const showOptions = (editor: Editor, main: string, props?: Record<string, PropValue>) =>
  editor.call("show_option", { nodeId: main, props });

/** Gives an instance's stored values as the host would say them, for the inspector while the host is away. */
export function withPlainProps(_editor: Editor, node: NodeInfo): NodeInfo {
  const plain = (value: unknown) => {
    const { src, component } = value as { src?: string; component?: string };
    return (src ?? component ?? value) as PropValue;
  };
  const props = Object.entries(node.props ?? {}).map(([name, value]) => [name, plain(value)]);
  return props.length ? { ...node, props: Object.fromEntries(props) } : node;
}
