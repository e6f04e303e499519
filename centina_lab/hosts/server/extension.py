"""Centina's settings, and its place in a Jupyter server's life."""

from __future__ import annotations

import os
import secrets
from pathlib import Path

from jupyter_server.extension.application import ExtensionApp
from jupyter_server.services.contents.filemanager import FileContentsManager
from traitlets import Bool, Float, List, TraitError, Unicode, default

from centina_lab.core.store.disk import real_path
from centina_lab.core.workspace.settings import Settings
from centina_lab.features.chat.settings import ChatSettings
from centina_lab.hosts.server import routes
from centina_lab.hosts.server.contents import follow_designs
from centina_lab.hosts.server.guard import GuardedHandler
from centina_lab.hosts.server.mcp_route import McpHandler
from centina_lab.hosts.server.service import Service
from centina_lab.hosts.server.socket import SocketHandler

ROUTES: list[tuple[str, type[GuardedHandler]]] = [
    ("socket", SocketHandler),
    ("mcp/?", McpHandler),
    ("edit(?:/(.*))?", routes.EditorHandler),
    ("static/(.+)", routes.StaticHandler),
    ("files/(.+)", routes.DownloadHandler),
    ("status", routes.StatusHandler),
    ("tools", routes.ToolsHandler),
    ("token", routes.TokenHandler),
    ("stop", routes.StopHandler),
]
_DEVTOOLS_OFFSET = 6333


def _variable(name: str) -> str:
    return os.environ.get(f"CENTINA_{name.upper()}", "").strip()


def _boolean_variable(name: str, unset: bool) -> bool:
    value = _variable(name).lower()
    if value not in ("", "1", "true", "yes", "on", "0", "false", "no", "off"):
        raise TraitError(f"CENTINA_{name.upper()} is {value!r}. Set it to 1 or 0.")
    return value in ("1", "true", "yes", "on") if value else unset


class Centina(ExtensionApp):
    """The Jupyter server extension. Each setting falls back on the variable CENTINA_<NAME>."""

    name = "centina"

    browser = Unicode(config=True, help="The Chromium, Chrome or Edge that measures. By default one is found.")
    devtools_url = Unicode(
        config=True, help="The DevTools address of the person's own browser; `auto` is the web port + 6333."
    )
    allowed_hosts = List(Unicode(), config=True, help="Private hosts from which images and fonts may be fetched.")
    offline = Bool(config=True, help="Fetch nothing from the network.")
    mcp = Bool(config=True, help="Let agents in.")
    temporary_disk = Bool(config=True, help="Warn in the editor that files go when the server stops. On for Binder.")
    chat = Unicode(config=True, help="Who answers in the chat: a preset, the command of an ACP agent, or `anthropic`.")
    chat_model = Unicode(config=True, help="The model, when `chat` is `anthropic`.")
    chat_key = Unicode(config=True, help="The key of the Anthropic API. By default ANTHROPIC_API_KEY.")
    chat_url = Unicode(config=True, help="The address of the Anthropic API, for a gateway.")
    idle_seconds = Float(config=True, help="How long a private server outlasts its last client.")

    service: Service

    @default("browser")
    def _default_browser(self) -> str:
        return _variable("browser")

    @default("devtools_url")
    def _default_devtools_url(self) -> str:
        return _variable("devtools_url")

    @default("allowed_hosts")
    def _default_allowed_hosts(self) -> list[str]:
        return _variable("allowed_hosts").replace(",", " ").split()

    @default("offline")
    def _default_offline(self) -> bool:
        return _boolean_variable("offline", False)

    @default("mcp")
    def _default_mcp(self) -> bool:
        return _boolean_variable("mcp", True)

    @default("temporary_disk")
    def _default_temporary_disk(self) -> bool:
        return _boolean_variable(
            "temporary_disk", "BINDER_LAUNCH_HOST" in os.environ or "BINDER_REPO_URL" in os.environ
        )

    @default("chat")
    def _default_chat(self) -> str:
        return _variable("chat")

    @default("chat_model")
    def _default_chat_model(self) -> str:
        return _variable("chat_model")

    @default("chat_key")
    def _default_chat_key(self) -> str:
        return _variable("chat_key") or os.environ.get("ANTHROPIC_API_KEY", "")

    @default("chat_url")
    def _default_chat_url(self) -> str:
        return _variable("chat_url")

    @default("idle_seconds")
    def _default_idle_seconds(self) -> float:
        return float(_variable("idle_seconds") or 300)

    def initialize_handlers(self) -> None:
        assert self.serverapp is not None
        self.service = Service(self.serverapp, self._host_settings, self.idle_seconds)
        follow_designs(self.serverapp.contents_manager, self.service)
        self.handlers.extend((f"/centina/{pattern}", handler) for pattern, handler in ROUTES)
        # Jupyter 2.15 has no hook for an extension's start.
        self.serverapp.io_loop.add_callback(self.service.start)

    def _host_settings(self, url: str) -> Settings:
        assert self.serverapp is not None
        auto = f"http://127.0.0.1:{self.serverapp.port + _DEVTOOLS_OFFSET}"
        # Lab shows the contents manager's root, which can be set apart from the server's.
        contents = self.serverapp.contents_manager
        root = contents.root_dir if isinstance(contents, FileContentsManager) else self.serverapp.root_dir
        chat = ChatSettings(
            agent=self.chat.strip(),
            model=self.chat_model,
            url=self.chat_url,
            key=self.chat_key,
            secret=secrets.token_hex(24),
        )
        return Settings(
            root=real_path(Path(root)),
            url=url,
            private=getattr(self.serverapp, "is_private", False),
            browser=self.browser,
            devtools_url=auto if self.devtools_url == "auto" else self.devtools_url,
            allowed_hosts=tuple(self.allowed_hosts),
            offline=self.offline,
            mcp=self.mcp,
            temporary_disk=self.temporary_disk,
            sections=[chat],
        )

    async def stop_extension(self) -> None:
        if hasattr(self, "service"):
            await self.service.stop()
