"""The commands that capture a running app, and that say which private addresses may be reached."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import click

from centina_lab.core.store.disk import real_path
from centina_lab.hosts.cli.target import Target, command, parse_json, printable

_Function = TypeVar("_Function", bound=Callable[..., None])
_PAGE_OPTIONS = (
    click.option("--width", type=int, help="The window's width. [default: 1280]"),
    click.option("--height", type=int, help="The window's height. [default: 800]"),
    click.option("--wait-for", metavar="QUERY", help="A selector or words that show the page is ready."),
    click.option("--selector", metavar="CSS", help="Take only this element."),
    click.option(
        "--step",
        "steps",
        metavar="ACTION:WHAT",
        multiple=True,
        help="Do this first, as in click:Menu, type:hello, press:Enter, scroll:600, or a step as JSON. Repeat it.",
    ),
    click.option("--color-scheme", type=click.Choice(["light", "dark"]), help="[default: light]"),
)


def page_options(function: _Function) -> _Function:
    """Give a command the options that say how a page is opened. `page_arguments` reads them."""
    for option in reversed(_PAGE_OPTIONS):
        option(function)
    return function


def page_arguments(address: str, options: dict[str, Any]) -> dict[str, Any]:
    """A tool's arguments for a page's address and the options of `page_options`."""
    return {
        # The server's idea of the current folder is its root when the command runs outside that.
        "url": str(real_path(Path(address))) if _is_file(address) else address,
        "width": options["width"],
        "height": options["height"],
        "waitFor": options["wait_for"],
        "selector": options["selector"],
        "steps": [step for text in options["steps"] for step in _steps(text)] or None,
        "colorScheme": options["color_scheme"],
    }


def _is_file(address: str) -> bool:
    return "://" not in address and address.lower().endswith((".html", ".htm")) and Path(address).is_file()


def _steps(text: str) -> Iterator[Any]:
    if text.lstrip().startswith(("{", "[")):
        parsed = parse_json(text, "--step")
        yield from parsed if isinstance(parsed, list) else [parsed]
        return
    action, colon, what = text.partition(":")
    if not colon:
        raise click.BadParameter(f"{text!r} is not ACTION:WHAT, as in click:Menu.", param_hint="--step")
    if action in ("scroll", "wait") and re.fullmatch(r"-?\d{1,9}", what):
        yield {"action": action, "y" if action == "scroll" else "ms": int(what)}
    else:
        yield {"action": action, "text": what}


@command()
@click.argument("address", metavar="URL")
@page_options
@click.option("--key", metavar="KEY", help="Capturing again with this key merges the app's changes with yours.")
@click.option("--page", metavar="PAGE", help="The page of the design to put it on.")
def capture(target: Target, address: str, key: str | None, page: str | None, **options: Any) -> None:
    """Bring a running page in as editable layers.

    URL may be a private address such as localhost:5173, or an .html file. Its scripts run.
    """
    click.echo(printable(target.result("capture_page", key=key, page=page, **page_arguments(address, options))))


@command()
@click.argument("addresses", metavar="[HOST:PORT]...", nargs=-1)
@click.option("--remove", is_flag=True, help="Take the consent back.")
def allow(target: Target, addresses: tuple[str, ...], remove: bool) -> None:
    """Let agents and the editor capture a private address.

    It prints what is allowed, so run it with no address for the list. Consent lasts until it is taken back.
    """
    if remove and not addresses:
        raise click.UsageError("Name the address to take back.")
    for address in addresses:
        target.result("revoke_address" if remove else "allow_address", address=address)
    allowed = target.result("list_allowed_addresses")
    lines = [*allowed["addresses"], *(f"{host} (by the allowed_hosts setting)" for host in allowed["bySetting"])]
    click.echo("\n".join(lines) or "No private address is allowed.")


@command()
def bookmarklet(target: Target) -> None:
    """Print the bookmarklet that copies a page from your own browser.

    Make a bookmark with this as its address. Click it on a page, copy, and paste on the canvas.
    """
    click.echo(target.result("get_bookmarklet", link=True)["link"])
