"""`centina mcp --http`: the same tools at a fixed loopback address, whichever server has the document."""

from __future__ import annotations

import asyncio
import socket
import threading
from typing import Any

import uvicorn
from mcp.server.transport_security import TransportSecuritySettings
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

from centina_lab.core.model.errors import CentinaError
from centina_lab.core.workspace.protocol import ActorInfo, Reply
from centina_lab.hosts.client import catalog
from centina_lab.hosts.client.calls import OnProgress
from centina_lab.hosts.client.client import Client
from centina_lab.hosts.client.mcp_rules import CHALLENGE
from centina_lab.hosts.server.mcp_server import McpServer
from centina_lab.hosts.server.tokens import Tokens


class HttpRelay:
    """Serves MCP over HTTP on a thread of its own, with one client for each agent."""

    def __init__(self, port: int, tokens: Tokens, groups: str, options: dict[str, Any]) -> None:
        self._tokens, self._options = tokens, options
        self._clients: dict[str, Client] = {}
        try:
            self._listener = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            raise CentinaError(f"Port {port} cannot be used: {error.strerror}.", fix="Choose another --port.") from None
        port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}/mcp"
        hosts = [f"127.0.0.1:{port}", f"localhost:{port}"]
        security = TransportSecuritySettings(allowed_hosts=hosts, allowed_origins=[f"http://{each}" for each in hosts])
        self._mcp = McpServer(
            self, catalog.load_with_plugins() if groups else catalog.load(), groups=groups, security=security
        )

    def start(self) -> threading.Thread:
        async def serve() -> None:
            await self._mcp.start()
            config = uvicorn.Config(self._handle, interface="asgi3", lifespan="off", ws="none", log_level="error")
            await uvicorn.Server(config).serve([self._listener])

        thread = threading.Thread(target=asyncio.run, args=(serve(),), name="centina-http", daemon=True)
        thread.start()
        return thread

    async def _handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"].rstrip("/") != "/mcp":
            await JSONResponse({"message": f"MCP is at {self.url}."}, 404)(scope, receive, send)
        elif self._tokens.holder(Request(scope).headers.get("Authorization", "")) != "agent":
            message = "Send the token that `centina mcp --http` printed, as `Authorization: Bearer TOKEN`."
            await JSONResponse({"message": message}, 401, {"WWW-Authenticate": CHALLENGE})(scope, receive, send)
        else:
            await self._mcp.handle(scope, receive, send)

    async def call(
        self, actor: ActorInfo, tool: str, args: dict[str, Any], progress: OnProgress, address: str
    ) -> Reply:
        if actor["id"] not in self._clients:
            self._clients[actor["id"]] = Client(actor, **self._options)
        client, loop = self._clients[actor["id"]], asyncio.get_running_loop()
        replies: asyncio.Queue[Reply] = asyncio.Queue()

        def on_reply(reply: Reply) -> None:
            loop.call_soon_threadsafe(replies.put_nowait, reply)

        call = client.submit(tool, args, progress=progress, on_reply=on_reply)
        try:
            return await replies.get()
        except asyncio.CancelledError:
            client.cancel(call)
            raise

    async def forget(self, actor_id: str) -> None:
        if client := self._clients.pop(actor_id, None):
            client.close()
