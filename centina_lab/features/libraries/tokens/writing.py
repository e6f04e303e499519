"""Writes variables and shared styles as design tokens, in the format of 2025.10.

What the format has no place for goes in our extension: modes, exact CSS, and variables of no type that it knows.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from centina_lab.core.markup.css_text import length
from centina_lab.core.model import variables
from centina_lab.core.model.document import Records
from centina_lab.core.model.records import Record
from centina_lab.core.model.shared_styles import shared_styles, style_name, style_values
from centina_lab.core.model.values import tidy
from centina_lab.core.model.variables import alias_in, css_name
from centina_lab.features.libraries.tokens import parsing
from centina_lab.features.libraries.tokens.settings import in_order, some_of
from centina_lab.features.libraries.tokens.styles import css_in
from centina_lab.features.libraries.tokens.tree import EXTENSION, MAX_DEPTH, Json

_USE = re.compile(r"var\(\s*(--[\w-]+)\s*,?\s*\)")
_GENERIC_FAMILY = re.compile(r"(^|,\s*)(ui-[a-z-]+|(sans-)?serif|monospace|cursive|system-ui)\s*(,|$)")
_NOT_A_FAMILY = re.compile(r"weight|style|size|feature|variant|stretch|smooth|transform|case")
_MAX_LENGTH = 20_000
_REM = 16


def to_tokens(records: Records) -> tuple[Json, list[str]]:
    """Return the document's variables and styles as a tree of tokens, and warnings."""
    return _Writer(records).tree()


def _path(name: str) -> tuple[str, ...]:
    parts = [re.sub(r"^\$|[.{}]", "-", part) for part in name.split("/")]
    return (*parts[: MAX_DEPTH - 2], *filter(None, ["-".join(parts[MAX_DEPTH - 2 :])]))


