"""Gives an import the sheets, fonts and images of a snapshot. Nothing is fetched, since the app may have stopped."""

from __future__ import annotations

from urllib.parse import unquote, urlsplit

from centina_lab.core.markup.css_text import split, urls_in
from centina_lab.features.assets.library import store_asset
from centina_lab.features.assets.resources import decode_data_uri
from centina_lab.features.importer.losses import Loss, Losses
from centina_lab.features.importer.sheets import Definition
from centina_lab.features.importer.sources import Sources, absolute
from centina_lab.features.running_apps.snapshot.format import Sheet, Snapshot
from centina_lab.features.running_apps.snapshot.unused_rules import without_unused_rules
from centina_lab.plugins import Call, ToolError

_MISSING = "missing-file"
_MAX_INLINE = 1000
"""A longer `data:` address becomes an asset."""


def _key(address: str) -> str:
    """Return what two spellings of one address share."""
    return unquote(address.partition("#")[0])


def _file_name(address: str) -> str:
    if address.startswith(("blob:", "data:")):
        return "Picture"
    return unquote(address.partition("#")[0].partition("?")[0].rstrip("/").rpartition("/")[2]) or "File"


class SnapshotFiles(Sources):
    """The files of one snapshot."""

    def __init__(self, call: Call, snapshot: Snapshot, losses: Losses, *, stores: bool = True) -> None:
        super().__init__(call, None, losses)
        self._stores = stores
        self.base = snapshot.trees[0].base
        self._sheets = {_key(address): sheet for address, sheet in snapshot.imports.items()}
        self._files = {_key(address): data for address, data in snapshot.files.items()}
        self._unreachable = set(map(_key, snapshot.unreachable))
        self._names: dict[str, str] = {}
        self._settled = {_MISSING}
        self._classes = {name for row in snapshot.elements for name in row.attrs.get("class", "").lower().split()}

    def text_of(self, sheet: Sheet) -> str:
        """Return the part of a sheet that can style this page."""
        return without_unused_rules(sheet.text, self._classes)

    async def sheet(self, address: str) -> tuple[str, str] | None:
        if sheet := self._sheets.get(_key(address)):
            return self.text_of(sheet), sheet.base
        self._losses.add(Loss.UNLOADED, _file_name(address))
        return None

    async def kept(self, address: str) -> str:
        if address not in self._settled:
            address = await self._stored(absolute(self.base, address))
            self._settled.add(address)
        return address

    async def _stored(self, full: str) -> str:
        is_inline = full.startswith("data:")
        if not full or full.startswith("#") or (is_inline and len(full) <= _MAX_INLINE):
            return full
        name = self._names.get(full) or _file_name(full)
        try:
            data = decode_data_uri(full)[1] if is_inline else self._files.get(_key(full))
            if data is not None:
                return await store_asset(self._call, data, name) if self._stores else _MISSING
        except ToolError as error:
            self._losses.add(Loss.UNLOADED, f"{name} ({error.problem.rstrip('.')})")
            return _MISSING
        is_elsewhere = full.startswith("https:") and not full.startswith(f"https://{self._host()}/")
        if is_elsewhere and _key(full) not in self._unreachable:
            self._losses.add(Loss.NOT_STORED, name)
            return full
        self._losses.add(Loss.UNLOADED, name)
        return _MISSING

    def _host(self) -> str:
        try:
            return urlsplit(self.base).netloc
        except ValueError:
            return ""

    def with_own_fonts(self, definitions: list[Definition]) -> list[Definition]:
        """Leave each font face the sources that the snapshot has, and drop the faces that have none."""
        kept = (self._face(each) if each.at == "font-face" else each for each in definitions)
        return [each for each in kept if each]

    def _face(self, face: Definition) -> Definition | None:
        descriptors = face.blocks[0][1]
        written = next((each for each in reversed(descriptors) if each.name == "src"), None)
        family = next((each.value.strip("\"'") for each in descriptors if each.name == "font-family"), "Font")
        if written is None:
            return None
        sources = []
        for source in split(written.value, ","):
            address = next(iter(urls_in(source)), None)
            if address is None:
                sources.append(source)
            elif _key(address) in self._files or (address.startswith("data:") and "embedded-opentype" not in source):
                sources.append(source)
                if not address.startswith("http"):
                    self._names[address] = family
                break
        others = [each for each in descriptors if each.name != "src"]
        return face._replace(blocks=[("", [*others, written._replace(value=", ".join(sources))])]) if sources else None
