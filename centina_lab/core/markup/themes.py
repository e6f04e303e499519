"""Writes variables as custom properties, on the canvas and in exported code."""

from __future__ import annotations

import re
from collections.abc import Iterable

from centina_lab.core.markup.allowlist import allows_declaration
from centina_lab.core.markup.bundled_fonts import with_bundled
from centina_lab.core.markup.conditions import REM, SCHEME, at_rules, framed, on_frame
from centina_lab.core.markup.css_text import Declaration, block, quoted
from centina_lab.core.markup.mode_inheritance import Inherited, ModeInheritance
from centina_lab.core.markup.style_css import custom_properties
from centina_lab.core.model import variables
from centina_lab.core.model.document import Records
from centina_lab.core.model.records import Record
from centina_lab.core.model.shared_styles import is_style
from centina_lab.core.model.variables import Modes, Value

MODES_ATTRIBUTE = "data-centina-modes"
_STAGE = "body>div>div"
_ADDRESS = re.compile(r"//|\\|url\(", re.IGNORECASE)


def can_declare(value: str) -> bool:
    """Return whether a custom property may have this value. It holds no address, since nothing would check that."""
    return bool(value.strip()) and allows_declaration("--x", value) and not _ADDRESS.search(value)


def as_css(variable: Record, value: Value) -> str:
    """Write one value of a variable as CSS."""
    if isinstance(value, bool):
        return str(int(value))
    if not isinstance(value, str):
        return f"{value}{'' if variable.get('unitless') else 'px'}"
    # An imported page means by `Inter` what a browser does.
    return value if variable.get("imported") else with_bundled(value)


def declarations(records: Records, wanted: Iterable[Record], modes: Modes) -> list[Declaration]:
    """Return variables and shared styles as custom properties in these modes.

    A string that is not CSS is left out: it can only be bound to a text.
    """
    css: list[Declaration] = []
    for each in wanted:
        if is_style(each):
            css += custom_properties(each)
        else:
            css.append((variables.css_name(each["name"]), as_css(each, variables.value_in(records, each, modes))))
    return [(name, value) for name, value in css if can_declare(value)]


def is_dark(modes: Modes) -> bool:
    """Return whether any of the modes has "dark" in its name."""
    return any("dark" in mode.casefold() for mode in modes.values())


def canvas_rules(records: Records, page: str) -> str:
    """Write the rules that declare the variables on a page.

    A node that picks a mode declares every variable again, so that aliases follow it too, and also what it inherits.
    """
    if not records.count("collection") and not records.count("variable"):
        return ""
    subjects = {tuple(variables.modes_at(records).items()): [_STAGE]}
    inheritance = ModeInheritance(records)
    inherited_rules: list[str] = []
    for id in sorted(records.ids("modal")):
        if records.page_of(id) == page:
            own = f"[{MODES_ATTRIBUTE}={quoted(id)}]"
            selectors = subjects.setdefault(tuple(variables.modes_at(records, id).items()), [])
            selectors.append(own)
            inherited_rules += (_repeated(inheritance, id, own, each) for each in inheritance.to_repeat(id))
            if records.is_root(id):
                # Conditions on a top-level node are answered by its stage.
                selectors.append(f"{_STAGE}:has(>{own})")
    everything = variables.variables_and_styles(records)
    rules = []
    for pairs, selectors in subjects.items():
        css = [(name, framed(value)) for name, value in declarations(records, everything, dict(pairs))]
        css.append((SCHEME, "dark" if is_dark(dict(pairs)) else "light"))
        rules.append(f"{','.join(selectors)}{{{block(css)}}}")
    # A page's `html` says what `rem` is, so a style that uses the unit is declared there again.
    styles = ((name, framed(value)) for name, value in declarations(records, filter(is_style, everything), {}))
    if in_rem := [(name, value) for name, value in styles if REM in value]:
        rules.append(f"[style*='{REM}:']{{{block(in_rem)}}}")
    return "".join([*rules, *inherited_rules])


def _repeated(inheritance: ModeInheritance, id: str, selector: str, declaration: Inherited) -> str:
    """Write the rule in which a node declares something that it inherits. Its own styles and states still win."""
    when, name, value = declaration
    # A node's own `inherit` is in its `style` attribute.
    priority = " !important" if inheritance.declares(id, name) else ""
    rule = f":where({selector}){{{block([(name, framed(value) + priority)])}}}"
    for condition in reversed(at_rules(when) if when else []):
        rule = f"{on_frame(condition)}{{{rule}}}"
    return rule
