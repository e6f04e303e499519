# Written by scripts/generate.py from the tools' result types. Do not edit.
# ruff: noqa
# fmt: off
"""The type of each tool's reply. `Canvas` imports this only for type checkers."""

from __future__ import annotations

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from centina_lab.hosts.notebook.results import Picture


class AddGuidesReply(TypedDict):
    """Some guides."""
    guides: list[GuideInfo]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class BatchReply(TypedDict):
    """The result of each call, in order."""
    results: list[Any]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]
    images: NotRequired[list[Picture]]

class ComparePageReply(TypedDict):
    """Whether a page looks as a node does. The picture has the differences, numbered in their order."""
    matches: bool
    differences: list[Difference]
    more: NotRequired[int]
    warnings: NotRequired[list[str]]
    images: NotRequired[list[Picture]]

class DeleteGuidesReply(TypedDict):
    """What a tool acted on."""
    ids: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class DeleteNodesReply(TypedDict):
    """The outermost nodes that were deleted, and how many nodes went in all."""
    ids: list[str]
    deleted: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class DuplicateNodesReply(TypedDict):
    """The copies. `newIds` repeats `ids`, and `idMap` gives the copy of every node inside too."""
    ids: list[str]
    newIds: list[str]
    idMap: dict[str, str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class EmbedImagesReply(TypedDict):
    """What became of each image in some nodes. A list that was cut short comes with its full count."""
    embedded: list[EmbeddedImage]
    failures: list[EmbedFailure]
    alreadyEmbedded: int
    notFetchable: int
    documentBytesAdded: int
    embeddedCount: NotRequired[int]
    failuresCount: NotRequired[int]
    truncated: NotRequired[bool]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ExportReply(TypedDict):
    """What `export` made."""
    path: str
    url: NotRequired[str]
    mimeType: str
    files: list[ExportOutputFile]
    fileCount: int
    warnings: list[str]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class FindNodesReply(TypedDict):
    """The nodes that a search found, page by page and in the order of the layers."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    nodes: list[FoundNode]
    warnings: NotRequired[list[str]]

class FinishWorkingOnNodesReply(TypedDict):
    """Confirms that the run has ended."""
    finished: bool
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class GetBoundsReply(TypedDict):
    """A row for each node, with the columns id, parent, x, y, w, h, absX, absY and clip."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    columns: list[str]
    rows: list[list[Any]]
    warnings: NotRequired[list[str]]

class GetCanvasInfoReply(TypedDict):
    """A document, the top-level nodes of its open page, and what the person sees."""
    fileWarning: NotRequired[str]
    document: str | None
    page: str | None
    pages: list[NamedPage]
    nodes: int
    rev: int
    branch: NotRequired[str]
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    roots: list[RootNode]
    viewport: ViewportInfo | None
    documents: list[str]
    hint: NotRequired[str]
    warnings: NotRequired[list[str]]

class GetCompassInfoReply(TypedDict):
    """The redlines of a subtree."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    nodeId: str
    worldRect: WorldRect
    guides: list[GuideDistances]
    nodes: list[NodeRedlines]
    warnings: NotRequired[list[str]]

class GetComponentReply(TypedDict):
    """A node as code: in `code`, or in the file at `path`."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    framework: Literal['html', 'react', 'solid']
    componentName: str
    code: NotRequired[str]
    assets: NotRequired[list[str]]
    fonts: NotRequired[list[str]]
    hint: NotRequired[str]
    path: NotRequired[str]
    url: NotRequired[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class GetComputedStylesReply(TypedDict):
    """The value of each property, by node."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    styles: dict[str, dict[str, str]]
    warnings: NotRequired[list[str]]

class GetDesignContextReply(TypedDict):
    """What a design is made of, most used first. `more` counts the rows that were left out of each list."""
    nodes: int
    collections: list[CollectionRow]
    variables: list[VariableUse]
    textStyles: NotRequired[list[StyleUse]]
    effectStyles: NotRequired[list[StyleUse]]
    components: list[ComponentRow]
    fonts: list[FontUse]
    colors: list[ValueUse]
    fontSizes: list[ValueUse]
    spacing: list[ValueUse]
    radii: list[ValueUse]
    more: NotRequired[dict[str, int]]
    warnings: NotRequired[list[str]]

class GetGuidesReply(TypedDict):
    """Some guides."""
    guides: list[GuideInfo]
    warnings: NotRequired[list[str]]

class GetNodeInfoReply(TypedDict):
    """Some nodes in full, at a revision."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    rev: int
    nodes: list[NodeInfo]
    warnings: NotRequired[list[str]]

class GetSelectionReply(TypedDict):
    """The person's selection, and what they see."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    rev: int
    nodes: list[NodeInfo]
    document: str
    viewport: ViewportInfo
    warnings: NotRequired[list[str]]

class LintDesignReply(TypedDict):
    """The findings, worst first."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    fixed: NotRequired[int]
    covered: LintCoverage
    counts: dict[str, int]
    findings: list[LintFinding]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

ListToolsReply: TypeAlias = 'ToolMatches | ToolGroups | ToolsOfGroup | ToolDetails'

class MoveGuidesReply(TypedDict):
    """Some guides."""
    guides: list[GuideInfo]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class MoveNodesReply(TypedDict):
    """The nodes that a write changed."""
    nodes: list[MeasuredNode]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class PingReply(TypedDict):
    """A document with its pages and its number of nodes. `document` and `page` are null when there is none yet."""
    fileWarning: NotRequired[str]
    document: str | None
    page: str | None
    pages: list[NamedPage]
    nodes: int
    rev: int
    branch: NotRequired[str]
    warnings: NotRequired[list[str]]

class RenameNodesReply(TypedDict):
    """What a tool acted on."""
    ids: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class SelectNodesReply(TypedDict):
    """What the person now has selected, and what they see."""
    ids: list[str]
    viewport: ViewportInfo
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class SetLockedReply(TypedDict):
    """The nodes that were locked or unlocked."""
    ids: list[str]
    locked: bool
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class SetTextContentReply(TypedDict):
    """The nodes that a write changed."""
    nodes: list[MeasuredNode]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class SetVariablesReply(TypedDict):
    """The first 200 variables that were written, their number, and any new modes."""
    variables: list[WrittenVariable]
    count: int
    addedModes: NotRequired[list[str]]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class SetVisibilityReply(TypedDict):
    """The nodes that were shown or hidden."""
    ids: list[str]
    visible: bool
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class UndoReply(TypedDict):
    """The step that was taken back, and who had made it."""
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]
    undone: str
    by: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class UpdateStylesReply(TypedDict):
    """The nodes that a write changed."""
    nodes: list[MeasuredNode]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class AddAutoLayoutReply(TypedDict):
    """The nodes that a write changed."""
    nodes: list[MeasuredNode]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class AlignNodesReply(TypedDict):
    """The nodes that a write changed."""
    nodes: list[MeasuredNode]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class CreateFileReply(TypedDict):
    """A new document."""
    path: str
    url: NotRequired[str]
    fileId: str
    rev: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]

class CreatePageReply(TypedDict):
    """A page, and its place in the list of pages."""
    id: str
    name: str
    index: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class DeletePageReply(TypedDict):
    """A page that was deleted, and how many nodes went with it."""
    id: str
    deleted: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class DuplicatePageReply(TypedDict):
    """The copy of a page."""
    id: str
    name: str
    index: int
    ids: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class GetChangesReply(TypedDict):
    """What changed between two revisions."""
    rev: int
    since: int
    truncated: bool
    changes: list[PageChanges]
    warnings: NotRequired[list[str]]

class GroupNodesReply(TypedDict):
    """A new node, and where it is drawn. `ids` holds the same id, as in every reply that makes nodes."""
    id: str
    ids: list[str]
    worldRect: WorldRect | None
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ListDocumentsReply(TypedDict):
    """The documents under the server's root."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    root: str
    documents: list[DocumentRow]
    warnings: NotRequired[list[str]]

class ListStartersReply(TypedDict):
    """The starters."""
    starters: list[StarterRow]
    warnings: NotRequired[list[str]]
    images: NotRequired[list[Picture]]

class MeasureElementReply(TypedDict):
    """A node's box, and the bounds of its glyphs and of its first 200 lines."""
    id: str
    worldRect: WorldRect | None
    ink: WorldRect | None
    lineCount: int
    lines: list[WorldRect]
    warnings: NotRequired[list[str]]

