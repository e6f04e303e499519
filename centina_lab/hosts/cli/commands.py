"""Gathers the commands of `centina`."""

from __future__ import annotations

import click

from centina_lab._version import __version__
from centina_lab.hosts.cli import (
    apps,
    calling,
    comparing,
    decks,
    doctor,
    files,
    git,
    install,
    mail_merge,
    servers,
    shell,
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="centina")
def centina() -> None:
    """A design canvas made of real DOM, for people, notebook cells and MCP agents."""


for _module in (servers, calling, shell, files, mail_merge, decks, apps, comparing, install, doctor):
    for _command in vars(_module).values():
        if isinstance(_command, click.Command):
            centina.add_command(_command)
centina.add_command(git.git)
