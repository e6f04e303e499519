"""Turns the colours and sizes that a design spells out into variables, and binds the design to them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from itertools import chain, count

from coloraide import Color
from typing_extensions import TypedDict

from centina_lab.core.model import variables
from centina_lab.core.model.document import Draft
from centina_lab.core.model.instances import is_derived
from centina_lab.core.model.shared_styles import is_style
from centina_lab.core.model.values import brief
from centina_lab.core.variables.editing import VariableSettings, type_of, typed, write
from centina_lab.core.variables.literals import Literal, literals_in, rewritten
from centina_lab.core.workspace.call import Call

_MIN_ACCENT_CHROMA = 0.07


class ExtractedVariable(TypedDict):
    """A variable that now stands for a value. `created` is false for one that existed."""

    name: str
    value: str | float
    uses: int
    created: bool


def extract(call: Call, top: str, names: Mapping[str, str], min_uses: int | None) -> list[ExtractedVariable]:
    """Replace the literals in a subtree by variables. `names` has the caller's names for some of them.

    A colour gets a variable for each role that it plays: in a dark mode, white paper and white text must differ.
    """
    draft = call.draft
    ids = editable_nodes(draft, top)
    _spell_out_text_color(call, [id for id in ids if draft.is_root(id) and "component" not in draft[id]])
    used = variables.variables_behind(draft, {name for id in ids for name in variables.names_in(draft[id])})
    ids += [variables.variable_id(each["name"]) for each in used if is_style(each) and "library" not in each]
    uses = Counter(chain.from_iterable(literals_in(draft[id]) for id in ids if "component" not in draft[id]))
    asked = _names_by_value(call, names, {each.value for each in uses})
    modes = variables.modes_at(draft, top)
    known = {
        variables.resolved(draft, each, modes): each["name"]
        for each in variables.variables(draft)
        if each["type"] == "color" and not each.get("hidden")
    }
    backgrounds = {each for id in ids if id == top or _is_frame(draft, id) for each in literals_in(draft[id])}
    chosen: dict[Literal, str] = {}
    for literal, times in uses.most_common():
        name = asked.get(literal.value) or known.get(literal.value)
        is_color = isinstance(literal.value, str)
        if name:
            chosen[literal] = name
        elif times >= (min_uses or (1 if is_color else 2)):
            chosen[literal] = _free_name(
                draft, literal, literal in backgrounds, [*chosen.values(), *asked.values()], modes
            )
    values = {name: literal.value for literal, name in chosen.items()}
    for name, value in values.items():
        old = draft.get(variables.variable_id(name))
        if old and variables.resolved(draft, old, modes) != value:
            call.refuse("names", f"{name!r} is a variable with another value.", "Choose another name.")
    call.check()
    new = {name: value for name, value in values.items() if variables.variable_id(name) not in draft}
    write(call, {name: VariableSettings(value=value, unitless=False) for name, value in new.items()})
    references = {literal: f"var({variables.css_name(name)})" for literal, name in chosen.items()}
    for id in ids:
        fields = {} if "component" in draft[id] else rewritten(draft[id], references.get)
        if fields:
            draft.update(id, fields)
    totals = Counter[str]()
    for literal, name in chosen.items():
        totals[name] += uses[literal]
    return [
        {"name": name, "value": value, "uses": totals[name], "created": name in new} for name, value in values.items()
    ]


def editable_nodes(draft: Draft, top: str) -> list[str]:
    """List the nodes of a subtree, without what is locked or inside an instance."""
    ids = []
    stack = [top]
    while stack:
        id = stack.pop()
        if draft[id].get("locked") or is_derived(id):
            continue
        if draft[id]["kind"] == "node":
            ids.append(id)
        stack += reversed(draft.children(id))
    return ids


def _is_frame(draft: Draft, id: str) -> bool:
    return draft[id]["kind"] == "node" and draft.is_root(id)


def _spell_out_text_color(call: Call, roots: list[str]) -> None:
    """Write down black where text has no colour. The browser's own black would stay black in a dark mode."""
    draft = call.draft
    for root in roots:
        record = draft[root]
        if "textStyle.color" in record or "viewport" in record or "color" in record.get("style.rawCss", ()):
            continue
        texts = (id for id in draft.subtree(root) if draft[id]["type"] == "text")
        if any(all("textStyle.color" not in draft[up] for up in draft.lineage(id)) for id in texts):
            draft.update(root, {"textStyle.color": "#000000"})


def _names_by_value(call: Call, names: Mapping[str, str], present: set[str | float]) -> dict[str | float, str]:
    """Check the caller's names. Each pair may be written either way round."""
    asked: dict[str | float, str] = {}
    for text, name in names.items():
        value = typed(type_of(text), text)
        if value not in present and type_of(name) != "string":
            value, name = typed(type_of(name), name), text
        if value not in present:
            call.refuse(f"names.{text[:80]}", f"The design has no literal {brief(text)}.", 'Write {"#1e1e2e": "bg"}.')
        elif name in asked.values():
            call.refuse(f"names.{text[:80]}", f"{name!r} is given for two values.", "Give each its own name.")
        asked[value] = name
    call.check()
    return asked


def _free_name(draft: Draft, literal: Literal, on_top: bool, taken: list[str], modes: variables.Modes) -> str:
    """Make up a name for a literal from its role. `on_top` says that a top-level node has it."""
    if not isinstance(literal.value, str):
        stem = f"{literal.role}/{literal.value:g}"
    elif literal.role != "fill":
        stem = f"color/{literal.role}"
    elif on_top:
        stem = "color/background"
    else:
        color = Color.match(literal.value, fullmatch=True)
        stem = f"color/{'accent' if color and color.color.get('oklch.c') >= _MIN_ACCENT_CHROMA else 'surface'}"

    def is_free(name: str) -> bool:
        old = draft.get(variables.variable_id(name))
        return name not in taken and (old is None or variables.resolved(draft, old, modes) == literal.value)

    return next(filter(is_free, (f"{stem}-{number}" if number > 1 else stem for number in count(1))))
