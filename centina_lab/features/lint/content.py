"""The rules about what nodes are made of. Inside an instance they are left to its main component."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from centina_lab.core.markup.mapping import is_shape
from centina_lab.core.markup.names import default_name
from centina_lab.core.model import variables
from centina_lab.core.model.document import Records
from centina_lab.core.model.instances import is_derived, is_own, override
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.records import Record, group_of, nested
from centina_lab.core.model.references import is_pointed_at
from centina_lab.core.model.shared_styles import with_style_values
from centina_lab.core.variables.literals import Literal, literals_in, rewritten
from centina_lab.core.workspace.call import Call
from centina_lab.features.assets.checks import font_stacks
from centina_lab.features.assets.fonts import nearest_family, unusable
from centina_lab.features.lint.facts import Is, Survey
from centina_lab.features.lint.queries import TYPE_STYLES
from centina_lab.features.lint.rules import Finding, Rule
from centina_lab.features.lint.shared_styles import unapplied_styles

_SPACINGS = ("layout.padding", "layout.margin", "flex.gap", "flex.rowGap", "grid.gap", "grid.rowGap")
_FINE_STEPS_BELOW = 24
_DEFAULT_NAME = re.compile(r"(Box|Group|Frame|Rectangle|Untitled)( \d+)?")
_NUMBER_WORDS = {
    "space": "spac|gap|pad|margin|gutter|inset",
    "radius": "radi|round|corner",
    "font-size": "font|text|type",
}
_PLATFORM_FONTS = re.compile(
    r"-apple-system|blinkmacsystemfont|segoe ui.*|roboto|helvetica.*|arial|sf ?(mono|pro).*|menlo|monaco|consolas"
    r"|courier.*|times.*|georgia|verdana|tahoma|trebuchet ms|lucida.*"
)
"""A stack that starts with one of these asks for whatever the reader's system has."""
_FREE_TO_DIFFER = frozenset(
    {
        "text",
        "runs",
        "componentKey",
        "componentDescription",
        "componentProps",
        "componentShows",
        "slot",
        "attrs.src",
        "attrs.alt",
        "attrs.href",
        "attrs.id",
        "lintIgnore",
        "source",
        "sourceFile",
        "inApp",
    }
)


MISSING_FONT = MessageType(
    "lint-missing-font",
    agent="The font {font!r} is not available. Add it with add_font, or use {nearest!r}.",
    person="The font “{font}” is not available. Use “{nearest}”, or choose “Add a font file…” in the font list.",
)
DETACHED_COPY = MessageType(
    "lint-detached-copy",
    agent="It is a copy of the component {name!r} ({main}). Use create_instance.",
    person="It is a copy of the component “{name}”. Insert an instance from Components instead.",
)


async def check(call: Call, survey: Survey, ids: Sequence[str], rules: Mapping[str, Rule]) -> list[Finding]:
    """Run these rules on the nodes that show."""
    records = survey.records
    shown = [id for id in ids if id in survey.facts]
    findings = [
        Finding("broken-image", id, f"The image of {survey.name(id)} does not load.")
        for id in shown
        if survey.facts[id].flags & Is.BROKEN
    ]
    own = [id for id in shown if not is_derived(id) and "component" not in records[id]]
    matches = _Matches(records)
    copies = _Copies(records)
    for id in own:
        record = records[id]
        each = (
            _spacing(id, record, rules["spacing-scale"], matches),
            matches.check(id),
            _alt(id, record),
            _empty(survey, id),
            _name(records, id),
            copies.check(id),
        )
        findings += filter(None, each)
    findings += unapplied_styles(records, own)
    overridden = {id: _overridden(records, id) for id in shown}
    overridden = {id: fields for id, fields in overridden.items() if fields}
    findings += filter(None, (_spacing(id, each, rules["spacing-scale"], matches) for id, each in overridden.items()))
    own += [id for id, fields in overridden.items() if "textStyle.fontFamily" in fields]
    roots = [id for id in shown if records.is_root(id)]
    limit = rules["type-styles"].limit
    for id, count in (await call.ask_each(TYPE_STYLES, roots)).items():
        if count and count > limit:
            findings.append(
                Finding("type-styles", id, f"{survey.name(id)} has {count} type styles; keep to {limit:g}.")
            )
    return findings + await _missing_fonts(call, own)