class MovePageReply(TypedDict):
    """A page, and its place in the list of pages."""
    id: str
    name: str
    index: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class OpenDocumentReply(TypedDict):
    """The document that the caller now works on."""
    fileWarning: NotRequired[str]
    document: str | None
    page: str | None
    pages: list[NamedPage]
    nodes: int
    rev: int
    branch: NotRequired[str]
    path: str
    warnings: NotRequired[list[str]]

class RenamePageReply(TypedDict):
    """A page, and its place in the list of pages."""
    id: str
    name: str
    index: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class SetViewportReply(TypedDict):
    """What the person now sees."""
    viewport: ViewportInfo
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class UngroupNodesReply(TypedDict):
    """The children that were set free."""
    ids: list[str]
    backgrounds: NotRequired[list[str]]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class UpdateNodesReply(TypedDict):
    """The nodes that a write changed."""
    nodes: list[MeasuredNode]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class AddModeReply(TypedDict):
    """A collection with its modes."""
    name: str
    modes: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class AddPropReply(TypedDict):
    """A main component, with its props in order and the names of its slots."""
    id: str
    props: dict[str, PropInfo]
    slots: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class AddStarterKitReply(TypedDict):
    """The kit's page, and how to build with the kit."""
    guide: str
    example: str
    components: dict[str, str]
    icons: str
    variables: str
    styles: str
    pageId: str | None
    ids: list[str]
    warnings: list[str]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ApplySharedStyleReply(TypedDict):
    """The nodes that a write changed."""
    nodes: list[MeasuredNode]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class BindPropReply(TypedDict):
    """A main component, with its props in order and the names of its slots."""
    id: str
    props: dict[str, PropInfo]
    slots: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class BindVariableReply(TypedDict):
    """The nodes that a write changed."""
    nodes: list[MeasuredNode]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ConfigureLintReply(TypedDict):
    """Every rule, by its name."""
    rules: dict[str, LintRuleInfo]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class CreateCollectionReply(TypedDict):
    """A collection with its modes."""
    name: str
    modes: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class CreateComponentReply(TypedDict):
    """A node that is now a main component. `ids` and `componentId` repeat `id`."""
    id: str
    ids: list[str]
    componentId: str
    componentKey: str
    name: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class CreateSharedStyleReply(TypedDict):
    """A style that was written. `css` is the declaration that applies it."""
    kind: Literal['text', 'effect']
    name: str
    css: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class CreateVariableReply(TypedDict):
    """A variable that was written. `css` is how to use it."""
    name: str
    type: Literal['color', 'number', 'string', 'boolean']
    css: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class DeleteCollectionReply(TypedDict):
    """The variables that were deleted, and how many nodes and variables now hold a value instead."""
    deleted: list[str]
    detached: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class DeleteModeReply(TypedDict):
    """A collection with its modes."""
    name: str
    modes: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class DeleteSharedStylesReply(TypedDict):
    """The variables that were deleted, and how many nodes and variables now hold a value instead."""
    deleted: list[str]
    detached: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class DeleteVariablesReply(TypedDict):
    """The variables that were deleted, and how many nodes and variables now hold a value instead."""
    deleted: list[str]
    detached: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class DetachInstanceReply(TypedDict):
    """Nodes that were instances, and the new id of each of their layers."""
    ids: list[str]
    idMap: dict[str, str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class DisableLibraryReply(TypedDict):
    """A library that the document no longer has."""
    name: str
    enabled: Literal[False]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class EnableLibraryReply(TypedDict):
    """The version of a library that the document now has."""
    name: str
    version: int
    components: int
    variables: int
    warnings: list[str]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ExportDesignSystemReply(TypedDict):
    """A file of tokens, or a package as a zip or a folder."""
    path: NotRequired[str]
    url: NotRequired[str]
    name: NotRequired[str]
    mimeType: NotRequired[str]
    data: NotRequired[str]
    files: NotRequired[list[str]]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class ExtractComponentsReply(TypedDict):
    """The new components, inner ones first. `ids` has their mains."""
    ids: list[str]
    components: list[ExtractedComponent]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ExtractSharedStylesReply(TypedDict):
    """The first 200 styles that the design now uses, and their number."""
    styles: list[ExtractedStyle]
    count: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ExtractVariablesReply(TypedDict):
    """The first 200 variables that the design is now bound to, and their number."""
    variables: list[ExtractedVariable]
    count: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class FindRepeatsReply(TypedDict):
    """What repeats, best first."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    repeats: list[RepeatRow]
    warnings: NotRequired[list[str]]

class GetComponentsReply(TypedDict):
    """The main components, by name."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    components: list[ComponentRow]
    warnings: NotRequired[list[str]]

class GetSharedStylesReply(TypedDict):
    """The shared styles."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    styles: list[StyleRow]
    warnings: NotRequired[list[str]]

class GetVariablesReply(TypedDict):
    """The collections and their variables."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    collections: list[CollectionRow]
    variables: list[VariableRow]
    warnings: NotRequired[list[str]]

class ImportDesignSystemReply(TypedDict):
    """What design tokens or a package added to the document."""
    variables: int
    styles: int
    components: list[ImportedComponent]
    ids: list[str]
    warnings: list[str]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class LinkComponentReply(TypedDict):
    """A main component, and the link that it now has."""
    id: str
    link: CodeLink | None
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ListLibrariesReply(TypedDict):
    """The libraries that the document has or could enable."""
    libraries: list[LibraryRow]
    warnings: NotRequired[list[str]]

class ListLintIgnoresReply(TypedDict):
    """What the lint passes over."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    off: list[str]
    ignored: list[IgnoredRule]
    warnings: NotRequired[list[str]]

class PublishLibraryReply(TypedDict):
    """A library, and the file that it was written to."""
    name: str
    version: int
    components: int
    variables: int
    path: str
    url: NotRequired[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class RemovePropReply(TypedDict):
    """A main component, with its props in order and the names of its slots."""
    id: str
    props: dict[str, PropInfo]
    slots: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class RenameCollectionReply(TypedDict):
    """The new name, and how many nodes follow it."""
    name: str
    followed: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class RenameModeReply(TypedDict):
    """The new name, and how many nodes follow it."""
    name: str
    followed: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class RenameSharedStyleReply(TypedDict):
    """The new name, and how many nodes follow it."""
    name: str
    followed: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class RenameVariableReply(TypedDict):
    """A variable's new name, how many nodes follow it, and the CSS that now uses it."""
    name: str
    followed: int
    css: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ResetInstanceReply(TypedDict):
    """The nodes that were reset, and how many overrides went."""
    ids: list[str]
    reset: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ResetOptionReply(TypedDict):
    """The layers that were reset, and how many differences went."""
    ids: list[str]
    reset: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class SetPropsReply(TypedDict):
    """The instances, and every value that each has now."""
    ids: list[str]
    props: dict[str, dict[str, str | bool]]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class SetSharedStylesReply(TypedDict):
    """The first 200 styles that were written, and their number."""
    styles: list[WrittenStyle]
    count: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class SetSlotReply(TypedDict):
    """A main component, with its props in order and the names of its slots."""
    id: str
    props: dict[str, PropInfo]
    slots: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class SetVariableModeReply(TypedDict):
    """The mode that now holds for each collection."""
    modes: dict[str, str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ShowOptionReply(TypedDict):
    """A main component, and the option of each choice and switch that it shows."""
    id: str
    props: dict[str, str | bool]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class SwapInstanceReply(TypedDict):
    """The nodes that a write changed."""
    nodes: list[MeasuredNode]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class UpdateLibraryReply(TypedDict):
    """The version of a library that the document now has."""
    name: str
    version: int
    components: int
    variables: int
    warnings: list[str]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class UpdatePropReply(TypedDict):
    """A main component, with its props in order and the names of its slots."""
    id: str
    props: dict[str, PropInfo]
    slots: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class AcceptRunReply(TypedDict):
    """The number of the run that was accepted."""
    run: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class CreateBranchReply(TypedDict):
    """The branch that the caller is now on."""
    branch: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class DeleteBranchReply(TypedDict):
    """The name of the branch that was deleted."""
    deleted: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class DeleteVersionReply(TypedDict):
    """The name of the version that was deleted."""
    deleted: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class DiffBranchReply(TypedDict):
    """What a branch has changed, and where that conflicts with main."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    branch: str
    conflicts: list[MergeConflict]
    conflictCount: int
    changes: list[ChangeRow]
    fingerprint: str
    unreviewedRuns: int
    warnings: NotRequired[list[str]]
    images: NotRequired[list[Picture]]

class GetHistoryReply(TypedDict):
    """Steps of the history, newest first."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    steps: list[HistoryStep]
    warnings: NotRequired[list[str]]

class GetRunReply(TypedDict):
    """A run with its net changes."""
    run: int
    agent: str
    time: str
    steps: int
    title: str
    state: Literal['reverted', 'accepted', 'open', 'closed']
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    changes: list[ChangeRow]
    warnings: NotRequired[list[str]]
    images: NotRequired[list[Picture]]

class ListBranchesReply(TypedDict):
    """Every branch, main first, and the caller's own."""
    current: str
    branches: list[BranchRow]
    closed: NotRequired[list[ClosedBranchRow]]
    warnings: NotRequired[list[str]]

class ListRunsReply(TypedDict):
    """The newest runs, newest first."""
    runs: list[RunRow]
    warnings: NotRequired[list[str]]

class ListVersionsReply(TypedDict):
    """Versions, newest first."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    versions: list[VersionRow]
    warnings: NotRequired[list[str]]
    images: NotRequired[list[Picture]]

class MergeBranchReply(TypedDict):
    """A merge that was made has `branch` and `changed`. One that was not has the open conflicts."""
    merged: bool
    branch: NotRequired[str]
    changed: NotRequired[int]
    outdated: NotRequired[bool]
    conflicts: NotRequired[list[MergeConflict]]
    conflictCount: NotRequired[int]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class RecoverVersionReply(TypedDict):
    """A version that was saved."""
    id: int
    name: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class RedoReply(TypedDict):
    """The step that was restored, and who had undone it."""
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]
    redone: str
    by: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class RestoreBranchReply(TypedDict):
    """The name that the branch has now. It gets a number if another has taken its name."""
    restored: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class RestoreVersionReply(TypedDict):
    """The name of the version that was restored, and how many records that changed."""
    restored: str
    changed: int
    kept: NotRequired[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class RevertRunReply(TypedDict):
    """A run that was taken back, and how many records that changed."""
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]
    run: int
    changed: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class SaveVersionReply(TypedDict):
    """A version that was saved."""
    id: int
    name: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class SwitchBranchReply(TypedDict):
    """The branch that the caller is now on."""
    branch: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class AddFontReply(TypedDict):
    """The faces that were added, and the family to name them by."""
    family: str
    faces: list[FontFace]
    note: NotRequired[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class CropImageReply(TypedDict):
    """The part of the picture that shows, and where the node is."""
    id: str
    crop: WorldRect | None
    worldRect: WorldRect | None
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ExportCodeReply(TypedDict):
    """A folder or a zip of source files."""
    path: NotRequired[str]
    url: NotRequired[str]
    name: NotRequired[str]
    mimeType: NotRequired[str]
    data: NotRequired[str]
    warnings: list[str]
    framework: Literal['html', 'react', 'solid', 'vue']
    files: list[str]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class ExportPdfReply(TypedDict):
    """An exported file, and what it could not hold."""
    path: NotRequired[str]
    url: NotRequired[str]
    name: NotRequired[str]
    mimeType: NotRequired[str]
    data: NotRequired[str]
    warnings: list[str]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class ExportPptxReply(TypedDict):
    """An exported file, and what it could not hold."""
    path: NotRequired[str]
    url: NotRequired[str]
    name: NotRequired[str]
    mimeType: NotRequired[str]
    data: NotRequired[str]
    warnings: list[str]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class ExportRowsReply(TypedDict):
    """What was made from the rows."""
    path: str
    url: NotRequired[str]
    download: NotRequired[str]
    rowCount: int
    files: list[str]
    filled: list[str]
    unused: list[str]
    warnedRows: list[int]
    warnings: list[str]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class ExportSvgReply(TypedDict):
    """An SVG file, or its markup, and what it could not hold as shapes and text."""
    path: NotRequired[str]
    url: NotRequired[str]
    svg: NotRequired[str]
    width: int
    height: int
    warnings: list[str]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class GetPageBreaksReply(TypedDict):
    """A frame's pages, as `export_pdf` with `paginate` prints them."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    pages: int
    width: int
    height: int
    breaks: list[PageStart]
    warnings: list[str]

class InsertIconReply(TypedDict):
    """The node that an icon became."""
    id: str
    ids: list[str]
    name: str
    worldRect: WorldRect | None
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ListAssetsReply(TypedDict):
    """The files that are kept with the document."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    assets: list[AssetRow]
    warnings: NotRequired[list[str]]

class ListFontsReply(TypedDict):
    """The font families that the document can use."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    fonts: list[FontFamily]
    hint: NotRequired[str]
    warnings: NotRequired[list[str]]

class PackDocumentReply(TypedDict):
    """An exported file, and what it could not hold."""
    path: NotRequired[str]
    url: NotRequired[str]
    name: NotRequired[str]
    mimeType: NotRequired[str]
    data: NotRequired[str]
    warnings: list[str]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class SearchIconsReply(TypedDict):
    """The icons that a search found, best first."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    icons: list[IconRow]
    warnings: NotRequired[list[str]]

class SetPaginationReply(TypedDict):
    """The nodes that were marked."""
    ids: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class UploadAssetReply(TypedDict):
    """A file that is kept with the document."""
    src: str
    name: str
    mimeType: str
    bytes: int
    width: NotRequired[int]
    height: NotRequired[int]
    duration: NotRequired[float]
    hasAudio: NotRequired[bool]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class UpdateChartReply(TypedDict):
    """The chart, and why it was not drawn again if it was not."""
    id: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class AllowAddressReply(TypedDict):
    """The private addresses that running pages may reach."""
    addresses: list[str]
    bySetting: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class ClearVisualChangesReply(TypedDict):
    """The revision up to which the person's edits are no longer listed."""
    clearedUpTo: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class DecidePreviewReply(TypedDict):
    """The preview and its new state."""
    id: str
    state: Literal['asked', 'active', 'answered', 'kept', 'discarded', 'replaced']
    ids: NotRequired[list[str]]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class GetBookmarkletReply(TypedDict):
    """The bookmarklet, and how to use it."""
    name: str
    where: str
    steps: list[str]
    link: NotRequired[str]
    warnings: NotRequired[list[str]]

class GetPreviewReply(TypedDict):
    """A preview. With none active, there is only `id`, which is null."""
    id: str | None
    state: NotRequired[Literal['asked', 'active', 'answered', 'kept', 'discarded', 'replaced']]
    by: NotRequired[str]
    instruction: NotRequired[str]
    action: NotRequired[str]
    look: NotRequired[int]
    looks: NotRequired[list[PreviewLook]]
    payload: NotRequired[dict[str, Any]]
    truncated: NotRequired[bool]
    warnings: NotRequired[list[str]]

class GetVariationRequestReply(TypedDict):
    """What the person has asked for. With no open request, there is only `requestId`, which is null."""
    requestId: str | None
    count: NotRequired[int]
    comment: NotRequired[str]
    nodeId: NotRequired[str]
    tag: NotRequired[str]
    selector: NotRequired[str]
    values: NotRequired[dict[str, str]]
    agent: NotRequired[str]
    warnings: NotRequired[list[str]]

class ListAllowedAddressesReply(TypedDict):
    """The private addresses that running pages may reach."""
    addresses: list[str]
    bySetting: list[str]
    warnings: NotRequired[list[str]]

class ListPreviewsReply(TypedDict):
    """The previews that have ended, the last one first."""
    previews: list[EarlierPreview]
    warnings: NotRequired[list[str]]

class PlacePreviewReply(TypedDict):
    """The preview that shows now."""
    id: str
    looks: int
    ids: NotRequired[list[str]]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class PlaceVariationsReply(TypedDict):
    """The preview that shows now."""
    id: str
    looks: int
    ids: NotRequired[list[str]]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class ReopenPreviewReply(TypedDict):
    """The preview that shows now, or the request that is open now."""
    id: str
    state: Literal['asked', 'active', 'answered', 'kept', 'discarded', 'replaced']
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class RequestVariationsReply(TypedDict):
    """The request that is open now."""
    requestId: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class RevokeAddressReply(TypedDict):
    """The private addresses that running pages may reach."""
    addresses: list[str]
    bySetting: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class TryOnPageReply(TypedDict):
    """What each picture shows."""
    url: str
    pictures: list[str]
    preview: NotRequired[str]
    warnings: list[str]
    images: NotRequired[list[Picture]]

class ArrangeSlidesReply(TypedDict):
    """All of the page's slides, in order."""
    ids: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ListSlidesReply(TypedDict):
    """A page's slides, in order."""
    theme: str | None
    layouts: list[SlideLayout]
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    slides: list[SlideRow]
    warnings: NotRequired[list[str]]

class SetSlideThemeReply(TypedDict):
    """The layouts that the design has now."""
    theme: str | None
    layouts: list[SlideLayout]
    conflicts: NotRequired[list[RerunConflict | ConflictRow]]
    conflictCount: NotRequired[int]
    warnings: list[str]
    fileWarning: NotRequired[str]
    rev: int

class SetSpeakerNotesReply(TypedDict):
    """The slide whose notes were set."""
    id: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class AnnotateReply(TypedDict):
    """The new notes. `ids` has them all, and `notes` the first 200."""
    ids: list[str]
    notes: list[AddedNote]
    tidied: NotRequired[int]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class CreateDiagramReply(TypedDict):
    """The diagram's frame, and what is in it."""
    id: str
    ids: list[str]
    named: dict[str, str]
    connectors: list[str]
    worldRect: WorldRect | None
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class DeleteAnnotationTemplateReply(TypedDict):
    """The note template that was deleted."""
    id: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class DeleteAnnotationsReply(TypedDict):
    """The notes that were deleted."""
    ids: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class GetAnnotationTemplateReply(TypedDict):
    """The note template that holds on a page, and all that there are."""
    template: NoteTemplateInfo
    scope: Literal['page', 'project']
    templates: list[NoteTemplateName]
    warnings: NotRequired[list[str]]

class GetAnnotationsReply(TypedDict):
    """A page's notes: `columns` and `rows`, or with `full` `annotations`."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    columns: NotRequired[list[str]]
    rows: NotRequired[list[list[Any]]]
    annotations: NotRequired[list[NoteInfo]]
    warnings: NotRequired[list[str]]

class SetAnnotationTemplateReply(TypedDict):
    """A note template, and whether it was chosen for the page or for the whole document."""
    template: NoteTemplateInfo
    scope: Literal['page', 'project']
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class UpdateAnnotationReply(TypedDict):
    """The note that changed."""
    id: str
    ref: str
    title: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class UpsertAnnotationTemplateReply(TypedDict):
    """The note template as it is now."""
    id: str
    template: NoteTemplateInfo
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class CallNotebookToolReply(TypedDict):
    """What a function returned. A table, a chart or a picture in it is replaced by `{data: NAME}`."""
    result: Any
    data: NotRequired[list[NotebookDataRow]]
    printed: NotRequired[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class ListNotebookDataReply(TypedDict):
    """What notebooks offer. If that is nothing, `hint` says what to do."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    data: list[NotebookDataRow]
    hint: NotRequired[str]
    warnings: NotRequired[list[str]]

class ListNotebookToolsReply(TypedDict):
    """What notebooks offer. If that is nothing, `hint` says what to do."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    tools: list[NotebookFunction]
    hint: NotRequired[str]
    warnings: NotRequired[list[str]]

class PlaceNotebookDataReply(TypedDict):
    """The frame that holds the content."""
    conflicts: NotRequired[list[RerunConflict | ConflictRow]]
    conflictCount: NotRequired[int]
    id: str
    ids: list[str]
    worldRect: WorldRect | None
    warnings: list[str]
    fileWarning: NotRequired[str]
    rev: int

class AddLocalesReply(TypedDict):
    """The document's languages, and the one that the caller sees."""
    base: str
    strings: int
    locales: list[LocaleProgress]
    current: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class CreateProjectFromTemplateReply(TypedDict):
    """The new document, and its artboards."""
    template: str
    ids: list[str]
    artboards: list[TemplatedArtboard]
    named: dict[str, str]
    fileId: str
    path: str
    url: NotRequired[str]
    rev: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]

class DeleteArtboardReply(TypedDict):
    """The artboard that was deleted, and those that are left on its page."""
    deleted: str
    artboards: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ExportAllReply(TypedDict):
    """The screenshots. They are in the folder `dir`, or else in one zip file."""
    path: NotRequired[str]
    url: NotRequired[str]
    name: NotRequired[str]
    mimeType: NotRequired[str]
    data: NotRequired[str]
    count: int
    dir: NotRequired[str]
    warnings: list[str]
    files: list[ExportedScreenshot]
    truncated: NotRequired[bool]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]
    images: NotRequired[list[Picture]]

