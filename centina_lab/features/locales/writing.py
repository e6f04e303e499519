"""Writing a node's translated text or picture, after checking that it suits the node."""

from __future__ import annotations

from centina_lab.core.model.values import brief
from centina_lab.features.assets.sources import image_source
from centina_lab.features.locales.model import picture_of
from centina_lab.features.locales.strings import write_translation
from centina_lab.features.locales.tagged_text import has_words, tag_fault, tagged
from centina_lab.plugins import Call, Records


def translate_text(call: Call, id: str, code: str, text: str | None, path: str, base_text: str | None = None) -> None:
    """Write a text node's translation; `None` removes it. `base_text` is what was translated, if that is older."""
    record = call.draft[id]
    if not has_words(record):
        problem = f"{record['name']!r} is a node of type {record['type']}, not text."
        call.refuse(path, problem, "translate_locales lists the texts.")
    elif fault := tag_fault(record, text or ""):
        call.refuse(path, fault, f"The base text is {brief(tagged(record))}.")
    else:
        write_translation(call.draft, id, code, {"text": text}, base_text)


def _picture_in(records: Records, id: str) -> str | None:
    """Return the node that shows a node's picture: itself or, for a device, its screenshot."""
    ids = records.subtree(id) if "device" in records[id] else [id]
    return next((each for each in ids if picture_of(records[each]) is not None), None)


async def translate_image(call: Call, id: str, code: str, source: str | None, path: str) -> None:
    """Give a node another picture in a locale; `None` removes it."""
    picture = _picture_in(call.draft, id)
    if picture is None:
        call.refuse(path, f"{call.draft[id]['name']!r} shows no picture.", "Give it one in the base language first.")
    elif call.find(picture, path, edit=True):
        image = {"type": "image", "src": await image_source(call, source, path)} if source else None
        base_image = picture_of(call.draft[picture]) if image else None
        write_translation(call.draft, picture, code, {"image": image, "baseImage": base_image})
