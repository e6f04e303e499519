"""Choosing the server for a path, and starting a private one when there is none."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Collection
from pathlib import Path

from centina_lab.core.model.errors import DocumentError, UnavailableError
from centina_lab.core.store.disk import real_path
from centina_lab.hosts.client.processes import kernel_parents, start_detached
from centina_lab.hosts.client.servers import Server, announced, lies_in, root_file

_START_SECONDS = 90


def find(
    document: Path | None, folder: Path, *, anywhere: bool, private: bool = False, avoid: Collection[str] = ()
) -> Server | None:
    """The running server for a document, or for a folder when there is no document.

    With `anywhere`, a folder outside every root gets the Jupyter server that the person last used. With `private`,
    only private servers count. `avoid` has the tokens of announcements that proved stale.
    """
    running = [each for each in announced() if each.token not in avoid and (each.private or not private)]
    owner = owner_among(running, document) if document and running else None
    if owner:
        return owner
    holders = [each for each in running if each.holds(document or folder)]
    if holders:
        parents = kernel_parents()
        # A private server would only have to hand the document over once the person opened it, so it comes last.
        return max(holders, key=lambda s: (not s.private, s.pid in parents, len(str(s.root)), s.used))
    jupyter_servers = [each for each in running if not each.private]
    if anywhere and not document and jupyter_servers:
        return max(jupyter_servers, key=lambda each: each.used)
    if not document and is_too_wide(folder):
        return next((each for each in running if each.root == fallback_root()), None)
    return None


def owner_among(running: list[Server], document: Path) -> Server | None:
    """The server that has the document open."""
    if len(running) == 1 and running[0].holds(document):
        return running[0]  # It is the answer whoever owns the file, and asking the lock costs an import.

    from centina_lab.core.store.lock import owner_of

    owner = owner_of(document)
    return next((each for each in running if owner and each.pid == owner.pid), None)


def is_too_wide(folder: Path) -> bool:
    """Whether a private server there would put all of the user's files within an agent's reach."""
    return folder == folder.parent or real_path(Path.home()).is_relative_to(folder)


def fallback_root() -> Path:
    """The root that a private server gets instead of one that is too wide."""
    return real_path(Path.home() / "Centina")


def resolve(text: str | os.PathLike[str], folder: Path) -> Path:
    """A document's absolute path. One that only a server at `/` or the home folder could hold is put in ~/Centina."""
    given = Path(text).expanduser()
    path = real_path(folder / given)
    has_no_root = is_too_wide(folder) and (is_too_wide(path.parent) or not path.parent.is_dir())
    if has_no_root and not given.is_absolute() and not path.exists() and not any(s.holds(path) for s in announced()):
        return real_path(fallback_root() / given)
    return path


def private_root(document: Path | None, folder: Path) -> Path:
    """The root of the private server for a document, or for a folder when there is no document."""
    if not is_too_wide(folder) and (document is None or lies_in(document, folder)):
        return folder
    if document is None or document.is_relative_to(fallback_root()):
        return fallback_root()
    if is_too_wide(document.parent):
        raise DocumentError(
            f"{document} lies directly in {document.parent}, and a private server is never given that whole folder.",
            fix=f"Move it to a folder of its own, such as {fallback_root()}, or start JupyterLab there.",
        )
    return document.parent


def start_private(root: Path, avoid: Collection[str] = ()) -> Server:
    """Start the private server of a root. Of several clients that ask at once, one starts it and the others wait."""
    import subprocess
    import threading

    from filelock import FileLock

    def started() -> Server | None:
        return next((s for s in announced() if s.private and s.root == root and s.token not in avoid), None)

    with FileLock(root_file(root, "lock")):
        server = started()
        if server:
            return server
        try:
            root.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise DocumentError(f"The folder {root} cannot be made: {error.strerror}.") from None
        log = root_file(root, "log")
        with log.open("wb") as output:
            process = start_detached(  # It serves other clients too.
                [sys.executable, "-P", "-m", "centina_lab.server", str(root)],
                cwd=log.parent,
                env={**os.environ, "JUPYTER_RUNTIME_DIR": str(log.parent.resolve())},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        threading.Thread(target=process.wait, name="centina-reaper", daemon=True).start()
        deadline = time.monotonic() + _START_SECONDS
        while process.returncode is None and time.monotonic() < deadline:
            server = started()
            if server:
                return server
            time.sleep(0.02)
        process.kill()
        last_line = log.read_text(encoding="utf-8", errors="replace").strip().rpartition("\n")[2]
        raise UnavailableError(
            f"A private server for {root} did not start: {last_line or 'it gave no sign in time'}",
            fix=f"See {log}, or run `centina doctor`.",
        )
