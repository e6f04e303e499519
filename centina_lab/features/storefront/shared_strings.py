"""A set shares the design's translations, so each string is translated once.

A text stops sharing in a language when it gets a translation of its own, and in all when it gets other words.
"""

from __future__ import annotations

from collections.abc import Iterator

from centina_lab.core.model.records import group_of, patched
from centina_lab.features.locales.model import TRANSLATIONS
from centina_lab.features.locales.strings import TRANSLATED_WORDS, repeated_strings, strings_in, words_by_locale
from centina_lab.features.locales.tagged_text import has_words, tagged
from centina_lab.features.storefront.sets import BEHIND, KIND, copy_id
from centina_lab.plugins import Call, Record, Records, before_commit


def _alike(records: Records, stored: Record, original: str) -> str | None:
    """Return a text's copy in a set, if that says the same in the base language."""
    copy = copy_id(stored["page"], original)
    if f"nodes.{copy}" not in stored or copy not in records or not has_words(records[original]):
        return None
    return copy if tagged(records[copy]) == tagged(records[original]) else None


@repeated_strings
def _shared(records: Records) -> Iterator[str]:
    """Yield the texts of the sets that are as they were given. An update brings them the design's latest words."""
    for stored in map(records.__getitem__, records.ids(KIND)):
        design = stored["original"]
        if design not in records:
            continue
        listed = {each.id for each in strings_in(records, [design])}
        # A set may show a text that the design hides.
        unlisted = {copy_id(stored["page"], id) for id in records.subtree(design) if id not in listed}
        for copy, given in group_of(stored, "nodes").items():
            is_text = has_words(given) and copy in records and copy not in unlisted
            if is_text and _words(records[copy]) == _words(given):
                yield copy


def _words(record: Record) -> tuple[str, dict[str, Record]]:
    return tagged(record), words_by_locale(record)


@before_commit
async def _share_translations(call: Call) -> None:
    """Give the sets the translations that have just been written in their design."""
    draft = call.draft
    if not draft.count(KIND):
        return
    translated = [
        id
        for id, record in draft.changed.items()
        if record and words_by_locale(record) != words_by_locale(draft.base.get(id) or {})
    ]
    for set_id in list(draft.ids(KIND)) if translated else ():
        remembered: Record = {}
        for id in translated:
            copy = _alike(draft, draft[set_id], id)
            if copy is None:
                continue
            if draft.lock_on(copy):
                remembered["fingerprint"] = BEHIND
                continue
            given = draft[set_id][f"nodes.{copy}"]
            old, new, own = map(words_by_locale, (given, draft[id], draft[copy]))
            codes = [code for code in {**old, **new} if own.get(code) in (old.get(code), new.get(code))]
            draft.update(copy, _with_words(draft[copy], new, codes))
            remembered[f"nodes.{copy}"] = patched(given, _with_words(given, new, codes))
        if remembered:
            draft.update(set_id, remembered)


def _with_words(record: Record, words: dict[str, Record], codes: list[str]) -> Record:
    """Return a node's translations into some locales with other words. Its pictures and styles there stay."""
    cleared = dict.fromkeys(TRANSLATED_WORDS)
    fields = {TRANSLATIONS + code: cleared | words.get(code, {}) for code in codes}
    return {name: patched(record.get(name, {}), parts) or None for name, parts in fields.items()}
