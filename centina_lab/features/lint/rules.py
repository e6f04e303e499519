"""The rules, their settings in a document, and what they find."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from centina_lab.core.model.document import Records
from centina_lab.core.model.records import DOCUMENT, Record

Severity = Literal["error", "warning", "info", "off"]
SEVERITIES = ("error", "warning", "info")


@dataclass(frozen=True)
class Rule:
    """A rule's settings. `about` says what `limit` and `scale` mean for it."""

    severity: Severity
    about: str
    limit: float = 0
    scale: tuple[float, ...] = ()


RULES = {
    "overflow": Rule("warning", "A node sticks out of its parent or of a clipping frame by more than `limit` px.", 1),
    "clipped-text": Rule("error", "Words are cut off, with no ellipsis or scrolling."),
    "overlap": Rule("warning", "Siblings partly cover each other by more than `limit` px.", 2),
    "contrast": Rule(
        "error", "Text has less than `limit` to 1 against what is behind it; large text two thirds of that.", 4.5
    ),
    "small-text": Rule("warning", "Text is under `limit` px.", 11),
    "touch-target": Rule(
        "warning", "A control is under `limit` px; in a phone's frame, also under 44 px both ways.", 24
    ),
    "spacing-scale": Rule("info", "A padding, margin or gap is not in `scale`, or else no multiple of `limit`.", 4),
    "near-miss": Rule("info", "The edges of free siblings are up to `limit` px apart.", 2),
    "unbound-literal": Rule("info", "A literal has the value of a variable."),
    "unapplied-style": Rule("info", "A node has the values of a shared style, and does not use it."),
    "type-styles": Rule("info", "A frame has more than `limit` mixes of font, size and weight.", 10),
    "missing-font": Rule("warning", "The font that is asked for first is not available."),
    "missing-glyph": Rule("error", "No font can draw some characters of a text."),
    "translation": Rule("warning", "A text has no translation in a locale, or has changed since it got one."),
    "broken-image": Rule("error", "An image does not load."),
    "missing-alt": Rule("warning", "An image has no alt text."),
    "empty-layer": Rule("info", "A layer shows nothing and does nothing."),
    "default-name": Rule("info", "A frame, a component or a drawn box still has its default name."),
    "detached-copy": Rule("info", "A node is a copy of a component, and could be an instance."),
}


class Finding(NamedTuple):
    """A rule that a node breaks."""

    rule: str
    node: str
    message: str
    """A `Message` where a person needs other words than an agent."""
    fix: tuple[str, dict[str, Any]] | None = None
    """The tool and the arguments of a fix that is safe."""
    minor: bool = False
    """It may well be meant, so it is only `info`."""


def rules_of(records: Records) -> dict[str, Rule]:
    """Return every rule, with the document's own settings applied."""
    own = records[DOCUMENT].get("lint", {})
    rules = {}
    for name, rule in RULES.items():
        settings = {key: value for key, value in own.get(name, {}).items() if key in ("severity", "limit", "scale")}
        rules[name] = replace(rule, **settings)
    return rules


MARKUP_IGNORES = "attrs.data-lint-ignore"


def ignored_in_markup(node: Record) -> list[str]:
    """Return the rules that a node's `data-lint-ignore` attribute names."""
    return str(node.get(MARKUP_IGNORES, "")).replace(",", " ").split()


def ignored_by(node: Record) -> list[str]:
    """Return the rules that a node ignores, on itself and inside itself. `*` stands for all."""
    return list(dict.fromkeys([*node.get("lintIgnore", ()), *ignored_in_markup(node)]))


def is_silenced(records: Records, finding: Finding) -> bool:
    """Return whether the finding's node or an ancestor ignores its rule."""
    return any({finding.rule, "*"}.intersection(ignored_by(records[id])) for id in records.lineage(finding.node))
