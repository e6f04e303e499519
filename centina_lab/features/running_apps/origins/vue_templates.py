"""Finds the tag in a Vue file's template that made an element. Vue itself keeps no lines."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from glob import escape
from html.parser import HTMLParser

from centina_lab.core.markup.allowlist import VOID_TAGS
from centina_lab.features.running_apps.origins.facts import Place

_INTERPOLATION = re.compile(r"\{\{.*?\}\}", re.DOTALL)
_NAME = re.compile(r"<([^\s/>]+)")
_BRANCHES = ("v-if", "v-else-if", "v-else")
_NOT_PASSED_ON = ("v-", ":", "@", "#", ".")
_REWRITTEN = frozenset({"class", "style", "ref", "key", "is", "src", "srcset", "href", "xlink:href", "poster"})
_WITHOUT_ELEMENT = frozenset({"template", "slot"})


@dataclass(eq=False)
class Tag:
    """A tag in a template."""

    name: str
    attrs: dict[str, str]
    line: int
    parent: Tag | None
    children: list[Tag] = field(default_factory=list)
    text: str = ""
    branch: int | None = None
    """The key that Vue gives to a branch of a `v-if`."""

    def ancestors(self) -> list[Tag]:
        """Return the tags around it, from the inside out."""
        found = []
        tag = self.parent
        while tag:
            found.append(tag)
            tag = tag.parent
        return found

    def way_up(self, holder: Tag | None) -> list[Tag]:
        """Return it and the tags between it and one of its ancestors."""
        tags = [self, *self.ancestors()]
        return tags[: tags.index(holder)] if holder in tags else tags


class _Scanner(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tags: list[Tag] = []
        self._open: list[Tag] = []

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        """Note a tag, with the capitals that tell a component from an element."""
        name = _NAME.findall(self.get_starttag_text() or "")[0]
        parent = self._open[-1] if self._open else None
        found = Tag(name, {name: value or "" for name, value in attrs}, self.getpos()[0], parent)
        if parent:
            if any(name in found.attrs for name in _BRANCHES):
                found.branch = sum(each.branch is not None for each in parent.children)
            parent.children.append(found)
        self.tags.append(found)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        """Note a tag that has content."""
        self.handle_startendtag(tag, attrs)
        if self.tags[-1].name not in VOID_TAGS:
            self._open.append(self.tags[-1])

    def handle_endtag(self, tag: str) -> None:
        """Close the innermost tag of this name."""
        depths = [depth for depth, each in enumerate(self._open) if each.name.lower() == tag]
        if depths:
            del self._open[depths[-1] :]

    def handle_data(self, data: str) -> None:
        """Add words to the innermost tag."""
        if self._open:
            self._open[-1].text += data

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """Read `<![` as a comment. The base class raises on those that it does not know."""
        return self.parse_bogus_comment(i)


def find_tags(text: str, places: Mapping[int, Place]) -> dict[int, Tag]:
    """Return the tag for each place in one file that only one tag can have made."""
    scanner = _Scanner()
    scanner.feed(_INTERPOLATION.sub(lambda found: found[0].replace("<", " "), text))
    tags = [tag for tag in scanner.tags if tag.parent and tag.name not in _WITHOUT_ELEMENT]
    families: defaultdict[tuple[int | None, int], list[int]] = defaultdict(list)
    for index, place in sorted(places.items()):
        families[place.parent, place.instance].append(index)
    found: dict[int, Tag] = {}
    inside: dict[Tag | None, list[Tag]] = {}
    # A parent has a lower index than its children, so it is found first.
    for (parent, _), siblings in families.items():
        holder = None if parent is None else found.get(parent)
        if holder not in inside:
            inside[holder] = [tag for tag in tags if holder is None or holder in tag.ancestors()]
        nearby = inside[holder]
        if holder or parent is None:
            nearby = [tag for tag in nearby if not _is_inside_element(tag, holder)]
        candidates = [[tag for tag in nearby if _could_make(tag, places[index])] for index in siblings]
        while (holder or parent is None) and _narrow_by_order(candidates, holder):
            pass
        found |= {index: own[0] for index, own in zip(siblings, candidates, strict=True) if len(own) == 1}
    # `<component>` fits anything, also a component whose own tag was not recognised.
    return {index: tag for index, tag in found.items() if not (_is_dynamic(tag) and places[index].is_component)}


def _is_dynamic(tag: Tag) -> bool:
    return tag.name.lower() == "component"


def _is_element(tag: Tag) -> bool:
    is_builtin = tag.name in ("component", "transition", "teleport", "suspense", *_WITHOUT_ELEMENT)
    return tag.name[0].islower() and "-" not in tag.name and not is_builtin


def _is_inside_element(tag: Tag, holder: Tag | None) -> bool:
    """Return whether an element lies between a tag and its holder. A teleport leaves its elements behind."""
    between = tag.way_up(holder)[1:]
    return any(map(_is_element, between)) and not any(each.name.lower() == "teleport" for each in between)


def _loose(name: str) -> str:
    return name.replace("-", "").lower()


def _could_make(tag: Tag, place: Place) -> bool:
    """Return whether a tag could have made what was rendered at a place."""
    if _is_element(tag):
        has_name = tag.name in place.tags and not place.is_component
    else:
        own = (name for name in place.tags if place.is_component or "-" in name)
        has_name = _is_dynamic(tag) or _loose(tag.name) in map(_loose, own)
    if not has_name:
        return False
    attrs = {name.lower(): value for name, value in place.attrs.items()}
    is_top = not any(map(_is_element, tag.ancestors()))
    # The top of a component also gets the attributes of the tag that uses it.
    takes_more = is_top or any(name == "v-bind" or name.startswith((":[", "v-bind:[")) for name in tag.attrs)
    fixed = {name: value for name, value in tag.attrs.items() if not name.startswith(_NOT_PASSED_ON)}
    bound = {name.rpartition(":")[2] for name in tag.attrs.keys() - fixed.keys()}
    if not takes_more and any(attrs.get(name) != value for name, value in fixed.items() if name not in _REWRITTEN):
        return False
    written, classes = set(fixed.get("class", "").split()), set(attrs.get("class", "").split())
    if not (written <= classes if takes_more or "class" in bound or place.is_component else written == classes):
        return False
    if tag.branch is not None and "key" not in {*fixed, *bound} and attrs.get("key") != str(tag.branch):
        return False
    return place.text is None or place.is_component or _could_say(tag, place.text)


def _could_say(tag: Tag, text: str) -> bool:
    if tag.children or any(name in tag.attrs for name in ("v-html", "v-text", "v-pre")):
        return True
    pattern = "*".join(escape("".join(words.split())) for words in _INTERPOLATION.split(tag.text))
    return fnmatchcase("".join(text.split()), pattern)


def _narrow_by_order(candidates: list[list[Tag]], holder: Tag | None) -> bool:
    """Give siblings that look alike their tags in order, where each tag makes one. Return whether that helped."""
    count = sum(map(len, candidates))
    alike: defaultdict[tuple[Tag, ...], list[int]] = defaultdict(list)
    taken = {own[0] for own in candidates if len(own) == 1 and _is_made_once(own[0], holder)}
    for position, own in enumerate(candidates):
        if len(own) > 1:
            own[:] = [tag for tag in own if tag not in taken]
            alike[tuple(own)].append(position)
    for tags, positions in alike.items():
        if len(tags) == len(positions) and all(_is_made_once(tag, holder) for tag in tags):
            for tag, position in zip(tags, positions, strict=True):
                candidates[position] = [tag]
    return sum(map(len, candidates)) < count


def _is_made_once(tag: Tag, holder: Tag | None) -> bool:
    """Return whether a tag makes at most one element in its holder. A component may repeat or reorder its slots."""
    way = tag.way_up(holder)
    in_component = any(not _is_element(each) and each.name != "template" for each in way[1:])
    return not in_component and not any("v-for" in each.attrs for each in way)
