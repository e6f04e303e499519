"""`centina mcp`: MCP on standard input and output, with each tool call sent on to the server.

It imports next to nothing until the first call, so that it answers the handshake at once.
"""

from __future__ import annotations

import json
import os
import sys
import time
from _thread import allocate_lock

from centina_lab._version import __version__
from centina_lab.hosts.client import catalog, mcp_rules, skills
from centina_lab.hosts.client.mcp_rules import BATCH_VERSION, ENVELOPE_VERSIONS, HANDSHAKE_VERSIONS, MAX_BATCH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from centina_lab.core.workspace.protocol import Reply
    from centina_lab.hosts.client.calls import PendingCall
    from centina_lab.hosts.client.client import Client

_META = "io.modelcontextprotocol/"
_SERVER = {"name": "centina", "version": __version__}
_CAPABILITIES: dict[str, Any] = {"tools": {}, "prompts": {}, "resources": {}}
_NO_MESSAGE = "Send one JSON-RPC object a line, with a string or integer id."
_DRAIN_SECONDS = 60
"""How long the calls in flight may take after the input has ended."""


def _is_message(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("id", 0), str | int)


class _Batch:
    """The answers to a list of messages, which go out together once no request of it is open."""

    def __init__(self, open_ids: set[object]) -> None:
        self.open_ids = open_ids
        self.answers: list[dict[str, Any]] = []


