"""Moves styles into utilities. What utilities cannot say, or would apply in another order, goes in a style sheet."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby

from centina_lab.core.markup.conditions import split_pseudo_element
from centina_lab.core.markup.css_text import Declaration
from centina_lab.core.markup.longhands import overlaps
from centina_lab.core.model.schema import SIDES
from centina_lab.features.exporter import styles
from centina_lab.features.exporter.code import classes, names
from centina_lab.features.exporter.code.model import Choose, Condition, Lookup, Node, Style, Unit, Value
from centina_lab.features.exporter.code.tailwind.theme import Theme, pixels
from centina_lab.features.exporter.code.tailwind.utilities import is_writable, joined_sides, rank, utility
from centina_lab.features.exporter.code.tailwind.variants import variant_of, wins_over


@dataclass
class _Entry:
    """One declaration of a node, with all that it depends on."""

    condition: Condition
    on: str
    when: str
    name: str
    value: str
    in_sheet: bool = False

    @property
    def part(self) -> str:
        return split_pseudo_element(self.on)[1]


def add_variables(unit: Unit, theme: Theme) -> None:
    """Add the variables that a unit uses to the theme. They come first, since they may hide a step of a scale."""
    for entry in (each for node in unit.root.walk() for each in _entries(node)):
        if "var(" in entry.value and is_writable(entry.name, entry.value):
            utility(entry.name, entry.value, theme)


def write_utilities(unit: Unit, theme: Theme, class_names: classes.ClassNames, *, is_horizontal: bool) -> None:
    """Move a unit's styles into classes."""
    layered: list[str] = []
    known: dict[str, str] = {}
    sorted_out: dict[str, tuple[list[Value], list[_Entry]]] = {}
    for node, owner in classes.with_owners(unit):
        look = repr((node.style, node.options, not node.tag, bool(node.classes)))
        if look not in sorted_out or node.options:
            entries = _entries(node)
            _choose_for_sheet(entries, is_override=not node.tag)
            written = _classes(unit, node, [each for each in entries if not each.in_sheet], theme, is_horizontal)
            sorted_out[look] = written, [each for each in entries if each.in_sheet]
        own = list(sorted_out[look][0])
        _keep_for_sheet(node, sorted_out[look][1])
        is_marker = node is unit.root and bool(unit.page)
        if node.style or node.options or is_marker:
            key = repr((node.style, node.options, not node.tag, is_marker))
            if key not in known:
                known[key] = class_names.of_node(unit, node, owner)
                # Utilities win over a layer, and an override must win over the utilities of its component.
                (layered if node.tag else unit.rules).extend(classes.rules_for(unit, node, known[key]))
            classes.mark_options(unit, node, node)
            own.insert(0, known[key])
        node.classes = [*node.text_styles, *own, *node.classes]
        node.style, node.options = Style(), []
    if layered:
        unit.rules.insert(0, styles.nested("@layer components", layered))
    classes.write_page(unit, class_names)
    classes.mark_unused_props(unit)


def _entries(node: Node) -> list[_Entry]:
    return [
        _Entry(condition, on, when, name, value)
        for condition, style in [((), node.style), *node.options]
        for on, when, css in style.blocks()
        for name, value in css
    ]


def _choose_for_sheet(entries: list[_Entry], is_override: bool) -> None:
    """Mark what cannot be a utility. Since utilities win over the sheet, all that it overrides goes there too."""
    # The variants for these give the pseudo-element a content, where the design may give it none.
    always_there = {each.on for each in entries if each.name == "content" and not each.when and not each.condition}
    for at in reversed(range(len(entries))):
        entry = entries[at]
        is_unsure = entry.part.endswith(("before", "after")) and entry.part not in always_there
        later = (each for each in entries[at + 1 :] if overlaps(each.name, entry.name) and each.part == entry.part)
        entry.in_sheet = (
            is_unsure
            or not is_writable(entry.name, entry.value)
            or variant_of(entry.on, entry.when) is None
            or any(each.in_sheet or not _overrides(each, entry) for each in later)
        )
    parts = {each.part for each in entries if each.in_sheet}
    for entry in entries:
        entry.in_sheet |= entry.part in parts and (is_override or bool(entry.part))


def _overrides(later: _Entry, earlier: _Entry) -> bool:
    """Return whether the later of two declarations wins as a utility too."""
    first, second = variant_of(earlier.on, earlier.when), variant_of(later.on, later.when)
    if first is None or second is None:
        return False
    if first == second:
        # Of two classes for one property, `cn` keeps the later.
        return later.name == earlier.name and later.condition != earlier.condition
    return wins_over(second, first) or (later.condition != earlier.condition and wins_over(first, second))