class ExportTranslationsReply(TypedDict):
    """The file, and what it holds."""
    path: NotRequired[str]
    url: NotRequired[str]
    name: NotRequired[str]
    mimeType: NotRequired[str]
    data: NotRequired[str]
    strings: int
    locales: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class GenerateSetsReply(TypedDict):
    """All the design's sets. `ids` has the artboards of those that were made or updated."""
    source: str
    sets: list[SetRow]
    ids: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ImportTranslationsReply(TypedDict):
    """What the file changed, and what is still left to translate."""
    base: str
    strings: int
    locales: list[LocaleProgress]
    changed: int
    contested: int
    outdated: int
    added: list[str]
    warnings: list[str]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ListArtboardsReply(TypedDict):
    """The artboards, and the one that calls mean when they name none."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    active: str | None
    artboards: list[ArtboardRow]
    warnings: NotRequired[list[str]]

class ListLocalesReply(TypedDict):
    """The document's languages, and the one that the caller sees."""
    base: str
    strings: int
    locales: list[LocaleProgress]
    current: str
    warnings: NotRequired[list[str]]

class ListPresetsReply(TypedDict):
    """Every preset."""
    presets: list[PresetRow]
    warnings: NotRequired[list[str]]

class ListSetsReply(TypedDict):
    """The page that has the design, and its sets."""
    source: str
    sets: list[SetRow]
    warnings: NotRequired[list[str]]

