"""Finds the font that the browser has really used for each letter.

DevTools names the fonts of an element. That is enough for an installed font. For one of the design's own, the name is
only what its file says, so its rule is found as CSS finds it.
"""

from __future__ import annotations

import asyncio
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from centina_lab.core.markup import sheet
from centina_lab.core.markup.bundled_fonts import bundled_faces, without_bundled
from centina_lab.core.markup.css_text import unquoted, urls_in
from centina_lab.core.model.errors import CentinaError
from centina_lab.core.render.tab import Tab
from centina_lab.core.workspace.call import Call
from centina_lab.core.workspace.hooks import resource_loader
from centina_lab.features.display_list.font_files import Face, characters_in, installed_face, mismatch, weights_of
from centina_lab.features.display_list.model import DisplayItem, DisplayList, RunStyle, TextItem
from centina_lab.features.display_list.queries import FONT_PROBES, StyledText
from centina_lab.features.display_list.walking import elements, leaves

_PROBES = "document.querySelector('iframe').contentDocument.getElementById('centina-font-probes')"
_PARTS = 8
"""Letters that have several fonts among them are probed again in this many parts."""
_RANGE = re.compile(r"U\+([0-9a-f?]+)(?:-([0-9a-f]+))?", re.IGNORECASE)


class _Request(NamedTuple):
    """The part of a style that decides its fonts."""

    families: tuple[str, ...]
    weight: float
    italic: bool
    stretch: float
    lang: str

    @classmethod
    def of(cls, style: RunStyle) -> _Request:
        return cls(tuple(style["families"]), style["weight"], style["italic"], style["stretch"], style["lang"])


class _Probe(NamedTuple):
    style: RunStyle
    letters: list[str]


class Fonts:
    """The face of each letter of a display list."""

    def __init__(self) -> None:
        self._faces: dict[_Request, dict[str, Face]] = {}

    def of(self, style: RunStyle) -> dict[str, Face]:
        """Return the faces of the letters in a style. The face of a space is the style's first choice."""
        return self._faces.setdefault(_Request.of(style), {})


def plain_family(family: str) -> str:
    """Return a family's name as other programs know it."""
    return without_bundled(family)


def _texts(found: DisplayList) -> Iterator[TextItem]:
    lists: list[list[DisplayItem]] = [found["items"]]
    trees = [image["svg"] for image in found["images"] if "svg" in image]
    for item, _ in leaves(found["items"]):
        if item["kind"] == "drawing":
            trees.append(item["svg"])
            lists.append(item.get("items", []))
    lists += [element["items"] for tree in trees for element in elements(tree) if "items" in element]
    return (item for items in lists for item, _ in leaves(items) if item["kind"] == "text")


def _letters_by_style(found: DisplayList) -> dict[int, Counter[str]]:
    letters: dict[int, Counter[str]] = {index: Counter() for index in range(len(found["styles"]))}
    for text in _texts(found):
        for span in (span for line in text["lines"] for span in line):
            letters[text["runs"][span["run"]]["style"]].update(letter for letter, _ in span["letters"])
    return letters


async def _fonts_of_probes(tab: Tab, probes: list[_Probe]) -> list[list[dict[str, Any]]]:
    await tab.ask(FONT_PROBES, [StyledText(style=style, text="".join(letters)) for style, letters in probes])
    holder = await tab.command("Runtime.evaluate", {"expression": _PROBES})
    node = await tab.command("DOM.requestNode", {"objectId": holder["result"]["objectId"]})
    await tab.command("Runtime.releaseObject", {"objectId": holder["result"]["objectId"]})
    found = await tab.command("DOM.querySelectorAll", {"nodeId": node["nodeId"], "selector": "p"})
    questions = (tab.command("CSS.getPlatformFontsForNode", {"nodeId": each}) for each in found["nodeIds"])
    return [answer["fonts"] for answer in await asyncio.gather(*questions)]


