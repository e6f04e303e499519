"""The command that checks a running page against a design."""

from __future__ import annotations

import base64
import json
import os
import shutil
import sys
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from centina_lab.core.model.errors import CentinaError
from centina_lab.core.store.disk import real_path
from centina_lab.hosts.cli.apps import page_arguments, page_options
from centina_lab.hosts.cli.files import find_node, frames
from centina_lab.hosts.cli.target import Target, check_out_path, command, write_file

_DIFFERS, _FAILED, _INTERRUPTED = 1, 2, 130
_REPLY_KEYS = ("matches", "differences", "more", "warnings")


@command()
@click.argument("node")
@click.argument("address", metavar="URL")
@page_options
@click.option("--mode", metavar="MODE", help="A variable mode to show the design in, such as Dark.")
@click.option("--tolerance", type=float, metavar="PX", help="How far things may lie from their places. [default: 0.5]")
@click.option("--ignore", metavar="CSS", multiple=True, help="A selector or a node's id to leave out. Repeat it.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("-o", "--out", type=click.Path(dir_okay=False, path_type=Path), help="A .png for the marked picture.")
def compare(target: Target, node: str, address: str, as_json: bool, out: Path | None, **options: Any) -> None:
    """Check that a running page looks like a frame.

    NODE is an id or a layer's name. The window has the frame's size, and a captured frame remembers its options.
    The status is 0 if they match, 1 if they differ, and 2 if they could not be compared.
    """
    if out and out.suffix.lower() != ".png":
        raise click.BadParameter("The picture is a PNG, so its name ends in .png.", param_hint="--out")
    with _failing_with_own_status():
        args = page_arguments(address, options) | {
            "mode": options["mode"],
            "tolerance": options["tolerance"],
            "ignore": list(options["ignore"]) or None,
            "picture": "marked" if out else "none",
        }
        if out:
            check_out_path(out)
        with _openable(target, args) as opened:
            args["nodeId"] = _find(opened, node)
            reply = opened.call(
                "compare_page_in_full", {key: value for key, value in args.items() if value is not None}
            )
        result: Any = reply["result"]
        if out:
            write_file(out, base64.b64decode(reply["images"][0]["data"]), quiet=True)
        for warning in () if as_json else result.get("warnings", ()):
            click.echo(f"Warning: {warning}", err=True)
        shown = {key: result[key] for key in _REPLY_KEYS if key in result}
        click.echo(json.dumps(shown, indent=2) if as_json else "\n".join(_lines(result, out)))
    sys.exit(0 if result["matches"] else _DIFFERS)


@contextmanager
def _failing_with_own_status() -> Iterator[None]:
    """Other commands end an error with the status 1, which here must mean a difference and nothing else."""
    try:
        yield
    except (CentinaError, OSError) as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(_FAILED)
    except click.UsageError:
        raise
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except Exception:
        traceback.print_exc()
        sys.exit(_FAILED)


def _find(target: Target, text: str) -> str:
    """The id of a node. A frame is often named as its heading is, and then the frame is meant."""
    named = [each for each in target.result("find_nodes", name=text)["nodes"] if each["name"] == text]
    if len(named) > 1:
        tops = {id for page in {each.get("page", {}).get("id") for each in named} for id in frames(target, page)}
        found: list[str] = [each["id"] for each in named if each["id"] in tops]
        if len(found) == 1:
            return found[0]
    return find_node(target, text)


def _lines(result: Any, out: Path | None) -> Iterator[str]:
    count = len(result["differences"]) + result.get("more", 0)
    yield f"The page has {count} difference{'s' if count > 1 else ''}." if count else "The page matches."
    for number, (each, name) in enumerate(zip(result["differences"], result["names"], strict=True), 1):
        yield ""
        yield f"{number}. {click.style(each['property'], bold=True)} of {each['selector']}"
        yield f"   design: {each['design']}"
        yield f"   page:   {each['page']}"
        yield f"   layer:  {name} ({each['nodeId']})"
        if "source" in each:
            yield f"   source: {each['source']}"
        if "count" in each:
            yield f"   The same in {each['count']} elements."
        if "moved" in each:
            yield f"   It moves or resizes {each['moved']} thing{'s' if each['moved'] > 1 else ''}."
    if "more" in result:
        yield f"\nAnd {result['more']} more."
    if out:
        yield f"\nThe picture is {out}."


@contextmanager
def _openable(target: Target, args: dict[str, Any]) -> Iterator[Target]:
    """The target, or else one for a copy of its design. A server keeps its lock and its journal beside a design."""
    document = None if target.options["url"] else _document(target)
    if document is None or _is_writable(document.parent) or target.running():
        yield target
        return

    from centina_lab.core.store.asset_folders import assets_folder, copy_assets
    from centina_lab.core.store.file import peek_header
    from centina_lab.hosts.client import admin

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        root = real_path(Path(name))
        shutil.copyfile(document, root / document.name)
        header = peek_header(document)
        if header:
            copy_assets(assets_folder(document, header), root / header.assets)
        page = Path(args["url"])
        if page.is_absolute() and page.is_file():
            ignore = shutil.ignore_patterns(".*", "node_modules", "*.centina")
            shutil.copytree(page.parent, root / "page", ignore=ignore, copy_function=shutil.copyfile)
            args["url"] = str(root / "page" / page.name)
        copy = Target(str(root), document.name, None, None, True)
        try:
            yield copy
        finally:
            copy.client.close()
            if server := copy.running():
                admin.request(server, "POST", "stop")


def _document(target: Target) -> Path | None:
    """The design that is meant, if that can be told without a server. A check never creates one."""
    given = target.options["document"]
    if given:
        path = real_path(target.folder / Path(given).expanduser())
        if not path.is_file():
            raise CentinaError(f"There is no design {path}.", fix="Check --doc.")
        return path
    designs = sorted(target.folder.glob("*.centina"))
    if len(designs) != 1 and not target.running():
        raise CentinaError(f"{target.folder} has {len(designs) or 'no'} designs.", fix="Name one with --doc.")
    if len(designs) == 1 and not target.running():
        target.options["document"] = str(designs[0])
    return designs[0] if len(designs) == 1 else None


def _is_writable(folder: Path) -> bool:
    # The mode says what is meant even to the superuser, who is the usual user in CI.
    return os.access(folder, os.W_OK) and bool(folder.stat().st_mode & 0o222)