class ListTemplatesReply(TypedDict):
    """Every template."""
    templates: list[ScreenshotTemplateRow]
    warnings: NotRequired[list[str]]

class OpenProjectReply(TypedDict):
    """The document that the caller now works on."""
    fileWarning: NotRequired[str]
    document: str | None
    page: str | None
    pages: list[NamedPage]
    nodes: int
    rev: int
    branch: NotRequired[str]
    path: str
    warnings: NotRequired[list[str]]

class PreviewTemplatesReply(TypedDict):
    """Every template."""
    templates: list[ScreenshotTemplateRow]
    warnings: NotRequired[list[str]]
    images: NotRequired[list[Picture]]

class RemoveLocalesReply(TypedDict):
    """The document's languages, and the one that the caller sees."""
    base: str
    strings: int
    locales: list[LocaleProgress]
    current: str
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ReorderElementReply(TypedDict):
    """The element's place among its siblings."""
    id: str
    index: int
    order: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ResizeArtboardsReply(TypedDict):
    """The artboards that have the size now."""
    ids: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class SetActiveArtboardReply(TypedDict):
    """An artboard's name, size and place."""
    id: str
    name: str
    index: int | None
    preset: str
    width: float
    height: float
    x: float
    y: float
    warnings: NotRequired[list[str]]

class SetBackgroundReply(TypedDict):
    """An artboard's new fills, lowest first."""
    id: str
    fills: list[dict[str, Any]]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class SetLocaleReply(TypedDict):
    """The language that the caller sees now."""
    locale: str
    direction: str | None
    warnings: NotRequired[list[str]]

class SetTranslationsReply(TypedDict):
    """How many translations were written, and what is still left to translate."""
    base: str
    strings: int
    locales: list[LocaleProgress]
    current: str
    written: int
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class TranslateLocalesReply(TypedDict):
    """The strings that are left to translate."""
    truncated: NotRequired[bool]
    continueWith: NotRequired[Any]
    base: str
    locales: list[str]
    filled: int
    by: NotRequired[str]
    guide: NotRequired[str]
    strings: list[StringToTranslate]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class UpdateArtboardReply(TypedDict):
    """An artboard's name, size and place."""
    id: str
    name: str
    index: int | None
    preset: str
    width: float
    height: float
    x: float
    y: float
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class UpdateElementReply(TypedDict):
    """Where the element is drawn now."""
    id: str
    worldRect: WorldRect | None
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class UpdateElementsReply(TypedDict):
    """The elements that were changed."""
    ids: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class AnimateNodesReply(TypedDict):
    """The nodes, as many as fit in the reply, and the duration of each of their frames."""
    durations: dict[str, float]
    nodes: list[AnimatedNode]
    truncated: NotRequired[bool]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class ExportVideoReply(TypedDict):
    """The video: its `path`, `url` and `bytes`, or with save: false its `name`, `mimeType` and `data`."""
    path: NotRequired[str]
    url: NotRequired[str]
    name: NotRequired[str]
    mimeType: NotRequired[str]
    data: NotRequired[str]
    bytes: NotRequired[int]
    format: Literal['mp4', 'webm', 'gif']
    fps: int
    frames: int
    duration: int
    width: int
    height: int
    warnings: list[str]
    fileWarning: NotRequired[str]
    rev: NotRequired[int]

