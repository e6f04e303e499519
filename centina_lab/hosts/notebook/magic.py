"""The `%%centina` cell magic."""

from __future__ import annotations

import argparse
import shlex
from typing import TYPE_CHECKING, Any, NoReturn

from IPython.core.error import UsageError

from centina_lab.core.model.errors import CentinaError

if TYPE_CHECKING:
    from centina_lab.hosts.notebook.canvas import Canvas
    from centina_lab.hosts.notebook.node import Node

_newest: list[Canvas] = []


class _Parser(argparse.ArgumentParser):
    """Parses the magic's line, and reports a mistake as IPython does."""

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. Write {self.usage}")


_parser = _Parser(
    add_help=False,
    usage="%%centina NAME [--canvas VARIABLE] [--into LAYER] [--page PAGE] [--width N] [--height N] [--tailwind] "
    "[--tailwind-v3] [--component] [--props VARIABLE] [--quiet]",
)
_parser.add_argument("name", nargs="+", metavar="NAME")
for _option in ("--canvas", "--into", "--page", "--props"):
    _parser.add_argument(_option)
for _option in ("--width", "--height"):
    _parser.add_argument(_option, type=int)
_parser.add_argument("--tailwind", action="store_true", default=None)
_parser.add_argument("--tailwind-v3", dest="tailwind", action="store_const", const="v3")
_parser.add_argument("--component", action="store_true")
_parser.add_argument("--quiet", action="store_true")


def register(shell: Any, canvas: Canvas | None = None) -> None:
    """Add the magic. `canvas` becomes the one that it writes to by default."""
    if canvas is not None:
        _newest[:] = [canvas]

    def centina(line: str, cell: str) -> Node | None:
        """Write this cell's HTML to the frame called NAME. Running it again updates the frame and keeps hand edits.

        %%centina NAME [--canvas VARIABLE] [--into LAYER] [--page PAGE] [--width N] [--height N]
            [--tailwind] [--tailwind-v3] [--component] [--props VARIABLE] [--quiet]

        --canvas    The variable that holds the canvas. Default: the one created last.
        --into      The layer to put the frame in. Default: the page.
        --page      The page's name. Default: the one that is open.
        --width     Treat the HTML as a whole web page, in a window this wide
        --height    and this high.
        --tailwind  Apply Tailwind's classes. With --tailwind-v3, those of version 3.
        --component Make the HTML a component, which other cells use as an x- tag.
        --props     The variable that holds the component's props, as define_component takes them.
        --quiet     Show no picture of the frame under the cell.
        """
        options = vars(_parser.parse_args(_words(line)))
        target = _canvas(shell, options.pop("canvas"))
        quiet = options.pop("quiet")
        name = " ".join(options.pop("name"))
        is_component, props = options.pop("component"), options.pop("props")
        try:
            if is_component or props:
                frame = _define(target, name, cell, _props(shell, props), options)
            else:
                frame = target._place(name, {"html": cell}, **options)
        except CentinaError as error:
            raise UsageError(str(error)) from None
        return None if quiet else frame

    shell.register_magic_function(centina, "cell")


def _props(shell: Any, variable: str | None) -> dict[str, Any]:
    props = shell.user_ns.get(variable) if variable else {}
    if not isinstance(props, dict):
        raise UsageError(f'{variable!r} is not a dict. Run {variable} = {{"tone": ["plain", "alert"]}} first.')
    return props


def _define(canvas: Canvas, name: str, html: str, props: dict[str, Any], options: dict[str, Any]) -> Node:
    given = {option: value for option, value in options.items() if value is not None}
    if unfit := given.keys() - {"page", "tailwind"}:
        _parser.error(f"A component takes no --{min(unfit)}")
    reply = canvas.call("define_component", name=name, html=html, props=props, **given)
    for warning in (*reply["warnings"], *(each["message"] for each in reply.get("conflicts", ()))):
        print(f"Warning: {warning}")
    return canvas.node(reply["id"])


def _words(line: str) -> list[str]:
    # Only double quotes group, so that a name such as Editor's pick needs no care.
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split = True
    lexer.quotes = '"'
    lexer.commenters = lexer.escape = ""
    try:
        return list(lexer)
    except ValueError as error:
        _parser.error(str(error))


def _canvas(shell: Any, variable: str | None) -> Canvas:
    from centina_lab.hosts.notebook.canvas import Canvas

    canvas = shell.user_ns.get(variable) if variable else next(iter(_newest), None)
    if not isinstance(canvas, Canvas):
        problem = f"{variable!r} is not a canvas" if variable else "There is no canvas yet"
        raise UsageError(f'{problem}. Run {variable or "canvas"} = Canvas("design.centina") first.')
    return canvas
