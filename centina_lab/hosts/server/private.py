"""The server that a client starts when it finds none: this extension alone, on loopback, with no way to run code."""

from __future__ import annotations

import secrets
from typing import Any

from jupyter_server.serverapp import ServerApp
from traitlets.config import Config

from centina_lab.hosts.server.tuning import tuning


class PrivateServer(ServerApp):
    """A Jupyter server with only Centina's routes."""

    is_private = True
    default_services = ("security",)  # type: ignore[assignment]

    def load_config_file(self, *args: Any, **kwargs: Any) -> None:
        """Takes only Centina's own settings from the user's Jupyter configuration, which may well open a port."""
        theirs = ServerApp()
        theirs.load_config_file()
        self.update_config(Config(Centina=theirs.config.Centina))

    def write_server_info_file(self) -> None:
        """Editors would offer this as a server to run notebooks on."""


def main(root: str) -> None:
    tuning.begin()  # This process does nothing else.
    config = Config()
    config.ServerApp.update(
        root_dir=root,
        ip="127.0.0.1",
        port=0,
        allow_root=True,
        allow_unauthenticated_access=False,
        cookie_secret=secrets.token_bytes(32),
        jpserver_extensions={"centina_lab.server": True},
        log_level="WARN",  # The start-up banner has the token.
        reraise_server_extension_failures=True,
    )
    config.IdentityProvider.token = secrets.token_hex(24)
    config.ContentsManager.files_handler_class = None
    app = PrivateServer.instance(config=config)
    app.initialize([], find_extensions=False)
    app.no_browser_open_file = True
    app.start()
