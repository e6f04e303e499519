"""Finds the language that a column's heading names, such as `German`, `Deutsch` or `Portuguese (Brazil)`."""

from __future__ import annotations

import re
from functools import cache

from babel import Locale, localedata

from centina_lab.features.locales.model import canonical_code

LANGUAGES = frozenset(
    """af am ar as az be bg bn bo br bs ca ckb cs cy da de dv el en eo es et eu fa fi fil fo fr fy ga gd gl gu ha haw he
    hi hr ht hu hy id ig is it iw ja jv ka kk km kn ko ku ky la lb lo lt lv mg mi mk ml mn mr ms mt my nb ne nl nn no or
    pa pl ps pt rm ro ru rw sd si sk sl sn so sq sr su sv sw ta te tg th ti tk tl tr tt ug uk ur uz vi xh yi yo yue zh
    zu""".split()  # noqa: SIM905
)
"""What a bare heading may add as a locale. add_locales adds any other."""
_WITH_BRACKETS = re.compile(r"([^(]*)\((.+)\)")


def code_of(heading: str) -> str | None:
    """Return the language tag that a heading gives, by itself, in brackets or as a name."""
    match = _WITH_BRACKETS.fullmatch(heading)
    name, detail = (match[1].strip(), match[2].strip()) if match else (heading, "")
    tag = _as_tag(detail or name)
    if tag and not detail and tag.partition("-")[0] in LANGUAGES:
        return tag
    language = _english_names().get(name.casefold()) or _own_names().get(name.casefold())
    if not language:
        return tag
    if not detail:
        return language
    if tag and tag.partition("-")[0] == language.partition("-")[0]:
        return tag
    # The UK of `English (UK)` is a country, and not Ukrainian.
    variant = _variants().get(detail.casefold())
    return _as_tag(f"{language}-{variant}") if variant else tag


def _as_tag(text: str) -> str | None:
    try:
        return canonical_code(text)
    except ValueError:
        return None


@cache
def _english_names() -> dict[str, str]:
    names = Locale("en").languages.items()
    return {name.casefold(): code.replace("_", "-") for code, name in names if code.partition("_")[0] in LANGUAGES}


@cache
def _own_names() -> dict[str, str]:
    names = {Locale(code).languages.get(code, code): code for code in sorted(LANGUAGES) if localedata.exists(code)}
    return {name.casefold(): code for name, code in names.items()} | {"简体中文": "zh-Hans", "繁體中文": "zh-Hant"}


@cache
def _variants() -> dict[str, str]:
    """Return the codes of countries and scripts, by their names and by themselves."""
    english = Locale("en")
    named = {**english.territories, **english.scripts}
    return {key.casefold(): code for code, name in named.items() for key in (code, name)} | {"uk": "GB"}
