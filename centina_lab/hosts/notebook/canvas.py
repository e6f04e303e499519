"""`Canvas`: a design document as a notebook sees it."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import traitlets

from centina_lab.core.model.errors import CentinaError, ToolError
from centina_lab.hosts.notebook import kernel, magic
from centina_lab.hosts.notebook.arguments import to_json, with_json_names
from centina_lab.hosts.notebook.binding import Binding
from centina_lab.hosts.notebook.bookmarklet import BookmarkletMethods
from centina_lab.hosts.notebook.connect import Connect
from centina_lab.hosts.notebook.data import DataMethods
from centina_lab.hosts.notebook.decks import DeckMethods
from centina_lab.hosts.notebook.files import Download, document_path, start_from
from centina_lab.hosts.notebook.generated_tools import OVERWRITING
from centina_lab.hosts.notebook.inbox import Event, guarded
from centina_lab.hosts.notebook.mail_merge import MailMergeMethods
from centina_lab.hosts.notebook.node import Node, Nodes
from centina_lab.hosts.notebook.offering import OfferingMethods
from centina_lab.hosts.notebook.plugin_methods import plugin_method
from centina_lab.hosts.notebook.results import Change, Text, print_conflicts, result_of

if TYPE_CHECKING:
    from centina_lab.core.workspace.protocol import Welcome
    from centina_lab.hosts.client.calls import OnProgress

_SWITCHES_DOCUMENT = ("open_document", "open_project", "create_project_from_template")
_PRINTS_WARNINGS = ("set_variables", "enable_library", "update_library", "publish_library")
"""Tools that a rerun calls for their effect, so that nobody reads what they return."""
_DRAWS_FRAMES = ("write_html", "place_content", "apply_template", "create_artboard", "insert_starter", "capture_page")


@dataclass
class _Transaction:
    """The transaction that is open, and the first failure in a block inside it."""

    id: str
    failure: BaseException | None = None


class _Local(threading.local):
    """Holds each thread's transaction. A slider's callback on another thread is no part of a cell's."""

    transaction: _Transaction | None = None


