"""The part of `Canvas` that is a widget: the editor's view, and the traits that follow the document."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import publish_display_data

from centina_lab.core.model.errors import CentinaError
from centina_lab.hosts.client.client import Client
from centina_lab.hosts.notebook import kernel
from centina_lab.hosts.notebook.inbox import Event, Inbox, guarded
from centina_lab.hosts.notebook.relay import PART_BYTES, VS_CODE_PART_BYTES, Relay
from centina_lab.hosts.notebook.results import Change
from centina_lab.hosts.notebook.still import HIDDEN_BESIDE_EDITOR, Still

if TYPE_CHECKING:
    from centina_lab.core.workspace.protocol import Welcome

_STATIC = Path(__file__).parents[2] / "static"
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
STAND_IN = "application/vnd.centina.stand-in+json"
"""The type of the output after a widget. It tells JupyterLab what to show once the widget has gone with its kernel."""
_SWEEP_SECONDS = 60
_publish: Any = publish_display_data


class _FollowingTrait(traitlets.TraitType[Any, Any]):
    """A trait that is up to date even inside a running cell, where events cannot be delivered by themselves."""

    def __get__(self, obj: Any, cls: Any = None) -> Any:
        if obj is not None:
            obj._catch_up()
        return super().__get__(obj, cls)


class CanvasWidget(anywidget.AnyWidget):
    """Shows the editor, and keeps its traits equal to the document and the person's view."""

    height = traitlets.Int(560, min=120, help="The editor's height in pixels.").tag(sync=True)
    selection: Any = _FollowingTrait(
        [], help="The ids that the person has selected. Set it to ids or nodes to select them."
    )
    page: Any = _FollowingTrait("", help="The id of the person's page. Set it to an id or a name to show that page.")
    rev: Any = _FollowingTrait(0, read_only=True, help="The document's revision, which grows with every edit.")

    _esm = traitlets.Unicode().tag(sync=True)
    _css = traitlets.Unicode(HIDDEN_BESIDE_EDITOR).tag(sync=True)
    _path = traitlets.Unicode().tag(sync=True)
    _server_url = traitlets.Unicode().tag(sync=True)
    _same_server = traitlets.Bool().tag(sync=True)

    def __init__(self, path: Path, *, height: int) -> None:
        self._inbox = Inbox(self._handle)
        self._change_callbacks: list[Callable[[Change], object]] = []
        self._relay: Relay | None = None
        self._wanted = self._following = self._closed = False
        self._front_end, self._notebook = kernel.front_end(), kernel.notebook_path()
        self._client = Client(
            kernel.actor(),
            document=path,
            notebook=self._notebook,
            on_event=self._on_event,
            on_welcome=self._on_welcome,
        )
        self._still = Still(self._client, repr(self))
        # marimo opens a widget's comm as it is made, and takes its script only then.
        script = bundle("widget.js") if self._front_end == "marimo" else ""
        super().__init__(height=height, _esm=script, _dom_classes=["centina-canvas"])
        self.on_msg(self._on_comm)

    def __repr__(self) -> str:
        return f"Canvas({Path(self._client.document or '').name!r})"

    def open(self) -> None:
        """Open the comm, but only once the canvas is shown: it carries the whole editor, and may be saved."""
        if self._wanted and self.comm is None and not self._closed:
            self._esm = bundle("widget.js")
            self._locate()
            super().open()
            if self._front_end == "jupyter" and kernel.in_kernel():
                kernel.shell().display_formatter.ipython_display_formatter.for_type(ipywidgets.Box, _display_box)

    @property
    def model_id(self) -> str:
        """The widget's id, which a container such as `HBox` asks for."""
        self._wanted = True
        self.open()
        return str(super().model_id)

    def close(self) -> None:
        """Remove the editor and let go of the server. The document is saved already."""
        if getattr(self, "_closed", True):
            return
        self._still.close()
        if self._relay:
            self._relay.close()
        self._client.close()
        super().close()
        self._closed = True

    def _ipython_display_(self) -> None:
        if not kernel.in_kernel() or self._closed:
            print(repr(self))
        elif kernel.has_front_end():
            # The metadata tells Colab which manager shows the widget.
            data, metadata = self._repr_mimebundle_()  # type: ignore[misc]
            _publish({**data, "text/plain": repr(self)}, metadata)
            self._still.show(live=True, cover=self._design_link() if self._front_end == "jupyter" else _empty_widget())
        else:
            self._still.show(live=False)

    def _design_link(self) -> dict[str, Any]:
        """Name the design for JupyterLab, which shows its editor here once the kernel and its widget have gone."""
        document, folder = Path(self._client.document or ""), Path(self._notebook or "").absolute().parent
        if not self._same_server or document.drive != folder.drive:
            return {}
        path = os.path.relpath(document, folder)
        return {STAND_IN: {"design": {"path": Path(path).as_posix(), "height": self.height}}}

    def _on_comm(self, _: object, envelope: Any, buffers: list[bytes]) -> None:
        if self._closed or not (isinstance(envelope, dict) and "view" in envelope):
            return
        if self._relay is None:
            part_bytes = VS_CODE_PART_BYTES if self._front_end == "vscode" else PART_BYTES
            self._relay = Relay(self._client, self.send, self._notebook, part_bytes)
            self._sweep()
        self._relay.receive(envelope, buffers)

    def _sweep(self) -> None:
        # On the kernel's loop, so that no sweeps pass while a cell keeps the views' messages waiting.
        if self._relay and self._inbox.loop and not self._closed:
            self._relay.sweep()
            self._inbox.loop.call_soon_threadsafe(self._inbox.loop.call_later, _SWEEP_SECONDS, self._sweep)

    def _locate(self) -> None:
        """Tell the front end which document to show, and where its server is."""
        server = self._client.server
        path = Path(self._client.document or "")
        if server.root and server.holds(path):
            path = path.relative_to(server.root)
        with self.hold_sync():
            self._path = path.as_posix()
            self._server_url = server.url
            self._same_server = kernel.is_own_server(server)

    def _on_welcome(self, welcome: Welcome) -> None:
        self._inbox.put(dict(welcome))

    def _on_event(self, event: Event) -> None:
        if event["type"] == "changed":
            self._still.invalidate()
        self._inbox.put(event)

    def _catch_up(self) -> None:
        """Handle the events that have arrived, unless traitlets is in the middle of a change."""
        if not self._cross_validation_lock:
            self._inbox.deliver()

    def _handle(self, event: Event) -> None:
        if event["type"] in ("welcome", "moved") and self.comm is not None:
            self._locate()
        if event["type"] == "moved" and self._front_end == "jupyter":
            self._still.change_cover(self._design_link())
        if event["type"] == "person":
            self._follow(page=event["page"], selection=event["selection"])
        if event.get("rev", 0) > self.rev:
            self._follow(rev=event["rev"])
        if event["type"] == "changed":
            who = event["actor"]
            change = Change(event["rev"], who["name"], who["kind"], event["tool"], event["ids"], event["pages"])
            for callback in list(self._change_callbacks):
                guarded(callback, change)

    def _follow(self, **values: object) -> None:
        """Set traits to what the host says, without sending the values back to it."""
        for name, value in values.items():
            self._following = True
            try:
                self.set_trait(name, value)
            finally:
                self._following = False

    def _is_followed(self) -> bool:
        """Whether the value being validated comes from the host. What an observer then sets does not."""
        followed, self._following = self._following, False
        return followed


