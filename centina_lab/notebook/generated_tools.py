# Written by scripts/generate.py from the tool registry. Do not edit.
# ruff: noqa
# fmt: off
"""Each tool as a method."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, cast

if TYPE_CHECKING:
    from centina_lab.notebook.node import Node, Nodes
    from centina_lab.notebook.results import Picture

OVERWRITING: frozenset[str] = frozenset([])
"""The tools that ask before they replace a file."""


class ToolMethods:
    if TYPE_CHECKING:

        def _call_given(self, tool: str, /, **args: Any) -> Any: ...
        def _as_node(self, result: Any) -> Node: ...
        def _as_nodes(self, result: Any) -> Nodes: ...

    def batch(
        self,
        calls: Sequence[Mapping[str, Any]],
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> dict[str, Any]:
        """Run several calls, of any tools, listed or not. Its writes are one atomic undo step, and later calls see what
        earlier ones did. "$0.ids.0" in an id argument is a value from an earlier result. Tools with effects outside
        the document (files, undo, switching) do not mix with writes.

        Args:
            calls: Each has tool, args?.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("dict[str, Any]", self._call_given("batch", calls=calls, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def embed_images(
        self,
        ids: Sequence[Node | str],
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> dict[str, Any]:
        """Download each distinct http(s) image in these subtrees once, fills included, and keep it with the document.

        The reply lists `embedded` and `failures` (left as they were) per URL, and counts the references that are
        `alreadyEmbedded` or `notFetchable`, such as relative paths.

        Args:
            ids: Nodes or pages; everything inside them is covered.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("dict[str, Any]", self._call_given("embed_images", ids=ids, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def find_nodes(
        self,
        *,
        text_value: str | None = None,
        name: str | None = None,
        type: Literal['box', 'text', 'image', 'svg', 'video', 'instance'] | None = None,
        page: str | None = None,
        offset: int | None = None,
        branch: str | None = None,
    ) -> dict[str, Any]:
        """Search all pages by text, name and type, ignoring case and line breaks. A value matches any part; with a *
        wildcard in it, the whole must match.

        Args:
            page: Search only this page.
            offset: From continueWith.
        """
        return cast("dict[str, Any]", self._call_given("find_nodes", text_value=text_value, name=name, type=type, page=page, offset=offset, branch=branch))

    def finish_working_on_nodes(
        self,
        *,
        ids: Sequence[Node | str] | None = None,
        summary: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> dict[str, Any]:
        """Say that you are done: it clears the "Crafting…" shimmer and ends your run. Always finish with this.

        Args:
            ids: Default: everything that you touched.
            summary: What you did, in a sentence.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("dict[str, Any]", self._call_given("finish_working_on_nodes", ids=ids, summary=summary, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def get_bounds(
        self,
        node_ids: Sequence[Node | str] | None = None,
        *,
        page: str | None = None,
        depth: int | None = None,
        branch: str | None = None,
    ) -> dict[str, Any]:
        """The measured boxes of whole subtrees (default: the page), as rows. x and y are from the parent's corner, absX
        and absY on the page; clip says that the node clips its content. Past 2,000 rows, pass continueWith as
        nodeIds.

        Args:
            page: A page's id or name. Default: the person's page.
            depth: Levels below each node. Default: all.
        """
        return cast("dict[str, Any]", self._call_given("get_bounds", node_ids=node_ids, page=page, depth=depth, branch=branch))

    def get_canvas_info(
        self,
        *,
        offset: int | None = None,
        branch: str | None = None,
    ) -> dict[str, Any]:
        """Start here: the pages, the open page's top-level nodes with their rendered sizes, the person's viewport and
        the open documents.

        Args:
            offset: From continueWith.
        """
        return cast("dict[str, Any]", self._call_given("get_canvas_info", offset=offset, branch=branch))

    def get_compass_info(
        self,
        node_id: Node | str,
        *,
        offset: int | None = None,
        branch: str | None = None,
    ) -> dict[str, Any]:
        """Redlines of a subtree: per node its measured padding, the gaps between its children, its fill and borders;
        per text its font, cap height, x-height and characters per line. For each guide, the signed distance (guide -
        edge) to the root's start, centre and end.

        Args:
            offset: From continueWith.
        """
        return cast("dict[str, Any]", self._call_given("get_compass_info", node_id=node_id, offset=offset, branch=branch))

    def get_computed_styles(
        self,
        ids: Sequence[Node | str],
        *,
        properties: Sequence[str] | None = None,
        offset: int | None = None,
        branch: str | None = None,
    ) -> dict[str, Any]:
        """The CSS values that the browser computed for some nodes.

        Args:
            properties: Default: the usual ones.
            offset: From continueWith.
        """
        return cast("dict[str, Any]", self._call_given("get_computed_styles", ids=ids, properties=properties, offset=offset, branch=branch))

    def get_node_info(
        self,
        ids: Sequence[Node | str],
        *,
        offset: int | None = None,
        branch: str | None = None,
    ) -> dict[str, Any]:
        """Every field of some nodes, their children's ids, and the measured worldRect (null when hidden).

        Args:
            offset: From continueWith.
        """
        return cast("dict[str, Any]", self._call_given("get_node_info", ids=ids, offset=offset, branch=branch))

    def get_selection(
        self,
        *,
        offset: int | None = None,
        branch: str | None = None,
    ) -> dict[str, Any]:
        """The nodes that the person has selected, in full, and the part of the page that they see.

        Args:
            offset: From continueWith.
        """
        return cast("dict[str, Any]", self._call_given("get_selection", offset=offset, branch=branch))

    def get_tree_summary(
        self,
        node_id: Node | str | None = None,
        *,
        max_depth: int | None = None,
        page: str | None = None,
        full_text: bool | None = None,
        offset: int | None = None,
        branch: str | None = None,
    ) -> str:
        """An outline of a page or a node, as text. Each row reads ID NAME TYPE W×H, then a text node's words.

        Args:
            max_depth: Default: 4.
            page: A page's id or name. Default: the person's page.
            offset: From continueWith.
        """
        return cast("str", self._call_given("get_tree_summary", node_id=node_id, max_depth=max_depth, page=page, full_text=full_text, offset=offset, branch=branch))

    def list_tools(
        self,
        *,
        group: str | None = None,
        tool: str | None = None,
        branch: str | None = None,
    ) -> dict[str, Any]:
        """The groups of tools; with `group`, its tools; with `tool`, that tool's schema. Call any of them through
        batch.
        """
        return cast("dict[str, Any]", self._call_given("list_tools", group=group, tool=tool, branch=branch))

    def open_document(
        self,
        path: str | PathLike[str],
        *,
        create: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> dict[str, Any]:
        """Work on a .centina file from now on. With `create`, a missing one is made.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("dict[str, Any]", self._call_given("open_document", path=path, create=create, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def ping(
        self,
        *,
        branch: str | None = None,
    ) -> dict[str, Any]:
        """Check the connection: your document, the open page, all pages, the node count and the revision.
        """
        return cast("dict[str, Any]", self._call_given("ping", branch=branch))

    def redo(
        self,
        *,
        page: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> dict[str, Any]:
        """Restore the step that you last undid, unless you have edited since.

        Args:
            page: A page's id or name. Default: the person's page.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("dict[str, Any]", self._call_given("redo", page=page, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def select_nodes(
        self,
        ids: Sequence[Node | str],
        *,
        reveal: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> dict[str, Any]:
        """Set the person's selection. With reveal, also switch to its page and bring it into view.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("dict[str, Any]", self._call_given("select_nodes", ids=ids, reveal=reveal, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def undo(
        self,
        *,
        page: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> dict[str, Any]:
        """Take back your newest step on a page, and name it. What others changed since stays, and is listed in
        conflicts.

        Args:
            page: A page's id or name. Default: the person's page.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("dict[str, Any]", self._call_given("undo", page=page, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def create_file(
        self,
        name: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> dict[str, Any]:
        """Make a new, empty document and work on it from now on.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("dict[str, Any]", self._call_given("create_file", name=name, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def get_changes(
        self,
        since: int,
        *,
        page: str | None = None,
        branch: str | None = None,
    ) -> dict[str, Any]:
        """The ids that anyone created, changed or deleted after a revision, by page. truncated means that the log does
        not go back that far; `more` counts the ids of a page that did not fit.

        Args:
            since: The rev of an earlier reply.
            page: Only this page.
        """
        return cast("dict[str, Any]", self._call_given("get_changes", since=since, page=page, branch=branch))

    def list_documents(
        self,
        *,
        offset: int | None = None,
        branch: str | None = None,
    ) -> dict[str, Any]:
        """The documents under the root, newest first, with the notebooks that have each open.

        Args:
            offset: From continueWith.
        """
        return cast("dict[str, Any]", self._call_given("list_documents", offset=offset, branch=branch))

    def measure_element(
        self,
        node_id: Node | str,
        *,
        branch: str | None = None,
    ) -> dict[str, Any]:
        """A node's box, and for text the bounds of its ink (the glyphs themselves) and of each line, on the page.
        """
        return cast("dict[str, Any]", self._call_given("measure_element", node_id=node_id, branch=branch))

    def set_viewport(
        self,
        *,
        page: str | None = None,
        node_ids: Sequence[Node | str] | None = None,
        rect: Mapping[str, Any] | None = None,
        zoom: float | None = None,
        padding: float | None = None,
        force: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> dict[str, Any]:
        """Move the person's camera to some nodes, a rectangle, a zoom or a whole page. For ten seconds after they move
        it themselves this is refused, unless `force`.

        Args:
            page: A page's id or name. Default: the person's page.
            rect: Has x, y, width, height.
            padding: Screen pixels around what is shown. Default: 48.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("dict[str, Any]", self._call_given("set_viewport", page=page, node_ids=node_ids, rect=rect, zoom=zoom, padding=padding, force=force, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def add_font(
        self,
        *,
        path: str | PathLike[str] | None = None,
        url: str | None = None,
        data: str | None = None,
        family: str | None = None,
        weight: int | None = None,
        style: Literal['normal', 'italic'] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> dict[str, Any]:
        """Add a WOFF2, WOFF, TTF or OTF file to the document, for `textStyle.fontFamily` and CSS to name.

        Call it once for each weight or style. `url` may also be a font service's style sheet, whose faces are all
        added.

        Args:
            path: A file under the root. Give one of path, url and data.
            url: A public http(s) URL.
            data: Base64, or a data: URI.
            family: The name to use it by. Default: the file's own.
            weight: Default: the file's own.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("dict[str, Any]", self._call_given("add_font", path=path, url=url, data=data, family=family, weight=weight, style=style, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def list_assets(
        self,
        *,
        offset: int | None = None,
        branch: str | None = None,
    ) -> dict[str, Any]:
        """The images and font files kept with the document, each with its `src` and the number of its `uses`.

        Args:
            offset: From continueWith.
        """
        return cast("dict[str, Any]", self._call_given("list_assets", offset=offset, branch=branch))

    def list_fonts(
        self,
        *,
        offset: int | None = None,
        script: Literal['latin', 'arabic', 'urdu', 'hebrew', 'cjk', 'thai', 'devanagari', 'bengali', 'cyrillic', 'greek', 'multilingual'] | None = None,
        branch: str | None = None,
    ) -> dict[str, Any]:
        """The families that `textStyle.fontFamily` can name, with the scripts that each covers.

        `bundled` and `added` fonts look the same everywhere and go with exports. `system` fonts are installed on the
        server, and the person's browser may lack them.

        Args:
            offset: From continueWith.
            script: Only the families that can set this script.
        """
        return cast("dict[str, Any]", self._call_given("list_fonts", offset=offset, script=script, branch=branch))

    def search_icons(
        self,
        query: str,
        *,
        offset: int | None = None,
        limit: int | None = None,
        svg: bool | None = None,
        branch: str | None = None,
    ) -> dict[str, Any]:
        """Search the bundled Lucide icons by name and meaning, best first. insert_icon takes a `name`.

        Args:
            query: Words for what it shows, such as 'shopping cart'.
            offset: From continueWith.
            limit: Default: 20.
            svg: Add each icon's markup, to use inside write_html.
        """
        return cast("dict[str, Any]", self._call_given("search_icons", offset=offset, query=query, limit=limit, svg=svg, branch=branch))

    def upload_asset(
        self,
        *,
        path: str | PathLike[str] | None = None,
        url: str | None = None,
        data: str | None = None,
        name: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> dict[str, Any]:
        """Keep an image with the document, and get its `src`, which reads `asset:<id>`.

        Use that anywhere an image goes: `<img src>`, `url(...)` in CSS, an image fill, or create_image. The same
        bytes are stored once. PNG, JPEG, GIF, WebP, AVIF, BMP, ICO and SVG are taken.

        Args:
            path: A file under the root. Give one of path, url and data.
            url: A public http(s) URL.
            data: Base64, or a data: URI.
            name: Shown by list_assets. Default: the file's name.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("dict[str, Any]", self._call_given("upload_asset", path=path, url=url, data=data, name=name, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def list_notebook_data(
        self,
        *,
        offset: int | None = None,
        branch: str | None = None,
    ) -> dict[str, Any]:
        """The tables, figures and images that a notebook offers for this document: each one's name and kind, and for a
        table its columns, its number of rows and the first few. place_notebook_data puts one on the canvas.

        Args:
            offset: From continueWith.
        """
        return cast("dict[str, Any]", self._call_given("list_notebook_data", offset=offset, branch=branch))
