"""Moves styles into utilities. What utilities cannot say, or would apply in another order, goes in a style sheet."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from itertools import groupby

from centina_lab.core.markup.css_text import Declaration
from centina_lab.core.markup.longhands import overlaps
from centina_lab.core.model.schema import SIDES
from centina_lab.features.exporter import styles
from centina_lab.features.exporter.code import classes, names, siblings
from centina_lab.features.exporter.code.model import Choose, Condition, Lookup, Node, Style, Unit, Value
from centina_lab.features.exporter.code.tailwind import between, composites
from centina_lab.features.exporter.code.tailwind.defaults import pixels
from centina_lab.features.exporter.code.tailwind.entries import Entry, entries_of
from centina_lab.features.exporter.code.tailwind.theme import Theme
from centina_lab.features.exporter.code.tailwind.utilities import is_writable, joined_sides, rank, utility
from centina_lab.features.exporter.code.tailwind.variants import variant_of, wins_over

_RARELY_SET = {
    **dict.fromkeys(("font-feature-settings", "font-variation-settings"), ("normal", "initial")),
    "tab-size": ("4",),
    "-webkit-text-size-adjust": ("100%",),
    "-webkit-tap-highlight-color": ("transparent",),
}
_OF_WINDOW = {**_RARELY_SET, "line-height": ("1.5",)}
"""What Tailwind's reset gives the window, in each spelling."""


def overridden_properties(units: list[Unit]) -> set[str]:
    """Return the properties that a component may get from outside: from an instance, or by inheriting a rare value."""
    nodes = [node for unit in units for node in unit.root.walk()]
    found = {entry.name for node in nodes for entry in entries_of(node) if not node.tag or _is_rare(entry)}
    return found | {"direction" for node in nodes if node.attrs.get("dir", "ltr") != "ltr"}


def _is_rare(entry: Entry) -> bool:
    usual = _RARELY_SET.get(entry.name)
    return entry.name == "direction" or (usual is not None and entry.value not in (*usual, "inherit"))


def add_variables(unit: Unit, theme: Theme) -> None:
    """Add the variables that a unit uses to the theme. They come first, since they may hide a step of a scale."""
    for entry in (each for node in unit.root.walk() for each in entries_of(node)):
        if "var(" in entry.value and is_writable(entry.name, entry.value):
            utility(entry.name, entry.value, theme)


def write_utilities(unit: Unit, theme: Theme, class_names: classes.ClassNames, overridden: Collection[str]) -> None:
    """Move a unit's styles into classes. `overridden` are the properties that instances change."""
    is_horizontal = all(entry.name != "writing-mode" for node in unit.root.walk() for entry in entries_of(node))
    if unit.is_component:
        given = {(name, value) for name in _RARELY_SET if name not in overridden for value in _RARELY_SET[name]}
        unit.root.style.css = [each for each in unit.root.style.css if each not in given]
    else:
        _drop_window_defaults(unit.root, theme)
    if is_horizontal:
        between.move_to_parents(unit.root, theme, "y" if "direction" in overridden else "yx")
    siblings.share_styles(unit.root, is_ordered=False)
    layered: list[str] = []
    known: dict[str, str] = {}
    sorted_out: dict[str, tuple[list[Value], list[Entry]]] = {}
    for node, owner in classes.with_owners(unit):
        look = repr((node.style, node.options, not node.tag, bool(node.classes), "transform" in node.attrs))
        look += str("font-size" in look and composites.has_one_text_size(node))
        if look not in sorted_out or node.options:
            entries = _sorted_out(unit, node, theme, overridden if unit.is_component else ())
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


def _sorted_out(unit: Unit, node: Node, theme: Theme, overridden: Collection[str]) -> list[Entry]:
    """Return a node's entries, with each composite utility that can stand among its classes."""
    entries = entries_of(node)
    for rewrite in composites.rewrites(node, unit.props, theme, overridden):
        if shorter := rewrite(entries):
            trial = [replace(each) for each in shorter]
            _choose_for_sheet(trial, is_override=False)
            entries = entries if any(each.in_sheet and each.utility for each in trial) else shorter
    _choose_for_sheet(entries, is_override=not node.tag)
    return entries


def _drop_window_defaults(root: Node, theme: Theme) -> None:
    """Take from a screen's root what it inherits from Tailwind's reset anyway."""
    if root.tag in ("html", "div", "main", "section") and not root.text_styles and "font" not in dict(root.style.css):
        root.style.css = [
            (name, value)
            for name, value in root.style.css
            if value not in _OF_WINDOW.get(name, ())
            and (name != "font-family" or theme.own_key("font", value) != "sans")
        ]