@cache
def bundle(name: str) -> str:
    """Read one of the built scripts."""
    if not (_STATIC / name).exists():
        fix = "In a clone, run scripts/start or `node widget/build.mjs`; otherwise install centina-lab again."
        raise CentinaError("The editor has not been built.", fix=fix)
    return (_STATIC / name).read_text(encoding="utf-8")


def _display_box(box: ipywidgets.Box) -> None:
    """Show a box of widgets, and after it name the designs of its canvases, as a canvas does for itself."""
    if hasattr(box, "_ipython_display_"):
        box._ipython_display_()
        return
    links = [link for canvas in _canvases_in(box) if (link := canvas._design_link())]
    if not links:
        raise NotImplementedError  # IPython then shows the box as it would have.
    _publish(box._repr_mimebundle_())
    for link in links:
        _publish({"text/plain": "", **link})


def _canvases_in(widget: ipywidgets.Widget) -> Iterator[CanvasWidget]:
    if isinstance(widget, CanvasWidget):
        yield widget
    elif isinstance(widget, ipywidgets.Box):
        for child in widget.children:
            yield from _canvases_in(child)


def _empty_widget() -> dict[str, Any]:
    """An empty widget, which hides the picture in front ends whose markup the style sheet does not know."""
    return {_WIDGET_VIEW: ipywidgets.Box(layout={"display": "none"})._repr_mimebundle_()[_WIDGET_VIEW]}
