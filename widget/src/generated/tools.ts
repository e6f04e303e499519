// Written by scripts/generate.py from the Python models. Do not edit.

export interface ToolArgs {
  add_guides: AddGuides;
  batch: Batch;
  capture_page: CapturePage;
  compare_page: ComparePage;
  create_box: CreateBox;
  define_component: DefineComponent;
  delete_guides: DeleteGuides;
  delete_nodes: NodeIds;
  duplicate_nodes: DuplicateNodes;
  embed_images: EmbedImages;
  export: ExportArgs;
  export_png: ExportPng;
  find_nodes: FindNodes;
  finish_working_on_nodes: Finish;
  get_bounds: Bounds;
  get_canvas_info: Listing;
  get_compass_info: Compass;
  get_component: GetComponent;
  get_computed_styles: ComputedStyles;
  get_design_context: GetDesignContext;
  get_guides: OnPage;
  get_node_info: GetNodeInfo;
  get_screenshot: GetScreenshot;
  get_selection: Listing;
  get_tree_summary: TreeSummary;
  lint_design: LintDesign;
  list_tools: ListTools;
  move_guides: MoveGuides;
  move_nodes: MoveNodes;
  ping: NoArgs;
  rename_nodes: RenameNodes;
  select_nodes: SelectNodes;
  set_locked: SetLocked;
  set_text_content: SetTextContent;
  set_variables: SetVariables;
  set_visibility: SetVisibility;
  undo: UndoArgs;
  update_styles: UpdateStyles;
  write_html: WriteHtml;
  add_auto_layout: AddAutoLayout;
  align_nodes: AlignNodes;
  create_file: CreateFile;
  create_image: CreateImage;
  create_page: CreatePage;
  create_text: CreateText;
  delete_page: DeletePage;
  duplicate_page: DuplicatePage;
  get_changes: GetChanges;
  group_nodes: GroupNodes;
  insert_starter: InsertStarter;
  list_documents: Listing;
  list_starters: ListStarters;
  measure_element: MeasureElement;
  move_page: MovePage;
  open_document: OpenDocumentArgs;
  rename_page: RenamePage;
  set_viewport: SetViewport;
  ungroup_nodes: UngroupNodes;
  update_nodes: UpdateNodes;
  add_mode: AddMode;
  add_prop: AddProp;
  add_starter_kit: AddStarterKit;
  apply_shared_style: ApplySharedStyle;
  bind_prop: BindProp;
  bind_variable: BindVariable;
  configure_lint: ConfigureLint;
  create_collection: CreateCollection;
  create_component: CreateComponent;
  create_instance: CreateInstance;
  create_shared_style: CreateSharedStyle;
  create_variable: CreateVariable;
  delete_collection: DeleteCollection;
  delete_mode: OfMode;
  delete_shared_styles: DeleteSharedStyles;
  delete_variables: DeleteVariables;
  detach_instance: DetachInstance;
  disable_library: OfLibrary;
  enable_library: OfLibrary;
  export_design_system: ExportDesignSystem;
  extract_components: ExtractComponents;
  extract_shared_styles: ExtractSharedStyles;
  extract_variables: ExtractVariables;
  find_repeats: FindRepeats;
  get_components: Listing;
  get_shared_styles: GetSharedStyles;
  get_variables: GetVariables;
  import_design_system: ImportDesignSystem;
  link_component: LinkComponent;
  list_libraries: NoArgs;
  list_lint_ignores: ListLintIgnores;
  publish_library: PublishLibrary;
  remove_prop: RemoveProp;
  rename_collection: RenameCollection;
  rename_mode: RenameMode;
  rename_shared_style: RenameSharedStyle;
  rename_variable: RenameVariable;
  reset_instance: ResetInstance;
  reset_option: ResetOption;
  set_props: SetProps;
  set_shared_styles: SetSharedStyles;
  set_slot: SetSlot;
  set_variable_mode: SetVariableMode;
  show_option: ShowOption;
  show_option_grid: OfMain;
  swap_instance: SwapInstance;
  update_library: OfLibrary;
  update_prop: UpdateProp;
  accept_run: OneRun;
  create_branch: Named;
  delete_branch: Named;
  delete_version: OneVersion;
  diff_branch: DiffBranch;
  get_history: GetHistory;
  get_run: GetRun;
  list_branches: ListBranches;
  list_runs: NoArgs;
  list_versions: ListVersions;
  merge_branch: MergeBranch;
  recover_version: OneVersion;
  redo: RedoArgs;
  restore_branch: RestoreBranch;
  restore_version: OneVersion;
  revert_run: RevertRun;
  save_version: SaveVersion;
  switch_branch: Named;
  add_font: AddFont;
  crop_image: CropImage;
  export_code: ExportCode;
  export_pdf: ExportPdf;
  export_pptx: ExportPptx;
  export_rows: ExportRows;
  export_svg: ExportSvg;
  get_page_breaks: GetPageBreaks;
  insert_icon: InsertIcon;
  list_assets: Listing;
  list_fonts: ListFonts;
  pack_document: PackDocument;
  search_icons: SearchIcons;
  set_pagination: SetPagination;
  upload_asset: UploadAsset;
  update_chart: UpdateChart;
  write_formula: WriteFormula;
  allow_address: OneAddress;
  clear_visual_changes: ClearVisualChanges;
  decide_preview: DecidePreview;
  get_bookmarklet: GetBookmarklet;
  get_preview: GetPreview;
  get_variation_request: NoArgs;
  get_visual_changes: GetVisualChanges;
  list_allowed_addresses: NoArgs;
  list_previews: NoArgs;
  paste_page: PastePage;
  place_preview: PlacePreview;
  place_variations: PlaceVariations;
  reopen_preview: ReopenPreview;
  request_variations: RequestVariations;
  revoke_address: OneAddress;
  try_on_page: TryOnPage;
  add_slide: AddSlide;
  arrange_slides: ArrangeSlides;
  list_slides: ListSlides;
  make_deck: MakeDeck;
  set_slide_theme: SetSlideTheme;
  set_speaker_notes: SetSpeakerNotes;
  annotate: Annotate;
  connect_nodes: ConnectNodes;
  create_diagram: CreateDiagram;
  delete_annotation_template: DeleteAnnotationTemplate;
  delete_annotations: DeleteAnnotations;
  get_annotation_template: OnPage;
  get_annotations: GetAnnotations;
  set_annotation_template: SetAnnotationTemplate;
  update_annotation: UpdateAnnotation;
  upsert_annotation_template: UpsertAnnotationTemplate;
  call_notebook_tool: CallFunction;
  list_notebook_data: ListData;
  list_notebook_tools: ListFunctions;
  place_notebook_data: PlaceData;
  add_element: AddElement;
  add_elements: AddElements;
  add_locales: AddLocales;
  apply_template: ApplyTemplate;
  create_artboard: CreateArtboard;
  create_project_from_template: CreateProject;
  delete_artboard: NamedBoard;
  duplicate_artboard: DuplicateArtboard;
  export_all: ExportAll;
  export_translations: ExportTranslations;
  generate_sets: GenerateSets;
  import_translations: ImportTranslations;
  list_artboards: ListArtboards;
  list_locales: NoArgs;
  list_presets: NoArgs;
  list_sets: OnDesign;
  list_templates: NoArgs;
  open_project: OpenDocumentArgs;
  preview_templates: PreviewTemplates;
  remove_locales: RemoveLocales;
  reorder_element: ReorderElement;
  resize_artboards: ResizeArtboards;
  set_active_artboard: NamedBoard;
  set_background: SetBackground;
  set_locale: SetLocale;
  set_translations: SetTranslations;
  translate_locales: TranslateLocales;
  update_artboard: UpdateArtboard;
  update_element: UpdateElement;
  update_elements: UpdateElements;
  animate_nodes: AnimateNodes;
  export_video: ExportVideo;
  list_animations: NoArgs;
  set_animations: SetAnimations;
  upload_recording: UploadAsset;
  compare_widths: CompareWidths;
  delete_breakpoint: DeleteBreakpoint;
  get_breakpoints: InFrame;
  reset_breakpoint_styles: ResetBreakpointStyles;
  set_breakpoint: SetBreakpoint;
  answer_chat: AnswerChat;
  begin_transaction: BeginTransaction;
  begin_upload: BeginUpload;
  can_draw_chart: CanDrawChart;
  clear_chat: NoArgs;
  commit_transaction: EndTransaction;
  compare_page_in_full: CompareInFull;
  copy_nodes: CopyNodes;
  download_part: DownloadPart;
  drive_text: DriveText;
  dump_document: NoArgs;
  end_agent_sessions: NoArgs;
  end_upload: EndUpload;
  export_sent_rows: ExportSentRows;
  fill_layers: FillLayers;
  find_layers: FindLayers;
  finish_notebook_run: FinishRun;
  get_chart_state: GetChartState;
  get_chat: NoArgs;
  get_component_picture: GetComponentPicture;
  get_manual_save: NoArgs;
  get_markdown_script: NoArgs;
  get_page_photographs: GetPagePhotographs;
  get_resource: GetResource;
  get_still: Args;
  hold_charts: HoldCharts;
  keep_manual_save: NoArgs;
  list_export_choices: NoArgs;
  list_nodes: ListNodes;
  offer_notebook_data: OfferData;
  offer_notebook_tool: OfferTool;
  paste_nodes: PasteNodes;
  place_content: PlaceContent;
  plan_content: PlaceContent;
  put_chart_drawing: PutDrawing;
  read_recording: ReadRecording;
  repeat_node: RepeatNode;
  resolve_node: ResolveNode;
  restore_chat: NoArgs;
  restore_visual_changes: RestoreVisualChanges;
  rollback_transaction: EndTransaction;
  save_document: NoArgs;
  send_chat: SendChat;
  show_look: ShowLook;
  start_notebook_run: StartRun;
  stop_chat: NoArgs;
  take_waiting_charts: NoArgs;
  unpack_document: UnpackDocument;
  upload_part: UploadPart;
  yield_document: YieldDocument;
}
/**
 * The arguments of `add_guides`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "AddGuides".
 */
export interface AddGuides {
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  /**
   * @minItems 1
   * @maxItems 500
   */
  guides: Guide[];
}
/**
 * A guide to add.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Guide".
 */
