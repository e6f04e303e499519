// Written by scripts/generate.py from the Python models. Do not edit.

export interface Messages {
  toHost: Hello | CallRequest | Cancel | Show | ViewState | Ping;
  fromHost:
    | Welcome
    | Reply
    | Progress
    | Failure
    | Patch
    | Presence
    | HistoryNews
    | SaveState
    | Moved
    | FileNotices
    | Steer
    | Changed
    | Person
    | Pong
    | ChatNews;
}
/**
 * The first message on every link.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Hello".
 */
export interface Hello {
  type: "hello";
  actor?: ActorInfo;
  person?: PersonInfo;
  document?: string;
  kept?: boolean;
  resumes?: boolean;
  cwd?: string;
  notebook?: string;
  view?: string;
  epoch?: number;
  page?: string;
  branch?: string;
  address?: string;
  watch?: boolean;
  commandLine?: boolean;
}
/**
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "ActorInfo".
 */
export interface ActorInfo {
  id: string;
  kind: "person" | "cell" | "agent";
  name: string;
}
/**
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "PersonInfo".
 */
export interface PersonInfo {
  username: string;
  name: string;
}
/**
 * Calls start in the order that they arrive.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "CallRequest".
 */
export interface CallRequest {
  type: "call";
  n: number;
  tool: string;
  args: {
    [k: string]: unknown;
  };
  key?: string;
  transaction?: string;
  merge?: string;
  saw?: number;
  sawIn?: BranchPath;
  madeIn?: string;
  newIds?: {
    [k: string]: string;
  };
}
/**
 * One branch of one document, named as in a snapshot.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "BranchPath".
 */
export interface BranchPath {
  document: string;
  branch: string;
  design?: string;
}
/**
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Cancel".
 */
export interface Cancel {
  type: "cancel";
  n: number;
}
/**
 * A view asks for a snapshot: of another page, or because it missed a patch.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Show".
 */
export interface Show {
  type: "show";
  page?: string;
}
/**
 * What the person does in a view.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "ViewState".
 */
export interface ViewState {
  type: "state";
  selection?: string[];
  rect?: Rect;
  zoom?: number;
  moved?: boolean;
  focused?: boolean;
}
/**
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Rect".
 */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}
/**
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Ping".
 */
export interface Ping {
  type: "ping";
}
/**
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Welcome".
 */
export interface Welcome {
  type: "welcome";
  version: string;
  url: string;
  root: string;
  person?: string;
  temporaryDisk: boolean;
  command?: string;
}
/**
 * Has `error`, or `result`: an object, or a string for the tools that answer in text.
 *
 * A view gets the patch of its own write before the reply.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Reply".
 */
export interface Reply {
  type: "reply";
  n: number;
  result?:
    | {
        [k: string]: unknown;
      }
    | string;
  images?: Image[];
  document?: string;
  kept?: boolean;
  error?: ErrorInfo;
  notices?: Notice[];
}
/**
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Image".
 */
export interface Image {
  mimeType: string;
  data: string;
}
/**
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "ErrorInfo".
 */
export interface ErrorInfo {
  code: string;
  message: string;
  problems: ProblemInfo[];
  details?: (ProblemDetails | null)[];
}
/**
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "ProblemInfo".
 */
export interface ProblemInfo {
  path: string;
  problem: string;
  fix: string;
}
/**
 * The code and the facts of a declared message.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "ProblemDetails".
 */
export interface ProblemDetails {
  code: string;
  facts: {
    [k: string]: unknown;
  };
}
/**
 * An error, a warning or a conflict in a person's words.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Notice".
 */
export interface Notice {
  level: "error" | "warning";
  code: string;
  text: string;
  id?: string;
  words?: string;
}
/**
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Progress".
 */
export interface Progress {
  type: "progress";
  n: number;
  done: number;
  total: number;
  message: string;
}
/**
 * Something went wrong outside any call: the hello's document cannot be opened, or has moved.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Failure".
 */
export interface Failure {
  type: "failure";
  error: ErrorInfo;
  notices?: Notice[];
}
/**
 * A snapshot when `paint.reset` is set. Otherwise `seq` is one more than the last, and a gap calls for `show`.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Patch".
 */
export interface Patch {
  type: "patch";
  seq: number;
  rev: number;
  paint: PaintUpdate;
  document?: string;
  design?: string;
  fields?: {
    [k: string]: {
      [k: string]: unknown;
    };
  };
  branch?: string;
  pages?: PageInfo[];
  guides?: GuideInfo[];
  locales?: Locales;
}
/**
 * A step from what a view shows to what it should show.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "PaintUpdate".
 */
export interface PaintUpdate {
  reset?: boolean;
  page: string;
  put: PaintNode[];
  drop: string[];
  sheet?: string;
  fonts?: {
    [k: string]: string;
  }[];
  theme?: string;
  rules?: string[];
  notes?: PaintNote[];
}
/**
 * One node, ready to draw. It replaces whatever the view held under its id.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "PaintNode".
 */
export interface PaintNode {
  id: string;
  parent: string;
  order: string;
  type: string;
  name: string;
  tag: string;
  css: string;
  attrs?: {
    [k: string]: string;
  };
  text?: string;
  runs?: PaintRun[];
  space?: boolean;
  spaceAtEnd?: boolean;
  stage?: string;
  window?: number;
  rotation?: number;
  mode?: "block" | "flex" | "grid" | "absolute";
  free?: boolean;
  shrinksTo?: number;
  hidden?: boolean;
  locked?: boolean;
  role?: string;
  slot?: string;
  props?: {
    [k: string]: PropInfo;
  };
  shows?: {
    [k: string]: string | boolean;
  };
  condition?: string;
  differs?: {
    [k: string]: string[];
  };
  optionGrid?: string;
  pictures?: PaintPicture[];
  clip?: PaintClip;
  duration?: number;
  breakpoints?: PaintedBreakpoint[];
}
/**
 * Bare `text`, or an inline element around `text` or further `runs`.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "PaintRun".
 */
