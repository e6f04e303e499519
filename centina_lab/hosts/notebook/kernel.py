"""Finds out where the code runs: in a script, in a kernel with a person at it, or in one that nbconvert drives."""

from __future__ import annotations

import os
import uuid
from pathlib import Path
from typing import TYPE_CHECKING, Any

import IPython

from centina_lab.hosts.client.processes import kernel_parents

if TYPE_CHECKING:
    from centina_lab.core.workspace.protocol import ActorInfo
    from centina_lab.hosts.client.servers import Server

_ACTOR_ID = f"cell-{uuid.uuid4().hex[:12]}"


def shell() -> Any:
    """Give IPython's shell, or `None` in a plain script."""
    ipython: Any = IPython
    return ipython.get_ipython()


def notebook_path() -> str | None:
    """Give the path of the running notebook, if Jupyter or VS Code has said it."""
    return os.environ.get("JPY_SESSION_NAME") or (shell() and shell().user_ns.get("__vsc_ipynb_file__")) or None


def actor() -> ActorInfo:
    """Describe this kernel as an actor. All its canvases share one, so a cell can undo what an earlier one did."""
    notebook = notebook_path()
    return {"id": _ACTOR_ID, "kind": "cell", "name": Path(notebook).name if notebook else "Python"}


def is_own_server(server: Server) -> bool:
    """Say whether a server is the Jupyter server that started this kernel."""
    return not server.private and server.pid in kernel_parents()


def in_kernel() -> bool:
    """Say whether the code runs in a Jupyter kernel."""
    return getattr(shell(), "kernel", None) is not None


def has_front_end() -> bool:
    """Say whether a widget would be seen. nbconvert and papermill say that nobody can answer `input()`."""
    return in_kernel() and (_request("content").get("allow_stdin", True) or "VOILA_KERNEL_ID" in os.environ)


def current_cell() -> tuple[object, object]:
    """Identify the running cell and this run of it. A cell keeps its identity only if the front end names it."""
    if shell() is None:
        return None, None
    run = shell().execution_count
    return _request("metadata").get("cellId", run), run


def _request(part: str) -> dict[str, Any]:
    return dict(shell().kernel.get_parent().get(part) or {}) if in_kernel() else {}