def _overridden(records: Records, id: str) -> Record:
    """Return the fields that an instance sets itself. The rest is reported on its main."""
    root, _, path = id.partition("~")
    if "component" not in records[root]:
        return {}
    return {field: value for field, value in records[id].items() if override(path, field) in records[root]}


async def _missing_fonts(call: Call, ids: Sequence[str]) -> list[Finding]:
    nodes = {id: with_style_values(call.draft, call.draft[id]) for id in ids}
    firsts = {id: [stack[0] for _, stack in font_stacks(node) if stack] for id, node in nodes.items()}
    asked = {name for names in firsts.values() for name in names if not _PLATFORM_FONTS.fullmatch(name.lower())}
    missing = {
        stack[0]: await nearest_family(call, stack[0]) for stack in await unusable(call, [[name] for name in asked])
    }
    findings = []
    for id, names in firsts.items():
        font = next((name for name in names if name in missing), None)
        if font:
            findings.append(Finding("missing-font", id, MISSING_FONT(font=font, nearest=missing[font])))
    return findings


def _spacing(id: str, record: Record, rule: Rule, matches: _Matches) -> Finding | None:
    def nearest(value: float) -> float:
        if rule.scale:
            return min(rule.scale, key=lambda step: abs(step - value))
        step = (rule.limit or 1) / (2 if value < _FINE_STEPS_BELOW else 1)
        return value if value <= 1 or value in matches.numbers else round(value / step) * step

    spacings = {field: record[field] for field in _SPACINGS if field in record}
    if not spacings:
        return None
    off = sorted({float(value) for _, value in literals_in(spacings) if nearest(float(value)) != value})
    if not off:
        return None
    snapped = rewritten(spacings, lambda literal: nearest(float(literal.value)))
    is_safe = all(abs(nearest(value) - value) <= 1 for value in off)
    listed = ", ".join(f"{value:g} px (nearest {nearest(value):g})" for value in off)
    return Finding(
        "spacing-scale", id, f"Spacing is off the scale: {listed}.", _styling(id, snapped) if is_safe else None
    )


def _styling(id: str, fields: Record) -> tuple[str, dict[str, Any]] | None:
    """Return the call that sets these fields.

    Runs and attributes are not styles, and are left to be changed by hand.
    """
    styles = {name: value for name, value in fields.items() if name != "runs" and not name.startswith("attrs.")}
    return ("update_styles", {"nodes": [{"id": id, **nested(styles)}]}) if styles else None


class _Matches:
    """Finds the variables that have a literal's value. A number's name has to say what it is for."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._variables = [
            each
            for each in variables.variables(records)
            if each["type"] in ("color", "number") and not each.get("hidden") and not each.get("unitless")
        ]
        self._by_modes: dict[tuple[str, ...], dict[Any, list[Record]]] = {}
        self._has_pickers = records.count("modal") > 0
        self._modes = variables.modes_at(records)
        self.numbers = {
            value
            for value, found in self._values(self._modes).items()
            if any(self._suits(each, "space") for each in found)
        }

    def check(self, id: str) -> Finding | None:
        """Report the literals of a node that have a variable's value."""
        found = self._variables_by_literal(id) if self._variables else {}
        if not found:
            return None
        said = "; ".join(
            f"{each.value} is {' or '.join(map(variables.reference_to, found[each][:3]))}" for each in list(found)[:3]
        )
        certain: dict[Literal, str] = {
            each: variables.reference_to(only[0])
            for each, only in found.items()
            if len(only) == 1 and self._is_constant(only[0])
        }
        fix = _styling(id, rewritten(self._records[id], certain.get))
        return Finding("unbound-literal", id, f"A variable has this value: {said}.", fix)

    def _variables_by_literal(self, id: str) -> dict[Literal, list[Record]]:
        records = self._records
        literals = dict.fromkeys(literals_in(records[id]))
        if not literals:
            return {}
        values = self._values(variables.modes_at(records, id) if self._has_pickers else self._modes)
        matching = [literal for literal in literals if literal.value in values]
        # The variables that a page brought along are not offered to the other frames.
        is_page = bool(matching) and "viewport" in records[records.root_of(id)]
        found = {}
        for literal in matching:
            offered = (each for each in values[literal.value] if is_page or not each.get("imported"))
            fitting = [each for each in offered if self._suits(each, literal.role)]
            if fitting:
                found[literal] = fitting
        return found

    def _is_constant(self, variable: Record) -> bool:
        """Return whether a variable is the same in every mode. Binding to any other would change the look in some."""
        behind = variables.variables_behind(self._records, [variable["name"]])
        return all(len(set(group_of(each, "values").values())) == 1 for each in behind)

    def _values(self, modes: variables.Modes) -> dict[Any, list[Record]]:
        key = tuple(modes.values())
        if key not in self._by_modes:
            values = self._by_modes[key] = {}
            for each in self._variables:
                values.setdefault(variables.resolved(self._records, each, modes), []).append(each)
        return self._by_modes[key]

    @staticmethod
    def _suits(variable: Record, role: str) -> bool:
        if variable["type"] == "color":
            return role not in _NUMBER_WORDS
        return role in _NUMBER_WORDS and re.search(_NUMBER_WORDS[role], variable["name"], re.IGNORECASE) is not None


