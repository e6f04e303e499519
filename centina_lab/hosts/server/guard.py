"""The checks that every route makes before it does anything."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, ClassVar

from jupyter_core.utils import ensure_async
from jupyter_server.auth.identity import User
from jupyter_server.base.handlers import JupyterHandler
from tornado.web import HTTPError, authenticated

if TYPE_CHECKING:
    from centina_lab.hosts.server.service import Service
    from centina_lab.hosts.server.tokens import Holder

_NO_TOKEN = "Send the Centina token as `Authorization: Bearer TOKEN`. `canvas.connect()` or `centina token` shows it."


class GuardedHandler(JupyterHandler):
    """Lets in the holder of a Centina token, or a user whom Jupyter knows and authorises for the resource `centina`."""

    auth_resource = "centina"
    action: ClassVar[str] = "read"
    open_to_agents: ClassVar[bool] = True
    is_page: ClassVar[bool] = False
    """A person arrives here, and is sent to the login page rather than refused."""
    status_for_strangers: ClassVar[int] = 403
    """Jupyter's own routes answer a wrong token so."""

    holder: Holder | None = None

    @property
    def service(self) -> Service:
        service: Service = self.settings["centina"].service
        return service

    @property
    def is_agent(self) -> bool:
        return self.holder == "agent"

    @property
    def public_url(self) -> str:
        """The base URL as the caller sees it."""
        scheme = self.request.headers.get("X-Forwarded-Proto", "").split(",")[0].strip()
        return (
            f"{scheme if scheme in ('http', 'https') else self.request.protocol}://{self.request.host}{self.base_url}"
        )

    async def prepare(self, **_: Any) -> None:
        if not self.check_host():
            raise HTTPError(403, "Jupyter does not answer to that Host. See ServerApp.allow_remote_access.")
        if not self.check_origin():
            raise HTTPError(403, "That Origin is neither this server's nor named in ServerApp.allow_origin.")
        self.holder = self.service.tokens.holder(self.request.headers.get("Authorization", ""))
        if self.holder:
            self.current_user = self._jupyter_current_user = User(f"centina-{self.holder}")
            if self.is_agent and not (self.open_to_agents and self.service.settings.mcp):
                raise HTTPError(403, "An agent's token does not open this route.")
            return
        try:
            await super().prepare(_redirect_to_login=False)
        except HTTPError:
            if getattr(self, "_jupyter_current_user", None):
                raise
        if not self.current_user:
            if self.is_page:
                authenticated(lambda _: None)(self)  # Redirects.
                return
            raise HTTPError(self.status_for_strangers, _NO_TOKEN)
        user = self.current_user
        if not await ensure_async(self.authorizer.is_authorized(self, user, self.action, self.auth_resource)):
            raise HTTPError(403, f"This user may not {self.action} the resource `{self.auth_resource}`.")

    def skip_check_origin(self) -> bool:
        return False  # Jupyter skips the check for any request with a token.

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        error = kwargs.get("exc_info", (None, None))[1]
        message = error.log_message if isinstance(error, HTTPError) else None
        if message and error.args:
            message %= error.args
        self.write_json({"message": message or self._reason})

    def write_json(self, value: Any) -> None:
        self.set_header("Content-Type", "application/json")
        self.set_header("Cache-Control", "no-store")
        self.finish(json.dumps(value))
