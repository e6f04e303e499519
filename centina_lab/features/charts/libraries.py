"""Finds the scripts of the chart libraries that are installed for this Python. No other script is ever run."""

from __future__ import annotations

import importlib.metadata
import importlib.util
from functools import cache
from pathlib import Path
from typing import NamedTuple

from centina_lab.core.extras import install_command
from centina_lab.core.model.errors import ToolError


class Library(NamedTuple):
    """A library that draws in a browser."""

    title: str
    package: str
    module: str
    files: tuple[str, ...] = ()
    """Its scripts, inside its module's folder."""
    matching_parts: int = 0
    """How many parts of its version must be those of the version that wrote a chart."""
    compiles_code: bool = False
    """Whether it needs `eval`. Only a library whose charts cannot hold code gets it."""


_BOKEH_FILES = tuple(f"server/static/js/bokeh{part}.min.js" for part in ("", "-widgets", "-tables"))
LIBRARIES = {
    "plotly": Library("Plotly", "plotly", "plotly", ("package_data/plotly.min.js",), 1, compiles_code=True),
    "vega": Library("Altair", "vl-convert-python", "vl_convert"),
    "bokeh": Library("Bokeh", "bokeh", "bokeh", _BOKEH_FILES, 2),
}


def can_draw(name: str, version: str) -> bool:
    """Say whether this Python has a library, in a version that reads the charts of `version`."""
    library = LIBRARIES.get(name)
    if library is None or importlib.util.find_spec(library.module) is None:
        return False
    installed = importlib.metadata.version(library.package)
    return installed.split(".")[: library.matching_parts] == version.split(".")[: library.matching_parts]


def scripts_of(name: str) -> list[str]:
    """Read a library's scripts, without importing it."""
    library = LIBRARIES[name]
    importlib.invalidate_caches()  # It may have been installed since the last refusal.
    found = importlib.util.find_spec(library.module)
    if found is None or found.origin is None:
        problem = f"{library.title} charts need {library.package}, which is not installed."
        raise ToolError(problem, fix=f"Run: {install_command(library.package)}")
    if not library.files:
        return [_vega_script()]
    return [(Path(found.origin).parent / file).read_text(encoding="utf-8") for file in library.files]


@cache
def _vega_script() -> str:
    import vl_convert

    return vl_convert.javascript_bundle()  # type: ignore[call-arg]
