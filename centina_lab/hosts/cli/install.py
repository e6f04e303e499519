"""`centina install`: adds Centina to the configuration of MCP clients."""

from __future__ import annotations

import itertools
import os
import shutil
import sys
from collections.abc import MutableMapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from centina_lab.core.model.errors import CentinaError
from centina_lab.hosts.cli.target import Target, command

if TYPE_CHECKING:
    from centina_lab.hosts.client.setups import McpClient

_CLIENTS = ("claude-code", "claude-desktop", "codex", "cursor", "vscode", "gemini")


@command()
@click.option("--client", "named", multiple=True, type=click.Choice(_CLIENTS), help="[default: each that is found]")
@click.option("--scope", type=click.Choice(["user", "project"]), default="user", show_default=True, help="Whose files.")
@click.option("--tools", "groups", metavar="GROUP,…", help="List these groups, or `all`, beside the core.")
@click.option("--skills", "with_skills", is_flag=True, help="Also install, or remove, the agent skills.")
@click.option("--uninstall", is_flag=True, help="Remove the entry.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
def install(
    target: Target,
    named: tuple[str, ...],
    scope: str,
    groups: str | None,
    with_skills: bool,
    uninstall: bool,
    dry_run: bool,
) -> None:
    """Add Centina to your MCP clients.

    The entry is named `centina`, and replaces an earlier one. With --url it names that server. Other entries and
    comments stay, and a changed file gets a backup beside it.
    """
    from centina_lab.hosts.client import catalog, setups

    try:
        catalog.listing(catalog.load_with_plugins() if groups else catalog.load(), groups or "")
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--tools") from None
    chosen = [each for each in setups.clients() if (each.id in named if named else each.is_installed)]
    if not chosen:
        raise CentinaError("No MCP client was found.", fix=f"Name one with --client: {', '.join(_CLIENTS)}.")
    failed = False
    for client in chosen:
        file = client.user_file if scope == "user" else client.project_file and target.folder / client.project_file
        if not file:
            click.echo(f"{client.title}: has no project settings")
            continue
        entry = None if uninstall else _entry(client, target, groups)
        try:
            click.echo(f"{client.title}: {_write_entry(file, client.key, entry, dry_run)}")
            skills = client.user_skills if scope == "user" else target.folder / str(client.project_skills)
            if with_skills and skills:
                click.echo(f"{client.title}: {_write_skills(skills, uninstall, dry_run)}")
            step = None if uninstall else client.remaining_step(target.folder, scope)
            if step:
                click.echo(f"{client.title}: {step}")
        except (OSError, ValueError) as error:
            failed = True
            click.echo(f"{client.title}: {file} was left alone: {getattr(error, 'strerror', error)}", err=True)
    if failed:
        sys.exit(1)
    if target.options["url"] and scope == "project" and not uninstall:
        click.echo("These files hold the token, so keep them out of git.")
    if not dry_run:
        click.echo("Restart a client that is running.")


def _entry(client: McpClient, target: Target, groups: str | None) -> dict[str, Any]:
    from urllib.parse import quote

    from centina_lab.hosts.client.setups import launch_command

    options = ["--tools", groups] if groups else []
    server = target.running() if target.options["url"] else None
    if server:
        url = f"{server.url}centina/mcp" + (f"?tools={quote(groups, safe=',')}" if groups else "")
        if not server.token:
            click.echo(f"The entry for {client.id} has no token. If the server needs one, set CENTINA_TOKEN.", err=True)
        return client.remote_entry(url, server.token, launch_command(*options))
    if target.options["root"]:
        options += ["--root", str(target.folder)]
    document = target.options["document"]
    if document:
        options += ["--doc", str((target.folder / document).resolve())]
    return client.local_entry(launch_command(*options, *(["--offline"] if target.options["private"] else [])))


def _write_entry(file: Path, section: str, entry: dict[str, Any] | None, dry_run: bool) -> str:
    """Set Centina's entry in a client's file, or remove it for None. Returns the line to print."""
    from centina_lab.hosts.cli import jsonc
    from centina_lab.hosts.client.servers import write_secret
    from centina_lab.hosts.client.setups import NAME

    real = file.resolve()  # Dotfiles are often links into a repository, and must stay links.
    try:
        old = real.read_bytes().decode() if real.exists() else ""
    except UnicodeDecodeError:
        raise ValueError("it is not UTF-8") from None
    new = (_toml_with_entry if file.suffix == ".toml" else jsonc.with_entry)(old, section, NAME, entry)
    if new == old:
        return f"{'already set up' if entry else 'no entry'} in {file}"
    if dry_run:
        return f"would {'set' if entry else 'remove'} the entry in {file}"
    note, existed = "", real.exists()
    if existed:
        names = (file.with_name(f"{file.name}.backup-{number}") for number in itertools.count(1))
        backup = shutil.copy2(real, next(name for name in names if not name.exists()))
        note = f" (backup: {os.path.basename(backup)})"
    real.parent.mkdir(parents=True, exist_ok=True)
    write_secret(real, new)
    if existed and not _has_token(entry or {}):
        shutil.copymode(backup, real)
    return f"{'set' if entry else 'removed'} the entry in {file}{note}"


def _has_token(entry: dict[str, Any]) -> bool:
    return "headers" in entry or "http_headers" in entry or "CENTINA_TOKEN" in entry.get("env", ())


def _toml_with_entry(text: str, section: str, name: str, value: dict[str, Any] | None) -> str:
    import tomlkit
    from tomlkit.exceptions import TOMLKitError
    from tomlkit.items import InlineTable

    body = text.removeprefix("\ufeff")
    try:
        document = tomlkit.parse(body)
    except TOMLKitError as error:
        raise ValueError(str(error)) from None
    if not isinstance(known := document.unwrap().get(section, {}), dict):
        raise ValueError(f"{section} should be a table")
    if known.get(name) == value:
        return text
    servers: MutableMapping[str, Any] = document.setdefault(section, tomlkit.table(is_super_table=True))
    # Comments that follow a table belong to it for the parser, and to what comes next for the reader.
    old = servers[name].as_string() if name in known and hasattr(servers[name], "as_string") else ""
    kept = list(itertools.takewhile(lambda line: line.strip()[:1] in ("", "#"), reversed(old.splitlines())))[::-1]
    if value is None:
        del servers[name]
    else:
        table = tomlkit.inline_table() if isinstance(servers, InlineTable) else tomlkit.table()
        for key, item in value.items():
            table[key] = tomlkit.inline_table() if isinstance(item, dict) else item
            if isinstance(item, dict):
                table[key].update(item)
        servers[name] = table
    result = tomlkit.dumps(document)
    if comments := [line for line in kept if line.strip() and line not in result.splitlines()]:
        following = body.partition(old)[2].partition("\n")[0]
        at = result.find(following) if following and following in result else len(result)
        result = result[:at] + "".join(f"{line}\n" for line in comments) + result[at:]
    return text[: len(text) - len(body)] + result


def _write_skills(folder: Path, remove: bool, dry_run: bool) -> str:
    from centina_lab.hosts.client import skills

    texts = skills.load()
    if dry_run:
        return f"would {'remove' if remove else 'put'} {' and '.join(texts)} in {folder}"
    for name, text in texts.items():
        file = folder / name / "SKILL.md"
        if not remove:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8", newline="\n")
        elif file.exists():
            file.unlink()
            if not any(file.parent.iterdir()):
                file.parent.rmdir()
    return f"{'removed' if remove else 'put'} {' and '.join(texts)} in {folder}"
