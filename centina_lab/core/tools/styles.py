"""Styles as tools take them: as typed fields, as a CSS object, or as CSS text.

CSS is lifted to typed fields as an import does it, so the inspector shows it. What no field can hold stays raw CSS.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import Annotated, Any, get_args

import orjson
import tinycss2
from pydantic import BeforeValidator, Field, ValidationError
from pydantic.alias_generators import to_camel

from centina_lab.core.editing.positioning import write_fields
from centina_lab.core.editing.styling import check_support, restyle
from centina_lab.core.markup.editing import check_declaration, field_for_css, is_free
from centina_lab.core.markup.lifting import Context, lift
from centina_lab.core.markup.mapping import is_shape
from centina_lab.core.model.css_objects import property_name, property_value
from centina_lab.core.model.records import Record, nested
from centina_lab.core.model.schema import GROUPS, FlexDirection, Style, Styling, TextTransform
from centina_lab.core.model.shared_styles import as_stored_css
from centina_lab.core.model.values import brief
from centina_lab.core.tools.validation import problems_of
from centina_lab.core.tools.vocabulary import Role
from centina_lab.core.workspace.call import Call

_RAW = "style.rawCss"
_TYPED_NAMES = frozenset(map(to_camel, Styling.model_fields))
_STYLE_NAMES = frozenset(map(to_camel, Style.model_fields))
_ALSO_CSS = {"transform": set(get_args(TextTransform)) - {"none"}, "direction": get_args(FlexDirection), "columns": ()}
"""The names of both a CSS property and an unrelated typed field, each with the values that only the field takes."""
_WHOLE_PROPERTY = {
    "layout.padding": "padding",
    "layout.margin": "margin",
    "layout.constraints": "inset",
    "style.radius": "border-radius",
    "style.border": "border",
}
"""The fields that hold several sides, each with the property that stands for all of them."""


def _parse_styles(value: Any) -> Any:
    """Check a `Styles` value. Its CSS gets dashed names and values as text, and its typed fields are validated."""
    if isinstance(value, str):
        return parse_declarations(value)
    if not isinstance(value, dict):
        return value
    typed = {name: each for name, each in value.items() if _is_typed(name, each)}
    style = {name: each for name, each in value.items() if _is_style_field(name, each)}
    css = {property_name(name): each for name, each in value.items() if name not in typed and name not in style}
    if style and isinstance(typed.get("style", {}), dict):
        typed["style"] = {**style, **typed.get("style", {})}
    try:
        typed = Styling.model_validate(typed).given()
    except ValidationError as error:
        raise ValueError(" ".join(map(str, problems_of(error, typed)))) from None
    return {**{name: property_value(name, each) for name, each in css.items()}, **typed}


Styles = Annotated[
    dict[str, Any], BeforeValidator(_parse_styles, json_schema_input_type=dict[str, Any] | str), Role.STYLES
]
"""CSS as an object or as text. The object may also hold typed fields, such as `textStyle`."""
CssArg = Annotated[Styles | None, Field(description='Any CSS, as in {"padding": "8px 16px", "fontSize": 14}.')]


def _is_typed(name: str, value: Any) -> bool:
    """Whether an entry is a group of typed fields. `flex` and `grid` are CSS properties too, and then not objects."""
    if name in ("flex", "grid"):
        return isinstance(value, dict)
    # As CSS, `textStyle` names a shared style.
    return name in _TYPED_NAMES and not (name == "textStyle" and value and isinstance(value, str))


def _is_style_field(name: str, value: Any) -> bool:
    """Whether an entry is one of the typed fields in `style`, such as `fills`, and not the CSS of the same name."""
    return name in _STYLE_NAMES and (field_for_css(name) is None or isinstance(value, dict))


def parse_declarations(text: str) -> dict[str, str]:
    """Read CSS text such as `color: red; gap: 4px`. Raises `ValueError` for anything else."""
    css = {}
    for item in tinycss2.parse_blocks_contents(text, skip_comments=True, skip_whitespace=True):
        if item.type != "declaration":
            raise ValueError(f"{brief(text)} is not CSS declarations. Write 'background: gold'.")
        name = item.name if item.name.startswith("--") else item.lower_name
        if _is_typed(name, ""):
            raise ValueError(f"{name!r} is not a CSS property.")
        css[name] = as_stored_css(name, tinycss2.serialize(item.value).strip())
    return css


def split_styles(styles: Mapping[str, Any]) -> tuple[dict[str, str | None], dict[str, Any]]:
    """The CSS and the typed fields of a `Styles` value."""
    typed = {name: value for name, value in styles.items() if _is_typed(name, value)}
    return {name: value for name, value in styles.items() if name not in typed}, typed


def move_css_out_of_style(sent: dict[str, Any]) -> dict[str, Any]:
    """Move the CSS that a caller wrote in `style` to `css`, and leave the typed fields there."""
    css_name = "styles" if "styles" in sent else "css"
    style, css = _as_object(sent.get("style")), _as_object(sent.get(css_name) or {})
    if not (isinstance(style, dict) and isinstance(css, dict)):
        return sent
    moved = {name: value for name, value in style.items() if _is_css(name, value)}
    if not moved:
        return sent
    kept = {name: value for name, value in style.items() if name not in moved}
    return {**sent, "style": kept, css_name: {**moved, **css}}


def _as_object(value: Any) -> Any:
    """The object that JSON or CSS text stands for. Anything else stays as it is, for validation to report."""
    if isinstance(value, str):
        with suppress(ValueError):
            return orjson.loads(value) if value.startswith("{") else parse_declarations(value)
    return value


def _is_css(name: str, value: Any) -> bool:
    """Whether an entry of `style` is meant as CSS, and is not a typed field that is misspelt or misplaced."""
    if name == "opacity":
        return isinstance(value, str) and value.endswith("%")
    if name in _STYLE_NAMES:
        return name == "border" and isinstance(value, str) and not value.startswith("{")
    if isinstance(value, dict | list | bool) or _is_typed(name, value):
        return False
    if name in _ALSO_CSS:
        return value not in _ALSO_CSS[name]
    if "-" in name or field_for_css(name):
        return True
    return not _typed_paths(name) and not get_close_matches(name[:80], _STYLE_NAMES, 1, 0.8)


def _typed_paths(name: str) -> list[str]:
    return [f"{group}.{name}" for group, model in GROUPS.items() if name in map(to_camel, model.model_fields)]


def styling_hint(name: str) -> str:
    """Say where an unknown name among typed fields belongs, if it is a CSS property or a field of another group."""
    field = None if name == "direction" else field_for_css(name)
    if field:
        return f"That is a CSS name: use {field}. "
    paths = _typed_paths(name)
    return f"Did you mean {' or '.join(paths)}? " if paths else ""


def lift_css(call: Call, id: str, css: Mapping[str, str]) -> Record:
    """The flat fields that CSS stands for on this node."""
    record = call.draft[id]
    # What `gap` and `left` mean depends on how the node is laid out, which the CSS need not repeat.
    present: dict[str, str] = {}
    if record.get("layout.mode") == "grid" and "display" not in css:
        present["display"] = "grid"
    if "position" not in css and is_free(call.scene, id):
        present["position"] = "absolute"
    elif "position" not in css and record.get("layout.position") in ("relative", "sticky"):
        present["position"] = record["layout.position"]
    context = Context(shape=is_shape(record), prestyled=True)
    if context.shape:
        present = {}
    implied = lift(tuple(present.items()), context)
    fields = lift((*present.items(), *css.items()), context)
    return {name: value for name, value in fields.items() if name not in implied}


async def apply_styles(call: Call, id: str, styles: Mapping[str, Any] | None, path: str) -> list[str]:
    """Apply the `Styles` argument at `path` to a node. Returns the raw declarations that had to go."""
    css, typed = split_styles(styles or {})
    dropped = await _apply_css(call, id, css, path) if css else []
    if typed:
        dropped += await restyle(call, id, typed, f"{path}.")
    return dropped


async def _apply_css(call: Call, id: str, css: Mapping[str, str | None], path: str) -> list[str]:
    problems = len(call.problems)
    values = {name: value for name, value in css.items() if value is not None}
    cleared = _cleared_fields(call, id, [name for name in css if name not in values], path)
    await _check_css(call, values, path)
    if len(call.problems) > problems:
        return []
    fields = lift_css(call, id, values)
    raw = {**cleared.pop(_RAW, {}), **fields.get(_RAW, {})}
    fields = {**cleared, **fields, _RAW: raw} if raw else {**cleared, **fields}
    # A typed write of `flex.gap` would switch the layout mode. In CSS only `display` does that.
    container = {name: fields.pop(name) for name in list(fields) if name.startswith(("flex.", "grid."))}
    if fields.get("layout.mode") == "grid":
        container.setdefault("grid.columns", call.draft[id].get("grid.columns"))
    with call.under(lambda field: path):
        dropped = await restyle(call, id, nested(fields))
    if container.get("grid.columns", "") is None:
        call.draft.update(id, {"grid.columns": container.pop("grid.columns")})
    return dropped + write_fields(call, id, container)


async def _check_css(call: Call, css: Mapping[str, str], path: str) -> None:
    allowed = []
    for name, value in css.items():
        problem = check_declaration(name, value)
        if problem:
            call.refuse(f"{path}.{name[:80]}", problem)
        else:
            allowed.append((f"{path}.{name}", name, value))
    await check_support(call, allowed)


def _cleared_fields(call: Call, id: str, names: list[str], path: str) -> Record:
    """The edits that remove some properties, whether typed fields or raw CSS hold them."""
    record = call.draft[id]
    fields: Record = {_RAW: dict.fromkeys(names)}
    for name in names:
        field = field_for_css(name)
        if field and record.get("layout.mode") == "grid":
            field = {"flex.align": "grid.alignItems"}.get(field, field.replace("flex.", "grid."))
        if field not in record:
            continue
        if _WHOLE_PROPERTY.get(field, name) == name:
            fields[field] = None
        elif name not in record.get(_RAW, {}):
            call.refuse(f"{path}.{name}", f"It is a part of {field}.", "Give it a value, or clear that part there.")
    return fields
