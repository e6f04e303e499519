"""The client that a cell, the command line and `centina mcp` share."""

from __future__ import annotations

import itertools
import json
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from centina_lab.core.model.errors import CentinaError, DocumentMovedError, ToolError, UnavailableError
from centina_lab.core.store.disk import real_path
from centina_lab.hosts.client import catalog, locate, routing
from centina_lab.hosts.client.calls import OnProgress, PendingCall
from centina_lab.hosts.client.link import SILENT, DeniedError, Link
from centina_lab.hosts.client.servers import NotAnsweringError, Server, announced, not_answering, not_running, remote

if TYPE_CHECKING:
    from centina_lab.core.workspace.protocol import ActorInfo, Reply, Welcome

T = TypeVar("T")
_SESSION_ENDED = 4002
_ENDED = "The human ended this agent session from the editor."
_MAX_ATTEMPTS = 6
_OPENERS = {"open_document", "open_project"}
_FOLLOW_THE_PERSON = {"get_canvas_info", "get_selection"}


class _Channel:
    """A link, and the calls that wait on it."""

    link: Link

    def __init__(self, server: Server) -> None:
        self.server = server
        self.pending: dict[int, PendingCall] = {}
        self.closed = False
        self.welcomed = False
        self.refusal: CentinaError | None = None
        """Why the host did not take the hello. Every call on the channel gets this answer."""


