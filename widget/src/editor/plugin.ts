// What a plugin can add to the editor. The editor's own parts and the features register alike; see tables.ts.
import type { ComponentType } from "preact";
import type { FromHost } from "../generated/protocol";
import type { NodeInfo } from "../generated/replies";
import type { PaintPlugin } from "../paint/painter";
import type { Action } from "./actions/action";
import type { ToolCall } from "./calls";
import type { Destination } from "./clipboard/insert";
import type { Transfer } from "./clipboard/transfer";
import type { Editor } from "./editor";
import type { Rect } from "./geometry";
import type { Gesture, Pointer } from "./gestures/gesture";
import type { NodeBehaviour } from "./nodes";
import type { IconName } from "./panels/controls/Icon";
import type { Subject } from "./panels/inspector/subject";
import type { Panels } from "./panels/visibility";
import type { Change } from "./provisional/predict";
import type { PointerInput } from "./stage/pointer";
import type { Row } from "./table";

/** A mode of the pointer. It also gets a button in the dock, and an action with the id `tool-<id>`. */
export interface CanvasTool extends Row, Pick<Action, "label" | "keys" | "keywords"> {
  icon: IconName;
  /** A CSS cursor. */
  cursor: string;
  /** Whether the tool also takes a press on a ruler, which otherwise drags out a guide. */
  takesRulers?: boolean;
  /** Starts the gesture for a press. `handle` holds the `data-*` of the overlay's handle under the pointer. */
  press(editor: Editor, start: Pointer, handle: DOMStringMap): Gesture;
}

/** A tab of the left panel, which `tabSections` fill. Plugins that declare the same id share the tab. */
export interface Tab extends Row {
  label: string;
  /** Whether the sections share the panel's height and scroll on their own. Otherwise the tab scrolls. */
  sectionsScroll?: boolean;
}

export interface TabSection extends Row {
  /** The tab's id. */
  place: string;
  View: ComponentType;
}

/** A part of the shell outside the tabs and the inspector. */
export interface Panel extends Row {
  /**
   * `top` and `bottom` span the editor's width, `toast` floats over the stage, and `dialog` covers the editor. These
   * are always mounted, and return null while closed. A `side` panel is mounted while `ui.sidePanel` holds its id.
   * `problem` lies in the notice that says why the design is not saved.
   */
  place: "top" | "problem" | "side" | "bottom" | "toast" | "dialog";
  View: ComponentType;
}

export interface InspectorSection extends Row {
  View: ComponentType<{ subject: Subject }>;
  /** Whether the section applies to the selected nodes. By default it always does. */
  shows?(subject: Subject): boolean;
  /** Whether the section changes nothing. Such sections come last, and stay enabled for locked nodes. */
  readOnly?: boolean;
}

/** Fields inside another plugin's inspector section, where that section draws `<ExtraFields place="…">`. */
export interface InspectorField extends Row {
  place: string;
  View: ComponentType<{ subject: Subject }>;
}

export interface TopBarItem extends Row {
  View: ComponentType<{ panels: Panels }>;
}

/** An action in a menu or a row of buttons. For the context menu, see `Action.menu`. */
export interface MenuEntry extends Row {
  /** The action's id. */
  id: string;
  /**
   * `design` is the inspector with nothing selected, `empty` a page with no layers, and `edits` the heading of the
   * history's list of edits. `components` is the menu of their list, which shows those with an icon as buttons while it is empty.
   */
  place: "main" | "zoom" | "dock" | "design" | "empty" | "variables" | "components" | "edits";
  /** Places that show buttons need it. */
  icon?: IconName;
  /** Whether a rule is drawn in front of it. */
  startsGroup?: boolean;
}

/** Something drawn over the design, in screen pixels. Later rows lie on top. */
export interface StageOverlay extends Row {
  View: ComponentType<{ editor: Editor; input: PointerInput }>;
}