class ListAnimationsReply(TypedDict):
    """The names of the document's keyframes, and of the presets."""
    animations: list[str]
    presets: list[Literal['fade', 'slide-up', 'slide-down', 'slide-left', 'slide-right', 'zoom', 'pop', 'blur', 'wipe']]
    warnings: NotRequired[list[str]]

class SetAnimationsReply(TypedDict):
    """The names of the document's keyframes."""
    animations: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class UploadRecordingReply(TypedDict):
    """A recording that the document keeps."""
    mediaId: str
    src: str
    name: str
    mimeType: str
    bytes: int
    width: int
    height: int
    duration: float
    hasAudio: bool
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class DeleteBreakpointReply(TypedDict):
    """A frame's breakpoints. Of two that hold, the later wins. `active` is the one at the frame's `width`."""
    id: str
    width: float
    active: str
    breakpoints: list[BreakpointInfo]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class GetBreakpointsReply(TypedDict):
    """A frame's breakpoints. Of two that hold, the later wins. `active` is the one at the frame's `width`."""
    id: str
    width: float
    active: str
    breakpoints: list[BreakpointInfo]
    warnings: NotRequired[list[str]]

class ResetBreakpointStylesReply(TypedDict):
    """What a tool acted on."""
    ids: list[str]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class SetBreakpointReply(TypedDict):
    """A frame's breakpoints. Of two that hold, the later wins. `active` is the one at the frame's `width`."""
    id: str
    width: float
    active: str
    breakpoints: list[BreakpointInfo]
    warnings: NotRequired[list[str]]
    fileWarning: NotRequired[str]
    rev: int
    conflicts: NotRequired[list[ConflictRow]]
    conflictCount: NotRequired[int]

class AddedNote(TypedDict):
    """A new note."""
    id: str
    ref: str
    number: int

class Anchor(TypedDict):
    """How one axis of a free node follows its parent."""
    mode: Literal['left', 'right', 'top', 'bottom', 'both', 'center', 'scale']
    inset: NotRequired[float | str | None]
    endInset: NotRequired[float | str | None]
    offset: NotRequired[float | None]
    pct: NotRequired[float | None]

class AnimatedNode(TypedDict):
    """The motions that a node has now."""
    id: str
    animation: NotRequired[MotionInfo]
    enter: NotRequired[MotionInfo]
    exit: NotRequired[MotionInfo]
    droppedCss: NotRequired[list[str]]

class AppliedStyle(TypedDict):
    """The style that a node uses, and the values that the node sets itself."""
    name: str
    overridden: list[str]

class AppliedTemplate(TypedDict):
    """The template on an artboard, and what it was laid out for."""
    id: str
    accent: str
    size: list[float]
    index: NotRequired[int]

class ArtboardElement(TypedDict):
    """A child of an artboard."""
    id: str
    name: str

class ArtboardRow(TypedDict):
    """An artboard with its first elements."""
    id: str
    name: str
    index: int | None
    preset: str
    width: float
    height: float
    x: float
    y: float
    page: str
    duration: float
    template: NotRequired[str]
    elements: list[ArtboardElement]

class AssetRow(TypedDict):
    """A stored file, and how often the design uses it."""
    src: str
    name: str
    mimeType: str
    bytes: int
    width: NotRequired[int]
    height: NotRequired[int]
    duration: NotRequired[float]
    hasAudio: NotRequired[bool]
    uses: int

class Border(TypedDict):
    """The stroke of all four sides, and each side's own where it differs."""
    width: NotRequired[float | str | None]
    style: NotRequired[Literal['solid', 'dashed', 'dotted', 'double', 'groove', 'ridge', 'inset', 'outset', 'none'] | None]
    color: NotRequired[str | None]
    top: NotRequired[Stroke | None]
    right: NotRequired[Stroke | None]
    bottom: NotRequired[Stroke | None]
    left: NotRequired[Stroke | None]

class BranchRow(TypedDict):
    """A branch, with the agents on it. Main has no author and no time."""
    name: str
    by: NotRequired[str]
    time: NotRequired[str]
    agents: list[str]

class BreakpointInfo(TypedDict):
    """A breakpoint. `width` is one at which it is active, and `nodes` counts those that have styles for it."""
    name: str
    when: str
    minWidth: NotRequired[float]
    maxWidth: NotRequired[float]
    width: float
    nodes: int

class CaptureFields(TypedDict):
    """CaptureFields."""
    request: NotRequired[dict[str, Any]]

class ChangeName(TypedDict):
    """A record that changed, and how."""
    id: str
    name: str
    action: Literal['created', 'changed', 'deleted']

class ChangeRow(TypedDict):
    """A change in full. A subtree that came or went is one change, and `count` is its size."""
    id: str
    name: str
    action: Literal['created', 'changed', 'deleted']
    kind: str
    count: NotRequired[int]
    fields: NotRequired[dict[str, FieldChange]]
    standing: bool
    revertible: NotRequired[bool]

class Clip(TypedDict):
    """The part of a recording that plays, and when."""
    start: float
    end: float
    delay: NotRequired[float]
    muted: NotRequired[bool]

class ClosedBranchRow(TypedDict):
    """A branch that was merged or deleted, and who did that when."""
    id: str
    name: str
    ending: Literal['merged', 'deleted']
    by: str
    time: str

class CodeLink(TypedDict):
    """Where the team's own component is, and what it calls things."""
    importFrom: str
    name: NotRequired[str]
    props: NotRequired[dict[str, str | RenamedChoice]]

class CollectionRow(TypedDict):
    """A collection with its modes, and the one that holds."""
    name: str
    modes: list[str]
    mode: str

class ComponentRow(TypedDict):
    """A main component, which is on a `page` of the document or in a `library`."""
    id: str
    componentKey: str
    name: str
    instances: int
    library: NotRequired[str]
    page: NotRequired[str]
    description: NotRequired[str]
    tag: str
    props: dict[str, PropInfo]
    slots: list[str]

class ConflictRow(TypedDict):
    """A part of a change that was left out."""
    id: str
    field: NotRequired[str]
    reason: str
    current: NotRequired[Any]

ConnectorFields = TypedDict("ConnectorFields", {'from': 'NotRequired[str]', 'to': 'NotRequired[str]', 'style': 'NotRequired[str]', 'arrow': 'NotRequired[str]', 'ends': 'NotRequired[list[float]]'})

class Constraints(TypedDict):
    """Constraints."""
    h: NotRequired[Anchor | None]
    v: NotRequired[Anchor | None]

class Corners(TypedDict):
    """Corners."""
    topLeft: NotRequired[float | str | None]
    topRight: NotRequired[float | str | None]
    bottomRight: NotRequired[float | str | None]
    bottomLeft: NotRequired[float | str | None]

class Crop(TypedDict):
    """A part of a picture, in shares of the whole from 0 to 1."""
    x: float
    y: float
    width: float
    height: float

class CssRule(TypedDict):
    """A rule that styles an element."""
    selector: str
    source: NotRequired[str]
    sets: list[str]
    on: NotRequired[str]
    when: NotRequired[str]
    others: NotRequired[int]
    utility: NotRequired[str]

class DeclaredBreakpoint(TypedDict):
    """A breakpoint that a frame has, whether or not a layer uses it."""
    name: str
    when: str

class Difference(TypedDict):
    """One way in which the page differs from the design."""
    nodeId: str
    selector: str
    source: NotRequired[str]
    property: str
    design: str
    page: str
    count: NotRequired[int]
    moved: NotRequired[int]

class DocumentRow(TypedDict):
    """A document on disk, and who has it open."""
    path: str
    modified: str
    open: bool
    current: bool
    views: int
    notebooks: list[str]

class EarlierPreview(TypedDict):
    """A preview that has ended. One with no looks is a request for variations."""
    id: str
    title: str
    by: str
    state: Literal['asked', 'active', 'answered', 'kept', 'discarded', 'replaced']
    looks: int

class EmbedFailure(TypedDict):
    """An image that could not be downloaded, and why."""
    url: str
    occurrences: int
    error: str

class EmbeddedImage(TypedDict):
    """An image that was downloaded and stored."""
    url: str
    occurrences: int
    src: str
    mimeType: str
    bytes: int

class ExportOutputFile(TypedDict):
    """One file of an export."""
    path: str
    url: NotRequired[str]
    width: NotRequired[int]
    height: NotRequired[int]
    data: NotRequired[str]

