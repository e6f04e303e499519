"""Recognises an app's Tailwind, and reads its theme."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

import tinycss2

from centina_lab.features.exporter.code.tailwind.defaults import default_theme
from centina_lab.features.exporter.code.tailwind.theme import Theme
from centina_lab.features.exporter.code.tailwind.utilities import utility
from centina_lab.features.handoff.queries import TAILWIND_3_THEME, Tailwind3Config
from centina_lab.features.importer.declarations import declarations_in, without_surrogates
from centina_lab.features.importer.dom import Match
from centina_lab.features.importer.utilities import is_utility
from centina_lab.features.running_apps.origins.facts import PageFacts
from centina_lab.features.running_apps.origins.records import CssRule, TailwindTheme
from centina_lab.features.running_apps.origins.values import plain
from centina_lab.plugins import Call

NAMESPACES = (
    *("color", "spacing", "radius", "text", "font-weight", "font", "leading", "tracking", "shadow"),
    *("container", "breakpoint", "blur", "ease"),
)
"""The parts of a theme that name values. One that starts like another comes before it."""

_BANNER = re.compile(r"! tailwindcss v([34])\.")
_THEME_VARIABLE = re.compile(rf"--(\*|({'|'.join(NAMESPACES)})(-.+)?)")
_PREFIX = re.compile(r"""@import\s+["']tailwindcss[^;]*prefix\((\w+)\)""")
_TYPES = re.compile(
    r"import\s+(type\b|\{\s*type\b)[^\n]*|\b(satisfies|as)\s+[A-Z][\w<>]*|:\s*(Partial<)?Config>?(?=\s*=)"
)
_CLASS = re.compile(r"\.((?:[\w-]|\\[\da-f]{1,6} ?|\\.)+)")
_TAILWIND_STYLE = re.compile(r"<style[^>]*text/tailwindcss[^>]*>(.*?)</style>", re.DOTALL)
_SCRIPT = re.compile(r"<script>(.*?)</script>", re.DOTALL)
_COLORED = re.compile(r"(?:bg|text|border)-([a-z][\w-]*)")
_COLOR_PROPERTIES = ("background-color", "color", "border-color")


def version_of(css: str) -> int | None:
    """Return the version of Tailwind that wrote a style sheet, if one did. A build may have dropped its banner."""
    if banner := _BANNER.search(css):
        return int(banner[1])
    if "@property --tw-" in css or "--default-font-family" in css:
        return 4
    return 3 if re.search(r"--tw-(ring-inset|border-spacing-x|\w+-opacity)", css) else None


def theme_sheets(sheets: Iterable[str], html: str) -> list[str]:
    """Return what configures version 4, among some style sheets and those in a page."""
    return [text for text in (*sheets, *_TAILWIND_STYLE.findall(html)) if "@theme" in text or "prefix(" in text]


def config_in_page(html: str) -> str:
    """Return the scripts in a page that configure version 3."""
    return "\n".join(script for script in _SCRIPT.findall(html) if "tailwind.config" in script)


def without_variants(name: str) -> tuple[str, str]:
    """Split a class into its variants and the rest: `md:hover:` and `p-4`."""
    start = re.split(r"(?<=-)[\[(][^\])]*[\])](?:/\w+)?!?$|\[[^\]]*\]!?$", name)[0].rfind(":") + 1
    return name[:start], name[start:]


def stem_of(name: str) -> str:
    """Return what the classes for one property share: `p` for `md:p-4`."""
    return without_variants(name)[1].strip("!-").partition("-")[0]


def class_of(match: Match, classes: Sequence[str]) -> str | None:
    """Return the element's own class that a rule in Tailwind's sheet is for."""
    named = (tinycss2.parse_one_component_value(name) for name in _CLASS.findall(match.selector))
    own = [each.value for each in named if each.type == "ident" and each.value in classes]
    return str(max(own, key=len)) if own else None


def looks_like_utility(name: str, match: Match) -> bool:
    """Return whether a class is named as Tailwind would name it, for a sheet whose source cannot be read."""
    written = (utility(each.name, each.value, Theme((), ())) for each in match.rule.declarations)
    return is_utility(name) or ("-" in name and stem_of(name) in map(stem_of, written))


async def read_theme(
    call: Call, version: int, facts: PageFacts, matches: Iterable[tuple[Match, CssRule]]
) -> TailwindTheme:
    """Return an app's theme, from its own files where they can be read, and from the rules that it uses."""
    theme: dict[str, str] = {}
    prefix = ""
    if version == 3:
        answer = await call.ask(TAILWIND_3_THEME, Tailwind3Config(script=_TYPES.sub("", facts.tailwind_config)))
        theme, prefix = answer["theme"], answer["prefix"]
    for text in facts.theme_sheets:
        prefix = next((f"{name}:" for name in _PREFIX.findall(text)), prefix)
        for node in tinycss2.parse_stylesheet(without_surrogates(text)):
            if node.type == "at-rule" and node.lower_at_keyword == "theme":
                # `--color-*` is no name to a parser.
                block = tinycss2.serialize(node.content or []).replace("/**/", "").replace("*:", "\\*:")
                theme |= {name: value for name, value, _ in declarations_in(block) if _THEME_VARIABLE.fullmatch(name)}
    for match, rule in matches:
        for name, value in _shown_by(match, rule, version):
            theme.setdefault(name, value)
    found: TailwindTheme = {"version": version, "theme": theme}
    if prefix:
        found["prefix"] = prefix
    return found


def _shown_by(match: Match, rule: CssRule, version: int) -> Iterable[tuple[str, str]]:
    """Yield the entries of the theme that a rule gives away, if they are not Tailwind's own."""
    defaults = default_theme(version)
    for name, value, _ in match.rule.declarations:
        if version == 4 and match.selector == ":root" and match.rule.scope.layer and _THEME_VARIABLE.fullmatch(name):
            if name not in defaults or plain("", defaults[name]) != plain("", value):
                yield name, value
        elif name in _COLOR_PROPERTIES and (key := _COLORED.fullmatch(without_variants(rule.get("utility", ""))[1])):
            is_named = f"--color-{key[1]}" in defaults or key[1] in ("transparent", "current", "inherit")
            if not is_named and not value.startswith("var(--color-"):
                yield f"--color-{key[1]}", re.sub(r" ?/ ?var\(--tw-[^)]*\)", "", value)
