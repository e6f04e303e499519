"""Writes the style sheets of a project, laid out as Prettier lays them out."""

from __future__ import annotations

import re
from collections.abc import Iterable

from centina_lab.core.markup.conditions import selector, split_pseudo_element
from centina_lab.core.markup.css_text import LITERAL, Declaration, outside_literals, split
from centina_lab.core.markup.longhands import overlaps
from centina_lab.core.model.schema import SIDES
from centina_lab.features.exporter import styles
from centina_lab.features.exporter.code.differences import SIMPLE_STATE
from centina_lab.features.exporter.code.model import Style
from centina_lab.features.exporter.code.writers.layout import LINE, Doc, Fill, Group, Indent, enclosed, joined, printed

_FUNCTION = re.compile(r"(?!url\()([\w-]+\()(.*)\)", re.DOTALL | re.IGNORECASE)
_RELATED = re.compile(r"([^&,]*[^&,\s>+~])(\s*[>+~]\s*|\s+)&")
"""A state of an ancestor or of an earlier sibling."""


def rules_of(subject: str, style: Style) -> list[str]:
    """Write the rules that give a style to the elements that `subject` selects."""
    return styles.in_conditions(
        (re.sub(r"\s*([:,])\s*", r"\1 ", when), styles.rule(head, _shortened(css)))
        for head, when, css in _selected(subject, style)
        if css
    )


def without_double_negation(state: str) -> str:
    """Write `:not(:not(:disabled))`, which an import can give, as `:disabled`."""
    match = re.fullmatch(r":not\(:not\((:[a-z-]+|\[[^\[\]]+\])\)\)", state)
    return match[1] if match else state


def _selected(subject: str, style: Style) -> list[tuple[str, str, list[Declaration]]]:
    """Give each block its selector. Order decides in a design, so a state weighs nothing if a later rule must win."""
    blocks: list[tuple[str, str, list[Declaration]]] = []
    light: list[tuple[str, str]] = []
    for on, when, css in reversed(style.blocks()):
        state, part = split_pseudo_element(on)
        is_overridden = any(part == other and overlaps(name, later) for name, _ in css for other, later in light)
        if SIMPLE_STATE.fullmatch(state) and not is_overridden:
            blocks.append((subject + _quoted_values(state) + part, when, css))
        elif around := _RELATED.fullmatch(_quoted_values(state)):
            words = (f":where({around[1]})", around[2].strip(), subject + part)
            blocks.append((" ".join(filter(None, words)), when, css))
            light += [(part, name) for name, _ in css]
        else:
            blocks.append((selector(subject, _quoted_values(without_double_negation(state) + part)), when, css))
            light += [(part, name) for name, _ in css]
    return blocks[::-1]


def _quoted_values(state: str) -> str:
    return outside_literals(state, lambda text: re.sub(r"=([\w-]+)\]", r'="\1"]', text))


def _shortened(css: list[Declaration]) -> list[Declaration]:
    """Write four sides as one declaration, if nothing else in the block sets them."""
    for pattern in ("margin-{}", "padding-{}", "border-{}-width", "border-{}-style", "border-{}-color"):
        box = pattern.replace("-{}", "")
        own = {name: value for name, value in css if overlaps(name, box)}
        sizes = [own.get(pattern.format(side), "") for side in SIDES]
        if len(own) == 4 and all(sizes) and "revert" not in sizes and "inherit" not in sizes:
            for default in (1, 0, 0):
                if sizes[-1] != sizes[default]:
                    break
                sizes.pop()
            first = next(iter(own))
            css = [(box, " ".join(sizes)) if n == first else (n, v) for n, v in css if n == first or n not in own]
    return css


def sheet(rules: Iterable[str]) -> str:
    """Join rules, and tidy and wrap their values. Each declaration in them stands on a line of its own."""
    return re.sub(r"(?m)^( +)([\w-]+): (.*);$", _declaration, styles.joined(rules))


def _declaration(line: re.Match[str]) -> str:
    indent, name, value = line.groups()
    value = LITERAL.sub(_in_double_quotes, outside_literals(value, _tidied))
    items = split(value, ",")
    if not items or (len(line[0]) < 60 and len(items) == 1):
        return f"{indent}{name}: {value};"
    docs = [_words(item) for item in items]
    doc: Doc = [" ", docs[0]]
    if len(items) > 1 and not name.startswith("--") and any(len(split(item)) > 1 for item in items):
        doc = Group(Indent([LINE, joined([",", LINE], docs)]), broken=True)
    elif len(items) > 1:
        listed = Fill(joined(LINE, [*([each, ","] for each in docs[:-1]), docs[-1]]))
        doc = Group(Indent([LINE, listed]))
    return indent + printed([name, ":", doc, ";"], len(indent))


def _words(value: str) -> Doc:
    words = [_word(each) for each in split(value)]
    return words[0] if len(words) == 1 else Indent(Fill(joined(LINE, words)))


def _word(word: str) -> Doc:
    call = _FUNCTION.fullmatch(word)
    if not call or not call[2].strip() or split(f"({call[2]}) x")[0] != f"({call[2]})":
        return word
    items = [each.strip() for each in split(call[2], ",")]
    if ", ".join(items) != call[2]:
        return word
    return enclosed(call[1], joined([",", LINE], map(_words, items)), ")")


def _tidied(text: str) -> str:
    text = re.sub(r"\s*,\s*", ", ", re.sub(r"\(\s+", "(", re.sub(r"\s+\)", ")", text)))
    text = re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)
    text = re.sub(r"(?<![\w.])(\d+)(?:\.0+|(\.\d*[1-9])0+)(?!\d)", r"\1\2", text)
    return re.sub(r"#[0-9A-Fa-f]{3,8}\b", lambda color: color[0].lower(), text)


def _in_double_quotes(literal: re.Match[str]) -> str:
    text = literal[0]
    return f'"{text[1:-1]}"' if text[0] == "'" and '"' not in text else text
