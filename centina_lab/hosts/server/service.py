"""What the routes share: the host, which is made on first use, the tokens, and this server's announcement."""

from __future__ import annotations

import asyncio
import importlib
import os
import socket
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jupyter_server.serverapp import ServerApp
from tornado.ioloop import PeriodicCallback
from tornado.web import HTTPError

from centina_lab._version import __version__
from centina_lab.core.store.lock import Owner
from centina_lab.core.workspace.settings import Settings
from centina_lab.features.chat.settings import ChatSettings
from centina_lab.hosts.client import catalog, routing, servers
from centina_lab.hosts.client.calls import OnProgress
from centina_lab.hosts.server.tokens import Tokens

if TYPE_CHECKING:
    from centina_lab.core.workspace.protocol import ActorInfo
    from centina_lab.hosts.server.host import Host
    from centina_lab.hosts.server.mcp_server import McpServer
    from centina_lab.hosts.server.socket import SocketHandler

_MAX_ADDRESSES = 8


def ask_to_yield(path: Path, owner: Owner) -> None:
    """Have a private server save a document and let go of it. If it will not, its lock says so."""
    from centina_lab.hosts.client.admin import call_once

    for server in servers.announced():
        if server.pid == owner.pid:
            call_once(server, "yield_document", {"path": str(path)})


class Service:
    """Centina's state in one Jupyter server. Use it only on Jupyter's event loop."""

    def __init__(self, app: ServerApp, settings_at: Callable[[str], Settings], idle_seconds: float) -> None:
        self._app, self._settings_at, self._idle_seconds = app, settings_at, idle_seconds
        self.sockets: set[SocketHandler] = set()
        self.requests = 0
        """MCP requests in flight."""
        self._host: asyncio.Future[Host] | None = None
        self._mcp: asyncio.Future[McpServer] | None = None
        self._stopping: asyncio.Future[None] | None = None
        self._announced: servers.Server | None = None
        self._last_client = time.monotonic()
        self._focused = 0.0
        self._ticker = PeriodicCallback(self._tick, 1000)

    @cached_property
    def settings(self) -> Settings:
        """The host's settings. Do not read them before the server listens, as the port may yet change."""
        app = self._app
        host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(app.ip, app.ip)
        host = f"[{host}]" if ":" in host else host
        # Before 2.20, Jupyter does not say which port the system has chosen for port 0.
        port = app.port or next((each.getsockname()[1] for each in self._listeners() if not app.sock), 0)
        return self._settings_at(f"http{'s' if app.certfile else ''}://{host}:{port}{app.base_url}")

    def _listeners(self) -> list[socket.socket]:
        """The sockets that Jupyter listens on. Neither it nor Tornado has a public way to ask."""
        server = getattr(self._app, "http_server", None)
        return list(server._sockets.values()) if server else []

    @cached_property
    def tokens(self) -> Tokens:
        return Tokens(self.settings.root, self.settings.section(ChatSettings).secret)

    @property
    def server(self) -> servers.Server:
        settings = self.settings
        return self._announced or servers.Server(
            settings.url, self.tokens.local, settings.root, os.getpid(), settings.private, __version__
        )

    async def start(self) -> None:
        """Announce the server, once it listens."""
        while not self._listeners():
            await asyncio.sleep(0.01)
        if not self._app.sock:  # Clients reach only TCP ports.
            self._announce(self.server)
        self._ticker.start()
        if self.settings.private:  # A client is waiting.
            self._start_host()

    async def host(self) -> Host:
        """The host, which is started on first use."""
        if self._stopping:
            raise HTTPError(503, "The server is stopping.")
        return await asyncio.shield(self._start_host())

    def _start_host(self) -> asyncio.Future[Host]:
        def make(settings: Settings) -> Host:
            from centina_lab.hosts.server.host import Host

            return Host(settings, ask_to_yield)

        self._host = self._host or asyncio.ensure_future(asyncio.to_thread(make, self.settings))
        return self._host

    async def catalog(self) -> dict[str, Any]:
        """The catalog of this server's tools, those of its plug-ins too."""
        return await asyncio.to_thread(catalog.load_with_plugins)

    async def mcp(self) -> McpServer:
        """The MCP server, which is started on first use."""

        async def make() -> McpServer:
            module = await asyncio.to_thread(importlib.import_module, "centina_lab.hosts.server.mcp_server")
            server: McpServer = module.McpServer(self, await self.catalog())
            await server.start()
            return server

        self._mcp = self._mcp or asyncio.ensure_future(make())
        return await asyncio.shield(self._mcp)

    async def call(self, actor: ActorInfo, tool: str, args: dict[str, Any], progress: OnProgress, address: str) -> Any:
        """Run a call that came by MCP over HTTP. Its token opens this server alone, so it goes to no other."""
        names = routing.named_servers(args)
        if names:
            routing.choose(names, [self.server._replace(addresses=(address, *self.server.addresses))])
        self.note_work()
        reply: Any = await (await self.host()).call(actor, tool, args, progress)
        self.note_work()
        catalog.readdress(reply, address)
        return reply

    async def forget(self, actor_id: str) -> None:
        (await self.host()).forget(actor_id)

    async def documents(self) -> list[Path]:
        return (await self.host()).documents() if self._host else []

    def note_work(self) -> None:
        """Record activity, so that no hub stops the server. Jupyter reads every `*_last_activity` setting."""
        self._app.web_app.settings["centina_last_activity"] = datetime.now(UTC)
        self._last_client = time.monotonic()

    def note_person(self, address: str | None = None) -> None:
        """Record that a person is at work here, and the base URL that their browser uses."""
        self._focused = time.time()
        own = self._announced
        if address and own and address not in own.addresses:
            self._announce(own._replace(addresses=(address, *own.addresses)[:_MAX_ADDRESSES], used=self._focused))

    def revoke_agents(self) -> None:
        """Revoke the agents' token, and disconnect those that use it."""
        self.tokens.revoke()
        for handler in [each for each in self.sockets if each.is_agent]:
            handler.close(1008, "The Centina token was revoked.")

    def _announce(self, server: servers.Server) -> None:
        self._announced = server
        try:
            servers.announce(server)
        except OSError as error:
            self._app.log.warning("Centina's clients will not find this server: %s", error)

    def _tick(self) -> None:
        """Stop a private server that is idle, and keep the announcement's time of last use up to date."""
        own = self._announced
        is_starting = self._host is not None and not self._host.done()  # A client is waiting for it.
        if self.sockets or self.requests or is_starting:
            self._last_client = time.monotonic()
        if self.settings.private and time.monotonic() - self._last_client > self._idle_seconds:
            self.exit()
        elif own:
            in_jupyter = self._app.web_app.settings.get("api_last_activity")
            used = max(self._focused, in_jupyter.timestamp() if in_jupyter else 0)
            if used > own.used:
                self._announce(own._replace(used=used))

    def exit(self) -> None:
        self._ticker.stop()
        self._app.stop()

    async def stop(self) -> None:
        """Save and let go of every document."""
        self._stopping = self._stopping or asyncio.ensure_future(self._stop())
        await self._stopping

    async def _stop(self) -> None:
        self._ticker.stop()
        own = self._announced
        if own:
            self._announced = None
            servers.withdraw(own)
        if self._mcp:
            await (await self._mcp).stop()
        if self._host:
            await asyncio.to_thread((await self._host).stop)
        for handler in list(self.sockets):
            handler.close(1001, "The server is stopping.")
