"""The grid that shows every option of a main. Edits to the instances in it go to the main's options."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

from centina_lab.core.model import options
from centina_lab.core.model.document import Draft
from centina_lab.core.model.instances import own_layers, stored_form, stored_members
from centina_lab.core.model.order import key_at
from centina_lab.core.model.props import Prop, bindings_of, choices_of, props_of
from centina_lab.core.model.records import PROPS, Record, new_id, patched
from centina_lab.core.workspace.call import Call
from centina_lab.core.workspace.hooks import before_commit

_MAX_CROSSED = 32
"""How many cells of a grid cross its first props with each other."""
_NODES_IN_A_CELL = 3
_UNSEEN_ATTRIBUTE = re.compile(r"attrs\.(aria-.*|autocomplete|inputmode|method|name|rel|required|role|target|title)")
_LABEL = {
    "type": "text",
    "attrs.translate": "no",
    "textStyle.fontFamily": "Inter, sans-serif",
    "textStyle.fontSize": 12,
}
_INK = "#6b7280"
_FRAME = {
    "kind": "node",
    "type": "box",
    "layout.mode": "grid",
    "layout.padding": 32,
    "grid.gap": 32,
    "style.radius": 8,
    "style.fills": [{"type": "solid", "color": "#ffffff"}],
    "style.border": {"width": 1, "style": "dashed", "color": "#8b5cf6"},
}
_CELL = {"type": "box", "layout.mode": "flex", "flex.direction": "column", "flex.align": "start", "flex.gap": 8}


def grid_of(draft: Draft, main: str) -> str | None:
    """The frame that shows a main's options, if it has one."""
    marked = (id for id in draft.ids("option grid") if draft[id]["optionGrid"] == main)
    return next((id for id in marked if "optionGrid" not in draft[draft.parent(id)]), None)


def add_grid(draft: Draft, main: str) -> str:
    """Add a main's grid to its page, with no position yet."""
    id = new_id()
    place = draft.places(draft.page_of(main), None)[0]
    draft.put(id, {**_FRAME, "name": f"{draft[main]['name']} options", "optionGrid": main, "place": place})
    fill_grid(draft, id)
    return id


def fill_grid(draft: Draft, grid: str) -> None:
    """Give a grid one cell for each combination. A cell that is there already stays, and so does all else in it."""
    main = draft[grid]["optionGrid"]
    varied = [prop for prop in props_of(draft[main]) if choices_of(prop) and not _is_unseen(draft, main, prop["name"])]
    cells = {draft[id]["name"]: id for id in draft.children(grid) if "optionGrid" in draft[id]}
    for index, values in enumerate(_samples(draft, main, varied)):
        label = _label(varied, values)
        cell = cells.pop(label, None) or _add_cell(draft, grid, label)
        draft.update(cell, {"place": [grid, key_at(index)]})
        for sample in (id for id in draft.children(cell) if draft[id].get("component") == main):
            draft.update(sample, {PROPS + name: value for name, value in values.items()})
    for cell in cells.values():
        if len(stored_members(draft, cell)) > _NODES_IN_A_CELL:
            draft.update(cell, {"optionGrid": None})  # Someone has put layers into it.
        else:
            draft.delete(cell)
    columns = min(len(choices_of(varied[0])), 8) if varied else 1
    draft.update(grid, {"grid.columns": f"repeat({columns}, auto)"})


def _is_unseen(draft: Draft, main: str, name: str) -> bool:
    """Whether a prop only sets what does not show. One that does nothing yet has cells, in which to give it a look."""
    layers = [stored_form(draft[id]) for id in own_layers(draft, main)]
    declared = props_of(draft[main])
    if any(prop["name"] == name for layer in layers for prop in options.varied_by(layer, declared)):
        return False
    variants = (
        each for layer in layers for field, held in layer.items() if _holds_states(field, held) for each in held
    )
    states = " ".join(each.get("on") or "" for each in variants)

    def shows(layer: Record, field: str) -> bool:
        if field.startswith(PROPS) and layer.get("component", "") in draft:
            return not _is_unseen(draft, layer["component"], field.removeprefix(PROPS))
        is_unseen = _UNSEEN_ATTRIBUTE.fullmatch(field) or (field, layer.get("tag")) == ("attrs.type", "button")
        return not is_unseen or field.removeprefix("attrs.") in states

    bound = [(layer, field) for layer in layers for field, each in bindings_of(layer).items() if each.prop == name]
    return bool(bound) and not any(shows(*each) for each in bound)


def _holds_states(field: str, value: Any) -> bool:
    return field.rpartition(":")[2] == "variants" and isinstance(value, list)


def _label(varied: list[Prop], values: Mapping[str, Any]) -> str:
    """Name a combination by what is not a default in it."""
    chosen = (prop["name"] for prop in varied if values[prop["name"]] != choices_of(prop)[0])
    words = (name if values[name] is True else f"{name}: {options.option_name(values[name])}" for name in chosen)
    return ", ".join(words) or "Default"


def _samples(draft: Draft, main: str, varied: list[Prop]) -> Iterator[dict[str, Any]]:
    """Every combination of the first props, then each further option, then the combinations that have differences."""
    crossed = list(varied)
    while len(crossed) > 1 and options.count_combinations(crossed) > _MAX_CROSSED:
        crossed.pop()
    defaults = {prop["name"]: choices_of(prop)[0] for prop in varied}
    backwards = crossed[::-1]  # The first prop runs across the grid.
    names = [prop["name"] for prop in backwards]
    samples = [dict(zip(names, chosen, strict=True)) for chosen in product(*map(choices_of, backwards))]
    by_clause = {(prop["name"], options.option_name(each)): each for prop in varied for each in choices_of(prop)}
    held = {each for id in own_layers(draft, main) for each in options.differences_of(draft[id])}
    conditions = [*((clause,) for clause in by_clause), *sorted(each for each in held if by_clause.keys() >= set(each))]
    samples += ({clause[0]: by_clause[clause] for clause in condition} for condition in conditions)
    yield from {tuple((defaults | each).values()): defaults | each for each in samples}.values()


def _add_cell(draft: Draft, grid: str, label: str) -> str:
    main = draft[grid]["optionGrid"]
    cell = new_id()
    caption = {**_LABEL, "name": label, "text": label, "textStyle.color": _INK}
    sample: Record = {"type": "instance", "name": draft[main]["name"], "component": main, "layout.position": "relative"}
    draft.put(cell, {"kind": "node", **_CELL, "name": label, "optionGrid": main, "place": [grid, key_at(0)]})
    for index, record in enumerate((caption, sample)):
        draft.put(new_id(), patched(record, {"kind": "node", "place": [cell, key_at(index)]}))
    return cell


@before_commit
async def _follow_props(call: Call) -> None:
    """Keep each grid in step with its main's options. An undo or a merge brings the grid's own changes along."""
    draft = call.draft
    if draft.has_merged:
        return
    for main in {draft[id]["optionGrid"] for id in draft.ids("option grid")} & draft.changed.keys():
        sides = [props_of(records.get(main) or {}) for records in (draft.base, draft)]
        before, after = ([(prop["name"], choices_of(prop)) for prop in side if choices_of(prop)] for side in sides)
        grid = grid_of(draft, main)
        if grid and before != after and not draft.lock_on(grid):
            fill_grid(draft, grid)
