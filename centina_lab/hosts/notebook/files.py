"""The files around a canvas: its own path, the starter that it is copied from, and the zip that it is packed into."""

from __future__ import annotations

import base64
import os
import shutil
import sys
from html import escape
from pathlib import Path
from urllib.parse import quote

from centina_lab.core.model.errors import DocumentError
from centina_lab.hosts.client.client import Client
from centina_lab.hosts.notebook import kernel

_SUFFIX = ".centina"
_MOST_EMBEDDED_BYTES = 5_000_000
"""A link that holds its file is saved with the notebook."""


class Download(str):
    """The path of a file that was written. A notebook shows it as a link that downloads it."""

    def _repr_html_(self) -> str:
        file = Path(self)
        name, size = escape(file.name), f"{file.stat().st_size / 1000:,.0f} kB"
        if kernel.front_end() in ("jupyter", None):
            link, attribute = _relative_link(file), "download"
        else:
            link, attribute = _embedded_link(file), f'download="{name}"'
        if not link:
            return f"Saved as {escape(str(file.absolute()))} ({size})"
        return f'<a href="{link}" {attribute}>Download {name}</a> ({size})'

    def _display_(self) -> object:
        """Give marimo its own button, as it removes a link that holds a file."""
        file = Path(self)
        return sys.modules["marimo"].download(file.read_bytes(), filename=file.name)


def _relative_link(file: Path) -> str | None:
    """Give the address at which Jupyter serves a file. None leads to another of Windows's drives."""
    return quote(Path(os.path.relpath(file)).as_posix()) if file.absolute().drive == Path.cwd().drive else None


def _embedded_link(file: Path) -> str | None:
    """Give an address that holds a small file, for a front end that serves no files."""
    if file.stat().st_size > _MOST_EMBEDDED_BYTES:
        return None
    return f"data:application/zip;base64,{base64.b64encode(file.read_bytes()).decode()}"


def document_path(path: str | os.PathLike[str] | None) -> Path:
    """Give the file of a canvas. By default it has the notebook's name."""
    if path is None:
        file = Path(kernel.notebook_path() or "untitled").with_suffix(_SUFFIX)
        # Only marimo does not start in the notebook's folder.
        return file if kernel.front_end() == "marimo" else Path(file.name)
    given = Path(path)
    if not given.name:
        raise DocumentError(f"{os.fspath(path)!r} does not name a file.", fix=f"Give one such as 'design{_SUFFIX}'.")
    return given if given.suffix else given.with_suffix(_SUFFIX)


def start_from(template: Path, path: Path) -> None:
    """Make `path` a copy of a document or of a packed zip, with an identity and an assets folder of its own."""
    if template.suffix not in (_SUFFIX, ".zip") or not template.is_file():
        fix = f"Give a {_SUFFIX} file, or a zip from canvas.download()."
        raise DocumentError(f"There is no design at {template} to start from.", fix=fix, path="template")
    if path.suffix != _SUFFIX:
        raise DocumentError(f"{path.name} is not a design's name.", fix=f"End it with {_SUFFIX}.", path="path")
    path.parent.mkdir(parents=True, exist_ok=True)
    if template.suffix == ".zip":
        with Client(kernel.actor(), root=path.parent) as client:
            client.call("unpack_document", {"data": base64.b64encode(template.read_bytes()).decode(), "to": str(path)})
        return

    from centina_lab.core.store.file import Encoder, Header, decode, replace_file  # Slow to import, and seldom needed.

    old, document = decode(template.read_bytes(), template.name)
    new = Header.new(path)
    old_assets = template.with_name(old.assets)
    new_assets = path.with_name(new.assets)
    if old_assets.is_dir() and old_assets.resolve() != new_assets:
        new_assets.mkdir(exist_ok=True)
        for file in old_assets.iterdir():
            shutil.copyfile(file, new_assets / file.name)
    replace_file(path, Encoder().encode(new, document.records))
