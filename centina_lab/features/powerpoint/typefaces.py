"""Names fonts as PowerPoint does, and embeds those that the design brings with it.

PowerPoint knows only regular and bold. Another weight is a family of its own there, such as `Inter Medium`.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from centina_lab.features.display_list.font_files import Face
from centina_lab.features.display_list.fonts import Fonts
from centina_lab.features.display_list.model import RunStyle
from centina_lab.features.powerpoint.font_files import FaceName, NotEmbeddable, embeddable_font
from centina_lab.features.powerpoint.model import Run

BOLD_FROM = 600
_OTHER_SCRIPT = re.compile(r"[\u0590-\u109f\u1100-\u11ff\u1780-\u17ff\u2e80-\ufaff\ufb1d-\uffef\U00020000-\U0003ffff]")
"""The letters that PowerPoint sets in a run's East Asian or complex-script font."""
_WEIGHT_NAMES = {
    100: "Thin",
    200: "ExtraLight",
    300: "Light",
    500: "Medium",
    600: "SemiBold",
    800: "ExtraBold",
    900: "Black",
}
_SAME_WIDTHS = {
    "Liberation Sans": "Arial",
    "Arimo": "Arial",
    "Helvetica": "Arial",
    "Liberation Serif": "Times New Roman",
    "Tinos": "Times New Roman",
    "Times": "Times New Roman",
    "Liberation Mono": "Courier New",
    "Cousine": "Courier New",
    "Courier": "Courier New",
    "Carlito": "Calibri",
    "Caladea": "Cambria",
}
"""Fonts that Office lacks, each with one that it has and whose letters are as wide."""
_IN_OFFICE = frozenset(
    {*_SAME_WIDTHS.values(), "Aptos", "Arial Black", "Arial Narrow", "Comic Sans MS", "Consolas", "Georgia", "Impact"}
    | {"Segoe UI", "Tahoma", "Trebuchet MS", "Verdana"}
)


class Typeface(NamedTuple):
    """How a run names its font."""

    name: str
    is_bold: bool


class _Wanted(NamedTuple):
    family: str
    weight: int
    is_italic: bool

    @classmethod
    def of(cls, style: RunStyle) -> _Wanted:
        return cls(_office_name(style), _in_hundreds(style["weight"]), style["italic"])


class Typefaces:
    """The fonts of a presentation. Add the runs of every slide, and then embed."""

    def __init__(self) -> None:
        self.embedded: dict[FaceName, bytes] = {}
        self.unmeasured: list[str] = []
        """Fonts of Office that the design asks for and this machine lacks."""
        self._faces: dict[_Wanted, FaceName | None] = {}
        self._files: dict[FaceName, dict[object, Face]] = defaultdict(dict)
        """By their sources, since each slide has its own objects for the same files."""

    def add(self, runs: Iterable[Run], fonts: Fonts) -> None:
        """Note the fonts of some runs, and give each run one for its Latin letters and one for other scripts."""
        for run in runs:
            style = run.style
            faces = fonts.of(style)
            letters = [letter for letter in run.text if letter.isalnum() and letter in faces]
            latin = Counter(faces[letter].family for letter in letters if not _OTHER_SCRIPT.match(letter))
            others = Counter(faces[letter].family for letter in letters if _OTHER_SCRIPT.match(letter))
            first = faces[" "].family if " " in faces else style["family"]
            run.style = {**style, "family": max(latin, key=latin.__getitem__, default=first)}
            self._add(run.style, faces)
            other = max(others, key=others.__getitem__, default=run.style["family"])
            if other != run.style["family"]:
                run.other_scripts = {**style, "family": other, "families": []}
                self._add(run.other_scripts, faces)

    def _add(self, style: RunStyle, faces: dict[str, Face]) -> None:
        """Note one font. A family that the design brings may have a file for each script."""
        wanted = _Wanted.of(style)
        if wanted.family not in (style["family"], _SAME_WIDTHS.get(style["family"])):
            self.unmeasured.append(wanted.family)
        self._faces.setdefault(wanted, None)
        # The face of a space comes first. It has the Latin letters, which a colleague may add.
        used = dict.fromkeys([*([faces[" "]] if " " in faces else []), *faces.values()])
        own = [face for face in used if face.family == wanted.family and isinstance(face.source, bytes)]
        if own:
            weight = _in_hundreds(min(max(wanted.weight, own[0].weights[0]), own[0].weights[1]))
            family = f"{wanted.family} {_WEIGHT_NAMES.get(weight, '')}".strip()
            name = self._faces[wanted] = FaceName(family, weight, weight >= BOLD_FROM, own[0].italic)
            for face in own:
                self._files[name].setdefault(face.source, face)

    def embed(self) -> None:
        """Make the font files, as far as their sources allow it."""
        for name, files in self._files.items():
            with suppress(NotEmbeddable):
                self.embedded[name] = embeddable_font(tuple(face.data for face in files.values()), name)

    def lacking(self) -> list[str]:
        """Return the families that are neither embedded nor part of Office. Every system has emoji of its own."""
        families = (wanted.family for wanted, face in self._faces.items() if face not in self.embedded)
        return [family for family in families if family not in _IN_OFFICE and "Emoji" not in family]

    def of(self, style: RunStyle) -> Typeface:
        """Return the font of a run. From semibold on it is bold too, so that it stays heavy in any substitute."""
        wanted = _Wanted.of(style)
        face = self._faces.get(wanted)
        return Typeface(face.family if face and face in self.embedded else wanted.family, wanted.weight >= BOLD_FROM)


def _in_hundreds(weight: float) -> int:
    return int(min(max(round(weight, -2), 100), 900))


def _office_name(style: RunStyle) -> str:
    """Return the font that the design asks for if Office has it, and else the one that the canvas has drawn."""
    asked = [family.casefold() for family in style["families"]]
    first = next((family for family in _IN_OFFICE if [family.casefold()] == asked[:1]), None)
    drawn = style["family"]
    is_stand_in = drawn.casefold() not in asked or drawn in ("Helvetica", "Times", "Courier")
    return first or (_SAME_WIDTHS.get(drawn, drawn) if is_stand_in else drawn)
