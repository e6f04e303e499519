"""Says how to install the packages that are optional."""

from __future__ import annotations

import importlib.util
import shlex
import subprocess
import sys


def install_extra(extra: str) -> str:
    """Return a command that installs an extra's packages. It does not name Centina Lab, which is on no index."""
    from importlib.metadata import requires  # It is slow to import.

    lines = (line.partition(";") for line in requires("centina-lab") or ())
    return install_command(*(package for package, _, marker in lines if extra in shlex.split(marker)))


def install_command(*packages: str) -> str:
    """Return a command that installs packages for the Python that is running."""
    python = subprocess.list2cmdline([sys.executable]) if sys.platform == "win32" else shlex.quote(sys.executable)
    # uv makes environments without pip.
    pip = f"{python} -m pip install" if importlib.util.find_spec("pip") else f"uv pip install --python {python}"
    # Unquoted, the > of a version would redirect. Every shell takes double quotes.
    return " ".join([pip, *(f'"{package}"' for package in packages)])
