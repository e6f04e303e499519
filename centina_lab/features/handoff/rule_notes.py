"""Says where in an app's CSS a changed property is set today."""

from __future__ import annotations

import re

from centina_lab.features.handoff.captures import captured_tops
from centina_lab.features.handoff.markdown import code
from centina_lab.features.running_apps.origins.records import (
    INLINE,
    CssRule,
    origin_of,
    rule_behind,
    rules_setting,
)
from centina_lab.plugins import Records


def rule_notes(records: Records, id: str, name: str, on: str = "", when: str = "") -> list[str]:
    """Return a note for each rule that sets a property of a node. If none does, say where it could be set."""
    # A page's frame has the background of its `html` or its `body`.
    owners = [id, *_roots_in(records, id)] if "viewport" in records[id] else [id]
    rules = [rule for each in owners for rule in rules_setting(records[each], name, on, when)]
    if rules:
        # The line about an element's classes names its utilities.
        return [f"Set by {_described(rule)}" for rule in rules if "utility" not in rule or len(owners) > 1]
    notes = []
    inherited = rule_behind(records, id, name, on, when)
    if inherited and ("source" in inherited[1] or "utility" in inherited[1]):
        notes.append(f"Inherited from {code(records[inherited[0]]['name'])}, by {_described(inherited[1])}")
    own = [rule for rule in origin_of(records[id]).get("rules", ()) if "source" in rule]
    own = [
        rule for rule in own if not (rule.get("on") or rule.get("when")) and re.search(r"[\w)\]]$", rule["selector"])
    ]
    if own:
        notes.append(f"No rule of its own sets it. It has {_described(own[-1])}")
    return notes


def variable_source(records: Records, name: str) -> str | None:
    """Return where a captured page sets a custom property of its root, which has become a variable."""
    tops = captured_tops(records)
    rules = (rule for top in tops for id in _roots_in(records, top) for rule in rules_setting(records[id], name))
    return next((rule["source"] for rule in rules if "source" in rule), None)


def _roots_in(records: Records, frame: str) -> list[str]:
    """Return the `html` and the `body` in a page's frame."""
    html = [id for id in records.children(frame) if records[id].get("tag") == "html"]
    return html + [id for each in html for id in records.children(each) if records[id].get("tag") == "body"]


def _described(rule: CssRule) -> str:
    if rule["selector"] == INLINE:
        return "its inline style"
    if "utility" in rule:
        return f"the class {code(rule['utility'])}"
    place = f" at {code(rule['source'])}" if "source" in rule else " (its file is not known)"
    others = rule.get("others", 0)
    shared = f", which is shared with {others} other element{'s' * (others > 1)}" if others else ""
    return f"{code(rule['selector'])}{place}{shared}"
