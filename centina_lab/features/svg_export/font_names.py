"""How a text names its fonts, so that as many programs as possible find the right one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from centina_lab.features.display_list.fonts import plain_family
from centina_lab.features.display_list.model import RunStyle
from centina_lab.features.svg_export.file import SvgFile

_SUBSTITUTES = {
    "monospace": ("Courier New", "Liberation Mono"),
    "serif": ("Times New Roman", "Liberation Serif"),
    "sans-serif": ("Arial", "Liberation Sans"),
}
"""Fonts that most machines have. Some programs draw no text at all if they have none that it names."""
_ONLY_FOR_BROWSERS = re.compile(r"(sans-)?serif|monospace|cursive|fantasy|math|emoji|system-ui|ui-.*|-.*|BlinkMac.*")
_MAX_WRITTEN_FAMILIES = 3


def quoted_family(family: str) -> str:
    """Write the name of a font family in CSS."""
    if re.fullmatch(r"[A-Z][A-Za-z]*", family):
        return family
    return "'" + re.sub(r"['\\\n<]", lambda found: f"\\{ord(found[0]):x} ", family) + "'"


def font_stack(file: SvgFile, style: RunStyle, letters: Iterable[str]) -> str:
    """Return the `font-family` of some letters, and note them for embedding. The fonts that drew them come first."""
    faces = file.fonts.of(style)
    counts: Counter[str] = Counter()
    for letter in (" ", *letters):
        if face := faces.get(letter):
            file.letters.setdefault(face, set()).add(letter)
            counts[face.family] += letter != " "
    # Some programs read only the first name.
    used = [family for family, _ in counts.most_common()]
    written = [plain_family(name) for name in style["families"] if not _ONLY_FOR_BROWSERS.fullmatch(name)]
    hints = " ".join([*style["families"], style["family"]]).lower()
    is_serif = re.search(r"(?<!sans[- ])serif|times|playfair", hints) and "sans-serif" not in hints
    generic = "monospace" if "mono" in hints else "serif" if is_serif else "sans-serif"
    names = dict.fromkeys([*used, *written[:_MAX_WRITTEN_FAMILIES], *_SUBSTITUTES[generic]])
    return ", ".join([*map(quoted_family, names), generic])


def weight_of(style: RunStyle) -> str:
    """Return the nearest of the nine weights that SVG 1.1 has."""
    return str(min(max(int(style["weight"] + 50) // 100, 1), 9) * 100)


def font_css(style: RunStyle) -> str | None:
    """Return the settings of a font that SVG 1.1 has no attribute for."""
    exact = {"wght": style["weight"]} if style["weight"] % 100 else {}
    settings: dict[str, Mapping[str, float]] = {
        "font-feature-settings": style["features"],
        "font-variation-settings": exact | style["variations"],
    }
    css = [
        f"{name}:{','.join(f'{tag!r} {value:g}' for tag, value in values.items())}"
        for name, values in settings.items()
        if values
    ]
    if style["smallCaps"]:
        css.append("font-variant:all-small-caps" if "c2sc" in style["features"] else "font-variant:small-caps")
    return ";".join(css) or None
