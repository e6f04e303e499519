# Written by scripts/generate.py from the tool registry. Do not edit.
# ruff: noqa
# fmt: off
"""Each tool as a method."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, cast

if TYPE_CHECKING:
    from centina_lab.hosts.notebook import generated_replies as replies
    from centina_lab.hosts.notebook.node import Node, Nodes
    from centina_lab.hosts.notebook.results import Picture

OVERWRITING: frozenset[str] = frozenset(['export', 'export_png', 'get_component', 'create_shared_style', 'export_design_system', 'publish_library', 'export_code', 'export_pdf', 'export_pptx', 'export_rows', 'export_svg', 'pack_document', 'export_all', 'export_translations', 'export_video'])
"""The tools that ask before they replace a file."""
LISTING_IMAGES: frozenset[str] = frozenset(['batch', 'compare_page', 'list_starters', 'diff_branch', 'get_run', 'list_versions', 'try_on_page', 'export_all', 'preview_templates'])
"""The tools whose pictures come in the reply, under `images`."""


class ToolMethods:
    if TYPE_CHECKING:

        def _call_given(self, tool: str, /, *nullable: str, **args: Any) -> Any: ...
        def _as_node(self, result: Any) -> Node: ...
        def _as_nodes(self, result: Any) -> Nodes: ...

    def add_guides(
        self,
        guides: Sequence[Mapping[str, Any]],
        *,
        page: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.AddGuidesReply:
        """Add guides to a page. Axis v fixes a world x, and h a world y.

        Args:
            guides: Each has axis, position.
            page: Its id or name. Default: the person's.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.AddGuidesReply", self._call_given("add_guides", page=page, guides=guides, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def batch(
        self,
        calls: Sequence[Mapping[str, Any]],
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.BatchReply:
        """Run several calls, of any tools, listed or not. Its writes are one atomic undo step, and later calls see what
        earlier ones did. "$0.ids.0" in an id argument is a value from an earlier result. Tools with effects outside
        the document (files, undo, switching) do not mix with writes.

        Args:
            calls: Each has tool, args?.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.BatchReply", self._call_given("batch", calls=calls, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def capture_page(
        self,
        url: str,
        *,
        width: int | None = None,
        height: int | None = None,
        wait_for: str | None = None,
        selector: str | None = None,
        steps: Sequence[Mapping[str, Any]] | None = None,
        color_scheme: Literal['light', 'dark'] | None = None,
        key: str | None = None,
        page: str | None = None,
        x: float | None = None,
        y: float | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> Nodes:
        """Bring a running page in as editable nodes, as a 1280 x 800 window shows it after `steps`. Capturing again
        with a `key` merges the app's changes with edits made since. Read `warnings`.

        Args:
            url: Or an .html file.
            wait_for: A selector or words.
            selector: Only this element.
            steps: Each has action, selector?, text?, x?, y?, ms?.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return self._as_nodes(self._call_given("capture_page", url=url, width=width, height=height, wait_for=wait_for, selector=selector, steps=steps, color_scheme=color_scheme, key=key, page=page, x=x, y=y, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def compare_page(
        self,
        node_id: Node | str,
        url: str,
        *,
        width: int | None = None,
        height: int | None = None,
        wait_for: str | None = None,
        selector: str | None = None,
        steps: Sequence[Mapping[str, Any]] | None = None,
        color_scheme: Literal['light', 'dark'] | None = None,
        mode: str | None = None,
        tolerance: float | None = None,
        ignore: Sequence[str] | None = None,
        branch: str | None = None,
    ) -> replies.ComparePageReply:
        """Check that a running page looks like a node: which property of which element differs, causes first. Options
        default to the frame's.

        Args:
            url: Or an .html file.
            wait_for: A selector or words.
            selector: Only this element.
            steps: As in capture_page.
            tolerance: In px. Default: 0.5.
            ignore: Selectors or node ids.
        """
        return cast("replies.ComparePageReply", self._call_given("compare_page", node_id=node_id, url=url, width=width, height=height, wait_for=wait_for, selector=selector, steps=steps, color_scheme=color_scheme, mode=mode, tolerance=tolerance, ignore=ignore, branch=branch))

    def create_box(
        self,
        *,
        name: str | None = None,
        parent_id: Node | str | None = None,
        index: int | None = None,
        layout: Mapping[str, Any] | None = None,
        style: Mapping[str, Any] | None = None,
        css: Mapping[str, Any] | str | None = None,
        page: str | None = None,
        layout_mode: Literal['block', 'flex', 'grid', 'absolute'] | None = None,
        flex: Mapping[str, Any] | None = None,
        grid: Mapping[str, Any] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> Node:
        """Add one box, to a parent or to the page. Sizes are a number of pixels, "50%", "fit" or "fill". For anything
        with content, write_html is quicker.

        Args:
            layout: As in update_styles.
            style: As in update_styles.
            css: Any CSS, as in {"padding": "8px 16px", "fontSize": 14}.
            page: Its id or name. Default: the person's.
            flex: As in update_styles.
            grid: As in update_styles.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return self._as_node(self._call_given("create_box", name=name, parent_id=parent_id, index=index, layout=layout, style=style, css=css, page=page, layout_mode=layout_mode, flex=flex, grid=grid, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def define_component(
        self,
        name: str,
        html: str,
        *,
        props: Mapping[str, Any] | None = None,
        page: str | None = None,
        tailwind: bool | Literal['v3'] | None = None,
        description: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> Node:
        """Make a component, or update the one of this name. Style options by the root's attributes: `[data-tone=alert]
        h2`, `[data-badge]`. `data-prop="title"` takes words, a picture or (on an x- tag) a component from a prop,
        `data-prop-ATTR` an attribute, and `data-if="badge"` (`!badge`, `tone=a|b`) visibility. `<slot>` and `<slot
        name>` take content. Use it in any markup: `<x-stat-card tone="alert" badge><p
        slot="footer">…</p></x-stat-card>`.

        Args:
            props: Defaults. A list is a choice, a boolean a switch, a string a text or an image.
            page: Its id or name. Default: the person's.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return self._as_node(self._call_given("define_component", name=name, html=html, props=props, page=page, tailwind=tailwind, description=description, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def delete_guides(
        self,
        ids: Sequence[Node | str],
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.DeleteGuidesReply:
        """Delete guides.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.DeleteGuidesReply", self._call_given("delete_guides", ids=ids, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def delete_nodes(
        self,
        ids: Sequence[Node | str],
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.DeleteNodesReply:
        """Delete nodes with everything in them.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.DeleteNodesReply", self._call_given("delete_nodes", ids=ids, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def duplicate_nodes(
        self,
        ids: Sequence[Node | str],
        *,
        instances: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.DuplicateNodesReply:
        """Copy nodes with everything in them. A copy follows its original; a top-level one lands clear to its right.

        Args:
            instances: A main's copy is an instance.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.DuplicateNodesReply", self._call_given("duplicate_nodes", ids=ids, instances=instances, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def embed_images(
        self,
        ids: Sequence[Node | str],
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.EmbedImagesReply:
        """Download the http(s) images and fills in these subtrees into the document. Those that fail stay as they were.

        Args:
            ids: Nodes or pages; everything inside them is covered.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.EmbedImagesReply", self._call_given("embed_images", ids=ids, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def export(
        self,
        ids: Sequence[Node | str],
        path: str | PathLike[str],
        *,
        scale: float | None = None,
        quality: int | None = None,
        background: str | None = None,
        area: Literal['painted', 'box'] | None = None,
        mode: str | None = None,
        save: bool | None = None,
        overwrite: bool | None = None,
        outline_text: bool | None = None,
        locale: str | None = None,
        paginate: bool | None = None,
        paper: str | None = None,
        framework: Literal['html', 'react', 'solid', 'vue'] | None = None,
        styling: Literal['css', 'tailwind'] | None = None,
        typescript: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ExportReply:
        """Write nodes to a file, in the format of the path's suffix: .png, .jpg, .webp, .svg, .pdf, .pptx, .html (a
        page that stands alone), .jsx, .tsx, or with no suffix a folder of code (.zip packs it). Each node is a
        screen of the code, a slide, or a page of a PDF at 96 px to the inch. In other formats each gets a file,
        numbered, or named where the path has {name}.

        Args:
            ids: Nodes or pages.
            quality: Of a .jpg or .webp. Default: 90.
            background: Behind a picture. Default: none, or white.
            area: Of a picture. Default: the node alone, with its shadows. box: its box, as it lies on the canvas.
            mode: A variable mode to show.
            save: false returns each file as base64 data instead. Default: True.
            overwrite: Replace a file that exists. Default: True.
            outline_text: Of an .svg.
            paginate: Of a PDF: tall content continues on further pages.
            paper: Of those pages: A4, Letter landscape, 148x210mm…
            framework: Of code. Default: html, or react for .jsx.
            styling: Of a folder of code. Default: css.
            typescript: Of a folder of code.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ExportReply", self._call_given("export", ids=ids, path=path, scale=scale, quality=quality, background=background, area=area, mode=mode, save=save, overwrite=overwrite, outline_text=outline_text, locale=locale, paginate=paginate, paper=paper, framework=framework, styling=styling, typescript=typescript, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def export_png(
        self,
        node_id: Node | str,
        *,
        path: str | PathLike[str] | None = None,
        scale: float | None = None,
        area: Literal['painted', 'box'] | None = None,
        save: bool | None = None,
        overwrite: bool | None = None,
        locale: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> Any:
        """Write a node to a PNG file at full size, transparent where nothing is drawn.

        Args:
            path: Default: the node's name.
            scale: Default: 1.
            area: painted: the node alone, with its shadows. Default: 'box'.
            save: false returns the image instead. Default: True.
            overwrite: Replace a file that exists. Default: True.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return self._call_given("export_png", node_id=node_id, path=path, scale=scale, area=area, save=save, overwrite=overwrite, locale=locale, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev)

    def find_nodes(
        self,
        *,
        text_value: str | None = None,
        name: str | None = None,
        type: Literal['box', 'text', 'image', 'svg', 'instance', 'video'] | None = None,
        page: str | None = None,
        offset: int | None = None,
        locale: str | None = None,
        branch: str | None = None,
    ) -> replies.FindNodesReply:
        """Search all pages by text, name and type, ignoring case and line breaks. A value matches any part; with a *
        wildcard in it, the whole must match.

        Args:
            page: Search only this page.
            offset: From continueWith.
        """
        return cast("replies.FindNodesReply", self._call_given("find_nodes", text_value=text_value, name=name, type=type, page=page, offset=offset, locale=locale, branch=branch))

    def finish_working_on_nodes(
        self,
        *,
        ids: Sequence[Node | str] | None = None,
        summary: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.FinishWorkingOnNodesReply:
        """Say that you are done: it clears the "Crafting…" shimmer and ends your run. Always finish with this.

        Args:
            ids: Default: everything that you touched.
            summary: What you did, in a sentence.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.FinishWorkingOnNodesReply", self._call_given("finish_working_on_nodes", ids=ids, summary=summary, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def get_bounds(
        self,
        node_ids: Sequence[Node | str] | None = None,
        *,
        ids: Sequence[Node | str] | None = None,
        page: str | None = None,
        depth: int | None = None,
        locale: str | None = None,
        branch: str | None = None,
    ) -> replies.GetBoundsReply:
        """The measured boxes of whole subtrees (default: the page), as rows. x and y are from the parent's corner, absX
        and absY on the page. Past 2,000 rows, pass continueWith as ids.

        Args:
            node_ids: The same as ids.
            page: Its id or name. Default: the person's.
            depth: Levels below each node. Default: all.
        """
        return cast("replies.GetBoundsReply", self._call_given("get_bounds", ids=ids, page=page, depth=depth, locale=locale, branch=branch, node_ids=node_ids))

    def get_canvas_info(
        self,
        *,
        offset: int | None = None,
        branch: str | None = None,
    ) -> replies.GetCanvasInfoReply:
        """Start here: the pages, the open page's top-level nodes with their rendered sizes, the person's viewport and
        the open documents.

        Args:
            offset: From continueWith.
        """
        return cast("replies.GetCanvasInfoReply", self._call_given("get_canvas_info", offset=offset, branch=branch))

    def get_compass_info(
        self,
        node_id: Node | str,
        *,
        offset: int | None = None,
        breakpoint: float | str | Mapping[str, Any] | None = None,
        locale: str | None = None,
        branch: str | None = None,
    ) -> replies.GetCompassInfoReply:
        """Redlines of a subtree: measured padding, gaps, fills and borders; for text, font, cap height, x-height and
        characters per line; for each guide, its distance (guide - edge) to the root's start, centre and end.

        Args:
            offset: From continueWith.
            breakpoint: Its name, or a width.
        """
        return cast("replies.GetCompassInfoReply", self._call_given("get_compass_info", node_id=node_id, offset=offset, breakpoint=breakpoint, locale=locale, branch=branch))

    def get_component(
        self,
        node_id: Node | str,
        *,
        framework: Literal['html', 'react', 'solid'] | None = None,
        path: str | PathLike[str] | None = None,
        overwrite: bool | None = None,
        offset: int | None = None,
        locale: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.GetComponentReply:
        """A node as code, without its canvas position: HTML with inline styles, which write_html takes back, or a React
        or Solid function component. States, media queries and fonts go in a scoped <style>. In a reply, stored
        images are the asset: references listed in `assets`; a file stands alone, with them as data: URIs.

        Args:
            framework: Default: 'html'.
            path: Write it to this .html, .jsx or .tsx (typed) file instead.
            overwrite: Replace a file that exists. Default: True.
            offset: From continueWith.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.GetComponentReply", self._call_given("get_component", node_id=node_id, framework=framework, path=path, overwrite=overwrite, offset=offset, locale=locale, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def get_computed_styles(
        self,
        ids: Sequence[Node | str],
        *,
        properties: Sequence[str] | None = None,
        offset: int | None = None,
        breakpoint: float | str | Mapping[str, Any] | None = None,
        locale: str | None = None,
        branch: str | None = None,
    ) -> replies.GetComputedStylesReply:
        """The CSS values that the browser computed for some nodes.

        Args:
            properties: Default: the usual ones.
            offset: From continueWith.
            breakpoint: Its name, or a width.
        """
        return cast("replies.GetComputedStylesReply", self._call_given("get_computed_styles", ids=ids, properties=properties, offset=offset, breakpoint=breakpoint, locale=locale, branch=branch))

    def get_design_context(
        self,
        *,
        node_id: Node | str | None = None,
        branch: str | None = None,
    ) -> replies.GetDesignContextReply:
        """The variables, modes, styles, components, fonts, colours and sizes in use, with counts. Reuse them first.

        Args:
            node_id: A node or a page. Default: the whole document.
        """
        return cast("replies.GetDesignContextReply", self._call_given("get_design_context", node_id=node_id, branch=branch))

    def get_guides(
        self,
        *,
        page: str | None = None,
        branch: str | None = None,
    ) -> replies.GetGuidesReply:
        """A page's guides, by axis and position. Axis v fixes a world x, and h a world y.

        Args:
            page: Its id or name. Default: the person's.
        """
        return cast("replies.GetGuidesReply", self._call_given("get_guides", page=page, branch=branch))

    def get_node_info(
        self,
        ids: Sequence[Node | str],
        *,
        offset: int | None = None,
        breakpoint: float | str | Mapping[str, Any] | None = None,
        locale: str | None = None,
        branch: str | None = None,
    ) -> replies.GetNodeInfoReply:
        """Every field of some nodes, their children's ids, and the measured worldRect (null when hidden).

        Args:
            offset: From continueWith.
            breakpoint: Its name, or a width.
        """
        return cast("replies.GetNodeInfoReply", self._call_given("get_node_info", ids=ids, offset=offset, breakpoint=breakpoint, locale=locale, branch=branch))

    def get_screenshot(
        self,
        node_id: Node | str,
        *,
        scale: int | None = None,
        rect: Mapping[str, Any] | None = None,
        mode: str | None = None,
        width: float | None = None,
        annotations: bool | None = None,
        locale: str | None = None,
        look: int | None = None,
        branch: str | None = None,
    ) -> Picture:
        """A PNG of a node, with no editor chrome, shrunk to 1,568 px and 700 KB if need be. `mode` and `width` show
        another theme or breakpoint without changing the document.

        Args:
            node_id: A node, or a page for all of it.
            scale: Default: 1.
            rect: A part of the node, from its own corner. Has x, y, width, height.
            mode: A variable mode to show.
            annotations: Draw its notes.
            look: Which look of the active preview to draw; 0 for none.
        """
        return cast("Picture", self._call_given("get_screenshot", node_id=node_id, scale=scale, rect=rect, mode=mode, width=width, annotations=annotations, locale=locale, look=look, branch=branch))

    def get_selection(
        self,
        *,
        offset: int | None = None,
        branch: str | None = None,
    ) -> replies.GetSelectionReply:
        """The nodes that the person has selected, in full, and the part of the page that they see.

        Args:
            offset: From continueWith.
        """
        return cast("replies.GetSelectionReply", self._call_given("get_selection", offset=offset, branch=branch))

    def get_tree_summary(
        self,
        node_id: Node | str | None = None,
        *,
        max_depth: int | None = None,
        page: str | None = None,
        full_text: bool | None = None,
        offset: int | None = None,
        locale: str | None = None,
        branch: str | None = None,
    ) -> str:
        """An outline of a page or a node, as text. Each row reads ID NAME TYPE W×H, then a text node's words.

        Args:
            max_depth: Default: 4.
            page: Its id or name. Default: the person's.
            offset: From continueWith.
        """
        return cast("str", self._call_given("get_tree_summary", node_id=node_id, max_depth=max_depth, page=page, full_text=full_text, offset=offset, locale=locale, branch=branch))

    def lint_design(
        self,
        node_id: Node | str | None = None,
        *,
        changed_only: bool | None = None,
        since: int | None = None,
        fix: bool | None = None,
        widths: Sequence[float] | None = None,
        stress: bool | None = None,
        locale: str | None = None,
        offset: int | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.LintDesignReply:
        """Check the measured design in every mode and locale: overflow, clipped text, overlap, contrast, small text and
        targets, spacing, alignment, fonts, glyphs, images and reuse. `widths` also tries its frames at those widths,
        and `stress` with longer and with right-to-left text. Only `fix` changes the document.

        Args:
            node_id: A node or a page. Default: every page.
            changed_only: Only what changed since your last lint.
            since: Only what changed since this rev.
            fix: Apply the safe fixes, as one undo step.
            offset: From continueWith.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.LintDesignReply", self._call_given("lint_design", node_id=node_id, changed_only=changed_only, since=since, fix=fix, widths=widths, stress=stress, locale=locale, offset=offset, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def list_tools(
        self,
        *,
        query: str | None = None,
        group: str | None = None,
        tool: str | None = None,
        branch: str | None = None,
    ) -> replies.ListToolsReply:
        """Find tools, listed or not, by what they do. `query` gives signatures to call through batch, in which an
        argument with no type is text. `group` lists a group, `tool` gives a full schema, and no argument names every
        tool.

        Args:
            query: What you want to do, as in "dark theme".
        """
        return cast("replies.ListToolsReply", self._call_given("list_tools", query=query, group=group, tool=tool, branch=branch))

    def move_guides(
        self,
        moves: Sequence[Mapping[str, Any]],
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.MoveGuidesReply:
        """Move guides, each to a position or by a delta.

        Args:
            moves: Each has id, position?, delta?.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.MoveGuidesReply", self._call_given("move_guides", moves=moves, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def move_nodes(
        self,
        moves: Sequence[Mapping[str, Any]],
        *,
        visible_order: bool | None = None,
        breakpoint: float | str | Mapping[str, Any] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.MoveNodesReply:
        """Position nodes, move them to another parent, or reorder them by index or before/after a sibling. Ids stay. x,
        y, dx or dy frees a node from its parent's flow. The parent may be on another page.

        Args:
            moves: Each has id, x?, y?, dx?, dy?, parentId?, index?, before?, after?.
            visible_order: Reorder as shown, despite CSS order or grid cells.
            breakpoint: Its name, or a width.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.MoveNodesReply", self._call_given("move_nodes", moves=moves, visible_order=visible_order, breakpoint=breakpoint, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def ping(
        self,
        *,
        branch: str | None = None,
    ) -> replies.PingReply:
        """Check the connection: your document, the open page, all pages, the node count and the revision.
        """
        return cast("replies.PingReply", self._call_given("ping", branch=branch))

    def rename_nodes(
        self,
        renames: Sequence[Mapping[str, Any]],
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.RenameNodesReply:
        """Give nodes new layer names.

        Args:
            renames: Each has id, name.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.RenameNodesReply", self._call_given("rename_nodes", renames=renames, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def select_nodes(
        self,
        ids: Sequence[Node | str],
        *,
        reveal: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.SelectNodesReply:
        """Set the person's selection. With reveal, also switch to its page and bring it into view.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.SelectNodesReply", self._call_given("select_nodes", ids=ids, reveal=reveal, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def set_locked(
        self,
        ids: Sequence[Node | str],
        locked: bool,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.SetLockedReply:
        """Lock or unlock nodes. A locked node, and everything in it, refuses edits.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.SetLockedReply", self._call_given("set_locked", ids=ids, locked=locked, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def set_text_content(
        self,
        texts: Sequence[Mapping[str, Any]],
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.SetTextContentReply:
        """Replace the words of text nodes. The text is taken literally; for formatting within it, use update_nodes.

        Args:
            texts: Each has id, text.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.SetTextContentReply", self._call_given("set_text_content", texts=texts, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def set_variables(
        self,
        variables: Mapping[str, Any],
        *,
        collection: str | None = None,
        mode: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.SetVariablesReply:
        """Create or change variables: {"color/bg": "#1e1e2e", "space": 16, "link": "var(--color-bg)"}. Use them as
        var(--color-bg) in HTML and typed fields. The long form is {value or values: {Light, Dark}, type (color,
        number, string, boolean), description, hidden, unitless}. Numbers are pixels, except fractions up to 4.

        Args:
            collection: Default: the first.
            mode: Default: the first. A new name adds a mode.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.SetVariablesReply", self._call_given("set_variables", variables=variables, collection=collection, mode=mode, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def set_visibility(
        self,
        ids: Sequence[Node | str],
        visible: bool,
        *,
        breakpoint: float | str | Mapping[str, Any] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.SetVisibilityReply:
        """Show or hide nodes. A hidden node takes no room.

        Args:
            breakpoint: Its name, or a width.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.SetVisibilityReply", self._call_given("set_visibility", ids=ids, visible=visible, breakpoint=breakpoint, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def undo(
        self,
        *,
        page: str | None = None,
        step: int | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.UndoReply:
        """Take back your newest step on a page, and name it. What others changed since stays, listed in conflicts.

        Args:
            page: Its id or name. Default: the person's.
            step: The rev of the write to take back. Default: the newest.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.UndoReply", self._call_given("undo", page=page, step=step, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def update_styles(
        self,
        nodes: Sequence[Mapping[str, Any]],
        *,
        breakpoint: float | str | Mapping[str, Any] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.UpdateStylesReply:
        """Restyle nodes with css, typed fields or both, and get their measured rects. null clears; omitted ones stay.

        Lengths are pixels, or CSS such as "1.5em". A size is a number, "50%", "fit" or "fill", and counts padding
        and borders. layout.mode switches in place: absolute pins the children where they are. x or y frees a node
        from its parent's flow. A constraint with no value anchors the node where it is. style.rawCss takes any other
        CSS and merges per declaration; raw declarations that would hide a typed write are dropped, and listed in
        droppedCss.

        Args:
            nodes: Each has layout?, flex?, grid?, style?, textStyle?, clipsContent?, variants?, id, css?.
            breakpoint: Its name, or a width.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.UpdateStylesReply", self._call_given("update_styles", nodes=nodes, breakpoint=breakpoint, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def write_html(
        self,
        html: str | None = None,
        *,
        path: str | PathLike[str] | None = None,
        data: str | None = None,
        mode: Literal['insert-children', 'replace', 'replace-node'] | None = None,
        target_id: Node | str | None = None,
        index: int | None = None,
        x: float | None = None,
        y: float | None = None,
        page: str | None = None,
        width: float | None = None,
        height: float | None = None,
        tailwind: bool | Literal['auto', 'v3'] | None = None,
        key: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> Nodes:
        """Turn HTML or SVG into editable nodes. Inline styles and style sheets work as in a browser; nothing runs.

        Name layers with a layer-name attribute, and get their ids back in `named`. `replace` swaps the target's
        children, and `replace-node` the target itself. On the canvas, an element with no width fits its content up
        to 1280 px, and a section, header, main, nav or footer takes 1280. A whole page, or markup given a `width`,
        becomes one frame that shows it as a `width` × `height` window would (1280 × 800). Read `warnings` for what
        was not kept.

        Args:
            path: An .html or .svg file, instead of html.
            data: Such a file's bytes in base64, instead of html.
            mode: Default: 'insert-children'.
            target_id: The box to write into, or the node to replace. Default: the canvas.
            page: Its id or name. Default: the person's.
            width: Show the markup as a page in a window this wide.
            tailwind: Compile Tailwind classes: v4, unless the page says v3.
            key: Writing again with this key updates what it wrote, and keeps edits made since.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return self._as_nodes(self._call_given("write_html", html=html, path=path, data=data, mode=mode, target_id=target_id, index=index, x=x, y=y, page=page, width=width, height=height, tailwind=tailwind, key=key, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def add_auto_layout(
        self,
        ids: Sequence[Node | str],
        *,
        mode: Literal['flex', 'grid'] | None = None,
        breakpoint: float | str | Mapping[str, Any] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.AddAutoLayoutReply:
        """Give boxes the flex or grid layout that their children are drawn in: direction, order, gap, padding and
        alignment are measured. Rows within a column get a box of their own, and backgrounds stay free. `warnings`
        says if anything moved. To remove a layout and keep the picture, set layout.mode to absolute.

        Args:
            mode: Default: whichever fits.
            breakpoint: Its name, or a width.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.AddAutoLayoutReply", self._call_given("add_auto_layout", ids=ids, mode=mode, breakpoint=breakpoint, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def align_nodes(
        self,
        ids: Sequence[Node | str],
        *,
        align: Literal['left', 'center', 'right', 'top', 'middle', 'bottom'] | None = None,
        distribute: Literal['horizontal', 'vertical'] | None = None,
        breakpoint: float | str | Mapping[str, Any] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.AlignNodesReply:
        """Align nodes with each other, or one node in its parent, and/or space three or more evenly. They must be free:
        in a flex or grid parent, use its align and justify.

        Args:
            breakpoint: Its name, or a width.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.AlignNodesReply", self._call_given("align_nodes", ids=ids, align=align, distribute=distribute, breakpoint=breakpoint, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def create_file(
        self,
        name: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.CreateFileReply:
        """Make a new, empty document and work on it from now on.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.CreateFileReply", self._call_given("create_file", name=name, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def create_image(
        self,
        src: str,
        *,
        name: str | None = None,
        parent_id: Node | str | None = None,
        index: int | None = None,
        layout: Mapping[str, Any] | None = None,
        style: Mapping[str, Any] | None = None,
        css: Mapping[str, Any] | str | None = None,
        page: str | None = None,
        alt: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> Node:
        """Add one image, to a parent or to the page. It covers its box, unless style.objectFit says otherwise.

        Args:
            src: asset:<id>, or an http(s) address.
            layout: As in update_styles.
            style: As in update_styles.
            css: Any CSS, as in {"padding": "8px 16px", "fontSize": 14}.
            page: Its id or name. Default: the person's.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return self._as_node(self._call_given("create_image", name=name, parent_id=parent_id, index=index, layout=layout, style=style, css=css, page=page, src=src, alt=alt, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def create_page(
        self,
        name: str | None = None,
        *,
        index: int | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.CreatePageReply:
        """Add an empty page. The person stays on theirs, so pass `page` to write on the new one.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.CreatePageReply", self._call_given("create_page", name=name, index=index, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def create_text(
        self,
        text: str,
        *,
        name: str | None = None,
        parent_id: Node | str | None = None,
        index: int | None = None,
        layout: Mapping[str, Any] | None = None,
        style: Mapping[str, Any] | None = None,
        css: Mapping[str, Any] | str | None = None,
        page: str | None = None,
        text_style: Mapping[str, Any] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> Node:
        """Add one text node, to a parent or to the page.

        Args:
            layout: As in update_styles.
            style: As in update_styles.
            css: Any CSS, as in {"padding": "8px 16px", "fontSize": 14}.
            page: Its id or name. Default: the person's.
            text_style: As in update_styles.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return self._as_node(self._call_given("create_text", name=name, parent_id=parent_id, index=index, layout=layout, style=style, css=css, page=page, text=text, text_style=text_style, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def delete_page(
        self,
        page: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.DeletePageReply:
        """Delete a page with everything on it. The last page stays.

        Args:
            page: A page's id or name.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.DeletePageReply", self._call_given("delete_page", page=page, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def duplicate_page(
        self,
        *,
        page: str | None = None,
        name: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.DuplicatePageReply:
        """Copy a page with its nodes, its guides and all that is attached to them. The copy follows it.

        Args:
            page: Its id or name. Default: the person's.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.DuplicatePageReply", self._call_given("duplicate_page", page=page, name=name, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def get_changes(
        self,
        since: int,
        *,
        page: str | None = None,
        branch: str | None = None,
    ) -> replies.GetChangesReply:
        """The ids that anyone created, changed or deleted after a revision, by page. truncated means that the log does
        not go back that far; `more` counts the ids of a page that did not fit.

        Args:
            since: The rev of an earlier reply.
            page: Only this page.
        """
        return cast("replies.GetChangesReply", self._call_given("get_changes", since=since, page=page, branch=branch))

    def group_nodes(
        self,
        ids: Sequence[Node | str],
        *,
        name: str | None = None,
        layout_mode: Literal['block', 'flex', 'grid', 'absolute'] | Literal['auto'] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.GroupNodesReply:
        """Put siblings into a new box, where they are. Free nodes become a group: its size follows them, and resizing
        it scales them. With layoutMode absolute it is a plain frame. With flex, they line up in the direction and
        with the gap that they roughly had. With auto, they are laid out as by add_auto_layout.

        Args:
            layout_mode: Default: whatever keeps the look.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.GroupNodesReply", self._call_given("group_nodes", ids=ids, name=name, layout_mode=layout_mode, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def insert_starter(
        self,
        starter: Literal['phone', 'desktop', 'slide', 'social', 'poster'],
        *,
        page: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> Nodes:
        """Add a starter to a page: one frame with named layers and auto layout, whose words and colours are yours to
        change. Call create_file first for a new design.

        Args:
            page: Its id or name. Default: the person's.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return self._as_nodes(self._call_given("insert_starter", starter=starter, page=page, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def list_documents(
        self,
        *,
        offset: int | None = None,
        branch: str | None = None,
    ) -> replies.ListDocumentsReply:
        """The documents under the root, newest first, with the notebooks that have each open.

        Args:
            offset: From continueWith.
        """
        return cast("replies.ListDocumentsReply", self._call_given("list_documents", offset=offset, branch=branch))

    def list_starters(
        self,
        *,
        pictures: bool | None = None,
        branch: str | None = None,
    ) -> replies.ListStartersReply:
        """The finished frames that a design can start from, for insert_starter.

        Args:
            pictures: Attach them. A row's `image` is the index of its own.
        """
        return cast("replies.ListStartersReply", self._call_given("list_starters", pictures=pictures, branch=branch))

    def measure_element(
        self,
        node_id: Node | str,
        *,
        locale: str | None = None,
        branch: str | None = None,
    ) -> replies.MeasureElementReply:
        """A node's box, and for text the bounds of its ink (the glyphs themselves) and of each line, on the page.
        """
        return cast("replies.MeasureElementReply", self._call_given("measure_element", node_id=node_id, locale=locale, branch=branch))

    def move_page(
        self,
        index: int,
        *,
        page: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.MovePageReply:
        """Move a page to another place in the list of pages.

        Args:
            page: Its id or name. Default: the person's.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.MovePageReply", self._call_given("move_page", page=page, index=index, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def open_document(
        self,
        path: str | PathLike[str],
        *,
        create: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.OpenDocumentReply:
        """Work on a .centina file from now on. With `create`, a missing one is made.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.OpenDocumentReply", self._call_given("open_document", path=path, create=create, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def rename_page(
        self,
        name: str,
        *,
        page: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.RenamePageReply:
        """Give a page a new name.

        Args:
            page: Its id or name. Default: the person's.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.RenamePageReply", self._call_given("rename_page", page=page, name=name, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def set_viewport(
        self,
        *,
        page: str | None = None,
        ids: Sequence[Node | str] | None = None,
        rect: Mapping[str, Any] | None = None,
        zoom: float | None = None,
        padding: float | None = None,
        force: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
        node_ids: Sequence[Node | str] | None = None,
    ) -> replies.SetViewportReply:
        """Move the person's camera to some nodes, a rectangle, a zoom or a whole page. For ten seconds after they move
        it themselves this is refused, unless `force`.

        Args:
            page: Its id or name. Default: the person's.
            rect: Has x, y, width, height.
            padding: Screen pixels around what is shown. Default: 48.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
            node_ids: The same as ids.
        """
        return cast("replies.SetViewportReply", self._call_given("set_viewport", page=page, ids=ids, rect=rect, zoom=zoom, padding=padding, force=force, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev, node_ids=node_ids))

    def ungroup_nodes(
        self,
        ids: Sequence[Node | str],
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.UngroupNodesReply:
        """Replace boxes by their children, which keep their look: they take over the rotation, opacity, text style and
        the like. A box's own paint stays as a new box behind them. `warnings` says what could not be kept.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.UngroupNodesReply", self._call_given("ungroup_nodes", ids=ids, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def update_nodes(
        self,
        nodes: Sequence[Mapping[str, Any]],
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.UpdateNodesReply:
        """Change the HTML tag of nodes, their attributes, an image's source, or the formatted runs of a text, as in
        [{text: "Hi "}, {tag: "b", text: "there"}].

        Args:
            nodes: Each has id, tag?, attrs?, src?, runs?.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.UpdateNodesReply", self._call_given("update_nodes", nodes=nodes, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def add_mode(
        self,
        mode: str,
        *,
        collection: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.AddModeReply:
        """Add a mode to a collection. Each variable shows its first mode's value there until it is given another.

        Args:
            collection: Default: the first.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.AddModeReply", self._call_given("add_mode", mode=mode, collection=collection, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def add_prop(
        self,
        node_id: Node | str,
        name: str,
        type: Literal['choice', 'switch', 'text', 'image', 'swap'],
        *,
        options: Sequence[str] | None = None,
        default: str | bool | int | float | None = None,
        bind: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.AddPropReply:
        """Add a prop to a main component. Give options their looks after show_option, and link layers with bind_prop.

        Args:
            node_id: The main component, or a layer of it.
            options: Of a choice. The first is the default.
            default: Default: what the bound layer has.
            bind: Also bind the layer nodeId to the prop, as bind_prop does.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.AddPropReply", self._call_given("add_prop", node_id=node_id, name=name, type=type, options=options, default=default, bind=bind, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def add_starter_kit(
        self,
        *,
        accent: str | None = None,
        restore: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.AddStarterKitReply:
        """Add a design system for apps, on a page of its own: accessible, responsive components (app shell, button,
        input, card, table, dialog…), variables in Light and Dark, and shared styles. The reply lists their tags,
        props and slots. A second call keeps the kit as it has been edited, and lists it again.

        Args:
            accent: The brand's colour.
            restore: Also bring back the parts that have been deleted.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.AddStarterKitReply", self._call_given("add_starter_kit", accent=accent, restore=restore, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def apply_shared_style(
        self,
        ids: Sequence[Node | str],
        name: str | None,
        *,
        kind: Literal['text', 'effect'] | None = None,
        range: str | Sequence[int] | None = None,
        breakpoint: float | str | Mapping[str, Any] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ApplySharedStyleReply:
        """Make nodes, or some words of a text, follow a shared style. It resets their overrides of it.

        Args:
            name: null detaches, and the nodes keep their look.
            kind: Default: the kind that has the name; to detach, both.
            range: Only a part of a text: its words, or [start, end] in characters.
            breakpoint: Its name, or a width.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ApplySharedStyleReply", self._call_given("apply_shared_style", "name", ids=ids, name=name, kind=kind, range=range, breakpoint=breakpoint, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def bind_prop(
        self,
        node_id: Node | str,
        prop: str | None,
        *,
        field: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.BindPropReply:
        """Make a main's layer take its words, picture, visibility, an attribute or its nested component from a prop.

        Args:
            node_id: A layer of a main component.
            prop: A prop, or a test such as '!badge' or 'tone=alert|warning'. Null unbinds.
            field: text, visible, attrs.NAME, style.fills (its picture) or, on a nested instance, component or
                props.NAME. Default: the usual one for the prop, or every field when unbinding.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.BindPropReply", self._call_given("bind_prop", "prop", node_id=node_id, prop=prop, field=field, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def bind_variable(
        self,
        ids: Sequence[Node | str],
        field: Literal['fill', 'stroke', 'textColor', 'text', 'width', 'height', 'gap', 'padding', 'radius', 'fontFamily', 'fontSize', 'lineHeight', 'opacity', 'visibility'],
        variable: str | None,
        *,
        breakpoint: float | str | Mapping[str, Any] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.BindVariableReply:
        """Make a field of some nodes follow a variable.

        Args:
            variable: Its name. null detaches, and the nodes keep their value.
            breakpoint: Its name, or a width.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.BindVariableReply", self._call_given("bind_variable", "variable", ids=ids, field=field, variable=variable, breakpoint=breakpoint, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def configure_lint(
        self,
        *,
        rules: Mapping[str, Any] | None = None,
        ids: Sequence[Node | str] | None = None,
        ignore: Sequence[str] | None = None,
        also_ignore: Sequence[str] | None = None,
        stop_ignoring: Sequence[str] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ConfigureLintReply:
        """Set the severity or limit of lint rules for the document, or silence some on nodes. Returns every rule, so
        with no arguments it lists them.

        Args:
            rules: null restores a default.
            ids: The nodes on which, and inside which, to `ignore` rules.
            ignore: Their whole list: rule names, or '*' for all.
            also_ignore: Rules to add to their list.
            stop_ignoring: Rules to take off their list.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ConfigureLintReply", self._call_given("configure_lint", rules=rules, ids=ids, ignore=ignore, also_ignore=also_ignore, stop_ignoring=stop_ignoring, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def create_collection(
        self,
        name: str,
        modes: Sequence[str],
        *,
        must_be_new: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.CreateCollectionReply:
        """Add a collection of variables, or give one that exists exactly these modes.

        Args:
            modes: The first is the default.
            must_be_new: Refuse a name that is taken.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.CreateCollectionReply", self._call_given("create_collection", name=name, modes=modes, must_be_new=must_be_new, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def create_component(
        self,
        node_id: Node | str,
        *,
        name: str | None = None,
        description: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.CreateComponentReply:
        """Make a node a main component, where it is. Its instances follow every edit to it. A main keeps its key.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.CreateComponentReply", self._call_given("create_component", node_id=node_id, name=name, description=description, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def create_instance(
        self,
        component_id: Node | str | None = None,
        *,
        component_key: str | None = None,
        parent_id: Node | str | None = None,
        index: int | None = None,
        x: float | None = None,
        y: float | None = None,
        name: str | None = None,
        page: str | None = None,
        props: Mapping[str, Any] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> Node:
        """Add an instance of a component. Its layers have the ids `instanceId~mainNodeId`, listed in `named`. Edit them
        with the usual tools: each edit is an override, which outlasts changes to the main.

        Args:
            component_key: Instead of componentId. A unique name works too.
            page: Its id or name. Default: the person's.
            props: Values by name, as set_props takes.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return self._as_node(self._call_given("create_instance", component_id=component_id, component_key=component_key, parent_id=parent_id, index=index, x=x, y=y, name=name, page=page, props=props, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def create_shared_style(
        self,
        kind: Literal['text', 'effect'],
        name: str,
        *,
        node_id: Node | str | None = None,
        overwrite: bool | None = None,
        breakpoint: float | str | Mapping[str, Any] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.CreateSharedStyleReply:
        """Make a text style or an effect style from what a node shows. The node then uses it.

        Args:
            node_id: Default: start from plain values.
            overwrite: Replace a file that exists. Default: True.
            breakpoint: Its name, or a width.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.CreateSharedStyleReply", self._call_given("create_shared_style", kind=kind, name=name, node_id=node_id, overwrite=overwrite, breakpoint=breakpoint, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def create_variable(
        self,
        name: str,
        value: str | float | bool,
        *,
        type: Literal['color', 'number', 'string', 'boolean'] | None = None,
        collection: str | None = None,
        mode: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.CreateVariableReply:
        """Add one variable. Unlike set_variables, it refuses a name that is taken.

        Args:
            value: As a person types it: 1a6cf0 is a colour.
            type: Default: as the value says.
            collection: Default: the first.
            mode: The mode that the value is for. The others start with it.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.CreateVariableReply", self._call_given("create_variable", name=name, value=value, type=type, collection=collection, mode=mode, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def delete_collection(
        self,
        name: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.DeleteCollectionReply:
        """Delete a collection with its variables. Whatever used one keeps its value.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.DeleteCollectionReply", self._call_given("delete_collection", name=name, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def delete_mode(
        self,
        mode: str,
        *,
        collection: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.DeleteModeReply:
        """Delete a mode with its values. Nodes that showed it inherit their mode again.

        Args:
            collection: Default: the one that has the mode.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.DeleteModeReply", self._call_given("delete_mode", mode=mode, collection=collection, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def delete_shared_styles(
        self,
        names: Sequence[str],
        *,
        kind: Literal['text', 'effect'] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.DeleteSharedStylesReply:
        """Delete text styles or effect styles. Whatever used one keeps its look.

        Args:
            kind: Needed only if both kinds have the name.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.DeleteSharedStylesReply", self._call_given("delete_shared_styles", names=names, kind=kind, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def delete_variables(
        self,
        names: Sequence[str],
        *,
        force: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.DeleteVariablesReply:
        """Delete variables. Whatever used one keeps its value.

        Args:
            force: Also when other variables are aliases of them.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.DeleteVariablesReply", self._call_given("delete_variables", names=names, force=force, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def detach_instance(
        self,
        ids: Sequence[Node | str],
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.DetachInstanceReply:
        """Turn instances into ordinary nodes that look the same. `idMap` has the new ids of their layers.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.DetachInstanceReply", self._call_given("detach_instance", ids=ids, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def disable_library(
        self,
        library: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.DisableLibraryReply:
        """Remove a library. The design keeps its look: instances are detached, and variables in use become its own.

        Args:
            library: Its name or its id, or the path of its file.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.DisableLibraryReply", self._call_given("disable_library", library=library, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def enable_library(
        self,
        library: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.EnableLibraryReply:
        """Copy a library's variables and components into this document, where they can be used but not edited.

        Args:
            library: Its name or its id, or the path of its file.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.EnableLibraryReply", self._call_given("enable_library", library=library, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def export_design_system(
        self,
        path: str | PathLike[str] | None = None,
        *,
        save: bool | None = None,
        overwrite: bool | None = None,
        format: Literal['tokens', 'package'] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ExportDesignSystemReply:
        """Write variables and styles as W3C design tokens, or a package: DESIGN.md, tokens.css and components.html.

        Args:
            path: A .json file for tokens; a folder or a .zip for a package.
            save: false returns the file as base64 `data` instead. For programs. Default: True.
            overwrite: Replace a file that exists. Default: True.
            format: Default: as the path says.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ExportDesignSystemReply", self._call_given("export_design_system", path=path, save=save, overwrite=overwrite, format=format, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def extract_components(
        self,
        *,
        node_id: Node | str | None = None,
        like: str | None = None,
        ids: Sequence[Node | str] | None = None,
        name: str | None = None,
        min_uses: int | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ExtractComponentsReply:
        """Turn repeated structure into main components and instances. It looks the same afterwards, and each node that
        becomes an instance keeps its id. What differs becomes props, slots or overrides. Give one of nodeId, like
        and ids.

        Args:
            node_id: A node or a page, for all that repeats in it.
            like: One node, for it and all on its page that are like it.
            ids: Exactly these nodes.
            name: With like or ids: the component's name.
            min_uses: With nodeId: how often something must occur. Default: 2.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ExtractComponentsReply", self._call_given("extract_components", node_id=node_id, like=like, ids=ids, name=name, min_uses=min_uses, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def extract_shared_styles(
        self,
        node_id: Node | str,
        *,
        min_uses: int | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ExtractSharedStylesReply:
        """Turn the typography, shadows and blurs that a design repeats into shared styles. It looks the same
        afterwards.

        Args:
            node_id: A node or a page.
            min_uses: How many nodes must share their values for a new style. Default: 2.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ExtractSharedStylesReply", self._call_given("extract_shared_styles", node_id=node_id, min_uses=min_uses, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def extract_variables(
        self,
        node_id: Node | str,
        *,
        names: Mapping[str, Any] | None = None,
        min_uses: int | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ExtractVariablesReply:
        """Turn a design's colours, and its repeated spacings, radii and font sizes, into variables that it is bound to.
        It looks the same afterwards. For a dark mode, follow with set_variables {mode: "Dark"} and
        set_variable_mode.

        Args:
            node_id: A node or a page.
            names: Names for some literals: {"#1e1e2e": "bg"}.
            min_uses: Default: 1 for a colour, and 2 for a size.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ExtractVariablesReply", self._call_given("extract_variables", node_id=node_id, names=names, min_uses=min_uses, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def find_repeats(
        self,
        *,
        node_id: Node | str | None = None,
        like: str | None = None,
        min_uses: int | None = None,
        offset: int | None = None,
        branch: str | None = None,
    ) -> replies.FindRepeatsReply:
        """List the structure that repeats in a node or a page (by default the person's), such as cards, rows and
        buttons. What one component would stand for most layers comes first. extract_components makes the components.

        Args:
            node_id: A node or a page, for all that repeats in it.
            like: One node, for it and all on its page that are like it.
            min_uses: With nodeId: how often something must occur. Default: 2.
        """
        return cast("replies.FindRepeatsReply", self._call_given("find_repeats", node_id=node_id, like=like, min_uses=min_uses, offset=offset, branch=branch))

    def get_components(
        self,
        *,
        offset: int | None = None,
        branch: str | None = None,
    ) -> replies.GetComponentsReply:
        """Every component that can be used here, the document's own and those of enabled libraries.

        Args:
            offset: From continueWith.
        """
        return cast("replies.GetComponentsReply", self._call_given("get_components", offset=offset, branch=branch))

    def get_shared_styles(
        self,
        *,
        kind: Literal['text', 'effect'] | None = None,
        node_id: Node | str | None = None,
        offset: int | None = None,
        branch: str | None = None,
    ) -> replies.GetSharedStylesReply:
        """The text styles and effect styles, with their values and how many nodes use each.

        Args:
            node_id: Give each `css` in the modes that hold at this node.
            offset: From continueWith.
        """
        return cast("replies.GetSharedStylesReply", self._call_given("get_shared_styles", kind=kind, node_id=node_id, offset=offset, branch=branch))

    def get_variables(
        self,
        *,
        collection: str | None = None,
        node_id: Node | str | None = None,
        offset: int | None = None,
        branch: str | None = None,
    ) -> replies.GetVariablesReply:
        """The collections with their modes, and each variable with its values.

        Args:
            node_id: Give each `value` as it holds at this node.
            offset: From continueWith.
        """
        return cast("replies.GetVariablesReply", self._call_given("get_variables", collection=collection, node_id=node_id, offset=offset, branch=branch))

    def import_design_system(
        self,
        path: str | PathLike[str] | None = None,
        *,
        data: str | None = None,
        collection: str | None = None,
        mode: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ImportDesignSystemReply:
        """Read design tokens, a style sheet or a package into variables and styles, replacing those of the same names.
        Themes become modes. A package's components come on a page of their own, where importing it again updates
        them.

        Args:
            path: Design tokens, a style sheet, or a folder of them.
            data: Tokens or a style sheet in base64, instead of path.
            collection: For the tokens that name none.
            mode: For tokens that have one value, as in a file for each theme.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ImportDesignSystemReply", self._call_given("import_design_system", path=path, data=data, collection=collection, mode=mode, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def link_component(
        self,
        node_id: Node | str,
        import_from: str | None,
        *,
        name: str | None = None,
        props: Mapping[str, Any] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.LinkComponentReply:
        """Make exported React, Vue and Solid code import the team's own component in place of a generated one, with
        props renamed as `props` says: {"label": "children", "tone": {"name": "variant", "options": {"alert":
        "danger"}}}.

        Args:
            node_id: A main component, or an instance of one.
            import_from: The module. A relative one starts from src/. null removes the link.
            name: Its export, or default. Default: the component's name.
            props: Their name for each prop or slot. children passes it as content, and null leaves it out.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.LinkComponentReply", self._call_given("link_component", "importFrom", node_id=node_id, import_from=import_from, name=name, props=props, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def list_libraries(
        self,
        *,
        branch: str | None = None,
    ) -> replies.ListLibrariesReply:
        """The published libraries, and which this document has enabled. `missing` ones still work from its copy.
        """
        return cast("replies.ListLibrariesReply", self._call_given("list_libraries", branch=branch))

    def list_lint_ignores(
        self,
        node_id: Node | str | None = None,
        *,
        offset: int | None = None,
        branch: str | None = None,
    ) -> replies.ListLintIgnoresReply:
        """The lint rules that are turned off, and those that nodes ignore. configure_lint takes each back.

        Args:
            node_id: A node or a page. Default: every page.
            offset: From continueWith.
        """
        return cast("replies.ListLintIgnoresReply", self._call_given("list_lint_ignores", node_id=node_id, offset=offset, branch=branch))

    def publish_library(
        self,
        name: str | None = None,
        *,
        path: str | PathLike[str] | None = None,
        overwrite: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.PublishLibraryReply:
        """Write this document's variables and components to a library, or to its next version.

        Args:
            name: Default: the document's.
            path: Default: libraries/NAME.centinalib in the root.
            overwrite: Replace a file that exists. Default: True.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.PublishLibraryReply", self._call_given("publish_library", name=name, path=path, overwrite=overwrite, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def remove_prop(
        self,
        node_id: Node | str,
        prop: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.RemovePropReply:
        """Remove a prop of a main. Every instance then looks as its default did; `warnings` names those that had set
        it.

        Args:
            node_id: The main component, or a layer of it.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.RemovePropReply", self._call_given("remove_prop", node_id=node_id, prop=prop, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def rename_collection(
        self,
        name: str,
        new_name: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.RenameCollectionReply:
        """Rename a collection of variables. Nodes keep the modes that they chose in it.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.RenameCollectionReply", self._call_given("rename_collection", name=name, new_name=new_name, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def rename_mode(
        self,
        mode: str,
        new_name: str,
        *,
        collection: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.RenameModeReply:
        """Rename a mode. Its values stay, and so do the nodes that show it.

        Args:
            collection: Default: the one that has the mode.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.RenameModeReply", self._call_given("rename_mode", mode=mode, collection=collection, new_name=new_name, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def rename_shared_style(
        self,
        name: str,
        new_name: str,
        *,
        kind: Literal['text', 'effect'] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.RenameSharedStyleReply:
        """Rename a text style or an effect style. Its users follow, and so do branches when they merge.

        Args:
            kind: Needed only if both kinds have the name.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.RenameSharedStyleReply", self._call_given("rename_shared_style", name=name, new_name=new_name, kind=kind, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def rename_variable(
        self,
        name: str,
        new_name: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.RenameVariableReply:
        """Rename a variable. Bindings, CSS, aliases, overrides and keyframes follow, and so do branches when they
        merge.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.RenameVariableReply", self._call_given("rename_variable", name=name, new_name=new_name, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def reset_instance(
        self,
        ids: Sequence[Node | str],
        *,
        fields: Sequence[str] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ResetInstanceReply:
        """Drop overrides, so that the main component shows again.

        Args:
            ids: Instances, or layers in them.
            fields: Only these, such as 'text' or 'style.fills'.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ResetInstanceReply", self._call_given("reset_instance", ids=ids, fields=fields, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def reset_option(
        self,
        ids: Sequence[Node | str],
        *,
        props: Mapping[str, Any] | None = None,
        fields: Sequence[str] | None = None,
        deep: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ResetOptionReply:
        """Drop what one option or combination changes in some layers of a main, and in all inside them.

        Args:
            ids: Mains, or layers in them.
            props: The option or combination. Default: the one shown.
            fields: Only these, such as 'style.fills'.
            deep: false leaves the layers inside them alone. Default: True.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ResetOptionReply", self._call_given("reset_option", ids=ids, props=props, fields=fields, deep=deep, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def set_props(
        self,
        instances: Sequence[Mapping[str, Any]],
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.SetPropsReply:
        """Set props of instances, nested ones too: an option of a choice, true or false for a switch, words for a text,
        an asset, file or address for an image, and a component's name or id for a swap.

        Args:
            instances: Each has id, props.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.SetPropsReply", self._call_given("set_props", instances=instances, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def set_shared_styles(
        self,
        *,
        text: Mapping[str, Any] | None = None,
        effect: Mapping[str, Any] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.SetSharedStylesReply:
        """Create or change text styles and effect styles, by name: {text: {"Heading/H1": {fontSize: 32, fontWeight:
        700}}, effect: {"Card": "box-shadow: 0 1px 3px #0002"}}. Their users follow. null clears a value; omitted
        ones stay. Use one in any CSS as `text-style: Heading/H1` or `effect-style: Card`; later declarations
        override it.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.SetSharedStylesReply", self._call_given("set_shared_styles", text=text, effect=effect, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def set_slot(
        self,
        node_id: Node | str,
        *,
        name: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.SetSlotReply:
        """Make a box of a main a slot, or rename one. In an instance it takes nodes as any box does, and shows its own
        children while it is empty. When a slot ends, its content moves out beside each instance.

        Args:
            node_id: A box inside a main component.
            name: Null makes it an ordinary layer again. Default: 'default'.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.SetSlotReply", self._call_given("set_slot", node_id=node_id, name=name, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def set_variable_mode(
        self,
        mode: str | None,
        *,
        collection: str | None = None,
        node_id: Node | str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.SetVariableModeReply:
        """Choose the mode, such as Dark, that the document or one frame shows.

        Args:
            mode: null inherits again.
            collection: Default: each that has the mode.
            node_id: Default: the whole document.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.SetVariableModeReply", self._call_given("set_variable_mode", "mode", mode=mode, collection=collection, node_id=node_id, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def show_option(
        self,
        node_id: Node | str,
        *,
        props: Mapping[str, Any] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ShowOptionReply:
        """Show an option, or a combination, on a main component. Every edit to the look of its layers then goes to that
        option alone, until you call this with no props. Instances keep their own options.

        Args:
            node_id: The main component, or a layer of it.
            props: Options by prop. The others show their defaults.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ShowOptionReply", self._call_given("show_option", node_id=node_id, props=props, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def show_option_grid(
        self,
        node_id: Node | str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> Node:
        """Add a frame with an instance for every option of a main, or find the one that it has. An edit to one of those
        instances changes its option in the main. The frame follows the main's props; delete it when you are done.

        Args:
            node_id: The main component, or a layer of it.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return self._as_node(self._call_given("show_option_grid", node_id=node_id, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def swap_instance(
        self,
        ids: Sequence[Node | str],
        *,
        component_id: Node | str | None = None,
        component_key: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.SwapInstanceReply:
        """Make instances, nested ones too, show another component. Overrides go to the layers that correspond.

        Args:
            component_key: Instead of componentId. A unique name works too.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.SwapInstanceReply", self._call_given("swap_instance", component_id=component_id, component_key=component_key, ids=ids, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def update_library(
        self,
        library: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.UpdateLibraryReply:
        """Take an enabled library's newest version. Overrides stay; instances of a component that is gone are detached.

        Args:
            library: Its name or its id, or the path of its file.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.UpdateLibraryReply", self._call_given("update_library", library=library, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def update_prop(
        self,
        node_id: Node | str,
        prop: str,
        *,
        name: str | None = None,
        index: int | None = None,
        type: Literal['choice', 'switch', 'text', 'image', 'swap'] | None = None,
        default: str | bool | int | float | None = None,
        rename_options: Mapping[str, Any] | None = None,
        options: Sequence[str] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.UpdatePropReply:
        """Rename, move or retype a main's prop, or change its default or its options. Instances follow a rename, and
        `warnings` names those whose value is gone. A switch's options are `true` and `false`.

        Args:
            node_id: The main component, or a layer of it.
            name: A new name.
            index: A new position among the props.
            rename_options: New names by old ones.
            options: All the options of a choice, by their new names. Others are removed.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.UpdatePropReply", self._call_given("update_prop", node_id=node_id, prop=prop, name=name, index=index, type=type, default=default, rename_options=rename_options, options=options, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def accept_run(
        self,
        *,
        run: int | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.AcceptRunReply:
        """Mark a run as reviewed. The design does not change, and the run can still be reverted.

        Args:
            run: Its number. Default: the newest.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.AcceptRunReply", self._call_given("accept_run", run=run, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def create_branch(
        self,
        name: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.CreateBranchReply:
        """Start a branch from main, and switch to it. Everyone else stays where they are.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.CreateBranchReply", self._call_given("create_branch", name=name, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def delete_branch(
        self,
        name: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.DeleteBranchReply:
        """Close a branch without merging it, unless someone else has it open. restore_branch brings it back.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.DeleteBranchReply", self._call_given("delete_branch", name=name, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def delete_version(
        self,
        version: int | str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.DeleteVersionReply:
        """Delete a version. Only the person and cells may. recover_version brings back one of the last 20.

        Args:
            version: Its id, or its name for the newest of that name.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.DeleteVersionReply", self._call_given("delete_version", version=version, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def diff_branch(
        self,
        *,
        name: str | None = None,
        pictures: bool | None = None,
        choices: Mapping[str, Any] | None = None,
        offset: int | None = None,
        branch: str | None = None,
    ) -> replies.DiffBranchReply:
        """What a branch has changed since it began, and where that conflicts with main. In the picture, a conflict that
        has no choice stays as main has it.

        Args:
            name: Default: the one that you are on.
            pictures: Attach main as it is, and as the merge would leave it. Default: True.
            choices: The side to keep, by each conflict's key.
            offset: From continueWith.
        """
        return cast("replies.DiffBranchReply", self._call_given("diff_branch", name=name, pictures=pictures, choices=choices, offset=offset, branch=branch))

    def get_history(
        self,
        *,
        node_id: Node | str | None = None,
        before: int | None = None,
        limit: int | None = None,
        branch: str | None = None,
    ) -> replies.GetHistoryReply:
        """Who changed what and when, newest first. A drag is one step.

        Args:
            node_id: Only the steps that changed this node.
            before: Only steps older than this rev.
            limit: Default: 50.
        """
        return cast("replies.GetHistoryReply", self._call_given("get_history", node_id=node_id, before=before, limit=limit, branch=branch))

    def get_run(
        self,
        *,
        run: int | None = None,
        pictures: bool | None = None,
        offset: int | None = None,
        branch: str | None = None,
    ) -> replies.GetRunReply:
        """A run's net changes, each field with its value before and after. A new or deleted subtree is one change.

        Args:
            run: Its number. Default: the newest.
            pictures: Attach the design before it, and with only its changes.
            offset: From continueWith.
        """
        return cast("replies.GetRunReply", self._call_given("get_run", run=run, pictures=pictures, offset=offset, branch=branch))

    def list_branches(
        self,
        *,
        closed: bool | None = None,
        branch: str | None = None,
    ) -> replies.ListBranchesReply:
        """The branches, the agents on each, and which is yours.

        Args:
            closed: Also list those that were merged or deleted.
        """
        return cast("replies.ListBranchesReply", self._call_given("list_branches", closed=closed, branch=branch))

    def list_runs(
        self,
        *,
        branch: str | None = None,
    ) -> replies.ListRunsReply:
        """The newest 50 runs. A run is an agent's edits until it finishes, switches document, or pauses for 30 seconds.
        """
        return cast("replies.ListRunsReply", self._call_given("list_runs", branch=branch))

    def list_versions(
        self,
        *,
        thumbnails: bool | None = None,
        deleted: bool | None = None,
        offset: int | None = None,
        branch: str | None = None,
    ) -> replies.ListVersionsReply:
        """The named versions, and the one before each agent run, newest first.

        Args:
            thumbnails: Attach them. A row's `image` is the index of its own.
            deleted: List the deleted ones that can be recovered instead.
            offset: From continueWith.
        """
        return cast("replies.ListVersionsReply", self._call_given("list_versions", thumbnails=thumbnails, deleted=deleted, offset=offset, branch=branch))

    def merge_branch(
        self,
        *,
        name: str | None = None,
        choices: Mapping[str, Any] | None = None,
        fingerprint: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.MergeBranchReply:
        """Merge a branch into main, field by field, as one undo step, and close it. While a conflict has no choice,
        nothing is applied: `merged` is false, and `conflicts` lists those that are open. Undo brings the branch
        back.

        Args:
            name: Default: the one that you are on.
            choices: The side to keep, by each conflict's key.
            fingerprint: From diff_branch. Merge only what that showed.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.MergeBranchReply", self._call_given("merge_branch", name=name, choices=choices, fingerprint=fingerprint, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def recover_version(
        self,
        version: int | str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.RecoverVersionReply:
        """Put a deleted version back in the list. The design does not change.

        Args:
            version: Its id, or its name for the newest of that name.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.RecoverVersionReply", self._call_given("recover_version", version=version, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def redo(
        self,
        *,
        page: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.RedoReply:
        """Restore the step that you last undid, unless you have edited since.

        Args:
            page: Its id or name. Default: the person's.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.RedoReply", self._call_given("redo", page=page, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def restore_branch(
        self,
        name: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.RestoreBranchReply:
        """Open a merged or deleted branch again, with its edits, runs and versions. The last 50 are kept.

        Args:
            name: Its id, or its name for the last that was closed under that name.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.RestoreBranchReply", self._call_given("restore_branch", name=name, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def restore_version(
        self,
        version: int | str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.RestoreVersionReply:
        """Make the whole design as it was, taking back everyone's later edits. It is one step, which undo takes back.

        Args:
            version: Its id, or its name for the newest of that name.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.RestoreVersionReply", self._call_given("restore_version", version=version, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def revert_run(
        self,
        *,
        run: int | None = None,
        ids: Sequence[Node | str] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.RevertRunReply:
        """Take back a run, or some of its changes, as one undo step. What others did stays, and is listed in conflicts
        where it stood in the way.

        Args:
            run: Its number. Default: the newest.
            ids: Only these changes, from get_run.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.RevertRunReply", self._call_given("revert_run", run=run, ids=ids, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def save_version(
        self,
        name: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.SaveVersionReply:
        """Keep the design as it is now, under a name. The version stays however long the history grows.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.SaveVersionReply", self._call_given("save_version", name=name, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def switch_branch(
        self,
        name: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.SwitchBranchReply:
        """Read and write on this branch from now on; `main` is the first. It moves nobody else.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.SwitchBranchReply", self._call_given("switch_branch", name=name, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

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
    ) -> replies.AddFontReply:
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
        return cast("replies.AddFontReply", self._call_given("add_font", path=path, url=url, data=data, family=family, weight=weight, style=style, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def crop_image(
        self,
        node_id: Node | str,
        *,
        rect: Mapping[str, Any] | None = None,
        ratio: float | str | None = None,
        reset: bool | None = None,
        keep_size: bool | None = None,
        box: Mapping[str, Any] | None = None,
        fill: int | None = None,
        breakpoint: float | str | Mapping[str, Any] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.CropImageReply:
        """Show only a part of an image, or of an image fill. The whole picture is kept, and `reset` brings it back.

        The picture stays where it is and the image shrinks around the part, unless you pass `keepSize`. A node with
        an image fill always keeps its size.

        Args:
            rect: The part to show. Default: what shows now. Has x, y, width, height.
            ratio: Trims that part about its centre to a shape such as '16:9'.
            reset: Show the whole picture, instead of rect.
            keep_size: The node stays as it is, and the part is scaled to cover it.
            box: Where the part goes, in pixels from the image's present corner. Has x, y, width, height.
            fill: Its index. Default: the top picture.
            breakpoint: Its name, or a width.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.CropImageReply", self._call_given("crop_image", node_id=node_id, rect=rect, ratio=ratio, reset=reset, keep_size=keep_size, box=box, fill=fill, breakpoint=breakpoint, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def export_code(
        self,
        node_id: Node | str | None = None,
        *,
        path: str | PathLike[str] | None = None,
        save: bool | None = None,
        overwrite: bool | None = None,
        ids: Sequence[Node | str] | None = None,
        framework: Literal['html', 'react', 'solid', 'vue'] | None = None,
        styling: Literal['css', 'tailwind'] | None = None,
        typescript: bool | None = None,
        locale: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ExportCodeReply:
        """Write screens as one project: HTML pages, or a React, Vue or Solid app for Vite, in plain CSS or Tailwind v4.
        It has one file for each component, a token sheet, and the images and fonts. A screen is at #/NAME, its layer
        name in lower case with hyphens, and the first is also at /.

        Args:
            node_id: One screen. Give this or ids.
            path: A folder, or a .zip file. Default: a folder with the node's name.
            save: false returns the file as base64 `data` instead. For programs. Default: True.
            overwrite: Replace a file that exists. Default: True.
            ids: The screens. A page of the canvas stands for its frames.
            framework: Default: 'html'.
            styling: Default: 'css'.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ExportCodeReply", self._call_given("export_code", path=path, save=save, overwrite=overwrite, node_id=node_id, ids=ids, framework=framework, styling=styling, typescript=typescript, locale=locale, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def export_pdf(
        self,
        node_ids: Sequence[Node | str] | None = None,
        *,
        path: str | PathLike[str] | None = None,
        save: bool | None = None,
        overwrite: bool | None = None,
        paginate: bool | None = None,
        paper: str | None = None,
        ids: Sequence[Node | str] | None = None,
        title: str | None = None,
        locale: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ExportPdfReply:
        """Print nodes to a PDF, one to a page, each at its own size: 96 px are an inch, so A4 is 794 × 1123. Text stays
        text, and fonts are embedded. With paginate, content that is taller than its frame continues on further
        pages, with table headers and running layers (see set_pagination) repeated. Content that is cut off is a
        warning.

        Args:
            node_ids: The same as ids.
            path: Default: the first node's name.
            save: false returns the file as base64 `data` instead. For programs. Default: True.
            overwrite: Replace a file that exists. Default: True.
            paginate: Of a PDF: tall content continues on further pages.
            paper: Of those pages: A4, Letter landscape, 148x210mm…
            ids: One for each page of the PDF. A page of the canvas stands for its frames.
            title: What a reader shows as its title. Default: the first node's name.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ExportPdfReply", self._call_given("export_pdf", path=path, save=save, overwrite=overwrite, paginate=paginate, paper=paper, ids=ids, title=title, locale=locale, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev, node_ids=node_ids))

    def export_pptx(
        self,
        ids: Sequence[Node | str],
        *,
        path: str | PathLike[str] | None = None,
        save: bool | None = None,
        overwrite: bool | None = None,
        mode: str | None = None,
        locale: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ExportPptxReply:
        """Write frames as PowerPoint slides with real text boxes, shapes, tables and pictures. Notes on a frame become
        its speaker notes. What PowerPoint cannot draw, such as a blur, becomes a picture of that layer, with a
        warning.

        Args:
            ids: A frame for each slide, in order. A page of the canvas stands for its frames.
            path: A .pptx file. Default: the first node's name.
            save: false returns the file as base64 `data` instead. For programs. Default: True.
            overwrite: Replace a file that exists. Default: True.
            mode: A variable mode to show.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ExportPptxReply", self._call_given("export_pptx", path=path, save=save, overwrite=overwrite, ids=ids, mode=mode, locale=locale, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def export_rows(
        self,
        ids: Sequence[Node | str],
        path: str | PathLike[str],
        *,
        scale: float | None = None,
        quality: int | None = None,
        background: str | None = None,
        area: Literal['painted', 'box'] | None = None,
        mode: str | None = None,
        save: bool | None = None,
        overwrite: bool | None = None,
        rows: Sequence[Mapping[str, Any]] | None = None,
        data: str | None = None,
        outline_text: bool | None = None,
        locale: str | None = None,
        paginate: bool | None = None,
        paper: str | None = None,
        framework: Literal['html', 'react', 'solid', 'vue'] | None = None,
        styling: Literal['css', 'tailwind'] | None = None,
        typescript: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ExportRowsReply:
        """Make a file from a template for each row of a table, in any format of export: certificates, cards, social
        images. Each column fills the layers and props of its name, and the design does not change. All files are
        written, or none. Words that do not fit are a warning that names the row.

        Args:
            ids: The template. A PDF may have several frames, such as a front and a back.
            path: out/{Name}.pdf: a file each, named by columns or {row}. all.pdf: one PDF. all.zip/{Name}.png: one zip.
            quality: Of a .jpg or .webp. Default: 90.
            background: Behind a picture. Default: none, or white.
            area: Of a picture. Default: the node alone, with its shadows. box: its box, as it lies on the canvas.
            mode: A variable mode to show.
            save: false returns each file as base64 data instead. Default: True.
            overwrite: Replace a file that exists. Default: True.
            rows: Values by layer or prop name. A picture is a file's path, an asset or an address.
            data: Instead of rows, a table from list_notebook_data.
            outline_text: Of an .svg.
            paginate: Of a PDF: tall content continues on further pages.
            paper: Of those pages: A4, Letter landscape, 148x210mm…
            framework: Of code. Default: html, or react for .jsx.
            styling: Of a folder of code. Default: css.
            typescript: Of a folder of code.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ExportRowsReply", self._call_given("export_rows", ids=ids, path=path, scale=scale, quality=quality, background=background, area=area, mode=mode, save=save, overwrite=overwrite, rows=rows, data=data, outline_text=outline_text, locale=locale, paginate=paginate, paper=paper, framework=framework, styling=styling, typescript=typescript, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def export_svg(
        self,
        node_id: Node | str,
        *,
        path: str | PathLike[str] | None = None,
        outline_text: bool | None = None,
        mode: str | None = None,
        save: bool | None = None,
        overwrite: bool | None = None,
        locale: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ExportSvgReply:
        """Write a node as an SVG file that other programs open: shapes and text in groups named after the layers, with
        images and fonts inside. A drawing alone keeps its own paths and viewBox. What SVG cannot say becomes a
        picture of that layer, with a warning.

        Args:
            path: Default: the node's name.
            outline_text: Draw text as paths, which look the same without its fonts.
            mode: A variable mode to show.
            save: false returns the markup as `svg` instead. Default: True.
            overwrite: Replace a file that exists. Default: True.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ExportSvgReply", self._call_given("export_svg", node_id=node_id, path=path, outline_text=outline_text, mode=mode, save=save, overwrite=overwrite, locale=locale, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def get_page_breaks(
        self,
        node_id: Node | str,
        *,
        paper: str | None = None,
        offset: int | None = None,
        locale: str | None = None,
        branch: str | None = None,
    ) -> replies.GetPageBreaksReply:
        """How many pages a frame has when it is paginated, where each starts, and what would be cut. It writes no file.

        Args:
            paper: As in export_pdf.
            offset: From continueWith.
        """
        return cast("replies.GetPageBreaksReply", self._call_given("get_page_breaks", node_id=node_id, paper=paper, offset=offset, locale=locale, branch=branch))

    def insert_icon(
        self,
        name: str,
        *,
        parent_id: Node | str | None = None,
        index: int | None = None,
        x: float | None = None,
        y: float | None = None,
        size: float | None = None,
        color: str | None = None,
        stroke_width: float | None = None,
        page: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.InsertIconReply:
        """Add a Lucide icon as an editable SVG node, to a parent or to the page.

        Args:
            name: From search_icons.
            size: Default: 24.
            color: Default: the colour of the text around it.
            stroke_width: On the icon's 24 × 24 grid. Default: 2.
            page: Its id or name. Default: the person's.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.InsertIconReply", self._call_given("insert_icon", name=name, parent_id=parent_id, index=index, x=x, y=y, size=size, color=color, stroke_width=stroke_width, page=page, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def list_assets(
        self,
        *,
        offset: int | None = None,
        branch: str | None = None,
    ) -> replies.ListAssetsReply:
        """The images, recordings and fonts kept with the document, each with its `src` and the number of its `uses`.

        Args:
            offset: From continueWith.
        """
        return cast("replies.ListAssetsReply", self._call_given("list_assets", offset=offset, branch=branch))

    def list_fonts(
        self,
        *,
        offset: int | None = None,
        script: Literal['latin', 'arabic', 'urdu', 'hebrew', 'cjk', 'thai', 'devanagari', 'bengali', 'cyrillic', 'greek', 'multilingual'] | None = None,
        branch: str | None = None,
    ) -> replies.ListFontsReply:
        """The families that `textStyle.fontFamily` can name, with the scripts that each covers.

        `bundled` and `added` fonts look the same everywhere and go with exports. `system` fonts are installed on the
        server, and the person's browser may lack them.

        Args:
            offset: From continueWith.
            script: Only the families that can set this script.
        """
        return cast("replies.ListFontsReply", self._call_given("list_fonts", offset=offset, script=script, branch=branch))

    def pack_document(
        self,
        *,
        path: str | PathLike[str] | None = None,
        save: bool | None = None,
        overwrite: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.PackDocumentReply:
        """Make one zip of the design: the document, its assets, and an index.html that shows it without Centina.

        Args:
            path: Default: the document's name, as .zip.
            save: false returns the file as base64 `data` instead. For programs. Default: True.
            overwrite: Replace a file that exists. Default: True.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.PackDocumentReply", self._call_given("pack_document", path=path, save=save, overwrite=overwrite, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def search_icons(
        self,
        query: str,
        *,
        offset: int | None = None,
        limit: int | None = None,
        svg: bool | None = None,
        branch: str | None = None,
    ) -> replies.SearchIconsReply:
        """Search the bundled Lucide icons by name and meaning, best first. insert_icon takes a `name`.

        Args:
            query: Words for what it shows, such as 'shopping cart'.
            offset: From continueWith.
            limit: Default: 20.
            svg: Add each icon's markup, to use inside write_html.
        """
        return cast("replies.SearchIconsReply", self._call_given("search_icons", offset=offset, query=query, limit=limit, svg=svg, branch=branch))

    def set_pagination(
        self,
        ids: Sequence[Node | str],
        *,
        paginate: bool | None = None,
        paper: str | None = None,
        running: Literal['header', 'footer', 'background'] | Literal['auto', 'none'] | None = None,
        pages: Literal['auto', 'all', 'first', 'rest'] | None = None,
        break_before: bool | None = None,
        keep_together: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.SetPaginationReply:
        """Say how frames and layers go onto the pages of a PDF. In a running layer's text, {page} and {pages} become
        numbers. Markup says the same with data-paginate, data-paper, data-running, data-pages, and CSS's
        break-before: page and break-inside: avoid.

        Args:
            paginate: Of a frame: it continues on further pages of a PDF.
            paper: Of a frame: A4, Letter landscape, 148x210mm…, or none for its size.
            running: The layer repeats on each page. auto: if it is a header or a footer by its tag or name.
            pages: Of a running layer. auto: all, unless another of its kind is for the first.
            break_before: The layer starts a new page.
            keep_together: No page break falls inside the layer.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.SetPaginationReply", self._call_given("set_pagination", ids=ids, paginate=paginate, paper=paper, running=running, pages=pages, break_before=break_before, keep_together=keep_together, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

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
    ) -> replies.UploadAssetReply:
        """Keep an image with the document, and get its `src`, which reads `asset:<id>`.

        Use that anywhere an image goes: `<img src>`, `url(...)` in CSS, an image fill, or create_image. The same
        bytes are stored once. PNG, JPEG, GIF, WebP, AVIF, HEIC, BMP, ICO and SVG are taken.

        Args:
            path: A file under the root. Give one of path, url and data.
            url: A public http(s) URL.
            data: Base64, or a data: URI.
            name: Shown by list_assets. Default: the file's name.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.UploadAssetReply", self._call_given("upload_asset", path=path, url=url, data=data, name=name, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def update_chart(
        self,
        node_id: Node | str,
        *,
        theme: Mapping[str, Any] | bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.UpdateChartReply:
        """Draw a placed chart again at its node's size, perhaps in another theme, which then outlasts reruns of its
        cell. Resizing a chart draws it again by itself.

        Args:
            theme: True takes the design's font and colours, and false the library's. Default: as it is.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.UpdateChartReply", self._call_given("update_chart", node_id=node_id, theme=theme, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def write_formula(
        self,
        latex: str,
        *,
        node_id: Node | str | None = None,
        display: bool | None = None,
        parent_id: Node | str | None = None,
        index: int | None = None,
        page: str | None = None,
        x: float | None = None,
        y: float | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> Node:
        """Draw a formula from LaTeX, or change one. It takes the font size and the text colour that its node has or
        inherits. The node's aria-label holds the LaTeX.

        Args:
            node_id: A formula to change. Default: add one.
            display: False sets it compactly, for a line of text. Default: true.
            parent_id: The box to add it to. Default: the canvas.
            page: Its id or name. Default: the person's.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return self._as_node(self._call_given("write_formula", latex=latex, node_id=node_id, display=display, parent_id=parent_id, index=index, page=page, x=x, y=y, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def allow_address(
        self,
        address: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.AllowAddressReply:
        """Let every caller capture pages from a private address. Only the person can, in a cell, command or editor.

        Args:
            address: HOST:PORT, or a URL.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.AllowAddressReply", self._call_given("allow_address", address=address, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def clear_visual_changes(
        self,
        *,
        up_to: int | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ClearVisualChangesReply:
        """Say that the changes that you read are in the code. Edits that were made after that read stay listed.

        Args:
            up_to: The rev in the text. Default: that of the last read.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ClearVisualChangesReply", self._call_given("clear_visual_changes", up_to=up_to, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def decide_preview(
        self,
        id: Node | str,
        decision: Literal['keep', 'discard'],
        *,
        look: int | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.DecidePreviewReply:
        """Keep a preview, as one undo step, or discard it. Usually the person decides, on the canvas.

        Args:
            id: A preview's, or a request's to discard it.
            look: Counted from 1. Default: the one that shows.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.DecidePreviewReply", self._call_given("decide_preview", id=id, decision=decision, look=look, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def get_bookmarklet(
        self,
        *,
        link: bool | None = None,
        branch: str | None = None,
    ) -> replies.GetBookmarkletReply:
        """The bookmarklet with which the person copies a page behind a sign-in from their own browser to the canvas.

        Args:
            link: Include the link, of some 60,000 characters. Default: not for agents.
        """
        return cast("replies.GetBookmarkletReply", self._call_given("get_bookmarklet", link=link, branch=branch))

    def get_preview(
        self,
        *,
        id: Node | str | None = None,
        branch: str | None = None,
    ) -> replies.GetPreviewReply:
        """A preview's instruction, action and payload, the look that is chosen, and its state: active, kept, discarded
        or replaced. `id` is null if none is active.

        Args:
            id: Default: the active one.
        """
        return cast("replies.GetPreviewReply", self._call_given("get_preview", id=id, branch=branch))

    def get_variation_request(
        self,
        *,
        branch: str | None = None,
    ) -> replies.GetVariationRequestReply:
        """What the person has asked for, to answer with place_variations. `requestId` is null if there is nothing.
        """
        return cast("replies.GetVariationRequestReply", self._call_given("get_variation_request", branch=branch))

    def get_visual_changes(
        self,
        *,
        offset: int | None = None,
        by: Literal['person', 'anyone'] | None = None,
        branch: str | None = None,
    ) -> str:
        """The person's edits since the last clear, as Markdown: for each element a selector, its source file and line,
        each property and text before and after with its CSS rule or Tailwind class, added markup, and their
        comments. Make them in the code, then call clear_visual_changes.

        Args:
            offset: From continueWith.
            by: `anyone` adds agents and cells. Default: 'person'.
        """
        return cast("str", self._call_given("get_visual_changes", offset=offset, by=by, branch=branch))

    def list_allowed_addresses(
        self,
        *,
        branch: str | None = None,
    ) -> replies.ListAllowedAddressesReply:
        """The private addresses, such as localhost:5173, from which the person lets pages be captured.
        """
        return cast("replies.ListAllowedAddressesReply", self._call_given("list_allowed_addresses", branch=branch))

    def list_previews(
        self,
        *,
        branch: str | None = None,
    ) -> replies.ListPreviewsReply:
        """The previews and requests that were kept, discarded or replaced, the last one first.
        """
        return cast("replies.ListPreviewsReply", self._call_given("list_previews", branch=branch))

    def paste_page(
        self,
        path: str | PathLike[str] | None = None,
        *,
        text: str | None = None,
        data: str | None = None,
        parent_id: Node | str | None = None,
        index: int | None = None,
        page: str | None = None,
        x: float | None = None,
        y: float | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> Nodes:
        """Turn a page or an element that the person copied with the bookmarklet into editable nodes. Read `warnings`.

        Args:
            path: The .centina-page file that it downloaded, instead of text.
            text: What the bookmarklet put on the clipboard.
            data: Such a file's bytes in base64, instead of text.
            page: Its id or name. Default: the person's.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return self._as_nodes(self._call_given("paste_page", text=text, path=path, data=data, parent_id=parent_id, index=index, page=page, x=x, y=y, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def place_preview(
        self,
        instruction: str,
        action: Literal['styles', 'insert', 'update', 'remove'],
        *,
        target: str | None = None,
        variations: Sequence[Mapping[str, Any]] | None = None,
        html: str | None = None,
        anchor: str | None = None,
        position: Literal['before', 'after', 'inside-start', 'inside-end'] | None = None,
        styles: Sequence[Mapping[str, Any]] | Mapping[str, Any] | str | None = None,
        text: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.PlacePreviewReply:
        """Propose a change for the person to keep or discard. It paints and shows in screenshots, and replaces an
        earlier preview. `styles` takes target and variations; `insert` html, anchor and position; `update` target
        with styles, text or html; `remove` target. Markup may have a <style>, but no style attribute, script,
        handler, frame or form.

        Args:
            instruction: What it does, for the person.
            target: A node's id, or a selector.
            variations: Each has label, props.
            html: For update, it replaces the target.
            anchor: For insert. Default: main, or else the frame.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.PlacePreviewReply", self._call_given("place_preview", instruction=instruction, action=action, target=target, variations=variations, html=html, anchor=anchor, position=position, styles=styles, text=text, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def place_variations(
        self,
        request_id: Node | str,
        variations: Sequence[Mapping[str, Any]],
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.PlaceVariationsReply:
        """Answer a request with as many looks as it asks for; more are ignored. They show as a preview. With no
        request, offer variations with place_preview.

        Args:
            variations: Each has label, props.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.PlaceVariationsReply", self._call_given("place_variations", request_id=request_id, variations=variations, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def reopen_preview(
        self,
        *,
        id: Node | str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ReopenPreviewReply:
        """Show an earlier preview again with all its looks, in place of the active one. A request is opened again.

        Args:
            id: Default: the last preview that ended.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ReopenPreviewReply", self._call_given("reopen_preview", id=id, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def request_variations(
        self,
        node_id: Node | str,
        *,
        count: int | None = None,
        comment: str | None = None,
        start_agent: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.RequestVariationsReply:
        """For the person and cells: ask an agent for several looks of a node. It replaces an earlier request.

        Args:
            count: Default: 3.
            comment: Default: ''.
            start_agent: Send it to the chat's agent, if one is set up.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.RequestVariationsReply", self._call_given("request_variations", node_id=node_id, count=count, comment=comment, start_agent=start_agent, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def revoke_address(
        self,
        address: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.RevokeAddressReply:
        """Take back the consent to a private address. Only the person can.

        Args:
            address: HOST:PORT, or a URL.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.RevokeAddressReply", self._call_given("revoke_address", address=address, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def try_on_page(
        self,
        *,
        url: str | None = None,
        width: int | None = None,
        height: int | None = None,
        wait_for: str | None = None,
        selector: str | None = None,
        steps: Sequence[Mapping[str, Any]] | None = None,
        color_scheme: Literal['light', 'dark'] | None = None,
        look: int | None = None,
        edits: Sequence[Mapping[str, Any]] | None = None,
        branch: str | None = None,
    ) -> replies.TryOnPageReply:
        """Photograph each look of the active preview, or some edits, on the running page itself. No file and no node
        changes. The page is opened as its frame was captured, unless the arguments say otherwise. The person sees a
        preview's photographs in its bar.

        Args:
            url: Default: as the frame was captured. Default: ''.
            wait_for: A selector or words.
            selector: Only this element.
            steps: As in capture_page.
            look: Only this look of the preview.
            edits: Try these together, instead of the preview. Each is as in place_preview. Each has action?, target?,
                html?, anchor?, position?, styles?, text?.
        """
        return cast("replies.TryOnPageReply", self._call_given("try_on_page", url=url, width=width, height=height, wait_for=wait_for, selector=selector, steps=steps, color_scheme=color_scheme, look=look, edits=edits, branch=branch))

    def add_slide(
        self,
        title: str | None = None,
        *,
        page: str | None = None,
        layout: str | None = None,
        html: str | None = None,
        props: Mapping[str, Any] | None = None,
        notes: str | None = None,
        index: int | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> Node:
        """Add a 1280 × 720 slide with a layout, and lay the deck out again. The first slide brings the layouts.

        Args:
            page: Its id or name. Default: the person's.
            layout: Title, Section, Content, Columns, Numbers, Quote or Picture. Default: 'Content'.
            html: Fills its slots. Columns has slot="right". Default: ''.
            notes: What the speaker says. Default: ''.
            index: Among the page's slides, from 0. Default: the end.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return self._as_node(self._call_given("add_slide", page=page, title=title, layout=layout, html=html, props=props, notes=notes, index=index, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def arrange_slides(
        self,
        ids: Sequence[Node | str] | None = None,
        *,
        page: str | None = None,
        index: int | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ArrangeSlidesReply:
        """Move slides to another place in the deck, and lay all of the page's slides out in rows, in order.

        Args:
            ids: Slides to move, in their new order.
            page: Its id or name. Default: the person's.
            index: Among the page's slides, from 0. Default: the end.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ArrangeSlidesReply", self._call_given("arrange_slides", page=page, ids=ids, index=index, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def list_slides(
        self,
        *,
        page: str | None = None,
        offset: int | None = None,
        branch: str | None = None,
    ) -> replies.ListSlidesReply:
        """A page's slides in order, with their numbers and speaker notes, and the layouts for new ones. Every frame on
        the page is a slide, in the order of the layers.

        Args:
            page: Its id or name. Default: the person's.
            offset: From continueWith.
        """
        return cast("replies.ListSlidesReply", self._call_given("list_slides", page=page, offset=offset, branch=branch))

    def make_deck(
        self,
        path: str | PathLike[str] | None = None,
        *,
        markdown: str | None = None,
        data: str | None = None,
        name: str | None = None,
        theme: Literal['studio', 'paper', 'night'] | None = None,
        code: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> Nodes:
        """Make slides from Markdown, or from a notebook's Markdown and saved outputs, on a page of their own. A heading
        or `---` starts a slide, a <!-- comment --> is a speaker note, and what is too long goes on over further
        slides. The same name again updates the deck, and keeps edits made since.

        Args:
            path: An .ipynb or .md file. Agents may not read those.
            markdown: Instead of a file.
            data: The bytes of the file that `path` names, in base64.
            name: Of the deck's page. Default: the file's, or Slides.
            theme: Default: the design's, or studio.
            code: Also show the cells' code.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return self._as_nodes(self._call_given("make_deck", path=path, markdown=markdown, data=data, name=name, theme=theme, code=code, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def set_slide_theme(
        self,
        theme: Literal['studio', 'paper', 'night'],
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.SetSlideThemeReply:
        """Add the slide layouts, or give all slides another theme: studio (white and blue), paper (cream, serif) or
        night (dark). That replaces the variables slide/… and chart/1 to chart/6. Edits to slides and layouts stay.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.SetSlideThemeReply", self._call_given("set_slide_theme", theme=theme, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def set_speaker_notes(
        self,
        node_id: Node | str,
        text: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.SetSpeakerNotesReply:
        """Replace a slide's speaker notes. An empty text removes them. They are a note of the type `speaker`.

        Args:
            text: What the speaker says.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.SetSpeakerNotesReply", self._call_given("set_speaker_notes", node_id=node_id, text=text, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def annotate(
        self,
        notes: Sequence[Mapping[str, Any]] | None = None,
        *,
        page: str | None = None,
        tidy: bool | None = None,
        frame: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.AnnotateReply:
        """Add notes to nodes. They are numbered, and placed beside the frame with leader lines.

        Args:
            notes: Each has nodeId, text, type?.
            page: Its id or name. Default: the person's.
            tidy: Lay out all of the page's notes again.
            frame: Look for names, and tidy, only in this frame.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.AnnotateReply", self._call_given("annotate", page=page, notes=notes, tidy=tidy, frame=frame, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def connect_nodes(
        self,
        from_id: Node | str,
        to_id: Node | str,
        *,
        label: str | None = None,
        arrow: Literal['end', 'both', 'none'] | None = None,
        dashed: bool | None = None,
        color: str | None = None,
        style: Literal['clean', 'sketch'] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> Node:
        """Join two nodes on a page with a connector. It follows them, and goes when either is deleted.

        Args:
            arrow: Default: 'end'.
            style: sketch looks drawn by hand. Default: 'clean'.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return self._as_node(self._call_given("connect_nodes", label=label, arrow=arrow, dashed=dashed, color=color, from_id=from_id, to_id=to_id, style=style, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def create_diagram(
        self,
        nodes: Sequence[Mapping[str, Any]],
        *,
        edges: Sequence[Mapping[str, Any]] | None = None,
        direction: Literal['down', 'right', 'up', 'left'] | None = None,
        style: Literal['clean', 'sketch'] | None = None,
        name: str | None = None,
        parent_id: Node | str | None = None,
        x: float | None = None,
        y: float | None = None,
        page: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.CreateDiagramReply:
        """Lay out nodes and edges as a frame of editable boxes and labelled connectors. `named` has each box's id.

        Args:
            nodes: Each has id, label?, shape?, color?.
            edges: Each has label?, arrow?, dashed?, color?, from, to.
            direction: Default: 'down'.
            style: sketch looks drawn by hand. Default: 'clean'.
            name: Default: 'Diagram'.
            page: Its id or name. Default: the person's.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.CreateDiagramReply", self._call_given("create_diagram", nodes=nodes, edges=edges, direction=direction, style=style, name=name, parent_id=parent_id, x=x, y=y, page=page, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def delete_annotation_template(
        self,
        template: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.DeleteAnnotationTemplateReply:
        """Delete a template. Its pages take the document's, and their notes stay. The last one cannot be deleted.

        Args:
            template: Its id or name.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.DeleteAnnotationTemplateReply", self._call_given("delete_annotation_template", template=template, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def delete_annotations(
        self,
        ids: Sequence[Node | str],
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.DeleteAnnotationsReply:
        """Delete notes. The others keep their numbers.

        Args:
            ids: Ids, or refs such as 'Sign in #3'.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.DeleteAnnotationsReply", self._call_given("delete_annotations", ids=ids, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def get_annotation_template(
        self,
        *,
        page: str | None = None,
        branch: str | None = None,
    ) -> replies.GetAnnotationTemplateReply:
        """The template that holds on a page: its types of note, with guidance on what each should say.

        Args:
            page: Its id or name. Default: the person's.
        """
        return cast("replies.GetAnnotationTemplateReply", self._call_given("get_annotation_template", page=page, branch=branch))

    def get_annotations(
        self,
        *,
        page: str | None = None,
        node_id: Node | str | None = None,
        full: bool | None = None,
        offset: int | None = None,
        branch: str | None = None,
    ) -> replies.GetAnnotationsReply:
        """A page's notes as rows of [number, node, type, text]; with `full`, as objects with ids and positions.

        Args:
            page: Its id or name. Default: the person's.
            node_id: Only those on this node and in it.
            offset: From continueWith.
        """
        return cast("replies.GetAnnotationsReply", self._call_given("get_annotations", page=page, node_id=node_id, full=full, offset=offset, branch=branch))

    def set_annotation_template(
        self,
        template: str,
        *,
        page: str | None = None,
        scope: Literal['page', 'project'] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.SetAnnotationTemplateReply:
        """Choose the template of a page, or of every page that has none of its own.

        Args:
            template: Its id or name.
            page: Its id or name. Default: the person's.
            scope: Default: 'page'.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.SetAnnotationTemplateReply", self._call_given("set_annotation_template", page=page, template=template, scope=scope, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def update_annotation(
        self,
        *,
        id: Node | str | None = None,
        ref: str | None = None,
        text: str | None = None,
        type: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.UpdateAnnotationReply:
        """Change a note's words or its type.

        Args:
            ref: Instead of id, as in 'Sign in #3'.
            text: The opening line is its title.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.UpdateAnnotationReply", self._call_given("update_annotation", id=id, ref=ref, text=text, type=type, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def upsert_annotation_template(
        self,
        template: Mapping[str, Any],
        *,
        page: str | None = None,
        categories: Sequence[Mapping[str, Any]] | None = None,
        set_as: Literal['page', 'project'] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.UpsertAnnotationTemplateReply:
        """Create a template, or replace the one with this id or name.

        Args:
            template: Has id?, name, display?, categories.
            page: Its id or name. Default: the person's.
            categories: Types to define or restyle. Each has key, name, color, icon.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.UpsertAnnotationTemplateReply", self._call_given("upsert_annotation_template", page=page, template=template, categories=categories, set_as=set_as, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def call_notebook_tool(
        self,
        name: str,
        *,
        args: Mapping[str, Any] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.CallNotebookToolReply:
        """Run a function from list_notebook_tools in the notebook's kernel. A table, chart or picture that it returns
        is listed in `data`, with a table's first rows; put it on the canvas with place_notebook_data {name}.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.CallNotebookToolReply", self._call_given("call_notebook_tool", name=name, args=args, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def list_notebook_data(
        self,
        *,
        offset: int | None = None,
        branch: str | None = None,
    ) -> replies.ListNotebookDataReply:
        """The tables, figures and images that a notebook offers for this document: each one's name and kind, and for a
        table its columns, its number of rows and the first few. place_notebook_data puts one on the canvas.

        Args:
            offset: From continueWith.
        """
        return cast("replies.ListNotebookDataReply", self._call_given("list_notebook_data", offset=offset, branch=branch))

    def list_notebook_tools(
        self,
        *,
        offset: int | None = None,
        branch: str | None = None,
    ) -> replies.ListNotebookToolsReply:
        """The Python functions that a notebook offers for this document with @canvas.tool, each with the JSON schema of
        its arguments. call_notebook_tool runs one.

        Args:
            offset: From continueWith.
        """
        return cast("replies.ListNotebookToolsReply", self._call_given("list_notebook_tools", offset=offset, branch=branch))

    def place_notebook_data(
        self,
        name: str,
        *,
        into: str | None = None,
        key: Sequence[str] | None = None,
        page: str | None = None,
        x: float | None = None,
        y: float | None = None,
        width: float | None = None,
        height: float | None = None,
        theme: Mapping[str, Any] | bool | None = None,
        columns: Sequence[str] | None = None,
        limit: int | None = None,
        layer_name: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.PlaceNotebookDataReply:
        """Put something from list_notebook_data on the canvas as editable nodes. Placing it again updates the content,
        and keeps the position, the size and the styling that it was given since.

        Args:
            into: The box to put it in. Default: the canvas.
            key: The columns that tell a table's rows apart. Default: its index.
            page: Its id or name. Default: the person's.
            width: A chart's. Default: that of an empty `into`, or its own.
            theme: True gives a chart the design's font and colour variables.
            columns: Show only these, in order.
            limit: Show only the first rows.
            layer_name: Default: name. Another one makes another copy.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.PlaceNotebookDataReply", self._call_given("place_notebook_data", name=name, into=into, key=key, page=page, x=x, y=y, width=width, height=height, theme=theme, columns=columns, limit=limit, layer_name=layer_name, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def add_element(
        self,
        type: Literal['text', 'shape', 'image', 'device', 'video', 'video-device', 'gesture'],
        *,
        node_id: Node | str | None = None,
        name: str | None = None,
        x: float | str | None = None,
        y: float | str | None = None,
        width: float | None = None,
        height: float | None = None,
        rotation: float | None = None,
        opacity: float | str | None = None,
        shadow: bool | Mapping[str, Any] | None = None,
        text: str | None = None,
        font_family: str | None = None,
        font_size: float | None = None,
        font_weight: int | None = None,
        italic: bool | None = None,
        line_height: float | str | None = None,
        letter_spacing: float | str | None = None,
        color: str | None = None,
        text_align: Literal['left', 'center', 'right', 'start', 'end'] | None = None,
        shrink_to_fit: bool | None = None,
        shape: Literal['rectangle', 'ellipse', 'circle', 'line', 'triangle', 'diamond', 'star'] | None = None,
        fill: str | None = None,
        fill_gradient: Mapping[str, Any] | None = None,
        stroke: str | None = None,
        stroke_width: float | None = None,
        radius: float | str | None = None,
        image_src: str | None = None,
        fit: Literal['cover', 'contain', 'fill'] | None = None,
        alt: str | None = None,
        device: Literal['phone', 'android', 'tablet', 'laptop', 'watch', 'browser'] | None = None,
        landscape: bool | None = None,
        frame_color: str | None = None,
        screenshot_src: str | None = None,
        tilt: float | Mapping[str, Any] | None = None,
        media_id: Node | str | None = None,
        trim_start: float | str | None = None,
        trim_end: float | str | None = None,
        muted: bool | None = None,
        delay: float | str | None = None,
        gesture: Literal['tap', 'swipe'] | None = None,
        to_x: float | str | None = None,
        to_y: float | str | None = None,
        duration: float | str | None = None,
        css: Mapping[str, Any] | str | None = None,
        parent_id: Node | str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
        artboard_id: Node | str | None = None,
    ) -> Node:
        """Add one element, as add_elements does.

        Args:
            node_id: The artboard. Default: the active one.
            x: Default: centred. For a gesture, where the finger is; '50%' works.
            shrink_to_fit: Longer words get a smaller font, not more room.
            fill_gradient: Has from?, to?, stops?, angle?, type?.
            image_src: asset:<id>, an image file's path, or an address.
            screenshot_src: asset:<id>, an image file's path, or an address.
            tilt: In 3D; a number is y.
            media_id: From upload_recording.
            trim_start: Times are milliseconds, or text such as '1.5s'.
            delay: When a recording or a gesture starts.
            to_x: Where a swipe ends.
            css: Any CSS, as in {"padding": "8px 16px", "fontSize": 14}.
            parent_id: A box instead of the board. For a device, its screen.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
            artboard_id: The same as node_id.
        """
        return self._as_node(self._call_given("add_element", node_id=node_id, name=name, x=x, y=y, width=width, height=height, rotation=rotation, opacity=opacity, shadow=shadow, text=text, font_family=font_family, font_size=font_size, font_weight=font_weight, italic=italic, line_height=line_height, letter_spacing=letter_spacing, color=color, text_align=text_align, shrink_to_fit=shrink_to_fit, shape=shape, fill=fill, fill_gradient=fill_gradient, stroke=stroke, stroke_width=stroke_width, radius=radius, image_src=image_src, fit=fit, alt=alt, device=device, landscape=landscape, frame_color=frame_color, screenshot_src=screenshot_src, tilt=tilt, media_id=media_id, trim_start=trim_start, trim_end=trim_end, muted=muted, delay=delay, gesture=gesture, to_x=to_x, to_y=to_y, duration=duration, css=css, type=type, parent_id=parent_id, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev, artboard_id=artboard_id))

    def add_elements(
        self,
        elements: Sequence[Mapping[str, Any]],
        *,
        node_id: Node | str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
        artboard_id: Node | str | None = None,
    ) -> Nodes:
        """Add elements to an artboard in one step, each above the last. They are ordinary nodes, placed in the board's
        pixels, and centred unless x or y is given.

        All take name, x, y, width, height, rotation, opacity and shadow (true, or its parts). Beyond those, `text`
        takes text, the font fields, color, textAlign and shrinkToFit; `shape` takes shape, fill or fillGradient,
        stroke and radius; `image` takes imageSrc and fit; `device` takes device, screenshotSrc, frameColor,
        landscape and tilt, and keeps its proportions. `video` and `video-device` take a mediaId, trimStart, trimEnd,
        delay and muted. A `gesture` is a tap at x and y, or a swipe to toX and toY, at `delay`; give it a device as
        its parentId.

        Args:
            elements: Each has name?, x?, y?, width?, height?, rotation?, opacity?, shadow?, text?, fontFamily?,
                fontSize?, fontWeight?, italic?, lineHeight?, letterSpacing?, color?, textAlign?, shrinkToFit?, shape?,
                fill?, fillGradient?, stroke?, strokeWidth?, radius?, imageSrc?, fit?, alt?, device?, landscape?,
                frameColor?, screenshotSrc?, tilt?, mediaId?, trimStart?, trimEnd?, muted?, delay?, gesture?, toX?,
                toY?, duration?, css?, type, parentId?.
            node_id: The artboard. Default: the active one.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
            artboard_id: The same as node_id.
        """
        return self._as_nodes(self._call_given("add_elements", node_id=node_id, elements=elements, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev, artboard_id=artboard_id))

    def add_locales(
        self,
        locales: Sequence[str | Mapping[str, Any]] | None = None,
        *,
        base: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.AddLocalesReply:
        """Add languages, or change their settings. A tag names the folder of an export, so use the store's: de-DE, ja,
        ar-SA. A right-to-left locale flips the direction of text and layout, and mirrors what is placed by x.

        Args:
            base: The language that the nodes are in. At first, en-US.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.AddLocalesReply", self._call_given("add_locales", locales=locales, base=base, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def apply_template(
        self,
        template: str,
        *,
        headline: str | None = None,
        subtitle: str | None = None,
        screenshot_src: str | None = None,
        preset: str | None = None,
        width: float | None = None,
        height: float | None = None,
        screens: Sequence[Mapping[str, Any]] | None = None,
        accent: str | None = None,
        device: Literal['phone', 'android', 'tablet', 'laptop', 'watch', 'browser'] | None = None,
        node_id: Node | str | None = None,
        reset: bool | None = None,
        page: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
        artboard_id: Node | str | None = None,
    ) -> Nodes:
        """Put a template on one artboard, or on one for each of `screens`, and fill in headlines and screenshots.

        A screen goes to its nodeId, else to the page's board of its name and size, else to a new board; names
        default to "Screen 1" and on. So calling it again updates the set. A board that has the template keeps its
        edits, also with another accent, device or size. Another template replaces their styling and says so. It
        keeps the words, screenshots and translations, and the elements that you added.

        Args:
            subtitle: Empty hides it.
            screenshot_src: asset:<id>, an image file's path, or an address.
            preset: From list_presets.
            screens: Each has headline?, subtitle?, screenshotSrc?, name?, nodeId?, translations?.
            accent: Your brand's colour, instead of the template's.
            device: Default: the one that suits the preset.
            node_id: Without screens, the board to put it on. Default: the active one.
            reset: Take back the styling that was given to the template by hand.
            page: Its id or name. Default: the person's.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
            artboard_id: The same as node_id.
        """
        return self._as_nodes(self._call_given("apply_template", headline=headline, subtitle=subtitle, screenshot_src=screenshot_src, preset=preset, width=width, height=height, template=template, screens=screens, accent=accent, device=device, node_id=node_id, reset=reset, page=page, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev, artboard_id=artboard_id))

    def create_artboard(
        self,
        name: str | None = None,
        *,
        preset: str | None = None,
        width: float | None = None,
        height: float | None = None,
        styles: Mapping[str, Any] | str | None = None,
        index: int | None = None,
        page: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> Node:
        """Add an artboard to the row of them, and make it the active one. It is an ordinary frame that places its
        children by x and y. With no size it is like the last board, or else an `ios-6-9`.

        Args:
            preset: From list_presets.
            styles: CSS as an object or as text, or the fields of update_styles.
            page: Its id or name. Default: the person's.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return self._as_node(self._call_given("create_artboard", preset=preset, width=width, height=height, name=name, styles=styles, index=index, page=page, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def create_project_from_template(
        self,
        template: str,
        *,
        preset: str | None = None,
        width: float | None = None,
        height: float | None = None,
        screens: Sequence[Mapping[str, Any]] | None = None,
        accent: str | None = None,
        device: Literal['phone', 'android', 'tablet', 'laptop', 'watch', 'browser'] | None = None,
        name: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.CreateProjectFromTemplateReply:
        """Make a new document with a template's boards, as apply_template does, and work on it from now on. Without
        `screens` it has three boards to fill in.

        Args:
            preset: From list_presets.
            screens: Each has headline?, subtitle?, screenshotSrc?, name?, nodeId?, translations?.
            accent: Your brand's colour, instead of the template's.
            device: Default: the one that suits the preset.
            name: Of the new document. Default: 'screenshots'.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.CreateProjectFromTemplateReply", self._call_given("create_project_from_template", preset=preset, width=width, height=height, template=template, screens=screens, accent=accent, device=device, name=name, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def delete_artboard(
        self,
        artboard_id: Node | str | None = None,
        *,
        node_id: Node | str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.DeleteArtboardReply:
        """Delete an artboard with all that is on it. The row closes up.

        Args:
            artboard_id: The same as node_id.
            node_id: The artboard.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.DeleteArtboardReply", self._call_given("delete_artboard", node_id=node_id, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev, artboard_id=artboard_id))

    def duplicate_artboard(
        self,
        *,
        node_id: Node | str | None = None,
        name: str | None = None,
        index: int | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
        artboard_id: Node | str | None = None,
    ) -> Node:
        """Copy an artboard with its translations, and make the copy the active one. `idMap` gives each copy's id.

        Args:
            node_id: The artboard. Default: the active one.
            index: Default: right after it.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
            artboard_id: The same as node_id.
        """
        return self._as_node(self._call_given("duplicate_artboard", node_id=node_id, name=name, index=index, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev, artboard_id=artboard_id))

    def export_all(
        self,
        dir: str | PathLike[str] | None = None,
        *,
        locales: Sequence[str] | None = None,
        scale: float | None = None,
        format: Literal['png', 'jpg', 'jpeg'] | None = None,
        save: bool | None = None,
        ids: Sequence[Node | str] | None = None,
        page: str | None = None,
        presets: Sequence[str] | None = None,
        layout: Literal['fastlane', 'stores', 'locales'] | None = None,
        overwrite: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
        artboard_ids: Sequence[Node | str] | None = None,
    ) -> replies.ExportAllReply:
        """Write every artboard in every locale, at exactly its pixels and with no alpha channel, in the folders that
        fastlane's uploaders expect. All files appear, or none. Read `warnings` for missing translations,
        screenshots, glyphs and images, and for words that do not fit.

        Args:
            dir: A folder, or a .zip file. Default: 'screenshots'.
            locales: Default: the base and all others.
            scale: Default: 1.
            format: Default: 'png'.
            save: false writes nothing: an agent gets small pictures, and a program a zip as `data`. Default: True.
            ids: Default: every artboard.
            page: Only this page's artboards.
            presets: Only artboards of these sizes.
            layout: `fastlane`: `dir` is a project's fastlane folder, where deliver and supply find their files.
                `stores`: LOCALE/ for deliver and android/ for supply. `locales`: LOCALE/NN-board-name.png for all.
                Default: `stores` if the design has generated sets, else `locales`.
            overwrite: Replace a file that exists. Default: True.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
            artboard_ids: The same as ids.
        """
        return cast("replies.ExportAllReply", self._call_given("export_all", dir=dir, locales=locales, scale=scale, format=format, save=save, ids=ids, page=page, presets=presets, layout=layout, overwrite=overwrite, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev, artboard_ids=artboard_ids))

    def export_translations(
        self,
        path: str | PathLike[str] | None = None,
        *,
        save: bool | None = None,
        overwrite: bool | None = None,
        format: Literal['csv', 'xliff'] | None = None,
        locales: Sequence[str] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ExportTranslationsReply:
        """Write every string with its translations, as CSV for a spreadsheet or as XLIFF 1.2 for a translation tool.

        Args:
            path: A .csv, .xliff or .xlf file. Default: the document's name.
            save: false returns the file as base64 `data` instead. For programs. Default: True.
            overwrite: Replace a file that exists. Default: True.
            format: Default: by the path, else csv.
            locales: Default: all.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ExportTranslationsReply", self._call_given("export_translations", path=path, save=save, overwrite=overwrite, format=format, locales=locales, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def generate_sets(
        self,
        presets: Sequence[str] | None = None,
        *,
        page: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.GenerateSetsReply:
        """Make a page's artboards again at other sizes, such as ipad-13 and play-phone, each set on a page of its own.
        The design is fitted as resize_artboards does, and shares its translations. Call it again after the design
        has changed: the sets follow, and what was changed in a set, such as its screenshots, stays.

        Args:
            presets: From list_presets. Default: the sets that there are.
            page: The page with the design, or one of its sets. Default: the person's.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.GenerateSetsReply", self._call_given("generate_sets", page=page, presets=presets, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def import_translations(
        self,
        path: str | PathLike[str] | None = None,
        *,
        url: str | None = None,
        data: str | None = None,
        name: str | None = None,
        replace: Literal['none', 'conflicts', 'all'] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ImportTranslationsReply:
        """Read translations from CSV or XLIFF, as one undo step. Rows match by id, or else by their base text. New
        locales are added. An empty cell changes nothing, and a translation that was corrected since the export
        stays.

        Args:
            path: A file under the root. Give one of path, url and data.
            url: A public http(s) URL.
            data: Base64, or a data: URI.
            name: What to call data in messages.
            replace: Which translations that changed in the design since the export give way to the file's: `conflicts`,
                which changed in the file too, or `all`. Default: 'none'.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ImportTranslationsReply", self._call_given("import_translations", path=path, url=url, data=data, name=name, replace=replace, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def list_artboards(
        self,
        *,
        page: str | None = None,
        offset: int | None = None,
        branch: str | None = None,
    ) -> replies.ListArtboardsReply:
        """The artboards from left to right, each with its size, its `duration` in milliseconds and its elements.

        Args:
            page: Default: every page.
            offset: From continueWith.
        """
        return cast("replies.ListArtboardsReply", self._call_given("list_artboards", page=page, offset=offset, branch=branch))

    def list_locales(
        self,
        *,
        branch: str | None = None,
    ) -> replies.ListLocalesReply:
        """The base language and the locales, each with how many strings are missing and stale.
        """
        return cast("replies.ListLocalesReply", self._call_given("list_locales", branch=branch))

    def list_presets(
        self,
        *,
        branch: str | None = None,
    ) -> replies.ListPresetsReply:
        """The sizes of the App Store, Google Play, the web, social sites and paper, by the ids that `preset` takes.
        """
        return cast("replies.ListPresetsReply", self._call_given("list_presets", branch=branch))

    def list_sets(
        self,
        *,
        page: str | None = None,
        branch: str | None = None,
    ) -> replies.ListSetsReply:
        """The sets that generate_sets has made from a page, and whether each is behind the design.

        Args:
            page: The page with the design, or one of its sets. Default: the person's.
        """
        return cast("replies.ListSetsReply", self._call_given("list_sets", page=page, branch=branch))

    def list_templates(
        self,
        *,
        branch: str | None = None,
    ) -> replies.ListTemplatesReply:
        """The templates. Each has a headline, a subtitle and a device, and lays itself out for any size.
        """
        return cast("replies.ListTemplatesReply", self._call_given("list_templates", branch=branch))

    def open_project(
        self,
        path: str | PathLike[str],
        *,
        create: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.OpenProjectReply:
        """The same as open_document.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.OpenProjectReply", self._call_given("open_project", path=path, create=create, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def preview_templates(
        self,
        *,
        node_id: Node | str | None = None,
        branch: str | None = None,
        artboard_id: Node | str | None = None,
    ) -> replies.PreviewTemplatesReply:
        """The templates with a small picture of each, in the same order. Nothing is changed.

        Args:
            node_id: Show them with this board's size, words and screenshot.
            artboard_id: The same as node_id.
        """
        return cast("replies.PreviewTemplatesReply", self._call_given("preview_templates", node_id=node_id, branch=branch, artboard_id=artboard_id))

    def remove_locales(
        self,
        locales: Sequence[str],
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.RemoveLocalesReply:
        """Remove languages with all their translations.

        Args:
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.RemoveLocalesReply", self._call_given("remove_locales", locales=locales, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def reorder_element(
        self,
        id: Node | str | None = None,
        *,
        node_id: Node | str | None = None,
        to: Literal['front', 'back', 'forward', 'backward'] | None = None,
        index: int | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ReorderElementReply:
        """Set an element's place in the paint order of its siblings.

        Args:
            id: The same as node_id.
            index: Instead of `to`: 0 is at the back.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ReorderElementReply", self._call_given("reorder_element", node_id=node_id, to=to, index=index, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev, id=id))

    def resize_artboards(
        self,
        preset: str | None = None,
        *,
        width: float | None = None,
        height: float | None = None,
        ids: Sequence[Node | str] | None = None,
        page: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ResizeArtboardsReply:
        """Give artboards another size, and fit their design to it. Styles, added elements, translations and motion
        stay, and a device becomes the store's kind. Going back to an earlier size restores the layout that it had.
        With no size, a template is fitted to the size that its board has now. generate_sets keeps the original too.

        Args:
            preset: From list_presets.
            ids: Default: all on the page.
            page: Its id or name. Default: the person's.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ResizeArtboardsReply", self._call_given("resize_artboards", preset=preset, width=width, height=height, ids=ids, page=page, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def set_active_artboard(
        self,
        artboard_id: Node | str | None = None,
        *,
        node_id: Node | str | None = None,
        branch: str | None = None,
    ) -> replies.SetActiveArtboardReply:
        """Choose the artboard that your calls mean when they name none. The person's view stays as it is.

        Args:
            artboard_id: The same as node_id.
            node_id: The artboard.
        """
        return cast("replies.SetActiveArtboardReply", self._call_given("set_active_artboard", node_id=node_id, branch=branch, artboard_id=artboard_id))

    def set_background(
        self,
        *,
        node_id: Node | str | None = None,
        color: str | None = None,
        gradient: Mapping[str, Any] | None = None,
        image_src: str | None = None,
        fit: Literal['cover', 'contain', 'fill', 'tile'] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
        artboard_id: Node | str | None = None,
    ) -> replies.SetBackgroundReply:
        """Replace an artboard's background with a colour, a gradient or an image. Given together, they lie on one
        another in that order.

        Args:
            node_id: The artboard. Default: the active one.
            gradient: Has from?, to?, stops?, angle?, type?.
            image_src: asset:<id>, an image file's path, or an address.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
            artboard_id: The same as node_id.
        """
        return cast("replies.SetBackgroundReply", self._call_given("set_background", node_id=node_id, color=color, gradient=gradient, image_src=image_src, fit=fit, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev, artboard_id=artboard_id))

    def set_locale(
        self,
        locale: str | None,
        *,
        branch: str | None = None,
    ) -> replies.SetLocaleReply:
        """Show the design in a language from now on, to every tool that has a `locale` argument for doing so once. It
        holds for you alone. Your edits still go to the base language; set_translations writes a locale.

        Args:
            locale: null for the base language.
        """
        return cast("replies.SetLocaleReply", self._call_given("set_locale", "locale", locale=locale, branch=branch))

    def set_translations(
        self,
        translations: Sequence[Mapping[str, Any]],
        *,
        locale: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.SetTranslationsReply:
        """Write what differs about nodes in a locale: their text, picture, font, font size and spacing. Where the base
        text has tags such as <1>…</1>, keep them around the matching words. A translation turns stale when its base
        text changes.

        Args:
            translations: Each has id, locale?, text?, baseText?, screenshotSrc?, fontFamily?, fontSize?, fontWeight?,
                lineHeight?, letterSpacing?.
            locale: For those that name none. Default: the one from set_locale.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.SetTranslationsReply", self._call_given("set_translations", translations=translations, locale=locale, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def translate_locales(
        self,
        *,
        locales: Sequence[str] | None = None,
        node_id: Node | str | None = None,
        all: bool | None = None,
        auto: bool | None = None,
        instructions: str | None = None,
        offset: int | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.TranslateLocalesReply:
        """The strings that are missing or stale, with their context and the room that they have. Translate them and
        answer with set_translations, then look and lint. If the server has a chat provider, that fills them in as
        one undo step, and `strings` has only what is left.

        Args:
            locales: Default: all.
            node_id: An artboard, any node or a page. Default: every page.
            all: Also those that are up to date.
            auto: Have the chat provider translate. Default: if there is one.
            instructions: Tone or terms, for it.
            offset: From continueWith.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.TranslateLocalesReply", self._call_given("translate_locales", locales=locales, node_id=node_id, all=all, auto=auto, instructions=instructions, offset=offset, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def update_artboard(
        self,
        *,
        node_id: Node | str | None = None,
        preset: str | None = None,
        width: float | None = None,
        height: float | None = None,
        name: str | None = None,
        index: int | None = None,
        duration: float | str | None = None,
        styles: Mapping[str, Any] | str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
        artboard_id: Node | str | None = None,
    ) -> replies.UpdateArtboardReply:
        """Rename, resize or reorder an artboard, or set the length of its timeline. The row closes up around it. Any
        top-level frame that you name becomes an artboard. Nothing on it moves: resize_artboards fits the design too.

        Args:
            node_id: The artboard. Default: the active one.
            preset: From list_presets.
            duration: Milliseconds, or text such as '15s'. null follows the content.
            styles: CSS as an object or as text, or the fields of update_styles.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
            artboard_id: The same as node_id.
        """
        return cast("replies.UpdateArtboardReply", self._call_given("update_artboard", node_id=node_id, preset=preset, width=width, height=height, name=name, index=index, duration=duration, styles=styles, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev, artboard_id=artboard_id))

    def update_element(
        self,
        id: Node | str | None = None,
        *,
        name: str | None = None,
        x: float | str | None = None,
        y: float | str | None = None,
        width: float | None = None,
        height: float | None = None,
        rotation: float | None = None,
        opacity: float | str | None = None,
        shadow: bool | Mapping[str, Any] | None = None,
        text: str | None = None,
        font_family: str | None = None,
        font_size: float | None = None,
        font_weight: int | None = None,
        italic: bool | None = None,
        line_height: float | str | None = None,
        letter_spacing: float | str | None = None,
        color: str | None = None,
        text_align: Literal['left', 'center', 'right', 'start', 'end'] | None = None,
        shrink_to_fit: bool | None = None,
        shape: Literal['rectangle', 'ellipse', 'circle', 'line', 'triangle', 'diamond', 'star'] | None = None,
        fill: str | None = None,
        fill_gradient: Mapping[str, Any] | None = None,
        stroke: str | None = None,
        stroke_width: float | None = None,
        radius: float | str | None = None,
        image_src: str | None = None,
        fit: Literal['cover', 'contain', 'fill'] | None = None,
        alt: str | None = None,
        device: Literal['phone', 'android', 'tablet', 'laptop', 'watch', 'browser'] | None = None,
        landscape: bool | None = None,
        frame_color: str | None = None,
        screenshot_src: str | None = None,
        tilt: float | Mapping[str, Any] | None = None,
        media_id: Node | str | None = None,
        trim_start: float | str | None = None,
        trim_end: float | str | None = None,
        muted: bool | None = None,
        delay: float | str | None = None,
        gesture: Literal['tap', 'swipe'] | None = None,
        to_x: float | str | None = None,
        to_y: float | str | None = None,
        duration: float | str | None = None,
        css: Mapping[str, Any] | str | None = None,
        node_id: Node | str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.UpdateElementReply:
        """Change the fields that you give of an element, or of any node on a board; null clears one. They are those of
        add_elements.

        Args:
            id: The same as node_id.
            x: Default: centred. For a gesture, where the finger is; '50%' works.
            shrink_to_fit: Longer words get a smaller font, not more room.
            fill_gradient: Has from?, to?, stops?, angle?, type?.
            image_src: asset:<id>, an image file's path, or an address.
            screenshot_src: asset:<id>, an image file's path, or an address.
            tilt: In 3D; a number is y.
            media_id: From upload_recording.
            trim_start: Times are milliseconds, or text such as '1.5s'.
            delay: When a recording or a gesture starts.
            to_x: Where a swipe ends.
            css: Any CSS, as in {"padding": "8px 16px", "fontSize": 14}.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.UpdateElementReply", self._call_given("update_element", name=name, x=x, y=y, width=width, height=height, rotation=rotation, opacity=opacity, shadow=shadow, text=text, font_family=font_family, font_size=font_size, font_weight=font_weight, italic=italic, line_height=line_height, letter_spacing=letter_spacing, color=color, text_align=text_align, shrink_to_fit=shrink_to_fit, shape=shape, fill=fill, fill_gradient=fill_gradient, stroke=stroke, stroke_width=stroke_width, radius=radius, image_src=image_src, fit=fit, alt=alt, device=device, landscape=landscape, frame_color=frame_color, screenshot_src=screenshot_src, tilt=tilt, media_id=media_id, trim_start=trim_start, trim_end=trim_end, muted=muted, delay=delay, gesture=gesture, to_x=to_x, to_y=to_y, duration=duration, css=css, node_id=node_id, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev, id=id))

    def update_elements(
        self,
        elements: Sequence[Mapping[str, Any]],
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.UpdateElementsReply:
        """Change what only an artboard's elements have, such as a device's screenshot, colour and tilt, a recording's
        trim or a gesture's path. Each entry takes an id and any fields of add_elements; null clears one.

        Args:
            elements: Each has name?, x?, y?, width?, height?, rotation?, opacity?, shadow?, text?, fontFamily?,
                fontSize?, fontWeight?, italic?, lineHeight?, letterSpacing?, color?, textAlign?, shrinkToFit?, shape?,
                fill?, fillGradient?, stroke?, strokeWidth?, radius?, imageSrc?, fit?, alt?, device?, landscape?,
                frameColor?, screenshotSrc?, tilt?, mediaId?, trimStart?, trimEnd?, muted?, delay?, gesture?, toX?,
                toY?, duration?, css?, id.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.UpdateElementsReply", self._call_given("update_elements", elements=elements, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def animate_nodes(
        self,
        nodes: Sequence[Mapping[str, Any]],
        *,
        stagger: float | str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.AnimateNodesReply:
        """Give nodes an `enter` preset, an `exit` preset or a named `animation`; null removes one.

        Each is a name, or {name?, …} with timing of its own. Timing beside them holds for those in the same entry
        or, with none there, for what the node has; an exit beside another keeps its own delay, by default two
        seconds after the entrance. `load` and `view` play on the frame's timeline, and `view` follows the scroll in
        exported code. Stills show the settled design: after the entrances and before the exits. The reply has each
        frame's duration.

        Args:
            nodes: Each has delay?, duration?, easing?, trigger?, iterations?, direction?, id, enter?, exit?,
                animation?.
            stagger: Each node starts so much later than the one before.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.AnimateNodesReply", self._call_given("animate_nodes", nodes=nodes, stagger=stagger, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def export_video(
        self,
        path: str | PathLike[str] | None = None,
        *,
        save: bool | None = None,
        overwrite: bool | None = None,
        node_id: Node | str | None = None,
        format: Literal['mp4', 'webm', 'gif'] | None = None,
        fps: int | None = None,
        duration: float | str | None = None,
        scale: float | None = None,
        preset: str | None = None,
        locale: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
        artboard_id: Node | str | None = None,
    ) -> replies.ExportVideoReply:
        """Play an artboard's timeline frame by frame into an H.264 MP4 with a stereo track, a WebM or a GIF. It reports
        progress, and leaves no file if it is cancelled or fails. An App Store preview has a preset such as
        `ios-preview` and lasts 15 to 30 seconds.

        Args:
            path: An .mp4, .webm or .gif file. Default: the board's name.
            save: false returns the file as base64 `data` instead. For programs. Default: True.
            overwrite: Replace a file that exists. Default: True.
            node_id: An artboard, or any other node. Default: the active artboard.
            format: Default: by the path, else mp4.
            fps: Default: 30, and 20 for a GIF.
            duration: Milliseconds, or text such as '15s'. Default: the board's.
            scale: Default: 1; a GIF shrinks to 960 px.
            preset: Instead of scale, the size to make, such as ios-preview.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
            artboard_id: The same as node_id.
        """
        return cast("replies.ExportVideoReply", self._call_given("export_video", path=path, save=save, overwrite=overwrite, node_id=node_id, format=format, fps=fps, duration=duration, scale=scale, preset=preset, locale=locale, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev, artboard_id=artboard_id))

    def list_animations(
        self,
        *,
        branch: str | None = None,
    ) -> replies.ListAnimationsReply:
        """The names of the document's keyframes, and of the presets for entering and leaving.
        """
        return cast("replies.ListAnimationsReply", self._call_given("list_animations", branch=branch))

    def set_animations(
        self,
        animations: Sequence[Mapping[str, Any]],
        *,
        replace: bool | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.SetAnimationsReply:
        """Define, replace or remove named keyframes, for animate_nodes to apply. Removing one takes it off its nodes.
        The reply names all that the document has.

        Args:
            animations: Each has name, keyframes.
            replace: false refuses a name that is taken. Default: True.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.SetAnimationsReply", self._call_given("set_animations", animations=animations, replace=replace, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def upload_recording(
        self,
        path: str | PathLike[str] | None = None,
        *,
        url: str | None = None,
        data: str | None = None,
        name: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.UploadRecordingReply:
        """Keep a screen recording (MP4, MOV or WebM) with the document, and get its `mediaId`, size and `duration` in
        milliseconds. add_elements shows it as a `video` or in a `video-device`.

        Args:
            path: A file under the root. Give one of path, url and data.
            url: A public http(s) URL.
            data: Base64, or a data: URI.
            name: Shown by list_assets. Default: the file's name.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.UploadRecordingReply", self._call_given("upload_recording", path=path, url=url, data=data, name=name, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def compare_widths(
        self,
        node_id: Node | str,
        *,
        widths: Sequence[float] | None = None,
        mode: str | None = None,
        locale: str | None = None,
        branch: str | None = None,
    ) -> Picture:
        """One PNG of a node with its frame at several widths, side by side. The document does not change.

        Args:
            node_id: A top-level frame, or a node in it.
            widths: Of the frame. Default: one for each breakpoint.
            mode: A variable mode to show.
        """
        return cast("Picture", self._call_given("compare_widths", node_id=node_id, widths=widths, mode=mode, locale=locale, branch=branch))

    def delete_breakpoint(
        self,
        node_id: Node | str,
        breakpoint: str,
        *,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.DeleteBreakpointReply:
        """Remove a breakpoint from a frame, with the styles that its nodes have there.

        Args:
            node_id: A top-level frame, or a node in it.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.DeleteBreakpointReply", self._call_given("delete_breakpoint", node_id=node_id, breakpoint=breakpoint, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def get_breakpoints(
        self,
        node_id: Node | str,
        *,
        branch: str | None = None,
    ) -> replies.GetBreakpointsReply:
        """A frame's breakpoints, and the one that is active at its width. To read or edit at one, pass its name as
        `breakpoint` to update_styles, move_nodes, align_nodes, add_auto_layout, set_visibility, bind_variable,
        crop_image, get_node_info, get_computed_styles or get_compass_info.

        Args:
            node_id: A top-level frame, or a node in it.
        """
        return cast("replies.GetBreakpointsReply", self._call_given("get_breakpoints", node_id=node_id, branch=branch))

    def reset_breakpoint_styles(
        self,
        ids: Sequence[Node | str],
        breakpoint: str,
        *,
        fields: Sequence[str] | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.ResetBreakpointStylesReply:
        """Take values out of a breakpoint, so that nodes have those of the next wider breakpoint or the base again.

        Args:
            fields: As heldBy names them, such as "layout.width". Default: all.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.ResetBreakpointStylesReply", self._call_given("reset_breakpoint_styles", ids=ids, breakpoint=breakpoint, fields=fields, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))

    def set_breakpoint(
        self,
        node_id: Node | str,
        *,
        name: str | None = None,
        max_width: float | None = None,
        min_width: float | None = None,
        breakpoint: str | None = None,
        branch: str | None = None,
        idempotency_key: str | None = None,
        if_rev: int | None = None,
    ) -> replies.SetBreakpointReply:
        """Add a breakpoint to a frame, or rename one or give it other widths. Its styles follow it.

        Args:
            node_id: A top-level frame, or a node in it.
            breakpoint: The one to change. Default: add one.
            idempotency_key: A retry with the same key applies once.
            if_rev: Refuse if these fields changed since this rev.
        """
        return cast("replies.SetBreakpointReply", self._call_given("set_breakpoint", node_id=node_id, name=name, max_width=max_width, min_width=min_width, breakpoint=breakpoint, branch=branch, idempotency_key=idempotency_key, if_rev=if_rev))
