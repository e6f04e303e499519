"""Where the files of a merge go: into a folder, into one zip, or into one PDF. None keeps a file in memory."""

from __future__ import annotations

import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO

Add = Callable[[str, bytes], None]
"""Takes a row's file, with its path or, in a joined PDF, its title."""


@contextmanager
def into_zip(file: IO[bytes]) -> Iterator[Add]:
    """Add files to a zip."""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        yield archive.writestr


@contextmanager
def into_pdf(file: IO[bytes], title: str) -> Iterator[Add]:
    """Add the pages of PDFs to one."""
    from centina_lab.features.mail_merge.joined_pdf import JoinedPdf  # pypdf is slow to import.

    joined = JoinedPdf(file)
    yield joined.add
    joined.close(title)
