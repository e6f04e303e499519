"""The texts of a design as strings to translate, and writing their translations."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, NamedTuple, NotRequired

from typing_extensions import TypedDict

from centina_lab.core.model.geometry import corner_of
from centina_lab.core.model.hooks import Hook
from centina_lab.core.model.messages import name_some
from centina_lab.core.model.records import FROM_PROP, group_of, patched
from centina_lab.features.locales import messages
from centina_lab.features.locales.model import TRANSLATIONS, base_code, locale_id, locales, picture_of, translation_of
from centina_lab.features.locales.queries import TEXT_ROOM
from centina_lab.features.locales.tagged_text import has_tags, tagged, worded_attribute
from centina_lab.plugins import Call, Draft, Record, Records

Status = Literal["missing", "stale", "done"]

TRANSLATED_WORDS = ("text", "baseText")
"""The parts of a translation that are its words, and not its picture or its styles."""

repeated_strings: Hook[Callable[[Records], Iterable[str]]] = Hook()
"""Each gives the ids of texts that take their translations from other texts."""

_ATTRIBUTES_WITH_WORDS = ("attrs.placeholder", "attrs.alt", "attrs.aria-label", "attrs.title", "attrs.value")
_INPUTS_WITH_CODES = ("checkbox", "radio", "hidden", "color")
_MAX_NEIGHBOURS = 3
_MAX_QUOTED = 120


class SourceString(NamedTuple):
    """A text, or the words in a node's attribute, as something to translate."""

    id: str
    frame: str
    """The name of its top-level node."""
    layer: str
    text: str
    record: Record

    def translation(self, code: str) -> str | None:
        """Return its translation in a locale, if it has one."""
        text: str | None = translation_of(self.record, code).get("text")
        return text

    def translated_from(self, code: str) -> str | None:
        """Return the base text that its translation in a locale was made from."""
        text: str | None = translation_of(self.record, code).get("baseText")
        return text

    def status(self, code: str) -> Status:
        """Say whether its translation in a locale is missing, was made from another base text, or is up to date."""
        if self.translation(code) is None:
            return "missing"
        return "done" if self.translated_from(code) == self.text else "stale"


def strings_in(records: Records, tops: Iterable[str]) -> Iterator[SourceString]:
    """Yield the texts in nodes or pages that show and have letters, outside `translate="no"`.

    A page's frames come from left to right.
    """
    for id in _open_to_translation(records, tops):
        if _is_string(records, id):
            record = records[id]
            yield SourceString(id, records[records.root_of(id)]["name"], record["name"], tagged(record), record)


def _open_to_translation(records: Records, tops: Iterable[str]) -> Iterator[str]:
    for top in tops:
        stack = [top]
        if records[top]["kind"] == "page":
            stack = sorted(records.children(top), key=lambda id: corner_of(records[id])[0])[::-1]
        while stack:
            id = stack.pop()
            record = records[id]
            if "visible" in record or record.get("attrs.translate") == "no":
                continue
            stack += reversed(records.children(id))
            yield id


def _is_string(records: Records, id: str) -> bool:
    record = records[id]
    attribute = worded_attribute(record)
    if attribute is None:
        return record["type"] == "text" and (any(map(str.isalpha, record.get("text", ""))) or _is_translated(record))
    return _needs_translation(records, id, attribute) or _is_translated(record)


def _needs_translation(records: Records, id: str, attribute: str) -> bool:
    if not any(map(str.isalpha, records[id].get(attribute, ""))):
        return False
    # The other attributes do not show, so an export of pictures does not lack them. A prop says that they matter.
    return attribute == "attrs.placeholder" or FROM_PROP + attribute in (records.get(id.rpartition("~")[2]) or ())


def warn_of_unlisted_words(draft: Draft, tops: Iterable[str]) -> None:
    """Name the attributes that need a translation and can have none, since a layer has one string."""
    unlisted = []
    for id in _open_to_translation(draft, tops):
        record = draft[id]
        for field in _ATTRIBUTES_WITH_WORDS:
            is_code = field == "attrs.value" and record.get("attrs.type") in _INPUTS_WITH_CODES
            if (
                field in record
                and not is_code
                and field != worded_attribute(record)
                and _needs_translation(draft, id, field)
            ):
                unlisted.append(f"the {field.removeprefix('attrs.')} of “{record['name']}”")
    if unlisted:
        draft.warnings.append(messages.WORDS_NOT_LISTED(names=name_some(unlisted, quotes="")))


def design_strings(records: Records) -> list[SourceString]:
    """Return the strings of every page that need a translation of their own."""
    repeated = {id for find in repeated_strings for id in find(records)}
    return [each for each in strings_in(records, records.pages()) if each.id not in repeated]


def words_by_locale(record: Record) -> dict[str, Record]:
    """Return the words of each of a node's translations that has some."""
    translations = group_of(record, "translations").items()
    return {code: {name: own.get(name) for name in TRANSLATED_WORDS} for code, own in translations if "text" in own}


def _is_translated(record: Record) -> bool:
    return any("text" in value for name, value in record.items() if name.startswith(TRANSLATIONS))