class Client:
    """Calls tools on whichever server has the document. It is thread-safe, and connects on first use.

    A call that a lost link or a hand-over cuts off is sent again with the same key, so a write applies once.
    Callbacks run on a link's thread: they must be quick, and must not wait for a call.
    """

    def __init__(
        self,
        actor: ActorInfo,
        *,
        document: str | os.PathLike[str] | None = None,
        root: str | os.PathLike[str] | None = None,
        notebook: str | None = None,
        url: str | None = None,
        token: str | None = None,
        private: bool = False,
        command_line: bool = False,
        on_event: Callable[[dict[str, Any]], None] | None = None,
        on_welcome: Callable[[Welcome], None] | None = None,
    ) -> None:
        self.actor = actor
        self._identity = {"actor": actor, "commandLine": True} if command_line else {"actor": actor}
        self.folder = real_path(Path(root or Path.cwd()).expanduser())
        self._remote = remote(url, token) if url else None
        self.document: str | None = None
        """The current document: absolute, or at first as it was given for a remote server."""
        if document is not None:
            self.document = os.fspath(document) if url else str(locate.resolve(document, self.folder))
        self._opened = document is not None
        self._anywhere, self._private, self._notebook = root is None, private, notebook
        self._on_event, self._on_welcome = on_event, on_welcome
        self._numbers = itertools.count(1)
        self._key = os.urandom(8).hex()
        self._state = threading.Condition()
        self._connecting = threading.RLock()
        self._channels: dict[str, _Channel] = {}
        self._current: _Channel | None = None
        """The channel to the server of the current document."""
        self._backlog: dict[int, PendingCall] = {}
        self._stale_tokens: set[str] = set()
        self._dispatching = self._ended = self._closed = self._must_reconnect = False
        self._has_connected = False

    def call(
        self,
        tool: str,
        args: dict[str, Any] | None = None,
        *,
        progress: OnProgress | None = None,
        transaction: str | None = None,
        merge: str | None = None,
    ) -> Reply:
        """Call a tool and wait. A refusal is raised, and an interrupt cancels the call."""
        call = self.submit(tool, args, progress=progress, transaction=transaction, merge=merge)
        try:
            return call.wait()
        except KeyboardInterrupt:
            self.cancel(call)
            raise

    def result(self, tool: str, args: dict[str, Any] | None = None, **options: Any) -> Any:
        """As `call`, for when only the result matters."""
        return self.call(tool, args, **options).get("result")

    def submit(
        self,
        tool: str,
        args: dict[str, Any] | None = None,
        *,
        progress: OnProgress | None = None,
        transaction: str | None = None,
        merge: str | None = None,
        on_reply: Callable[[Reply], None] | None = None,
    ) -> PendingCall:
        """Start a call without waiting, even for a server. Calls start in the order that they were submitted."""
        n, args = next(self._numbers), args or {}
        request = {"type": "call", "n": n, "tool": tool, "args": args, "key": f"{self._key}-{n}"}
        request |= {name: value for name, value in (("transaction", transaction), ("merge", merge)) if value}
        call = PendingCall(request, progress, on_reply)
        try:
            is_plain = self._is_plain(call)
            with self._state:
                if self._closed:
                    raise UnavailableError("This client is closed.")
                if self._ended:
                    self._ended = False
                    raise ToolError(_ENDED)
                channel = self._current
                if not (is_plain and channel and not self._backlog and not self._may_follow(call)):
                    self._queue(call)
                    return call
            self._send(call, channel)
        except CentinaError as error:
            call.fail(error)
        except RecursionError:
            call.fail(ToolError("The arguments are nested too deeply."))
        return call

    def cancel(self, call: PendingCall) -> None:
        """Fail a call, and tell its server to stop it."""
        call.fail(ToolError("The call was cancelled."))
        with self._state:
            holders = [channel for channel in self._channels.values() if channel.pending.pop(call.n, None)]
        for channel in holders:
            channel.link.send(json.dumps({"type": "cancel", "n": call.n}))

    @contextmanager
    def transaction(self, label: str | None = None) -> Iterator[str]:
        """Begin a transaction, and give the id to pass as `transaction`. It commits unless the block raises."""
        begun = self.result("begin_transaction", {"label": label} if label else {})
        named = {"transaction": begun["transaction"]}
        try:
            yield begun["transaction"]
        except BaseException:
            with suppress(CentinaError):  # A server that has gone has dropped the draft already.
                self.call("rollback_transaction", named)
            raise
        self.call("commit_transaction", named)

    @property
    def server(self) -> Server:
        """The server of the current document, which is found or started if need be."""
        return self._connect_current().server

    def open_link(
        self, on_text: Callable[[str], None], on_close: Callable[[int, str], None], *, start: bool = True
    ) -> Link:
        """A bare link to the document's present owner, for a view. It says no hello, and does not reconnect."""
        return self._reach(lambda server: Link(server, on_text, on_close), self._document_path(), start=start)

    def close(self) -> None:
        """Close every link, and fail the calls that have not been sent."""
        with self._state:
            self._closed = True
            channels, waiting = list(self._channels.values()), list(self._backlog.values())
            self._state.notify_all()
        for channel in channels:
            channel.link.close()
        for call in waiting:
            call.fail(UnavailableError("This client is closed."))

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _queue(self, call: PendingCall | None = None) -> None:
        """Hand a call to the thread that may wait for servers. With no call, that thread only reconnects."""
        with self._state:
            if call:
                self._backlog[call.n] = call
            self._state.notify_all()
            if not self._dispatching:
                self._dispatching = True
                threading.Thread(target=self._dispatch, name="centina-client", daemon=True).start()

    def _dispatch(self) -> None:
        """Send the queued calls in order, finding or starting a server for each. It runs on a thread of its own."""
        while True:
            with self._state:
                if not self._backlog and self._must_reconnect:
                    self._state.wait(1)
                if self._closed or not (self._backlog or self._must_reconnect):
                    self._dispatching = False
                    return
                call = self._backlog[min(self._backlog)] if self._backlog else None
            if call is None:
                with suppress(CentinaError):  # Watching alone is no reason to start a server.
                    self._connect_current(start=False)
                continue
            attempts = call.attempts
            try:
                if not call.done:
                    time.sleep(0.05 * (2**attempts - 1))
                    self._send(call, self._route(call))
            except CentinaError as error:
                call.fail(error)
            except Exception as error:  # Nobody else would ever answer the caller.
                call.fail(UnavailableError(f"No server could be reached: {error}"))
            with self._state:
                if call.done or call.attempts == attempts:
                    del self._backlog[call.n]

    def _send(self, call: PendingCall, channel: _Channel) -> None:
        data = call.encode()
        with self._state:
            lost = channel.closed
            if not lost:
                channel.pending[call.n] = call
        if lost:
            self._retry(call, not_running(channel.server.url))
        else:
            channel.link.send(data)

    def _retry(self, call: PendingCall, cause: CentinaError) -> None:
        call.attempts += 1
        if self._closed or call.attempts >= _MAX_ATTEMPTS:
            call.fail(cause)
        else:
            self._queue(call)

    def _path_in(self, call: PendingCall) -> str | None:
        """The argument that names a document other than the current one."""
        name = "path" if call.request["tool"] in _OPENERS else "document"
        value = call.request["args"].get(name)
        return name if isinstance(value, str) and value.endswith(".centina") and value != self.document else None

    def _is_plain(self, call: PendingCall) -> bool:
        """Whether a call is for the current document, and names no server."""
        return not (self._path_in(call) or routing.named_servers(call.request["args"]))

    def _may_follow(self, call: PendingCall) -> bool:
        """Whether to look for a person who has started Jupyter since this client fell back on a private server."""
        on_private = self._current is not None and self._current.server.private
        return on_private and not (self._opened or self._private) and call.request["tool"] in _FOLLOW_THE_PERSON

    def _route(self, call: PendingCall) -> _Channel:
        """The channel for a call: to the server that it names, else to the one that has its document."""
        args = call.request["args"]
        names = routing.named_servers(args)
        if names:
            call.uses_current = False
            return self._connect(routing.choose(names, [*filter(None, [self._remote]), *announced()]))
        name = self._path_in(call)
        if name and not self._remote:
            usual = self._current.server if self._current else self._find(self._document_path())
            outside = usual and usual.root and not usual.holds(self.folder)
            path = locate.resolve(args[name], usual.root if usual and usual.root and outside else self.folder)
            if str(path) != self.document:
                call.uses_current = False
                call.request["args"] = {**args, name: str(path)}
                return self._reach(self._connect, path, start=True)
        persons_server = self._find(None) if self._may_follow(call) else None
        if persons_server and persons_server.used and not persons_server.private:
            self.document = None
            self._drop_current()
        return self._connect_current()

    def _document_path(self) -> Path | None:
        return Path(self.document) if self.document else None

    def _find(self, path: Path | None) -> Server | None:
        return locate.find(path, self.folder, anywhere=self._anywhere, private=self._private, avoid=self._stale_tokens)

    def _reach(self, connect: Callable[[Server], T], path: Path | None, *, start: bool, tries: int = 3) -> T:
        """Connect to the server for a path. With `start`, a private one is started if there is none."""
        if self._remote:
            return connect(self._remote)
        while True:
            server = self._find(path)
            if server is None and not start:
                raise UnavailableError(f"No Centina server is running for {path or self.folder}.")
            server = server or locate.start_private(locate.private_root(path, self.folder), self._stale_tokens)
            try:
                return connect(server)
            except UnavailableError as error:
                tries -= 1
                if not tries or isinstance(error, NotAnsweringError):
                    raise
                if isinstance(error, DeniedError):  # Another program has the port of a server that was killed.
                    self._stale_tokens.add(server.token)

    def _connect_current(self, *, start: bool = True) -> _Channel:
        try:
            with self._connecting:
                return self._current or self._reach(self._make_current, self._document_path(), start=start)
        except NotAnsweringError as error:
            with self._state:
                waiting = list(self._backlog.values())
            for call in filter(self._is_plain, waiting):  # Each would wait as long again.
                call.fail(error)
            raise

    def _make_current(self, server: Server) -> _Channel:
        other = self._channels.get(server.url)
        if other:
            self._drop(other)  # Only a hello can name the document.
        hello = {"document": self.document, "notebook": self._notebook, "watch": self._on_event is not None}
        hello["kept"] = self.document is not None and not self._opened
        hello["resumes"] = self._has_connected
        channel = self._connect(server, {name: value for name, value in hello.items() if value})
        with self._state:
            if not channel.closed:
                self._current, self._must_reconnect = channel, False
        return channel

    def _connect(self, server: Server, hello: dict[str, Any] | None = None) -> _Channel:
        with self._connecting:
            channel = self._channels.get(server.url)
            if channel:
                return channel
            fresh = _Channel(server)
            fresh.link = Link(server, lambda text: self._receive(fresh, text), lambda code, _: self._drop(fresh, code))
            local = {"cwd": str(self.folder)} if server.root else {}
            fresh.link.send(json.dumps({"type": "hello", **self._identity, **local, **(hello or {})}))
            with self._state:
                if self._closed:
                    fresh.link.close()
                elif not fresh.closed:
                    self._channels[server.url] = fresh
            return fresh

    def _drop_current(self) -> None:
        channel = self._current
        if channel:
            self._drop(channel)

    def _receive(self, channel: _Channel, text: str) -> None:
        message = json.loads(text)
        kind = message["type"]
        if kind == "reply":
            self._answer(channel, message)
        elif kind == "progress":
            call = channel.pending.get(message["n"])
            if call and call.on_progress:
                call.on_progress(message["done"], message["total"], message["message"])
        elif kind == "welcome":
            channel.welcomed = self._has_connected = True
            if self._on_welcome:
                self._on_welcome(message)
        elif kind == "failure" and not channel.welcomed:
            channel.refusal = CentinaError.from_json(message["error"])
        elif kind == "failure" and message["error"]["code"] == DocumentMovedError.code and not self._remote:
            if channel is self._current and not channel.pending:  # Otherwise a reply is about to say the same.
                self._drop(channel)
        else:
            if kind == "moved" and channel is self._current:
                self.document = message["document"]
            if self._on_event:
                self._on_event(message)

    def _answer(self, channel: _Channel, reply: Reply) -> None:
        with self._state:
            call = channel.pending.pop(reply["n"], None)
        if call is None:
            return
        if channel.refusal:
            call.fail(channel.refusal)
            return
        error = reply.get("error")
        if error:
            if error["code"] == DocumentMovedError.code and not self._remote:
                with self._state:  # So that no later call overtakes this one.
                    self._retry(call, CentinaError.from_json(dict(error)))
                    if call.uses_current:
                        self._drop(channel)
                return
        elif call.request["tool"] in _OPENERS:
            self._current = channel
        if channel is self._current and "document" in reply:
            self.document, self._opened = reply["document"], not reply.get("kept")
        if not channel.server.root:
            catalog.readdress(reply, channel.server.url)
        call.finish(reply)

    def _drop(self, channel: _Channel, code: int | None = None) -> None:
        """Forget a channel that has closed with `code`, or else close it. Its calls are sent again, or fail."""
        with self._state:
            if channel.closed:
                return
            channel.closed = True
            if self._channels.get(channel.server.url) is channel:
                del self._channels[channel.server.url]
            if channel is self._current:
                self._current = None
                if self._on_event and not self._closed:
                    self._must_reconnect = True
                    self._queue()
            calls, channel.pending = list(channel.pending.values()), {}
            if code == _SESSION_ENDED:
                self._ended = not calls
            for call in calls:
                if code == _SESSION_ENDED:
                    call.fail(ToolError(_ENDED))
                elif code == SILENT:
                    call.fail(not_answering(channel.server))
                else:
                    self._retry(call, not_running(channel.server.url))
        if code is None:
            channel.link.close()
