"""The files around a canvas: its own path, the starter that it is copied from, and the zip that it is packed into."""

from __future__ import annotations

import base64
import os
import shutil
from html import escape
from pathlib import Path
from urllib.parse import quote

from centina_lab.core.model.errors import DocumentError
from centina_lab.hosts.client.client import Client
from centina_lab.hosts.notebook import kernel

_SUFFIX = ".centina"


class Download(str):
    """The path of a file that was written. A notebook shows it as a link that downloads it."""

    def _repr_html_(self) -> str:
        file = Path(self)
        if file.absolute().drive != Path.cwd().drive:
            return escape(self)  # No relative address leads to another of Windows's drives.
        link = quote(Path(os.path.relpath(file)).as_posix())
        return f'<a href="{link}" download>Download {escape(file.name)}</a> ({file.stat().st_size / 1000:,.0f} kB)'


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
