"""What a view shows and the mapping reads."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from centina_lab.model.document import Document, Draft, Records


@dataclass(frozen=True)
class Scene:
    """A document, or drafts over it (a branch, a transaction, a preview), seen in a locale and in modes."""

    records: Records
    locale: str | None = None
    modes: Mapping[str, str] = field(default_factory=dict)

    def document(self) -> Document:
        """The committed document under the drafts."""
        layer = self.records
        while isinstance(layer, Draft):
            layer = layer.base
        assert isinstance(layer, Document)
        return layer

    def overlay_ids(self) -> set[str]:
        """The records that may differ from the committed document."""
        ids: set[str] = set()
        layer = self.records
        while isinstance(layer, Draft):
            ids.update(layer.changed)
            layer = layer.base
        return ids

    def drafted(self) -> tuple[Scene, Draft]:
        """The same scene with an empty draft on top, and that draft."""
        draft = Draft(self.records)
        return replace(self, records=draft), draft
