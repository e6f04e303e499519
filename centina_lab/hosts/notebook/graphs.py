"""Draws Graphviz graphs. Only a kernel does, since a graph's source can name files."""

from __future__ import annotations

import re
import sys
from typing import Any

import graphviz

from centina_lab.core.model.errors import ToolError
from centina_lab.features.charts.source import DEFAULT_FONT, Drawing, Look
from centina_lab.features.charts.svg_tree import KEY, NAME, ROLE, number, parsed, written
from centina_lab.features.charts.tidying import tidied

_INSTALL = {"darwin": "brew install graphviz", "win32": "winget install graphviz"}
_PIXELS_PER_POINT = 96 / 72
# Graphviz sizes boxes for Times, and most fonts are wider.
_WIDER_FONT = 'graph [fontname="DejaVu Sans"] node [fontname="DejaVu Sans"] edge [fontname="DejaVu Sans"] '
_OPENING = re.compile(r"^\s*(?:strict\s+)?(?:di)?graph\b[^{]*\{", re.IGNORECASE | re.MULTILINE)


def draw_graph(source: str, engine: str, look: Look) -> Drawing:
    """Draw a graph, with a layer for each node, edge and cluster."""
    if look["forceFont"]:
        source = _OPENING.sub(lambda opening: opening[0] + _WIDER_FONT, source, count=1)
    root = parsed(_laid_out(source, engine))
    for group in root.iter("g"):
        kind = group.get("class", "").partition(" ")[0]
        title = group.findtext("title", "").replace("->", " → ").replace("--", " – ")
        if kind in ("node", "edge", "cluster"):
            group.attrib |= {NAME: f"{kind.capitalize()}: {title}", KEY: f"{kind}:{title}"}
            # Words on a filled shape were made to be read on it.
            if kind == "node" and any(each.get("fill", "none") != "none" for each in group if each.tag != "text"):
                group.set(ROLE, "fixed")
        elif kind == "graph":
            for background in group.findall("polygon")[:1]:
                background.attrib |= {NAME: "Background", ROLE: "background"}
            for text in group.findall("text"):
                text.set(NAME, "Title")
    pictures = [each for each in root.iter("image") if not each.get("href", "").startswith("data:")]
    for picture in pictures:
        picture.tag = "desc"
    view: Any = tuple(map(float, root.attrib["viewBox"].split()[2:]))
    width, height = (round(number(root.get(side)) * _PIXELS_PER_POINT) for side in ("width", "height"))
    notes = ["The graph's pictures are files, and were left out. Add them on the canvas."] if pictures else []
    svg = tidied(written(root), view, DEFAULT_FONT)
    return {"svg": svg, "size": (width, height), "palette": {}, "baked": None, "notes": notes}


def _laid_out(source: str, engine: str) -> str:
    try:
        return str(graphviz.pipe_string(engine, "svg", source, encoding="utf-8", quiet=True))
    except graphviz.ExecutableNotFound:
        command = _INSTALL.get(sys.platform, "sudo apt install graphviz")
        problem = "Graphviz graphs need the program dot, which is not installed."
        raise ToolError(problem, fix=f"Run: {command} (or: conda install graphviz)") from None
    except graphviz.CalledProcessError as error:
        raise ToolError(f"Graphviz could not draw the graph: {str(error.stderr).strip()}") from None
