"""Gives a design the slide layouts and the variables of a theme."""

from __future__ import annotations

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

from centina_lab.core.components.names import loose
from centina_lab.core.components.values import mains_by_name
from centina_lab.core.model import variables
from centina_lab.core.model.messages import name_some
from centina_lab.core.model.records import DOCUMENT
from centina_lab.core.variables import editing
from centina_lab.features.component_markup.tools import DefineComponent, read_component
from centina_lab.features.component_markup.writing import write_main
from centina_lab.features.live.rerun import RerunConflict
from centina_lab.plugins import Call, MessageType, RecordField, Records, declare

Theme = Literal["studio", "paper", "night"]
DEFAULT_THEME: Theme = "studio"
THEME_FIELD = "slideTheme"
"""On the document, the theme that it has. On a page, the theme that its deck last asked for."""

_FOLDER = Path(__file__).with_name("themes")
_COLLECTION = "Slides"
_PAGE_NAME = "Slide layouts"
_COLUMNS = 3
_STEP = (1400, 840)
_SLIDE_CLASS = re.compile(r'class="slide (\w+)')

OWN_PARTS_KEPT = MessageType(
    "theme-keeps-own-parts",
    agent="The theme left {names} unchanged, since the design or a library has its own.",
    person="The theme left {names} unchanged, since the design or a library has its own.",
)

declare(RecordField(THEME_FIELD, str, kind="document"), RecordField(THEME_FIELD, str, kind="page"))


@cache
def read(name: str) -> str:
    """The text of one of the themes' files."""
    return (_FOLDER / name).read_text(encoding="utf-8")


@cache
def settings_of(name: str) -> dict[str, Any]:
    """The content of a theme's file, or of `layouts`."""
    return tomllib.loads(read(f"{name}.toml"))


def _key(name: str) -> str:
    return f"slide-layout-{name.lower()}"


def main_named(records: Records, name: str) -> str | None:
    """The main of a theme's component, such as `Title`, also after a rename. Else the design's own of that name."""
    by_key = (id for id in sorted(records.ids("component")) if records[id]["componentKey"] == _key(name))
    return next(by_key, None) or mains_by_name(records).get(loose(f"Slide/{name}"))


class Theming:
    """One change of theme. `warnings` and `conflicts` say what it left as it was."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self.warnings: list[str] = []
        self.conflicts: list[RerunConflict] = []

    async def apply(self, wanted: Theme | None) -> None:
        """Add what the design lacks. A theme other than the present one also replaces the variables and the layouts."""
        draft = self._call.draft
        present: str = draft[DOCUMENT].get(THEME_FIELD, "")
        theme = wanted or (present if present in get_args(Theme) else DEFAULT_THEME)
        replaces = theme != present
        kept = self._write_variables(theme, replaces) + await self._write_layouts(theme, replaces)
        if replaces:
            draft.update(DOCUMENT, {THEME_FIELD: theme})
        if replaces and kept:
            self.warnings.append(OWN_PARTS_KEPT(names=name_some(kept)))

    def _write_variables(self, theme: str, replaces: bool) -> list[str]:
        """Write the theme's variables, and name the design's own that stand in for some."""
        settings = {}
        kept = []
        for name, value in settings_of(theme)["variables"].items():
            variable = self._call.draft.get(variables.variable_id(name))
            if variable and (variable["collection"] != _COLLECTION or "library" in variable):
                kept.append(name)
            elif replaces or variable is None:
                settings[name] = editing.VariableSettings(value=value)
        if settings:
            editing.write(self._call, settings, _COLLECTION)
        return kept

    async def _write_layouts(self, theme: str, replaces: bool) -> list[str]:
        """Define the theme's components, and name the design's own that stand in for some."""
        draft = self._call.draft
        kept = []
        for index, component in enumerate(settings_of("layouts")["components"]):
            main = main_named(draft, component["name"])
            key = _key(component["name"])
            if main and (draft[main]["componentKey"] != key or "library" in draft[draft.page_of(main)]):
                kept.append(draft[main]["name"])
            elif replaces or main is None:
                await self._define(theme, component, main, index)
        return kept

    async def _define(self, theme: str, component: dict[str, Any], main: str | None, index: int) -> None:
        call = self._call
        name = call.draft[main]["name"] if main else f"Slide/{component['name']}"
        given = {"name": name, "html": _markup(theme, component["html"]), "props": component["props"]}
        imported = await read_component(call, DefineComponent.model_validate(given))
        page = call.draft.page_of(main) if main else self._page()
        outcome = write_main(call, imported, _key(component["name"]), main, page)
        self.conflicts += outcome.conflicts
        if main is None:
            row, column = divmod(index, _COLUMNS)
            position = {"layout.position": "absolute", "layout.x": column * _STEP[0], "layout.y": row * _STEP[1]}
            call.draft.update(outcome.roots[0], {**position, "componentDescription": component["description"]})

    def _page(self) -> str:
        draft = self._call.draft
        page = next((id for id in draft.pages() if draft[id]["name"] == _PAGE_NAME), None)
        if page is None:
            page = draft.add_page(_PAGE_NAME)
        return page


def _markup(theme: str, html: str) -> str:
    settings = settings_of(theme)
    sort = _SLIDE_CLASS.search(html)
    names = settings["ornaments"].get(sort[1], ()) if sort else ()
    ornaments = (f'<div class="ornament {name}" layer-name="Ornament {name}"></div>' for name in names)
    html = html.replace("<ornaments>", "".join(ornaments)).replace("<footer>", settings_of("layouts")["footer"])
    return f"<style>{read('layouts.css')}{settings['css']}</style>{html}"
