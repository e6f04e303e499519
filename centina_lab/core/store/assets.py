"""Keeps a document's images, fonts and videos in a folder beside it, once each and named by their hash."""

from __future__ import annotations

import hashlib
import re
import secrets
from collections.abc import Iterable
from pathlib import Path

from centina_lab.core.store import disk

MIME_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".avif": "image/avif",
    ".bmp": "image/bmp",
    ".ico": "image/x-icon",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
    ".woff": "font/woff",
    ".ttf": "font/ttf",
    ".otf": "font/otf",
    ".mp4": "video/mp4",
    ".mov": "video/quicktime",
    ".webm": "video/webm",
}
SUFFIXES = {mime_type: suffix for suffix, mime_type in MIME_TYPES.items()}
ASSET_ID = re.compile(r"a[0-9a-f]{19}")


def asset_id(data: bytes) -> str:
    """The id of an asset with these bytes. It is the same in every document, so no merge holds an asset twice."""
    return f"a{hashlib.sha256(data).hexdigest()[:19]}"


def original_bytes(id: str, data: bytes) -> bytes:
    """An asset's bytes as they were stored, if git has since changed their line endings. Otherwise `data` itself."""
    if asset_id(data) == id:
        return data
    with_lf = data.replace(b"\r\n", b"\n")
    return next((each for each in (with_lf, with_lf.replace(b"\n", b"\r\n")) if asset_id(each) == id), data)


class AssetFolder:
    """A document's assets folder. Files are only ever added, since an undo or a version may need any of them."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def put(self, data: bytes, mime_type: str) -> str:
        """Store bytes unless they are there already, and return their id."""
        id = asset_id(data)
        stored = self.find(id)
        if stored is None or stored.stat().st_size != len(data):
            self.path.mkdir(parents=True, exist_ok=True)
            partial = self.path / f".{secrets.token_hex(8)}.partial"
            try:
                partial.write_bytes(data)
                disk.replace(partial, self.path / f"{id}{SUFFIXES[mime_type]}")
            finally:
                partial.unlink(missing_ok=True)
        return id

    def find(self, id: str) -> Path | None:
        """An asset's file. The folder may come from anyone's repository, so a link in it is not followed."""
        files = (self.path / f"{id}{suffix}" for suffix in MIME_TYPES) if ASSET_ID.fullmatch(id) else ()
        return next((file for file in files if file.is_file() and not file.is_symlink()), None)

    def files(self) -> list[Path]:
        """The file of every asset."""
        found = (self.find(file.stem) for file in self.path.glob("a*"))
        return list(dict.fromkeys(filter(None, found)))

    def lacks(self, ids: Iterable[str]) -> set[str]:
        """Those of some ids that have no file."""
        return set(ids) - {file.stem for file in self.path.glob("a*")}

    def mime_type(self, id: str) -> str | None:
        file = self.find(id)
        return MIME_TYPES[file.suffix] if file else None

    def read(self, id: str) -> tuple[str, bytes] | None:
        """An asset's type and bytes."""
        file = self.find(id)
        if file is None:
            return None
        data = file.read_bytes()
        # SVG is the only format here that git takes for text.
        return MIME_TYPES[file.suffix], original_bytes(id, data) if file.suffix == ".svg" else data