class ExportedScreenshot(TypedDict):
    """One artboard in one locale. It has a `path` if it was written to a folder."""
    name: str
    artboardId: str
    locale: str
    width: int
    height: int
    path: NotRequired[str]
    url: NotRequired[str]

class ExtractedComponent(TypedDict):
    """A new main, with the type of each prop. `instances` counts the nodes that became instances of it."""
    id: str
    name: str
    tag: str
    instances: int
    props: dict[str, str]
    slots: list[str]

class ExtractedStyle(TypedDict):
    """A style that some layers now use. `created` is false for one that existed."""
    kind: Literal['text', 'effect']
    name: str
    uses: int
    created: bool

class ExtractedVariable(TypedDict):
    """A variable that now stands for a value. `created` is false for one that existed."""
    name: str
    value: str | float
    uses: int
    created: bool

class FieldChange(TypedDict):
    """A field's value before and after. A long value is shortened."""
    before: Any
    after: Any

class Fill(TypedDict):
    """One layer of paint. The first of `fills` is at the bottom."""
    type: Literal['solid', 'linear', 'radial', 'image']
    color: NotRequired[str | None]
    stops: NotRequired[list[Stop] | None]
    angle: NotRequired[float | None]
    shape: NotRequired[str | None]
    src: NotRequired[str | None]
    fit: NotRequired[Literal['cover', 'contain', 'fill', 'tile'] | None]
    crop: NotRequired[Crop | None]

class FlexFields(TypedDict):
    """FlexFields."""
    direction: NotRequired[Literal['row', 'column', 'row-reverse', 'column-reverse'] | None]
    wrap: NotRequired[bool | None]
    gap: NotRequired[float | str | None]
    rowGap: NotRequired[float | str | None]
    justify: NotRequired[Literal['start', 'center', 'end', 'space-between', 'space-around', 'space-evenly', 'stretch'] | None]
    align: NotRequired[Literal['start', 'center', 'end', 'stretch', 'baseline'] | None]

class FontFace(TypedDict):
    """One weight and style of a family."""
    family: str
    weight: str
    style: str
    scripts: list[Literal['latin', 'arabic', 'urdu', 'hebrew', 'cjk', 'thai', 'devanagari', 'bengali', 'cyrillic', 'greek', 'multilingual']]

class FontFamily(TypedDict):
    """A family that text can be set in."""
    family: str
    source: Literal['bundled', 'added', 'system']
    scripts: list[Literal['latin', 'arabic', 'urdu', 'hebrew', 'cjk', 'thai', 'devanagari', 'bengali', 'cyrillic', 'greek', 'multilingual']]

class FontUse(TypedDict):
    """A font family, and how many nodes name it."""
    family: str
    uses: int

class FoundNode(TypedDict):
    """A node that a search found."""
    page: NotRequired[PageName]
    id: str
    name: str
    type: str
    text: NotRequired[str]

class GridFields(TypedDict):
    """GridFields."""
    columns: NotRequired[str | None]
    rows: NotRequired[str | None]
    gap: NotRequired[float | str | None]
    rowGap: NotRequired[float | str | None]
    autoFlow: NotRequired[Literal['row', 'column', 'row dense', 'column dense'] | None]
    justifyItems: NotRequired[Literal['start', 'center', 'end', 'stretch', 'baseline'] | None]
    alignItems: NotRequired[Literal['start', 'center', 'end', 'stretch', 'baseline'] | None]

class GuideDistances(TypedDict):
    """A guide, and how far it is from a node's start, centre and end."""
    id: str
    axis: Literal['h', 'v']
    position: float
    toStart: float
    toCenter: float
    toEnd: float

class GuideInfo(TypedDict):
    """GuideInfo."""
    id: str
    axis: Literal['h', 'v']
    position: float

class HistoryStep(TypedDict):
    """One undo step, with the first of its changes. `count` says how many there are."""
    rev: int
    time: str
    by: str
    actor: Literal['person', 'cell', 'agent']
    kind: Literal['edit', 'undo', 'redo']
    label: str
    changes: list[ChangeName]
    count: int
    run: NotRequired[int]
    own: NotRequired[bool]

class IconRow(TypedDict):
    """An icon that a search found."""
    name: str
    tags: list[str]
    svg: NotRequired[str]

class IgnoredRule(TypedDict):
    """A rule that a node ignores, or `*` for all of them."""
    nodeId: str
    name: str
    rule: str

class ImportedComponent(TypedDict):
    """A component that came with a package."""
    id: str
    name: str

class LayoutFields(TypedDict):
    """LayoutFields."""
    mode: NotRequired[Literal['block', 'flex', 'grid', 'absolute'] | None]
    inline: NotRequired[bool | None]
    position: NotRequired[Literal['flow', 'absolute', 'relative', 'fixed', 'sticky'] | None]
    x: NotRequired[float | str | None]
    y: NotRequired[float | str | None]
    width: NotRequired[SizeValue | None]
    height: NotRequired[SizeValue | None]
    minWidth: NotRequired[float | str | None]
    maxWidth: NotRequired[float | str | None]
    minHeight: NotRequired[float | str | None]
    maxHeight: NotRequired[float | str | None]
    aspectRatio: NotRequired[str | None]
    boxSizing: NotRequired[Literal['border-box', 'content-box'] | None]
    padding: NotRequired[float | str | Sides | None]
    margin: NotRequired[float | str | Sides | None]
    rotation: NotRequired[float | None]
    zIndex: NotRequired[int | None]
    constraints: NotRequired[Constraints | None]
    grow: NotRequired[float | None]
    shrink: NotRequired[float | None]
    basis: NotRequired[float | str | None]
    order: NotRequired[int | None]
    alignSelf: NotRequired[Literal['start', 'center', 'end', 'stretch', 'baseline'] | None]
    justifySelf: NotRequired[Literal['start', 'center', 'end', 'stretch', 'baseline'] | None]
    column: NotRequired[str | None]
    row: NotRequired[str | None]

class LibraryRow(TypedDict):
    """A library that is published, enabled, or both."""
    name: str
    enabled: bool
    id: NotRequired[str]
    path: NotRequired[str]
    version: NotRequired[int]
    components: NotRequired[int]
    variables: NotRequired[int]
    enabledVersion: NotRequired[int | None]
    updateAvailable: NotRequired[bool]
    own: NotRequired[bool]
    missing: NotRequired[bool]
    problem: NotRequired[str]

class LintCoverage(TypedDict):
    """How many of the nodes were checked."""
    checked: int
    total: int
    since: int | None
    partial: bool

class LintFinding(TypedDict):
    """A rule that a node breaks."""
    mode: NotRequired[str]
    width: NotRequired[float]
    stress: NotRequired[Literal['longer text', 'right-to-left']]
    locale: NotRequired[str]
    rule: str
    severity: Literal['error', 'warning', 'info']
    nodeId: str
    message: str
    fix: NotRequired[LintFix]
    page: NotRequired[str]

class LintFix(TypedDict):
    """A call that safely fixes a finding."""
    tool: str
    args: dict[str, Any]

class LintRuleInfo(TypedDict):
    """A rule with the settings that it has in this document."""
    severity: Literal['error', 'warning', 'info', 'off']
    about: str
    limit: NotRequired[float]
    scale: NotRequired[list[float]]

class LocaleProgress(TypedDict):
    """A locale's settings, and how much is left to translate into it."""
    code: str
    font: NotRequired[str]
    direction: str
    mirrors: bool
    missing: int
    stale: int
    stalePictures: int

class MeasuredBorder(TypedDict):
    """One side of a border, as it is drawn."""
    width: float
    style: str
    color: str

class MeasuredGap(TypedDict):
    """The empty strip between two neighbours."""
    between: list[Any]
    axis: Literal['x', 'y']
    size: float
    rect: WorldRect

class MeasuredNode(TypedDict):
    """Where a node is after a write."""
    id: str
    worldRect: WorldRect | None
    droppedCss: NotRequired[list[str]]

class MeasuredPadding(TypedDict):
    """The padding on each side, in pixels."""
    top: float
    right: float
    bottom: float
    left: float

class MeasuredText(TypedDict):
    """The font and the lines of a text, as it is drawn."""
    fontFamily: str
    fontSize: float
    fontWeight: float
    lineHeight: float | str
    letterSpacing: float
    color: str
    capHeight: float
    xHeight: float
    lines: int
    charactersPerLine: int
    baselines: list[float]

class MergeConflict(TypedDict):
    """Something that main and a branch both changed, with what each has. `key` names it in a merge's choices."""
    key: str
    id: str
    name: str
    field: NotRequired[str]
    main: Any
    branch: Any

