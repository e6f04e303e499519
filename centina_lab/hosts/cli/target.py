"""The options that every command takes, and the client that they describe."""

from __future__ import annotations

import base64
import codecs
import functools
import json
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from centina_lab.core.model.errors import CentinaError, UnknownToolError
from centina_lab.core.store.disk import real_path
from centina_lab.hosts.client import catalog
from centina_lab.hosts.client.calls import check_numbers

if TYPE_CHECKING:
    from centina_lab.core.workspace.protocol import ActorInfo, Reply
    from centina_lab.hosts.client.client import Client
    from centina_lab.hosts.client.servers import Server

_ACTOR: ActorInfo = {"id": "cli", "kind": "agent", "name": "Command line"}
_OPTIONS = (
    click.option("--root", type=click.Path(exists=True, file_okay=False), help="Work in this folder."),
    click.option("--doc", "--project", "document", metavar="FILE", help="The document, which is created if missing."),
    click.option("--url", metavar="URL", help="A remote server. Lab's address, as pasted, will do."),
    click.option("--token", metavar="TOKEN", help="That server's token. [default: $CENTINA_TOKEN]"),
    click.option("--offline", "private", is_flag=True, help="Use a private server, even where Jupyter runs."),
)


class Target:
    """Where a command's calls go."""

    def __init__(self, root: str | None, document: str | None, url: str | None, token: str | None, private: bool):
        if url and private:
            raise click.UsageError("--url names a remote server and --offline a private one. Give one of them.")
        self.options: dict[str, Any] = {
            "root": root,
            "document": document,
            "url": url,
            "token": token,
            "private": private,
        }
        self.folder = real_path(Path(root or Path.cwd()))

    @functools.cached_property
    def client(self) -> Client:
        from centina_lab.hosts.cli.version import warn_of_other_version
        from centina_lab.hosts.client.client import Client

        client = Client(_ACTOR, command_line=True, on_welcome=warn_of_other_version, **self.options)
        click.get_current_context().call_on_close(client.close)
        return client

    def call(self, tool: str, args: dict[str, Any] | None = None) -> Reply:
        """Call a tool, with a progress bar if it reports any."""
        bars: list[Any] = []
        with ExitStack() as stack:

            def progress(done: float, total: float, message: str) -> None:
                if not bars:
                    from tqdm import tqdm

                    layout = "{percentage:3.0f}% |{bar:24}| {elapsed} {desc}"
                    bars.append(stack.enter_context(tqdm(total=total, leave=False, bar_format=layout)))
                bars[0].total, bars[0].n = total, done
                bars[0].set_description_str(message)

            return self.client.call(tool, args, progress=progress if sys.stderr.isatty() else None)

    def result(self, tool: str, /, **args: Any) -> Any:
        """Call a tool without the arguments that are None, and return its result."""
        return self.call(tool, {name: value for name, value in args.items() if value is not None}).get("result")

    def call_as_typed(self, tool: str, args: dict[str, Any]) -> Reply:
        """Make a call that the user spelt out. As with any command, a file that it names is replaced."""
        entry = catalog.find(catalog.load(), tool) or self._plugin_tool(tool)
        if entry and "overwrite" in entry["inputSchema"]["properties"]:
            args = {"overwrite": True, **args}
        return self.call(tool, args)

    def _plugin_tool(self, name: str) -> Any:
        try:
            return self.result("list_tools", tool=name)
        except UnknownToolError:
            return None

    def running(self) -> Server | None:
        """The server that calls would go to, if it needs no starting."""
        from centina_lab.hosts.client import locate, servers

        options = self.options
        if options["url"]:
            return servers.remote(options["url"], options["token"])
        document = locate.resolve(options["document"], self.folder) if options["document"] else None
        return locate.find(document, self.folder, anywhere=not options["root"], private=options["private"])

    def catalog(self) -> dict[str, Any]:
        """A running server's tools, or else those that are installed here."""
        from centina_lab.hosts.cli.version import warn_of_other_version

        server = self.running()
        if server is None:
            return catalog.load_with_plugins()

        from centina_lab.hosts.client.admin import request

        theirs: dict[str, Any] = request(server, "GET", "tools")
        warn_of_other_version({"url": server.url, "version": theirs["version"]})
        return theirs


def command(name: str | None = None, **settings: Any) -> Callable[[Callable[..., None]], click.Command]:
    """A command whose function takes a `Target` first, and whose refusals end as a message and status 1."""

    def decorate(function: Callable[..., None]) -> click.Command:
        @functools.wraps(function)
        def run(**given: Any) -> None:
            common = [given.pop(option) for option in ("root", "document", "url", "token", "private")]
            try:
                function(Target(*common), **given)
            except CentinaError as error:
                raise click.ClickException(str(error)) from None
            except BrokenPipeError:
                raise
            except OSError as error:
                raise click.ClickException(
                    f"{error.filename}: {error.strerror}." if error.filename else str(error)
                ) from None

        made: click.Command = click.command(name, **settings)(run)
        for option in _OPTIONS:
            option(made)
        return made

    return decorate


def parse_json(data: str | bytes, source: str) -> Any:
    """Parse JSON that the user gave. `source` names it in an error."""
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        raise CentinaError(
            f"This is not JSON: {error.msg} at line {error.lineno}, column {error.colno}.", path=source
        ) from None
    except UnicodeDecodeError:
        raise CentinaError("This is not Unicode text.", fix="Save it as UTF-8.", path=source) from None
    except ValueError:
        raise CentinaError("A number in it has too many digits.", path=source) from None
    except RecursionError:
        raise CentinaError("This is nested too deeply.", path=source) from None


def as_arguments(value: Any, source: str) -> dict[str, Any]:
    """Check that parsed JSON can be a tool's arguments."""
    if not isinstance(value, dict):
        raise CentinaError("The arguments must be a JSON object.", fix='For example: {"ids": ["ab12"]}', path=source)
    check_numbers(value, f"{source}, ")
    return value


def check_out_path(path: Path) -> None:
    """Refuse a path with a `~` that the shell did not expand."""
    if str(path).startswith("~"):
        from centina_lab.core.workspace.paths import check_no_tilde

        check_no_tilde(Path.cwd(), str(path), "--out")


def write_file(path: Path, data: bytes, *, quiet: bool = False) -> None:
    """Write a file on this machine, and print its path."""
    check_out_path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    if not quiet:
        click.echo(path)


def printable(result: Any) -> str:
    """A result as text for standard output. Unless that is UTF-8, JSON keeps to ASCII, so that it still parses."""
    if isinstance(result, str) or codecs.lookup(sys.stdout.encoding).name == "utf-8":
        return catalog.as_text(result)
    return json.dumps(result, separators=(",", ":"))


def show(tool: str, reply: Reply, out: Path | None = None) -> None:
    """Print a result. Images go to files, and then the paths are all that is on standard output."""
    result, images = reply.get("result", {}), reply.get("images", [])
    if out and not images:
        write_file(out, f"{catalog.as_text(result)}\n".encode())
        return
    click.echo(printable(result), err=bool(images) and tool != "batch")
    path = out or Path(f"{tool}.png")
    for number, image in enumerate(images, 1):
        write_file(
            path if len(images) == 1 else path.with_stem(f"{path.stem}-{number}"), base64.b64decode(image["data"])
        )
