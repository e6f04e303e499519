"""How a host is set up."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    root: Path
    url: str
    """Jupyter's address with its base URL, ending in a slash."""
    private: bool = False
    browser: str = ""
    devtools_url: str = ""
    allowed_hosts: Sequence[str] = ()
    offline: bool = False
    mcp: bool = True
    temporary_disk: bool = False