class Motion(TypedDict):
    """An animation that a node plays."""
    name: str
    duration: float
    delay: NotRequired[float]
    easing: NotRequired[str]
    trigger: NotRequired[Literal['load', 'view', 'hover', 'press']]
    iterations: NotRequired[float | Literal['infinite']]
    direction: NotRequired[Literal['normal', 'reverse', 'alternate', 'alternate-reverse']]
    follows: NotRequired[bool]

class MotionFields(TypedDict):
    """MotionFields."""
    animation: NotRequired[Motion]
    enter: NotRequired[Motion]
    exit: NotRequired[Motion]

class MotionInfo(TypedDict):
    """One of a node's motions. Times are in milliseconds."""
    name: str
    duration: float
    easing: NotRequired[str]
    delay: NotRequired[float]
    trigger: NotRequired[Literal['load', 'view', 'hover', 'press']]
    iterations: NotRequired[float | Literal['infinite']]
    direction: NotRequired[Literal['normal', 'reverse', 'alternate', 'alternate-reverse']]
    follows: NotRequired[bool]

class NamedPage(TypedDict):
    """A page's id and name."""
    id: str
    name: str

class NodeInfo(TypedDict):
    """A node with all its fields."""
    page: NotRequired[PageName]
    id: str
    type: str
    name: str
    visible: bool
    locked: bool
    parentId: str | None
    children: list[str]
    worldRect: WorldRect | None
    baseType: NotRequired[str]
    componentId: NotRequired[str]
    overrides: NotRequired[list[OverrideName]]
    bindings: NotRequired[dict[str, str]]
    sharedStyles: NotRequired[dict[str, AppliedStyle]]
    props: NotRequired[dict[str, str | bool | PropInfo]]
    slots: NotRequired[dict[str, str] | list[str]]
    options: NotRequired[dict[str, list[str]]]
    cut: NotRequired[list[str]]
    heldBy: NotRequired[dict[str, str]]
    crop: NotRequired[Crop]
    componentShows: NotRequired[dict[str, str | bool]]
    fromProp: NotRequired[dict[str, str]]
    slot: NotRequired[str]
    optionGrid: NotRequired[str]
    tag: NotRequired[str]
    attrs: NotRequired[dict[str, str]]
    text: NotRequired[str]
    runs: NotRequired[list[Run]]
    variants: NotRequired[list[Variant]]
    isGroup: NotRequired[bool]
    spaceBefore: NotRequired[bool]
    spaceAtEnd: NotRequired[bool]
    viewport: NotRequired[Viewport]
    modes: NotRequired[dict[str, str]]
    componentKey: NotRequired[str]
    componentDescription: NotRequired[str]
    clipsContent: NotRequired[bool | None]
    chartTheme: NotRequired[dict[str, Any] | bool]
    inApp: NotRequired[Origin]
    componentLink: NotRequired[CodeLink]
    componentOwnLink: NotRequired[CodeLink]
    source: NotRequired[Any]
    sourceFile: NotRequired[Any]
    lintIgnore: NotRequired[list[str]]
    translations: NotRequired[dict[str, StoredTranslation]]
    duration: NotRequired[float]
    clip: NotRequired[Clip]
    breakpoints: NotRequired[list[DeclaredBreakpoint]]
    artboard: NotRequired[str]
    template: NotRequired[AppliedTemplate]
    device: NotRequired[StoredDevice]
    shrinkRoom: NotRequired[float]
    layout: NotRequired[LayoutFields]
    flex: NotRequired[FlexFields]
    grid: NotRequired[GridFields]
    style: NotRequired[StyleFields]
    textStyle: NotRequired[TextStyleFields]
    capture: NotRequired[CaptureFields]
    connector: NotRequired[ConnectorFields]
    motion: NotRequired[MotionFields]

class NodeRedlines(TypedDict):
    """A node with its measurements. A hidden node has none."""
    worldRect: WorldRect | None
    padding: NotRequired[MeasuredPadding]
    gaps: NotRequired[list[MeasuredGap]]
    fills: NotRequired[list[str]]
    borders: NotRequired[dict[str, MeasuredBorder]]
    radius: NotRequired[str]
    text: NotRequired[MeasuredText]
    id: str
    name: str
    type: str

class NoteInfo(TypedDict):
    """A note in full."""
    id: str
    ref: str
    number: int
    title: str
    node: str
    type: str
    text: str
    page: str
    nodeName: str
    worldRect: WorldRect | None

class NoteTemplateInfo(TypedDict):
    """A note template with its types of note."""
    id: str
    name: str
    display: str
    categories: list[NoteTypeInfo]

class NoteTemplateName(TypedDict):
    """A note template, by id and name."""
    id: str
    name: str

class NoteTypeInfo(TypedDict):
    """A type of note in a template."""
    key: str
    name: NotRequired[str]
    color: NotRequired[str]
    icon: NotRequired[str]
    enabled: bool
    guidance: NotRequired[str]
    fields: NotRequired[list[str]]

class NotebookDataRow(TypedDict):
    """An object that a notebook offers. Only a table has the keys from `columns` on."""
    name: str
    kind: str
    title: str
    notebook: str | None
    columns: NotRequired[list[str]]
    rows: NotRequired[int]
    firstRows: NotRequired[list[list[str]]]
    moreColumns: NotRequired[int]

class NotebookFunction(TypedDict):
    """A function that a notebook offers."""
    name: str
    description: str
    inputSchema: dict[str, Any]
    notebook: str | None

class Origin(TypedDict):
    """Where a captured element is in the app's code."""
    source: NotRequired[str]
    component: NotRequired[str]
    usedAt: NotRequired[str]
    inLibrary: NotRequired[bool]
    key: NotRequired[str]
    tag: NotRequired[str]
    rules: NotRequired[list[CssRule]]
    page: NotRequired[str]
    folder: NotRequired[str]
    tailwind: NotRequired[TailwindTheme]

class OverrideName(TypedDict):
    """A field that an instance overrides, on itself or on one of its layers."""
    id: str
    field: str

class PageChanges(TypedDict):
    """The records that changed on a page, or in the document itself if `page` is null."""
    page: str | None
    ids: list[str]
    more: NotRequired[int]

class PageName(TypedDict):
    """A page that the person is not on."""
    id: str
    name: str
    active: bool

class PageStart(TypedDict):
    """Where a page starts."""
    page: int
    nodeId: str
    offset: float
    startsWith: str

class PresetRow(TypedDict):
    """A size that `preset` takes."""
    id: str
    name: str
    group: str
    width: int
    height: int
    device: Literal['phone', 'android', 'tablet', 'laptop', 'watch', 'browser']

class PreviewLook(TypedDict):
    """One of a preview's looks, and the first nodes that it is about."""
    label: str
    ids: list[str]

class PropInfo(TypedDict):
    """One prop of a component. The default of an image is its address, and that of a swap a component's id."""
    type: Literal['choice', 'switch', 'text', 'image', 'swap']
    default: str | bool
    options: NotRequired[list[str]]

class RenamedChoice(TypedDict):
    """The team's names for a choice and for its options."""
    name: NotRequired[str]
    options: dict[str, str]

class RepeatRow(TypedDict):
    """Similar nodes, with a name for their component. `ids` has the first 500, and `layers` is the smallest's size."""
    name: str
    count: int
    layers: int
    ids: list[str]

class RerunConflict(TypedDict):
    """Something that both the cell and a person changed, and whose change was kept."""
    id: str
    field: str
    kept: Literal['cell', 'canvas']
    message: str

class RootNode(TypedDict):
    """A top-level node."""
    id: str
    name: str
    type: str
    worldRect: WorldRect | None

class Run(TypedDict):
    """A piece of a text node: bare `text`, or an inline element around `text` or further `runs`."""
    text: NotRequired[str | None]
    tag: NotRequired[str | None]
    attrs: NotRequired[dict[str, str] | None]
    css: NotRequired[dict[str, str] | None]
    variants: NotRequired[list[Variant] | None]
    runs: NotRequired[list[Run] | None]

class RunRow(TypedDict):
    """An agent's run."""
    run: int
    agent: str
    time: str
    steps: int
    title: str
    state: Literal['reverted', 'accepted', 'open', 'closed']

class ScreenshotTemplateRow(TypedDict):
    """A template that apply_template takes."""
    id: str
    name: str
    description: str

class SetRow(TypedDict):
    """A set of artboards that was made from a design."""
    page: str
    name: str
    preset: str
    ids: list[str]
    outdated: bool

