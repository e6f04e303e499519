"""Tells the failures of a model's service apart. Agents and gateways pass them on only as words."""

from __future__ import annotations

import re

_TOO_LONG = re.compile(
    r"(prompt|input) is too long|context.?(window|length|limit)|request.too.large|too much media|input token count",
    re.IGNORECASE,
)
_BUSY = re.compile(r"overloaded|rate.?limit|too many requests|high demand|at capacity", re.IGNORECASE)

WAIT = "Wait a little, then ask it to go on."


def is_too_long(message: str) -> bool:
    """Whether an error says that the conversation does not fit the model."""
    return bool(_TOO_LONG.search(message))


def is_busy(message: str) -> bool:
    """Whether an error says that the service takes no more requests for now."""
    return bool(_BUSY.search(message))
