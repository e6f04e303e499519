// Written by scripts/generate.py from the tools' result types. Do not edit.
export interface ToolReplies {
  add_guides: AddGuidesReply;
  batch: BatchReply;
  capture_page: CapturePageReply;
  compare_page: ComparePageReply;
  create_box: CreateBoxReply;
  define_component: DefineComponentReply;
  delete_guides: DeleteGuidesReply;
  delete_nodes: DeleteNodesReply;
  duplicate_nodes: DuplicateNodesReply;
  embed_images: EmbedImagesReply;
  export: ExportReply;
  export_png: ExportPngReply;
  find_nodes: FindNodesReply;
  finish_working_on_nodes: FinishWorkingOnNodesReply;
  get_bounds: GetBoundsReply;
  get_canvas_info: GetCanvasInfoReply;
  get_compass_info: GetCompassInfoReply;
  get_component: GetComponentReply;
  get_computed_styles: GetComputedStylesReply;
  get_design_context: GetDesignContextReply;
  get_guides: GetGuidesReply;
  get_node_info: GetNodeInfoReply;
  get_screenshot: GetScreenshotReply;
  get_selection: GetSelectionReply;
  get_tree_summary: GetTreeSummaryReply;
  lint_design: LintDesignReply;
  list_tools: ListToolsReply;
  move_guides: MoveGuidesReply;
  move_nodes: MoveNodesReply;
  ping: PingReply;
  rename_nodes: RenameNodesReply;
  select_nodes: SelectNodesReply;
  set_locked: SetLockedReply;
  set_text_content: SetTextContentReply;
  set_variables: SetVariablesReply;
  set_visibility: SetVisibilityReply;
  undo: UndoReply;
  update_styles: UpdateStylesReply;
  write_html: WriteHtmlReply;
  add_auto_layout: AddAutoLayoutReply;
  align_nodes: AlignNodesReply;
  create_file: CreateFileReply;
  create_image: CreateImageReply;
  create_page: CreatePageReply;
  create_text: CreateTextReply;
  delete_page: DeletePageReply;
  duplicate_page: DuplicatePageReply;
  get_changes: GetChangesReply;
  group_nodes: GroupNodesReply;
  insert_starter: InsertStarterReply;
  list_documents: ListDocumentsReply;
  list_starters: ListStartersReply;
  measure_element: MeasureElementReply;
  move_page: MovePageReply;
  open_document: OpenDocumentReply;
  rename_page: RenamePageReply;
  set_viewport: SetViewportReply;
  ungroup_nodes: UngroupNodesReply;
  update_nodes: UpdateNodesReply;
  add_mode: AddModeReply;
  add_prop: AddPropReply;
  add_starter_kit: AddStarterKitReply;
  apply_shared_style: ApplySharedStyleReply;
  bind_prop: BindPropReply;
  bind_variable: BindVariableReply;
  configure_lint: ConfigureLintReply;
  create_collection: CreateCollectionReply;
  create_component: CreateComponentReply;
  create_instance: CreateInstanceReply;
  create_shared_style: CreateSharedStyleReply;
  create_variable: CreateVariableReply;
  delete_collection: DeleteCollectionReply;
  delete_mode: DeleteModeReply;
  delete_shared_styles: DeleteSharedStylesReply;
  delete_variables: DeleteVariablesReply;
  detach_instance: DetachInstanceReply;
  disable_library: DisableLibraryReply;
  enable_library: EnableLibraryReply;
  export_design_system: ExportDesignSystemReply;
  extract_components: ExtractComponentsReply;
  extract_shared_styles: ExtractSharedStylesReply;
  extract_variables: ExtractVariablesReply;
  find_repeats: FindRepeatsReply;
  get_components: GetComponentsReply;
  get_shared_styles: GetSharedStylesReply;
  get_variables: GetVariablesReply;
  import_design_system: ImportDesignSystemReply;
  link_component: LinkComponentReply;
  list_libraries: ListLibrariesReply;
  list_lint_ignores: ListLintIgnoresReply;
  publish_library: PublishLibraryReply;
  remove_prop: RemovePropReply;
  rename_collection: RenameCollectionReply;
  rename_mode: RenameModeReply;
  rename_shared_style: RenameSharedStyleReply;
  rename_variable: RenameVariableReply;
  reset_instance: ResetInstanceReply;
  reset_option: ResetOptionReply;
  set_props: SetPropsReply;
  set_shared_styles: SetSharedStylesReply;
  set_slot: SetSlotReply;
  set_variable_mode: SetVariableModeReply;
  show_option: ShowOptionReply;
  show_option_grid: ShowOptionGridReply;
  swap_instance: SwapInstanceReply;
  update_library: UpdateLibraryReply;
  update_prop: UpdatePropReply;
  accept_run: AcceptRunReply;
  create_branch: CreateBranchReply;
  delete_branch: DeleteBranchReply;
  delete_version: DeleteVersionReply;
  diff_branch: DiffBranchReply;
  get_history: GetHistoryReply;
  get_run: GetRunReply;
  list_branches: ListBranchesReply;
  list_runs: ListRunsReply;
  list_versions: ListVersionsReply;
  merge_branch: MergeBranchReply;
  recover_version: RecoverVersionReply;
  redo: RedoReply;
  restore_branch: RestoreBranchReply;
  restore_version: RestoreVersionReply;
  revert_run: RevertRunReply;
  save_version: SaveVersionReply;
  switch_branch: SwitchBranchReply;
  add_font: AddFontReply;
  crop_image: CropImageReply;
  export_code: ExportCodeReply;
  export_pdf: ExportPdfReply;
  export_pptx: ExportPptxReply;
  export_rows: ExportRowsReply;
  export_svg: ExportSvgReply;
  get_page_breaks: GetPageBreaksReply;
  insert_icon: InsertIconReply;
  list_assets: ListAssetsReply;
  list_fonts: ListFontsReply;
  pack_document: PackDocumentReply;
  search_icons: SearchIconsReply;
  set_pagination: SetPaginationReply;
  upload_asset: UploadAssetReply;
  update_chart: UpdateChartReply;
  write_formula: WriteFormulaReply;
  allow_address: AllowAddressReply;
  clear_visual_changes: ClearVisualChangesReply;
  decide_preview: DecidePreviewReply;
  get_bookmarklet: GetBookmarkletReply;
  get_preview: GetPreviewReply;
  get_variation_request: GetVariationRequestReply;
  get_visual_changes: GetVisualChangesReply;
  list_allowed_addresses: ListAllowedAddressesReply;
  list_previews: ListPreviewsReply;
  paste_page: PastePageReply;
  place_preview: PlacePreviewReply;
  place_variations: PlaceVariationsReply;
  reopen_preview: ReopenPreviewReply;
  request_variations: RequestVariationsReply;
  revoke_address: RevokeAddressReply;
  try_on_page: TryOnPageReply;
  add_slide: AddSlideReply;
  arrange_slides: ArrangeSlidesReply;
  list_slides: ListSlidesReply;
  make_deck: MakeDeckReply;
  set_slide_theme: SetSlideThemeReply;
  set_speaker_notes: SetSpeakerNotesReply;
  annotate: AnnotateReply;
  connect_nodes: ConnectNodesReply;
  create_diagram: CreateDiagramReply;
  delete_annotation_template: DeleteAnnotationTemplateReply;
  delete_annotations: DeleteAnnotationsReply;
  get_annotation_template: GetAnnotationTemplateReply;
  get_annotations: GetAnnotationsReply;
  set_annotation_template: SetAnnotationTemplateReply;
  update_annotation: UpdateAnnotationReply;
  upsert_annotation_template: UpsertAnnotationTemplateReply;
  call_notebook_tool: CallNotebookToolReply;
  list_notebook_data: ListNotebookDataReply;
  list_notebook_tools: ListNotebookToolsReply;
  place_notebook_data: PlaceNotebookDataReply;
  add_element: AddElementReply;
  add_elements: AddElementsReply;
  add_locales: AddLocalesReply;
  apply_template: ApplyTemplateReply;
  create_artboard: CreateArtboardReply;
  create_project_from_template: CreateProjectFromTemplateReply;
  delete_artboard: DeleteArtboardReply;
  duplicate_artboard: DuplicateArtboardReply;
  export_all: ExportAllReply;
  export_translations: ExportTranslationsReply;
  generate_sets: GenerateSetsReply;
  import_translations: ImportTranslationsReply;
  list_artboards: ListArtboardsReply;
  list_locales: ListLocalesReply;
  list_presets: ListPresetsReply;
  list_sets: ListSetsReply;
  list_templates: ListTemplatesReply;
  open_project: OpenProjectReply;
  preview_templates: PreviewTemplatesReply;
  remove_locales: RemoveLocalesReply;
  reorder_element: ReorderElementReply;
  resize_artboards: ResizeArtboardsReply;
  set_active_artboard: SetActiveArtboardReply;
  set_background: SetBackgroundReply;
  set_locale: SetLocaleReply;
  set_translations: SetTranslationsReply;
  translate_locales: TranslateLocalesReply;
  update_artboard: UpdateArtboardReply;
  update_element: UpdateElementReply;
  update_elements: UpdateElementsReply;
  animate_nodes: AnimateNodesReply;
  export_video: ExportVideoReply;
  list_animations: ListAnimationsReply;
  set_animations: SetAnimationsReply;
  upload_recording: UploadRecordingReply;
  compare_widths: CompareWidthsReply;
  delete_breakpoint: DeleteBreakpointReply;
  get_breakpoints: GetBreakpointsReply;
  reset_breakpoint_styles: ResetBreakpointStylesReply;
  set_breakpoint: SetBreakpointReply;
  answer_chat: AnswerChatReply;
  begin_transaction: BeginTransactionReply;
  begin_upload: BeginUploadReply;
  can_draw_chart: CanDrawChartReply;
  clear_chat: ClearChatReply;
  commit_transaction: CommitTransactionReply;
  compare_page_in_full: ComparePageInFullReply;
  copy_nodes: CopyNodesReply;
  download_part: DownloadPartReply;
  drive_text: DriveTextReply;
  dump_document: DumpDocumentReply;
  end_agent_sessions: EndAgentSessionsReply;
  end_upload: EndUploadReply;
  export_sent_rows: ExportSentRowsReply;
  fill_layers: FillLayersReply;
  find_layers: FindLayersReply;
  finish_notebook_run: FinishNotebookRunReply;
  get_chart_state: GetChartStateReply;
  get_chat: GetChatReply;
  get_component_picture: GetComponentPictureReply;
  get_manual_save: GetManualSaveReply;
  get_markdown_script: GetMarkdownScriptReply;
  get_page_photographs: GetPagePhotographsReply;
  get_resource: GetResourceReply;
  get_still: GetStillReply;
  hold_charts: HoldChartsReply;
  keep_manual_save: KeepManualSaveReply;
  list_export_choices: ListExportChoicesReply;
  list_nodes: ListNodesReply;
  offer_notebook_data: OfferNotebookDataReply;
  offer_notebook_tool: OfferNotebookToolReply;
  paste_nodes: PasteNodesReply;
  place_content: PlaceContentReply;
  plan_content: PlanContentReply;
  put_chart_drawing: PutChartDrawingReply;
  read_recording: ReadRecordingReply;
  repeat_node: RepeatNodeReply;
  resolve_node: ResolveNodeReply;
  restore_chat: RestoreChatReply;
  restore_visual_changes: RestoreVisualChangesReply;
  rollback_transaction: RollbackTransactionReply;
  save_document: SaveDocumentReply;
  send_chat: SendChatReply;
  show_look: ShowLookReply;
  start_notebook_run: StartNotebookRunReply;
  stop_chat: StopChatReply;
  take_waiting_charts: TakeWaitingChartsReply;
  unpack_document: UnpackDocumentReply;
  upload_part: UploadPartReply;
  yield_document: YieldDocumentReply;
}
/** Some guides. */
export type AddGuidesReply = {
  guides: GuideInfo[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The result of each call, in order. */
export type BatchReply = {
  results: unknown[];
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The nodes that a running page became. */
export type CapturePageReply = {
  conflicts?: (RerunConflict | ConflictRow)[];
  conflictCount?: number;
  ids: string[];
  worldRects: (WorldRect | null)[];
  nodes: number;
  named: Record<string, string>;
  moreNamed?: number;
  tailwind?: boolean;
  tailwindVersion?: number;
  warnings: string[];
  notAllowed?: string[];
  fileWarning?: string;
  rev: number;
};
/** Whether a page looks as a node does. The picture has the differences, numbered in their order. */
export type ComparePageReply = {
  matches: boolean;
  differences: Difference[];
  more?: number;
  warnings?: string[];
};
/** A new node, and where it is drawn. `ids` holds the same id, as in every reply that makes nodes. */
export type CreateBoxReply = {
  id: string;
  ids: string[];
  worldRect: WorldRect | null;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A main component. `ids` repeats `id`. */
export type DefineComponentReply = {
  conflicts?: (RerunConflict | ConflictRow)[];
  conflictCount?: number;
  id: string;
  ids: string[];
  tag: string;
  props: Record<string, PropInfo>;
  slots: string[];
  warnings: string[];
  fileWarning?: string;
  rev: number;
};
/** What a tool acted on. */
export type DeleteGuidesReply = {
  ids: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The outermost nodes that were deleted, and how many nodes went in all. */
export type DeleteNodesReply = {
  ids: string[];
  deleted: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The copies. `newIds` repeats `ids`, and `idMap` gives the copy of every node inside too. */
export type DuplicateNodesReply = {
  ids: string[];
  newIds: string[];
  idMap: Record<string, string>;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** What became of each image in some nodes. A list that was cut short comes with its full count. */
export type EmbedImagesReply = {
  embedded: EmbeddedImage[];
  failures: EmbedFailure[];
  alreadyEmbedded: number;
  notFetchable: number;
  documentBytesAdded: number;
  embeddedCount?: number;
  failuresCount?: number;
  truncated?: boolean;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** What `export` made. */
export type ExportReply = {
  path: string;
  url?: string;
  mimeType: string;
  files: ExportOutputFile[];
  fileCount: number;
  warnings: string[];
  fileWarning?: string;
  rev?: number;
};
/** A PNG file with its `path`, or an attached picture. An agent's picture is shrunk as a screenshot is. */
export type ExportPngReply = {
  width: number;
  height: number;
  path?: string;
  url?: string;
  name?: string;
  nodeId?: string;
  note?: string;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The nodes that a search found, page by page and in the order of the layers. */
export type FindNodesReply = {
  truncated?: boolean;
  continueWith?: unknown;
  nodes: FoundNode[];
  warnings?: string[];
};
/** Confirms that the run has ended. */
export type FinishWorkingOnNodesReply = {
  finished: boolean;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** A row for each node, with the columns id, parent, x, y, w, h, absX, absY and clip. */
export type GetBoundsReply = {
  truncated?: boolean;
  continueWith?: unknown;
  columns: string[];
  rows: ([string, string | null, number | null, number | null, number | null, number | null, number | null, number | null, boolean])[];
  warnings?: string[];
};
/** A document, the top-level nodes of its open page, and what the person sees. */
export type GetCanvasInfoReply = {
  fileWarning?: string;
  document: string | null;
  page: string | null;
  pages: NamedPage[];
  nodes: number;
  rev: number;
  branch?: string;
  truncated?: boolean;
  continueWith?: unknown;
  roots: RootNode[];
  viewport: ViewportInfo | null;
  documents: string[];
  hint?: string;
  warnings?: string[];
};
/** The redlines of a subtree. */
export type GetCompassInfoReply = {
  truncated?: boolean;
  continueWith?: unknown;
  nodeId: string;
  worldRect: WorldRect;
  guides: GuideDistances[];
  nodes: NodeRedlines[];
  warnings?: string[];
};
/** A node as code: in `code`, or in the file at `path`. */
export type GetComponentReply = {
  truncated?: boolean;
  continueWith?: unknown;
  framework: "html" | "react" | "solid";
  componentName: string;
  code?: string;
  assets?: string[];
  fonts?: string[];
  hint?: string;
  path?: string;
  url?: string;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The value of each property, by node. */
export type GetComputedStylesReply = {
  truncated?: boolean;
  continueWith?: unknown;
  styles: Record<string, Record<string, string>>;
  warnings?: string[];
};
/** What a design is made of, most used first. `more` counts the rows that were left out of each list. */
export type GetDesignContextReply = {
  nodes: number;
  collections: CollectionRow[];
  variables: VariableUse[];
  textStyles?: StyleUse[];
  effectStyles?: StyleUse[];
  components: ComponentRow[];
  fonts: FontUse[];
  colors: ValueUse[];
  fontSizes: ValueUse[];
  spacing: ValueUse[];
  radii: ValueUse[];
  more?: Record<string, number>;
  warnings?: string[];
};
/** Some guides. */
export type GetGuidesReply = {
  guides: GuideInfo[];
  warnings?: string[];
};
/** Some nodes in full, at a revision. */
export type GetNodeInfoReply = {
  truncated?: boolean;
  continueWith?: unknown;
  rev: number;
  nodes: NodeInfo[];
  warnings?: string[];
};
/** The size of the attached picture. A `note` says when it was shrunk. */
export type GetScreenshotReply = {
  nodeId: string;
  width: number;
  height: number;
  note?: string;
  source?: "tab";
  preview?: string;
  look?: number;
  warnings?: string[];
};
/** The person's selection, and what they see. */
export type GetSelectionReply = {
  truncated?: boolean;
  continueWith?: unknown;
  rev: number;
  nodes: NodeInfo[];
  document: string;
  viewport: ViewportInfo;
  warnings?: string[];
};
export type GetTreeSummaryReply = string;
/** The findings, worst first. */
export type LintDesignReply = {
  truncated?: boolean;
  continueWith?: unknown;
  fixed?: number;
  covered: LintCoverage;
  counts: Record<string, number>;
  findings: LintFinding[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
export type ListToolsReply = ToolMatches | ToolGroups | ToolsOfGroup | ToolDetails;
/** Some guides. */
export type MoveGuidesReply = {
  guides: GuideInfo[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The nodes that a write changed. */
export type MoveNodesReply = {
  nodes: MeasuredNode[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A document with its pages and its number of nodes. `document` and `page` are null when there is none yet. */
export type PingReply = {
  fileWarning?: string;
  document: string | null;
  page: string | null;
  pages: NamedPage[];
  nodes: number;
  rev: number;
  branch?: string;
  warnings?: string[];
};
/** What a tool acted on. */
export type RenameNodesReply = {
  ids: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** What the person now has selected, and what they see. */
export type SelectNodesReply = {
  ids: string[];
  viewport: ViewportInfo;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The nodes that were locked or unlocked. */
export type SetLockedReply = {
  ids: string[];
  locked: boolean;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The nodes that a write changed. */
export type SetTextContentReply = {
  nodes: MeasuredNode[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The first 200 variables that were written, their number, and any new modes. */
export type SetVariablesReply = {
  variables: WrittenVariable[];
  count: number;
  addedModes?: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The nodes that were shown or hidden. */
export type SetVisibilityReply = {
  ids: string[];
  visible: boolean;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The step that was taken back, and who had made it. */
export type UndoReply = {
  conflicts?: ConflictRow[];
  conflictCount?: number;
  undone: string;
  by: string;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The nodes that a write changed. */
export type UpdateStylesReply = {
  nodes: MeasuredNode[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The nodes that some markup became. */
export type WriteHtmlReply = {
  conflicts?: (RerunConflict | ConflictRow)[];
  conflictCount?: number;
  ids: string[];
  worldRects: (WorldRect | null)[];
  nodes: number;
  named: Record<string, string>;
  moreNamed?: number;
  tailwind?: boolean;
  tailwindVersion?: number;
  warnings: string[];
  fileWarning?: string;
  rev: number;
};
/** The nodes that a write changed. */
export type AddAutoLayoutReply = {
  nodes: MeasuredNode[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The nodes that a write changed. */
export type AlignNodesReply = {
  nodes: MeasuredNode[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A new document. */
export type CreateFileReply = {
  path: string;
  url?: string;
  fileId: string;
  rev: number;
  warnings?: string[];
  fileWarning?: string;
};
/** A new node, and where it is drawn. `ids` holds the same id, as in every reply that makes nodes. */
export type CreateImageReply = {
  id: string;
  ids: string[];
  worldRect: WorldRect | null;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A page, and its place in the list of pages. */
export type CreatePageReply = {
  id: string;
  name: string;
  index: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A new node, and where it is drawn. `ids` holds the same id, as in every reply that makes nodes. */
export type CreateTextReply = {
  id: string;
  ids: string[];
  worldRect: WorldRect | null;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A page that was deleted, and how many nodes went with it. */
export type DeletePageReply = {
  id: string;
  deleted: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The copy of a page. */
export type DuplicatePageReply = {
  id: string;
  name: string;
  index: number;
  ids: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** What changed between two revisions. */
export type GetChangesReply = {
  rev: number;
  since: number;
  truncated: boolean;
  changes: PageChanges[];
  warnings?: string[];
};
/** A new node, and where it is drawn. `ids` holds the same id, as in every reply that makes nodes. */
export type GroupNodesReply = {
  id: string;
  ids: string[];
  worldRect: WorldRect | null;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The nodes that some markup became. */
export type InsertStarterReply = {
  conflicts?: (RerunConflict | ConflictRow)[];
  conflictCount?: number;
  ids: string[];
  worldRects: (WorldRect | null)[];
  nodes: number;
  named: Record<string, string>;
  moreNamed?: number;
  tailwind?: boolean;
  tailwindVersion?: number;
  warnings: string[];
  fileWarning?: string;
  rev: number;
};
/** The documents under the server's root. */
export type ListDocumentsReply = {
  truncated?: boolean;
  continueWith?: unknown;
  root: string;
  documents: DocumentRow[];
  warnings?: string[];
};
/** The starters. */
export type ListStartersReply = {
  starters: StarterRow[];
  warnings?: string[];
};
/** A node's box, and the bounds of its glyphs and of its first 200 lines. */
export type MeasureElementReply = {
  id: string;
  worldRect: WorldRect | null;
  ink: WorldRect | null;
  lineCount: number;
  lines: WorldRect[];
  warnings?: string[];
};
/** A page, and its place in the list of pages. */
export type MovePageReply = {
  id: string;
  name: string;
  index: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The document that the caller now works on. */
export type OpenDocumentReply = {
  fileWarning?: string;
  document: string | null;
  page: string | null;
  pages: NamedPage[];
  nodes: number;
  rev: number;
  branch?: string;
  path: string;
  warnings?: string[];
};
/** A page, and its place in the list of pages. */
export type RenamePageReply = {
  id: string;
  name: string;
  index: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** What the person now sees. */
export type SetViewportReply = {
  viewport: ViewportInfo;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The children that were set free. */
export type UngroupNodesReply = {
  ids: string[];
  backgrounds?: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The nodes that a write changed. */
export type UpdateNodesReply = {
  nodes: MeasuredNode[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A collection with its modes. */
export type AddModeReply = {
  name: string;
  modes: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A main component, with its props in order and the names of its slots. */
export type AddPropReply = {
  id: string;
  props: Record<string, PropInfo>;
  slots: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The kit's page, and how to build with the kit. */
export type AddStarterKitReply = {
  guide: string;
  example: string;
  components: Record<string, string>;
  icons: string;
  variables: string;
  styles: string;
  pageId: string | null;
  ids: string[];
  warnings: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The nodes that a write changed. */
export type ApplySharedStyleReply = {
  nodes: MeasuredNode[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A main component, with its props in order and the names of its slots. */
export type BindPropReply = {
  id: string;
  props: Record<string, PropInfo>;
  slots: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The nodes that a write changed. */
export type BindVariableReply = {
  nodes: MeasuredNode[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** Every rule, by its name. */
export type ConfigureLintReply = {
  rules: Record<string, LintRuleInfo>;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A collection with its modes. */
export type CreateCollectionReply = {
  name: string;
  modes: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A node that is now a main component. `ids` and `componentId` repeat `id`. */
export type CreateComponentReply = {
  id: string;
  ids: string[];
  componentId: string;
  componentKey: string;
  name: string;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A new instance. `named` gives the id of each of its layers by name. */
export type CreateInstanceReply = {
  id: string;
  ids: string[];
  worldRect: WorldRect | null;
  props: Record<string, string | boolean>;
  slots: Record<string, string>;
  componentId: string;
  named: Record<string, string>;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A style that was written. `css` is the declaration that applies it. */
export type CreateSharedStyleReply = {
  kind: "text" | "effect";
  name: string;
  css: string;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A variable that was written. `css` is how to use it. */
export type CreateVariableReply = {
  name: string;
  type: "color" | "number" | "string" | "boolean";
  css: string;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The variables that were deleted, and how many nodes and variables now hold a value instead. */
export type DeleteCollectionReply = {
  deleted: string[];
  detached: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A collection with its modes. */
export type DeleteModeReply = {
  name: string;
  modes: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The variables that were deleted, and how many nodes and variables now hold a value instead. */
export type DeleteSharedStylesReply = {
  deleted: string[];
  detached: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The variables that were deleted, and how many nodes and variables now hold a value instead. */
export type DeleteVariablesReply = {
  deleted: string[];
  detached: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** Nodes that were instances, and the new id of each of their layers. */
export type DetachInstanceReply = {
  ids: string[];
  idMap: Record<string, string>;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A library that the document no longer has. */
export type DisableLibraryReply = {
  name: string;
  enabled: false;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The version of a library that the document now has. */
export type EnableLibraryReply = {
  name: string;
  version: number;
  components: number;
  variables: number;
  warnings: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A file of tokens, or a package as a zip or a folder. */
export type ExportDesignSystemReply = {
  path?: string;
  url?: string;
  name?: string;
  mimeType?: string;
  data?: string;
  files?: string[];
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The new components, inner ones first. `ids` has their mains. */
export type ExtractComponentsReply = {
  ids: string[];
  components: ExtractedComponent[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The first 200 styles that the design now uses, and their number. */
export type ExtractSharedStylesReply = {
  styles: ExtractedStyle[];
  count: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The first 200 variables that the design is now bound to, and their number. */
export type ExtractVariablesReply = {
  variables: ExtractedVariable[];
  count: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** What repeats, best first. */
export type FindRepeatsReply = {
  truncated?: boolean;
  continueWith?: unknown;
  repeats: RepeatRow[];
  warnings?: string[];
};
/** The main components, by name. */
export type GetComponentsReply = {
  truncated?: boolean;
  continueWith?: unknown;
  components: ComponentRow[];
  warnings?: string[];
};
/** The shared styles. */
export type GetSharedStylesReply = {
  truncated?: boolean;
  continueWith?: unknown;
  styles: StyleRow[];
  warnings?: string[];
};
/** The collections and their variables. */
export type GetVariablesReply = {
  truncated?: boolean;
  continueWith?: unknown;
  collections: CollectionRow[];
  variables: VariableRow[];
  warnings?: string[];
};
/** What design tokens or a package added to the document. */
export type ImportDesignSystemReply = {
  variables: number;
  styles: number;
  components: ImportedComponent[];
  ids: string[];
  warnings: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A main component, and the link that it now has. */
export type LinkComponentReply = {
  id: string;
  link: CodeLink | null;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The libraries that the document has or could enable. */
export type ListLibrariesReply = {
  libraries: LibraryRow[];
  warnings?: string[];
};
/** What the lint passes over. */
export type ListLintIgnoresReply = {
  truncated?: boolean;
  continueWith?: unknown;
  off: string[];
  ignored: IgnoredRule[];
  warnings?: string[];
};
/** A library, and the file that it was written to. */
export type PublishLibraryReply = {
  name: string;
  version: number;
  components: number;
  variables: number;
  path: string;
  url?: string;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** A main component, with its props in order and the names of its slots. */
export type RemovePropReply = {
  id: string;
  props: Record<string, PropInfo>;
  slots: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The new name, and how many nodes follow it. */
export type RenameCollectionReply = {
  name: string;
  followed: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The new name, and how many nodes follow it. */
export type RenameModeReply = {
  name: string;
  followed: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The new name, and how many nodes follow it. */
export type RenameSharedStyleReply = {
  name: string;
  followed: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A variable's new name, how many nodes follow it, and the CSS that now uses it. */
export type RenameVariableReply = {
  name: string;
  followed: number;
  css: string;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The nodes that were reset, and how many overrides went. */
export type ResetInstanceReply = {
  ids: string[];
  reset: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The layers that were reset, and how many differences went. */
export type ResetOptionReply = {
  ids: string[];
  reset: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The instances, and every value that each has now. */
export type SetPropsReply = {
  ids: string[];
  props: Record<string, Record<string, string | boolean>>;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The first 200 styles that were written, and their number. */
export type SetSharedStylesReply = {
  styles: WrittenStyle[];
  count: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A main component, with its props in order and the names of its slots. */
export type SetSlotReply = {
  id: string;
  props: Record<string, PropInfo>;
  slots: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The mode that now holds for each collection. */
export type SetVariableModeReply = {
  modes: Record<string, string>;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A main component, and the option of each choice and switch that it shows. */
export type ShowOptionReply = {
  id: string;
  props: Record<string, string | boolean>;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A new node, and where it is drawn. `ids` holds the same id, as in every reply that makes nodes. */
export type ShowOptionGridReply = {
  id: string;
  ids: string[];
  worldRect: WorldRect | null;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The nodes that a write changed. */
export type SwapInstanceReply = {
  nodes: MeasuredNode[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The version of a library that the document now has. */
export type UpdateLibraryReply = {
  name: string;
  version: number;
  components: number;
  variables: number;
  warnings: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A main component, with its props in order and the names of its slots. */
export type UpdatePropReply = {
  id: string;
  props: Record<string, PropInfo>;
  slots: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The number of the run that was accepted. */
export type AcceptRunReply = {
  run: number;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The branch that the caller is now on. */
export type CreateBranchReply = {
  branch: string;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The name of the branch that was deleted. */
export type DeleteBranchReply = {
  deleted: string;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The name of the version that was deleted. */
export type DeleteVersionReply = {
  deleted: string;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** What a branch has changed, and where that conflicts with main. */
export type DiffBranchReply = {
  truncated?: boolean;
  continueWith?: unknown;
  branch: string;
  conflicts: MergeConflict[];
  conflictCount: number;
  changes: ChangeRow[];
  fingerprint: string;
  unreviewedRuns: number;
  warnings?: string[];
};
/** Steps of the history, newest first. */
export type GetHistoryReply = {
  truncated?: boolean;
  continueWith?: unknown;
  steps: HistoryStep[];
  warnings?: string[];
};
/** A run with its net changes. */
export type GetRunReply = {
  run: number;
  agent: string;
  time: string;
  steps: number;
  title: string;
  state: "reverted" | "accepted" | "open" | "closed";
  truncated?: boolean;
  continueWith?: unknown;
  changes: ChangeRow[];
  warnings?: string[];
};
/** Every branch, main first, and the caller's own. */
export type ListBranchesReply = {
  current: string;
  branches: BranchRow[];
  closed?: ClosedBranchRow[];
  warnings?: string[];
};
/** The newest runs, newest first. */
export type ListRunsReply = {
  runs: RunRow[];
  warnings?: string[];
};
/** Versions, newest first. */
export type ListVersionsReply = {
  truncated?: boolean;
  continueWith?: unknown;
  versions: VersionRow[];
  warnings?: string[];
};
/** A merge that was made has `branch` and `changed`. One that was not has the open conflicts. */
export type MergeBranchReply = {
  merged: boolean;
  branch?: string;
  changed?: number;
  outdated?: boolean;
  conflicts?: MergeConflict[];
  conflictCount?: number;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** A version that was saved. */
export type RecoverVersionReply = {
  id: number;
  name: string;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The step that was restored, and who had undone it. */
export type RedoReply = {
  conflicts?: ConflictRow[];
  conflictCount?: number;
  redone: string;
  by: string;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The name that the branch has now. It gets a number if another has taken its name. */
export type RestoreBranchReply = {
  restored: string;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The name of the version that was restored, and how many records that changed. */
export type RestoreVersionReply = {
  restored: string;
  changed: number;
  kept?: string;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** A run that was taken back, and how many records that changed. */
export type RevertRunReply = {
  conflicts?: ConflictRow[];
  conflictCount?: number;
  run: number;
  changed: number;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** A version that was saved. */
export type SaveVersionReply = {
  id: number;
  name: string;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The branch that the caller is now on. */
export type SwitchBranchReply = {
  branch: string;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The faces that were added, and the family to name them by. */
export type AddFontReply = {
  family: string;
  faces: FontFace[];
  note?: string;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The part of the picture that shows, and where the node is. */
export type CropImageReply = {
  id: string;
  crop: WorldRect | null;
  worldRect: WorldRect | null;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A folder or a zip of source files. */
export type ExportCodeReply = {
  path?: string;
  url?: string;
  name?: string;
  mimeType?: string;
  data?: string;
  warnings: string[];
  framework: "html" | "react" | "solid" | "vue";
  files: string[];
  fileWarning?: string;
  rev?: number;
};
/** An exported file, and what it could not hold. */
export type ExportPdfReply = {
  path?: string;
  url?: string;
  name?: string;
  mimeType?: string;
  data?: string;
  warnings: string[];
  fileWarning?: string;
  rev?: number;
};
/** An exported file, and what it could not hold. */
export type ExportPptxReply = {
  path?: string;
  url?: string;
  name?: string;
  mimeType?: string;
  data?: string;
  warnings: string[];
  fileWarning?: string;
  rev?: number;
};
/** What was made from the rows. */
export type ExportRowsReply = {
  path: string;
  url?: string;
  download?: string;
  rowCount: number;
  files: string[];
  filled: string[];
  unused: string[];
  warnedRows: number[];
  warnings: string[];
  fileWarning?: string;
  rev?: number;
};
/** An SVG file, or its markup, and what it could not hold as shapes and text. */
export type ExportSvgReply = {
  path?: string;
  url?: string;
  svg?: string;
  width: number;
  height: number;
  warnings: string[];
  fileWarning?: string;
  rev?: number;
};
/** A frame's pages, as `export_pdf` with `paginate` prints them. */
export type GetPageBreaksReply = {
  truncated?: boolean;
  continueWith?: unknown;
  pages: number;
  width: number;
  height: number;
  breaks: PageStart[];
  warnings: string[];
};
/** The node that an icon became. */
export type InsertIconReply = {
  id: string;
  ids: string[];
  name: string;
  worldRect: WorldRect | null;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The files that are kept with the document. */
export type ListAssetsReply = {
  truncated?: boolean;
  continueWith?: unknown;
  assets: AssetRow[];
  warnings?: string[];
};
/** The font families that the document can use. */
export type ListFontsReply = {
  truncated?: boolean;
  continueWith?: unknown;
  fonts: FontFamily[];
  hint?: string;
  warnings?: string[];
};
/** An exported file, and what it could not hold. */
export type PackDocumentReply = {
  path?: string;
  url?: string;
  name?: string;
  mimeType?: string;
  data?: string;
  warnings: string[];
  fileWarning?: string;
  rev?: number;
};
/** The icons that a search found, best first. */
export type SearchIconsReply = {
  truncated?: boolean;
  continueWith?: unknown;
  icons: IconRow[];
  warnings?: string[];
};
/** The nodes that were marked. */
export type SetPaginationReply = {
  ids: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A file that is kept with the document. */
export type UploadAssetReply = {
  src: string;
  name: string;
  mimeType: string;
  bytes: number;
  width?: number;
  height?: number;
  duration?: number;
  hasAudio?: boolean;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The chart, and why it was not drawn again if it was not. */
export type UpdateChartReply = {
  id: string;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The formula's node. */
export type WriteFormulaReply = {
  id: string;
  ids: string[];
  worldRect: WorldRect | null;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The private addresses that running pages may reach. */
export type AllowAddressReply = {
  addresses: string[];
  bySetting: string[];
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The revision up to which the person's edits are no longer listed. */
export type ClearVisualChangesReply = {
  clearedUpTo: number;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The preview and its new state. */
export type DecidePreviewReply = {
  id: string;
  state: "asked" | "active" | "answered" | "kept" | "discarded" | "replaced";
  ids?: string[];
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The bookmarklet, and how to use it. */
export type GetBookmarkletReply = {
  name: string;
  where: string;
  steps: string[];
  link?: string;
  warnings?: string[];
};
/** A preview. With none active, there is only `id`, which is null. */
export type GetPreviewReply = {
  id: string | null;
  state?: "asked" | "active" | "answered" | "kept" | "discarded" | "replaced";
  by?: string;
  instruction?: string;
  action?: string;
  look?: number;
  looks?: PreviewLook[];
  payload?: Record<string, unknown>;
  truncated?: boolean;
  warnings?: string[];
};
/** What the person has asked for. With no open request, there is only `requestId`, which is null. */
export type GetVariationRequestReply = {
  requestId: string | null;
  count?: number;
  comment?: string;
  nodeId?: string;
  tag?: string;
  selector?: string;
  values?: Record<string, string>;
  agent?: string;
  warnings?: string[];
};
export type GetVisualChangesReply = string;
/** The private addresses that running pages may reach. */
export type ListAllowedAddressesReply = {
  addresses: string[];
  bySetting: string[];
  warnings?: string[];
};
/** The previews that have ended, the last one first. */
export type ListPreviewsReply = {
  previews: EarlierPreview[];
  warnings?: string[];
};
/** The nodes that some markup became. */
export type PastePageReply = {
  conflicts?: (RerunConflict | ConflictRow)[];
  conflictCount?: number;
  ids: string[];
  worldRects: (WorldRect | null)[];
  nodes: number;
  named: Record<string, string>;
  moreNamed?: number;
  tailwind?: boolean;
  tailwindVersion?: number;
  warnings: string[];
  fileWarning?: string;
  rev: number;
};
/** The preview that shows now. */
export type PlacePreviewReply = {
  id: string;
  looks: number;
  ids?: string[];
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The preview that shows now. */
export type PlaceVariationsReply = {
  id: string;
  looks: number;
  ids?: string[];
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The preview that shows now, or the request that is open now. */
export type ReopenPreviewReply = {
  id: string;
  state: "asked" | "active" | "answered" | "kept" | "discarded" | "replaced";
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The request that is open now. */
export type RequestVariationsReply = {
  requestId: string;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The private addresses that running pages may reach. */
export type RevokeAddressReply = {
  addresses: string[];
  bySetting: string[];
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** What each picture shows. */
export type TryOnPageReply = {
  url: string;
  pictures: string[];
  preview?: string;
  warnings: string[];
};
/** The new slide. `ids` repeats `id`. */
export type AddSlideReply = {
  id: string;
  ids: string[];
  warnings: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** All of the page's slides, in order. */
export type ArrangeSlidesReply = {
  ids: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A page's slides, in order. */
export type ListSlidesReply = {
  theme: string | null;
  layouts: SlideLayout[];
  truncated?: boolean;
  continueWith?: unknown;
  slides: SlideRow[];
  warnings?: string[];
};
/** The slides, in order, and their page. */
export type MakeDeckReply = {
  conflicts?: (RerunConflict | ConflictRow)[];
  conflictCount?: number;
  ids: string[];
  pageId: string;
  warnings: string[];
  fileWarning?: string;
  rev: number;
};
/** The layouts that the design has now. */
export type SetSlideThemeReply = {
  theme: string | null;
  layouts: SlideLayout[];
  conflicts?: (RerunConflict | ConflictRow)[];
  conflictCount?: number;
  warnings: string[];
  fileWarning?: string;
  rev: number;
};
/** The slide whose notes were set. */
export type SetSpeakerNotesReply = {
  id: string;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The new notes. `ids` has them all, and `notes` the first 200. */
export type AnnotateReply = {
  ids: string[];
  notes: AddedNote[];
  tidied?: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The new connector. */
export type ConnectNodesReply = {
  id: string;
  ids: string[];
  worldRect: WorldRect | null;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The diagram's frame, and what is in it. */
export type CreateDiagramReply = {
  id: string;
  ids: string[];
  named: Record<string, string>;
  connectors: string[];
  worldRect: WorldRect | null;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The note template that was deleted. */
export type DeleteAnnotationTemplateReply = {
  id: string;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The notes that were deleted. */
export type DeleteAnnotationsReply = {
  ids: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The note template that holds on a page, and all that there are. */
export type GetAnnotationTemplateReply = {
  template: NoteTemplateInfo;
  scope: "page" | "project";
  templates: NoteTemplateName[];
  warnings?: string[];
};
/** A page's notes: `columns` and `rows`, or with `full` `annotations`. */
export type GetAnnotationsReply = {
  truncated?: boolean;
  continueWith?: unknown;
  columns?: string[];
  rows?: [number, string, string, string][];
  annotations?: NoteInfo[];
  warnings?: string[];
};
/** A note template, and whether it was chosen for the page or for the whole document. */
export type SetAnnotationTemplateReply = {
  template: NoteTemplateInfo;
  scope: "page" | "project";
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The note that changed. */
export type UpdateAnnotationReply = {
  id: string;
  ref: string;
  title: string;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The note template as it is now. */
export type UpsertAnnotationTemplateReply = {
  id: string;
  template: NoteTemplateInfo;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** What a function returned. A table, a chart or a picture in it is replaced by `{data: NAME}`. */
export type CallNotebookToolReply = {
  result: unknown;
  data?: NotebookDataRow[];
  printed?: string;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** What notebooks offer. If that is nothing, `hint` says what to do. */
export type ListNotebookDataReply = {
  truncated?: boolean;
  continueWith?: unknown;
  data: NotebookDataRow[];
  hint?: string;
  warnings?: string[];
};
/** What notebooks offer. If that is nothing, `hint` says what to do. */
export type ListNotebookToolsReply = {
  truncated?: boolean;
  continueWith?: unknown;
  tools: NotebookFunction[];
  hint?: string;
  warnings?: string[];
};
/** The frame that holds the content. */
export type PlaceNotebookDataReply = {
  conflicts?: (RerunConflict | ConflictRow)[];
  conflictCount?: number;
  id: string;
  ids: string[];
  worldRect: WorldRect | null;
  warnings: string[];
  fileWarning?: string;
  rev: number;
};
/** The new element. */
export type AddElementReply = {
  id: string;
  name: string;
  worldRect: WorldRect | null;
  ids: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The new elements. `ids` has them all, and `elements` as many as fit in the reply. */
export type AddElementsReply = {
  ids: string[];
  elements: ElementRow[];
  truncated?: boolean;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The document's languages, and the one that the caller sees. */
export type AddLocalesReply = {
  base: string;
  strings: number;
  locales: LocaleProgress[];
  current: string;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The artboards that the template is on. `ids` has them all, and `artboards` as many as fit in the reply. */
export type ApplyTemplateReply = {
  template: string;
  ids: string[];
  artboards: TemplatedArtboard[];
  named: Record<string, string>;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The new artboard. */
export type CreateArtboardReply = {
  id: string;
  name: string;
  index: number | null;
  preset: string;
  width: number;
  height: number;
  x: number;
  y: number;
  ids: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The new document, and its artboards. */
export type CreateProjectFromTemplateReply = {
  template: string;
  ids: string[];
  artboards: TemplatedArtboard[];
  named: Record<string, string>;
  fileId: string;
  path: string;
  url?: string;
  rev: number;
  warnings?: string[];
  fileWarning?: string;
};
/** The artboard that was deleted, and those that are left on its page. */
export type DeleteArtboardReply = {
  deleted: string;
  artboards: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The copy of an artboard. */
export type DuplicateArtboardReply = {
  id: string;
  name: string;
  index: number | null;
  preset: string;
  width: number;
  height: number;
  x: number;
  y: number;
  ids: string[];
  idMap: Record<string, string>;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The screenshots. They are in the folder `dir`, or else in one zip file. */
export type ExportAllReply = {
  path?: string;
  url?: string;
  name?: string;
  mimeType?: string;
  data?: string;
  count: number;
  dir?: string;
  warnings: string[];
  files: ExportedScreenshot[];
  truncated?: boolean;
  fileWarning?: string;
  rev?: number;
};
/** The file, and what it holds. */
export type ExportTranslationsReply = {
  path?: string;
  url?: string;
  name?: string;
  mimeType?: string;
  data?: string;
  strings: number;
  locales: string[];
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** All the design's sets. `ids` has the artboards of those that were made or updated. */
export type GenerateSetsReply = {
  source: string;
  sets: SetRow[];
  ids: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** What the file changed, and what is still left to translate. */
export type ImportTranslationsReply = {
  base: string;
  strings: number;
  locales: LocaleProgress[];
  changed: number;
  contested: number;
  outdated: number;
  added: string[];
  warnings: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The artboards, and the one that calls mean when they name none. */
export type ListArtboardsReply = {
  truncated?: boolean;
  continueWith?: unknown;
  active: string | null;
  artboards: ArtboardRow[];
  warnings?: string[];
};
/** The document's languages, and the one that the caller sees. */
export type ListLocalesReply = {
  base: string;
  strings: number;
  locales: LocaleProgress[];
  current: string;
  warnings?: string[];
};
/** Every preset. */
export type ListPresetsReply = {
  presets: PresetRow[];
  warnings?: string[];
};
/** The page that has the design, and its sets. */
export type ListSetsReply = {
  source: string;
  sets: SetRow[];
  warnings?: string[];
};
/** Every template. */
export type ListTemplatesReply = {
  templates: ScreenshotTemplateRow[];
  warnings?: string[];
};
/** The document that the caller now works on. */
export type OpenProjectReply = {
  fileWarning?: string;
  document: string | null;
  page: string | null;
  pages: NamedPage[];
  nodes: number;
  rev: number;
  branch?: string;
  path: string;
  warnings?: string[];
};
/** Every template. */
export type PreviewTemplatesReply = {
  templates: ScreenshotTemplateRow[];
  warnings?: string[];
};
/** The document's languages, and the one that the caller sees. */
export type RemoveLocalesReply = {
  base: string;
  strings: number;
  locales: LocaleProgress[];
  current: string;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The element's place among its siblings. */
export type ReorderElementReply = {
  id: string;
  index: number;
  order: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The artboards that have the size now. */
export type ResizeArtboardsReply = {
  ids: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** An artboard's name, size and place. */
export type SetActiveArtboardReply = {
  id: string;
  name: string;
  index: number | null;
  preset: string;
  width: number;
  height: number;
  x: number;
  y: number;
  warnings?: string[];
};
/** An artboard's new fills, lowest first. */
export type SetBackgroundReply = {
  id: string;
  fills: Record<string, unknown>[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The language that the caller sees now. */
export type SetLocaleReply = {
  locale: string;
  direction: string | null;
  warnings?: string[];
};
/** How many translations were written, and what is still left to translate. */
export type SetTranslationsReply = {
  base: string;
  strings: number;
  locales: LocaleProgress[];
  current: string;
  written: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The strings that are left to translate. */
export type TranslateLocalesReply = {
  truncated?: boolean;
  continueWith?: unknown;
  base: string;
  locales: string[];
  filled: number;
  by?: string;
  guide?: string;
  strings: StringToTranslate[];
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** An artboard's name, size and place. */
export type UpdateArtboardReply = {
  id: string;
  name: string;
  index: number | null;
  preset: string;
  width: number;
  height: number;
  x: number;
  y: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** Where the element is drawn now. */
export type UpdateElementReply = {
  id: string;
  worldRect: WorldRect | null;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The elements that were changed. */
export type UpdateElementsReply = {
  ids: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The nodes, as many as fit in the reply, and the duration of each of their frames. */
export type AnimateNodesReply = {
  durations: Record<string, number>;
  nodes: AnimatedNode[];
  truncated?: boolean;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The video: its `path`, `url` and `bytes`, or with save: false its `name`, `mimeType` and `data`. */
export type ExportVideoReply = {
  path?: string;
  url?: string;
  name?: string;
  mimeType?: string;
  data?: string;
  bytes?: number;
  format: "mp4" | "webm" | "gif";
  fps: number;
  frames: number;
  duration: number;
  width: number;
  height: number;
  warnings: string[];
  fileWarning?: string;
  rev?: number;
};
/** The names of the document's keyframes, and of the presets. */
export type ListAnimationsReply = {
  animations: string[];
  presets: ("fade" | "slide-up" | "slide-down" | "slide-left" | "slide-right" | "zoom" | "pop" | "blur" | "wipe")[];
  warnings?: string[];
};
/** The names of the document's keyframes. */
export type SetAnimationsReply = {
  animations: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A recording that the document keeps. */
export type UploadRecordingReply = {
  mediaId: string;
  src: string;
  name: string;
  mimeType: string;
  bytes: number;
  width: number;
  height: number;
  duration: number;
  hasAudio: boolean;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The size of the attached picture, and what it shows from left to right. */
export type CompareWidthsReply = {
  width: number;
  height: number;
  scale: number;
  shown: ShownWidth[];
  warnings?: string[];
};
/** A frame's breakpoints. Of two that hold, the later wins. `active` is the one at the frame's `width`. */
export type DeleteBreakpointReply = {
  id: string;
  width: number;
  active: string;
  breakpoints: BreakpointInfo[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A frame's breakpoints. Of two that hold, the later wins. `active` is the one at the frame's `width`. */
export type GetBreakpointsReply = {
  id: string;
  width: number;
  active: string;
  breakpoints: BreakpointInfo[];
  warnings?: string[];
};
/** What a tool acted on. */
export type ResetBreakpointStylesReply = {
  ids: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A frame's breakpoints. Of two that hold, the later wins. `active` is the one at the frame's `width`. */
export type SetBreakpointReply = {
  id: string;
  width: number;
  active: string;
  breakpoints: BreakpointInfo[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The agent has the answer. */
export type AnswerChatReply = {
  answered: boolean;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The id by which calls name a transaction. */
export type BeginTransactionReply = {
  transaction: string;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** A transfer that waits for its parts. */
export type BeginUploadReply = {
  upload: string;
  warnings?: string[];
};
/** Whether the host has the library. */
export type CanDrawChartReply = {
  canDraw: boolean;
  warnings?: string[];
};
/** The thread is empty. */
export type ClearChatReply = {
  cleared: boolean;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The result of a tool that has nothing to say. */
export type CommitTransactionReply = {
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** A comparison with what it takes to lay the page's picture over the design. */
export type ComparePageInFullReply = {
  matches: boolean;
  differences: Difference[];
  more?: number;
  warnings?: string[];
  rootId: string;
  width: number;
  height: number;
  areas: WorldRect[][];
  names: string[];
};
/** Nodes as text for the clipboard. */
export type CopyNodesReply = {
  clip: string;
  warnings?: string[];
};
/** A part of a file, in base64, and the size of the whole. */
export type DownloadPartReply = {
  data: string;
  bytes: number;
  warnings?: string[];
};
/** What the values replaced that was done by hand. */
export type DriveTextReply = {
  conflicts?: (RerunConflict | ConflictRow)[];
  conflictCount?: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
};
/** Every record by its id, at a revision. */
export type DumpDocumentReply = {
  records: Record<string, Record<string, unknown>>;
  rev: number;
  warnings?: string[];
};
/** The names of the agents that were stopped. */
export type EndAgentSessionsReply = {
  ended: string[];
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The result of a tool that has nothing to say. */
export type EndUploadReply = {
  warnings?: string[];
};
/** What was made from the rows. */
export type ExportSentRowsReply = {
  path: string;
  url?: string;
  download?: string;
  rowCount: number;
  files: string[];
  filled: string[];
  unused: string[];
  warnedRows: number[];
  warnings: string[];
  fileWarning?: string;
  rev?: number;
};
/** What the values replaced that was done by hand. */
export type FillLayersReply = {
  conflicts?: (RerunConflict | ConflictRow)[];
  conflictCount?: number;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
};
/** The names that a layer has. */
export type FindLayersReply = {
  names: string[];
  warnings?: string[];
};
/** There is nothing to report. */
export type FinishNotebookRunReply = {
  warnings?: string[];
};
/** What the inspector says of a chart. */
export type GetChartStateReply = {
  isThemed: boolean;
  state: "current" | "outdated" | "waiting" | "needs-cell" | "detached" | "scaled";
  warnings?: string[];
};
/** The document's thread. */
export type GetChatReply = {
  busy: boolean;
  entries: ChatEntry[];
  agent?: string;
  setup?: string;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** `look` changes whenever the picture would. `width` and `height` are those of an instance. */
export type GetComponentPictureReply = {
  look: string;
  width?: number;
  height?: number;
  onDark?: boolean;
  warnings?: string[];
};
/** The last manual save on the caller's branch, if there has been one. */
export type GetManualSaveReply = {
  version?: ManualSaveVersion;
  warnings?: string[];
};
/** A JavaScript module. */
export type GetMarkdownScriptReply = {
  script: string;
  warnings?: string[];
};
/** Whether the active preview can be tried on a page, and its photographs. */
export type GetPagePhotographsReply = {
  url: string | null;
  id: string | null;
  looks: number[];
  warnings?: string[];
};
/** A file for a view to paint with. */
export type GetResourceReply = {
  mimeType: string;
  data: string;
  warnings?: string[];
};
/** The picture comes as an image beside the result. An empty page has none. */
export type GetStillReply = {
  warnings?: string[];
};
/** There is nothing to report. */
export type HoldChartsReply = {
  warnings?: string[];
};
/** The result of a tool that has nothing to say. */
export type KeepManualSaveReply = {
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** What the editor offers to export. */
export type ListExportChoicesReply = {
  choices: ExportChoice[];
  warnings?: string[];
};
/** Nodes of one page, in document order. */
export type ListNodesReply = {
  page: string;
  nodes: CanvasNodeRow[];
  warnings?: string[];
};
/** There is nothing to report. */
export type OfferNotebookDataReply = {
  warnings?: string[];
};
/** There is nothing to report. */
export type OfferNotebookToolReply = {
  warnings?: string[];
};
/** The top nodes that a paste added. */
export type PasteNodesReply = {
  ids: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** The frame that holds the content. */
export type PlaceContentReply = {
  conflicts?: (RerunConflict | ConflictRow)[];
  conflictCount?: number;
  id: string;
  ids: string[];
  worldRect: WorldRect | null;
  warnings: string[];
  fileWarning?: string;
  rev: number;
};
/** How to draw the chart. */
export type PlanContentReply = {
  look: Look;
  warnings?: string[];
};
/** The chart, and why it was not drawn again if it was not. */
export type PutChartDrawingReply = {
  id: string;
  warnings?: string[];
  fileWarning?: string;
  rev: number;
  conflicts?: ConflictRow[];
  conflictCount?: number;
};
/** A part of a recording's file. */
export type ReadRecordingReply = {
  mimeType: string;
  data: string;
  isLast: boolean;
  warnings?: string[];
};
/** The copies, in the order of their keys. */
export type RepeatNodeReply = {
  conflicts?: (RerunConflict | ConflictRow)[];
  conflictCount?: number;
  ids: string[];
  warnings?: string[];
  fileWarning?: string;
  rev: number;
};
/** The node that was meant. */
export type ResolveNodeReply = {
  id: string;
  warnings?: string[];
};
/** The thread has its earlier entries again. */
export type RestoreChatReply = {
  restored: boolean;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The revision up to which the person's edits are no longer listed. */
export type RestoreVisualChangesReply = {
  clearedUpTo: number;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The result of a tool that has nothing to say. */
export type RollbackTransactionReply = {
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** A file that a tool wrote. */
export type SaveDocumentReply = {
  path: string;
  url?: string;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The turn has started. */
export type SendChatReply = {
  sent: boolean;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** There is nothing to report. */
export type ShowLookReply = {
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** Whether its caller still waits for the run. */
export type StartNotebookRunReply = {
  wanted: boolean;
  warnings?: string[];
};
/** The turn has ended. */
export type StopChatReply = {
  stopped: boolean;
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** The charts that wait for the caller. */
export type TakeWaitingChartsReply = {
  charts: WaitingChart[];
  warnings?: string[];
};
/** The document that a zip became. */
export type UnpackDocumentReply = {
  path: string;
  url?: string;
  warnings: string[];
  fileWarning?: string;
  rev?: number;
};
/** The result of a tool that has nothing to say. */
export type UploadPartReply = {
  warnings?: string[];
};
/** The result of a tool that has nothing to say. */
export type YieldDocumentReply = {
  warnings?: string[];
  fileWarning?: string;
  rev?: number;
};
/** A new note. */
export type AddedNote = {
  id: string;
  ref: string;
  number: number;
};
/** How one axis of a free node follows its parent. */
export type Anchor = {
  mode: "left" | "right" | "top" | "bottom" | "both" | "center" | "scale";
  inset?: number | string | null;
  endInset?: number | string | null;
  offset?: number | null;
  pct?: number | null;
};
/** The motions that a node has now. */
export type AnimatedNode = {
  id: string;
  animation?: MotionInfo;
  enter?: MotionInfo;
  exit?: MotionInfo;
  droppedCss?: string[];
};
/** The style that a node uses, and the values that the node sets itself. */
export type AppliedStyle = {
  name: string;
  overridden: string[];
};
/** The template on an artboard, and what it was laid out for. */
export type AppliedTemplate = {
  id: string;
  accent: string;
  size: number[];
  index?: number;
};
/** A child of an artboard. */
export type ArtboardElement = {
  id: string;
  name: string;
};
/** An artboard with its first elements. */
export type ArtboardRow = {
  id: string;
  name: string;
  index: number | null;
  preset: string;
  width: number;
  height: number;
  x: number;
  y: number;
  page: string;
  duration: number;
  template?: string;
  elements: ArtboardElement[];
};
/** A stored file, and how often the design uses it. */
export type AssetRow = {
  src: string;
  name: string;
  mimeType: string;
  bytes: number;
  width?: number;
  height?: number;
  duration?: number;
  hasAudio?: boolean;
  uses: number;
};
/** The stroke of all four sides, and each side's own where it differs. */
export type Border = {
  width?: number | string | null;
  style?: "solid" | "dashed" | "dotted" | "double" | "groove" | "ridge" | "inset" | "outset" | "none" | null;
  color?: string | null;
  top?: Stroke | null;
  right?: Stroke | null;
  bottom?: Stroke | null;
  left?: Stroke | null;
};
/** A branch, with the agents on it. Main has no author and no time. */
export type BranchRow = {
  name: string;
  by?: string;
  time?: string;
  agents: string[];
};
/** A breakpoint. `width` is one at which it is active, and `nodes` counts those that have styles for it. */
export type BreakpointInfo = {
  name: string;
  when: string;
  minWidth?: number;
  maxWidth?: number;
  width: number;
  nodes: number;
};
/** A node. With `measure`, one that is drawn also has its rectangle on the page. */
export type CanvasNodeRow = {
  id: string;
  parent: string | null;
  depth: number;
  name: string | null;
  type: string;
  tag: string | null;
  text: string | null;
  visible: boolean;
  locked: boolean;
  x?: number;
  y?: number;
  width?: number;
  height?: number;
};
export type CaptureFields = {
  request?: Record<string, unknown>;
};
/** A record that changed, and how. */
export type ChangeName = {
  id: string;
  name: string;
  action: "created" | "changed" | "deleted";
};
/** A change in full. A subtree that came or went is one change, and `count` is its size. */
export type ChangeRow = {
  id: string;
  name: string;
  action: "created" | "changed" | "deleted";
  kind: string;
  count?: number;
  fields?: Record<string, FieldChange>;
  standing: boolean;
  revertible?: boolean;
};
/** One item of a thread: a message, a tool call, a permission request, a notice or an error. */
export type ChatEntry = {
  id: number;
  role: "person" | "agent" | "tool" | "permission" | "notice" | "error";
  text: string;
  status?: "open" | "done" | "failed" | "stopped";
  detail?: string;
  problem?: string;
  nodes?: string[];
  options?: ChatOption[];
  answer?: string;
};
/** One answer to a permission request. */
export type ChatOption = {
  id: string;
  name: string;
  kind: string;
};
/** The part of a recording that plays, and when. */
export type Clip = {
  start: number;
  end: number;
  delay?: number;
  muted?: boolean;
};
/** A branch that was merged or deleted, and who did that when. */
export type ClosedBranchRow = {
  id: string;
  name: string;
  ending: "merged" | "deleted";
  by: string;
  time: string;
};
/** Where the team's own component is, and what it calls things. */
export type CodeLink = {
  importFrom: string;
  name?: string;
  props?: Record<string, string | RenamedChoice>;
};
/** A collection with its modes, and the one that holds. */
export type CollectionRow = {
  name: string;
  modes: string[];
  mode: string;
};
/** A main component, which is on a `page` of the document or in a `library`. */
export type ComponentRow = {
  id: string;
  componentKey: string;
  name: string;
  instances: number;
  library?: string;
  page?: string;
  description?: string;
  tag: string;
  props: Record<string, PropInfo>;
  slots: string[];
};
/** A part of a change that was left out. */
export type ConflictRow = {
  id: string;
  field?: string;
  reason: string;
  current?: unknown;
};
export type ConnectorFields = {
  from?: string;
  to?: string;
  style?: string;
  arrow?: string;
  ends?: number[];
};
export type Constraints = {
  h?: Anchor | null;
  v?: Anchor | null;
};
export type Corners = {
  topLeft?: number | string | null;
  topRight?: number | string | null;
  bottomRight?: number | string | null;
  bottomLeft?: number | string | null;
};
/** A part of a picture, in shares of the whole from 0 to 1. */
export type Crop = {
  x: number;
  y: number;
  width: number;
  height: number;
};
/** A rule that styles an element. */
export type CssRule = {
  selector: string;
  source?: string;
  sets: string[];
  on?: string;
  when?: string;
  others?: number;
  utility?: string;
};
/** A breakpoint that a frame has, whether or not a layer uses it. */
export type DeclaredBreakpoint = {
  name: string;
  when: string;
};
/** One way in which the page differs from the design. */
export type Difference = {
  nodeId: string;
  selector: string;
  source?: string;
  property: string;
  design: string;
  page: string;
  count?: number;
  moved?: number;
};
/** A document on disk, and who has it open. */
export type DocumentRow = {
  path: string;
  modified: string;
  open: boolean;
  current: boolean;
  views: number;
  notebooks: string[];
};
/** A preview that has ended. One with no looks is a request for variations. */
export type EarlierPreview = {
  id: string;
  title: string;
  by: string;
  state: "asked" | "active" | "answered" | "kept" | "discarded" | "replaced";
  looks: number;
};
/** An element, and where it is drawn. */
export type ElementRow = {
  id: string;
  name: string;
  worldRect: WorldRect | null;
};
/** An image that could not be downloaded, and why. */
export type EmbedFailure = {
  url: string;
  occurrences: number;
  error: string;
};
/** An image that was downloaded and stored. */
export type EmbeddedImage = {
  url: string;
  occurrences: number;
  src: string;
  mimeType: string;
  bytes: number;
};
/** One entry of the editor's Export menu. */
export type ExportChoice = {
  label: string;
  suffix: string;
  args: Record<string, string>;
  takesScale: boolean;
  joinsNodes: boolean;
  options: string[];
};
/** One file of an export. */
export type ExportOutputFile = {
  path: string;
  url?: string;
  width?: number;
  height?: number;
  data?: string;
};
/** One artboard in one locale. It has a `path` if it was written to a folder. */
export type ExportedScreenshot = {
  name: string;
  artboardId: string;
  locale: string;
  width: number;
  height: number;
  path?: string;
  url?: string;
};
/** A new main, with the type of each prop. `instances` counts the nodes that became instances of it. */
export type ExtractedComponent = {
  id: string;
  name: string;
  tag: string;
  instances: number;
  props: Record<string, string>;
  slots: string[];
};
/** A style that some layers now use. `created` is false for one that existed. */
export type ExtractedStyle = {
  kind: "text" | "effect";
  name: string;
  uses: number;
  created: boolean;
};
/** A variable that now stands for a value. `created` is false for one that existed. */
export type ExtractedVariable = {
  name: string;
  value: string | number;
  uses: number;
  created: boolean;
};
/** A field's value before and after. A long value is shortened. */
export type FieldChange = {
  before: unknown;
  after: unknown;
};
/** One layer of paint. The first of `fills` is at the bottom. */
export type Fill = {
  type: "solid" | "linear" | "radial" | "image";
  color?: string | null;
  stops?: Stop[] | null;
  angle?: number | null;
  shape?: string | null;
  src?: string | null;
  fit?: "cover" | "contain" | "fill" | "tile" | null;
  crop?: Crop | null;
};
export type FlexFields = {
  direction?: "row" | "column" | "row-reverse" | "column-reverse" | null;
  wrap?: boolean | null;
  gap?: number | string | null;
  rowGap?: number | string | null;
  justify?: "start" | "center" | "end" | "space-between" | "space-around" | "space-evenly" | "stretch" | null;
  align?: "start" | "center" | "end" | "stretch" | "baseline" | null;
};
/** One weight and style of a family. */
export type FontFace = {
  family: string;
  weight: string;
  style: string;
  scripts: ("latin" | "arabic" | "urdu" | "hebrew" | "cjk" | "thai" | "devanagari" | "bengali" | "cyrillic" | "greek" | "multilingual")[];
};
/** A family that text can be set in. */
export type FontFamily = {
  family: string;
  source: "bundled" | "added" | "system";
  scripts: ("latin" | "arabic" | "urdu" | "hebrew" | "cjk" | "thai" | "devanagari" | "bengali" | "cyrillic" | "greek" | "multilingual")[];
};
/** A font family, and how many nodes name it. */
export type FontUse = {
  family: string;
  uses: number;
};
/** A node that a search found. */
export type FoundNode = {
  page?: PageName;
  id: string;
  name: string;
  type: string;
  text?: string;
};
export type GridFields = {
  columns?: string | null;
  rows?: string | null;
  gap?: number | string | null;
  rowGap?: number | string | null;
  autoFlow?: "row" | "column" | "row dense" | "column dense" | null;
  justifyItems?: "start" | "center" | "end" | "stretch" | "baseline" | null;
  alignItems?: "start" | "center" | "end" | "stretch" | "baseline" | null;
};
/** A guide, and how far it is from a node's start, centre and end. */
export type GuideDistances = {
  id: string;
  axis: "h" | "v";
  position: number;
  toStart: number;
  toCenter: number;
  toEnd: number;
};
export type GuideInfo = {
  id: string;
  axis: "h" | "v";
  position: number;
};
/** One undo step, with the first of its changes. `count` says how many there are. */
export type HistoryStep = {
  rev: number;
  time: string;
  by: string;
  actor: "person" | "cell" | "agent";
  kind: "edit" | "undo" | "redo";
  label: string;
  changes: ChangeName[];
  count: number;
  run?: number;
  own?: boolean;
};
/** An icon that a search found. */
export type IconRow = {
  name: string;
  tags: string[];
  svg?: string;
};
/** A rule that a node ignores, or `*` for all of them. */
export type IgnoredRule = {
  nodeId: string;
  name: string;
  rule: string;
};
/** A component that came with a package. */
export type ImportedComponent = {
  id: string;
  name: string;
};
export type LayoutFields = {
  mode?: "block" | "flex" | "grid" | "absolute" | null;
  inline?: boolean | null;
  position?: "flow" | "absolute" | "relative" | "fixed" | "sticky" | null;
  x?: number | string | null;
  y?: number | string | null;
  width?: SizeValue | null;
  height?: SizeValue | null;
  minWidth?: number | string | null;
  maxWidth?: number | string | null;
  minHeight?: number | string | null;
  maxHeight?: number | string | null;
  aspectRatio?: string | null;
  boxSizing?: "border-box" | "content-box" | null;
  padding?: number | string | Sides | null;
  margin?: number | string | Sides | null;
  rotation?: number | null;
  zIndex?: number | null;
  constraints?: Constraints | null;
  grow?: number | null;
  shrink?: number | null;
  basis?: number | string | null;
  order?: number | null;
  alignSelf?: "start" | "center" | "end" | "stretch" | "baseline" | null;
  justifySelf?: "start" | "center" | "end" | "stretch" | "baseline" | null;
  column?: string | null;
  row?: string | null;
};
/** A library that is published, enabled, or both. */
export type LibraryRow = {
  name: string;
  enabled: boolean;
  id?: string;
  path?: string;
  version?: number;
  components?: number;
  variables?: number;
  enabledVersion?: number | null;
  updateAvailable?: boolean;
  own?: boolean;
  missing?: boolean;
  problem?: string;
};
/** How many of the nodes were checked. */
export type LintCoverage = {
  checked: number;
  total: number;
  since: number | null;
  partial: boolean;
};
/** A rule that a node breaks. */
export type LintFinding = {
  mode?: string;
  width?: number;
  stress?: "longer text" | "right-to-left";
  locale?: string;
  rule: string;
  severity: "error" | "warning" | "info";
  nodeId: string;
  message: string;
  fix?: LintFix;
  page?: string;
};
/** A call that safely fixes a finding. */
export type LintFix = {
  tool: string;
  args: Record<string, unknown>;
};
/** A rule with the settings that it has in this document. */
export type LintRuleInfo = {
  severity: "error" | "warning" | "info" | "off";
  about: string;
  limit?: number;
  scale?: number[];
};
/** A locale's settings, and how much is left to translate into it. */
export type LocaleProgress = {
  code: string;
  font?: string;
  direction: string;
  mirrors: boolean;
  missing: number;
  stale: number;
  stalePictures: number;
};
/** How to draw a chart. */
export type Look = {
  size: [number, number] | null;
  font: string;
  fontFaces: string;
  forceFont: boolean;
  colors: string[];
  density: number;
};
/** The id of a version, and when it was kept. */
export type ManualSaveVersion = {
  id: number;
  time: string;
};
/** One side of a border, as it is drawn. */
export type MeasuredBorder = {
  width: number;
  style: string;
  color: string;
};
/** The empty strip between two neighbours. */
export type MeasuredGap = {
  between: [string, string];
  axis: "x" | "y";
  size: number;
  rect: WorldRect;
};
/** Where a node is after a write. */
export type MeasuredNode = {
  id: string;
  worldRect: WorldRect | null;
  droppedCss?: string[];
};
/** The padding on each side, in pixels. */
export type MeasuredPadding = {
  top: number;
  right: number;
  bottom: number;
  left: number;
};
/** The font and the lines of a text, as it is drawn. */
export type MeasuredText = {
  fontFamily: string;
  fontSize: number;
  fontWeight: number;
  lineHeight: number | string;
  letterSpacing: number;
  color: string;
  capHeight: number;
  xHeight: number;
  lines: number;
  charactersPerLine: number;
  baselines: number[];
};
/** Something that main and a branch both changed, with what each has. `key` names it in a merge's choices. */
export type MergeConflict = {
  key: string;
  id: string;
  name: string;
  field?: string;
  main: unknown;
  branch: unknown;
};
/** An animation that a node plays. */
export type Motion = {
  name: string;
  duration: number;
  delay?: number;
  easing?: string;
  trigger?: "load" | "view" | "hover" | "press";
  iterations?: number | "infinite";
  direction?: "normal" | "reverse" | "alternate" | "alternate-reverse";
  follows?: boolean;
};
export type MotionFields = {
  animation?: Motion;
  enter?: Motion;
  exit?: Motion;
};
/** One of a node's motions. Times are in milliseconds. */
export type MotionInfo = {
  name: string;
  duration: number;
  easing?: string;
  delay?: number;
  trigger?: "load" | "view" | "hover" | "press";
  iterations?: number | "infinite";
  direction?: "normal" | "reverse" | "alternate" | "alternate-reverse";
  follows?: boolean;
};
/** A page's id and name. */
export type NamedPage = {
  id: string;
  name: string;
};
/** A node with all its fields. */
export type NodeInfo = {
  page?: PageName;
  id: string;
  type: string;
  name: string;
  visible: boolean;
  locked: boolean;
  parentId: string | null;
  children: string[];
  worldRect: WorldRect | null;
  baseType?: string;
  componentId?: string;
  overrides?: OverrideName[];
  bindings?: Record<string, string>;
  sharedStyles?: Record<string, AppliedStyle>;
  props?: Record<string, string | boolean | PropInfo>;
  slots?: Record<string, string> | string[];
  options?: Record<string, string[]>;
  cut?: string[];
  heldBy?: Record<string, string>;
  crop?: Crop;
  componentShows?: Record<string, string | boolean>;
  fromProp?: Record<string, string>;
  slot?: string;
  optionGrid?: string;
  tag?: string;
  attrs?: Record<string, string>;
  text?: string;
  runs?: Run[];
  variants?: Variant[];
  isGroup?: boolean;
  spaceBefore?: boolean;
  spaceAtEnd?: boolean;
  viewport?: Viewport;
  modes?: Record<string, string>;
  componentKey?: string;
  componentDescription?: string;
  clipsContent?: boolean | null;
  chartTheme?: Record<string, unknown> | boolean;
  inApp?: Origin;
  componentLink?: CodeLink;
  componentOwnLink?: CodeLink;
  source?: unknown;
  sourceFile?: unknown;
  lintIgnore?: string[];
  translations?: Record<string, StoredTranslation>;
  duration?: number;
  clip?: Clip;
  breakpoints?: DeclaredBreakpoint[];
  artboard?: string;
  template?: AppliedTemplate;
  device?: StoredDevice;
  shrinkRoom?: number;
  layout?: LayoutFields;
  flex?: FlexFields;
  grid?: GridFields;
  style?: StyleFields;
  textStyle?: TextStyleFields;
  capture?: CaptureFields;
  connector?: ConnectorFields;
  motion?: MotionFields;
};
/** A node with its measurements. A hidden node has none. */
export type NodeRedlines = {
  worldRect: WorldRect | null;
  padding?: MeasuredPadding;
  gaps?: MeasuredGap[];
  fills?: string[];
  borders?: Partial<Record<"top" | "right" | "bottom" | "left", MeasuredBorder>>;
  radius?: string;
  text?: MeasuredText;
  id: string;
  name: string;
  type: string;
};
/** A note in full. */
export type NoteInfo = {
  id: string;
  ref: string;
  number: number;
  title: string;
  node: string;
  type: string;
  text: string;
  page: string;
  nodeName: string;
  worldRect: WorldRect | null;
};
/** A note template with its types of note. */
export type NoteTemplateInfo = {
  id: string;
  name: string;
  display: string;
  categories: NoteTypeInfo[];
};
/** A note template, by id and name. */
export type NoteTemplateName = {
  id: string;
  name: string;
};
/** A type of note in a template. */
export type NoteTypeInfo = {
  key: string;
  name?: string;
  color?: string;
  icon?: string;
  enabled: boolean;
  guidance?: string;
  fields?: string[];
};
/** An object that a notebook offers. Only a table has the keys from `columns` on. */
export type NotebookDataRow = {
  name: string;
  kind: string;
  title: string;
  notebook: string | null;
  columns?: string[];
  rows?: number;
  firstRows?: string[][];
  moreColumns?: number;
};
/** A function that a notebook offers. */
export type NotebookFunction = {
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
  notebook: string | null;
};
/** Where a captured element is in the app's code. */
export type Origin = {
  source?: string;
  component?: string;
  usedAt?: string;
  inLibrary?: boolean;
  key?: string;
  tag?: string;
  rules?: CssRule[];
  page?: string;
  folder?: string;
  tailwind?: TailwindTheme;
};
/** A field that an instance overrides, on itself or on one of its layers. */
export type OverrideName = {
  id: string;
  field: string;
};
/** The records that changed on a page, or in the document itself if `page` is null. */
export type PageChanges = {
  page: string | null;
  ids: string[];
  more?: number;
};
/** A page that the person is not on. */
export type PageName = {
  id: string;
  name: string;
  active: boolean;
};
/** Where a page starts. */
export type PageStart = {
  page: number;
  nodeId: string;
  offset: number;
  startsWith: string;
};
/** A size that `preset` takes. */
export type PresetRow = {
  id: string;
  name: string;
  group: string;
  width: number;
  height: number;
  device: "phone" | "android" | "tablet" | "laptop" | "watch" | "browser";
};
/** One of a preview's looks, and the first nodes that it is about. */
export type PreviewLook = {
  label: string;
  ids: string[];
};
/** One prop of a component. The default of an image is its address, and that of a swap a component's id. */
export type PropInfo = {
  type: "choice" | "switch" | "text" | "image" | "swap";
  default: string | boolean;
  options?: string[];
};
/** The team's names for a choice and for its options. */
export type RenamedChoice = {
  name?: string;
  options: Record<string, string>;
};
/** Similar nodes, with a name for their component. `ids` has the first 500, and `layers` is the smallest's size. */
export type RepeatRow = {
  name: string;
  count: number;
  layers: number;
  ids: string[];
};
/** Something that both the cell and a person changed, and whose change was kept. */
export type RerunConflict = {
  id: string;
  field: string;
  kept: "cell" | "canvas";
  message: string;
};
/** A top-level node. */
export type RootNode = {
  id: string;
  name: string;
  type: string;
  worldRect: WorldRect | null;
};
/** A piece of a text node: bare `text`, or an inline element around `text` or further `runs`. */
export type Run = {
  text?: string | null;
  tag?: string | null;
  attrs?: Record<string, string> | null;
  css?: Record<string, string> | null;
  variants?: Variant[] | null;
  runs?: Run[] | null;
};
/** An agent's run. */
export type RunRow = {
  run: number;
  agent: string;
  time: string;
  steps: number;
  title: string;
  state: "reverted" | "accepted" | "open" | "closed";
};
/** A template that apply_template takes. */
export type ScreenshotTemplateRow = {
  id: string;
  name: string;
  description: string;
};
/** A set of artboards that was made from a design. */
export type SetRow = {
  page: string;
  name: string;
  preset: string;
  ids: string[];
  outdated: boolean;
};
export type Shadow = {
  x?: number | string;
  y?: number | string;
  blur?: number | string;
  spread?: number | string;
  color?: string | null;
  inset?: boolean;
};
/** One of the widths in the picture, with the breakpoint that is active there. */
export type ShownWidth = {
  width: number;
  breakpoint: string;
  hidden: boolean;
};
export type Sides = {
  top?: number | string | null;
  right?: number | string | null;
  bottom?: number | string | null;
  left?: number | string | null;
};
/** `fixed` takes a length, `percent` a number; `fit` hugs the content and `fill` takes the parent's room. */
export type SizeValue = {
  mode: "fixed" | "percent" | "fit" | "fill";
  value?: number | string | null;
};
/** A component that makes a slide. */
export type SlideLayout = {
  name: string;
  tag: string;
  props: string[];
  slots: string[];
};
/** A slide. A hidden one has no number, and a plain frame no layout. */
export type SlideRow = {
  id: string;
  number: number | null;
  title: string;
  layout: string | null;
  notes: string;
};
/** A starter, with the size of its frame. */
export type StarterRow = {
  id: "phone" | "desktop" | "slide" | "social" | "poster";
  name: string;
  width: number;
  height: number;
  image?: number;
};
export type Stop = {
  color: string;
  position?: number | string | null;
};
/** What a device frame was drawn from. */
export type StoredDevice = {
  kind: string;
  color: string;
  landscape?: boolean;
};
/** What differs about a node in one locale. */
export type StoredTranslation = {
  text?: string | null;
  baseText?: string | null;
  image?: Fill | null;
  baseImage?: string | null;
  fontFamily?: string | null;
  fontSize?: number | string | null;
  fontWeight?: number | null;
  lineHeight?: number | string | null;
  letterSpacing?: number | string | null;
};
/** Where a string is, and the strings around it. */
export type StringContext = {
  frame: string;
  layer: string;
  nearby: string[];
};
/** The space that a string has. */
export type StringRoom = {
  width: number;
  height: number;
  fontSize: number;
  lines: number;
  characters: number;
  shrinks: boolean;
};
/** A string in one locale. */
export type StringState = {
  status: "missing" | "stale" | "done";
  text?: string;
  translatedFrom?: string;
};
/** A string, with what a translator needs to know about it. */
export type StringToTranslate = {
  id: string;
  text: string;
  context: StringContext;
  room?: StringRoom;
  tags?: boolean;
  locales: Record<string, StringState>;
};
export type Stroke = {
  width?: number | string | null;
  style?: "solid" | "dashed" | "dotted" | "double" | "groove" | "ridge" | "inset" | "outset" | "none" | null;
  color?: string | null;
};
export type StyleFields = {
  fills?: Fill[] | null;
  border?: Border | null;
  radius?: number | string | Corners | null;
  effectStyle?: string | null;
  shadows?: Shadow[] | null;
  opacity?: number | string | null;
  blur?: number | string | null;
  backdropBlur?: number | string | null;
  blendMode?: string | null;
  objectFit?: "cover" | "contain" | "fill" | "none" | "scale-down" | null;
  rawCss?: Record<string, string | null> | null;
  disabledCss?: Record<string, string | null> | null;
};
/** A shared style. `values` are as written, and `css` has the values that its variables have. */
export type StyleRow = {
  kind: "text" | "effect";
  name: string;
  reference: string;
  values: Record<string, unknown>;
  css: Record<string, string>;
  uses: number;
  description?: string;
  library?: string;
};
/** A shared style, and how many nodes use it. `css` applies it, and `value` is the CSS that it stands for. */
export type StyleUse = {
  name: string;
  css: string;
  value: string;
  uses: number;
  description?: string;
};
/** The Tailwind of an app. */
export type TailwindTheme = {
  version: number;
  theme: Record<string, string>;
  prefix?: string;
};
/** The nodes that hold an artboard's words and its device. Null for one that was deleted. */
export type TemplateSlotIds = {
  headline: string | null;
  subtitle: string | null;
  screenshot: string | null;
};
/** An artboard that has a template. */
export type TemplatedArtboard = {
  id: string;
  name: string;
  index: number | null;
  preset: string;
  width: number;
  height: number;
  x: number;
  y: number;
  slots: TemplateSlotIds;
};
export type TextStyleFields = {
  style?: string | null;
  fontFamily?: string | null;
  fontSize?: number | string | null;
  minFontSize?: number | null;
  fontWeight?: number | string | null;
  italic?: boolean | null;
  lineHeight?: number | string | null;
  letterSpacing?: number | string | null;
  color?: string | null;
  align?: "left" | "center" | "right" | "justify" | "start" | "end" | null;
  decoration?: "none" | "underline" | "line-through" | "overline" | null;
  transform?: "none" | "uppercase" | "lowercase" | "capitalize" | null;
  whiteSpace?: "normal" | "nowrap" | "pre" | "pre-wrap" | "pre-line" | "break-spaces" | null;
};
/** One tool, with the JSON schema of all that it takes. */
export type ToolDetails = {
  name: string;
  group: string;
  description: string;
  inputSchema: Record<string, unknown>;
  annotations: Record<string, boolean>;
  supersededBy?: string;
};
/** A group, with the names of its tools. */
export type ToolGroup = {
  name: string;
  description: string;
  tools: string[];
};
/** Every group. */
export type ToolGroups = {
  groups: ToolGroup[];
};
/** The answer to a query, best first. */
export type ToolMatches = {
  tools: ToolSummary[];
  more?: string[];
  hint?: string;
};
/** A tool in a list. */
export type ToolSummary = {
  name: string;
  signature?: string;
  description: string;
};
/** The tools of one group. */
export type ToolsOfGroup = {
  group: string;
  tools: ToolSummary[];
};
/** A colour or a size, and how often it is spelt out. */
export type ValueUse = {
  value: string | number;
  uses: number;
};
/** A variable. `values` are as written, by mode, and `value` is the one that holds, with aliases followed. */
export type VariableRow = {
  name: string;
  type: "color" | "number" | "string" | "boolean";
  collection: string;
  css: string;
  value: string | number | boolean;
  values: Record<string, string | number | boolean>;
  description?: string;
  hidden?: boolean;
  unitless?: boolean;
  library?: string;
};
/** A variable, and how many nodes use it. */
export type VariableUse = {
  name: string;
  css: string;
  value: string | number | boolean;
  uses: number;
};
/** CSS that applies in a state or to a pseudo-element (`on`), or under a media condition (`when`). */
export type Variant = {
  on?: string | null;
  when?: string | null;
  css: Record<string, string>;
};
/** A version that someone saved (`by`), or the one from before an agent's `run`. */
export type VersionRow = {
  id: number;
  name: string;
  time: string;
  rev?: number;
  run?: number;
  by?: string;
  image?: number;
};
/** The window that a top-level frame stands for. A frame with one is a whole page, as wide as its window. */
export type Viewport = {
  width: number;
  height: number;
};
/** The part of a page that the person sees. `rect` is null until their editor has said. */
export type ViewportInfo = {
  pageId: string;
  rect: WorldRect | null;
  zoom: number;
};
/** A chart for the caller to draw. */
export type WaitingChart = {
  id: string;
  digest: string;
  look: Look;
};
/** A rectangle on a page, as replies give it. */
export type WorldRect = {
  x: number;
  y: number;
  width: number;
  height: number;
};
/** A style that was written. `css` is the declaration that applies it. */
export type WrittenStyle = {
  kind: "text" | "effect";
  name: string;
  css: string;
};
/** A variable that was written. `css` is how to use it. */
export type WrittenVariable = {
  name: string;
  type: "color" | "number" | "string" | "boolean";
  css: string;
};
