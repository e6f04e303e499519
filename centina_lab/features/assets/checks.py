"""Checks that what a write refers to exists: its assets, and a font for each stack."""

from __future__ import annotations

import mimetypes
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import orjson

from centina_lab.core.markup.bundled_fonts import FAMILIES, bundled_file, typed_stack, with_bundled
from centina_lab.core.markup.css_text import quoted
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.records import Record
from centina_lab.core.model.values import brief
from centina_lab.core.workspace.call import Call
from centina_lab.features.assets.fetch import is_remote
from centina_lab.features.assets.fonts import families_in, nearest_family, unusable
from centina_lab.features.assets.library import folder_of, wrong_kind
from centina_lab.features.assets.media import kind_of
from centina_lab.features.assets.photos import HEIF_DATA_URIS
from centina_lab.features.assets.references import Reference, declarations_in, references_in
from centina_lab.features.assets.resources import unknown_asset
from centina_lab.plugins import MessageType, field_check

_FONT_FIELD = "textStyle.fontFamily"
_OPEN_FIELDS = frozenset({_FONT_FIELD, "style.fills", "style.rawCss", "variants", "runs", "css", "steps"})
"""With the attributes, the only fields that can refer to anything."""
_SIGNS_OF_REFERENCE = (b"url(", b'src":', b'poster":', b'href":', b'font":', b'family":')
_MAX_NAMED = 5


_ADD_A_FONT = "“Add a font file…” in the font list"
NO_SUCH_FONT = MessageType(
    "no-such-font",
    agent="No font of {stack} is available. The nearest is {nearest!r}.",
    fix="Pick one from list_fonts, add it with add_font, or end with a generic family.",
    person=f"No font of {{stack}} is available. Use {{nearest}}, or choose {_ADD_A_FONT}.",
)
FONTS_MISSING = MessageType(
    "fonts-missing",
    agent="Fonts not available, so a default shows: {fonts}. See list_fonts, add_font.",
    person=f"These fonts are not available, so a default shows: {{fonts}}. To add one, choose {_ADD_A_FONT}.",
)
FONTS_NOT_LOADED = MessageType(
    "fonts-not-loaded",
    agent="The page names {families} without loading it, so it falls back as in a browser."
    " For the bundled font, write '{first} Variable' or set textStyle.fontFamily.",
    person="The page names {families} without loading it, so another font shows."
    " To use {first}, select the text and choose it in the font list.",
)
NOT_AN_ADDRESS = MessageType(
    "not-a-loadable-address",
    agent="{url} is not an address that the canvas can load.",
    fix="Use an http(s) URL, or store a file with upload_asset and use the asset: reference that it returns.",
    person="{url} is not an address that the canvas can load. Give one that starts with https://, or choose a file.",
)


def _may_refer(fields: Mapping[str, Any]) -> bool:
    return any(name in _OPEN_FIELDS or name.startswith("attrs.") for name in fields)


@field_check
async def check_references(call: Call, record_fields: Mapping[str, Any], path: str) -> None:
    """Refuse the fields of a typed write that could show nothing. `path` is where they stand in the arguments."""
    if not _may_refer(record_fields):
        return

    def refuse(field: str, problem: str, fix: str = "") -> None:
        call.refuse(f"{path}.{field.removeprefix('attrs.')}".lstrip("."), problem, fix)

    for reference in references_in(record_fields):
        if error := _fault(call, reference) or _address_fault(reference):
            refuse(reference.field, error.problem, error.fix)
    for field, stack in font_stacks(record_fields):
        if await unusable(call, [stack]):
            nearest = await nearest_family(call, stack[0])
            if field != _FONT_FIELD:
                nearest = with_bundled(quoted(nearest)).strip('"')
            refuse(field, NO_SUCH_FONT(stack=brief(", ".join(stack)), nearest=nearest))


async def reference_warnings(call: Call, records: Iterable[Record]) -> list[str]:
    """Check imported records. Refuse an unknown asset or a file of the wrong kind, and warn of missing fonts."""
    stacks: dict[tuple[str, ...], list[str]] = {}
    references: dict[tuple[str, str], Reference] = {}
    for record in _those_that_refer(records):
        references |= {(reference.url, reference.kind): reference for reference in references_in(record)}
        stacks |= {tuple(stack): stack for _, stack in font_stacks(record)}
    for reference in references.values():
        error = _fault(call, reference) if reference.url.startswith("asset:") else None
        if error:
            call.refuse("html", error.problem, error.fix)
    warnings: list[str] = []
    missing = list(dict.fromkeys(stack[0] for stack in await unusable(call, stacks.values())))
    if missing:
        named = [f"{brief(name)} (nearest: {await nearest_family(call, name)})" for name in missing[:_MAX_NAMED]]
        more = f" and {len(missing) - _MAX_NAMED} more" if len(missing) > _MAX_NAMED else ""
        warnings.append(FONTS_MISSING(fonts=", ".join(named) + more))
    firsts = {stack[0].lower() for stack in stacks.values() if stack} - {name.lower() for name in missing}
    bundled = [[family] for family in FAMILIES if family.lower() in firsts]
    unloaded = [stack[0] for stack in await unusable(call, bundled)]
    if unloaded:
        warnings.append(FONTS_NOT_LOADED(families=", ".join(unloaded), first=unloaded[0]))
    return warnings


def _those_that_refer(records: Iterable[Record]) -> Iterator[Record]:
    """Yield the records that may hold an address or a font. Searching JSON is much quicker than walking a record."""
    return (record for record in records if any(map(orjson.dumps(record).lower().__contains__, _SIGNS_OF_REFERENCE)))


def font_stacks(fields: Mapping[str, Any]) -> Iterator[tuple[str, list[str]]]:
    """Yield each font stack in some fields, with the field that holds it."""
    if stack := fields.get(_FONT_FIELD):
        yield _FONT_FIELD, families_in(typed_stack(stack))
    for field, name, value in declarations_in(fields):
        if name in ("font-family", "font"):
            yield field, families_in(re.sub(r"!\s*important\s*$", "", value), shorthand=name == "font")


def _fault(call: Call, reference: Reference) -> ToolError | None:
    """Return the error for an asset that is missing, or for a file of a kind that its place cannot show."""
    url = reference.url
    if url.startswith("asset:"):
        mime_type = folder_of(call).mime_type(url.removeprefix("asset:"))
        if mime_type is None:
            return unknown_asset(url)
    else:
        mime_type = mimetypes.guess_type(re.split(r"[?#]", url[:2000])[0])[0] or ""
    found = kind_of(mime_type)
    is_remote_image = found == "image" and url.startswith("http")
    if found in ("image", "font", "video") and found != reference.kind and not is_remote_image:
        return wrong_kind(brief(url), found, reference.kind)
    return None


def _address_fault(reference: Reference) -> ToolError | None:
    if reference.url.startswith(HEIF_DATA_URIS):
        return ToolError("Browsers do not show a HEIC photo.", fix="Store it with upload_asset, which converts it.")
    scheme, _, rest = reference.url.partition(":")
    if is_remote(reference.url) or scheme.lower() in ("asset", "data") or (scheme == "font" and bundled_file(rest)):
        return None
    return ToolError(NOT_AN_ADDRESS(url=brief(reference.url)))
