"""The tools that exchange translations with the files that translators work in."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from centina_lab.core.model.derived import derive
from centina_lab.core.tools.paging import first_few
from centina_lab.core.tools.registry import LONG
from centina_lab.features.assets.tools import FileArgs
from centina_lab.features.assets.uploads import read_upload
from centina_lab.features.exporter.tools.packing import DeliveredFile, Saved
from centina_lab.features.locales.exchange import Replace, merge_translations
from centina_lab.features.locales.model import base_code, locales
from centina_lab.features.locales.reading import read_units, translations_for
from centina_lab.features.locales.strings import (
    TranslationProgress,
    design_strings,
    progress_of,
    warn_of_unlisted_words,
)
from centina_lab.features.locales.table import write_table
from centina_lab.features.locales.tools.locales import chosen_codes
from centina_lab.features.locales.xliff import write_xliff
from centina_lab.plugins import Call, Effect, ToolError, tool

_XLIFF = (".xliff", ".xlf")
_READ_SUFFIXES = (".csv", ".tsv", ".txt", ".xml", *_XLIFF)


class ExportTranslations(Saved):
    """The arguments of export_translations."""

    path: str | None = Field(None, description="A .csv, .xliff or .xlf file. Default: the document's name.")
    format: Literal["csv", "xliff"] | None = Field(None, description="Default: by the path, else csv.")
    locales: list[str] | None = Field(None, description="Default: all.")


class ExportedTranslations(DeliveredFile):
    """The file, and what it holds."""

    strings: int
    locales: list[str]


@tool("storefront", Effect.OUTSIDE, seconds=LONG, method_first="path")
async def export_translations(call: Call, args: ExportTranslations) -> ExportedTranslations:
    """Write every string with its translations, as CSV for a spreadsheet or as XLIFF 1.2 for a translation tool."""
    suffix = _suffix(args)
    name = f"{call.document.path.stem}{suffix}"
    file = args.file(call, name)
    strings = design_strings(call.draft)
    warn_of_unlisted_words(call.draft, call.draft.pages())
    base = base_code(call.draft)
    codes = chosen_codes(call, args.locales)
    if suffix == ".csv":
        data = write_table(strings, base, codes)
    else:
        data = write_xliff(strings, base, codes, call.document.path.name)
    return {**await args.deliver(call, file, name, data), "strings": len(strings), "locales": codes}


def _suffix(args: ExportTranslations) -> str:
    if args.format == "csv":
        return ".csv"
    for suffix in _XLIFF:
        if (args.path or "").lower().endswith(suffix):
            return suffix
    return ".xliff" if args.format else ".csv"


class ImportTranslations(FileArgs):
    """The arguments of import_translations."""

    name: str | None = Field(None, description="What to call data in messages.")
    replace: Replace = Field(
        "none",
        description="Which translations that changed in the design since the export give way to the file's: "
        "`conflicts`, which changed in the file too, or `all`.",
    )


class ImportedTranslations(TranslationProgress):
    """What the file changed, and what is still left to translate."""

    changed: int
    contested: int
    """How many translations had changed on both sides. The design's stay, and `warnings` has the file's."""
    outdated: int
    """How many had changed in the design alone since the export, and stay as they are."""
    added: list[str]
    """The codes of the new locales."""
    warnings: list[str]


@tool("storefront", Effect.WRITE, seconds=LONG, method_first="path")
async def import_translations(call: Call, args: ImportTranslations) -> ImportedTranslations:
    """Read translations from CSV or XLIFF, as one undo step. Rows match by id, or else by their base text. New locales
    are added. An empty cell changes nothing, and a translation that was corrected since the export stays.
    """
    upload = await read_upload(call, args.path, args.url, args.data, _READ_SUFFIXES, sort=translations_for(call.draft))
    name = args.name or upload.name
    warnings: list[str] = []
    units = read_units(upload.data, name, call.draft, warnings)
    before = locales(call.draft)
    counts = merge_translations(call, units, args.replace, warnings)
    if not counts.matched:
        fix = " ".join(warnings[:2]) or "Fill in some translations first."
        raise ToolError(f"{name} has no translation of a text in this document.", fix=fix)
    derive(call.draft)
    return {
        **progress_of(call.draft),
        "changed": counts.changed,
        "contested": counts.contested,
        "outdated": counts.outdated,
        "added": [each.code for each in locales(call.draft) if each not in before],
        "warnings": first_few(warnings) if call.caller.actor.kind == "agent" else warnings,
    }