class Canvas(BookmarkletMethods, DeckMethods, MailMergeMethods, DataMethods, OfferingMethods):
    """A design document. Shown in a notebook it is the editor; from code, every tool is one of its methods.

    The document lives in the Jupyter server, so you, your cells and any MCP agent edit the same one, and it outlasts
    the kernel. Every edit is saved at once and can be undone.

    Args:
        path: The `.centina` file, which is created if it is missing. Default: the notebook's own name.
        template: A `.centina` file, or a zip from `download`, to start from, used only if `path` does not exist yet.
        starter: A starter to begin with, such as `phone` or `slide`, used only while the design is new and empty.
            `list_starters` names them.
        height: The editor's height in pixels.

    Example:
        canvas = Canvas("pricing.centina")
        card = canvas.write_html("<div layer-name='Card' style='padding:24px'>Pro</div>", key="card")[0]
        card.update(style={"radius": 12}).rect
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        template: str | os.PathLike[str] | None = None,
        starter: str | None = None,
        height: int = 560,
    ) -> None:
        if template is not None and starter is not None:
            raise ToolError("A design starts from a template or from a starter.", fix="Leave out one.", path="starter")
        self._local = _Local()
        self._bindings: dict[tuple[str, str], Binding] = {}
        self._has_drawn = False
        self._file_warning: str | None = None
        DataMethods.__init__(self)
        OfferingMethods.__init__(self, document_path(path), height=height)
        try:
            file = Path(self._client.document or "")
            if template is not None and not (file.exists() and file.stat().st_size):
                start_from(Path(template).expanduser(), file)
            summary = self.call("ping")
            if starter is not None and not summary["rev"] and not summary["nodes"]:
                self.call("insert_starter", {"starter": starter})
        except BaseException:
            self.close()
            raise
        if kernel.shell():
            magic.register(kernel.shell(), self)

    @property
    def path(self) -> Path:
        """The document's file. It follows a rename or a move."""
        if not self._closed and not Path(self._client.document or "").exists():
            self.call("ping")  # The server looks for the file, and its reply names it.
        return Path(self._client.document or "")

    @property
    def roots(self) -> Nodes:
        """The top-level nodes of the person's page."""
        return Nodes(self, [row["id"] for row in self.call("list_nodes", {"depth": 0})["nodes"]])

    @property
    def selected(self) -> Nodes:
        """The nodes that the person has selected. The trait `selection` has their ids."""
        return Nodes(self, self.selection)

    def call(self, tool: str, args: Mapping[str, Any] | None = None, /, **more: Any) -> Any:
        """Call any tool by name, and return its result: a dict, text, or a `Picture`.

        Args:
            args: The tool's JSON arguments. Nodes stand for their ids.
            **more: Further arguments, in snake_case or camelCase.

        Raises:
            ToolError: The tool refused, and nothing changed. The message says why, and what to do.
        """
        __tracebackhide__ = True
        if tool in _SWITCHES_DOCUMENT:
            fix = "Create another: Canvas(path)" + (".apply_template(…)." if "template" in tool else ".")
            raise ToolError("A canvas stays with its document.", fix=fix)
        given = {**(args or {}), **with_json_names(more)}
        if tool in OVERWRITING:
            given.setdefault("overwrite", True)
        result = self._request(tool, to_json(given))
        if isinstance(result, dict):
            print_conflicts(result)
            for warning in result.get("warnings", ()) if tool in _PRINTS_WARNINGS else ():
                print(f"Warning: {warning}")
            warning = result.get("fileWarning")
            if warning and warning != self._file_warning:
                print(f"Warning: {warning}")
                self._file_warning = warning
        # A set of boards is far larger than what was drawn before it.
        needs_framing = not self._has_drawn or tool == "apply_template"
        if tool in _DRAWS_FRAMES and needs_framing and not self._local.transaction:
            self._has_drawn = True
            self._show_first_frames(result.get("ids") or [result.get("id")])
        return result

    def node(self, reference: Node | str) -> Node:
        """Find the one node with this id, layer name or pasted reference. `canvas["Hero"]` is short for it."""
        if isinstance(reference, Node):
            return reference
        return Node(self, self.call("resolve_node", {"node": reference})["id"])

    def find(
        self, name: str | None = None, *, text: str | None = None, type: str | None = None, page: str | None = None
    ) -> Nodes:
        """Find the nodes that match all that you give, on every page, in document order.

        Matching ignores case. A part of the value is enough, unless you use `*`; exact names come first.

        Args:
            name: The layer's name.
            text: Words in a text node.
            type: `box`, `text`, `image`, `svg`, `video` or `instance`.
            page: Look only on the page with this id or name.
        """
        asked = {"name": name, "text_value": text, "type": type, "page": page}
        result = self._call_given("find_nodes", **asked)
        found = list(result["nodes"])
        while result.get("truncated"):
            result = self._call_given("find_nodes", **(asked | result["continueWith"]))
            found += result["nodes"]
        return Nodes(self, [node["id"] for node in sorted(found, key=lambda node: node["name"] != name)])

    @contextmanager
    def transaction(self, label: str | None = None) -> Iterator[Self]:
        """Make the edits in a `with` block one undo step. After an exception, none of them is applied.

        Inside the block you read and measure your own edits, and nobody else sees them yet. A block inside another
        is part of it.

        Raises:
            ConflictError: Someone changed the same field meanwhile. Nothing was applied.
        """
        if outer := self._local.transaction:
            try:
                yield self
            except BaseException as error:
                outer.failure = error
                raise
            return
        with self._client.transaction(label) as id:
            begun = self._local.transaction = _Transaction(id)
            try:
                yield self
            finally:
                self._local.transaction = None
            if begun.failure:
                raise ToolError("A transaction inside this one failed, so nothing was applied.") from begun.failure
        self._catch_up()

    def on_change(self, callback: Callable[[Change], object], *, remove: bool = False) -> Callable[[Change], object]:
        """Call a function after every edit, with a `Change` that says who changed what. It works as a decorator.

        It runs on the thread of your cells: when the kernel is idle, or when a running cell next uses the canvas.

        Args:
            remove: Stop calling it.
        """
        if callback in self._change_callbacks:
            self._change_callbacks.remove(callback)
        if not remove:
            self._change_callbacks.append(callback)
        return callback

    def connect(self, *, renew: bool = False) -> Connect:
        """Show how to connect each MCP client to this server, with a Copy button for each.

        The token goes straight to your browser, and is never saved in the notebook.

        Args:
            renew: Revoke the token and make a new one, which disconnects the agents that use it.
        """
        return Connect(self._client, renew=renew)

    def chat(self, text: str, nodes: Sequence[Node | str] = ()) -> str:
        """Send a message to the server's chat agent, wait for its turn to end, and return what it said.

        The thread shows in the editor (Ctrl/Cmd+J), where you answer permission requests. Interrupting the cell stops
        the turn.

        Args:
            nodes: What the message is about.
        """
        self.call("send_chat", {"text": text, "ids": [self.node(each) for each in nodes]})
        try:
            thread = self.call("get_chat")
            while thread["busy"]:
                time.sleep(0.2)
                thread = self.call("get_chat")
        except KeyboardInterrupt:
            self.call("stop_chat")
            raise
        answers = list(takewhile(lambda entry: entry["role"] != "person", reversed(thread["entries"])))[::-1]
        problems = [entry["text"] for entry in answers if entry["role"] == "error"]
        if problems:
            raise CentinaError(" ".join(problems))
        return Text("\n\n".join(entry["text"] for entry in answers if entry["role"] == "agent"))

    def download(self, path: str | os.PathLike[str] | None = None) -> Download:
        """Pack the document, its images and fonts, and a standalone `index.html` into one zip, and link to it.

        Args:
            path: Where to write it. Default: beside the document.
        """
        return Download(self.call("pack_document", {"path": path or self.path.with_suffix(".zip")})["path"])

    def __getitem__(self, reference: str) -> Node:
        return self.node(reference)

    __iter__ = None

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            """The tool of a plug-in, as a method."""
            may_be_tool = not name.startswith("_") and "_client" in vars(self) and not vars(self).get("_closed")
            method = plugin_method(self._client, self.call, name) if may_be_tool else None
            return method or object.__getattribute__(self, name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ipython_key_completions_(self) -> list[str]:
        try:
            return list(dict.fromkeys(row["name"] for row in self.call("list_nodes")["nodes"]))
        except CentinaError:
            return []

    @traitlets.validate("selection")
    def _select(self, proposal: Mapping[str, Any]) -> list[str]:
        chosen: Node | str | Sequence[Node | str] = proposal["value"]
        if self._is_followed():
            return list(proposal["value"])
        ids = [self.node(each).id for each in ([chosen] if isinstance(chosen, Node | str) else chosen)]
        self.call("select_nodes", {"ids": ids})
        return ids

    @traitlets.validate("page")
    def _turn_page(self, proposal: Mapping[str, Any]) -> str:
        if self._is_followed():
            return str(proposal["value"])
        self.call("set_viewport", {"page": proposal["value"], "force": True})
        return str(self.call("list_nodes", {"page": proposal["value"], "depth": 0})["page"])

    def _request(
        self, tool: str, args: dict[str, Any], *, merge: str | None = None, progress: OnProgress | None = None
    ) -> Any:
        __tracebackhide__ = True
        if self._closed:
            raise CentinaError("This canvas is closed.", fix=f"Open it again: {self!r}.")
        transaction = self._local.transaction.id if self._local.transaction else None
        try:
            reply = self._client.call(tool, args, transaction=transaction, merge=merge, progress=progress)
        except CentinaError as error:
            raise error.with_traceback(None) from None  # The client's frames say nothing about the caller's mistake.
        if merge is None:
            self._catch_up()
        return result_of(tool, reply)

    def _show_first_frames(self, ids: list[str]) -> None:
        """Bring the first frames into view. An editor on an empty page would show only a corner of them."""
        if self.comm is not None and [node.id for node in self.roots] == ids:
            with suppress(ToolError):  # The editor is not open yet, or the person is moving its camera.
                self.call("set_viewport")

    def _call_given(self, tool: str, /, *nullable: str, **args: Any) -> Any:
        """Call a tool without the arguments that are `None`, except for those named in `nullable`."""
        __tracebackhide__ = True
        given = {name.rstrip("_"): value for name, value in args.items() if value is not None or name in nullable}
        return self.call(tool, **given)

    def _as_node(self, result: Any) -> Node:
        return Node(self, result["id"])

    def _as_nodes(self, result: Any) -> Nodes:
        return Nodes(self, result["ids"], result)

    def _catch_up(self) -> None:
        if self._local.transaction is None:  # What a callback writes would become part of it.
            super()._catch_up()

    def _handle(self, event: Event) -> None:
        if not self._closed:
            guarded(self._charts.redraw_waiting, event)
        super()._handle(event)

    def _on_welcome(self, welcome: Welcome) -> None:
        super()._on_welcome(welcome)
        if self._charts.offer()["charts"]:
            self._client.submit("hold_charts", self._charts.offer())
        for name, snapshot in list(self._exposed.items()):
            self._client.submit("offer_notebook_data", {"name": name, "content": snapshot})
