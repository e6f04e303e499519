"""What differs between the processes of Windows and those of other systems."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from subprocess import Popen

_CLOCK_SLACK_SECONDS = 5


def kernel_parents() -> set[int]:
    """The ids of the processes that may be the Jupyter server which started this one."""
    parent = int(os.environ.get("JPY_PARENT_PID") or 0)
    if sys.platform == "win32" and parent:
        import ctypes

        # There it is a handle. Nor does `getppid` help: in a virtual environment, the parent is a launcher.
        parent = ctypes.windll.kernel32.GetProcessId(ctypes.c_void_p(parent))
    return {os.getppid(), parent}


def has_run_since(pid: int, time: float) -> bool:
    """Whether a process is running, and was at that time. Ids are given out again, on Windows very soon."""
    import psutil

    try:
        return bool(psutil.Process(pid).create_time() <= time + _CLOCK_SLACK_SECONDS)
    except psutil.Error:
        return False


def start_detached(command: list[str], **options: Any) -> Popen[bytes]:
    """Start a program that outlasts this one, its Ctrl+C and its terminal."""
    import subprocess

    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        # Terminals and agents put what they start into a job, which ends with them. Some let nothing leave it.
        with suppress(PermissionError):
            return subprocess.Popen(command, creationflags=flags | subprocess.CREATE_BREAKAWAY_FROM_JOB, **options)
        return subprocess.Popen(command, creationflags=flags, **options)
    return subprocess.Popen(command, start_new_session=True, **options)
