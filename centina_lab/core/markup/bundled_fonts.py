"""The open fonts that ship with Centina.

Their faces are declared under names of their own, such as `Inter Variable`. Raw CSS that says `Inter` therefore
means what it means in any browser, and an imported page looks as it did. The typed font field says `Inter` and is
mapped to the bundled face.
"""

from __future__ import annotations

import json
import re
from collections.abc import Collection
from functools import cache, lru_cache
from pathlib import Path

from centina_lab.core.markup.css_text import quoted, split

FOLDER = Path(__file__).parents[2] / "static" / "fonts"
FAMILIES = ("Caveat", "Inter", "JetBrains Mono", "Playfair Display", "Source Serif 4", "Space Grotesk")
"""widget/build/fonts.mjs copies their files."""

Face = dict[str, str]
"""The descriptors of one `@font-face` rule."""

_BY_FOLDED_NAME = {family.lower(): family for family in FAMILIES}
_NEEDS_NO_QUOTES = re.compile(r"""(-?[^\W\d][\w-]*(\s+|$))+|["'].*|[\w-]+\(.*|.*\\.*""", re.DOTALL)


def face_name(family: str) -> str:
    """Return the name under which a bundled family's faces are declared."""
    return f"{family} Variable"


def _family_pattern(suffix: str) -> re.Pattern[str]:
    # In the `font` shorthand the first family follows a size, so a name may also come after a digit and its unit.
    before = r"(^\s*|,\s*|[\d)][a-z%]*\s+|/\s*normal\s+)"
    return re.compile(rf"""{before}(["']?)({"|".join(FAMILIES)}){suffix}\2(?=\s*(?:,|\)|!|$))""", re.IGNORECASE)


_PLAIN_NAME = _family_pattern("")
_FACE_NAME = _family_pattern(face_name(""))


@lru_cache(maxsize=1024)
def _with_bundled(value: str, unless: frozenset[str]) -> str:
    def renamed(match: re.Match[str]) -> str:
        name = match[3].lower()
        return match[0] if name in unless else f'{match[1]}"{face_name(_BY_FOLDED_NAME[name])}"'

    return _PLAIN_NAME.sub(renamed, value)


def with_bundled(value: str, unless: Collection[str] = ()) -> str:
    """Return a font stack or `font` shorthand in which each bundled family names its face, except those in `unless`."""
    return _with_bundled(value, frozenset(name.lower() for name in unless))


@lru_cache(maxsize=1024)
def typed_stack(value: str) -> str:
    """Write the typed font field as CSS. The field spells a family as it is listed, though CSS may need it quoted."""
    return quoted_stack(with_bundled(value))


def quoted_stack(stack: str) -> str:
    """Return a font stack with quotes around the families that need them in CSS."""
    names = split(stack, ",")
    if all(map(_NEEDS_NO_QUOTES.fullmatch, names)):
        return stack
    return ", ".join(name if _NEEDS_NO_QUOTES.fullmatch(name) else quoted(name) for name in names)


def without_bundled(value: str) -> str:
    """Return a font stack as the typed field spells it."""
    return _FACE_NAME.sub(lambda match: match[1] + _BY_FOLDED_NAME[match[3].lower()], value)


@cache
def _faces_by_family() -> dict[str, list[Face]]:
    faces: dict[str, list[Face]] = json.loads((FOLDER / "faces.json").read_bytes())
    return faces


def faces_of(family: str) -> list[Face]:
    """Return the faces of one bundled family."""
    return _faces_by_family()[family]


def bundled_faces() -> list[Face]:
    """Return every face. Each `src` is a `font:` URL, which `bundled_file` resolves."""
    return [face for family in FAMILIES for face in faces_of(family)]


def faces_for(css: str, text: str) -> list[Face]:
    """Return the faces that `text` can need when styled by `css`, which may be any code that holds the declarations."""
    characters = {ord(character) for character in f" {text}{text.upper()}"}
    slanted = re.search(r"italic|oblique|<(i|em|cite|var|dfn|address)\b", css, re.IGNORECASE)
    return [
        face
        for family in FAMILIES
        if face_name(family) in css
        for face in faces_of(family)
        if (slanted or face["font-style"] == "normal") and not characters.isdisjoint(_covered(face["unicode-range"]))
    ]


def characters_of(family: str) -> set[int]:
    """Return the code points that a bundled family covers."""
    return {code for face in faces_of(family) for code in _covered(face["unicode-range"])}


@cache
def _covered(unicode_range: str) -> frozenset[int]:
    spans = re.findall(r"U\+(\w+)(?:-(\w+))?", unicode_range)
    return frozenset(code for first, last in spans for code in range(int(first, 16), int(last or first, 16) + 1))


def face_rule(face: Face) -> str:
    """Write a face as an `@font-face` rule."""
    return f"@font-face {{ {'; '.join(f'{name}: {value}' for name, value in face.items())} }}"


@cache
def bundled_sheet() -> str:
    """Return a style sheet that declares every face."""
    return "\n".join(map(face_rule, bundled_faces()))


def bundled_file(name: str) -> Path | None:
    """Return the file behind `font:NAME`, or `None` if no face has it."""
    return FOLDER / name if any(face["src"] == f"url(font:{name})" for face in bundled_faces()) else None
