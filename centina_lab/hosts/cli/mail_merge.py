"""The command that makes a file for each row of a CSV file."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from centina_lab.core.store.disk import real_path
from centina_lab.hosts.cli.files import find_node, print_warnings
from centina_lab.hosts.cli.target import Target, check_out_path, command
from centina_lab.hosts.client.uploads import uploaded


@command("export-rows")
@click.argument("nodes", metavar="NODE...", nargs=-1, required=True)
@click.argument("table", metavar="CSV", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("-o", "--out", required=True, metavar="PATTERN", help="out/{Name}.pdf, all.pdf or all.zip/{Name}.png.")
@click.option("--overwrite", is_flag=True, help="Replace files that exist.")
@click.option("--encoding", help="The CSV file's, such as cp1252. [default: UTF-8 or UTF-16]")
@click.option("--scale", type=float, help="Pixels per unit, for a picture.")
@click.option("--quality", type=click.IntRange(1, 100), help="For a .jpg or .webp. [default: 90]")
@click.option("--paginate/--no-paginate", default=None, help="For a PDF. [default: as the frame is marked]")
@click.option("--paper", metavar="SIZE", help="The size of a paginated PDF's pages, such as A4.")
@click.option("--mode", metavar="MODE", help="A variable mode to show, such as Dark.")
@click.option("--locale", metavar="CODE", help="A language to show.")
def export_rows(target: Target, nodes: tuple[str, ...], table: Path, out: str, **options: Any) -> None:
    """Make a file from a template for each row of a CSV file.

    Each column fills the layers and props of its name in NODE. A picture's path starts at the CSV file's folder. The
    files are written inside the server's root, all of them or none.
    """
    check_out_path(Path(out))
    ids = [find_node(target, each) for each in nodes]
    path = real_path(Path.cwd()).joinpath(out).as_posix() + ("/" if out.endswith("/") else "")
    folder = str(real_path(table).parent)
    with table.open("rb") as file, uploaded(target.client, "csv", table.name, file) as data:
        args = {"ids": ids, "path": path, "data": data, "name": table.name, "folder": folder, **options}
        result = print_warnings(target.result("export_sent_rows", **args))
    click.echo(result["path"])
