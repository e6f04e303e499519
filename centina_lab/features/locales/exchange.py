"""Merging what a translator sends back into a design."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from centina_lab.core.model.values import brief
from centina_lab.features.locales import messages
from centina_lab.features.locales.fingerprints import fingerprint, plain_text
from centina_lab.features.locales.model import base_code, check_locale_count, find_locale, locales, matching_codes
from centina_lab.features.locales.strings import SourceString, add_locale, strings_in, write_translation
from centina_lab.features.locales.tagged_text import TAG, retagged, tag_fault, untagged
from centina_lab.plugins import Call, ToolError

Replace = Literal["none", "conflicts", "all"]


class TranslationUnit(NamedTuple):
    """One translation in a translator's file."""

    where: str
    """Its place in the file, for messages, such as `row 3`."""
    id: str | None
    source: str | None
    """The base text that the translator saw."""
    code: str
    text: str
    fingerprints: Mapping[str, str]
    """Of the string's translations when the file was exported, by locale. Empty if the file does not say."""
    confirmed: bool = False
    """The translator says that it is current, even if it has not changed."""


@dataclass
class MergeCounts:
    """What became of the translations in a file."""

    matched: int = 0
    """How many had a text to go to."""
    changed: int = 0
    contested: int = 0
    """How many had changed in both the file and the design, and were left out."""
    outdated: int = 0
    """How many had changed in the design alone, and were left out."""


def code_for(call: Call, tag: str, path: str) -> str:
    """Return the code of the language that a tag means. It is added if the document has none like it."""
    if matching_codes(call.draft, tag):
        found = find_locale(call.draft, tag, path)
        return found.code if found else base_code(call.draft)
    check_locale_count(call.draft.count("locale") + 1, path)
    add_locale(call.draft, tag)
    return tag


def _matched(
    call: Call, units: Iterable[TranslationUnit], warnings: list[str]
) -> Iterator[tuple[SourceString, str, TranslationUnit]]:
    """Pair each unit with the text that has its id, or else with every text that says its source and has no unit."""
    draft = call.draft
    by_id = {each.id: each for each in strings_in(draft, draft.pages())}
    by_text = defaultdict[str, list[SourceString]](list)
    by_words = defaultdict[str, list[SourceString]](list)
    for string in by_id.values():
        by_words[_words(string.text)].append(string)
        by_text[plain_text(string.text)].append(string)
    chosen: dict[tuple[str, str], TranslationUnit] = {}
    reformatted: dict[tuple[str, str], tuple[SourceString, TranslationUnit]] = {}
    code_of = cache(lambda tag: code_for(call, tag, "path"))
    for unit in sorted(units, key=lambda unit: unit.id not in by_id):
        strings = [by_id[unit.id]] if unit.id in by_id else by_text.get(plain_text(unit.source or ""))
        is_by_words = not strings and bool(_words(unit.source or ""))
        if is_by_words:
            strings = by_words.get(_words(unit.source or ""))
        if not strings:
            warnings.append(f"No text matches {unit.where} ({brief(unit.source or unit.id)}), which was left out.")
            continue
        code = code_of(unit.code)
        if code == base_code(draft):
            raise ToolError(f"The file translates into {code}, which is the base language.", fix="Check its language.")
        for string in strings:
            if not is_by_words:
                first = chosen.setdefault((string.id, code), unit)
            elif (string.id, code) in chosen:
                continue
            else:
                _, first = reformatted.setdefault((string.id, code), (string, unit))
            if first.text != unit.text and (first.id == string.id) == (unit.id == string.id):
                problem = f"{first.where} and {unit.where} translate {brief(string.text)} into {code} differently."
                call.refuse("", problem, "Delete one of them.")
    for key, (string, unit) in reformatted.items():
        if key not in chosen:
            chosen[key] = _in_formatting_of(string, unit, warnings)
    return ((by_id[id], code, unit) for (id, code), unit in chosen.items())


def _words(text: str) -> str:
    return plain_text(untagged(text))


def _in_formatting_of(string: SourceString, unit: TranslationUnit, warnings: list[str]) -> TranslationUnit:
    """Fit a unit to a text that has the words of its source, and other tags."""
    text = retagged(unit.text, unit.source or "", string.text)
    if {tag[2] for tag in TAG.finditer(text)} != {tag[2] for tag in TAG.finditer(string.text)} or (
        len(TAG.findall(text)) < len(TAG.findall(unit.text))
    ):
        warnings.append(f"The formatting of {unit.where} is not that of {brief(string.text)}. Check its translation.")
    return unit._replace(source=string.text, text=text)


def _changed_sides(string: SourceString, code: str, unit: TranslationUnit) -> Literal["file", "design", "both", None]:
    """Say where a translation has changed since the export, given that the two differ. `None` is for not known."""
    if not unit.fingerprints:
        return None
    exported = unit.fingerprints.get(code, fingerprint(None))
    if fingerprint(unit.text) == exported:
        return "design"
    current = string.translation(code)
    return "file" if current is None or fingerprint(current) == exported else "both"


def merge_translations(
    call: Call, units: Iterable[TranslationUnit], replace: Replace, warnings: list[str]
) -> MergeCounts:
    """Write the translations that a file has changed. `replace` says which of the design's later ones give way."""
    counts = MergeCounts()
    known = {each.code for each in locales(call.draft)}
    for string, code, unit in _matched(call, units, warnings):
        counts.matched += 1
        current = string.translation(code)
        if fingerprint(unit.text) == fingerprint(current):
            # A stale translation that comes back untouched has not been brought up to date.
            if unit.confirmed and _is_current(string, unit) and string.status(code) == "stale":
                counts.changed += _write(call, string, code, unit, warnings)
            continue
        side = _changed_sides(string, code, unit)
        facts = {"id": string.id, "layer": string.layer, "frame": string.frame, "code": code}
        if side == "design" and current is not None and replace != "all":
            counts.outdated += 1
        elif side == "both" and replace == "none":
            counts.contested += 1
            warnings.append(messages.CHANGED_ON_BOTH_SIDES(**facts, kept=current, words=unit.text.strip()))
        elif _write(call, string, code, unit, warnings):
            counts.changed += 1
            if current is not None and side != "file":
                warnings.append(messages.TRANSLATION_REPLACED(**facts, words=current))
            # A file also carries translations to another design, where nobody has removed them.
            elif side == "design" and unit.id == string.id and code in known:
                warnings.append(messages.TRANSLATION_RESTORED(**facts, words=unit.text.strip()))
    return counts


def _is_current(string: SourceString, unit: TranslationUnit) -> bool:
    """Whether the translator saw the base text as it is now."""
    return unit.source is None or plain_text(unit.source) == plain_text(string.text)


def _write(call: Call, string: SourceString, code: str, unit: TranslationUnit, warnings: list[str]) -> bool:
    """Write a unit's translation if the text can take it, and say whether it could."""
    text = unicodedata.normalize("NFC", unit.text).strip()
    if fault := tag_fault(string.record, text):
        call.refuse("", f"In {unit.where}, {code}: {fault}", f"The base text is {brief(string.text)}.")
        return False
    if call.draft.lock_on(string.id):
        facts = {"id": string.id, "layer": string.layer, "frame": string.frame, "code": code}
        warnings.append(messages.TRANSLATION_LOCKED(**facts, words=text))
        return False
    write_translation(call.draft, string.id, code, {"text": text}, None if _is_current(string, unit) else unit.source)
    return True