export interface Guide {
  axis: "h" | "v";
  position: number;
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
 * via the `definition` "CapturePage".
 */
export interface CapturePage {
  /**
   * Or an .html file.
   */
  url: string;
  width?: number | null;
  height?: number | null;
  /**
   * A selector or words.
   */
  waitFor?: string | null;
  /**
   * Only this element.
   */
  selector?: string | null;
  steps?: Step[] | null;
  colorScheme?: ("light" | "dark") | null;
  key?: string | null;
  page?: string | null;
  x?: number | null;
  y?: number | null;
}
/**
 * One thing to do on a page.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Step".
 */
export interface Step {
  action: "click" | "type" | "hover" | "scroll" | "press" | "select" | "wait";
  /**
   * Or the element's words.
   */
  selector?: string | null;
  /**
   * To type, press or select.
   */
  text?: string | null;
  x?: number | null;
  y?: number | null;
  ms?: number | null;
}
/**
 * The arguments of `compare_page`. The last base's come first.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ComparePage".
 */
export interface ComparePage {
  nodeId: string;
  /**
   * Or an .html file.
   */
  url: string;
  width?: number | null;
  height?: number | null;
  /**
   * A selector or words.
   */
  waitFor?: string | null;
  /**
   * Only this element.
   */
  selector?: string | null;
  steps?: Step[] | null;
  colorScheme?: ("light" | "dark") | null;
  mode?: string | null;
  /**
   * In px.
   */
  tolerance?: number;
  ignore?: string[] | null;
}
/**
 * The arguments of `create_box`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "CreateBox".
 */
export interface CreateBox {
  name?: string | null;
  parentId?: string | null;
  index?: number | null;
  layout?: Layout | null;
  style?: Style | null;
  /**
   * Any CSS, as in {"padding": "8px 16px", "fontSize": 14}.
   */
  css?:
    | (
        | {
            [k: string]: unknown;
          }
        | string
      )
    | null;
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  layoutMode?: ("block" | "flex" | "grid" | "absolute") | null;
  flex?: Flex | null;
  grid?: Grid | null;
}
/**
 * A node is *free*, placed by `x` and `y`, on the page, in an `absolute` parent, or with an absolute position.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Layout".
 */
export interface Layout {
  mode?: ("block" | "flex" | "grid" | "absolute") | null;
  /**
   * Sits in a line of text, as inline-block, -flex or -grid.
   */
  inline?: boolean | null;
  position?: ("flow" | "absolute" | "relative" | "fixed" | "sticky") | null;
  x?: number | string | null;
  y?: number | string | null;
  width?: SizeValue | number | string | null;
  height?: SizeValue | number | string | null;
  minWidth?: number | string | null;
  maxWidth?: number | string | null;
  minHeight?: number | string | null;
  maxHeight?: number | string | null;
  aspectRatio?: string | null;
  boxSizing?: ("border-box" | "content-box") | null;
  padding?: number | string | Sides | null;
  margin?: number | string | Sides | null;
  /**
   * Degrees, clockwise.
   */
  rotation?: number | null;
  zIndex?: number | null;
  constraints?: Constraints | null;
  grow?: number | null;
  shrink?: number | null;
  basis?: number | string | null;
  order?: number | null;
  alignSelf?: ("start" | "center" | "end" | "stretch" | "baseline") | null;
  justifySelf?: ("start" | "center" | "end" | "stretch" | "baseline") | null;
  /**
   * Place in a grid, as in '1 / span 2'.
   */
  column?: string | null;
  row?: string | null;
}
/**
 * `fixed` takes a length, `percent` a number; `fit` hugs the content and `fill` takes the parent's room.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SizeValue".
 */
export interface SizeValue {
  mode: "fixed" | "percent" | "fit" | "fill";
  value?: number | string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Sides".
 */
export interface Sides {
  top?: number | string | null;
  right?: number | string | null;
  bottom?: number | string | null;
  left?: number | string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Constraints".
 */
export interface Constraints {
  h?: Anchor | null;
  v?: Anchor | null;
}
/**
 * How one axis of a free node follows its parent.
 *
 * `left`, `right`, `top` and `bottom` keep `inset` from that edge. `both` keeps `inset` from the start and
 * `endInset` (default: the same) from the end, so the node stretches. `center` keeps the node's centre `offset`
 * from the parent's. `scale` puts the start edge at `pct` percent of the parent.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Anchor".
 */
export interface Anchor {
  mode: "left" | "right" | "top" | "bottom" | "both" | "center" | "scale";
  inset?: number | string | null;
  endInset?: number | string | null;
  offset?: number | null;
  pct?: number | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Style".
 */
export interface Style {
  fills?: Fill[] | null;
  border?: Border | null;
  radius?: number | string | Corners | null;
  effectStyle?: string | null;
  shadows?: Shadow[] | null;
  opacity?: number | string | null;
  blur?: number | string | null;
  backdropBlur?: number | string | null;
  blendMode?: string | null;
  objectFit?: ("cover" | "contain" | "fill" | "none" | "scale-down") | null;
  /**
   * Any other CSS; applied last.
   */
  rawCss?: {
    [k: string]: string | null;
  } | null;
  /**
   * Raw CSS that is switched off.
   */
  disabledCss?: {
    [k: string]: string | null;
  } | null;
}
/**
 * One layer of paint. The first of `fills` is at the bottom.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Fill".
 */
export interface Fill {
  type: "solid" | "linear" | "radial" | "image";
  color?: string | null;
  stops?: Stop[] | null;
  /**
   * Of a linear gradient, as in CSS: 180 runs downwards.
   */
  angle?: number | null;
  /**
   * Of a radial gradient, as in 'circle at 20% 0'.
   */
  shape?: string | null;
  src?: string | null;
  fit?: ("cover" | "contain" | "fill" | "tile") | null;
  crop?: Crop | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Stop".
 */
export interface Stop {
  color: string;
  /**
   * A number from 0 to 1, or a CSS length such as '2em'.
   */
  position?: number | string | null;
}
/**
 * A part of a picture, in shares of the whole from 0 to 1.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Crop".
 */
export interface Crop {
  x: number;
  y: number;
  width: number;
  height: number;
}
/**
 * The stroke of all four sides, and each side's own where it differs.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Border".
 */
export interface Border {
  width?: number | string | null;
  style?: ("solid" | "dashed" | "dotted" | "double" | "groove" | "ridge" | "inset" | "outset" | "none") | null;
  color?: string | null;
  top?: Stroke | null;
  right?: Stroke | null;
  bottom?: Stroke | null;
  left?: Stroke | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Stroke".
 */
export interface Stroke {
  width?: number | string | null;
  style?: ("solid" | "dashed" | "dotted" | "double" | "groove" | "ridge" | "inset" | "outset" | "none") | null;
  color?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Corners".
 */
export interface Corners {
  topLeft?: number | string | null;
  topRight?: number | string | null;
  bottomRight?: number | string | null;
  bottomLeft?: number | string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Shadow".
 */
export interface Shadow {
  x?: number | string;
  y?: number | string;
  blur?: number | string;
  spread?: number | string;
  color?: string | null;
  inset?: boolean;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Flex".
 */
export interface Flex {
  direction?: ("row" | "column" | "row-reverse" | "column-reverse") | null;
  wrap?: boolean | null;
  gap?: number | string | null;
  rowGap?: number | string | null;
  justify?: ("start" | "center" | "end" | "space-between" | "space-around" | "space-evenly" | "stretch") | null;
  align?: ("start" | "center" | "end" | "stretch" | "baseline") | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Grid".
 */
export interface Grid {
  /**
   * A count, or CSS tracks such as '200px 1fr'.
   */
  columns?: number | string | null;
  rows?: number | string | null;
  gap?: number | string | null;
  rowGap?: number | string | null;
  autoFlow?: ("row" | "column" | "row dense" | "column dense") | null;
  justifyItems?: ("start" | "center" | "end" | "stretch" | "baseline") | null;
  alignItems?: ("start" | "center" | "end" | "stretch" | "baseline") | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "DefineComponent".
 */
export interface DefineComponent {
  name: string;
  html: string;
  /**
   * Defaults. A list is a choice, a boolean a switch, a string a text or an image.
   */
  props?: {
    [k: string]: string[] | boolean | string;
  } | null;
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  tailwind?: boolean | "v3";
  description?: string | null;
}
/**
 * The arguments of `delete_guides`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "DeleteGuides".
 */
export interface DeleteGuides {
  /**
   * @minItems 1
   */
  ids: string[];
}
/**
 * The arguments of a tool that takes only nodes.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "NodeIds".
 */
export interface NodeIds {
  /**
   * @minItems 1
   */
  ids: string[];
}
/**
 * The arguments of `duplicate_nodes`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "DuplicateNodes".
 */
export interface DuplicateNodes {
  /**
   * @minItems 1
   */
  ids: string[];
  /**
   * A main's copy is an instance.
   */
  instances?: boolean;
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
 * via the `definition` "ExportArgs".
 */
export interface ExportArgs {
  /**
   * Nodes or pages.
   *
   * @minItems 1
   */
  ids: string[];
  path: string;
  scale?: number | null;
  quality?: number | null;
  /**
   * Behind a picture. Default: none, or white.
   */
  background?: string | null;
  /**
   * Of a picture. Default: the node alone, with its shadows. box: its box, as it lies on the canvas.
   */
  area?: ("painted" | "box") | null;
  /**
   * A variable mode to show.
   */
  mode?: string | null;
  /**
   * false returns each file as base64 data instead.
   */
  save?: boolean;
  overwrite?: boolean;
  /**
   * Of an .svg.
   */
  outlineText?: boolean | null;
  locale?: string | null;
  /**
   * Of a PDF: tall content continues on further pages.
   */
  paginate?: boolean | null;
  /**
   * Of those pages: A4, Letter landscape, 148x210mm…
   */
  paper?: string | null;
  /**
   * Of code. Default: html, or react for .jsx.
   */
  framework?: ("html" | "react" | "solid" | "vue") | null;
  /**
   * Of a folder of code. Default: css.
   */
  styling?: ("css" | "tailwind") | null;
  /**
   * Of a folder of code.
   */
  typescript?: boolean | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ExportPng".
 */
export interface ExportPng {
  nodeId: string;
  /**
   * Default: the node's name.
   */
  path?: string | null;
  scale?: number;
  /**
   * painted: the node alone, with its shadows.
   */
  area?: "painted" | "box";
  /**
   * false returns the image instead.
   */
  save?: boolean;
  overwrite?: boolean;
  locale?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "FindNodes".
 */
export interface FindNodes {
  textValue?: string | null;
  name?: string | null;
  type?: ("box" | "text" | "image" | "svg" | "instance" | "video") | null;
  /**
   * Search only this page.
   */
  page?: string | null;
  /**
   * From continueWith.
   */
  offset?: number;
  locale?: string | null;
}
/**
 * The arguments of `finish_working_on_nodes`.
 *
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
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  /**
   * Levels below each node. Default: all.
   */
  depth?: number | null;
  locale?: string | null;
}
/**
 * The arguments of a tool that only lists something.
 *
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
  /**
   * Its name, or a width.
   */
  breakpoint?:
    | number
    | string
    | {
        [k: string]: FrameView;
      }
    | null;
  locale?: string | null;
}
/**
 * How an editor shows a frame. `shift` is how far to the right of its own place it stands.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "FrameView".
 */
export interface FrameView {
  breakpoint: string;
  width?: number | null;
  shift?: number;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GetComponent".
 */
export interface GetComponent {
  nodeId: string;
  framework?: "html" | "react" | "solid";
  /**
   * Write it to this .html, .jsx or .tsx (typed) file instead.
   */
  path?: string | null;
  overwrite?: boolean;
  /**
   * From continueWith.
   */
  offset?: number;
  locale?: string | null;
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
  /**
   * Its name, or a width.
   */
  breakpoint?:
    | number
    | string
    | {
        [k: string]: FrameView;
      }
    | null;
  locale?: string | null;
}
/**
 * The arguments of `get_design_context`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GetDesignContext".
 */
export interface GetDesignContext {
  /**
   * A node or a page. Default: the whole document.
   */
  nodeId?: string | null;
}
/**
 * Names a page.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "OnPage".
 */
export interface OnPage {
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GetNodeInfo".
 */
export interface GetNodeInfo {
  /**
   * @minItems 1
   */
  ids: string[];
  /**
   * From continueWith.
   */
  offset?: number;
  /**
   * Its name, or a width.
   */
  breakpoint?:
    | number
    | string
    | {
        [k: string]: FrameView;
      }
    | null;
  locale?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GetScreenshot".
 */
export interface GetScreenshot {
  /**
   * A node, or a page for all of it.
   */
  nodeId: string;
  scale?: number;
  /**
   * A part of the node, from its own corner.
   */
  rect?: Area | null;
  /**
   * A variable mode to show.
   */
  mode?: string | null;
  width?: number | null;
  /**
   * Draw its notes.
   */
  annotations?: boolean;
  locale?: string | null;
  /**
   * Which look of the active preview to draw; 0 for none.
   */
  look?: number | null;
}
/**
 * A rectangle that a caller gives.
 *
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
 * via the `definition` "TreeSummary".
 */
export interface TreeSummary {
  nodeId?: string | null;
  maxDepth?: number;
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  fullText?: boolean;
  /**
   * From continueWith.
   */
  offset?: number;
  locale?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "LintDesign".
 */
export interface LintDesign {
  /**
   * A node or a page. Default: every page.
   */
  nodeId?: string | null;
  /**
   * Only what changed since your last lint.
   */
  changedOnly?: boolean;
  /**
   * Only what changed since this rev.
   */
  since?: number | null;
  /**
   * Apply the safe fixes, as one undo step.
   */
  fix?: boolean;
  widths?: number[] | null;
  stress?: boolean;
  locale?: string | null;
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
  query?: string | null;
  group?: string | null;
  tool?: string | null;
}
/**
 * The arguments of `move_guides`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "MoveGuides".
 */
export interface MoveGuides {
  /**
   * @minItems 1
   */
  moves: GuideMove[];
}
/**
 * Where one guide goes.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GuideMove".
 */
export interface GuideMove {
  id: string;
  position?: number | null;
  delta?: number | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "MoveNodes".
 */
export interface MoveNodes {
  /**
   * @minItems 1
   */
  moves: Move[];
  /**
   * Reorder as shown, despite CSS order or grid cells.
   */
  visibleOrder?: boolean;
  /**
   * Its name, or a width.
   */
  breakpoint?:
    | number
    | string
    | {
        [k: string]: FrameView;
      }
    | null;
}
/**
 * Where one node goes.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Move".
 */
export interface Move {
  id: string;
  /**
   * From the parent's corner.
   */
  x?: number | null;
  y?: number | null;
  /**
   * A distance, instead of x.
   */
  dx?: number | null;
  dy?: number | null;
  /**
   * A box, or the page's id for the top level.
   */
  parentId?: string | null;
  index?: number | null;
  before?: string | null;
  after?: string | null;
}
/**
 * The arguments of a tool that takes none.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "NoArgs".
 */
export interface NoArgs {}
/**
 * The arguments of `rename_nodes`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "RenameNodes".
 */
export interface RenameNodes {
  /**
   * @minItems 1
   */
  renames: Rename[];
}
/**
 * The new name of one node.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Rename".
 */
export interface Rename {
  id: string;
  name: string;
}
/**
 * The arguments of `select_nodes`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SelectNodes".
 */
export interface SelectNodes {
  ids: string[];
  reveal?: boolean;
}
/**
 * The arguments of `set_locked`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SetLocked".
 */
export interface SetLocked {
  /**
   * @minItems 1
   */
  ids: string[];
  locked: boolean;
}
/**
 * The arguments of `set_text_content`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SetTextContent".
 */
export interface SetTextContent {
  /**
   * @minItems 1
   */
  texts: NodeText[];
}
/**
 * The new words of one text node.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "NodeText".
 */
export interface NodeText {
  id: string;
  text: string;
}
/**
 * The arguments of `set_variables`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SetVariables".
 */
export interface SetVariables {
  variables: {
    [k: string]: unknown;
  };
  /**
   * Default: the first.
   */
  collection?: string | null;
  /**
   * Default: the first. A new name adds a mode.
   */
  mode?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SetVisibility".
 */
export interface SetVisibility {
  /**
   * @minItems 1
   */
  ids: string[];
  visible: boolean;
  /**
   * Its name, or a width.
   */
  breakpoint?:
    | number
    | string
    | {
        [k: string]: FrameView;
      }
    | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "UndoArgs".
 */
export interface UndoArgs {
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  /**
   * The rev of the write to take back. Default: the newest.
   */
  step?: number | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "UpdateStyles".
 */
export interface UpdateStyles {
  /**
   * @minItems 1
   */
  nodes: NodeStyling[];
  /**
   * Its name, or a width.
   */
  breakpoint?:
    | number
    | string
    | {
        [k: string]: FrameView;
      }
    | null;
}
/**
 * The styles to give one node.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "NodeStyling".
 */
export interface NodeStyling {
  layout?: Layout | null;
  flex?: Flex | null;
  grid?: Grid | null;
  style?: Style | null;
  textStyle?: TextStyle | null;
  clipsContent?: boolean | null;
  variants?: Variant[] | null;
  id: string;
  /**
   * Any CSS, as in {"padding": "8px 16px", "fontSize": 14}.
   */
  css?:
    | (
        | {
            [k: string]: unknown;
          }
        | string
      )
    | null;
}
/**
 * On a box it is inherited by the text inside.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "TextStyle".
 */
export interface TextStyle {
  style?: string | null;
  fontFamily?: string | null;
  fontSize?: number | string | null;
  minFontSize?: number | null;
  fontWeight?: number | string | null;
  italic?: boolean | null;
  /**
   * Up to 4, a multiple of the font size; above, pixels.
   */
  lineHeight?: number | string | null;
  letterSpacing?: number | string | null;
  color?: string | null;
  align?: ("left" | "center" | "right" | "justify" | "start" | "end") | null;
  decoration?: ("none" | "underline" | "line-through" | "overline") | null;
  transform?: ("none" | "uppercase" | "lowercase" | "capitalize") | null;
  whiteSpace?: ("normal" | "nowrap" | "pre" | "pre-wrap" | "pre-line" | "break-spaces") | null;
}
/**
 * CSS that applies in a state or to a pseudo-element (`on`), or under a media condition (`when`).
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Variant".
 */
export interface Variant {
  /**
   * Such as ':hover' or '::before'.
   */
  on?: string | null;
  /**
   * Such as '(max-width: 600px)', measured on the top-level frame.
   */
  when?: string | null;
  css: {
    [k: string]: string;
  };
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "WriteHtml".
 */
export interface WriteHtml {
  html?: string | null;
  /**
   * An .html or .svg file, instead of html.
   */
  path?: string | null;
  /**
   * Such a file's bytes in base64, instead of html.
   */
  data?: string | null;
  mode?: "insert-children" | "replace" | "replace-node";
  /**
   * The box to write into, or the node to replace. Default: the canvas.
   */
  targetId?: string | null;
  index?: number | null;
  x?: number | null;
  y?: number | null;
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  /**
   * Show the markup as a page in a window this wide.
   */
  width?: number | null;
  height?: number | null;
  /**
   * Compile Tailwind classes: v4, unless the page says v3.
   */
  tailwind?: boolean | ("auto" | "v3");
  /**
   * Writing again with this key updates what it wrote, and keeps edits made since.
   */
  key?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "AddAutoLayout".
 */
export interface AddAutoLayout {
  /**
   * @minItems 1
   */
  ids: string[];
  /**
   * Default: whichever fits.
   */
  mode?: ("flex" | "grid") | null;
  /**
   * Its name, or a width.
   */
  breakpoint?:
    | number
    | string
    | {
        [k: string]: FrameView;
      }
    | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "AlignNodes".
 */
export interface AlignNodes {
  /**
   * @minItems 1
   */
  ids: string[];
  align?: ("left" | "center" | "right" | "top" | "middle" | "bottom") | null;
  distribute?: ("horizontal" | "vertical") | null;
  /**
   * Its name, or a width.
   */
  breakpoint?:
    | number
    | string
    | {
        [k: string]: FrameView;
      }
    | null;
}
/**
 * The arguments of `create_file`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "CreateFile".
 */
export interface CreateFile {
  name: string;
}
/**
 * The arguments of `create_image`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "CreateImage".
 */
export interface CreateImage {
  name?: string | null;
  parentId?: string | null;
  index?: number | null;
  layout?: Layout | null;
  style?: Style | null;
  /**
   * Any CSS, as in {"padding": "8px 16px", "fontSize": 14}.
   */
  css?:
    | (
        | {
            [k: string]: unknown;
          }
        | string
      )
    | null;
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  /**
   * asset:<id>, or an http(s) address.
   */
  src: string;
  alt?: string | null;
}
/**
 * The arguments of `create_page`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "CreatePage".
 */
export interface CreatePage {
  name?: string | null;
  index?: number | null;
}
/**
 * The arguments of `create_text`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "CreateText".
 */
export interface CreateText {
  name?: string | null;
  parentId?: string | null;
  index?: number | null;
  layout?: Layout | null;
  style?: Style | null;
  /**
   * Any CSS, as in {"padding": "8px 16px", "fontSize": 14}.
   */
  css?:
    | (
        | {
            [k: string]: unknown;
          }
        | string
      )
    | null;
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  text: string;
  textStyle?: TextStyle | null;
}
/**
 * The arguments of `delete_page`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "DeletePage".
 */
export interface DeletePage {
  /**
   * A page's id or name.
   */
  page: string;
}
/**
 * The arguments of `duplicate_page`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "DuplicatePage".
 */
export interface DuplicatePage {
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  name?: string | null;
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
 * via the `definition` "GroupNodes".
 */
export interface GroupNodes {
  /**
   * @minItems 1
   */
  ids: string[];
  name?: string | null;
  /**
   * Default: whatever keeps the look.
   */
  layoutMode?: ("block" | "flex" | "grid" | "absolute") | "auto" | null;
}
/**
 * The arguments of `insert_starter`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "InsertStarter".
 */
export interface InsertStarter {
  starter: "phone" | "desktop" | "slide" | "social" | "poster";
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
}
/**
 * The arguments of `list_starters`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ListStarters".
 */
export interface ListStarters {
  /**
   * Attach them. A row's `image` is the index of its own.
   */
  pictures?: boolean;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "MeasureElement".
 */
export interface MeasureElement {
  nodeId: string;
  locale?: string | null;
}
/**
 * The arguments of `move_page`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "MovePage".
 */
export interface MovePage {
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  index: number;
}
/**
 * The arguments of `open_document`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "OpenDocumentArgs".
 */
export interface OpenDocumentArgs {
  path: string;
  create?: boolean;
}
/**
 * The arguments of `rename_page`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "RenamePage".
 */
export interface RenamePage {
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  name: string;
}
/**
 * The arguments of `set_viewport`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SetViewport".
 */
export interface SetViewport {
  /**
   * Its id or name. Default: the person's.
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
 * via the `definition` "UngroupNodes".
 */
export interface UngroupNodes {
  /**
   * @minItems 1
   */
  ids: string[];
}
/**
 * The arguments of `update_nodes`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "UpdateNodes".
 */
export interface UpdateNodes {
  /**
   * @minItems 1
   */
  nodes: NodeContent[];
}
/**
 * The tag, attributes, source or runs to give one node.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "NodeContent".
 */
export interface NodeContent {
  id: string;
  tag?: string | null;
  /**
   * Merged; null removes one.
   */
  attrs?: {
    [k: string]: string | null;
  } | null;
  /**
   * An image's source: asset:<id> or an address.
   */
  src?: string | null;
  /**
   * A text node's words with their formatting.
   */
  runs?: Run[] | null;
}
/**
 * A piece of a text node: bare `text`, or an inline element around `text` or further `runs`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Run".
 */
export interface Run {
  text?: string | null;
  tag?: string | null;
  attrs?: {
    [k: string]: string;
  } | null;
  css?: {
    [k: string]: string;
  } | null;
  variants?: Variant[] | null;
  runs?: Run[] | null;
}
/**
 * The arguments of `add_mode`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "AddMode".
 */
export interface AddMode {
  mode: string;
  /**
   * Default: the first.
   */
  collection?: string | null;
}
/**
 * The arguments of `add_prop`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "AddProp".
 */
export interface AddProp {
  /**
   * The main component, or a layer of it.
   */
  nodeId: string;
  name: string;
  type: "choice" | "switch" | "text" | "image" | "swap";
  /**
   * Of a choice. The first is the default.
   */
  options?: string[] | null;
  /**
   * Default: what the bound layer has.
   */
  default?: string | boolean | number | null;
  /**
   * Also bind the layer nodeId to the prop, as bind_prop does.
   */
  bind?: boolean;
}
/**
 * The arguments of `add_starter_kit`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "AddStarterKit".
 */
export interface AddStarterKit {
  /**
   * The brand's colour.
   */
  accent?: string | null;
  /**
   * Also bring back the parts that have been deleted.
   */
  restore?: boolean;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ApplySharedStyle".
 */
export interface ApplySharedStyle {
  /**
   * @minItems 1
   */
  ids: string[];
  /**
   * null detaches, and the nodes keep their look.
   */
  name: string | null;
  /**
   * Default: the kind that has the name; to detach, both.
   */
  kind?: ("text" | "effect") | null;
  /**
   * Only a part of a text: its words, or [start, end] in characters.
   */
  range?: string | number[] | null;
  /**
   * Its name, or a width.
   */
  breakpoint?:
    | number
    | string
    | {
        [k: string]: FrameView;
      }
    | null;
}
/**
 * The arguments of `bind_prop`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "BindProp".
 */
export interface BindProp {
  /**
   * A layer of a main component.
   */
  nodeId: string;
  /**
   * A prop, or a test such as '!badge' or 'tone=alert|warning'. Null unbinds.
   */
  prop: string | null;
  /**
   * text, visible, attrs.NAME, style.fills (its picture) or, on a nested instance, component or props.NAME. Default: the usual one for the prop, or every field when unbinding.
   */
  field?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "BindVariable".
 */
export interface BindVariable {
  /**
   * @minItems 1
   */
  ids: string[];
  field:
    | "fill"
    | "stroke"
    | "textColor"
    | "text"
    | "width"
    | "height"
    | "gap"
    | "padding"
    | "radius"
    | "fontFamily"
    | "fontSize"
    | "lineHeight"
    | "opacity"
    | "visibility";
  /**
   * Its name. null detaches, and the nodes keep their value.
   */
  variable: string | null;
  /**
   * Its name, or a width.
   */
  breakpoint?:
    | number
    | string
    | {
        [k: string]: FrameView;
      }
    | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ConfigureLint".
 */
export interface ConfigureLint {
  /**
   * null restores a default.
   */
  rules?: {
    [k: string]: RuleSettings | "error" | "warning" | "info" | "off" | null;
  } | null;
  /**
   * The nodes on which, and inside which, to `ignore` rules.
   */
  ids?: string[] | null;
  /**
   * Their whole list: rule names, or '*' for all.
   */
  ignore?: string[] | null;
  /**
   * Rules to add to their list.
   */
  alsoIgnore?: string[] | null;
  /**
   * Rules to take off their list.
   */
  stopIgnoring?: string[] | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "RuleSettings".
 */
export interface RuleSettings {
  severity?: ("error" | "warning" | "info" | "off") | null;
  limit?: number | null;
  scale?: number[] | null;
}
/**
 * The arguments of `create_collection`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "CreateCollection".
 */
export interface CreateCollection {
  name: string;
  /**
   * The first is the default.
   *
   * @minItems 1
   * @maxItems 40
   */
  modes: string[];
  /**
   * Refuse a name that is taken.
   */
  mustBeNew?: boolean;
}
/**
 * The arguments of `create_component`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "CreateComponent".
 */
export interface CreateComponent {
  nodeId: string;
  name?: string | null;
  description?: string | null;
}
/**
 * The arguments of `create_instance`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "CreateInstance".
 */
export interface CreateInstance {
  componentId?: string | null;
  /**
   * Instead of componentId. A unique name works too.
   */
  componentKey?: string | null;
  parentId?: string | null;
  index?: number | null;
  x?: number | null;
  y?: number | null;
  name?: string | null;
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  /**
   * Values by name, as set_props takes.
   */
  props?: {
    [k: string]: string | boolean | number | null;
  } | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "CreateSharedStyle".
 */
export interface CreateSharedStyle {
  kind: "text" | "effect";
  name: string;
  /**
   * Default: start from plain values.
   */
  nodeId?: string | null;
  /**
   * Redefine the style that has this name.
   */
  overwrite?: boolean;
  /**
   * Its name, or a width.
   */
  breakpoint?:
    | number
    | string
    | {
        [k: string]: FrameView;
      }
    | null;
}
/**
 * The arguments of `create_variable`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "CreateVariable".
 */
export interface CreateVariable {
  name: string;
  /**
   * As a person types it: 1a6cf0 is a colour.
   */
  value: string | number | boolean;
  /**
   * Default: as the value says.
   */
  type?: ("color" | "number" | "string" | "boolean") | null;
  /**
   * Default: the first.
   */
  collection?: string | null;
  /**
   * The mode that the value is for. The others start with it.
   */
  mode?: string | null;
}
/**
 * The arguments of `delete_collection`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "DeleteCollection".
 */
export interface DeleteCollection {
  name: string;
}
/**
 * Names a mode.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "OfMode".
 */
export interface OfMode {
  mode: string;
  /**
   * Default: the one that has the mode.
   */
  collection?: string | null;
}
/**
 * The arguments of `delete_shared_styles`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "DeleteSharedStyles".
 */
export interface DeleteSharedStyles {
  /**
   * @minItems 1
   */
  names: string[];
  /**
   * Needed only if both kinds have the name.
   */
  kind?: ("text" | "effect") | null;
}
/**
 * The arguments of `delete_variables`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "DeleteVariables".
 */
export interface DeleteVariables {
  /**
   * @minItems 1
   */
  names: string[];
  /**
   * Also when other variables are aliases of them.
   */
  force?: boolean;
}
/**
 * The arguments of `detach_instance`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "DetachInstance".
 */
export interface DetachInstance {
  /**
   * @minItems 1
   */
  ids: string[];
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "OfLibrary".
 */
export interface OfLibrary {
  /**
   * Its name or its id, or the path of its file.
   */
  library: string;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ExportDesignSystem".
 */
export interface ExportDesignSystem {
  /**
   * A .json file for tokens; a folder or a .zip for a package.
   */
  path?: string | null;
  /**
   * false returns the file as base64 `data` instead. For programs.
   */
  save?: boolean;
  overwrite?: boolean;
  /**
   * Default: as the path says.
   */
  format?: ("tokens" | "package") | null;
}
/**
 * The arguments of `extract_components`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ExtractComponents".
 */
export interface ExtractComponents {
  /**
   * A node or a page, for all that repeats in it.
   */
  nodeId?: string | null;
  /**
   * One node, for it and all on its page that are like it.
   */
  like?: string | null;
  /**
   * Exactly these nodes.
   */
  ids?: string[] | null;
  /**
   * With like or ids: the component's name.
   */
  name?: string | null;
  /**
   * With nodeId: how often something must occur.
   */
  minUses?: number;
}
/**
 * The arguments of `extract_shared_styles`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ExtractSharedStyles".
 */
export interface ExtractSharedStyles {
  /**
   * A node or a page.
   */
  nodeId: string;
  /**
   * How many nodes must share their values for a new style.
   */
  minUses?: number;
}
/**
 * The arguments of `extract_variables`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ExtractVariables".
 */
export interface ExtractVariables {
  /**
   * A node or a page.
   */
  nodeId: string;
  /**
   * Names for some literals: {"#1e1e2e": "bg"}.
   */
  names?: {
    [k: string]: string;
  } | null;
  /**
   * Default: 1 for a colour, and 2 for a size.
   */
  minUses?: number | null;
}
/**
 * The arguments of `find_repeats`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "FindRepeats".
 */
export interface FindRepeats {
  /**
   * A node or a page, for all that repeats in it.
   */
  nodeId?: string | null;
  /**
   * One node, for it and all on its page that are like it.
   */
  like?: string | null;
  /**
   * With nodeId: how often something must occur.
   */
  minUses?: number;
  offset?: number;
}
/**
 * The arguments of `get_shared_styles`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GetSharedStyles".
 */
export interface GetSharedStyles {
  kind?: ("text" | "effect") | null;
  /**
   * Give each `css` in the modes that hold at this node.
   */
  nodeId?: string | null;
  /**
   * From continueWith.
   */
  offset?: number;
}
/**
 * The arguments of `get_variables`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GetVariables".
 */
export interface GetVariables {
  collection?: string | null;
  /**
   * Give each `value` as it holds at this node.
   */
  nodeId?: string | null;
  /**
   * From continueWith.
   */
  offset?: number;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ImportDesignSystem".
 */
export interface ImportDesignSystem {
  /**
   * Design tokens, a style sheet, or a folder of them.
   */
  path?: string | null;
  /**
   * Tokens or a style sheet in base64, instead of path.
   */
  data?: string | null;
  /**
   * For the tokens that name none.
   */
  collection?: string | null;
  /**
   * For tokens that have one value, as in a file for each theme.
   */
  mode?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "LinkComponent".
 */
export interface LinkComponent {
  /**
   * A main component, or an instance of one.
   */
  nodeId: string;
  /**
   * The module. A relative one starts from src/. null removes the link.
   */
  importFrom: string | null;
  /**
   * Its export, or default. Default: the component's name.
   */
  name?: string | null;
  /**
   * Their name for each prop or slot. children passes it as content, and null leaves it out.
   */
  props?: {
    [k: string]: string | RenamedChoice | null;
  } | null;
}
/**
 * The team's names for a choice and for its options.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "RenamedChoice".
 */
export interface RenamedChoice {
  name?: string;
  options: {
    [k: string]: string;
  };
}
/**
 * The arguments of `list_lint_ignores`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ListLintIgnores".
 */
export interface ListLintIgnores {
  /**
   * A node or a page. Default: every page.
   */
  nodeId?: string | null;
  /**
   * From continueWith.
   */
  offset?: number;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "PublishLibrary".
 */
export interface PublishLibrary {
  /**
   * Default: the document's.
   */
  name?: string | null;
  /**
   * Default: libraries/NAME.centinalib in the root.
   */
  path?: string | null;
  /**
   * Replace a library that another document published.
   */
  overwrite?: boolean;
}
/**
 * The arguments of `remove_prop`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "RemoveProp".
 */
export interface RemoveProp {
  /**
   * The main component, or a layer of it.
   */
  nodeId: string;
  prop: string;
}
/**
 * The arguments of `rename_collection`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "RenameCollection".
 */
export interface RenameCollection {
  name: string;
  newName: string;
}
/**
 * The arguments of `rename_mode`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "RenameMode".
 */
export interface RenameMode {
  mode: string;
  /**
   * Default: the one that has the mode.
   */
  collection?: string | null;
  newName: string;
}
/**
 * The arguments of `rename_shared_style`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "RenameSharedStyle".
 */
export interface RenameSharedStyle {
  name: string;
  newName: string;
  /**
   * Needed only if both kinds have the name.
   */
  kind?: ("text" | "effect") | null;
}
/**
 * The arguments of `rename_variable`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "RenameVariable".
 */
export interface RenameVariable {
  name: string;
  newName: string;
}
/**
 * The arguments of `reset_instance`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ResetInstance".
 */
export interface ResetInstance {
  /**
   * Instances, or layers in them.
   *
   * @minItems 1
   */
  ids: string[];
  /**
   * Only these, such as 'text' or 'style.fills'.
   */
  fields?: string[] | null;
}
/**
 * The arguments of `reset_option`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ResetOption".
 */
export interface ResetOption {
  /**
   * Mains, or layers in them.
   *
   * @minItems 1
   */
  ids: string[];
  /**
   * The option or combination. Default: the one shown.
   */
  props?: {
    [k: string]: string | boolean | number | null;
  } | null;
  /**
   * Only these, such as 'style.fills'.
   */
  fields?: string[] | null;
  /**
   * false leaves the layers inside them alone.
   */
  deep?: boolean;
}
/**
 * The arguments of `set_props`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SetProps".
 */
export interface SetProps {
  /**
   * @minItems 1
   */
  instances: InstanceProps[];
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "InstanceProps".
 */
export interface InstanceProps {
  id: string;
  /**
   * Values by name; null gives a prop its default again.
   */
  props: {
    [k: string]: string | boolean | number | null;
  };
}
/**
 * The arguments of `set_shared_styles`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SetSharedStyles".
 */
export interface SetSharedStyles {
  text?: {
    [k: string]: TextValues | string;
  } | null;
  effect?: {
    [k: string]: EffectValues | string;
  } | null;
}
/**
 * What a text style leaves out is inherited. A number or the font may be a var(--variable).
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "TextValues".
 */
export interface TextValues {
  fontFamily?: string | null;
  fontSize?: number | string | null;
  fontWeight?: number | string | null;
  italic?: boolean | null;
  lineHeight?: number | string | null;
  letterSpacing?: number | string | null;
  decoration?: ("none" | "underline" | "line-through" | "overline") | null;
  transform?: ("none" | "uppercase" | "lowercase" | "capitalize") | null;
  description?: string | null;
}
/**
 * A length or a colour may be a var(--variable).
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "EffectValues".
 */
export interface EffectValues {
  shadows?: Shadow[] | null;
  blur?: number | string | null;
  backdropBlur?: number | string | null;
  description?: string | null;
}
/**
 * The arguments of `set_slot`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SetSlot".
 */
export interface SetSlot {
  /**
   * A box inside a main component.
   */
  nodeId: string;
  /**
   * Null makes it an ordinary layer again.
   */
  name?: string | null;
}
/**
 * The arguments of `set_variable_mode`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SetVariableMode".
 */
export interface SetVariableMode {
  /**
   * null inherits again.
   */
  mode: string | null;
  /**
   * Default: each that has the mode.
   */
  collection?: string | null;
  /**
   * Default: the whole document.
   */
  nodeId?: string | null;
}
/**
 * The arguments of `show_option`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ShowOption".
 */
export interface ShowOption {
  /**
   * The main component, or a layer of it.
   */
  nodeId: string;
  /**
   * Options by prop. The others show their defaults.
   */
  props?: {
    [k: string]: string | boolean | number | null;
  } | null;
}
/**
 * Names a main component.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "OfMain".
 */
export interface OfMain {
  /**
   * The main component, or a layer of it.
   */
  nodeId: string;
}
/**
 * The arguments of `swap_instance`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SwapInstance".
 */
export interface SwapInstance {
  componentId?: string | null;
  /**
   * Instead of componentId. A unique name works too.
   */
  componentKey?: string | null;
  /**
   * @minItems 1
   */
  ids: string[];
}
/**
 * The arguments of `update_prop`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "UpdateProp".
 */
export interface UpdateProp {
  /**
   * The main component, or a layer of it.
   */
  nodeId: string;
  prop: string;
  /**
   * A new name.
   */
  name?: string | null;
  /**
   * A new position among the props.
   */
  index?: number | null;
  type?: ("choice" | "switch" | "text" | "image" | "swap") | null;
  default?: string | boolean | number | null;
  /**
   * New names by old ones.
   */
  renameOptions?: {
    [k: string]: string;
  } | null;
  /**
   * All the options of a choice, by their new names. Others are removed.
   */
  options?: string[] | null;
}
/**
 * Names a run.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "OneRun".
 */
export interface OneRun {
  /**
   * Its number. Default: the newest.
   */
  run?: number | null;
}
/**
 * The name of a branch.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Named".
 */
export interface Named {
  name: string;
}
/**
 * Names a version.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "OneVersion".
 */
export interface OneVersion {
  /**
   * Its id, or its name for the newest of that name.
   */
  version: number | string;
}
/**
 * The arguments of `diff_branch`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "DiffBranch".
 */
export interface DiffBranch {
  /**
   * Default: the one that you are on.
   */
  name?: string | null;
  /**
   * Attach main as it is, and as the merge would leave it.
   */
  pictures?: boolean;
  /**
   * The side to keep, by each conflict's key.
   */
  choices?: {
    [k: string]: "main" | "branch";
  };
  /**
   * From continueWith.
   */
  offset?: number;
}
/**
 * The arguments of `get_history`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GetHistory".
 */
export interface GetHistory {
  /**
   * Only the steps that changed this node.
   */
  nodeId?: string | null;
  /**
   * Only steps older than this rev.
   */
  before?: number | null;
  limit?: number;
}
/**
 * The arguments of `get_run`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GetRun".
 */
export interface GetRun {
  /**
   * Its number. Default: the newest.
   */
  run?: number | null;
  /**
   * Attach the design before it, and with only its changes.
   */
  pictures?: boolean;
  /**
   * From continueWith.
   */
  offset?: number;
}
/**
 * The arguments of `list_branches`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ListBranches".
 */
export interface ListBranches {
  /**
   * Also list those that were merged or deleted.
   */
  closed?: boolean;
}
/**
 * The arguments of `list_versions`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ListVersions".
 */
export interface ListVersions {
  /**
   * Attach them. A row's `image` is the index of its own.
   */
  thumbnails?: boolean;
  /**
   * List the deleted ones that can be recovered instead.
   */
  deleted?: boolean;
  /**
   * From continueWith.
   */
  offset?: number;
}
/**
 * The arguments of `merge_branch`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "MergeBranch".
 */
export interface MergeBranch {
  /**
   * Default: the one that you are on.
   */
  name?: string | null;
  /**
   * The side to keep, by each conflict's key.
   */
  choices?: {
    [k: string]: "main" | "branch";
  };
  /**
   * From diff_branch. Merge only what that showed.
   */
  fingerprint?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "RedoArgs".
 */
export interface RedoArgs {
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
}
/**
 * The arguments of `restore_branch`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "RestoreBranch".
 */
export interface RestoreBranch {
  /**
   * Its id, or its name for the last that was closed under that name.
   */
  name: string;
}
/**
 * The arguments of `revert_run`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "RevertRun".
 */
export interface RevertRun {
  /**
   * Its number. Default: the newest.
   */
  run?: number | null;
  /**
   * Only these changes, from get_run.
   */
  ids?: string[] | null;
}
/**
 * The arguments of `save_version`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SaveVersion".
 */
export interface SaveVersion {
  name: string;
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
 * via the `definition` "CropImage".
 */
export interface CropImage {
  nodeId: string;
  /**
   * The part to show. Default: what shows now.
   */
  rect?: Crop | null;
  /**
   * Trims that part about its centre to a shape such as '16:9'.
   */
  ratio?: number | string | null;
  /**
   * Show the whole picture, instead of rect.
   */
  reset?: boolean;
  /**
   * The node stays as it is, and the part is scaled to cover it.
   */
  keepSize?: boolean;
  /**
   * Where the part goes, in pixels from the image's present corner.
   */
  box?: Area | null;
  /**
   * Its index. Default: the top picture.
   */
  fill?: number | null;
  /**
   * Its name, or a width.
   */
  breakpoint?:
    | number
    | string
    | {
        [k: string]: FrameView;
      }
    | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ExportCode".
 */
export interface ExportCode {
  /**
   * A folder, or a .zip file. Default: a folder with the node's name.
   */
  path?: string | null;
  /**
   * false returns the file as base64 `data` instead. For programs.
   */
  save?: boolean;
  overwrite?: boolean;
  /**
   * One screen. Give this or ids.
   */
  nodeId?: string | null;
  /**
   * The screens. A page of the canvas stands for its frames.
   */
  ids?: string[] | null;
  framework?: "html" | "react" | "solid" | "vue";
  styling?: "css" | "tailwind";
  typescript?: boolean;
  locale?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ExportPdf".
 */
export interface ExportPdf {
  /**
   * Default: the first node's name.
   */
  path?: string | null;
  /**
   * false returns the file as base64 `data` instead. For programs.
   */
  save?: boolean;
  overwrite?: boolean;
  /**
   * Of a PDF: tall content continues on further pages.
   */
  paginate?: boolean | null;
  /**
   * Of those pages: A4, Letter landscape, 148x210mm…
   */
  paper?: string | null;
  /**
   * One for each page of the PDF. A page of the canvas stands for its frames.
   *
   * @minItems 1
   */
  nodeIds: string[];
  /**
   * What a reader shows as its title. Default: the first node's name.
   */
  title?: string | null;
  locale?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ExportPptx".
 */
export interface ExportPptx {
  /**
   * A .pptx file. Default: the first node's name.
   */
  path?: string | null;
  /**
   * false returns the file as base64 `data` instead. For programs.
   */
  save?: boolean;
  overwrite?: boolean;
  /**
   * A frame for each slide, in order. A page of the canvas stands for its frames.
   *
   * @minItems 1
   */
  ids: string[];
  /**
   * A variable mode to show.
   */
  mode?: string | null;
  locale?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ExportRows".
 */
export interface ExportRows {
  /**
   * The template. A PDF may have several frames, such as a front and a back.
   *
   * @minItems 1
   */
  ids: string[];
  /**
   * out/{Name}.pdf: a file each, named by columns or {row}. all.pdf: one PDF. all.zip/{Name}.png: one zip.
   */
  path: string;
  scale?: number | null;
  quality?: number | null;
  /**
   * Behind a picture. Default: none, or white.
   */
  background?: string | null;
  /**
   * Of a picture. Default: the node alone, with its shadows. box: its box, as it lies on the canvas.
   */
  area?: ("painted" | "box") | null;
  /**
   * A variable mode to show.
   */
  mode?: string | null;
  /**
   * false returns each file as base64 data instead.
   */
  save?: boolean;
  overwrite?: boolean;
  /**
   * Values by layer or prop name. A picture is a file's path, an asset or an address.
   */
  rows?:
    | {
        [k: string]: string | number | boolean | null;
      }[]
    | null;
  /**
   * Instead of rows, a table from list_notebook_data.
   */
  data?: string | null;
  /**
   * Of an .svg.
   */
  outlineText?: boolean | null;
  locale?: string | null;
  /**
   * Of a PDF: tall content continues on further pages.
   */
  paginate?: boolean | null;
  /**
   * Of those pages: A4, Letter landscape, 148x210mm…
   */
  paper?: string | null;
  /**
   * Of code. Default: html, or react for .jsx.
   */
  framework?: ("html" | "react" | "solid" | "vue") | null;
  /**
   * Of a folder of code. Default: css.
   */
  styling?: ("css" | "tailwind") | null;
  /**
   * Of a folder of code.
   */
  typescript?: boolean | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ExportSvg".
 */
export interface ExportSvg {
  nodeId: string;
  /**
   * Default: the node's name.
   */
  path?: string | null;
  /**
   * Draw text as paths, which look the same without its fonts.
   */
  outlineText?: boolean;
  /**
   * A variable mode to show.
   */
  mode?: string | null;
  /**
   * false returns the markup as `svg` instead.
   */
  save?: boolean;
  overwrite?: boolean;
  locale?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GetPageBreaks".
 */
export interface GetPageBreaks {
  nodeId: string;
  /**
   * As in export_pdf.
   */
  paper?: string | null;
  /**
   * From continueWith.
   */
  offset?: number;
  locale?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "InsertIcon".
 */
export interface InsertIcon {
  /**
   * From search_icons.
   */
  name: string;
  parentId?: string | null;
  index?: number | null;
  x?: number | null;
  y?: number | null;
  size?: number;
  /**
   * Default: the colour of the text around it.
   */
  color?: string | null;
  /**
   * On the icon's 24 × 24 grid.
   */
  strokeWidth?: number;
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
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
 * via the `definition` "PackDocument".
 */
export interface PackDocument {
  /**
   * Default: the document's name, as .zip.
   */
  path?: string | null;
  /**
   * false returns the file as base64 `data` instead. For programs.
   */
  save?: boolean;
  overwrite?: boolean;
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
 * via the `definition` "SetPagination".
 */
export interface SetPagination {
  /**
   * @minItems 1
   */
  ids: string[];
  /**
   * Of a frame: it continues on further pages of a PDF.
   */
  paginate?: boolean | null;
  /**
   * Of a frame: A4, Letter landscape, 148x210mm…, or none for its size.
   */
  paper?: string | null;
  /**
   * The layer repeats on each page. auto: if it is a header or a footer by its tag or name.
   */
  running?: ("header" | "footer" | "background") | ("auto" | "none") | null;
  /**
   * Of a running layer. auto: all, unless another of its kind is for the first.
   */
  pages?: ("auto" | "all" | "first" | "rest") | null;
  /**
   * The layer starts a new page.
   */
  breakBefore?: boolean | null;
  /**
   * No page break falls inside the layer.
   */
  keepTogether?: boolean | null;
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
 * via the `definition` "UpdateChart".
 */
export interface UpdateChart {
  nodeId: string;
  /**
   * True takes the design's font and colours, and false the library's. Default: as it is.
   */
  theme?: ChartTheme | boolean | null;
}
/**
 * A chart's look. Each value is a variable's name or CSS. What is left out comes from the design.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ChartTheme".
 */
export interface ChartTheme {
  font?: string | null;
  /**
   * The colour of text, axes and the grid.
   */
  text?: string | null;
  background?: string | null;
  /**
   * For the series, in order. Default: the variables chart-1, chart-2…, or the brand's.
   */
  colors?: string[] | null;
  /**
   * Enlarges text and lines. Default: by the font size around the chart.
   */
  scale?: number | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "WriteFormula".
 */
export interface WriteFormula {
  latex: string;
  /**
   * A formula to change. Default: add one.
   */
  nodeId?: string | null;
  /**
   * False sets it compactly, for a line of text. Default: true.
   */
  display?: boolean | null;
  /**
   * The box to add it to. Default: the canvas.
   */
  parentId?: string | null;
  index?: number | null;
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  x?: number | null;
  y?: number | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "OneAddress".
 */
export interface OneAddress {
  /**
   * HOST:PORT, or a URL.
   */
  address: string;
}
/**
 * The arguments of clear_visual_changes.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ClearVisualChanges".
 */
export interface ClearVisualChanges {
  /**
   * The rev in the text. Default: that of the last read.
   */
  upTo?: number | null;
}
/**
 * The arguments of decide_preview.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "DecidePreview".
 */
export interface DecidePreview {
  /**
   * A preview's, or a request's to discard it.
   */
  id: string;
  decision: "keep" | "discard";
  /**
   * Counted from 1. Default: the one that shows.
   */
  look?: number | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GetBookmarklet".
 */
export interface GetBookmarklet {
  /**
   * Include the link, of some 60,000 characters. Default: not for agents.
   */
  link?: boolean | null;
}
/**
 * The arguments of get_preview.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GetPreview".
 */
export interface GetPreview {
  /**
   * Default: the active one.
   */
  id?: string | null;
}
/**
 * The arguments of get_visual_changes.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GetVisualChanges".
 */
export interface GetVisualChanges {
  /**
   * From continueWith.
   */
  offset?: number;
  /**
   * `anyone` adds agents and cells.
   */
  by?: "person" | "anyone";
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "PastePage".
 */
export interface PastePage {
  /**
   * What the bookmarklet put on the clipboard.
   */
  text?: string | null;
  /**
   * The .centina-page file that it downloaded, instead of text.
   */
  path?: string | null;
  /**
   * Such a file's bytes in base64, instead of text.
   */
  data?: string | null;
  parentId?: string | null;
  index?: number | null;
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  x?: number | null;
  y?: number | null;
}
/**
 * The arguments of place_preview.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "PlacePreview".
 */
export interface PlacePreview {
  /**
   * What it does, for the person.
   */
  instruction: string;
  action: "styles" | "insert" | "update" | "remove";
  /**
   * A node's id, or a selector.
   */
  target?: string | null;
  variations?: Variation[] | null;
  /**
   * For update, it replaces the target.
   */
  html?: string | null;
  /**
   * For insert. Default: main, or else the frame.
   */
  anchor?: string | null;
  position?: ("before" | "after" | "inside-start" | "inside-end") | null;
  styles?:
    | Prop[]
    | (
        | {
            [k: string]: unknown;
          }
        | string
      )
    | null;
  text?: string | null;
}
/**
 * One labelled look of a node.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Variation".
 */
export interface Variation {
  label: string;
  props:
    | Prop[]
    | (
        | {
            [k: string]: unknown;
          }
        | string
      );
}
/**
 * One CSS declaration, perhaps for a state or under a condition.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Prop".
 */
export interface Prop {
  property: string;
  /**
   * As in CSS.
   */
  value: string | number;
  /**
   * Such as ':hover' or '::before'.
   */
  on?: string | null;
  /**
   * Such as '(max-width: 600px)'.
   */
  when?: string | null;
}
/**
 * The arguments of place_variations.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "PlaceVariations".
 */
export interface PlaceVariations {
  requestId: string;
  /**
   * @maxItems 100
   */
  variations: Variation[];
}
/**
 * The arguments of reopen_preview.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ReopenPreview".
 */
export interface ReopenPreview {
  /**
   * Default: the last preview that ended.
   */
  id?: string | null;
}
/**
 * The arguments of request_variations.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "RequestVariations".
 */
export interface RequestVariations {
  nodeId: string;
  count?: number;
  comment?: string;
  /**
   * Send it to the chat's agent, if one is set up.
   */
  startAgent?: boolean;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "TryOnPage".
 */
export interface TryOnPage {
  /**
   * Default: as the frame was captured.
   */
  url?: string;
  width?: number | null;
  height?: number | null;
  /**
   * A selector or words.
   */
  waitFor?: string | null;
  /**
   * Only this element.
   */
  selector?: string | null;
  steps?: Step[] | null;
  colorScheme?: ("light" | "dark") | null;
  /**
   * Only this look of the preview.
   */
  look?: number | null;
  /**
   * Try these together, instead of the preview. Each is as in place_preview.
   */
  edits?: PreviewEdit[] | null;
}
/**
 * One change of the kind that a preview proposes.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "PreviewEdit".
 */
export interface PreviewEdit {
  action?: "insert" | "update" | "remove";
  /**
   * A node's id, or a selector.
   */
  target?: string | null;
  /**
   * For update, it replaces the target.
   */
  html?: string | null;
  /**
   * For insert. Default: main, or else the frame.
   */
  anchor?: string | null;
  position?: ("before" | "after" | "inside-start" | "inside-end") | null;
  styles?:
    | Prop[]
    | (
        | {
            [k: string]: unknown;
          }
        | string
      )
    | null;
  text?: string | null;
}
/**
 * The arguments of `add_slide`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "AddSlide".
 */
export interface AddSlide {
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  title?: string | null;
  /**
   * Title, Section, Content, Columns, Numbers, Quote or Picture.
   */
  layout?: string;
  /**
   * Fills its slots. Columns has slot="right".
   */
  html?: string;
  props?: {
    [k: string]: string | boolean | number;
  };
  /**
   * What the speaker says.
   */
  notes?: string;
  index?: number | null;
}
/**
 * The arguments of `arrange_slides`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ArrangeSlides".
 */
export interface ArrangeSlides {
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  /**
   * Slides to move, in their new order.
   */
  ids?: string[] | null;
  index?: number | null;
}
/**
 * The arguments of `list_slides`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ListSlides".
 */
export interface ListSlides {
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  /**
   * From continueWith.
   */
  offset?: number;
}
/**
 * The arguments of `make_deck`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "MakeDeck".
 */
export interface MakeDeck {
  /**
   * An .ipynb or .md file. Agents may not read those.
   */
  path?: string | null;
  /**
   * Instead of a file.
   */
  markdown?: string | null;
  /**
   * The bytes of the file that `path` names, in base64.
   */
  data?: string | null;
  /**
   * Of the deck's page. Default: the file's, or Slides.
   */
  name?: string | null;
  /**
   * Default: the design's, or studio.
   */
  theme?: ("studio" | "paper" | "night") | null;
  /**
   * Also show the cells' code.
   */
  code?: boolean;
}
/**
 * The arguments of `set_slide_theme`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SetSlideTheme".
 */
export interface SetSlideTheme {
  theme: "studio" | "paper" | "night";
}
/**
 * The arguments of `set_speaker_notes`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SetSpeakerNotes".
 */
export interface SetSpeakerNotes {
  nodeId: string;
  /**
   * What the speaker says.
   */
  text: string;
}
/**
 * The arguments of annotate.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Annotate".
 */
export interface Annotate {
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  /**
   * @maxItems 500
   */
  notes?: Note[];
  /**
   * Lay out all of the page's notes again.
   */
  tidy?: boolean;
  /**
   * Look for names, and tidy, only in this frame.
   */
  frame?: string | null;
}
/**
 * A note to add.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Note".
 */
export interface Note {
  /**
   * An id, or a layer's full name.
   */
  node: string;
  /**
   * The opening line is its title.
   */
  text: string;
  type?: string;
}
/**
 * The arguments of connect_nodes.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ConnectNodes".
 */
export interface ConnectNodes {
  label?: string | null;
  arrow?: "end" | "both" | "none";
  dashed?: boolean;
  color?: string | null;
  fromId: string;
  toId: string;
  /**
   * sketch looks drawn by hand.
   */
  style?: "clean" | "sketch";
}
/**
 * The arguments of create_diagram.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "CreateDiagram".
 */
export interface CreateDiagram {
  /**
   * @minItems 1
   * @maxItems 300
   */
  nodes: DiagramNode[];
  /**
   * @maxItems 600
   */
  edges?: Edge[];
  direction?: "down" | "right" | "up" | "left";
  /**
   * sketch looks drawn by hand.
   */
  style?: "clean" | "sketch";
  name?: string;
  parentId?: string | null;
  x?: number | null;
  y?: number | null;
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
}
/**
 * A box of a diagram.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "DiagramNode".
 */
export interface DiagramNode {
  /**
   * What edges call it.
   */
  id: string;
  /**
   * Default: the id.
   */
  label?: string | null;
  shape?: "box" | "pill" | "ellipse" | "diamond";
  color?: string | null;
}
/**
 * A connector between two boxes of a diagram.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Edge".
 */
export interface Edge {
  label?: string | null;
  arrow?: "end" | "both" | "none";
  dashed?: boolean;
  color?: string | null;
  from: string;
  to: string;
}
/**
 * The arguments of delete_annotation_template.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "DeleteAnnotationTemplate".
 */
export interface DeleteAnnotationTemplate {
  /**
   * Its id or name.
   */
  template: string;
}
/**
 * The arguments of delete_annotations.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "DeleteAnnotations".
 */
export interface DeleteAnnotations {
  /**
   * Ids, or refs such as 'Sign in #3'.
   *
   * @minItems 1
   */
  ids: string[];
}
/**
 * The arguments of get_annotations.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GetAnnotations".
 */
export interface GetAnnotations {
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  /**
   * Only those on this node and in it.
   */
  nodeId?: string | null;
  full?: boolean;
  /**
   * From continueWith.
   */
  offset?: number;
}
/**
 * The arguments of set_annotation_template.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SetAnnotationTemplate".
 */
export interface SetAnnotationTemplate {
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  /**
   * Its id or name.
   */
  template: string;
  scope?: "page" | "project";
}
/**
 * The arguments of update_annotation.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "UpdateAnnotation".
 */
export interface UpdateAnnotation {
  id?: string | null;
  /**
   * Instead of id, as in 'Sign in #3'.
   */
  ref?: string | null;
  text?: string | null;
  type?: string | null;
}
/**
 * The arguments of upsert_annotation_template.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "UpsertAnnotationTemplate".
 */
export interface UpsertAnnotationTemplate {
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  template: Template;
  /**
   * Types to define or restyle.
   */
  categories?: Category[] | null;
  setAs?: ("page" | "project") | null;
}
/**
 * A note template to create or replace.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Template".
 */
export interface Template {
  id?: string | null;
  name: string;
  /**
   * compact shows only titles.
   */
  display?: ("full" | "compact") | null;
  /**
   * @minItems 1
   * @maxItems 20
   */
  categories: Choice[];
}
/**
 * A type of note that a template lists, with guidance on what such a note should say.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Choice".
 */
export interface Choice {
  key: string;
  enabled?: boolean;
  guidance?: string | null;
  /**
   * What such a note should cover.
   */
  fields?: string[] | null;
}
/**
 * A type of note, and how its cards look.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Category".
 */
export interface Category {
  key: string;
  name: string;
  color: string;
  /**
   * A character or an emoji. A longer name is kept, not drawn.
   */
  icon: string;
}
/**
 * The arguments of call_notebook_tool.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "CallFunction".
 */
export interface CallFunction {
  name: string;
  args?: {
    [k: string]: unknown;
  };
}
/**
 * The arguments of list_notebook_data.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ListData".
 */
export interface ListData {
  /**
   * From continueWith.
   */
  offset?: number;
}
/**
 * The arguments of list_notebook_tools.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ListFunctions".
 */
export interface ListFunctions {
  /**
   * From continueWith.
   */
  offset?: number;
}
/**
 * The arguments of place_notebook_data.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "PlaceData".
 */
export interface PlaceData {
  name: string;
  /**
   * The box to put it in. Default: the canvas.
   */
  into?: string | null;
  /**
   * The columns that tell a table's rows apart. Default: its index.
   */
  key?: string[];
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  x?: number | null;
  y?: number | null;
  /**
   * A chart's. Default: that of an empty `into`, or its own.
   */
  width?: number | null;
  height?: number | null;
  /**
   * True gives a chart the design's font and colour variables.
   */
  theme?: ChartTheme | boolean;
  /**
   * Show only these, in order.
   */
  columns?: string[] | null;
  /**
   * Show only the first rows.
   */
  limit?: number | null;
  /**
   * Default: name. Another one makes another copy.
   */
  layerName?: string | null;
}
/**
 * The arguments of add_element.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "AddElement".
 */
export interface AddElement {
  /**
   * The artboard. Default: the active one.
   */
  artboardId?: string | null;
  name?: string | null;
  /**
   * Default: centred. For a gesture, where the finger is; '50%' works.
   */
  x?: number | string | null;
  y?: number | string | null;
  width?: number | null;
  height?: number | null;
  rotation?: number | null;
  opacity?: number | string | null;
  shadow?: boolean | Shadow | null;
  text?: string | null;
  fontFamily?: string | null;
  fontSize?: number | null;
  fontWeight?: number | null;
  italic?: boolean | null;
  lineHeight?: number | string | null;
  letterSpacing?: number | string | null;
  color?: string | null;
  textAlign?: ("left" | "center" | "right" | "start" | "end") | null;
  /**
   * Longer words get a smaller font, not more room.
   */
  shrinkToFit?: boolean | null;
  shape?: ("rectangle" | "ellipse" | "circle" | "line" | "triangle" | "diamond" | "star") | null;
  fill?: string | null;
  fillGradient?: Gradient | null;
  stroke?: string | null;
  strokeWidth?: number | null;
  radius?: number | string | null;
  imageSrc?: string | null;
  fit?: ("cover" | "contain" | "fill") | null;
  alt?: string | null;
  device?: ("phone" | "android" | "tablet" | "laptop" | "watch" | "browser") | null;
  landscape?: boolean | null;
  frameColor?: string | null;
  screenshotSrc?: string | null;
  /**
   * In 3D; a number is y.
   */
  tilt?: number | Tilt | null;
  /**
   * From upload_recording.
   */
  mediaId?: string | null;
  /**
   * Times are milliseconds, or text such as '1.5s'.
   */
  trimStart?: number | string | null;
  trimEnd?: number | string | null;
  muted?: boolean | null;
  /**
   * When a recording or a gesture starts.
   */
  delay?: number | string | null;
  gesture?: ("tap" | "swipe") | null;
  /**
   * Where a swipe ends.
   */
  toX?: number | string | null;
  toY?: number | string | null;
  duration?: number | string | null;
  /**
   * Any CSS, as in {"padding": "8px 16px", "fontSize": 14}.
   */
  css?:
    | (
        | {
            [k: string]: unknown;
          }
        | string
      )
    | null;
  type: "text" | "shape" | "image" | "device" | "video" | "video-device" | "gesture";
  /**
   * A box instead of the board. For a device, its screen.
   */
  parentId?: string | null;
}
/**
 * Give `from` and `to`, or `stops`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Gradient".
 */
export interface Gradient {
  from?: string | null;
  to?: string | null;
  stops?: Stop[] | null;
  /**
   * As in CSS: 180 runs downwards.
   */
  angle?: number | null;
  type?: "linear" | "radial";
}
/**
 * How a device leans in 3D.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Tilt".
 */
export interface Tilt {
  /**
   * Degrees backwards.
   */
  x?: number;
  /**
   * Degrees sideways.
   */
  y?: number;
}
/**
 * The arguments of add_elements.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "AddElements".
 */
export interface AddElements {
  /**
   * The artboard. Default: the active one.
   */
  artboardId?: string | null;
  /**
   * @minItems 1
   * @maxItems 500
   */
  elements: Element[];
}
/**
 * An element to add.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Element".
 */
export interface Element {
  name?: string | null;
  /**
   * Default: centred. For a gesture, where the finger is; '50%' works.
   */
  x?: number | string | null;
  y?: number | string | null;
  width?: number | null;
  height?: number | null;
  rotation?: number | null;
  opacity?: number | string | null;
  shadow?: boolean | Shadow | null;
  text?: string | null;
  fontFamily?: string | null;
  fontSize?: number | null;
  fontWeight?: number | null;
  italic?: boolean | null;
  lineHeight?: number | string | null;
  letterSpacing?: number | string | null;
  color?: string | null;
  textAlign?: ("left" | "center" | "right" | "start" | "end") | null;
  /**
   * Longer words get a smaller font, not more room.
   */
  shrinkToFit?: boolean | null;
  shape?: ("rectangle" | "ellipse" | "circle" | "line" | "triangle" | "diamond" | "star") | null;
  fill?: string | null;
  fillGradient?: Gradient | null;
  stroke?: string | null;
  strokeWidth?: number | null;
  radius?: number | string | null;
  imageSrc?: string | null;
  fit?: ("cover" | "contain" | "fill") | null;
  alt?: string | null;
  device?: ("phone" | "android" | "tablet" | "laptop" | "watch" | "browser") | null;
  landscape?: boolean | null;
  frameColor?: string | null;
  screenshotSrc?: string | null;
  /**
   * In 3D; a number is y.
   */
  tilt?: number | Tilt | null;
  /**
   * From upload_recording.
   */
  mediaId?: string | null;
  /**
   * Times are milliseconds, or text such as '1.5s'.
   */
  trimStart?: number | string | null;
  trimEnd?: number | string | null;
  muted?: boolean | null;
  /**
   * When a recording or a gesture starts.
   */
  delay?: number | string | null;
  gesture?: ("tap" | "swipe") | null;
  /**
   * Where a swipe ends.
   */
  toX?: number | string | null;
  toY?: number | string | null;
  duration?: number | string | null;
  /**
   * Any CSS, as in {"padding": "8px 16px", "fontSize": 14}.
   */
  css?:
    | (
        | {
            [k: string]: unknown;
          }
        | string
      )
    | null;
  type: "text" | "shape" | "image" | "device" | "video" | "video-device" | "gesture";
  /**
   * A box instead of the board. For a device, its screen.
   */
  parentId?: string | null;
}
/**
 * The arguments of add_locales.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "AddLocales".
 */
export interface AddLocales {
  /**
   * @maxItems 200
   */
  locales?: (string | LocaleSettings)[];
  /**
   * The language that the nodes are in. At first, en-US.
   */
  base?: string | null;
}
/**
 * A language with its font and direction.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "LocaleSettings".
 */
export interface LocaleSettings {
  code: string;
  /**
   * Tried first in every text.
   */
  font?: string | null;
  /**
   * Default: the language's own.
   */
  direction?: ("ltr" | "rtl") | null;
  /**
   * false keeps places and rotations when the direction flips.
   */
  mirror?: boolean | null;
}
/**
 * The arguments of apply_template.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ApplyTemplate".
 */
export interface ApplyTemplate {
  headline?: string | null;
  /**
   * Empty hides it.
   */
  subtitle?: string | null;
  screenshotSrc?: string | null;
  /**
   * From list_presets.
   */
  preset?: string | null;
  width?: number | null;
  height?: number | null;
  template: string;
  screens?: Screen[] | null;
  /**
   * Your brand's colour, instead of the template's.
   */
  accent?: string | null;
  /**
   * Default: the one that suits the preset.
   */
  device?: ("phone" | "android" | "tablet" | "laptop" | "watch" | "browser") | null;
  /**
   * Without screens, the board to put it on. Default: the active one.
   */
  artboardId?: string | null;
  /**
   * Take back the styling that was given to the template by hand.
   */
  reset?: boolean;
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
}
/**
 * One artboard of a set, with what fills its template.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Screen".
 */
export interface Screen {
  headline?: string | null;
  /**
   * Empty hides it.
   */
  subtitle?: string | null;
  screenshotSrc?: string | null;
  name?: string | null;
  artboardId?: string | null;
  /**
   * By locale: {headline?, subtitle?, screenshotSrc?}. A new locale is added.
   */
  translations?: {
    [k: string]: Slots;
  } | null;
}
/**
 * What fills a template in one language.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Slots".
 */
export interface Slots {
  headline?: string | null;
  /**
   * Empty hides it.
   */
  subtitle?: string | null;
  screenshotSrc?: string | null;
}
/**
 * The arguments of create_artboard.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "CreateArtboard".
 */
export interface CreateArtboard {
  /**
   * From list_presets.
   */
  preset?: string | null;
  width?: number | null;
  height?: number | null;
  name?: string | null;
  /**
   * CSS as an object or as text, or the fields of update_styles.
   */
  styles?:
    | (
        | {
            [k: string]: unknown;
          }
        | string
      )
    | null;
  index?: number | null;
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
}
/**
 * The arguments of create_project_from_template.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "CreateProject".
 */
export interface CreateProject {
  /**
   * From list_presets.
   */
  preset?: string | null;
  width?: number | null;
  height?: number | null;
  template: string;
  screens?: Screen[] | null;
  /**
   * Your brand's colour, instead of the template's.
   */
  accent?: string | null;
  /**
   * Default: the one that suits the preset.
   */
  device?: ("phone" | "android" | "tablet" | "laptop" | "watch" | "browser") | null;
  /**
   * Of the new document.
   */
  name?: string;
}
/**
 * The arguments of a tool that must be told its artboard.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "NamedBoard".
 */
export interface NamedBoard {
  /**
   * The artboard.
   */
  artboardId: string;
}
/**
 * The arguments of duplicate_artboard.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "DuplicateArtboard".
 */
export interface DuplicateArtboard {
  /**
   * The artboard. Default: the active one.
   */
  artboardId?: string | null;
  name?: string | null;
  /**
   * Default: right after it.
   */
  index?: number | null;
}
/**
 * The arguments of export_all.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ExportAll".
 */
export interface ExportAll {
  /**
   * A folder, or a .zip file.
   */
  dir?: string;
  /**
   * Default: the base and all others.
   */
  locales?: string[] | null;
  scale?: number;
  format?: "png" | "jpg" | "jpeg";
  /**
   * false writes nothing: an agent gets small pictures, and a program a zip as `data`.
   */
  save?: boolean;
  /**
   * Default: every artboard.
   */
  artboardIds?: string[] | null;
  /**
   * Only this page's artboards.
   */
  page?: string | null;
  /**
   * Only artboards of these sizes.
   */
  presets?: string[] | null;
  /**
   * `fastlane`: `dir` is a project's fastlane folder, where deliver and supply find their files. `stores`: LOCALE/ for deliver and android/ for supply. `locales`: LOCALE/NN-board-name.png for all. Default: `stores` if the design has generated sets, else `locales`.
   */
  layout?: ("fastlane" | "stores" | "locales") | null;
  overwrite?: boolean;
}
/**
 * The arguments of export_translations.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ExportTranslations".
 */
export interface ExportTranslations {
  /**
   * A .csv, .xliff or .xlf file. Default: the document's name.
   */
  path?: string | null;
  /**
   * false returns the file as base64 `data` instead. For programs.
   */
  save?: boolean;
  overwrite?: boolean;
  /**
   * Default: by the path, else csv.
   */
  format?: ("csv" | "xliff") | null;
  /**
   * Default: all.
   */
  locales?: string[] | null;
}
/**
 * The arguments of generate_sets.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GenerateSets".
 */
export interface GenerateSets {
  /**
   * The page with the design, or one of its sets. Default: the person's.
   */
  page?: string | null;
  /**
   * From list_presets. Default: the sets that there are.
   */
  presets?: string[] | null;
}
/**
 * The arguments of import_translations.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ImportTranslations".
 */
export interface ImportTranslations {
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
   * What to call data in messages.
   */
  name?: string | null;
  /**
   * Which translations that changed in the design since the export give way to the file's: `conflicts`, which changed in the file too, or `all`.
   */
  replace?: "none" | "conflicts" | "all";
}
/**
 * The arguments of list_artboards.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ListArtboards".
 */
export interface ListArtboards {
  /**
   * Default: every page.
   */
  page?: string | null;
  /**
   * From continueWith.
   */
  offset?: number;
}
/**
 * The arguments of list_sets.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "OnDesign".
 */
export interface OnDesign {
  /**
   * The page with the design, or one of its sets. Default: the person's.
   */
  page?: string | null;
}
/**
 * The arguments of preview_templates.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "PreviewTemplates".
 */
export interface PreviewTemplates {
  /**
   * Show them with this board's size, words and screenshot.
   */
  artboardId?: string | null;
}
/**
 * The arguments of remove_locales.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "RemoveLocales".
 */
export interface RemoveLocales {
  /**
   * @minItems 1
   */
  locales: string[];
}
/**
 * The arguments of reorder_element.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ReorderElement".
 */
export interface ReorderElement {
  id: string;
  to?: ("front" | "back" | "forward" | "backward") | null;
  /**
   * Instead of `to`: 0 is at the back.
   */
  index?: number | null;
}
/**
 * The arguments of resize_artboards.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ResizeArtboards".
 */
export interface ResizeArtboards {
  /**
   * From list_presets.
   */
  preset?: string | null;
  width?: number | null;
  height?: number | null;
  /**
   * Default: all on the page.
   */
  ids?: string[] | null;
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
}
/**
 * The arguments of set_background.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SetBackground".
 */
export interface SetBackground {
  /**
   * The artboard. Default: the active one.
   */
  artboardId?: string | null;
  color?: string | null;
  gradient?: Gradient | null;
  imageSrc?: string | null;
  fit?: ("cover" | "contain" | "fill" | "tile") | null;
}
/**
 * The arguments of set_locale.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SetLocale".
 */
export interface SetLocale {
  /**
   * null for the base language.
   */
  locale: string | null;
}
/**
 * The arguments of set_translations.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SetTranslations".
 */
export interface SetTranslations {
  /**
   * @minItems 1
   * @maxItems 20000
   */
  translations: Translation[];
  /**
   * For those that name none. Default: the one from set_locale.
   */
  locale?: string | null;
}
/**
 * What differs about one node in one locale.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Translation".
 */
export interface Translation {
  id: string;
  locale?: string | null;
  /**
   * null removes the translation.
   */
  text?: string | null;
  /**
   * What you translated, if the node may have changed since.
   */
  baseText?: string | null;
  /**
   * For a device, an image or an image fill.
   */
  screenshotSrc?: string | null;
  fontFamily?: string | null;
  fontSize?: number | null;
  fontWeight?: number | null;
  lineHeight?: number | string | null;
  letterSpacing?: number | string | null;
}
/**
 * The arguments of translate_locales.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "TranslateLocales".
 */
export interface TranslateLocales {
  /**
   * Default: all.
   */
  locales?: string[] | null;
  /**
   * An artboard, any node or a page. Default: every page.
   */
  nodeId?: string | null;
  /**
   * Also those that are up to date.
   */
  all?: boolean;
  /**
   * Have the chat provider translate. Default: if there is one.
   */
  auto?: boolean | null;
  /**
   * Tone or terms, for it.
   */
  instructions?: string | null;
  /**
   * From continueWith.
   */
  offset?: number;
}
/**
 * The arguments of update_artboard.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "UpdateArtboard".
 */
export interface UpdateArtboard {
  /**
   * The artboard. Default: the active one.
   */
  artboardId?: string | null;
  /**
   * From list_presets.
   */
  preset?: string | null;
  width?: number | null;
  height?: number | null;
  name?: string | null;
  index?: number | null;
  /**
   * Milliseconds, or text such as '15s'. null follows the content.
   */
  duration?: number | string | null;
  /**
   * CSS as an object or as text, or the fields of update_styles.
   */
  styles?:
    | (
        | {
            [k: string]: unknown;
          }
        | string
      )
    | null;
}
/**
 * The arguments of update_element.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "UpdateElement".
 */
export interface UpdateElement {
  name?: string | null;
  /**
   * Default: centred. For a gesture, where the finger is; '50%' works.
   */
  x?: number | string | null;
  y?: number | string | null;
  width?: number | null;
  height?: number | null;
  rotation?: number | null;
  opacity?: number | string | null;
  shadow?: boolean | Shadow | null;
  text?: string | null;
  fontFamily?: string | null;
  fontSize?: number | null;
  fontWeight?: number | null;
  italic?: boolean | null;
  lineHeight?: number | string | null;
  letterSpacing?: number | string | null;
  color?: string | null;
  textAlign?: ("left" | "center" | "right" | "start" | "end") | null;
  /**
   * Longer words get a smaller font, not more room.
   */
  shrinkToFit?: boolean | null;
  shape?: ("rectangle" | "ellipse" | "circle" | "line" | "triangle" | "diamond" | "star") | null;
  fill?: string | null;
  fillGradient?: Gradient | null;
  stroke?: string | null;
  strokeWidth?: number | null;
  radius?: number | string | null;
  imageSrc?: string | null;
  fit?: ("cover" | "contain" | "fill") | null;
  alt?: string | null;
  device?: ("phone" | "android" | "tablet" | "laptop" | "watch" | "browser") | null;
  landscape?: boolean | null;
  frameColor?: string | null;
  screenshotSrc?: string | null;
  /**
   * In 3D; a number is y.
   */
  tilt?: number | Tilt | null;
  /**
   * From upload_recording.
   */
  mediaId?: string | null;
  /**
   * Times are milliseconds, or text such as '1.5s'.
   */
  trimStart?: number | string | null;
  trimEnd?: number | string | null;
  muted?: boolean | null;
  /**
   * When a recording or a gesture starts.
   */
  delay?: number | string | null;
  gesture?: ("tap" | "swipe") | null;
  /**
   * Where a swipe ends.
   */
  toX?: number | string | null;
  toY?: number | string | null;
  duration?: number | string | null;
  /**
   * Any CSS, as in {"padding": "8px 16px", "fontSize": 14}.
   */
  css?:
    | (
        | {
            [k: string]: unknown;
          }
        | string
      )
    | null;
  id: string;
}
/**
 * The arguments of update_elements.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "UpdateElements".
 */
export interface UpdateElements {
  /**
   * @minItems 1
   * @maxItems 500
   */
  elements: ElementChange[];
}
/**
 * The fields to change of one element.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ElementChange".
 */
export interface ElementChange {
  name?: string | null;
  /**
   * Default: centred. For a gesture, where the finger is; '50%' works.
   */
  x?: number | string | null;
  y?: number | string | null;
  width?: number | null;
  height?: number | null;
  rotation?: number | null;
  opacity?: number | string | null;
  shadow?: boolean | Shadow | null;
  text?: string | null;
  fontFamily?: string | null;
  fontSize?: number | null;
  fontWeight?: number | null;
  italic?: boolean | null;
  lineHeight?: number | string | null;
  letterSpacing?: number | string | null;
  color?: string | null;
  textAlign?: ("left" | "center" | "right" | "start" | "end") | null;
  /**
   * Longer words get a smaller font, not more room.
   */
  shrinkToFit?: boolean | null;
  shape?: ("rectangle" | "ellipse" | "circle" | "line" | "triangle" | "diamond" | "star") | null;
  fill?: string | null;
  fillGradient?: Gradient | null;
  stroke?: string | null;
  strokeWidth?: number | null;
  radius?: number | string | null;
  imageSrc?: string | null;
  fit?: ("cover" | "contain" | "fill") | null;
  alt?: string | null;
  device?: ("phone" | "android" | "tablet" | "laptop" | "watch" | "browser") | null;
  landscape?: boolean | null;
  frameColor?: string | null;
  screenshotSrc?: string | null;
  /**
   * In 3D; a number is y.
   */
  tilt?: number | Tilt | null;
  /**
   * From upload_recording.
   */
  mediaId?: string | null;
  /**
   * Times are milliseconds, or text such as '1.5s'.
   */
  trimStart?: number | string | null;
  trimEnd?: number | string | null;
  muted?: boolean | null;
  /**
   * When a recording or a gesture starts.
   */
  delay?: number | string | null;
  gesture?: ("tap" | "swipe") | null;
  /**
   * Where a swipe ends.
   */
  toX?: number | string | null;
  toY?: number | string | null;
  duration?: number | string | null;
  /**
   * Any CSS, as in {"padding": "8px 16px", "fontSize": 14}.
   */
  css?:
    | (
        | {
            [k: string]: unknown;
          }
        | string
      )
    | null;
  id: string;
}
/**
 * The arguments of animate_nodes.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "AnimateNodes".
 */
export interface AnimateNodes {
  /**
   * @minItems 1
   */
  nodes: NodeMotion[];
  /**
   * Each node starts so much later than the one before.
   */
  stagger?: number | string | null;
}
/**
 * The motions to give one node.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "NodeMotion".
 */
export interface NodeMotion {
  /**
   * Times are milliseconds, or text such as '1.5s'.
   */
  delay?: number | string | null;
  duration?: number | string | null;
  /**
   * Any CSS easing, or 'spring'.
   */
  easing?: string | null;
  trigger?: ("load" | "view" | "hover" | "press") | null;
  iterations?: number | "infinite" | null;
  direction?: ("normal" | "reverse" | "alternate" | "alternate-reverse") | null;
  id: string;
  enter?:
    | ("fade" | "slide-up" | "slide-down" | "slide-left" | "slide-right" | "zoom" | "pop" | "blur" | "wipe")
    | TimedPreset
    | null;
  exit?:
    | ("fade" | "slide-up" | "slide-down" | "slide-left" | "slide-right" | "zoom" | "pop" | "blur" | "wipe")
    | TimedPreset
    | null;
  /**
   * From set_animations.
   */
  animation?: string | TimedAnimation | null;
}
/**
 * An entrance or an exit with timing of its own.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "TimedPreset".
 */
export interface TimedPreset {
  /**
   * Times are milliseconds, or text such as '1.5s'.
   */
  delay?: number | string | null;
  duration?: number | string | null;
  /**
   * Any CSS easing, or 'spring'.
   */
  easing?: string | null;
  trigger?: ("load" | "view" | "hover" | "press") | null;
  iterations?: number | "infinite" | null;
  direction?: ("normal" | "reverse" | "alternate" | "alternate-reverse") | null;
  name?: ("fade" | "slide-up" | "slide-down" | "slide-left" | "slide-right" | "zoom" | "pop" | "blur" | "wipe") | null;
}
/**
 * A named animation with timing of its own.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "TimedAnimation".
 */
export interface TimedAnimation {
  /**
   * Times are milliseconds, or text such as '1.5s'.
   */
  delay?: number | string | null;
  duration?: number | string | null;
  /**
   * Any CSS easing, or 'spring'.
   */
  easing?: string | null;
  trigger?: ("load" | "view" | "hover" | "press") | null;
  iterations?: number | "infinite" | null;
  direction?: ("normal" | "reverse" | "alternate" | "alternate-reverse") | null;
  name?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ExportVideo".
 */
export interface ExportVideo {
  /**
   * An .mp4, .webm or .gif file. Default: the board's name.
   */
  path?: string | null;
  /**
   * false returns the file as base64 `data` instead. For programs.
   */
  save?: boolean;
  overwrite?: boolean;
  /**
   * An artboard, or any other node. Default: the active artboard.
   */
  artboardId?: string | null;
  /**
   * Default: by the path, else mp4.
   */
  format?: ("mp4" | "webm" | "gif") | null;
  /**
   * Default: 30, and 20 for a GIF.
   */
  fps?: number | null;
  /**
   * Milliseconds, or text such as '15s'. Default: the board's.
   */
  duration?: number | string | null;
  /**
   * Default: 1; a GIF shrinks to 960 px.
   */
  scale?: number | null;
  /**
   * Instead of scale, the size to make, such as ios-preview.
   */
  preset?: string | null;
  locale?: string | null;
}
/**
 * The arguments of set_animations.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SetAnimations".
 */
export interface SetAnimations {
  /**
   * @minItems 1
   * @maxItems 500
   */
  animations: Animation[];
  /**
   * false refuses a name that is taken.
   */
  replace?: boolean;
}
/**
 * Keyframes with their name.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Animation".
 */
export interface Animation {
  name: string;
  /**
   * A list, or an object such as {from: {opacity: 0}, to: {opacity: 1}}. null removes the animation.
   */
  keyframes:
    | Keyframe[]
    | {
        [k: string]: {
          [k: string]: string;
        };
      }
    | null;
}
/**
 * The CSS at one point of an animation.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Keyframe".
 */
export interface Keyframe {
  /**
   * 0 to 1, '50%', 'from' or 'to'.
   */
  at: number | string;
  css: {
    [k: string]: string;
  };
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "CompareWidths".
 */
export interface CompareWidths {
  /**
   * A top-level frame, or a node in it.
   */
  nodeId: string;
  /**
   * Of the frame. Default: one for each breakpoint.
   */
  widths?: number[] | null;
  /**
   * A variable mode to show.
   */
  mode?: string | null;
  locale?: string | null;
}
/**
 * The arguments of `delete_breakpoint`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "DeleteBreakpoint".
 */
export interface DeleteBreakpoint {
  /**
   * A top-level frame, or a node in it.
   */
  nodeId: string;
  breakpoint: string;
}
/**
 * The arguments of `get_breakpoints`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "InFrame".
 */
export interface InFrame {
  /**
   * A top-level frame, or a node in it.
   */
  nodeId: string;
}
/**
 * The arguments of `reset_breakpoint_styles`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ResetBreakpointStyles".
 */
export interface ResetBreakpointStyles {
  /**
   * @minItems 1
   */
  ids: string[];
  breakpoint: string;
  /**
   * As heldBy names them, such as "layout.width". Default: all.
   */
  fields?: string[] | null;
}
/**
 * The arguments of `set_breakpoint`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SetBreakpoint".
 */
export interface SetBreakpoint {
  /**
   * A top-level frame, or a node in it.
   */
  nodeId: string;
  name?: string | null;
  maxWidth?: number | null;
  minWidth?: number | null;
  /**
   * The one to change. Default: add one.
   */
  breakpoint?: string | null;
}
/**
 * The arguments of answer_chat.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "AnswerChat".
 */
export interface AnswerChat {
  entry: number;
  option: string;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "BeginTransaction".
 */
export interface BeginTransaction {
  label?: string | null;
}
/**
 * The arguments of begin_upload.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "BeginUpload".
 */
export interface BeginUpload {
  kind: string;
  name: string;
  bytes: number;
}
/**
 * The arguments of can_draw_chart.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "CanDrawChart".
 */
export interface CanDrawChart {
  library: string;
  version: string;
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
 * via the `definition` "CompareInFull".
 */
export interface CompareInFull {
  nodeId: string;
  /**
   * Or an .html file.
   */
  url: string;
  width?: number | null;
  height?: number | null;
  /**
   * A selector or words.
   */
  waitFor?: string | null;
  /**
   * Only this element.
   */
  selector?: string | null;
  steps?: Step[] | null;
  colorScheme?: ("light" | "dark") | null;
  mode?: string | null;
  /**
   * In px.
   */
  tolerance?: number;
  ignore?: string[] | null;
  picture?: "marked" | "plain" | "none";
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "CopyNodes".
 */
export interface CopyNodes {
  /**
   * @minItems 1
   */
  ids: string[];
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "DownloadPart".
 */
export interface DownloadPart {
  download: string;
  offset: number;
}
/**
 * The arguments of drive_text.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "DriveText".
 */
export interface DriveText {
  nodeId: string;
  text: string;
}
/**
 * The arguments of end_upload.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "EndUpload".
 */
export interface EndUpload {
  upload: string;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ExportSentRows".
 */
export interface ExportSentRows {
  /**
   * The template. A PDF may have several frames, such as a front and a back.
   *
   * @minItems 1
   */
  ids: string[];
  /**
   * out/{Name}.pdf: a file each, named by columns or {row}. all.pdf: one PDF. all.zip/{Name}.png: one zip.
   */
  path: string;
  scale?: number | null;
  quality?: number | null;
  /**
   * Behind a picture. Default: none, or white.
   */
  background?: string | null;
  /**
   * Of a picture. Default: the node alone, with its shadows. box: its box, as it lies on the canvas.
   */
  area?: ("painted" | "box") | null;
  /**
   * A variable mode to show.
   */
  mode?: string | null;
  /**
   * false returns each file as base64 data instead.
   */
  save?: boolean;
  overwrite?: boolean;
  /**
   * A CSV file in base64, or the reference of an upload.
   */
  data: string;
  /**
   * records: an upload with a JSON object on each line.
   */
  kind?: "csv" | "records";
  /**
   * What to call it in messages.
   */
  name?: string;
  encoding?: string | null;
  /**
   * Where the paths of pictures start. Default: the caller's folder.
   */
  folder?: string;
  /**
   * Of an .svg.
   */
  outlineText?: boolean | null;
  locale?: string | null;
  /**
   * Of a PDF: tall content continues on further pages.
   */
  paginate?: boolean | null;
  /**
   * Of those pages: A4, Letter landscape, 148x210mm…
   */
  paper?: string | null;
  /**
   * Of code. Default: html, or react for .jsx.
   */
  framework?: ("html" | "react" | "solid" | "vue") | null;
  /**
   * Of a folder of code. Default: css.
   */
  styling?: ("css" | "tailwind") | null;
  /**
   * Of a folder of code.
   */
  typescript?: boolean | null;
}
/**
 * The arguments of fill_layers.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "FillLayers".
 */
export interface FillLayers {
  nodeId: string;
  values: {
    [k: string]: string;
  };
}
/**
 * The arguments of find_layers.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "FindLayers".
 */
export interface FindLayers {
  nodeId: string;
  names: string[];
}
/**
 * The arguments of finish_notebook_run.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "FinishRun".
 */
export interface FinishRun {
  run: string;
  outcome: Outcome;
}
/**
 * How a run has ended.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Outcome".
 */
export interface Outcome {
  result?: {
    [k: string]: unknown;
  };
  /**
   * The names under which it exposed what it returned.
   */
  data?: string[];
  printed?: string;
  problem?: string | null;
  path?: string;
}
/**
 * The arguments of get_chart_state.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GetChartState".
 */
export interface GetChartState {
  nodeId: string;
}
/**
 * The arguments of `get_component_picture`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GetComponentPicture".
 */
export interface GetComponentPicture {
  componentId: string;
  knownLook?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GetPagePhotographs".
 */
export interface GetPagePhotographs {
  /**
   * The id of the photographs that the caller has.
   */
  known?: string | null;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "GetResource".
 */
export interface GetResource {
  url: string;
}
/**
 * The base of every tool's arguments.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Args".
 */
export interface Args {}
/**
 * The arguments of hold_charts.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "HoldCharts".
 */
export interface HoldCharts {
  /**
   * By digest, whether drawing it runs none of the user's code.
   */
  charts: {
    [k: string]: boolean;
  };
}
/**
 * The arguments of list_nodes.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ListNodes".
 */
export interface ListNodes {
  nodeId?: string | null;
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  depth?: number | null;
  measure?: boolean;
}
/**
 * The arguments of offer_notebook_data.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "OfferData".
 */
export interface OfferData {
  name: string;
  content?: Content | null;
}
/**
 * An object as its kernel has written it out.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Content".
 */
export interface Content {
  kind?: string;
  title?: string;
  html?: string | null;
  table?: Table | null;
  chart?: ChartSource | null;
  latex?: string | null;
  markdown?: string | null;
}
/**
 * A table, column by column.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Table".
 */
export interface Table {
  columns: Column[];
  totalRows: number;
}
/**
 * One column of a table, with its cells as they are shown.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Column".
 */
export interface Column {
  name: string;
  cells: string[];
  identities: string[];
  numeric: boolean;
  index: boolean;
  shown: boolean;
  missing?: number[];
}
/**
 * A chart to place. The host draws it from its `spec`, or else the kernel has made a `drawing`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ChartSource".
 */
export interface ChartSource {
  library: string;
  digest: string;
  size: unknown[] | null;
  spec?: string;
  drawing?: Drawing;
  scales?: boolean;
}
/**
 * A chart as SVG with named layers. `data-role` tells a theme what each part is.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Drawing".
 */
export interface Drawing {
  svg: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  size: unknown[];
  palette: {
    [k: string]: number;
  };
  baked: string[] | null;
  notes: string[];
}
/**
 * The arguments of offer_notebook_tool.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "OfferTool".
 */
export interface OfferTool {
  name: string;
  offer?: Offer | null;
}
/**
 * A function as its kernel describes it. The function itself never leaves the kernel.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "Offer".
 */
export interface Offer {
  name: string;
  description: string;
  inputSchema: {
    [k: string]: unknown;
  };
  seconds: number;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "PasteNodes".
 */
export interface PasteNodes {
  clip: string;
  parentId?: string | null;
  index?: number | null;
  x?: number | null;
  y?: number | null;
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  selection?: string[] | null;
  mode?: "paste" | "over" | "replace";
  /**
   * Top-level nodes that are in view, at another width or place than their own.
   */
  seenElsewhere?: string[] | null;
}
/**
 * The arguments of place_content.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "PlaceContent".
 */
export interface PlaceContent {
  name: string;
  /**
   * The box to put it in. Default: the canvas.
   */
  into?: string | null;
  /**
   * The columns that tell a table's rows apart. Default: its index.
   */
  key?: string[];
  /**
   * Its id or name. Default: the person's.
   */
  page?: string | null;
  x?: number | null;
  y?: number | null;
  /**
   * A chart's. Default: that of an empty `into`, or its own.
   */
  width?: number | null;
  height?: number | null;
  /**
   * True gives a chart the design's font and colour variables.
   */
  theme?: ChartTheme | boolean;
  content: Content;
  tailwind?: boolean | ("auto" | "v3");
  /**
   * Who places it. `name` is then numbered if another cell has it.
   */
  cell?: string | null;
}
/**
 * The arguments of put_chart_drawing.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "PutDrawing".
 */
export interface PutDrawing {
  nodeId: string;
  digest: string;
  drawing: Drawing;
}
/**
 * The arguments of read_recording.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ReadRecording".
 */
export interface ReadRecording {
  src: string;
  offset?: number;
}
/**
 * The arguments of repeat_node.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "RepeatNode".
 */
export interface RepeatNode {
  nodeId: string;
  keys: string[];
  columns: {
    [k: string]: string[];
  };
}
/**
 * The arguments of resolve_node.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ResolveNode".
 */
export interface ResolveNode {
  node: string;
}
/**
 * The arguments of restore_visual_changes.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "RestoreVisualChanges".
 */
export interface RestoreVisualChanges {
  since: number;
}
/**
 * The arguments of send_chat.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "SendChat".
 */
export interface SendChat {
  text: string;
  /**
   * The nodes to attach.
   */
  ids?: string[] | null;
}
/**
 * The arguments of show_look.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "ShowLook".
 */
export interface ShowLook {
  id: string;
  look: number;
}
/**
 * The arguments of start_notebook_run.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "StartRun".
 */
export interface StartRun {
  run: string;
}
/**
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "UnpackDocument".
 */
export interface UnpackDocument {
  /**
   * A zip from pack_document. Give this or data.
   */
  path?: string | null;
  /**
   * Such a zip in base64.
   */
  data?: string | null;
  /**
   * What to call data in messages.
   */
  name?: string;
  /**
   * The document to make. Default: its own name, numbered if that is taken.
   */
  to?: string | null;
  overwrite?: boolean;
}
/**
 * The arguments of upload_part.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "UploadPart".
 */
export interface UploadPart {
  upload: string;
  offset: number;
  data: string;
}
/**
 * The arguments of `yield_document`.
 *
 * This interface was referenced by `ToolArgs`'s JSON-Schema
 * via the `definition` "YieldDocument".
 */
export interface YieldDocument {
  path: string;
}
