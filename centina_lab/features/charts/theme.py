"""Chooses the design's font and colours for a chart."""

from __future__ import annotations

import re
from typing import Annotated, NamedTuple

from pydantic import Field

from centina_lab.core.markup.allowlist import allows_declaration
from centina_lab.core.markup.bundled_fonts import typed_stack
from centina_lab.core.markup.css_text import variables_in
from centina_lab.core.model.values import CssText, Number, brief, canonical_color, did_you_mean
from centina_lab.core.model.variables import css_name, reference_to, variable_id, variables
from centina_lab.features.charts.source import DEFAULT_FONT, digest_of
from centina_lab.plugins import Args, Records, ToolError

_NUMBERED = re.compile(r"-(?:chart|series)-?(?:colou?r-?)?(\d+)$")
_BRAND = ("primary", "brand", "accent", "secondary", "tertiary")
_TEXT = ("chart-text", "text", "foreground", "ink", "fg")
_BACKGROUND = ("chart-background", "surface", "background", "bg", "paper", "canvas")
_FONT = ("chart-font", "font-chart", "font-body", "body-font", "font-sans", "font-family", "font")


class ChartTheme(Args):
    """A chart's look. Each value is a variable's name or CSS. What is left out comes from the design."""

    font: CssText | None = None
    text: CssText | None = Field(None, description="The colour of text, axes and the grid.")
    background: CssText | None = None
    colors: Annotated[list[CssText], Field(max_length=100)] | None = Field(
        None, description="For the series, in order. Default: the variables chart-1, chart-2…, or the brand's."
    )
    scale: Annotated[Number, Field(ge=0.25, le=8)] | None = Field(
        None, description="Enlarges text and lines. Default: by the font size around the chart."
    )


class Paints(NamedTuple):
    """A theme as CSS. The font and the text's colour are `None` where the chart inherits them."""

    font: str | None
    text: str | None
    background: str
    backdrop: str
    """What shows behind the chart. A legend takes it, since it may lie over the marks."""
    colors: list[str]
    signature: str


def signature_of(theme: ChartTheme | None) -> str:
    """Return a word that tells one theme from another."""
    return digest_of(theme.model_dump_json())[:6] if theme else "plain"


def chosen_theme(theme: ChartTheme | bool) -> ChartTheme | None:
    """Read an argument that is a theme, or says whether to take the design's."""
    if isinstance(theme, ChartTheme):
        return theme
    return ChartTheme() if theme else None


def paints_of(records: Records, theme: ChartTheme, parent: str | None) -> Paints:
    """Complete a theme for a chart in `parent`. With no parent, it will lie in a frame that has a font and colours."""
    around = [records[id] for id in records.lineage(parent)] if parent else []
    colors = {css_name(each["name"]): reference_to(each) for each in variables(records) if each["type"] == "color"}
    others = {css_name(each["name"]): reference_to(each) for each in variables(records) if each["type"] != "color"}

    def unless_inherited(field: str, value: str | None) -> str | None:
        return value if around and not any(field in each for each in around) else None

    font = unless_inherited("textStyle.fontFamily", _named(others, _FONT))
    if len(around) == 1:
        font = font or DEFAULT_FONT  # On the canvas itself there is none to inherit.
    text = unless_inherited("textStyle.color", _named(colors, _TEXT))
    background = _named(colors, _BACKGROUND) if len(around) == 1 else None
    background = _color(records, theme.background, "background") if theme.background else background
    fills = (fill for each in around for fill in each.get("style.fills", ()) if isinstance(fill, dict))
    return Paints(
        _font(records, theme.font) if theme.font else font,
        _color(records, theme.text, "text") if theme.text else text,
        background or "none",
        background or next((fill["color"] for fill in fills if "color" in fill), "none"),
        _series(colors) if theme.colors is None else [_color(records, each, "colors") for each in theme.colors],
        signature_of(theme),
    )


def _named(references: dict[str, str], endings: tuple[str, ...]) -> str | None:
    """Return the variable that has one of these names, perhaps in a group such as `color/`."""
    names = (f"--{group}{ending}" for ending in endings for group in ("", "color-", "colors-", "colour-", "colours-"))
    folded = {name.lower(): reference for name, reference in references.items()}
    return next((folded[name] for name in names if name in folded), None)


def _series(colors: dict[str, str]) -> list[str]:
    numbered = {int(found[1]): each for name, each in colors.items() if (found := _NUMBERED.search(name.lower()))}
    if numbered:
        return [numbered[number] for number in sorted(numbered)]
    brand = (_named(colors, (name, f"brand-{name}", f"{name}-500")) for name in _BRAND)
    return [reference for reference in brand if reference]


def _variable(records: Records, value: str, argument: str) -> str | None:
    """Return the CSS for a value that names a variable or uses some."""
    if variable := records.get(variable_id(value)):
        return reference_to(variable)
    used = list(variables_in(value))
    for name in used:
        if variable_id(name) not in records:
            raise _unknown(records, f"There is no variable {name}.", value, argument)
    return value if used and allows_declaration("color", value) else None


def _color(records: Records, value: str, argument: str) -> str:
    color = _variable(records, value, argument) or canonical_color(value) or (value if value == "none" else None)
    if color is None:
        raise _unknown(records, f"{brief(value)} is neither a colour nor a variable.", value, argument)
    return color


def _font(records: Records, value: str) -> str:
    font = _variable(records, value, "font") or typed_stack(value)
    if not allows_declaration("font-family", font):
        raise ToolError(f"{brief(value)} is no font.", fix="Give a family's name, or a variable.", path="theme.font")
    return font


def _unknown(records: Records, problem: str, value: str, argument: str) -> ToolError:
    near = did_you_mean(value, [each["name"] for each in variables(records)])
    return ToolError(problem, fix=f"{near}Give a variable's name, or CSS such as #2759d8.", path=f"theme.{argument}")
