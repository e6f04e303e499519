import type { PaintNode } from "../generated/protocol";
import type { IconName } from "./panels/controls/Icon";
import type { EditorPlugin } from "./plugin";
import { tables } from "./tables";

/** What the editor may do with a node of one type or role. Ask this, and do not compare the names of types. */
export interface NodeBehaviour {
  /** The node's icon in the layers and the inspector. */
  icon(node: PaintNode, isRoot: boolean): IconName;
  /** Whether the node lays out other nodes, so that they can be drawn in it and dropped into it. */
  holdsChildren: boolean;
  /** Whether the node's children are shapes, which can be shifted in it but neither leave nor have a size. */
  holdsShapes: boolean;
  /** Whether the node only stands for its children: it is picked whole, scales them, and nothing is drawn into it. */
  isGroup: boolean;
  /** Whether the node has words that can be typed and formatted. */
  isText: boolean;
  /** Whether the selection has handles that resize the node. */
  canResize: boolean;
  /** Whether a drag on a corner keeps the proportions unless Shift is held. */
  keepsProportions: boolean;
  /** Whether the pointer passes through the node's own box. Its children can still be hit. */
  isClickThrough: boolean;
  /** The part that the node plays in a component. */
  component?: "main" | "instance";
  /** For a node that shows a file: the title of its inspector section, and whether the file is a still picture. */
  media?: { title: string; isPicture: boolean };
}

const DEFAULTS: NodeBehaviour = {
  icon: () => "square",
  holdsChildren: false,
  holdsShapes: false,
  isGroup: false,
  isText: false,
  canResize: true,
  keepsProportions: false,
  isClickThrough: false,
};

const byTypeAndRole = new Map<string, NodeBehaviour>();

/** The behaviour of a node: the defaults, then its type's row, then its role's. */
export function behaviourOf({ type = "", role = "" }: { type?: string; role?: string } = {}): NodeBehaviour {
  const key = `${type} ${role}`;
  let behaviour = byTypeAndRole.get(key);
  if (!behaviour) {
    behaviour = { ...DEFAULTS, ...tables.nodeBehaviours.find(type), ...tables.nodeBehaviours.find(role) };
    byTypeAndRole.set(key, behaviour);
  }
  return behaviour;
}

export const isText = (node?: { type: string }): boolean => behaviourOf(node).isText;

export const holdsChildren = (node?: { type: string }): boolean => behaviourOf(node).holdsChildren;

function boxIcon({ mode, css, slot }: PaintNode, isRoot: boolean): IconName {
  if (slot) return "squareDashed";
  if (mode === "flex") return /flex-direction: ?column/.test(css) ? "rows3" : "columns3";
  if (mode === "grid") return "layoutGrid";
  return isRoot ? "frame" : "square";
}

export const basicNodeBehaviours: EditorPlugin["nodeBehaviours"] = [
  { id: "box", icon: boxIcon, holdsChildren: true },
  { id: "group", icon: () => "group", isGroup: true },
  { id: "text", icon: () => "type", isText: true },
  { id: "image", icon: () => "image", keepsProportions: true, media: { title: "Image", isPicture: true } },
  { id: "svg", icon: () => "spline", keepsProportions: true, holdsShapes: true },
];
