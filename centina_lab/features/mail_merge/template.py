"""Fills a template with one row, and says which of its words no longer fit."""

from __future__ import annotations

import asyncio
import base64
import os
from collections.abc import Mapping, Sequence

from centina_lab.core.components.values import checked_value, set_values
from centina_lab.core.model.derived import derive
from centina_lab.core.model.messages import name_some
from centina_lab.features.assets.checks import check_references
from centina_lab.features.assets.fetch import is_remote
from centina_lab.features.assets.library import checked_media
from centina_lab.features.assets.photos import for_browsers
from centina_lab.features.assets.resources import load_resource
from centina_lab.features.assets.uploads import SUFFIXES, read_upload
from centina_lab.features.live.filling import write_value
from centina_lab.features.live.layers import Layers, value_fields
from centina_lab.features.mail_merge.queries import FIT, Fit, FitOptions
from centina_lab.features.mail_merge.rows import Row
from centina_lab.plugins import Call, MessageType, ToolError

_TOLERANCE = 2
_SPILLS = "The words of “{name}” no longer fit: they stand {pixels:,} px out of their box."
_COVERS = "The words of “{name}” no longer fit: they run into {others}."
_MAKE_ROOM = " Give {id} more room, or a textStyle.minFontSize so that it shrinks."
_MAKE_ROOM_BY_HAND = " Give it more room, or let it shrink to fit."
WORDS_SPILL = MessageType("words-spill", agent=_SPILLS + _MAKE_ROOM, person=_SPILLS + _MAKE_ROOM_BY_HAND)
WORDS_COVER = MessageType("words-cover", agent=_COVERS + _MAKE_ROOM, person=_COVERS + _MAKE_ROOM_BY_HAND)


class Template:
    """The frames that each row fills. `folder` is where the paths of pictures start."""

    def __init__(self, call: Call, ids: Sequence[str], folder: str) -> None:
        self._call, self._folder = call, folder
        self._designed = call.draft
        self._layers = {id: Layers(call.draft, id) for id in ids}
        self._options: dict[str, FitOptions] = {}
        self._as_designed: dict[str, Fit | None] = {}

    def takes(self, column: str) -> bool:
        """Return whether a layer or a prop is named after a column."""
        return any(each.named(column) or each.props_named(column) for each in self._layers.values())

    def takes_words(self, column: str) -> bool:
        """Return whether a text is named after a column."""
        named = (id for each in self._layers.values() for id in each.named(column))
        props = (prop for each in self._layers.values() for _, prop in each.props_named(column))
        return any(self._designed[id]["type"] == "text" for id in named) or any(
            each["type"] == "text" for each in props
        )

    def no_layer_for(self, columns: Sequence[str]) -> ToolError:
        """Return the error for a table of which no column names a layer."""
        layers = next(iter(self._layers.values()))
        return ToolError(layers.missing(columns or [""]), fix="Name layers after the columns.")

    async def fill(self, row: Row, columns: Sequence[str]) -> None:
        """Put a row's values into the call's draft. A missing one empties a text, and leaves all else as designed."""
        draft = self._call.draft
        for column in columns:
            value = row.get(column, "")
            for layers in self._layers.values():
                for id in layers.named(column):
                    shown = await self._picture(value) if draft[id]["type"] == "image" else value
                    write_value(self._call, id, value_fields(draft[id], shown, ""))
                for instance, prop in layers.props_named(column):
                    shown = await self._picture(value) if prop["type"] == "image" else value
                    if shown or prop["type"] == "text":
                        set_values(draft, instance, {prop["name"]: checked_value(draft, prop, shown, "")})
        derive(draft)

    async def _picture(self, value: str) -> str:
        """Return a picture's address. A new one is a `data:` URI, which neither the design nor the browser keeps."""
        call = self._call
        if value.startswith("asset:"):
            await check_references(call, {"type": "image", "attrs.src": value}, "")
            call.check()
        if not value or value.startswith("asset:"):
            return value
        if value.startswith("data:") or is_remote(value):
            name = "The picture"
            _, data = await load_resource(call.settings, call.document, value)
        else:
            name, data, _ = await read_upload(call, os.path.join(self._folder, value), None, None, SUFFIXES)
        data = await asyncio.to_thread(for_browsers, data, name)
        media = await checked_media(data, name, ["image"])
        return f"data:{media.mime_type};base64,{base64.b64encode(data).decode()}"

    async def measure_as_designed(self, flows: Mapping[str, bool]) -> None:
        """Note how the texts lie before any is filled. What stands out or overlaps then does so on purpose."""
        for id in self._layers:
            self._options[id] = FitOptions(template=id, flows=flows[id])
            self._as_designed |= await self._call.ask_each(FIT, self._texts(id), self._options[id])

    async def misfits(self) -> list[str]:
        """Return a warning for each filled text that fits worse than it was designed to."""
        draft = self._call.draft
        warnings: list[str] = []
        for top, options in self._options.items():
            words = ((id, (self._designed.get(id) or {}).get("text")) for id in self._texts(top))
            filled = [id for id, designed in words if draft[id].get("text") != designed]
            for id, fit in (await self._call.ask_each(FIT, filled, options)).items():
                before = self._as_designed.get(id) or Fit(spill=0, covers=[])
                others = [draft[each]["name"] for each in fit["covers"] if each not in before["covers"]] if fit else []
                if fit and fit["spill"] > before["spill"] + _TOLERANCE and not others:
                    warnings.append(WORDS_SPILL(id=id, name=draft[id]["name"], pixels=fit["spill"]))
                elif others:
                    warnings.append(WORDS_COVER(id=id, name=draft[id]["name"], others=name_some(others)))
        return warnings

    def _texts(self, top: str) -> list[str]:
        draft = self._call.draft
        return [id for id in draft.subtree(top) if draft[id]["type"] == "text"]
