"""Says which Tailwind classes to take from an element, and which to give it, for a change of its styles."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from centina_lab.core.markup.longhands import longhands, overlaps
from centina_lab.core.markup.mapping import flow_of
from centina_lab.features.exporter.code.tailwind.defaults import pixels
from centina_lab.features.handoff.app_theme import AppTheme, theme_at
from centina_lab.features.handoff.markdown import code
from centina_lab.features.running_apps.origins.records import CssRule, rules_setting
from centina_lab.features.running_apps.origins.tailwind import stem_of, without_variants
from centina_lab.features.running_apps.origins.values import (
    differing,
    inherited_at,
    inherited_by_children,
    plain,
    plain_css,
    resolved,
    written_css,
)
from centina_lab.plugins import Record, Records

TAILWIND = "Tailwind: "


def class_lines(records: Records, id: str, old: Record, new: Record) -> Iterator[str]:
    """Yield a line about the classes that take a node from `old` to `new`, if its app uses Tailwind."""
    theme = None if "viewport" in new else theme_at(records, id)
    if theme is None:
        return
    flow = flow_of(records[records.parent(id)])
    inherited = inherited_at(records, id)
    before, after = (plain_css(side, flow, inherited) for side in (old, new))
    written = written_css(new, flow, inherited)
    own_variables = {name: value for (on, when, name), value in written.items() if name[:2] == "--" and not on + when}
    changed: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for on, when, name in sorted(differing(before, after)):
        # A class would lose to the app's own rule, or to an inline style, so that is the place to change.
        is_apps = any("utility" not in rule for rule in rules_setting(old, name, on, when))
        if not is_apps and not name.startswith("--tw-"):
            changed[on, when].add(name)
    removed: list[str] = []
    added: list[str] = []
    for (on, when), names in changed.items():
        css = {key[2]: value for key, value in written.items() if key[:2] == (on, when)}
        css = {name: resolved(name, value, own_variables) if "--tw-" in value else value for name, value in css.items()}
        rules = [rule for name in sorted(names) for rule in rules_setting(old, name, on, when)]
        known = (without_variants(rule["utility"])[0] for rule in rules)
        variants = theme.variants(on, when) if theme.prefix else next(known, theme.variants(on, when))
        if variants is None:
            continue
        replaced = [rule for rule in rules if _is_replaced(rule, names, css, theme)]
        lost = {part for rule in replaced for name in rule["sets"] for part in longhands(name)}
        wanted = {name: css[name] for name in css if name in names or (longhands(name) <= lost and name[:2] != "--")}
        wanted = {name: value for name, value in wanted.items() if not _goes_without_saying(theme, name, value)}
        line_height = css.get("line-height") or inherited_by_children(new, inherited).get("line-height")
        has_leading = any(stem_of(x.get("utility", "")) == "leading" for x in rules_setting(old, "line-height"))
        if "font-size" in wanted and not (has_leading and "line-height" not in names):
            _settle_line_height(theme, wanted, line_height)
        removed += [rule["utility"] for rule in replaced]
        added += theme.classes(wanted, variants)[0]
    steps = {
        "remove": [code(name) for name in dict.fromkeys(removed) if name not in added],
        "add": [code(name) for name in dict.fromkeys(added) if name not in removed],
    }
    if said := [f"{verb} {' '.join(names)}" for verb, names in steps.items() if names]:
        yield TAILWIND + ", ".join(said)


def _is_replaced(rule: CssRule, changed: set[str], css: dict[str, str], theme: AppTheme) -> bool:
    """Return whether a class has to go. It can stay under a narrower one, as `p-4` does under `pt-6`."""
    parts = {part for name in rule["sets"] for part in longhands(name)}
    own = [name for name in changed if any(overlaps(name, each) for each in parts)]
    if parts <= {part for name in own for part in longhands(name)} or not all(name in css for name in own):
        return True
    return stem_of(rule["utility"]) in map(stem_of, theme.classes({name: css[name] for name in own})[0])


def _goes_without_saying(theme: AppTheme, name: str, value: str) -> bool:
    """Return whether a declaration is that of every border in Tailwind."""
    return name.startswith("border") and name.endswith("style") and theme.filled(name, value) == "solid"


def _settle_line_height(theme: AppTheme, wanted: dict[str, str], line_height: str | None) -> None:
    """Ask for the design's line height only if the class for the font size brings another."""
    brought = theme.line_height_with(wanted["font-size"])
    if brought is None or line_height is None:
        return
    own = theme.filled("line-height", line_height)
    size = pixels(theme.filled("font-size", wanted["font-size"]))
    if _in_pixels(own, size) == _in_pixels(brought, size):
        wanted.pop("line-height", None)
    else:
        wanted["line-height"] = own


def _in_pixels(line_height: str, size: float | None) -> str:
    is_ratio = re.fullmatch(r"\d*\.?\d+", line_height)
    return f"{round(float(line_height) * size, 1):g}px" if is_ratio and size else plain("line-height", line_height)
