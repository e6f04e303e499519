"""What a captured frame remembers of its page."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from pydantic import ValidationError

from centina_lab.features.running_apps.arguments import PageArgs
from centina_lab.features.running_apps.destination import without_credentials
from centina_lab.plugins import Draft, RecordField, declare

REQUEST = "capture.request"

declare(RecordField(REQUEST, dict[str, Any]))


def stored_request(args: PageArgs, secret_steps: Collection[int]) -> dict[str, Any]:
    """The arguments of a capture as its frame stores them. A design is shared, so passwords are left out."""
    request = args.model_dump(by_alias=True, exclude_none=True, exclude={"page", "x", "y"})
    request["url"] = without_credentials(args.url.strip())
    for index in secret_steps:
        del request["steps"][index]["text"]
    return request


def captured_frame(draft: Draft, id: str) -> str | None:
    """The captured frame that a node is, or lies in."""
    return next((each for each in draft.lineage(id) if REQUEST in draft[each]), None)


def request_of(draft: Draft, id: str) -> PageArgs | None:
    """How the frame around a node was captured. `None` if it was not, or if its steps need a password."""
    frame = captured_frame(draft, id)
    if frame is None:
        return None
    try:
        return PageArgs.model_validate({name: value for name, value in draft[frame][REQUEST].items() if name != "key"})
    except ValidationError:
        return None
