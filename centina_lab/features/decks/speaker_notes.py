"""A slide's speaker notes, which are ordinary notes on its frame."""

from __future__ import annotations

from centina_lab.features.live.memory import Generation, recall, remember
from centina_lab.features.live.rerun import RerunConflict
from centina_lab.features.live.tree import GeneratedPart
from centina_lab.features.notes.model import SPEAKER_TYPE, notes_on
from centina_lab.features.notes.placement import place
from centina_lab.plugins import Call, Records, new_id


def text_of(records: Records, notes: list[str]) -> str:
    """The words of some notes, a paragraph each."""
    return "\n\n".join(records[id]["text"] for id in notes)


def speaker_notes(records: Records, page: str) -> dict[str, list[str]]:
    """The ids of the speaker notes on each slide of a page, in order."""
    found: dict[str, list[str]] = {}
    for id in notes_on(records, page):
        if records[id]["type"] == SPEAKER_TYPE:
            found.setdefault(records[id]["node"], []).append(id)
    return found


async def write_notes(call: Call, page: str, texts: dict[str, str]) -> None:
    """Replace the speaker notes of some slides on a page. An empty text removes them."""
    draft = call.draft
    present = speaker_notes(draft, page)
    number = max((draft[id]["number"] for id in notes_on(draft, page)), default=0)
    added = []
    for slide, text in texts.items():
        ids = present.get(slide, [])
        if text == text_of(draft, ids):
            continue
        draft.adopt(dict.fromkeys(ids[1:] if text else ids))
        if text and ids:
            draft.update(ids[0], {"text": text})
        elif text:
            number += 1
            added.append(new_id())
            fields = {"page": page, "node": slide, "number": number, "type": SPEAKER_TYPE, "x": 0, "y": 0}
            draft.put(added[-1], {"kind": "annotation", **fields, "text": text})
    if added:
        await place(call, page, added)


async def merge_notes(call: Call, page: str, key: str, texts: dict[str, str]) -> list[RerunConflict]:
    """Write the speaker notes that have changed since `key` last gave them. The others stay as they were edited."""
    draft = call.draft
    last = recall(draft, key)
    before = {part.id: part.fields.get("text", "") for part in last.roots} if last else {}
    present = speaker_notes(draft, page)
    changed = {}
    conflicts: list[RerunConflict] = []
    for slide, new in texts.items():
        old = before.get(f"notes-{slide}", "")
        now = text_of(draft, present.get(slide, []))
        if slide not in draft or draft.parent(slide) != page or new in (old, now):
            continue
        changed[slide] = new
        if now not in ("", old):
            message = f"{draft[slide]['name']!r} has new speaker notes, which replaced {now!r}. Undo brings them back."
            conflicts.append({"id": slide, "field": "notes", "kept": "cell", "message": message})
    await write_notes(call, page, changed)
    given = [GeneratedPart(f"notes-{slide}", {"type": "text", "text": text}) for slide, text in texts.items() if text]
    remember(draft, key, Generation(given, None))
    return conflicts
