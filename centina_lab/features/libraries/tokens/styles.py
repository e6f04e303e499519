"""Makes shared styles of typography and shadow tokens. They use the tokens' variables, and so follow modes."""

from __future__ import annotations

from itertools import zip_longest
from typing import Any

from pydantic import ValidationError

from centina_lab.core.markup.css_text import split
from centina_lab.core.model import variables
from centina_lab.core.model.document import Records
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.records import Record
from centina_lab.core.model.values import canonical_color
from centina_lab.core.model.variables import Modes, alias_in, css_name, variable_id
from centina_lab.core.variables import editing
from centina_lab.core.variables.style_editing import EffectValues, TextValues, write_style
from centina_lab.core.workspace.call import Call
from centina_lab.features.libraries.tokens.parsing import shadow_parts
from centina_lab.features.libraries.tokens.settings import TEXT_PARTS, Reading, StyleToken, some_of
from centina_lab.features.libraries.tokens.tree import MAX_DEPTH, Json

_CASES = {"upper": "uppercase", "lower": "lowercase", "title": "capitalize", "original": "none"}
_DECORATIONS = {"strikethrough": "line-through", "strike-through": "line-through"}
_NO_SHADOW = {"offsetX": "0", "offsetY": "0", "blur": "0", "spread": "0", "color": "#00000000"}
_SHADOW_KEYS = {"offsetX": "x", "offsetY": "y", "blur": "blur", "spread": "spread", "color": "color"}
_MAX_LAYERS = 100


def css_in(records: Records, variable: Record, modes: Modes) -> str:
    """Return a variable's value in some modes as text, from which it can be read again."""
    value = variables.value_in(records, variable, modes)
    if isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, str) else f"{value}{'' if variable.get('unitless') else 'px'}"


async def write_styles(call: Call, reading: Reading) -> int:
    """Write the styles that were read, once their variables exist, and count them."""
    failures = []
    for (kind, name), token in reading.styles.items():
        try:
            given = token.values
            if given is None:
                given = _text(call.draft, token) if kind == "text" else _effect(call, name)
            model = TextValues if kind == "text" else EffectValues
            values = model.model_validate({**given, "description": token.description})
            await write_style(call, kind, name, values, "path", replace=True)
        except ValidationError as error:
            failures.append(f"{name} ({error.errors()[0]['loc'][0]} is not valid)")
        except ToolError as error:
            failures.append(f"{name} ({error.problem.rstrip('.')})")
        except ValueError as error:
            failures.append(f"{name} ({error})")
    if failures:
        reading.warnings.append(f"These tokens did not become styles: {some_of(failures)}.")
    return len(reading.styles) - len(failures)


def _text(records: Records, token: StyleToken) -> Json:
    parts = {part: records.get(variable_id(name)) for part, name in token.parts.items()}
    if lost := [part for part in TEXT_PARTS if part in parts and parts[part] is None]:
        raise ValueError(f"its {lost[0]} was left out")
    values: Json = {part: f"var({css_name(token.parts[part])})" for part in TEXT_PARTS if part in parts}
    words = {part: str(variables.resolved(records, each, {})).lower() for part, each in parts.items() if each}
    if "fontStyle" in words:
        values["italic"] = words["fontStyle"] != "normal"
    if case := words.get("textCase") or words.get("textTransform"):
        values["transform"] = _CASES.get(case, case)
    if line := words.get("textDecoration"):
        values["decoration"] = _DECORATIONS.get(line, line)
    return values


def _effect(call: Call, name: str) -> Json:
    """Return the shadows in a variable. A part that changes with a mode gets a hidden variable."""
    variable = call.draft.get(variable_id(name))
    if variable is None:
        raise ValueError("it was left out")
    by_mode = {"": _layers(call.draft, variable, {})}
    home = None
    for collection in dict.fromkeys(each["collection"] for each in variables.variables_behind(call.draft, [name])):
        modes = call.draft[variables.collection_id(collection)]["modes"]
        layers = {mode: _layers(call.draft, variable, {collection: mode}) for mode in modes}
        if any(each != layers[modes[0]] for each in layers.values()):
            if home:
                raise ValueError("it changes with two collections")
            by_mode, home = layers, collection
    shadows = []
    hidden = {}
    # `inset` cannot be a variable, so a shadow that is inset in only some modes becomes two.
    split_up = (
        (inset, [each if each and each["inset"] == inset else None for each in versions])
        for versions in zip_longest(*by_mode.values())
        for inset in (False, True)
    )
    for number, (inset, versions) in enumerate((each for each in split_up if any(each[1])), 1):
        shadow: Json = {"inset": inset}
        for part, key in _SHADOW_KEYS.items():
            values = {mode: (each or _NO_SHADOW)[part] for mode, each in zip(by_mode, versions, strict=True)}
            shadow[key] = next(iter(values.values()))
            if len(set(values.values())) > 1:
                own = f"by-mode/{name}/{number}/{key}"
                kind = "color" if part == "color" else "number"
                settings = {"values": values, "type": kind, "hidden": True, "unitless": False}
                hidden[own] = editing.VariableSettings.model_validate(settings)
                shadow[key] = f"var({css_name(own)})"
        shadows.append(shadow)
    if hidden:
        editing.write_all(call, {home: hidden}, None, None)
    return {"shadows": shadows}


def _layers(records: Records, variable: Record, modes: Modes) -> list[dict[str, Any]]:
    def is_color(word: str) -> bool:
        used = records.get(variable_id(alias_in(word) or ""))
        return used["type"] == "color" if used else not word.startswith("calc(") and bool(canonical_color(word))

    layers = split(css_in(records, variable, modes), ",")
    for _ in range(MAX_DEPTH):
        used = [records.get(variable_id(alias_in(layer) or "")) for layer in layers]
        if not any(used) or len(layers) > _MAX_LAYERS:
            break
        texts = (css_in(records, each, modes) if each else layer for layer, each in zip(layers, used, strict=True))
        layers = split(", ".join(texts), ",")
    try:
        return [shadow_parts(layer, is_color) for layer in layers if layer != "none"]
    except ValueError:
        raise ValueError("its value is not a list of shadows with a colour each") from None