def _keep_for_sheet(node: Node, entries: list[_Entry]) -> None:
    found: dict[Condition, Style] = {(): Style()}
    for (condition, on, when), group in groupby(entries, lambda each: (each.condition, each.on, each.when)):
        style = found.setdefault(condition, Style())
        css = [(each.name, each.value) for each in group]
        if on or when:
            style.variants.append((on, when, css))
        else:
            style.css += css
    node.style = found.pop(())
    node.options = list(found.items())


def _classes(unit: Unit, node: Node, entries: list[_Entry], theme: Theme, is_horizontal: bool) -> list[Value]:
    """Return a node's own classes, then a lookup for each choice, then the classes of switches and combinations."""
    _move_to_default_options(unit, entries)
    _paint_all_borders(entries, may_get_more=not node.tag or bool(node.classes))
    groups: dict[Condition, list[_Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.condition, []).append(entry)
    written = {condition: _written(group, theme, is_horizontal) for condition, group in groups.items()}
    found: list[Value] = [written.pop(())] if () in written else []
    for prop in unit.props:
        table = {option: written.pop(((prop.name, option),), "") for option in prop.options}
        filled = {option: text for option, text in table.items() if text}
        if len(filled) > 1:
            owner = "" if node is unit.root else names.label_of(node)
            name = names.variable_name(f"{owner} {prop.name} classes")
            name = names.unused(name, {*unit.tables, *(each.name for each in unit.props)})
            unit.tables[name] = table
            found.append(Lookup(name, prop.name))
            continue
        switched: dict[str | bool, str] = {on: written.pop(((prop.name, on),), "") for on in (True, False)}
        cases = [(((prop.name, option),), text) for option, text in (*switched.items(), *filled.items()) if text]
        found += [Choose((case,), None) for case in cases]
    return [*found, *(Choose((case,), None) for case in written.items())]


def _move_to_default_options(unit: Unit, entries: list[_Entry]) -> None:
    """Let the first option of a choice own what all its other options change."""
    conditions: dict[tuple[str, str, str], set[Condition]] = {}
    for entry in entries:
        conditions.setdefault((entry.on, entry.when, entry.name), set()).add(entry.condition)
    for prop in (each for each in unit.props if len(each.options) > 1):
        others = {((prop.name, option),) for option in prop.options[1:]}
        for entry in entries:
            single = {each for each in conditions[entry.on, entry.when, entry.name] if len(each) == 1}
            if not entry.condition and single == others:
                entry.condition = ((prop.name, prop.options[0]),)


def _paint_all_borders(entries: list[_Entry], may_get_more: bool) -> None:
    """Give the sides that have no border the colour and the style of the others, so that one utility does."""
    for aspect in ("color", "style"):
        own = [each for each in entries if each.name in (f"border-{side}-{aspect}" for side in SIDES)]
        drawn = {each.name.replace("width", aspect) for each in entries if each.name.startswith("border")}
        absent = [name for side in SIDES if (name := f"border-{side}-{aspect}") not in drawn]
        is_plain = all(not (each.on or each.when or each.condition) for each in own)
        has_shorthand = any(each.name.startswith("border") and each.name.count("-") < 2 for each in entries)
        if len({each.value for each in own}) == 1 and is_plain and not has_shorthand and not may_get_more:
            entries += [_Entry((), "", "", name, own[0].value) for name in absent if len(own) + len(absent) == 4]


def _written(entries: list[_Entry], theme: Theme, is_horizontal: bool) -> str:
    blocks: dict[str, list[Declaration]] = {"": []}
    for entry in entries:
        variant = variant_of(entry.on, entry.when)
        assert variant
        blocks.setdefault(theme.with_breakpoints(variant.prefix), []).append((entry.name, entry.value))
    return " ".join(
        prefix + utility(name, value, theme)
        for prefix, css in blocks.items()
        for name, value in sorted(_as_circle(joined_sides(css, is_horizontal=is_horizontal)), key=rank)
    )


def _as_circle(css: list[Declaration]) -> list[Declaration]:
    """Half of a square is as round as can be."""
    is_square = pixels(dict(css).get("size", "")) is not None
    return [("border-radius", "9999px") if is_square and each == ("border-radius", "50%") else each for each in css]
