"""Notes, and the templates that say which kinds of note a page takes.

Until a document changes them, the built-in template and categories stand in and nothing is stored.
"""

from __future__ import annotations

from centina_lab.core.model.records import DOCUMENT
from centina_lab.plugins import Record, Records

DEFAULT_TEMPLATE = "default"
DEFAULT_TYPE = "rule"
SPEAKER_TYPE = "speaker"

_BUILT_IN = (
    ("rule", "Rule", "#1a5fd0", "§", "What must hold here: validation, limits, permissions."),
    ("interaction", "Interaction", "#7440d8", "↗", "What happens on a click, a key or a gesture."),
    ("content", "Content", "#0b7552", "¶", "Where the words or the data come from, and how long they may be."),
    ("accessibility", "Accessibility", "#a4510b", "A", "Names, roles, focus order and announcements."),
    ("question", "Question", "#c0284f", "?", "What is still to be decided, and by whom."),
    (SPEAKER_TYPE, "Speaker", "#4d5668", "“", "What to say while this slide is shown."),
)


def categories(records: Records) -> dict[str, Record]:
    """Return every type of note by its key: the built-in ones, and the document's own over them."""
    built_in = {
        key: {"key": key, "name": name, "color": color, "icon": icon} for key, name, color, icon, _ in _BUILT_IN
    }
    stored = sorted(map(records.__getitem__, records.ids("noteCategory")), key=lambda each: each["key"])
    return built_in | {each["key"]: {key: each[key] for key in ("key", "name", "color", "icon")} for each in stored}


def templates(records: Records) -> dict[str, Record]:
    """Return the document's note templates by id, or the built-in one if it has none."""
    choices = [{"key": key, "enabled": True, "guidance": guidance} for key, *_, guidance in _BUILT_IN]
    stored = {id: records[id] for id in sorted(records.ids("noteTemplate"))}
    return stored or {DEFAULT_TEMPLATE: {"kind": "noteTemplate", "name": "Standard", "categories": choices}}


def template_of(records: Records, page: str) -> str:
    """Return the id of the template that holds on a page: its own, else the document's, else the default."""
    known = templates(records)
    choices = (records[page].get("noteTemplate"), records[DOCUMENT].get("noteTemplate"), DEFAULT_TEMPLATE, *known)
    return str(next(id for id in choices if id in known))


def notes_on(records: Records, page: str) -> list[str]:
    """Return a page's notes in the order of their numbers."""
    ids = (id for id in records.ids("annotation") if records[id]["page"] == page and records[id]["node"] in records)
    return sorted(ids, key=lambda id: (records[id]["number"], id))


def title_of(note: Record) -> str:
    """Return a note's title, which is its first line."""
    return str(note["text"]).strip().partition("\n")[0].strip()
