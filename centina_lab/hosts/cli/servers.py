"""The commands that start, show and stop servers."""

from __future__ import annotations

import importlib.util
import json
import socket
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from centina_lab.core.extras import install_extra
from centina_lab.core.model.errors import CentinaError, UnavailableError
from centina_lab.core.store.disk import real_path
from centina_lab.hosts.cli.target import Target, command


@command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", metavar="[FILE] [JUPYTER OPTIONS]", nargs=-1)
@click.option("--port", type=click.IntRange(0, 65535), help="The port. [default: 8888 or the next free one]")
@click.option("--ip", default="localhost", show_default=True, help="The address to listen on.")
@click.option("--no-browser", is_flag=True, help="Print the address instead of opening it.")
def serve(target: Target, arguments: tuple[str, ...], port: int | None, ip: str, no_browser: bool) -> None:
    """Start JupyterLab with Centina, on a notebook or a design.

    Without JupyterLab (the `lab` extra) it serves the full-page editor. Other options, written --name=value, go
    to Jupyter.
    """
    from jupyter_server.serverapp import ServerApp

    from centina_lab.hosts.client import locate, setups

    files = [each for each in arguments if not each.startswith("-")]
    if len(files) > 1 or target.options["url"]:
        raise click.UsageError("Give one file at most, and no --url: this starts a server here.")
    has_lab = importlib.util.find_spec("jupyterlab") is not None
    root = target.folder
    name = files[0] if files else target.options["document"]
    file = real_path(root / name) if name else None
    if file and not target.options["root"] and (file.is_dir() or not file.is_relative_to(root)):
        root = file if file.is_dir() else locate.private_root(file, root)
    page = _first_page(None if file == root else file, root, has_lab)

    argv = [f"--ServerApp.root_dir={root}", f"--ServerApp.ip={ip}", "--ServerApp.allow_root=True"]
    argv += [f"--FileContentsManager.root_dir={root}"]  # The user's configuration may name another.
    argv += [f"--ServerApp.open_browser={not no_browser}", f"--ServerApp.default_url={page}"]
    if port is not None:
        argv += [f"--ServerApp.port={_free_port(ip, port)}", "--ServerApp.port_retries=0"]
    argv += [each for each in arguments if each not in files]
    extensions = {"centina_lab.server": True, **({"jupyterlab": True} if has_lab else {})}
    app = ServerApp.instance(jpserver_extensions=extensions)
    app.initialize(
        [*argv, *([f"--LabApp.default_url={page}"] if has_lab else [])], starter_extension="lab" if has_lab else None
    )

    def greet() -> None:
        click.echo(f"\nConnect an agent:  {setups.claude_line(setups.launch_command('--root', str(root)))}")
        click.echo(f"Other clients:     {setups.shell_command('install')}")
        click.echo(f"Over HTTP:         {app.connection_url}centina/mcp")
        click.echo(f"Its token:         {setups.shell_command('--root', str(root), 'token')}\n")

    app.io_loop.add_callback(greet)
    app.start()


def _first_page(file: Path | None, root: Path, has_lab: bool) -> str:
    """The address, from the base URL, that the browser opens first."""
    from centina_lab.core.workspace.paths import SUFFIX, checked_path

    if file is None:
        return "/lab" if has_lab else "/centina/edit"
    path = quote(checked_path(root, root, str(file), None, path="").relative_to(root).as_posix())
    if file.suffix == SUFFIX:
        return f"/centina/edit/{path}"
    if not file.exists():
        raise CentinaError(f"{file} does not exist.", fix=f"Name a notebook, or a {SUFFIX} file to open or create.")
    if not has_lab:
        raise CentinaError(f"Opening {file.name} needs JupyterLab.", fix=f"Run: {install_extra('lab')}")
    return f"/lab/tree/{path}"


