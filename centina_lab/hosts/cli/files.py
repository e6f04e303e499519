"""The commands that bring files in and take them out. The files are on this machine, wherever the server is."""

from __future__ import annotations

import base64
import json
from itertools import takewhile
from pathlib import Path
from typing import Any

import click

from centina_lab.core.model.errors import CentinaError
from centina_lab.core.model.limits import MAX_REQUEST_BYTES
from centina_lab.core.store.disk import real_path
from centina_lab.hosts.cli.target import Target, check_out_path, command, printable, write_file
from centina_lab.hosts.client import catalog

_MARKUP = (".html", ".htm", ".xhtml", ".svg", ".svgz")
_COMPONENT_FRAMEWORKS = {".html": "html", ".jsx": "react", ".tsx": "react"}
_PICTURES = (".png", ".jpg", ".jpeg", ".webp")
_OUT = click.Path(path_type=Path)


def read_to_send(file: Path) -> bytes:
    """Read a file that the server cannot reach by its path."""
    if file.stat().st_size > MAX_REQUEST_BYTES:
        raise CentinaError(
            f"{file} is larger than {MAX_REQUEST_BYTES // 2**20} MiB, the most that can be sent to a server.",
            fix="Put it inside the server's root and run the command there.",
        )
    return file.read_bytes()


@command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--page", metavar="PAGE", help="The page to put it on.")
@click.option("--width", type=int, help="The window's width for a whole page. [default: 1280]")
@click.option("--height", type=int, help="The window's height. [default: 800]")
@click.option("--tailwind/--no-tailwind", default=None, help="Compile Tailwind classes. [default: if it uses them]")
@click.option("--tailwind-v3", is_flag=True, help="Compile them with Tailwind 3, though the page does not say so.")
def import_file(target: Target, file: Path, tailwind_v3: bool, **options: Any) -> None:
    """Bring in an HTML page or an SVG, or restore a zip from `centina pack`.

    A zip becomes a new document: the one that --doc names, else one called as it was.
    """
    file = real_path(file)
    if tailwind_v3 and options["tailwind"] is False:
        raise click.UsageError("Give only one of --tailwind-v3 and --no-tailwind.")
    if tailwind_v3:
        options["tailwind"] = "v3"
    elif options["tailwind"] is None:
        options["tailwind"] = "auto"
    if file.suffix.lower() == ".zip":
        to, target.options["document"] = target.options["document"], None
        inside = target.client.server.holds(file) and file.is_relative_to(target.folder)
        source = (
            {"path": str(file)}
            if inside
            else {"data": base64.b64encode(read_to_send(file)).decode(), "name": file.name}
        )
        result = target.result("unpack_document", to=to, **source)
    elif file.suffix.lower() not in _MARKUP:
        raise CentinaError(f"{file.name} cannot be imported.", fix=f"Give a {', '.join(_MARKUP)} or .zip file.")
    elif target.client.server.holds(file):  # By its path, so that the images and sheets beside it come too.
        result = target.result("write_html", path=str(file), **options)
    else:
        result = target.result("write_html", data=base64.b64encode(read_to_send(file)).decode(), **options)
    click.echo(printable(result))


@command()
@click.argument("nodes", metavar="[NODE]...", nargs=-1)
@click.option(
    "-o", "--out", type=_OUT, required=True, help="A .png, .jpg, .webp, .svg, .pdf or code file, or a folder."
)
@click.option(
    "--framework", type=click.Choice(["html", "react", "solid", "vue"]), help="[default: by the suffix, else html]"
)
@click.option("--styling", type=click.Choice(["css", "tailwind"]), help="For a folder of code. [default: css]")
@click.option("--typescript", is_flag=True, default=None, help="For a folder of code. A .tsx file is always typed.")
@click.option("--scale", type=float, help="Pixels per unit, for a picture.")
@click.option("--quality", type=click.IntRange(1, 100), help="For a .jpg or .webp. [default: 90]")
@click.option("--background", metavar="COLOR", help="What is behind a picture.")
@click.option(
    "--area",
    type=click.Choice(["box", "painted"]),
    help="For a picture: the node's box as it lies on the canvas, or the node alone with its shadows. [default: box]",
)
@click.option(
    "--paginate/--no-paginate",
    default=None,
    help="For a PDF: continue tall content on further pages. [default: as the frame is marked]",
)
@click.option("--paper", metavar="SIZE", help="The size of those pages, such as A4 or 'Letter landscape'.")
@click.option("--outline-text", is_flag=True, default=None, help="For an SVG: draw text as paths.")
@click.option("--mode", metavar="MODE", help="A variable mode to show, such as Dark.")
@click.option("--page", metavar="PAGE", help="With no NODE, export this page's frames.")
def export(target: Target, nodes: tuple[str, ...], out: Path, page: str | None, **options: Any) -> None:
    """Write nodes as pictures, PDF or code.

    A NODE is an id, a layer's name or a pasted reference; without one, the page's frames are meant. A PDF gets a
    page for each. Several pictures are numbered, or named where OUT has {name}. An .html, .jsx or .tsx file gets one
    node as a component. A folder gets one project, with a screen for each node.
    """
    options["typescript"] = options["typescript"] or None
    options["outlineText"] = options.pop("outline_text") or None
    _check_flags(out, options)
    check_out_path(out)
    ids = [find_node(target, each) for each in nodes] or frames(target, page)
    if out.suffix.lower() in _COMPONENT_FRAMEWORKS and not out.is_dir():
        _export_component(target, ids, out, options)
        return
    is_folder = not out.suffix or out.is_dir()
    if out.suffix.lower() in _PICTURES and not is_folder:
        options["area"] = options["area"] or "box"
    path = f"{out.as_posix()}/" if is_folder else out.as_posix()
    try:
        result = print_warnings(target.result("export", ids=ids, path=path, save=False, **options))
    except CentinaError as error:
        flagged = (each._replace(path=f"--{each.path}") if each.path in options else each for each in error.problems)
        raise CentinaError.of(flagged) from None
    for file in result["files"]:
        write_file(_local_path(file["path"], out), base64.b64decode(file["data"]), quiet=is_folder)
    if is_folder:
        click.echo(out)


