"""Reads what is particular to Figma: the reply of its REST API, and its additions to exported tokens."""

from __future__ import annotations

import re
from typing import Any

from centina_lab.core.model.document import Records
from centina_lab.core.model.records import Record
from centina_lab.core.model.variables import variable_id
from centina_lab.features.libraries.tokens.tree import EXTENSION, Json, Token, as_object

_TYPES = {"COLOR": "color", "FLOAT": "number", "STRING": "string", "BOOLEAN": "boolean"}
_SCOPES = {
    "OPACITY": "opacity",
    "FONT_WEIGHT": "fontWeight",
    "FONT_FAMILY": "fontFamily",
    "LINE_HEIGHT": "lineHeight",
}
_HELD_BY = {"color": "color", "dimension": "number", "string": "string", "fontFamily": "string", "boolean": "boolean"}
_UNITLESS_NAME = re.compile(r"weight|opacity|ratio|scale|z.?index|count|columns", re.IGNORECASE)


def _kind(kind: Any, scopes: Any, name: str) -> Any:
    """Figma has one type for all numbers. Where a variable may be used tells what it measures."""
    only = str(scopes[0]) if isinstance(scopes, list) and len(scopes) == 1 else ""
    if only in _SCOPES:
        return _SCOPES[only]
    return "dimension" if kind == "number" and not _UNITLESS_NAME.search(name) else kind


def _value(kind: Any, value: Any) -> Any:
    return f"{value}%" if kind == "opacity" and isinstance(value, int | float) else value


def _fits(variable: Record | None, kind: Any) -> bool:
    """Whether a variable can stand for a token. A bare number cannot, as 50 may be an opacity of a half."""
    return variable is not None and not variable.get("unitless") and variable.get("type") == _HELD_BY.get(str(kind))


def as_exported(token: Token, names: set[str], records: Records) -> Token:
    """Give a token that Figma exported its unit and its alias. `names` are those of all the tokens.

    Figma exports one collection at a time, so an alias may mean a variable that an earlier import made.
    """
    extensions = as_object(token.content.get("$extensions"))
    if "com.figma.variableId" not in extensions and "com.figma.scopes" not in extensions:
        return token
    kind = _kind(token.kind, extensions.get("com.figma.scopes"), token.name)
    value = _value(kind, token.content.get("$value"))
    if extensions.get("com.figma.type") == "boolean":
        kind, value = "boolean", value if isinstance(value, str) else bool(value)
    target = str(token.extension("com.figma.aliasData").get("targetVariableName", token.name))
    if target != token.name and (target in names or _fits(records.get(variable_id(target)), kind)):
        value = f"{{{target.replace('/', '.')}}}"
    return token._replace(kind=kind, content=token.content | {"$value": value})


def from_rest(content: Json) -> Json | None:
    """Turn the API's list of variables into tokens such as Centina writes, or return `None` if this is no such list."""
    meta = as_object(content.get("meta", content))
    collections, given = as_object(meta.get("variableCollections")), as_object(meta.get("variables"))
    if not collections:
        return None
    tree: Json = {}
    try:
        names = {id: str(each["name"]) for id, each in given.items()}
        taken = set[str]()
        for id, name in names.items():
            # Names are unique only within a collection.
            if name in taken:
                names[id] = f"{collections[given[id]['variableCollectionId']]['name']}/{name}"
            taken.add(name)
        for id, variable in given.items():
            collection = collections[variable["variableCollectionId"]]
            kind = _kind(_TYPES[variable["resolvedType"]], variable.get("scopes"), names[id])
            modes = {}
            for mode in sorted(collection["modes"], key=lambda each: each["modeId"] != collection.get("defaultModeId")):
                value = variable["valuesByMode"].get(mode["modeId"])
                alias = as_object(value).get("id")
                if value is not None:
                    modes[mode["name"]] = f"{{{names.get(alias, alias)}}}" if alias else _value(kind, value)
            own = {"collection": collection["name"], "modes": modes, "hidden": variable.get("hiddenFromPublishing")}
            token = {"$type": kind, "$value": next(iter(modes.values()), None), "$extensions": {EXTENSION: own}}
            tree[names[id]] = token | {"$description": variable.get("description")}
    except (KeyError, TypeError, AttributeError):
        raise ValueError("it looks like a list of Figma's variables, but one of them is not complete") from None
    return tree
