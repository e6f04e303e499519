"""Counts the variables, styles, components, fonts, colours and sizes that a design uses."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NotRequired, TypeVar

from typing_extensions import TypedDict

from centina_lab.core.components.mains import ComponentRow, describe_mains
from centina_lab.core.model import variables
from centina_lab.core.model.document import Records
from centina_lab.core.model.records import Record
from centina_lab.core.model.shared_styles import shared_styles, with_style_values
from centina_lab.core.variables.describing import CollectionRow, describe_collection
from centina_lab.core.variables.literals import literals_in
from centina_lab.core.variables.style_describing import StyleUse, count_uses, style_uses

_MAX_VARIABLES = 120
_MAX_COMPONENTS = 50
_MAX_STYLES = 40
_MAX_OTHER_ROWS = 24
_Row = TypeVar("_Row")


class VariableUse(TypedDict):
    """A variable, and how many nodes use it."""

    name: str
    css: str
    value: variables.Value
    uses: int


class FontUse(TypedDict):
    """A font family, and how many nodes name it."""

    family: str
    uses: int


class ValueUse(TypedDict):
    """A colour or a size, and how often it is spelt out."""

    value: str | float
    uses: int


class DesignContext(TypedDict):
    """What a design is made of, most used first. `more` counts the rows that were left out of each list."""

    nodes: int
    collections: list[CollectionRow]
    variables: list[VariableUse]
    textStyles: NotRequired[list[StyleUse]]
    effectStyles: NotRequired[list[StyleUse]]
    components: list[ComponentRow]
    fonts: list[FontUse]
    colors: list[ValueUse]
    fontSizes: list[ValueUse]
    spacing: list[ValueUse]
    radii: list[ValueUse]
    more: NotRequired[dict[str, int]]


def summarise(records: Records, tops: Sequence[str], node: str | None) -> DesignContext:
    """Count what some subtrees use. Values are given in the modes that hold at `node`."""
    nodes = [records[id] for top in tops for id in records.subtree(top) if records[id]["kind"] == "node"]
    modes = variables.modes_at(records, node)
    literals = _literal_uses(nodes)
    uses = count_uses([*nodes, *shared_styles(records)])
    more: dict[str, int] = {}

    def first(name: str, rows: list[_Row], limit: int = _MAX_OTHER_ROWS) -> list[_Row]:
        if len(rows) > limit:
            more[name] = len(rows) - limit
        return rows[:limit]

    collections = [describe_collection(each, modes) for each in variables.collections(records)]
    context: DesignContext = {
        "nodes": len(nodes),
        "collections": first("collections", collections),
        "variables": first("variables", _variable_uses(records, uses, modes), _MAX_VARIABLES),
        "components": first("components", _component_uses(records, nodes), _MAX_COMPONENTS),
        "fonts": first("fonts", _font_uses([with_style_values(records, each) for each in nodes])),
        "colors": first("colors", literals["color"]),
        "fontSizes": first("fontSizes", literals["font-size"]),
        "spacing": first("spacing", literals["space"]),
        "radii": first("radii", literals["radius"]),
    }
    if text_styles := style_uses(records, "text", uses):
        context["textStyles"] = first("textStyles", text_styles, _MAX_STYLES)
    if effect_styles := style_uses(records, "effect", uses):
        context["effectStyles"] = first("effectStyles", effect_styles, _MAX_STYLES)
    if more:
        context["more"] = more
    return context


def _variable_uses(records: Records, counts: Counter[str], modes: variables.Modes) -> list[VariableUse]:
    rows: list[VariableUse] = []
    for variable in variables.variables(records):
        uses = counts[variables.css_name(variable["name"])]
        if uses or not variable.get("hidden"):
            value = variables.resolved(records, variable, modes)
            rows.append(
                {"name": variable["name"], "css": variables.reference_to(variable), "value": value, "uses": uses}
            )
    return sorted(rows, key=lambda row: -row["uses"])


def _component_uses(records: Records, nodes: list[Record]) -> list[ComponentRow]:
    counts = Counter(node["component"] for node in nodes if "component" in node)
    rows: list[ComponentRow] = [{**row, "instances": counts[row["id"]]} for row in describe_mains(records)]
    return sorted(rows, key=lambda row: -row["instances"])


def _font_uses(nodes: list[Record]) -> list[FontUse]:
    counts = Counter(node["textStyle.fontFamily"] for node in nodes if "textStyle.fontFamily" in node)
    return [{"family": family, "uses": uses} for family, uses in counts.most_common()]


def _literal_uses(nodes: list[Record]) -> defaultdict[str, list[ValueUse]]:
    """Count the sizes by their role, and all colours under `color`."""
    counts: Counter[tuple[str, str | float]] = Counter()
    for node in nodes:
        for role, value in literals_in(node):
            counts["color" if isinstance(value, str) else role, value] += 1
    rows: defaultdict[str, list[ValueUse]] = defaultdict(list)
    for (role, value), uses in counts.most_common():
        rows[role].append({"value": value, "uses": uses})
    return rows