class Relay:
    """An MCP server on standard input and output."""

    def __init__(self, groups: str, options: dict[str, Any]) -> None:
        """`options` are the client's. An unknown group is a ValueError."""
        self._catalog = catalog.load()
        self._options = options
        self._name = "Agent"
        self._client: Client | None = None
        self._calls: dict[str | int, list[PendingCall]] = {}
        """A request is listed before its call is, as the reply may come before `submit` returns."""
        self._output, self._writing = sys.stdout.buffer, allocate_lock()
        self._version: str | None = None
        self._batches: list[_Batch] = []
        self._groups = groups
        self._plugin_tools: set[str] = set()
        try:
            catalog.listing(self._catalog, groups)
        except ValueError:
            if not catalog.has_plugins():  # Otherwise it may be a plug-in's group, which `tools/list` finds out.
                raise
        # The chat gives its agent a server of its own. A second would double the tools, and edit outside the turn.
        self._stands_aside = bool(os.environ.get("CENTINA_IN_CHAT"))
        instructions = "" if self._stands_aside else self._catalog["instructions"]
        about = {"capabilities": _CAPABILITIES, "instructions": instructions}
        self._answers: dict[str, Callable[[dict[str, Any]], dict[str, Any]]] = {
            "initialize": lambda params: {**about, **self._initialize(params)},
            "server/discover": lambda _: {**about, "supportedVersions": ENVELOPE_VERSIONS},
            "ping": lambda _: {},
            "tools/list": lambda _: self._list_tools(),
            "prompts/list": lambda _: skills.list_prompts(),
            "prompts/get": lambda params: skills.get_prompt(str(params.get("name"))),
            "resources/list": lambda _: skills.list_resources(),
            "resources/templates/list": lambda _: {"resourceTemplates": []},
            "resources/read": lambda params: skills.read_resource(str(params.get("uri"))),
        }

    def run(self) -> bool:
        """Serve until the input ends. Returns whether there was any."""
        had_input = False
        if sys.stdin.isatty():
            print("Waiting for an MCP client on standard input. `centina install` sets one up.", file=sys.stderr)
        try:
            for line in sys.stdin.buffer:
                if not line.isspace():
                    had_input = True
                    self._receive(line)
            deadline = time.monotonic() + _DRAIN_SECONDS
            while self._calls and time.monotonic() < deadline:  # A pipe may close before its answers come.
                time.sleep(0.01)
        except KeyboardInterrupt:
            had_input = True
        if self._client:
            self._client.close()
        return had_input

    def _write(self, **message: Any) -> None:
        message = {"jsonrpc": "2.0", **message}
        with self._writing:
            if not self._settle_in_batch(message.get("id"), message):
                self._write_line(message)

    def _write_line(self, value: object) -> None:
        try:
            self._output.write(json.dumps(value, separators=(",", ":")).encode() + b"\n")
            self._output.flush()
        except OSError:  # The client has gone.
            os._exit(0)

    def _settle_in_batch(self, id: object, *answers: dict[str, Any]) -> bool:
        """Close a request of a batch, and write the batch if it was the last. Returns whether it is in one."""
        batch = next((each for each in self._batches if id in each.open_ids), None)
        if batch is None:
            return False
        batch.open_ids.remove(id)
        batch.answers += answers
        if not batch.open_ids:
            self._batches.remove(batch)
            if batch.answers:
                self._write_line(batch.answers)
        return True

    def _refuse(self, id: object, code: int, message: str, **more: Any) -> None:
        self._write(id=id, error={"code": code, "message": message, **more})

    def _receive(self, line: bytes) -> None:
        try:
            message = json.loads(line)
        except (ValueError, RecursionError) as error:
            return self._refuse(None, mcp_rules.PARSE_ERROR, f"That line is not JSON: {error}")
        if not (message and isinstance(message, list)):
            return self._take(message)
        if self._version != BATCH_VERSION:
            return self._refuse(
                None, mcp_rules.INVALID_REQUEST, f"Only protocol {BATCH_VERSION} has batches. Send one a line."
            )
        if len(message) > MAX_BATCH:
            return self._refuse(None, mcp_rules.INVALID_REQUEST, f"A batch may have {MAX_BATCH} messages at most.")
        return self._take_batch(message)

    def _take_batch(self, messages: list[Any]) -> None:
        reading = object()  # It keeps the batch open until every message has been read.
        batch = _Batch({reading, *(each["id"] for each in messages if mcp_rules.is_request(each))})
        with self._writing:
            self._batches.append(batch)
        for message in messages:
            if _is_message(message):
                self._take(message)
            else:
                error = {"code": mcp_rules.INVALID_REQUEST, "message": _NO_MESSAGE}
                batch.answers.append({"jsonrpc": "2.0", "id": None, "error": error})
        with self._writing:
            self._settle_in_batch(reading)

    def _take(self, message: Any) -> None:
        if not _is_message(message):
            return self._refuse(None, mcp_rules.INVALID_REQUEST, _NO_MESSAGE)
        id, method, params = message.get("id"), message.get("method"), message.get("params") or {}
        if not (isinstance(method, str) and isinstance(params, dict) and isinstance(params.get("_meta") or {}, dict)):
            if id is not None and ("method" in message or not message.keys() & {"result", "error"}):
                self._refuse(id, mcp_rules.INVALID_REQUEST, "A request has a `method`, and its `params` are an object.")
        elif id is not None:
            self._request(id, method, params)
        elif method == "notifications/cancelled" and isinstance(target := params.get("requestId"), str | int):
            for call in self._calls.pop(target, ()):
                self._connected().cancel(call)
                with self._writing:
                    self._settle_in_batch(target)
        return None

    def _request(self, id: str | int, method: str, params: dict[str, Any]) -> None:
        meta = params.get("_meta") or {}
        envelope: dict[str, Any] = {}
        if (version := meta.get(f"{_META}protocolVersion")) is not None:
            if version not in ENVELOPE_VERSIONS:
                data = {"supported": ENVELOPE_VERSIONS, "requested": version}
                return self._refuse(id, mcp_rules.BAD_VERSION, "Unsupported protocol version", data=data)
            self._note_name(meta.get(f"{_META}clientInfo"))
            envelope = {"resultType": "complete", "_meta": {f"{_META}serverInfo": _SERVER}}
            if method not in ("tools/call", "prompts/get"):
                envelope |= {"ttlMs": 0, "cacheScope": "private"}
        try:
            if method == "tools/call":
                self._call(id, params, meta.get("progressToken"), envelope)
            elif answer := self._answers.get(method):
                self._write(id=id, result=answer(params) | envelope)
            else:
                self._refuse(id, mcp_rules.NO_METHOD, f"This server has no method {method!r}.")
        except ValueError as error:
            self._refuse(id, mcp_rules.error_code(error, version), str(error))
        return None

    def _initialize(self, params: dict[str, Any]) -> dict[str, Any]:
        self._note_name(params.get("clientInfo"))
        asked = params.get("protocolVersion")
        self._version = asked if asked in HANDSHAKE_VERSIONS else HANDSHAKE_VERSIONS[-1]
        return {"protocolVersion": self._version, "serverInfo": _SERVER}

    def _list_tools(self) -> dict[str, Any]:
        if self._stands_aside:
            return {"tools": []}
        # A plug-in has a group of its own, so the default list needs no look at them.
        tools = catalog.load_with_plugins() if self._groups else self._catalog
        return {"tools": catalog.listing(tools, self._groups)}

    def _check_public(self, name: str) -> None:
        """Raise a ValueError unless an agent may call this tool. Only the server knows which plug-ins it has."""
        from centina_lab.core.model.errors import UnknownToolError

        if catalog.find(self._catalog, name) or name in self._plugin_tools:
            return
        try:
            self._connected().call("list_tools", {"tool": name})
        except UnknownToolError:
            raise ValueError(catalog.no_such_tool(self._catalog, name)) from None
        self._plugin_tools.add(name)

    def _note_name(self, info: object) -> None:
        if isinstance(info, dict):
            self._name = str(info.get("title") or info.get("name") or self._name)[:80]

    def _call(self, id: str | int, params: dict[str, Any], token: object, envelope: dict[str, Any]) -> None:
        from centina_lab.core.model.errors import CentinaError

        name, args = str(params.get("name")), params.get("arguments") or {}
        try:
            self._check_public(name)
        except CentinaError as error:
            self._write(id=id, result=catalog.tool_result({"error": error.to_json()}) | envelope)
            return

        def answer(reply: Reply | dict[str, Any]) -> None:
            if self._calls.get(id) is started:  # A cancelled request gets no answer.
                self._write(id=id, result=catalog.tool_result(reply) | envelope)
                self._calls.pop(id, None)

        @mcp_rules.only_rising
        def progress(done: float, total: float, message: str) -> None:
            report = {"progressToken": token, "progress": done, "total": total, "message": message}
            self._write(method="notifications/progress", params=report)

        started = self._calls[id] = []
        try:
            if not isinstance(args, dict):
                raise CentinaError("The arguments must be a JSON object.")
            client = self._connected()
            started.append(client.submit(name, args, progress=None if token is None else progress, on_reply=answer))
        except CentinaError as error:
            answer({"error": error.to_json()})

    def _connected(self) -> Client:
        if self._client is None:
            from centina_lab.hosts.cli.version import warn_of_other_version
            from centina_lab.hosts.client.client import Client

            id = f"mcp-{os.urandom(6).hex()}"
            self._client = Client(
                {"id": id, "kind": "agent", "name": self._name}, on_welcome=warn_of_other_version, **self._options
            )
        return self._client