export interface PaintRun {
  text?: string;
  tag?: string;
  css?: string;
  attrs?: {
    [k: string]: string;
  };
  runs?: PaintRun[];
}
/**
 * One prop of a component. The default of an image is its address, and that of a swap a component's id.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "PropInfo".
 */
export interface PropInfo {
  type: "choice" | "switch" | "text" | "image" | "swap";
  default: string | boolean;
  options?: string[];
}
/**
 * A picture that a node shows: its own, or that of an image fill.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "PaintPicture".
 */
export interface PaintPicture {
  src: string;
  crop?: WorldRect;
  fillsWidth?: boolean;
  fill?: number;
  layer?: number;
}
/**
 * A rectangle on a page, as replies give it.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "WorldRect".
 */
export interface WorldRect {
  x: number;
  y: number;
  width: number;
  height: number;
}
/**
 * The part of a recording that plays, in milliseconds, and how far into the timeline it starts.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "PaintClip".
 */
export interface PaintClip {
  src: string;
  start: number;
  end: number;
  delay: number;
  muted: boolean;
}
/**
 * A breakpoint that a node declares or uses.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "PaintedBreakpoint".
 */
export interface PaintedBreakpoint {
  name: string;
  when: string;
  range: string;
  low: number;
  high: number;
  rank: number[];
  edge: number;
  usualWidth: number;
}
/**
 * A note's card, and the node that its leader line points at.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "PaintNote".
 */
export interface PaintNote {
  id: string;
  node: string;
  number: number;
  label: string;
  color: string;
  icon: string;
  text: string;
  x: number;
  y: number;
}
/**
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "PageInfo".
 */
export interface PageInfo {
  id: string;
  name: string;
}
/**
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "GuideInfo".
 */
export interface GuideInfo {
  id: string;
  axis: "h" | "v";
  position: number;
}
/**
 * The languages that a view can show, and the one that it shows.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Locales".
 */
export interface Locales {
  codes: string[];
  shown: string;
  mirrored: boolean;
}
/**
 * Every agent that is connected to the document.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Presence".
 */
export interface Presence {
  type: "presence";
  agents: AgentInfo[];
}
/**
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "AgentInfo".
 */
export interface AgentInfo {
  id: string;
  name: string;
  nodes: string[];
  pages: string[];
}
/**
 * The runs, versions or branches have changed without an edit.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "HistoryNews".
 */
export interface HistoryNews {
  type: "history";
  ended?: EndedRun;
  announcement?: Announcement;
}
/**
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "EndedRun".
 */
export interface EndedRun {
  run: number;
  agent: string;
  summary: string | null;
}
/**
 * Something was merged, replaced or deleted, in a person's words.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Announcement".
 */
export interface Announcement {
  code: string;
  text: string;
  wayBack?: WayBack;
  stays?: boolean;
}
/**
 * A button that takes back what was announced, by calling a tool.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "WayBack".
 */
export interface WayBack {
  label: string;
  tool: string;
  args: {
    [k: string]: unknown;
  };
}
/**
 * Whether the file keeps up with the journal.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "SaveState".
 */
export interface SaveState {
  type: "saved";
  problem?: string;
  deleted?: boolean;
}
/**
 * The caller's document has been renamed or moved. A view learns that from its next snapshot.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Moved".
 */
export interface Moved {
  type: "moved";
  document: string;
}
/**
 * What is wrong with the file that has just been opened or loaded, such as after a git merge.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "FileNotices".
 */
export interface FileNotices {
  type: "fileNotices";
  notices: Notice[];
}
/**
 * A tool sets the person's selection or camera. A change of page comes first, as a snapshot.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Steer".
 */
export interface Steer {
  type: "steer";
  selection?: string[];
  rect?: Rect;
  zoom?: number;
}
/**
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Changed".
 */
export interface Changed {
  type: "changed";
  rev: number;
  actor: ActorInfo;
  tool: string;
  pages: string[];
  ids: string[];
}
/**
 * The person's page and selection, for watchers; also sent in answer to the hello.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Person".
 */
export interface Person {
  type: "person";
  page: string;
  selection: string[];
  rev: number;
}
/**
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "Pong".
 */
export interface Pong {
  type: "pong";
  seq?: number;
}
/**
 * The entries of the document's thread that are new or have changed, each whole.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "ChatNews".
 */
export interface ChatNews {
  type: "chat";
  busy: boolean;
  first: number;
  entries: ChatEntry[];
}
/**
 * One item of a thread: a message, a tool call, a permission request, a notice or an error.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "ChatEntry".
 */
export interface ChatEntry {
  id: number;
  role: "person" | "agent" | "tool" | "permission" | "notice" | "error";
  text: string;
  status?: "open" | "done" | "failed" | "stopped";
  detail?: string;
  problem?: string;
  nodes?: string[];
  options?: ChatOption[];
  answer?: string;
}
/**
 * One answer to a permission request.
 *
 * This interface was referenced by `Messages`'s JSON-Schema
 * via the `definition` "ChatOption".
 */
export interface ChatOption {
  id: string;
  name: string;
  kind: string;
}
export type ToHost = Messages["toHost"];
export type FromHost = Messages["fromHost"];
