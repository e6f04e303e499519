"""Finds the ports of this user's Jupyter servers. A page that reached one with no login could run code."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path

import psutil
from jupyter_core.paths import jupyter_runtime_dir

_CLOCK_SLACK_SECONDS = 5


def jupyter_ports() -> set[int]:
    """The ports of the servers that have announced themselves in Jupyter's runtime folder, and are still running."""
    ports = set()
    folder = Path(jupyter_runtime_dir())
    for file in (*folder.glob("jpserver-*.json"), *folder.glob("nbserver-*.json")):
        with suppress(OSError, ValueError, KeyError, TypeError, psutil.Error):
            server = json.loads(file.read_bytes())
            # A server that was killed leaves its file, and its id is given out again.
            if psutil.Process(server["pid"]).create_time() <= file.stat().st_mtime + _CLOCK_SLACK_SECONDS:
                ports.add(int(server["port"]))
    return ports
