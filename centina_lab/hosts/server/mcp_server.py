"""The registry behind the MCP SDK's low-level server, whose high-level one would drop unknown arguments."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Protocol, TypeVar

import mcp_types as types
from mcp import MCPError
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from pydantic import BaseModel
from starlette.requests import Request
from starlette.types import Receive, Scope, Send

from centina_lab._version import __version__
from centina_lab.core.model.errors import CentinaError, UnknownToolError
from centina_lab.core.model.limits import MAX_REQUEST_BYTES
from centina_lab.core.workspace.protocol import ActorInfo, Reply
from centina_lab.hosts.client import catalog, mcp_rules, skills
from centina_lab.hosts.client.calls import OnProgress
from centina_lab.hosts.server.mcp_batches import handle_with_batches

Context = ServerRequestContext[Any, Request]
Model = TypeVar("Model", bound=BaseModel)
_SESSION = "mcp-session-id"
_IDLE_SESSION_SECONDS = 24 * 3600
"""An agent may wait a long time for its person, and some clients never recover from a lost session."""


def _handler(model: type[Model], answer: Callable[[Request, Any], Any]) -> Callable[[Context, Any], Awaitable[Model]]:
    async def handler(context: Context, params: Any) -> Model:
        assert context.request is not None
        try:
            return model.model_validate(answer(context.request, params))
        except ValueError as error:
            raise MCPError(mcp_rules.error_code(error, context.protocol_version), str(error)) from None

    return handler


def _actor(context: Context) -> ActorInfo:
    assert context.request is not None
    greeting = context.session.client_params
    name = (context.request.query_params.get("agent") or (greeting and greeting.client_info.name) or "Agent")[:80]
    return {"id": f"mcp:{context.request.headers.get(_SESSION) or name}", "kind": "agent", "name": name}


class Backend(Protocol):
    """What runs the tools for an `McpServer`."""

    async def call(
        self, actor: ActorInfo, tool: str, args: dict[str, Any], progress: OnProgress, address: str
    ) -> Reply:
        """`address` is the server's base URL as the caller sees it. `progress` may be called from any thread."""

    async def forget(self, actor_id: str) -> None: ...


class McpServer:
    """An MCP server over Streamable HTTP. It lists the catalog `tools`, and its backend runs them."""

    def __init__(
        self,
        backend: Backend,
        tools: dict[str, Any],
        groups: str = "",
        security: TransportSecuritySettings | None = None,
    ) -> None:
        self._backend, self._catalog = backend, tools
        server: Server[Any] = Server(
            "centina",
            version=__version__,
            instructions=tools["instructions"],
            on_call_tool=self._call_tool,
            on_list_tools=_handler(
                types.ListToolsResult,
                lambda request, _: {"tools": catalog.listing(tools, request.query_params.get("tools", groups))},
            ),
            on_list_prompts=_handler(types.ListPromptsResult, lambda *_: skills.list_prompts()),
            on_get_prompt=_handler(types.GetPromptResult, lambda _, params: skills.get_prompt(params.name)),
            on_list_resources=_handler(types.ListResourcesResult, lambda *_: skills.list_resources()),
            on_list_resource_templates=_handler(
                types.ListResourceTemplatesResult, lambda *_: {"resourceTemplates": []}
            ),
            on_read_resource=_handler(types.ReadResourceResult, lambda _, params: skills.read_resource(params.uri)),
        )
        self._manager = StreamableHTTPSessionManager(
            server,
            security_settings=security,
            max_request_body_size=MAX_REQUEST_BYTES,
            session_idle_timeout=_IDLE_SESSION_SECONDS,
        )
        self._stop = asyncio.Event()

    async def start(self) -> None:
        started = asyncio.Event()

        async def run() -> None:  # The manager must be entered and left by one task.
            async with self._manager.run():
                started.set()
                await self._stop.wait()

        self._task = asyncio.create_task(run())
        await started.wait()

    async def stop(self) -> None:
        self._stop.set()
        await self._task

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        await handle_with_batches(self._manager.handle_request, scope, receive, send)
        if scope["method"] == "DELETE" and (session := Request(scope).headers.get(_SESSION)):
            await self._backend.forget(f"mcp:{session}")

    async def _check_public(self, actor: ActorInfo, name: str, address: str) -> None:
        """Ask about a tool that is not in the catalog: a relay's server may have plug-ins that the relay has not."""
        reply = await self._backend.call(actor, "list_tools", {"tool": name}, lambda *_: None, address)
        if "error" not in reply:
            return
        error = CentinaError.from_json(dict(reply["error"]))
        if isinstance(error, UnknownToolError):
            raise MCPError(types.INVALID_PARAMS, catalog.no_such_tool(self._catalog, name))
        raise error

    async def _call_tool(self, context: Context, params: types.CallToolRequestParams) -> types.CallToolResult:
        assert context.request is not None
        loop = asyncio.get_running_loop()
        reports = []

        @mcp_rules.only_rising
        def progress(done: float, total: float, message: str) -> None:
            reports.append(
                asyncio.run_coroutine_threadsafe(context.session.report_progress(done, total, message), loop)
            )

        address = context.request.scope.get("centina.public_url", "")
        reply: Any
        try:
            if not catalog.find(self._catalog, params.name):
                await self._check_public(_actor(context), params.name, address)
            reply = await self._backend.call(_actor(context), params.name, params.arguments or {}, progress, address)
        except CentinaError as error:
            reply = {"error": error.to_json()}
        await asyncio.gather(*map(asyncio.wrap_future, reports), return_exceptions=True)
        return types.CallToolResult.model_validate(catalog.tool_result(reply))
