"""The servers on this machine, which announce themselves in Jupyter's runtime folder, and those named by a URL."""

from __future__ import annotations

import hashlib
import json
import os
import re
import socket
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from jupyter_core.paths import jupyter_runtime_dir

from centina_lab.core.model.errors import CentinaError, UnavailableError
from centina_lab.core.store import disk
from centina_lab.hosts.client.processes import has_run_since

_LOOPBACK = {"localhost", "127.0.0.1", "::1"}
_PAGE = re.compile(r"/(?:lab|doc|tree|notebooks|edit|centina/(?:edit|mcp))(?:/|$)")
_HUB_USER = re.compile(r".*?/user/[^/]+")


class Server(NamedTuple):
    """A server. One that the user named by URL has no `root` and no `pid`."""

    url: str
    token: str
    root: Path | None = None
    pid: int = 0
    private: bool = False
    version: str = ""
    addresses: tuple[str, ...] = ()
    """Its base URL as people's browsers see it, through a proxy or a tunnel."""
    used: float = 0
    """When a person last did something there."""

    def __repr__(self) -> str:
        return f"<Centina at {self.url}>"  # A traceback saved in a notebook must not show the token.

    def holds(self, path: Path) -> bool:
        """Whether the server's root has this path."""
        return self.root is not None and lies_in(path, self.root)

    def answers_to(self, name: str, document: str | None = None) -> bool:
        """Whether a reference names this server. With a document, the base URL is at the start of that."""
        host, base = _host_and_base(name)
        for own_host, own_base in map(_host_and_base, (self.url, *self.addresses)):
            given_base = base or document or own_base
            if own_host == host and (not own_base or f"{given_base}/".startswith(f"{own_base}/")):
                return True
        return False


def lies_in(path: Path, root: Path) -> bool:
    """Whether a server at `root` would serve `path`: it keeps out of hidden folders."""
    return path.is_relative_to(root) and not any(part.startswith(".") for part in path.relative_to(root).parts)


def _host_and_base(url: str) -> tuple[str, str]:
    """The host with its port, and the base path, in one spelling."""
    try:
        parts = urlsplit(url if "://" in url else f"//{url}")
        port = parts.port
    except ValueError:
        return url, ""
    host = "localhost" if parts.hostname in _LOOPBACK else parts.hostname
    return f"{host}:{'' if port in (None, 80, 443) else port}", unquote(parts.path).strip("/")


class NotAnsweringError(UnavailableError):
    """The server is there, but frozen or cut off. To try again would only be to wait as long again."""


def not_answering(server: Server) -> NotAnsweringError:
    """The error for a server that has given no sign of life for a long time."""
    if server.pid:
        fix = f"Its process, {server.pid}, is suspended or stuck. Resume it, or end it: no finished edit is lost."
    else:
        fix = "Check the connection, and that the server is not suspended."
    return NotAnsweringError(
        f"Centina at {server.url} is not answering.", fix=f"{fix} A call that it has received may still take effect."
    )


def not_running(url: str) -> UnavailableError:
    """The error for a server that has gone."""
    return UnavailableError(
        f"Centina at {url} isn't running.", fix="Start it, or see `centina status` for those that are."
    )


def remote(address: str, token: str | None = None) -> Server:
    """The server behind a base URL, or behind the address of any page of Lab or of the editor."""
    try:
        parts = urlsplit(address.strip() if "://" in address else f"http://{address.strip()}")
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise CentinaError(
            "That is not a server's address.", fix="Give one such as http://localhost:8888/.", path="url"
        )
    user = _HUB_USER.match(parts.path)  # A hub's user may well be called "lab" or "doc".
    page = _PAGE.search(parts.path, user.end() if user else 0)
    base = parts.path[: page.start()] if page else parts.path
    token = token or parse_qs(parts.query).get("token", [""])[0] or os.environ.get("CENTINA_TOKEN", "")
    return Server(f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{base.rstrip('/')}/", token.strip())


def runtime_folder() -> Path:
    """Jupyter's runtime folder, which only this user can read."""
    folder = Path(jupyter_runtime_dir())
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def root_file(root: Path, suffix: str) -> Path:
    """The file in which to keep something about a root, such as its token. It lies outside that root."""
    return runtime_folder() / f"centina-root-{hashlib.sha256(os.fsencode(root)).hexdigest()[:16]}.{suffix}"


def write_secret(path: Path, text: str) -> None:
    """Replace a file at once with one that only its owner can read."""
    descriptor, temporary = tempfile.mkstemp(dir=path.parent)
    with open(descriptor, "w", encoding="utf-8", newline="") as file:
        file.write(text)
    try:
        disk.replace(Path(temporary), path)
    except OSError:
        os.unlink(temporary)
        raise


def _announcement(url: str) -> Path:
    # Named by machine and port, so a restart replaces what a killed server left, and a shared home keeps them apart.
    return runtime_folder() / f"centina-server-{socket.gethostname()}-{urlsplit(url).port}.json"


def announce(server: Server) -> None:
    """Write the file by which clients on this machine find a server."""
    write_secret(_announcement(server.url), json.dumps(server._asdict(), default=str))


def withdraw(server: Server) -> None:
    """Remove a server's announcement."""
    with suppress(OSError):  # The next client that finds it out of date removes it.
        disk.with_retries(_announcement(server.url).unlink)


def announced() -> list[Server]:
    """This user's servers on this machine that are running."""
    found = []
    for file in sorted(runtime_folder().glob("centina-server-*.json")):
        with suppress(OSError, ValueError, KeyError, TypeError):
            data = json.loads(disk.with_retries(file.read_bytes))
            server = Server(**{field: data[field] for field in Server._fields if field in data})
            if file == _announcement(server.url) and _is_running(server):
                found.append(server._replace(root=Path(data["root"]), addresses=tuple(server.addresses)))
    return found


def _is_running(server: Server) -> bool:
    """Whether an announced server is still there. If it is not, its announcement is removed."""
    parts, file = urlsplit(server.url), _announcement(server.url)
    try:
        socket.create_connection((parts.hostname, parts.port or 0), timeout=1).close()
        return True
    except TimeoutError:
        # A frozen server's port stops answering in the end. So does a closed one, for two seconds, on Windows.
        if has_run_since(server.pid, file.stat().st_mtime):
            return True
    except ConnectionRefusedError:
        pass
    if json.loads(file.read_bytes())["pid"] == server.pid:  # A new server may have taken the port meanwhile.
        withdraw(server)
    return False
