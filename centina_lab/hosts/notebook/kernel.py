"""Finds out where the code runs: in a script, in a kernel with a person at it, or in one that nbconvert drives."""

from __future__ import annotations

import os
import sys
import uuid
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import IPython

from centina_lab.hosts.client.processes import kernel_parents
from centina_lab.hosts.notebook import front_ends

if TYPE_CHECKING:
    from centina_lab.core.workspace.protocol import ActorInfo
    from centina_lab.hosts.client.servers import Server

_ACTOR_ID = f"cell-{uuid.uuid4().hex[:12]}"


def shell() -> Any:
    """Give IPython's shell, or `None` in a plain script."""
    ipython: Any = IPython
    return ipython.get_ipython()


def front_end() -> Literal["jupyter", "vscode", "colab", "voila", "marimo"] | None:
    """Say which program shows the notebook. VS Code and Colab may use a Jupyter server, so they are asked first."""
    if front_ends.in_marimo():
        return "marimo"
    if in_kernel() and "VOILA_KERNEL_ID" in os.environ:
        return "voila"
    if _vs_code_file() or str(_request("metadata").get("cellId")).startswith("vscode-notebook-cell:"):
        return "vscode"
    if "colab" in _request("metadata") or "google.colab.output" in sys.modules:
        return "colab"
    return "jupyter" if "JPY_SESSION_NAME" in os.environ else None


def notebook_path() -> str | None:
    """Give the path of the running notebook, if its front end makes that known."""
    session = os.environ.get("JPY_SESSION_NAME", "")
    match front_end():
        case "marimo":
            return front_ends.marimo_notebook()
        case "voila":
            return front_ends.voila_notebook()
        case "vscode":
            return _vs_code_file() or front_ends.without_vs_code_suffix(session) or None
    return session or None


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


def running_code() -> str:
    """Give the code of the running cell."""
    return str(_request("content").get("code", ""))


def _vs_code_file() -> str | None:
    return shell().user_ns.get("__vsc_ipynb_file__") if shell() else None


def _request(part: str) -> dict[str, Any]:
    return dict(shell().kernel.get_parent().get(part) or {}) if in_kernel() else {}
