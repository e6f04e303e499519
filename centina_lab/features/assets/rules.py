"""Finds the fonts, keyframes and other named rules that nodes rely on, and brings them into another document."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from centina_lab.core.markup.css_text import quoted, split, unquoted
from centina_lab.core.markup.sheet import RULE_KINDS
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.records import Record, new_id
from centina_lab.core.model.variables import definition_of, variables_behind
from centina_lab.features.assets.hooks import rule_field
from centina_lab.features.assets.references import declarations_in

_NAMING_PROPERTIES = {"font": ("font", "font-family"), "keyframes": ("animation", "animation-name")}
"""The shorthand and the longhand that can name a rule of each kind."""


def name_of(rule: Record) -> str:
    """Return the name by which CSS refers to a rule."""
    return str(rule["family" if rule["kind"] == "font" else "name"])


def rules_used(records: Records, nodes: Iterable[Record]) -> list[Record]:
    """Return the rules whose name occurs in the nodes' styles, or in the keyframes that they run."""
    rules = [records[id] for kind in RULE_KINDS for id in records.ids(kind)]
    if not rules:
        return []
    words: set[str] = set()
    for node in nodes:
        words.update((node.get("textStyle.fontFamily", ""), node.get("attrs.font-family", "")))
        for field in rule_field:
            words.update(value.get(field.key) or "" for name, value in node.items() if name.startswith(field.prefix))
        words.update(f"{name} {value}" for _, name, value in declarations_in(node))
        texts = (str(value) for name, value in node.items() if name not in ("text", "runs"))
        words.update(text for text in texts if "var(" in text)
    behind = variables_behind(records, re.findall(r"--[\w-]+", " ".join(words)))
    words.update(str(definition_of(variable)) for variable in behind)
    names: set[str] = set()
    while text := " ".join(words).lower():
        found = {name for name in set(map(name_of, rules)) - names if re.search(_as_whole_word(name.lower()), text)}
        names |= found
        words = {str(rule["steps"]) for rule in rules if "steps" in rule and name_of(rule) in found}
    return [rule for rule in rules if name_of(rule) in names]


def adopt_rules(draft: Draft, rules: Iterable[Record]) -> Callable[[Record], Record]:
    """Add the rules that the draft lacks, and return a function that makes a node follow any renaming.

    A rule is renamed when its name means something else in the draft.
    """
    own = _by_name(draft[id] for kind in RULE_KINDS for id in draft.ids(kind))
    theirs = _by_name(rules)
    renames: dict[tuple[str, str], str] = {}
    for (kind, folded), group in theirs.items():
        if kind == "rule" and (kind, folded) in own:
            continue
        field = "family" if kind == "font" else "name"
        name = name_of(group[0])
        for candidate in itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2))):
            named = [{**rule, field: candidate} for rule in group]
            there = own.get((kind, candidate.lower()))
            if there is None and (candidate == name or (kind, candidate.lower()) not in theirs):
                draft.adopt({new_id(): rule for rule in named})
                break
            if there and all(rule in there for rule in named):
                break
        if candidate != name:
            renames[kind, name] = candidate
    return lambda node: with_renamed_rules(node, renames) if renames else node


def _by_name(rules: Iterable[Record]) -> dict[tuple[str, str], list[Record]]:
    groups: dict[tuple[str, str], list[Record]] = {}
    for rule in rules:
        groups.setdefault((rule["kind"], name_of(rule).lower()), []).append(rule)
    return groups


def _as_whole_word(name: str) -> str:
    return rf"(?<![\w-]){re.escape(name)}(?![\w-])"


def with_renamed_rules(value: Any, renames: Mapping[tuple[str, str], str], key: str = "") -> Any:
    """Return a record, or a value in one, with new names for fonts and keyframes. `renames` is by kind and old name."""
    if isinstance(value, dict):
        for field in rule_field:
            if key.startswith(field.prefix) and field.key in value:
                _, longhand = _NAMING_PROPERTIES[field.kind]
                return {**value, field.key: with_renamed_rules(value[field.key], renames, longhand)}
        return {name: with_renamed_rules(each, renames, name) for name, each in value.items()}
    if isinstance(value, list):
        return [with_renamed_rules(each, renames) for each in value]
    name = "font-family" if key in ("textStyle.fontFamily", "attrs.font-family") else key
    for (kind, old), new in renames.items():
        if isinstance(value, str) and (name in _NAMING_PROPERTIES[kind] or name.startswith("--")):
            parts = split(value, ",")
            changed = [_renamed_in(part, kind, old, new, name) for part in parts]
            if changed != parts:
                value = ", ".join(changed)
    return value


def _renamed_in(part: str, kind: str, old: str, new: str, property: str) -> str:
    if kind == "keyframes":
        return re.sub(_as_whole_word(old), new, part)
    if unquoted(part).lower() == old.lower():
        return quoted(new)
    after_size = rf"""(?<=\s)(["']?){re.escape(old)}\1$"""
    return re.sub(after_size, lambda _: quoted(new), part, flags=re.IGNORECASE) if property == "font" else part