def stale_pictures(records: Records, ids: Iterable[str], code: str) -> list[str]:
    """Return the nodes whose picture has changed in the base language since they got one for this locale."""
    stale = []
    for id in ids:
        translation = records[id].get(TRANSLATIONS + code, {})
        if "image" in translation and translation.get("baseImage") != picture_of(records[id]):
            stale.append(id)
    return stale


def write_translation(draft: Draft, id: str, code: str, changes: dict[str, Any], base_text: str | None = None) -> None:
    """Change parts of a node's translation; `None` clears one. `base_text` is what was translated, if that is older."""
    if "text" in changes:
        text = (changes["text"] or "").replace("\r\n", "\n")
        if not text:
            changes = {**changes, "text": None, "baseText": None}
        else:
            changes = {**changes, "text": text, "baseText": tagged(draft[id]) if base_text is None else base_text}
    field = TRANSLATIONS + code
    draft.update(id, {field: patched(draft[id].get(field, {}), changes) or None})


def add_locale(draft: Draft, code: str) -> None:
    """Add a locale after the others, unless the document has that language."""
    if code != base_code(draft) and locale_id(code) not in draft:
        order = max((draft[id]["order"] for id in draft.ids("locale")), default=0) + 1
        draft.put(locale_id(code), {"kind": "locale", "code": code, "order": order})


class LocaleProgress(TypedDict):
    """A locale's settings, and how much is left to translate into it."""

    code: str
    font: NotRequired[str]
    direction: str
    mirrors: bool
    missing: int
    stale: int
    stalePictures: int


class TranslationProgress(TypedDict):
    """The base language, the number of strings, and the other locales."""

    base: str
    strings: int
    locales: list[LocaleProgress]


def progress_of(records: Records) -> TranslationProgress:
    """Count the strings that are missing and stale in each locale."""
    strings = design_strings(records)
    translated = [id for id in records.ids("node") if any(name.startswith(TRANSLATIONS) for name in records[id])]
    rows = []
    for locale in locales(records):
        statuses = [string.status(locale.code) for string in strings]
        row: LocaleProgress = {
            "code": locale.code,
            "direction": locale.direction,
            "mirrors": locale.mirrors,
            "missing": statuses.count("missing"),
            "stale": statuses.count("stale"),
            "stalePictures": len(stale_pictures(records, translated, locale.code)),
        }
        if locale.font is not None:
            row["font"] = locale.font
        rows.append(row)
    return {"base": base_code(records), "strings": len(strings), "locales": rows}


class StringContext(TypedDict):
    """Where a string is, and the strings around it."""

    frame: str
    layer: str
    nearby: list[str]


class StringRoom(TypedDict):
    """The space that a string has."""

    width: int
    height: int
    fontSize: float
    lines: int
    characters: int
    shrinks: bool
    """Longer words get a smaller font."""


class StringState(TypedDict):
    """A string in one locale."""

    status: Status
    text: NotRequired[str]
    translatedFrom: NotRequired[str]
    """The base text that a stale translation was made from."""


class StringToTranslate(TypedDict):
    """A string, with what a translator needs to know about it."""

    id: str
    text: str
    context: StringContext
    room: NotRequired[StringRoom]
    tags: NotRequired[bool]
    """The text has tags such as <1>…</1>, which stand for formatting."""
    locales: dict[str, StringState]


async def describe_strings(
    call: Call, strings: list[SourceString], codes: list[str], *, every: bool = False
) -> list[StringToTranslate]:
    """Describe the strings that some of the locales lack, or with `every` all strings."""
    draft = call.draft
    wanted = [each for each in strings if every or any(each.status(code) != "done" for code in codes)]
    rooms = await call.ask_each(TEXT_ROOM, (each.id for each in wanted if not worded_attribute(each.record)))
    position = {each.id: at for at, each in enumerate(strings)}
    rows = []
    for string in wanted:
        at = position[string.id]
        root = draft.root_of(string.id)
        around = (each for each in strings[max(at - 1, 0) : at + _MAX_NEIGHBOURS] if each is not string)
        nearby = [each.text[:_MAX_QUOTED] for each in around if draft.root_of(each.id) == root]
        row: StringToTranslate = {
            "id": string.id,
            "text": string.text,
            "context": {"frame": string.frame, "layer": string.layer, "nearby": nearby},
            "locales": {code: _state(string, code) for code in codes if every or string.status(code) != "done"},
        }
        if room := rooms.get(string.id):
            row["room"] = _room(string.record, *room)
        if has_tags(string.record):
            row["tags"] = True
        rows.append(row)
    return rows


def _state(string: SourceString, code: str) -> StringState:
    state: StringState = {"status": string.status(code)}
    text = string.translation(code)
    if text is not None:
        state["text"] = text
    source = string.translated_from(code)
    if source is not None and state["status"] == "stale":
        state["translatedFrom"] = source
    return state


def _room(record: Record, width: float, height: float, font_size: float, lines: int, per_line: int) -> StringRoom:
    max_height = record.get("layout.maxHeight")
    if isinstance(max_height, int | float) and lines and height:
        lines = max(int((max_height + 1) * lines / height), lines)
        height = max_height
    return {
        "width": round(width),
        "height": round(height),
        "fontSize": round(font_size, 1),
        "lines": lines,
        "characters": per_line * lines,
        "shrinks": "textStyle.minFontSize" in record,
    }
