"""Finds where a record refers to an image, a video or a font file, and where it holds raw CSS."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from centina_lab.core.markup.css_text import with_urls
from centina_lab.core.model.crops import cropped_address, split_crop
from centina_lab.core.model.kinds import NODE_TYPES, inner_name
from centina_lab.core.model.records import PROPS, Record

_URL_ATTRIBUTES = frozenset({"src", "poster"})
_PLAYERS = frozenset({"video", "audio"})
_SVG_IMAGES = frozenset({"image", "feImage"})
_PLAIN_TEXT = frozenset({"text", "baseText", "name", "family", "place"})


class Reference(NamedTuple):
    """One address in a record."""

    field: str
    url: str
    kind: str
    """What the place can show: `image`, `font` or `video`."""


def rewrite_urls(record: Mapping[str, Any], change: Callable[[Reference], str]) -> dict[str, Any]:
    """Replace each URL by what `change` returns, and return the fields that differ. Text and links are not touched."""
    kind = "font" if record.get("kind") == "font" else "image"

    def changed_url(field: str, url: str, shown: str) -> str:
        whole, crop = split_crop(url)
        new = change(Reference(field, whole, shown))
        return url if new == whole else cropped_address(new, crop)

    def attribute(field: str, name: str, value: Any, tag: str | None) -> Any:
        if not isinstance(value, str) or not value:
            return value
        if name in _URL_ATTRIBUTES or (name == "href" and tag in _SVG_IMAGES):
            shown = (_media_shown(record, tag) or kind) if name == "src" else kind
            return changed_url(field, value.strip(), shown)
        return value

    def visit(field: str, name: str, value: Any, holder: Mapping[str, Any]) -> Any:
        name = inner_name(name)
        if name in _PLAIN_TEXT or (isinstance(value, str) and (name == "default" or name.startswith(PROPS))):
            return value
        if name.startswith("attrs.") or (name == "src" and holder.get("type") == "image"):
            if name == "src":  # An image fill, which is an image whatever its node shows.
                return changed_url(field, value.strip(), kind) if isinstance(value, str) and value else value
            return attribute(field, name.removeprefix("attrs."), value, holder.get("tag"))
        if isinstance(value, str):
            return with_urls(value, lambda url: url and changed_url(field, url, kind))
        if isinstance(value, list):
            return [visit(field, name, item, holder) for item in value]
        if isinstance(value, dict) and name == "attrs":
            return {key: attribute(field, key, item, holder.get("tag")) for key, item in value.items()}
        if isinstance(value, dict):
            return {key: visit(field, key, item, value) for key, item in value.items()}
        return value

    changed = {}
    for field, value in record.items():
        new = visit(field, field, value, record)
        if new != value:
            changed[field] = new
    return changed


def _media_shown(record: Mapping[str, Any], tag: str | None) -> str:
    """Return the sort of file that the `src` of a node, or of an element in it, shows. It is empty if unknown."""
    if tag in _PLAYERS:
        return "video"
    node_type = NODE_TYPES.get(record.get("type", ""))
    return node_type.media if node_type else ""


def references_in(record: Mapping[str, Any]) -> list[Reference]:
    """Return the files that a record refers to."""
    found: list[Reference] = []

    def collect(reference: Reference) -> str:
        found.append(reference)
        return reference.url

    rewrite_urls(record, collect)
    return [reference for reference in found if not reference.url.startswith("#")]


def asset_ids(records: Iterable[Record]) -> Iterator[str]:
    """Yield the id in each `asset:` reference, as often as it occurs."""
    for record in records:
        for reference in references_in(record):
            if reference.url.startswith("asset:"):
                yield reference.url.removeprefix("asset:")


def declarations_in(record: Mapping[str, Any]) -> Iterator[tuple[str, str, str]]:
    """Yield the field, property and value of each raw declaration, those of variants and text runs included."""

    def within(field: str, holder: Mapping[str, Any]) -> Iterator[tuple[str, str, str]]:
        yield from ((field, name, value) for name, value in (holder.get("css") or {}).items() if value)
        for inner in (*(holder.get("variants") or ()), *(holder.get("runs") or ())):
            yield from within(field, inner)

    yield from within("style.rawCss", {"css": record.get("style.rawCss")})
    for field in ("variants", "runs"):
        yield from within(field, {field: record.get(field)})
