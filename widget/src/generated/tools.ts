// Written by scripts/generate.py from the Python models. Do not edit.

export interface ToolArgs {
  batch: Batch;
  embed_images: EmbedImages;
  find_nodes: FindNodes;
  finish_working_on_nodes: Finish;
  get_bounds: Bounds;
  get_canvas_info: Listing;
  get_compass_info: Compass;
  get_computed_styles: ComputedStyles;
  get_node_info: NodeInfo;
  get_selection: Listing;
  get_tree_summary: TreeSummary;
  list_tools: ListTools;
  open_document: OpenDocumentArgs;
  ping: NoArgs;
  redo: UndoArgs;
  select_nodes: SelectNodes;
  undo: UndoArgs;
  create_file: CreateFile;
  get_changes: GetChanges;
  list_documents: Listing;
  measure_element: MeasureElement;
  set_viewport: SetViewport;
  add_font: AddFont;
  list_assets: Listing;
  list_fonts: ListFonts;
  search_icons: SearchIcons;
  upload_asset: UploadAsset;
  begin_transaction: BeginTransaction;
  commit_transaction: EndTransaction;
  dump_document: NoArgs;
  end_agent_sessions: NoArgs;
  get_resource: GetResource;
  rollback_transaction: EndTransaction;
  save_document: NoArgs;
  yield_document: YieldDocument;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Batch".
 */
export interface Batch {
  /**
   * @minItems 1
   * @maxItems 1000
   */
  calls: BatchCall[];
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "BatchCall".
 */
export interface BatchCall {
  tool: string;
  args?: {
    [k: string]: unknown;
  };
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "EmbedImages".
 */
export interface EmbedImages {
  /**
   * Nodes or pages; everything inside them is covered.
   *
   * @minItems 1
   */
  ids: string[];
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "FindNodes".
 */
export interface FindNodes {
  textValue?: string | null;
  name?: string | null;
  type?: ("box" | "text" | "image" | "svg" | "video" | "instance") | null;
  /**
   * Search only this page.
   */
  page?: string | null;
  /**
   * From continueWith.
   */
  offset?: number;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Finish".
 */
export interface Finish {
  /**
   * Default: everything that you touched.
   */
  ids?: string[] | null;
  /**
   * What you did, in a sentence.
   */
  summary?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Bounds".
 */
export interface Bounds {
  nodeIds?: string[] | null;
  /**
   * A page's id or name. Default: the person's page.
   */
  page?: string | null;
  /**
   * Levels below each node. Default: all.
   */
  depth?: number | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Listing".
 */
export interface Listing {
  /**
   * From continueWith.
   */
  offset?: number;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Compass".
 */
export interface Compass {
  nodeId: string;
  /**
   * From continueWith.
   */
  offset?: number;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ComputedStyles".
 */
export interface ComputedStyles {
  /**
   * @minItems 1
   */
  ids: string[];
  /**
   * Default: the usual ones.
   */
  properties?: string[] | null;
  /**
   * From continueWith.
   */
  offset?: number;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "NodeInfo".
 */
export interface NodeInfo {
  /**
   * @minItems 1
   */
  ids: string[];
  /**
   * From continueWith.
   */
  offset?: number;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "TreeSummary".
 */
export interface TreeSummary {
  nodeId?: string | null;
  maxDepth?: number;
  /**
   * A page's id or name. Default: the person's page.
   */
  page?: string | null;
  fullText?: boolean;
  /**
   * From continueWith.
   */
  offset?: number;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ListTools".
 */
export interface ListTools {
  group?: string | null;
  tool?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "OpenDocumentArgs".
 */
export interface OpenDocumentArgs {
  path: string;
  create?: boolean;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "NoArgs".
 */
export interface NoArgs {}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "UndoArgs".
 */
export interface UndoArgs {
  /**
   * A page's id or name. Default: the person's page.
   */
  page?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SelectNodes".
 */
export interface SelectNodes {
  ids: string[];
  reveal?: boolean;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "CreateFile".
 */
export interface CreateFile {
  name: string;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GetChanges".
 */
export interface GetChanges {
  /**
   * The rev of an earlier reply.
   */
  since: number;
  /**
   * Only this page.
   */
  page?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "MeasureElement".
 */
export interface MeasureElement {
  nodeId: string;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SetViewport".
 */
export interface SetViewport {
  /**
   * A page's id or name. Default: the person's page.
   */
  page?: string | null;
  nodeIds?: string[] | null;
  rect?: Area | null;
  zoom?: number | null;
  /**
   * Screen pixels around what is shown.
   */
  padding?: number;
  force?: boolean;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Area".
 */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "AddFont".
 */
export interface AddFont {
  /**
   * A file under the root. Give one of path, url and data.
   */
  path?: string | null;
  /**
   * A public http(s) URL.
   */
  url?: string | null;
  /**
   * Base64, or a data: URI.
   */
  data?: string | null;
  /**
   * The name to use it by. Default: the file's own.
   */
  family?: string | null;
  /**
   * Default: the file's own.
   */
  weight?: number | null;
  style?: ("normal" | "italic") | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ListFonts".
 */
export interface ListFonts {
  /**
   * From continueWith.
   */
  offset?: number;
  /**
   * Only the families that can set this script.
   */
  script?:
    | (
        | "latin"
        | "arabic"
        | "urdu"
        | "hebrew"
        | "cjk"
        | "thai"
        | "devanagari"
        | "bengali"
        | "cyrillic"
        | "greek"
        | "multilingual"
      )
    | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SearchIcons".
 */
export interface SearchIcons {
  /**
   * From continueWith.
   */
  offset?: number;
  /**
   * Words for what it shows, such as 'shopping cart'.
   */
  query: string;
  limit?: number;
  /**
   * Add each icon's markup, to use inside write_html.
   */
  svg?: boolean;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "UploadAsset".
 */
export interface UploadAsset {
  /**
   * A file under the root. Give one of path, url and data.
   */
  path?: string | null;
  /**
   * A public http(s) URL.
   */
  url?: string | null;
  /**
   * Base64, or a data: URI.
   */
  data?: string | null;
  /**
   * Shown by list_assets. Default: the file's name.
   */
  name?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "BeginTransaction".
 */
export interface BeginTransaction {
  label?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "EndTransaction".
 */
export interface EndTransaction {
  transaction: string;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GetResource".
 */
export interface GetResource {
  url: string;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "YieldDocument".
 */
export interface YieldDocument {
  path: string;
}