def _free_port(ip: str, port: int) -> int:
    """Check that a port is free. For 0 the system chooses one, which an older Jupyter would not print."""
    family = socket.AF_INET6 if ":" in ip else socket.AF_INET
    try:
        with socket.create_server((ip.strip("*"), port), family=family) as listener:
            return int(listener.getsockname()[1])
    except OSError as error:
        raise CentinaError(
            f"Port {port} of {ip} cannot be used: {str(error.strerror).partition(' (')[0]}.",
            fix="Choose another --port, or leave it out.",
        ) from None


@command()
@click.option("--stdio", is_flag=True, help="Speak on standard input and output, as it always does.")
@click.option("--tools", "groups", default="", metavar="GROUP,…", help="List these groups, or `all`, beside the core.")
@click.option("--http", is_flag=True, help="Also serve Streamable HTTP on loopback, and print its token.")
@click.option("--port", type=click.IntRange(0, 65535), help="The port for --http. [default: 8722]")
def mcp(target: Target, stdio: bool, groups: str, http: bool, port: int | None) -> None:
    """Be the MCP server that an agent launches."""
    from centina_lab.hosts.cli.relay import Relay

    if port is not None and not http:
        raise click.UsageError("--port goes with --http.")
    try:
        relay = Relay(groups, target.options)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--tools") from None
    if not http:
        relay.run()
        return

    from centina_lab.hosts.cli.http_relay import HttpRelay
    from centina_lab.hosts.server.tokens import Tokens

    tokens = Tokens(target.folder)
    endpoint = HttpRelay(8722 if port is None else port, tokens, groups, target.options)
    thread = endpoint.start()
    click.echo(f"MCP at {endpoint.url}\nAuthorization: Bearer {tokens.agent()}", err=True)
    if not relay.run():  # Started with no input, as a service is.
        thread.join()


@command()
@click.option("--json", "as_json", is_flag=True, help="Print [{url, pid, root, documents}].")
def status(target: Target, as_json: bool) -> None:
    """Show the running servers and their open documents."""
    from centina_lab.hosts.cli.version import warn_of_other_version
    from centina_lab.hosts.client import admin, servers

    reports: list[dict[str, Any]] = []
    is_any_silent = False
    named = target.running() if target.options["url"] else None
    if named:
        reports.append({**admin.request(named, "GET", "status"), "url": named.url})
    else:
        for server in servers.announced():
            if target.options["root"] and not server.holds(target.folder):
                continue
            try:
                reports.append(admin.request(server, "GET", "status"))
            except servers.NotAnsweringError as error:
                click.echo(f"Warning: {error}", err=True)
                is_any_silent = True
            except UnavailableError:
                pass  # It has just stopped.
    for report in reports:
        warn_of_other_version(report)
    if as_json:
        click.echo(json.dumps(reports, indent=2))
        return
    for report in reports:
        click.echo(
            f"{report['url']}  {'private' if report['private'] else 'Jupyter'}  pid {report['pid']}  {report['root']}"
        )
        for document in report["documents"]:
            click.echo(f"  {document}")
    if not reports and not is_any_silent:
        click.echo("No Centina server is running.")


@command()
def stop(target: Target) -> None:
    """Save this root's documents and stop its private server."""
    from centina_lab.hosts.client import admin

    target.options["private"] = not target.options["url"]
    server = target.running()
    if server:
        admin.request(server, "POST", "stop")
        click.echo(f"Stopped the private server of {server.root or server.url}.")
    else:
        click.echo(f"No private server is running for {target.folder}.")


@command()
@click.option("--renew", is_flag=True, help="Revoke the token, which disconnects its agents, and make a new one.")
def token(target: Target, renew: bool) -> None:
    """Print the token for agents that connect over HTTP."""
    from centina_lab.hosts.client import admin

    server = target.running()
    if server is None:
        raise CentinaError(f"No Centina server is running for {target.folder}.", fix="Start one with `centina serve`.")
    click.echo(admin.agent_token(server, renew))