class _Writer:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._variables = {css_name(each["name"]): each for each in variables.variables(records)}
        self._styles = shared_styles(records)
        self._paths = self._free_paths()
        self._kinds: dict[str, str] = {}
        self._literals: dict[str, str] = {}

    def _free_paths(self) -> dict[str, tuple[str, ...]]:
        """Give each variable and style a path of its own, by its CSS name."""
        paths: dict[str, tuple[str, ...]] = {}
        taken = set[tuple[str, ...]]()
        for record in (*self._variables.values(), *self._styles):
            path = _path(style_name(record) if "sharedStyle" in record else record["name"])
            if path in taken:
                path = _path(record["name"])
            while path in taken:
                path = (*path[:-1], f"{path[-1]}-")
            taken.add(path)
            paths[css_name(record["name"])] = path
        groups = {path[:end] for path in taken for end in range(1, len(path))}
        # A token cannot have the name of a group, so it becomes that group's `$root`.
        return {name: (*path, "$root") if path in groups else path for name, path in paths.items()}

    def tree(self) -> tuple[Json, list[str]]:
        first = {name: css_in(self._records, each, {}) for name, each in self._variables.items()}
        values = {}
        for name in in_order({name: _USE.findall(text) for name, text in first.items()}):
            self._literals[name] = self._literal(first[name])
            for kind in self._possible_kinds(self._variables[name], first[name]):
                with suppress(ValueError):
                    values[name] = self._value(kind, first[name])
                    self._kinds[name] = kind
                    break
        tokens = {name: self._token(self._variables[name], values[name]) for name in self._variables if name in values}
        others = [self._entry(each) for name, each in self._variables.items() if name not in values]
        other_styles = []
        for style in self._styles:
            own = {"style": style["sharedStyle"], "name": style_name(style), "values": style_values(style)}
            about = {"$description": style["description"]} if style.get("description") else {}
            try:
                kind, value = self._of_style(style)
            except ValueError:
                other_styles.append(own | about)
                continue
            extensions = {EXTENSION: own | {"written": value}}
            tokens[css_name(style["name"])] = {"$type": kind, "$value": value, **about, "$extensions": extensions}
        root: Json = {}
        for name, token in tokens.items():
            *parents, leaf = self._paths[name]
            group = root
            for part in parents:
                group = group.setdefault(part, {})
            group[leaf] = token
        homes = [{"name": each["name"], "modes": each["modes"]} for each in variables.collections(self._records)]
        root["$extensions"] = {EXTENSION: {"collections": homes, "variables": others, "styles": other_styles}}
        names = [each["name"] for each in (*others, *other_styles)]
        warning = f"The format has no type for {some_of(names)}. They are in the file's $extensions, for Centina alone."
        return root, [warning] if names else []

    def _possible_kinds(self, variable: Record, text: str) -> Iterator[str]:
        """Yield the types that a variable may have, the most likely first."""
        if alias := alias_in(text):
            yield from filter(None, [self._kinds.get(alias)])
            return
        if variable.get("tokenType") in {*parsing.SIMPLE, *parsing.COMPOSITE}:
            yield variable["tokenType"]
        name = variable["name"].lower()
        if re.search(r"\bweight|font.?weight", name) and variable["type"] != "color":
            is_font = "font" in name or not re.search(r"stroke|border|line", name)
            yield from ["fontWeight"] if is_font and not re.fullmatch(r"\d{1,2}(\.\d+)?(px)?", text) else []
        if variable["type"] == "color":
            yield from ("color", "gradient")
        elif variable["type"] == "number":
            yield from ("number", "dimension", "duration")
        elif variable["type"] == "string":
            is_named = re.search(r"font|family|typeface", name) and not _NOT_A_FAMILY.search(name)
            yield from ["fontFamily"] if is_named or _GENERIC_FAMILY.search(text) else []
            yield from ["cubicBezier"] if "(" in text or re.search(r"eas|curve|timing", name) else []
            yield from parsing.COMPOSITE

    def _literal(self, text: str) -> str:
        literal = _USE.sub(lambda use: self._literals.get(use[1], use[0]), text)
        return literal if len(literal) <= _MAX_LENGTH else text

    def _value(self, kind: str, text: str) -> Any:
        """Convert CSS to a value of some type. A variable of that type becomes an alias, and any other its value."""
        alias = alias_in(text)
        if alias and self._kinds.get(alias) == kind:
            return f"{{{'.'.join(self._paths[alias])}}}"
        if kind in parsing.SIMPLE:
            return parsing.SIMPLE[kind](self._literal(text))
        if alias and self._literal(text).startswith("var("):
            raise ValueError(text)
        with suppress(ValueError):
            return parsing.COMPOSITE[kind](self._literal(text) if alias else text, self._value)
        return parsing.COMPOSITE[kind](self._literal(text), self._value)

    def _entry(self, variable: Record) -> Json:
        """Return all that is needed to make a variable again."""
        modes = variables.modes_of(self._records, variable)
        entry = {key: variable[key] for key in ("name", "collection", "type")}
        entry["css"] = {mode: css_in(self._records, variable, {variable["collection"]: mode}) for mode in modes}
        entry["unitless"] = bool(variable.get("unitless"))
        return entry | {key: variable[key] for key in ("hidden", "description") if variable.get(key)}

    def _token(self, variable: Record, value: Any) -> Json:
        kind = self._kinds[css_name(variable["name"])]
        own = self._entry(variable)
        own["modes"] = dict(own["css"])
        for mode, text in list(own["css"].items()):
            with suppress(ValueError):
                own["modes"][mode] = self._value(kind, text)
                if re.fullmatch(r"#\w+", text) or (alias_in(text) and isinstance(own["modes"][mode], str)):
                    del own["css"][mode]  # The value says the same.
        own["modes"][next(iter(own["modes"]))] = value
        if _path(own["name"]) == tuple(own["name"].split("/")):
            del own["name"]
        if not own["css"]:
            del own["css"]
        if variable["type"] != "number":
            del own["unitless"]
        about = {"$description": own.pop("description")} if "description" in own else {}
        return {"$type": kind, "$value": value, **about, "$extensions": {EXTENSION: own}}

    def _of_style(self, style: Record) -> tuple[str, Any]:
        values = style_values(style)
        if style["sharedStyle"] == "effect":
            return "shadow", self._value("shadow", ", ".join(map(_shadow_css, values.get("shadows", ()))))
        # The format needs all five parts, so those that the style inherits get the browser's own.
        size = length(values.get("fontSize", _REM))
        number, unit = parsing.quantity(self._literal(size), "px", "rem")
        pixels = number * (_REM if unit == "rem" else 1) or _REM
        line_height = values.get("lineHeight", "normal")
        return "typography", {
            "fontFamily": self._value("fontFamily", values.get("fontFamily", "sans-serif")),
            "fontSize": self._value("dimension", size),
            "fontWeight": self._value("fontWeight", str(values.get("fontWeight", 400))),
            "letterSpacing": self._relative("dimension", length(values.get("letterSpacing", 0)), pixels),
            "lineHeight": self._relative("number", str(line_height), pixels),
        }

    def _relative(self, kind: str, text: str, font_size: float) -> Any:
        """Convert a letter spacing or a line height, which may be in a unit that the format does not take there."""
        with suppress(ValueError):
            return self._value(kind, text)
        literal = self._literal(text).replace("normal", "1.2em" if kind == "number" else "0px")
        number, unit = parsing.quantity(literal, "px", "rem", "em", "%")
        pixels = number * {"px": 1, "rem": _REM, "em": font_size, "%": font_size / 100}[unit]
        return (
            tidy(round(pixels / font_size, 4)) if kind == "number" else {"value": tidy(round(pixels, 4)), "unit": "px"}
        )


def _shadow_css(shadow: Json) -> str:
    sizes = (length(shadow.get(each, 0)) for each in ("x", "y", "blur", "spread"))
    return " ".join([*(["inset"] if shadow.get("inset") else []), *sizes, shadow.get("color") or "#000000"])