def _choose_for_sheet(entries: list[Entry], is_override: bool) -> None:
    """Mark what cannot be a utility. Since utilities win over the sheet, all that it overrides goes there too."""
    # The variants for these give the pseudo-element a content, where the design may give it none.
    always_there = {each.on for each in entries if each.name == "content" and not each.when and not each.condition}
    for at in reversed(range(len(entries))):
        entry = entries[at]
        is_unsure = entry.part.endswith(("before", "after")) and entry.part not in always_there
        later = (each for each in entries[at + 1 :] if _are_rivals(each, entry))
        entry.in_sheet = (
            is_unsure
            or not (entry.utility or is_writable(entry.name, entry.value))
            or variant_of(entry.on, entry.when) is None
            or any(each.in_sheet or not _overrides(each, entry) for each in later)
        )
    parts = {each.part for each in entries if each.in_sheet}
    for entry in entries:
        entry.in_sheet |= entry.part in parts and (is_override or bool(entry.part))


def _are_rivals(first: Entry, second: Entry) -> bool:
    return overlaps(first.name, second.name) and (first.part, first.piece) == (second.part, second.piece)


def _overrides(later: Entry, earlier: Entry) -> bool:
    """Return whether the later of two declarations wins as a utility too."""
    first, second = variant_of(earlier.on, earlier.when), variant_of(later.on, later.when)
    if first is None or second is None:
        return False
    if first == second:
        # Of two classes for one property, `cn` keeps the later.
        return later.name == earlier.name and later.condition != earlier.condition
    return wins_over(second, first) or (later.condition != earlier.condition and wins_over(first, second))


def _keep_for_sheet(node: Node, entries: list[Entry]) -> None:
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


def _classes(unit: Unit, node: Node, entries: list[Entry], theme: Theme, is_horizontal: bool) -> list[Value]:
    """Return a node's own classes, then a lookup for each choice, then the classes of switches and combinations."""
    _move_to_default_options(unit, entries)
    _paint_all_borders(entries, may_get_more=not node.tag or bool(node.classes))
    groups: dict[Condition, list[Entry]] = {}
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


def _move_to_default_options(unit: Unit, entries: list[Entry]) -> None:
    """Let the first option of a choice own what all its other options change."""
    conditions: dict[tuple[str, str, str, str], set[Condition]] = {}
    for entry in entries:
        conditions.setdefault((entry.on, entry.when, entry.name, entry.piece), set()).add(entry.condition)
    for prop in (each for each in unit.props if len(each.options) > 1):
        others = {((prop.name, option),) for option in prop.options[1:]}
        for entry in entries:
            single = {each for each in conditions[entry.on, entry.when, entry.name, entry.piece] if len(each) == 1}
            if not entry.condition and not entry.piece and single == others:
                entry.condition = ((prop.name, prop.options[0]),)


def _paint_all_borders(entries: list[Entry], may_get_more: bool) -> None:
    """Give the sides that have no border the colour and the style of the others, so that one utility does."""
    for aspect in ("color", "style"):
        own = [each for each in entries if each.name in (f"border-{side}-{aspect}" for side in SIDES)]
        drawn = {each.name.replace("width", aspect) for each in entries if each.name.startswith("border")}
        absent = [name for side in SIDES if (name := f"border-{side}-{aspect}") not in drawn]
        is_plain = all(not (each.on or each.when or each.condition) for each in own)
        has_shorthand = any(each.name.startswith("border") and each.name.count("-") < 2 for each in entries)
        if len({each.value for each in own}) == 1 and is_plain and not has_shorthand and not may_get_more:
            entries += [Entry((), "", "", name, own[0].value) for name in absent if len(own) + len(absent) == 4]


def _written(entries: list[Entry], theme: Theme, is_horizontal: bool) -> str:
    blocks: dict[str, list[Entry]] = {"": []}
    for entry in entries:
        variant = variant_of(entry.on, entry.when)
        assert variant
        blocks.setdefault(theme.with_breakpoints(variant.prefix), []).append(entry)
    return " ".join(prefix + name for prefix, own in blocks.items() for name in _utilities(own, theme, is_horizontal))


def _utilities(entries: list[Entry], theme: Theme, is_horizontal: bool) -> list[str]:
    """Return the classes for one state and condition, in Tailwind's order."""
    plain = [(each.name, each.value) for each in entries if not each.utility]
    css = dict(_as_circle(joined_sides(plain, is_horizontal=is_horizontal)))
    found = [(rank((each.name, "")), each.utility) for each in entries if each.utility]
    if "line-height" in css and (size := theme.size_with_line_height(css.get("font-size", ""))):
        found.append((rank(("font-size", css.pop("font-size"))), f"text-{size}"))
    found += [(rank(each), utility(*each, theme)) for each in css.items()]
    return list(dict.fromkeys(name for _, name in sorted(found, key=lambda each: each[0])))


def _as_circle(css: list[Declaration]) -> list[Declaration]:
    """Half of a square is as round as can be."""
    is_square = pixels(dict(css).get("size", "")) is not None
    return [("border-radius", "9999px") if is_square and each == ("border-radius", "50%") else each for each in css]