async def _probe(tab: Tab, probes: list[_Probe]) -> list[tuple[_Probe, dict[str, Any]]]:
    """Split the probes until each has one font, and give that with each."""
    settled: list[tuple[_Probe, dict[str, Any]]] = []
    await tab.command("DOM.enable", {})
    await tab.command("CSS.enable", {})
    await tab.command("DOM.getDocument", {"depth": 0})
    while probes:
        asked, probes = probes, []
        for probe, fonts in zip(asked, await _fonts_of_probes(tab, asked), strict=True):
            style, letters = probe
            if len(fonts) > 1 and len(letters) > 1:
                size = -(-len(letters) // _PARTS)
                probes += [_Probe(style, letters[start : start + size]) for start in range(0, len(letters), size)]
            elif fonts:
                settled.append((probe, fonts[0]))
    await tab.command("CSS.disable", {})
    await tab.command("DOM.disable", {})
    await tab.ask(FONT_PROBES, [])
    return settled


def _in_range(code: int, unicode_range: str) -> bool:
    spans = _RANGE.findall(unicode_range)
    ends = ((first.replace("?", "0"), last or first.replace("?", "f")) for first, last in spans)
    return not spans or any(int(low, 16) <= code <= int(high, 16) for low, high in ends)


class _DesignFonts:
    """The fonts that the design declares, and the bundled ones. Each is loaded when a letter may need it."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._by_family: dict[str, list[Face]] = {}
        self._tried: set[Face] = set()
        for rule in bundled_faces() + [sheet.face(call.draft[id]) for id in call.draft.ids("font")]:
            family = unquoted(rule["font-family"])
            italic = rule.get("font-style", "normal") != "normal"
            face = Face(plain_family(family), weights_of(rule.get("font-weight", "")), italic, None, descriptors=rule)
            # Of two rules that fit equally, the later one wins.
            self._by_family.setdefault(family.casefold(), []).insert(0, face)

    def candidates(self, style: RunStyle) -> list[Face]:
        """Return the faces that a style may use, in the order in which they are tried."""
        found: list[Face] = []
        for family in style["families"]:
            faces = self._by_family.get(family.casefold(), [])
            ranks = [mismatch(face.weights, face.italic, style["weight"], style["italic"]) for face in faces]
            best = min(ranks, default=None)
            found += [face for face, rank in zip(faces, ranks, strict=True) if rank == best]
        return found

    async def face_for(self, candidates: list[Face], letter: str) -> Face | None:
        """Return the first of some faces that has a letter."""
        code = ord(letter[0])
        for face in candidates:
            if _in_range(code, face.descriptors.get("unicode-range", "")):
                await self._load(face)
                if isinstance(face.source, bytes) and code in characters_in(face.source):
                    return face
        return None

    async def _load(self, face: Face) -> None:
        if face in self._tried:
            return
        self._tried.add(face)
        load = next(iter(resource_loader))
        for url in urls_in(face.descriptors.get("src", "")):
            try:
                _, data = await load(self._call.settings, self._call.document, url)
            except CentinaError:
                continue
            if await asyncio.to_thread(characters_in, data):
                face.source = data
                return


async def find_fonts(call: Call, page: str, found: DisplayList) -> Fonts:
    """Find the face of every letter, and set each style's `family` to that of most of its letters."""
    fonts = Fonts()
    by_style = _letters_by_style(found)
    wanted: dict[_Request, tuple[RunStyle, set[str]]] = {}
    for index, counts in by_style.items():
        style = found["styles"][index]
        wanted.setdefault(_Request.of(style), (style, {" "}))[1].update(counts)
    if not wanted:
        return fonts
    probes = [_Probe(style, sorted(letters)) for style, letters in wanted.values()]
    design = _DesignFonts(call)
    installed: dict[tuple[object, ...], Face] = {}
    for (style, letters), font in await call.in_tab(page, lambda tab: _probe(tab, probes)):
        names = font["familyName"], font["postScriptName"]
        candidates = design.candidates(style) if font["isCustomFont"] else []
        own = {letter: await design.face_for(candidates, letter) for letter in letters}
        # A letter that no font has is drawn as the first font's box.
        other = next(filter(None, own.values()), None) or await design.face_for(candidates, " ")
        if other is None:
            face = await asyncio.to_thread(installed_face, *names, style["weight"], style["italic"])
            other = installed.setdefault((face.family, face.source, face.number), face)
        fonts.of(style).update({letter: face or other for letter, face in own.items()})
    for index, counts in by_style.items():
        style = found["styles"][index]
        faces = fonts.of(style)
        families = Counter(faces[letter].family for letter in [*counts.elements(), " "] if letter in faces)
        style["family"] = families.most_common(1)[0][0] if families else plain_family(style["family"])
    return fonts
