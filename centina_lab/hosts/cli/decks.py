"""The command that makes a deck."""

from __future__ import annotations

import base64
from pathlib import Path
from typing import Any

import click

from centina_lab.core.store.disk import real_path
from centina_lab.hosts.cli.files import read_to_send
from centina_lab.hosts.cli.target import Target, command, printable


@command("deck")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--theme", type=click.Choice(["studio", "paper", "night"]), help="[default: the design's, or studio]")
@click.option("--name", help="Of the deck's page. [default: the file's]")
@click.option("--code", is_flag=True, help="Also show the cells' code.")
def deck(target: Target, file: Path, **options: Any) -> None:
    """Make slides from a notebook's Markdown and saved outputs, or from a Markdown file.

    Running it again updates them. `centina export --page NAME -o talk.pptx` writes them to a file.
    """
    file = real_path(file)
    data = None if target.client.server.holds(file) else base64.b64encode(read_to_send(file)).decode()
    click.echo(printable(target.result("make_deck", path=str(file), data=data, **options)))
