"""The panel of `canvas.connect()`."""

from __future__ import annotations

from typing import Any

import anywidget
import traitlets
from IPython.display import publish_display_data

from centina_lab.core.model.errors import CentinaError
from centina_lab.hosts.client.admin import agent_token
from centina_lab.hosts.client.client import Client
from centina_lab.hosts.client.setups import Setup, setups, shell_command
from centina_lab.hosts.notebook import kernel
from centina_lab.hosts.notebook.widget import STAND_IN, bundle

_publish: Any = publish_display_data


class Connect(anywidget.AnyWidget):
    """Shows how to connect each client. The token travels in a message, since a notebook may save widget state."""

    _esm = traitlets.Unicode().tag(sync=True)

    def __init__(self, client: Client, *, renew: bool) -> None:
        self._client = client
        if renew:
            agent_token(client.server, renew=True)
        super().__init__(_esm=bundle("connect.js"))
        self.on_msg(self._answer)

    def __repr__(self) -> str:
        command = shell_command("install")
        return f"Run `{command}` to connect an agent on this machine, or this cell in Jupyter for a remote one."

    def _ipython_display_(self) -> None:
        if kernel.has_front_end():
            _publish(*self._repr_mimebundle_())  # type: ignore[misc]
            if kernel.is_own_server(self._client.server):
                _publish({"text/plain": "", STAND_IN: {"hint": "Run the cell to see how to connect an agent."}})
        else:
            print(repr(self))

    def _answer(self, _: object, asked: dict[str, Any], buffers: object) -> None:
        try:
            server = self._client.server
            token = agent_token(server)
        except CentinaError as error:
            self.send({"error": str(error)})
            return
        # Only the browser knows the address that a proxy or a hub gives the server.
        public = asked.get("address") if kernel.is_own_server(server) else None
        url = f"{public or server.url}centina/mcp"
        local = Setup("All clients", "a terminal", shell_command("install"))
        rows = [each._asdict() for each in setups(url, token)]
        self.send({"url": url, "token": token, "local": local._asdict(), "setups": rows})