class Shadow(TypedDict):
    """Shadow."""
    x: NotRequired[float | str]
    y: NotRequired[float | str]
    blur: NotRequired[float | str]
    spread: NotRequired[float | str]
    color: NotRequired[str | None]
    inset: NotRequired[bool]

class Sides(TypedDict):
    """Sides."""
    top: NotRequired[float | str | None]
    right: NotRequired[float | str | None]
    bottom: NotRequired[float | str | None]
    left: NotRequired[float | str | None]

class SizeValue(TypedDict):
    """`fixed` takes a length, `percent` a number; `fit` hugs the content and `fill` takes the parent's room."""
    mode: Literal['fixed', 'percent', 'fit', 'fill']
    value: NotRequired[float | str | None]

class SlideLayout(TypedDict):
    """A component that makes a slide."""
    name: str
    tag: str
    props: list[str]
    slots: list[str]

class SlideRow(TypedDict):
    """A slide. A hidden one has no number, and a plain frame no layout."""
    id: str
    number: int | None
    title: str
    layout: str | None
    notes: str

class StarterRow(TypedDict):
    """A starter, with the size of its frame."""
    id: Literal['phone', 'desktop', 'slide', 'social', 'poster']
    name: str
    width: int
    height: int
    image: NotRequired[int]

class Stop(TypedDict):
    """Stop."""
    color: str
    position: NotRequired[float | str | None]

class StoredDevice(TypedDict):
    """What a device frame was drawn from."""
    kind: str
    color: str
    landscape: NotRequired[bool]

class StoredTranslation(TypedDict):
    """What differs about a node in one locale."""
    text: NotRequired[str | None]
    baseText: NotRequired[str | None]
    image: NotRequired[Fill | None]
    baseImage: NotRequired[str | None]
    fontFamily: NotRequired[str | None]
    fontSize: NotRequired[float | str | None]
    fontWeight: NotRequired[int | None]
    lineHeight: NotRequired[float | str | None]
    letterSpacing: NotRequired[float | str | None]

class StringContext(TypedDict):
    """Where a string is, and the strings around it."""
    frame: str
    layer: str
    nearby: list[str]

class StringRoom(TypedDict):
    """The space that a string has."""
    width: int
    height: int
    fontSize: float
    lines: int
    characters: int
    shrinks: bool

class StringState(TypedDict):
    """A string in one locale."""
    status: Literal['missing', 'stale', 'done']
    text: NotRequired[str]
    translatedFrom: NotRequired[str]

class StringToTranslate(TypedDict):
    """A string, with what a translator needs to know about it."""
    id: str
    text: str
    context: StringContext
    room: NotRequired[StringRoom]
    tags: NotRequired[bool]
    locales: dict[str, StringState]

class Stroke(TypedDict):
    """Stroke."""
    width: NotRequired[float | str | None]
    style: NotRequired[Literal['solid', 'dashed', 'dotted', 'double', 'groove', 'ridge', 'inset', 'outset', 'none'] | None]
    color: NotRequired[str | None]

class StyleFields(TypedDict):
    """StyleFields."""
    fills: NotRequired[list[Fill] | None]
    border: NotRequired[Border | None]
    radius: NotRequired[float | str | Corners | None]
    effectStyle: NotRequired[str | None]
    shadows: NotRequired[list[Shadow] | None]
    opacity: NotRequired[float | str | None]
    blur: NotRequired[float | str | None]
    backdropBlur: NotRequired[float | str | None]
    blendMode: NotRequired[str | None]
    objectFit: NotRequired[Literal['cover', 'contain', 'fill', 'none', 'scale-down'] | None]
    rawCss: NotRequired[dict[str, str | None] | None]
    disabledCss: NotRequired[dict[str, str | None] | None]

class StyleRow(TypedDict):
    """A shared style. `values` are as written, and `css` has the values that its variables have."""
    kind: Literal['text', 'effect']
    name: str
    reference: str
    values: dict[str, Any]
    css: dict[str, str]
    uses: int
    description: NotRequired[str]
    library: NotRequired[str]

class StyleUse(TypedDict):
    """A shared style, and how many nodes use it. `css` applies it, and `value` is the CSS that it stands for."""
    name: str
    css: str
    value: str
    uses: int
    description: NotRequired[str]

class TailwindTheme(TypedDict):
    """The Tailwind of an app."""
    version: int
    theme: dict[str, str]
    prefix: NotRequired[str]

class TemplateSlotIds(TypedDict):
    """The nodes that hold an artboard's words and its device. Null for one that was deleted."""
    headline: str | None
    subtitle: str | None
    screenshot: str | None

class TemplatedArtboard(TypedDict):
    """An artboard that has a template."""
    id: str
    name: str
    index: int | None
    preset: str
    width: float
    height: float
    x: float
    y: float
    slots: TemplateSlotIds

class TextStyleFields(TypedDict):
    """TextStyleFields."""
    style: NotRequired[str | None]
    fontFamily: NotRequired[str | None]
    fontSize: NotRequired[float | str | None]
    minFontSize: NotRequired[float | None]
    fontWeight: NotRequired[int | str | None]
    italic: NotRequired[bool | None]
    lineHeight: NotRequired[float | str | None]
    letterSpacing: NotRequired[float | str | None]
    color: NotRequired[str | None]
    align: NotRequired[Literal['left', 'center', 'right', 'justify', 'start', 'end'] | None]
    decoration: NotRequired[Literal['none', 'underline', 'line-through', 'overline'] | None]
    transform: NotRequired[Literal['none', 'uppercase', 'lowercase', 'capitalize'] | None]
    whiteSpace: NotRequired[Literal['normal', 'nowrap', 'pre', 'pre-wrap', 'pre-line', 'break-spaces'] | None]

class ToolDetails(TypedDict):
    """One tool, with the JSON schema of all that it takes."""
    name: str
    group: str
    description: str
    inputSchema: dict[str, Any]
    annotations: dict[str, bool]
    supersededBy: NotRequired[str]

class ToolGroup(TypedDict):
    """A group, with the names of its tools."""
    name: str
    description: str
    tools: list[str]

class ToolGroups(TypedDict):
    """Every group."""
    groups: list[ToolGroup]

class ToolMatches(TypedDict):
    """The answer to a query, best first."""
    tools: list[ToolSummary]
    more: NotRequired[list[str]]
    hint: NotRequired[str]

class ToolSummary(TypedDict):
    """A tool in a list."""
    name: str
    signature: NotRequired[str]
    description: str

class ToolsOfGroup(TypedDict):
    """The tools of one group."""
    group: str
    tools: list[ToolSummary]

class ValueUse(TypedDict):
    """A colour or a size, and how often it is spelt out."""
    value: str | float
    uses: int

class VariableRow(TypedDict):
    """A variable. `values` are as written, by mode, and `value` is the one that holds, with aliases followed."""
    name: str
    type: Literal['color', 'number', 'string', 'boolean']
    collection: str
    css: str
    value: str | float | bool
    values: dict[str, str | float | bool]
    description: NotRequired[str]
    hidden: NotRequired[bool]
    unitless: NotRequired[bool]
    library: NotRequired[str]

class VariableUse(TypedDict):
    """A variable, and how many nodes use it."""
    name: str
    css: str
    value: str | float | bool
    uses: int

class Variant(TypedDict):
    """CSS that applies in a state or to a pseudo-element (`on`), or under a media condition (`when`)."""
    on: NotRequired[str | None]
    when: NotRequired[str | None]
    css: dict[str, str]

class VersionRow(TypedDict):
    """A version that someone saved (`by`), or the one from before an agent's `run`."""
    id: int
    name: str
    time: str
    rev: NotRequired[int]
    run: NotRequired[int]
    by: NotRequired[str]
    image: NotRequired[int]

class Viewport(TypedDict):
    """The window that a top-level frame stands for. A frame with one is a whole page, as wide as its window."""
    width: float
    height: float

class ViewportInfo(TypedDict):
    """The part of a page that the person sees. `rect` is null until their editor has said."""
    pageId: str
    rect: WorldRect | None
    zoom: float

class WorldRect(TypedDict):
    """A rectangle on a page, as replies give it."""
    x: float
    y: float
    width: float
    height: float

class WrittenStyle(TypedDict):
    """A style that was written. `css` is the declaration that applies it."""
    kind: Literal['text', 'effect']
    name: str
    css: str

class WrittenVariable(TypedDict):
    """A variable that was written. `css` is how to use it."""
    name: str
    type: Literal['color', 'number', 'string', 'boolean']
    css: str
