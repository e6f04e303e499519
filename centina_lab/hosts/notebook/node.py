"""Live handles on the nodes of a canvas."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, Self

from centina_lab.core.model.errors import CentinaError, ToolError
from centina_lab.hosts.notebook.arguments import Handle, to_json
from centina_lab.hosts.notebook.binding import Binding
from centina_lab.hosts.notebook.results import Picture, Rect

if TYPE_CHECKING:
    from centina_lab.hosts.notebook.canvas import Canvas

Fields = Mapping[str, Any]


class Node(Handle):
    """A node of a canvas. It holds only the id, so what it says is always current, whoever edited last.

    Pass it wherever a tool wants an id. A notebook shows it as a picture.
    """

    __slots__ = ("canvas", "id")

    def __init__(self, canvas: Canvas, id: str) -> None:
        self.canvas = canvas
        self.id = id

    @property
    def info(self) -> dict[str, Any]:
        """Every field of the node, as `get_node_info` gives them. `node["style"]` reads one."""
        info: dict[str, Any] = self.canvas.call("get_node_info", {"ids": [self.id]})["nodes"][0]
        return info

    @property
    def type(self) -> str:
        """`box`, `text`, `image`, `svg`, `video` or `instance`."""
        return str(self._row["type"])

    @property
    def name(self) -> str:
        """The layer's name. Assign to rename it."""
        return str(self._row["name"])

    @name.setter
    def name(self, name: str) -> None:
        self.canvas.call("rename_nodes", {"renames": [{"id": self.id, "name": name}]})

    @property
    def text(self) -> str | None:
        """The words of a text node, and `None` for any other. Assign to change them."""
        text: str | None = self._row["text"]
        return text

    @text.setter
    def text(self, text: object) -> None:
        self.canvas.call("set_text_content", {"texts": [{"id": self.id, "text": str(text)}]})

    @property
    def visible(self) -> bool:
        """Whether the node is shown. Assign to hide or show it."""
        return bool(self._row["visible"])

    @visible.setter
    def visible(self, visible: bool) -> None:
        self.canvas.call("set_visibility", {"ids": [self.id], "visible": visible})

    @property
    def locked(self) -> bool:
        """Whether the node refuses edits. Assign to lock or unlock it."""
        return bool(self._row["locked"])

    @locked.setter
    def locked(self, locked: bool) -> None:
        self.canvas.call("set_locked", {"ids": [self.id], "locked": locked})

    @property
    def rect(self) -> Rect | None:
        """`x`, `y`, `width` and `height` on the page, measured by a browser; `None` while the node is hidden."""
        rect = self.info["worldRect"]
        return Rect(**rect) if rect else None

    @property
    def parent(self) -> Node | None:
        """The node that holds this one, or `None` at the top of a page."""
        parent = self._row["parent"]
        return Node(self.canvas, parent) if parent else None

    @property
    def children(self) -> Nodes:
        """The nodes directly inside, in order."""
        return Nodes(self.canvas, [row["id"] for row in self._outline(depth=1)[1:]])

    @property
    def exists(self) -> bool:
        """Whether the node is still in the document."""
        try:
            self._outline(depth=0)
        except ToolError:
            return False
        return True

    @property
    def props(self) -> Mapping[str, Any]:
        """An instance's value of each prop, or a main component's props. `set_props` changes an instance's."""
        return MappingProxyType(self.info.get("props", {}))

    def set_props(self, props: Fields | None = None, /, **named: Any) -> Self:
        """Set props of an instance in one undo step. `None` gives one its default, and a swap takes a component.

        Example:
            card.set_props(tone="alert", title="Overdue", badge=True)
        """
        self.canvas.call("set_props", {"instances": [{"id": self.id, "props": to_json({**(props or {}), **named})}]})
        return self

    @property
    def slots(self) -> Mapping[str, Node]:
        """The layers of an instance that take content, by name. The slot without a name is `"default"`."""
        slots = self.info.get("slots")
        layers = slots.items() if isinstance(slots, dict) else ()
        return MappingProxyType({name: Node(self.canvas, id) for name, id in layers})

    def instance(self, into: Node | str | None = None, /, **props: Any) -> Node:
        """Add an instance of this main component with some props, on the page or in another node.

        Example:
            stat_card.instance(row, tone="alert", title="Overdue")
        """
        args = {"componentId": self.id, "parentId": into and self.canvas.node(into), "props": props}
        return Node(self.canvas, self.canvas.call("create_instance", to_json(args))["id"])

    def find(self, name: str | None = None, *, text: str | None = None, type: str | None = None) -> Nodes:
        """Search as `Canvas.find` does, among the nodes inside this one."""
        inside = {row["id"] for row in self._outline()[1:]}
        found = self.canvas.find(name, text=text, type=type)
        return Nodes(self.canvas, [node.id for node in found if node.id in inside])

    def update(
        self,
        *,
        css: Fields | str | None = None,
        style: Fields | None = None,
        layout: Fields | None = None,
        flex: Fields | None = None,
        grid: Fields | None = None,
        text_style: Fields | None = None,
        clips_content: bool | None = None,
        variants: Sequence[Fields] | None = None,
        breakpoint: str | float | None = None,
    ) -> Self:
        """Restyle the node in one undo step. Fields that you leave out stay, and `None` clears one.

        Args:
            css: Any CSS, as a dict or as text. A typed field wins over it.
            style: fills, border, radius, shadows, opacity, blur, backdrop_blur, blend_mode, raw_css.
            layout: mode, position, x, y, width, height, padding, margin, rotation, constraints and more.
            flex: direction, wrap, gap, row_gap, justify, align.
            grid: columns, rows, gap, row_gap, auto_flow, justify_items, align_items.
            text_style: font_family, font_size, font_weight, italic, line_height, letter_spacing, color, align.
            clips_content: Whether to cut off what overflows.
            variants: CSS for states and media conditions, each `{on?, when?, css}`.
            breakpoint: Change the node only there: a name such as "Phone", or a width of its frame.

        Example:
            card.update(style={"radius": 12}, layout={"width": 320}, text_style={"color": "#334155"})
        """
        groups = {"style": style, "layout": layout, "flex": flex, "grid": grid, "text_style": text_style}
        fields = {**groups, "css": css, "clips_content": clips_content, "variants": variants}
        given = {name: each for name, each in fields.items() if each is not None}
        self.canvas.call("update_styles", nodes=[{"id": self.id, **given}], breakpoint=breakpoint)
        return self

    def move(
        self,
        x: float | None = None,
        y: float | None = None,
        *,
        into: Node | str | None = None,
        index: int | None = None,
    ) -> Self:
        """Put the node at `x` and `y`, `into` another node, or at an `index` among its siblings."""
        move = {"id": self.id, "x": x, "y": y, "parentId": into and self.canvas.node(into), "index": index}
        self.canvas.call("move_nodes", moves=[{name: value for name, value in move.items() if value is not None}])
        return self

    def duplicate(self) -> Node:
        """Copy the node with all that is in it, and return the copy."""
        return Node(self.canvas, self.canvas.call("duplicate_nodes", ids=[self])["newIds"][0])

    def delete(self) -> None:
        """Delete the node with all that is in it."""
        self.canvas.call("delete_nodes", ids=[self])

    def screenshot(self, *, scale: Literal[1, 2] = 1) -> Picture:
        """Take a PNG of the node alone, shrunk if it is very large. `export` writes one at full size."""
        picture: Picture = self.canvas.call("get_screenshot", {"nodeId": self.id, "scale": scale})
        picture.scale = scale
        return picture

    def code(self, framework: Literal["html", "react", "solid"] = "html") -> str:
        """Write the node as HTML, or as a React or Solid component."""
        return str(self.canvas.call("get_component", {"nodeId": self.id, "framework": framework})["code"])

    def export(
        self,
        path: str | os.PathLike[str],
        *,
        scale: float | None = None,
        area: Literal["box", "painted"] = "box",
        paginate: bool | None = None,
        paper: str | None = None,
    ) -> str:
        """Write the node in any format of `Canvas.export`, replacing a file that exists, and return the path.

        Args:
            scale: For a picture, image pixels per CSS pixel.
            area: For a picture, the node's box as it lies on the canvas, or the node alone with its shadows.
            paginate: For a PDF, continue tall content on further pages. Default: as the node is marked.
            paper: The size of those pages, such as `"A4"` or `"Letter landscape"`. Default: the node's.
        """
        suffix = os.path.splitext(path)[1].lower()
        # These three keep their first tools: an `.html` file is a component here, and a whole page in `export`.
        calls: dict[str, tuple[str, dict[str, Any]]] = {
            ".png": ("export_png", {"nodeId": self.id}),
            ".pdf": ("export_pdf", {"nodeIds": [self.id]}),
            ".html": ("get_component", {"nodeId": self.id}),
        }
        tool, args = calls.get(suffix, ("export", {"ids": [self.id]}))
        if suffix in (".png", ".jpg", ".jpeg", ".webp"):
            args["area"] = area
        options = {"scale": scale or None, "paginate": paginate, "paper": paper}
        given = {name: value for name, value in options.items() if value is not None}
        result = self.canvas.call(tool, {**args, "path": path, **given})
        # Only the path is returned, which has no place for warnings.
        for warning in result.get("warnings", ()) if isinstance(result, dict) else ():
            print(f"Warning: {warning}")
        return os.fspath(path)

    def bind(self, field: str, widget: Any) -> Binding:
        """Let a slider, a colour picker or any widget with a `value` drive one field. A drag is one undo step.

        The widget starts from the node's value, if it has one, and follows undo and other people's edits.

        Args:
            field: `"text"`, `"name"`, `"visible"`, `"fill"`, or a group and a field, as in `"style.radius"`,
                `"layout.width"` and `"text_style.color"`.

        Returns:
            The binding. Shown, it is the widget; `unbind()` ends it.
        """
        return Binding(self, field, widget)

    @property
    def _row(self) -> dict[str, Any]:
        """What can be said of the node without a browser."""
        return self._outline(depth=0)[0]

    def _outline(self, depth: int | None = None) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = self.canvas._call_given("list_nodes", node_id=self.id, depth=depth)["nodes"]
        return rows

    def __getitem__(self, field: str) -> Any:
        return self.info[field]

    __iter__ = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and (self.id, self.canvas.path) == (other.id, other.canvas.path)

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        try:
            row = self._row
        except CentinaError:
            return f"<Node {self.id}, not in the document>"
        return f"<Node {self.id} {row['name']!r} {row['type']}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        try:
            return self.screenshot()._repr_mimebundle_()
        except CentinaError:  # Hidden, deleted, or no browser: the text form is all that there is to show.
            return None


class Nodes(list[Node]):
    """A list of nodes. After `write_html` or `repeat` it also tells what else the call reported."""

    def __init__(self, canvas: Canvas, ids: Iterable[str], result: Mapping[str, Any] | None = None) -> None:
        super().__init__(Node(canvas, id) for id in ids)
        result = result or {}
        self.named: dict[str, Node] = {name: Node(canvas, id) for name, id in result.get("named", {}).items()}
        """The nodes that were given a `layer-name`, by that name."""
        self.warnings: list[str] = result.get("warnings", [])
        """What the import left out or changed."""
        self.conflicts: list[dict[str, Any]] = result.get("conflicts", [])
        """Where a re-run met an edit made on the canvas: each has `id`, `field`, `kept` and `message`."""