/** Inserts one kind of pasted or dropped content. The first handler that accepts the content gets it. */
export interface PasteHandler extends Row {
  accepts(transfer: Transfer): boolean;
  /** Gives the ids of the new nodes. */
  insert(editor: Editor, transfer: Transfer, to: Destination): Promise<string[]>;
}

/** Inserts one kind of pasted, dropped or chosen file. Each file goes to the first handler that accepts it. */
export interface FileHandler extends Row {
  accepts(file: File): boolean;
  /** Gives the ids of the new nodes. */
  insert(editor: Editor, files: readonly File[], to: Destination): Promise<string[]>;
}

/** A kind of layer that a dropped or pasted file fills, where it would otherwise become a new layer. */
export interface FileTarget extends Row {
  /**
   * Picks the layer for a file of a MIME type, and says what a drop would do. `under` runs from the innermost layer
   * outwards, and `replaces` tells that Alt is held.
   */
  find(editor: Editor, under: string[], type: string, replaces: boolean): { id: string; label: string } | undefined;
  fill(editor: Editor, id: string, file: File): Promise<void>;
}

/** Stores one kind of file with the document, such as `image` or `font`. Others use it through uploads.ts. */
export interface Uploader extends Row {
  /** What the file dialog offers, as in `<input accept>`. */
  accept: string;
  /** Gives the name by which the design refers to the file, or nothing after saying why it was refused. */
  upload(editor: Editor, file: File): Promise<string | undefined>;
}

/** Where typing on the canvas is saved, in place of the node's own text. */
export interface TextTarget {
  /** Whether the text can be typed on the canvas. If not, this tells the person what to do instead. */
  mayEdit(): boolean;
  save(text: string): Promise<unknown>;
}

export interface EditorPlugin extends PaintPlugin {
  actions?: readonly Action[];
  canvasTools?: readonly CanvasTool[];
  tabs?: readonly Tab[];
  tabSections?: readonly TabSection[];
  panels?: readonly Panel[];
  inspectorSections?: readonly InspectorSection[];
  inspectorFields?: readonly InspectorField[];
  topBarItems?: readonly TopBarItem[];
  menuEntries?: readonly MenuEntry[];
  stageOverlays?: readonly StageOverlay[];
  pasteHandlers?: readonly PasteHandler[];
  fileHandlers?: readonly FileHandler[];
  fileTargets?: readonly FileTarget[];
  uploaders?: readonly Uploader[];
  /** Each id is a node type or a role. What a role's row says wins over its type's row. */
  nodeBehaviours?: readonly (Row & Partial<NodeBehaviour>)[];
  /** CSS for the editor's shadow root. */
  styles?: string;
  /** Receives each message from the host except replies, after the editor has applied it. */
  onMessage?(editor: Editor, message: FromHost): void;
  /** Corrects what a call is expected to do to a node, for the picture that shows until the host answers. */
  predictedChange?(editor: Editor, call: ToolCall, change: Change): Change;
  /** Corrects a node's stored fields to what the host would say of it, for the inspector while the host is away. */
  describedNode?(editor: Editor, node: NodeInfo): NodeInfo;
  /** The world rect of what the plugin draws for a node, which zooming to fit takes in. */
  extentOf?(editor: Editor, id: string): Rect | null;
  /** Why nodes cannot be moved, sized or drawn now, if that is so. */
  placementProblem?(editor: Editor): string | undefined;
  /** Takes a double click or Enter on the one selected node, and tells whether it has. */
  openNode?(editor: Editor, id: string): boolean;
  /** Takes over the saving of a text that is about to be typed, if it returns a target. */
  textTarget?(editor: Editor, id: string): TextTarget | undefined;
}

/** Declares a plugin's state. The returned function gives each editor its own copy, made on first use. */
export function perEditor<State>(create: (editor: Editor) => State): (editor: Editor) => State {
  const states = new WeakMap<Editor, State>();
  return (editor) => {
    if (!states.has(editor)) states.set(editor, create(editor));
    return states.get(editor) as State;
  };
}
