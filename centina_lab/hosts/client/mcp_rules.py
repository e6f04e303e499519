"""The rules of MCP that both of its transports keep. Like the catalog, this imports nothing."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from centina_lab.hosts.client.calls import OnProgress

HANDSHAKE_VERSIONS = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")
ENVELOPE_VERSIONS = ("2026-07-28",)
"""These have no handshake: each request says in `_meta` who sends it, and in which version."""
BATCH_VERSION = "2025-03-26"
"""The only version in which a client may send a list of messages."""
MAX_BATCH = 1000
CHALLENGE = 'Bearer realm="centina"'
"""The `WWW-Authenticate` header of a 401."""

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
NO_METHOD = -32601
INVALID_PARAMS = -32602
BAD_VERSION = -32022
_NO_RESOURCE = -32002


class UnknownResourceError(ValueError):
    """No resource is at the address that a client asked for."""


def error_code(error: ValueError, version: str | None) -> int:
    """The code for a request that names something unknown. Only the older versions have one for a resource."""
    has_own_code = isinstance(error, UnknownResourceError) and version not in ENVELOPE_VERSIONS
    return _NO_RESOURCE if has_own_code else INVALID_PARAMS


def is_request(message: object) -> bool:
    """Whether a JSON-RPC message is one that waits for an answer."""
    return isinstance(message, dict) and "method" in message and isinstance(message.get("id"), str | int)


def only_rising(report: OnProgress) -> OnProgress:
    """Pass on only the progress that is beyond the last, as MCP requires. A call that is sent again starts over."""
    highest = -1.0

    def progress(done: float, total: float, message: str) -> None:
        nonlocal highest
        if done > highest:
            highest = done
            report(done, total, message)

    return progress
