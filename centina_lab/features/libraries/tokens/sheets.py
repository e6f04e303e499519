"""Reads the custom properties of style sheets as variables."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from tinycss2.bytes import decode_stylesheet_bytes

from centina_lab.core.markup.themes import can_declare
from centina_lab.core.model.variables import css_name
from centina_lab.core.workspace.call import Call
from centina_lab.features.importer.declarations import Authored
from centina_lab.features.importer.losses import Losses
from centina_lab.features.importer.queries import MATCH_MARKUP, CssQuestions
from centina_lab.features.importer.sheets import Rule, Scope, Sheets
from centina_lab.features.importer.sources import Sources
from centina_lab.features.importer.themes import MAX_THEMES, Themes, read_themes
from centina_lab.features.libraries.tokens.settings import Found, Reading

_TAILWIND_THEME = re.compile(r"@theme\b[\w\s()-]{0,100}\{")
_TAILWIND_DARK = re.compile(r"@variant\s+dark\s*\{")
_TAILWIND_LAYER = re.compile(r"@(tailwind|plugin|config|source|custom-variant|custom-media)\b[^;{}]{0,500};")
_HSL_CHANNELS = re.compile(r"-?[\d.]+(deg)?,? [\d.]+%,? [\d.]+%( ?/ ?[\d.]+%?)?")
_MAX_NAMED = 3
_EMPTY = "var(--centina-empty,)"
"""Comes to nothing, as `--a: ;` does. A variable cannot be declared with no value at all."""


class _Sheet(NamedTuple):
    rules: list[Rule]
    imports: set[str]
    """The addresses of the sheets that it imports, directly or not. Their rules are among its own."""


async def read_sheets(call: Call, contents: Iterable[tuple[Path | None, bytes]]) -> Reading:
    """Read some sheets as one. Each comes with its file, if it has one."""
    losses = Losses()
    sheets = {unquote(file.as_uri()) if file else "": await _sheet(call, file, data, losses) for file, data in contents}
    # A sheet that another one imports holds only under that import's conditions, so it does not count by itself.
    imported = {
        other
        for address, sheet in sheets.items()
        for other in sheet.imports & sheets.keys()
        if address not in sheets[other].imports
    }
    rules = [rule for address, sheet in sheets.items() if address not in imported for rule in sheet.rules]
    conditions = sorted({each for scope, _ in rules for each in scope.supports})
    if conditions:
        question: CssQuestions = {"selectors": [], "conditions": conditions, "declarations": []}
        reply = await call.ask(MATCH_MARKUP, question)
        supported = {each for each, holds in zip(conditions, reply["conditions"], strict=True) if holds}
        rules = [rule for rule in rules if supported.issuperset(rule.scope.supports)]
    reading = _as_variables(await asyncio.to_thread(read_themes, rules))
    # Rules that are not about tokens are of no interest here, so their losses are not either.
    reading.warnings += [each for each in losses.warnings() if not each.startswith("Left out at-rules")]
    return reading


async def _sheet(call: Call, file: Path | None, data: bytes, losses: Losses) -> _Sheet:
    sources = Sources(call, file, losses)
    imports = set[str]()

    async def read(address: str) -> tuple[str, str] | None:
        imports.add(unquote(re.split("[?#]", address)[0]))
        found = await sources.sheet(address)
        return found and (_as_plain_css(found[0]), found[1])

    sheets = Sheets(read, losses)
    await sheets.add(_as_plain_css(decode_stylesheet_bytes(data)[0]), Scope(sources.base))
    initial = []
    for definition in (each for each in sheets.definitions if each.at == "property"):
        given = {name: value for name, value, _ in definition.blocks[0][1]}
        if given.get("inherits") == "true" and "initial-value" in given:
            initial.append(Authored(definition.name, given["initial-value"]))
    return _Sheet([Rule(Scope(layer=(-1,), selectors=(":root",)), initial), *sheets.rules], imports)


def _as_plain_css(text: str) -> str:
    """Write Tailwind's `@theme` as what it compiles to: properties of the root, which any other rule outranks."""
    return _TAILWIND_THEME.sub(":where(:root){", _TAILWIND_DARK.sub("&.dark{", _TAILWIND_LAYER.sub("", text)))


def _as_variables(themes: Themes) -> Reading:
    reading = Reading()
    has_modes = any(len(values) > 1 for collection, values in themes.properties.values() if collection is None)
    for name, (collection, given) in themes.properties.items():
        values = {mode: value or _EMPTY for mode, value in given.items()}
        if not all(map(can_declare, values.values())):
            reading.skipped[name] = "its value has an address or an escape, which a variable may not hold"
            continue
        is_constant = collection is None and len(values) == 1 and (has_modes or not themes.is_named)
        by_mode: dict[str | None, str] = {None if is_constant else mode: value for mode, value in values.items()}
        reading.found.append(Found(name, by_mode, collection))
    # Markup says `hsl(var(--ink))`, so the channels have to stay as they are. A fill needs the whole colour.
    for each in list(reading.found):
        color = f"color/{each.name[2:]}"
        if all(map(_HSL_CHANNELS.fullmatch, each.values.values())) and css_name(color) not in themes.properties:
            whole = {mode: f"hsl({channels})" for mode, channels in each.values.items()}
            reading.found.append(Found(color, whole, each.collection))
    if themes.local:
        some = ", ".join(f"{name} in {where[:60]}" for name, where in list(themes.local.items())[:_MAX_NAMED])
        reading.warnings.append(
            f"Left out {len(themes.local)} custom properties that belong to a component or a state, "
            f"and not to the page or a theme, such as {some}."
        )
    if themes.excess:
        reading.warnings.append(f"Left out {themes.excess} themes, as at most {MAX_THEMES} are read.")
    return reading
