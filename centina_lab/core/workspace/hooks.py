"""Where features join in a call, and in what a view is sent."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Set
from typing import TYPE_CHECKING, Any

from centina_lab.core.model.hooks import Hook

if TYPE_CHECKING:
    from centina_lab.core.model.document import Records
    from centina_lab.core.model.scene import Lens, Scene
    from centina_lab.core.workspace.call import Call
    from centina_lab.core.workspace.open_document import OpenDocument
    from centina_lab.core.workspace.settings import Settings
    from centina_lab.core.workspace.view import View

before_commit: Hook[Callable[[Call], Awaitable[None]]] = Hook()
"""Runs after every write that makes a new state. It may measure and change the draft, as part of the same step."""

before_restyle: Hook[Callable[[Call, str, Set[str]], Awaitable[None]]] = Hook()
"""Runs before style fields of a node are written, with their names. It may measure and change the draft."""

field_check: Hook[Callable[[Call, Mapping[str, Any], str], Awaitable[None]]] = Hook()
"""Checks the fields that a caller gave a node, and refuses bad ones. It also gets their path in the arguments."""

picture_loader: Hook[Callable[[Call, str, str], Awaitable[str]]] = Hook()
"""Gives the address to store for a picture as a caller names it, or refuses it. It also gets the argument's path."""

resource_loader: Hook[Callable[[Settings, OpenDocument, str], Awaitable[tuple[str, bytes]]]] = Hook()
"""Gives the MIME type and the bytes behind a URL in a design. The first loader is used."""

view_lens: Hook[Callable[[View, Records], Lens | None]] = Hook()
"""Gives the lens through which a view sees the design, if it has chosen one."""

patch_extras: Hook[Callable[[Scene], Mapping[str, object]]] = Hook()
"""Gives more keys for a view's patches. A key is sent only when its value has changed."""

view_fields: Hook[Callable[[Mapping[str, Any]], Mapping[str, object]]] = Hook()
"""Gives more keys for the stored fields of a node that a view is sent, for it to work with while it is offline."""

document_closing: Hook[Callable[[OpenDocument], Awaitable[None]]] = Hook()
"""Ends what a feature keeps running for a document."""


async def check_fields(call: Call, fields: Mapping[str, Any], path: str) -> None:
    """Let every feature check the fields that a caller gave a node."""
    for check in field_check:
        await check(call, fields, path)