def _check_flags(out: Path, options: dict[str, Any]) -> None:
    """End with a usage error on a flag that does not suit a built-in format. The server judges any other format."""
    suffix = "" if out.is_dir() else out.suffix.lower()
    if suffix in ("", ".pdf", ".zip", *_COMPONENT_FRAMEWORKS) and options["scale"] is not None:
        raise click.UsageError("--scale is for a PNG or another picture.")
    if suffix != ".svg" and options["outlineText"]:
        raise click.UsageError("--outline-text is for an SVG.")
    if suffix in (".pdf", *_PICTURES) and options["framework"]:
        raise click.UsageError("--framework is for code.")


def _local_path(text: str, out: Path) -> Path:
    """The file that a server named. A remote server must not be able to name one away from `out`."""
    fixed = takewhile(lambda part: "{name}" not in part, (out.parent if out.suffix and not out.is_dir() else out).parts)
    folder, path = Path(*fixed), Path(text)
    if not path.is_relative_to(folder) or ".." in path.relative_to(folder).parts or path.anchor != folder.anchor:
        raise CentinaError(f"The server sent a file outside {folder}: {text}.")
    return path


def _export_component(target: Target, ids: list[str], out: Path, options: dict[str, Any]) -> None:
    framework = options.pop("framework") or _COMPONENT_FRAMEWORKS[out.suffix.lower()]
    if framework == "vue":
        raise click.UsageError("--framework vue writes a project. Name a folder.")
    if out.suffix.lower() == ".tsx":
        options.pop("typescript")
    for name, value in options.items():
        if value is not None:
            raise click.UsageError(f"--{name} is not for a component.")
    if len(ids) > 1:
        raise CentinaError(f"A component is exported from one node, and there are {len(ids)}.", fix="Name one.")
    path = real_path(out)
    if not target.client.server.holds(path):
        raise CentinaError(f"{out} is outside the server's root.", fix="Export to a folder, which may be anywhere.")
    print_warnings(target.result("get_component", nodeId=ids[0], framework=framework, path=str(path), overwrite=True))
    click.echo(out)


def print_warnings(result: Any) -> Any:
    """Print a result's warnings, and return the result."""
    for warning in result.get("warnings", ()):
        click.echo(f"Warning: {catalog.as_text(warning)}", err=True)
    return result


def find_node(target: Target, text: str) -> str:
    """The id of the one layer with that name. Anything else is taken for an id, which the tool will check."""
    named = (
        [each["id"] for each in target.result("find_nodes", name=text)["nodes"] if each["name"] == text]
        if "#" not in text
        else []
    )
    if len(named) > 1:
        raise CentinaError(f"{len(named)} layers are called {text!r}.", fix=f"Give an id: {', '.join(named[:10])}.")
    return named[0] if named else text


def frames(target: Target, page: str | None) -> list[str]:
    """The ids of a page's visible top-level nodes."""
    ids: list[str] = []
    more: Any = {"page": page}
    while more:
        bounds = target.result("get_bounds", depth=0, **more)
        ids += [row[0] for row in bounds["rows"] if row[4] is not None]
        more = bounds.get("continueWith") and {"ids": bounds["continueWith"]}
    if not ids:
        raise CentinaError("The page is empty.", fix="Check --doc and --page.")
    return ids


@command()
@click.option("-o", "--out", type=_OUT, help="[default: the document's name, as .zip]")
def pack(target: Target, out: Path | None) -> None:
    """Make one zip of a design: the document, its assets and an index.html that stands alone.

    `centina import` restores it.
    """
    packed = print_warnings(target.result("pack_document", save=False))
    write_file(out or Path(Path(packed["name"]).name), base64.b64decode(packed["data"]))


@command()
@click.argument("query", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(1), default=20, show_default=True)
@click.option("--svg", is_flag=True, help="Print the markup of the icon with exactly this name.")
@click.option("--json", "as_json", is_flag=True, help="Print [{name, tags}].")
def icons(target: Target, query: tuple[str, ...], limit: int, svg: bool, as_json: bool) -> None:
    """Search the bundled Lucide icons."""
    from centina_lab.features.assets.icons import icon_svg, search_icons

    if svg:
        click.echo(icon_svg("-".join(query)))
        return
    found: list[Any] = search_icons(" ".join(query), limit)
    if as_json:
        click.echo(json.dumps(found, indent=2))
    elif not found:
        raise CentinaError(f"No icon matches {' '.join(query)!r}.", fix="Try a plainer word.")
    else:
        click.echo("\n".join(f"{icon['name']:<28}{', '.join(icon['tags'][:6])}" for icon in found))
