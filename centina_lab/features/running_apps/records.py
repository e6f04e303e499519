"""What a captured frame remembers of its page."""

from __future__ import annotations

from typing import Any

from pydantic import ValidationError

from centina_lab.features.running_apps.arguments import PageArgs
from centina_lab.features.running_apps.visit import Visit
from centina_lab.plugins import RecordField, Records, declare

REQUEST = "capture.request"

declare(RecordField(REQUEST, dict[str, Any]))


def stored_request(args: PageArgs, visit: Visit) -> dict[str, Any]:
    """The arguments of a capture as its frame stores them. A design is shared, so passwords are left out."""
    request = args.model_dump(by_alias=True, exclude_none=True, exclude={"page", "x", "y"})
    request["url"] = visit.destination.lasting_url
    for index in visit.steps.secret:
        del request["steps"][index]["text"]
    return request


def captured_frame(draft: Records, id: str) -> str | None:
    """The captured frame that a node is, or lies in."""
    return next((each for each in draft.lineage(id) if REQUEST in draft[each]), None)


def request_of(draft: Records, id: str) -> PageArgs | None:
    """How the frame around a node was captured. `None` if it was not, or if its steps need a password."""
    frame = captured_frame(draft, id)
    if frame is None:
        return None
    try:
        return PageArgs.model_validate({name: value for name, value in draft[frame][REQUEST].items() if name != "key"})
    except ValidationError:
        return None