def _alt(id: str, record: Record) -> Finding | None:
    def lacks(attrs: Mapping[str, Any]) -> bool:
        only_decorates = attrs.get("role") in ("none", "presentation")
        return not only_decorates and attrs.keys().isdisjoint(("alt", "aria-label", "aria-hidden"))

    def inline_images(holder: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
        for run in holder.get("runs", ()):
            yield from [run.get("attrs", {})] if run.get("tag") == "img" else inline_images(run)

    images = [nested(record).get("attrs", {})] if record["type"] == "image" else inline_images(record)
    if not any(map(lacks, images)):
        return None
    return Finding("missing-alt", id, 'The image has no alt text. Describe it, or give alt="" if it only decorates.')


def _empty(survey: Survey, id: str) -> Finding | None:
    record = survey.records[id]
    fact = survey.facts[id]
    if (
        record["type"] not in ("box", "text")
        or record.get("text", "").strip()
        or survey.records.children(id)
        or "runs" in record
    ):
        return None
    is_painted = fact.background or fact.flags & (Is.TEXTURED | Is.OUTLINED) or "variants" in record
    is_free = bool(fact.flags & Is.OUT_OF_FLOW)
    # In a flow, an empty box with a size is a spacer.
    holds_room = (
        not is_free
        and record["type"] == "box"
        and (
            min(fact.rect[2:]) > 0
            or any(name.startswith("layout.") and name not in ("layout.boxSizing", "layout.mode") for name in record)
        )
    )
    has_a_job = (
        record.get("tag", "div") not in ("div", "span", "p")
        or any(
            name.startswith(("attrs.", "bindings.", "component", "slot", "options.", "fromProp.")) for name in record
        )
        or "style.rawCss" in record
    )
    if is_painted or holds_room or has_a_job or is_shape(record):
        return None
    is_safe = is_free and not survey.records.is_root(id) and not is_pointed_at(survey.records, id)
    return Finding(
        "empty-layer", id, f"{survey.name(id)} is empty.", ("delete_nodes", {"ids": [id]}) if is_safe else None
    )


def _name(records: Records, id: str) -> Finding | None:
    record = records[id]
    matters = "tag" not in record or "componentKey" in record or records.is_root(id)
    is_default = _DEFAULT_NAME.fullmatch(record["name"]) or record["name"] == default_name("div")
    if matters and is_default and record["type"] == "box":
        return Finding("default-name", id, f"{record['name']!r} does not say what this layer is.")
    return None


class _Copies:
    """Finds the nodes that have a component's structure and styles. Their words, pictures and place may differ."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._mains: dict[tuple[str, ...], list[str]] = {}
        for main in sorted(records.ids("component")):
            look = self._look(main)
            if len(look) > 4 or records.children(main):
                self._mains.setdefault(tuple(sorted(look)), []).append(main)

    def check(self, id: str) -> Finding | None:
        """Report a node that is a copy of a component."""
        records = self._records
        if not self._mains or "componentKey" in records[id]:
            return None
        for main in self._mains.get(tuple(sorted(self._look(id))), ()):
            if self._is_alike(id, main):
                return Finding("detached-copy", id, DETACHED_COPY(name=records[main]["name"], main=main))
        return None

    def _look(self, id: str) -> Record:
        return {
            name: value for name, value in self._records[id].items() if not is_own(name) and name not in _FREE_TO_DIFFER
        }

    def _is_alike(self, id: str, main: str) -> bool:
        ours = self._records.children(id)
        theirs = self._records.children(main)
        return (
            len(ours) == len(theirs) and self._look(id) == self._look(main) and all(map(self._is_alike, ours, theirs))
        )
