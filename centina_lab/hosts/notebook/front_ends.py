"""How marimo, Voilà and VS Code name the notebook that runs. Only Jupyter's own pages simply say it."""

from __future__ import annotations

import inspect
import os
import re
import sys
from pathlib import Path
from urllib.parse import unquote

_VS_CODE_SUFFIX = re.compile(r"(-jvsc)?(-?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})+(?=\.ipynb$)")


def in_marimo() -> bool:
    """Say whether marimo runs the code, in its editor, as an app or as a script."""
    marimo = sys.modules.get("marimo")
    return marimo is not None and marimo.app_meta().mode is not None


def marimo_notebook() -> str | None:
    """Give the file of the marimo cell that is running. One process may serve several notebooks."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__") != "__main__":
        frame = frame.f_back
    file = frame.f_globals.get("__file__") if frame else None
    return os.path.abspath(file) if file else None


def voila_notebook() -> str | None:
    """Give the notebook that Voilà shows. Its kernel starts in that notebook's folder."""
    import psutil  # It comes with ipykernel.

    # A Voilà that serves one notebook has that name on its command line, and not in the page's address.
    address = unquote(os.environ.get("SCRIPT_NAME", ""))
    arguments = [argument for parent in psutil.Process().parents()[:2] for argument in parent.cmdline()]
    files = [Path(Path(each).name) for each in (address, *arguments) if each.endswith(".ipynb")]
    return next((str(file.absolute()) for file in files if file.is_file()), None)


def without_vs_code_suffix(session: str) -> str:
    """Remove the random ids that VS Code adds to a notebook's name on a remote server, anew for each session."""
    return _VS_CODE_SUFFIX.sub("", session)
