"""Turns nodes into source code: one piece, one file that stands alone, or a project. Each also gives warnings."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from centina_lab.core.model.crops import split_crop
from centina_lab.core.model.document import Records
from centina_lab.core.store.assets import SUFFIXES
from centina_lab.features.assets.resources import Resource
from centina_lab.features.assets.rules import rules_used
from centina_lab.features.exporter import addresses, framing, themes
from centina_lab.features.exporter.code.describing import Source, describe_project
from centina_lab.features.exporter.code.mains import Samples, take_samples
from centina_lab.features.exporter.code.model import Target
from centina_lab.features.exporter.code.names import component_name, unused
from centina_lab.features.exporter.code.one_file import one_file
from centina_lab.features.exporter.code.plumbing import work_out
from centina_lab.features.exporter.code.screens import make_fluid
from centina_lab.features.exporter.code.writers.files import source_files
from centina_lab.features.exporter.component import as_file, bundled_fonts, html_of, support_and_own
from centina_lab.features.exporter.framing import Piece
from centina_lab.features.exporter.recursion import with_room
from centina_lab.features.exporter.shrunk import fix_shrunk_sizes
from centina_lab.features.exporter.styles import slug
from centina_lab.features.exporter.tree import Element
from centina_lab.plugins import Call, ToolError


@dataclass
class ComponentPiece:
    """A node as code, and what that code needs."""

    code: str
    assets: list[str]
    fonts: list[str]
    warnings: list[str]


async def component_code(call: Call, id: str, target: Target, *, stands_alone: bool) -> ComponentPiece:
    """Write a node as one piece of code. If it stands alone, it holds its images and fonts as data: URIs."""
    await fix_shrunk_sizes(call, [id])
    piece = await framing.component(call, id)
    samples = Samples(call.draft) if target.framework == "html" else take_samples(call.scene, [piece.top])
    for top in samples.tops() if "viewport" in call.draft[id] else ():
        framing.measure_on_frame(top)
    whole = _gathered({id: piece}, samples)
    if target.framework != "html":
        _work_out_variables(whole, samples, target)
    whole.scaffold_rules = piece.scaffold_rules
    whole.variable_rules = themes.rules(samples.records, themes.used_by(samples.records, whole.top, whole.definitions))
    fonts = bundled_fonts(whole)
    warnings = addresses.drop_private(call, whole)
    if stands_alone:
        whole.definitions += fonts
        warnings += await addresses.inline_stored(call, whole)
    assets = addresses.stored_in(whole)
    if target.framework == "html":
        whole.top = piece.top
        code = await asyncio.to_thread(with_room, whole.top, lambda: html_of(whole))
    else:
        source = Source(target, {id: piece.top}, samples, [], warnings=warnings)
        support, own = support_and_own(whole)
        name = component_name(call.draft[id]["name"])
        rules = [*whole.variable_rules, *support, *own]
        code = await asyncio.to_thread(with_room, whole.top, lambda: one_file(source, name, rules))
    return ComponentPiece(code, assets, list(dict.fromkeys(font["family"] for font in fonts)), warnings)


async def component_file(call: Call, id: str, target: Target) -> tuple[bytes, list[str]]:
    """One file with a node's code, which holds its images and fonts as data: URIs."""
    written = await component_code(call, id, target, stands_alone=True)
    return as_file(written.code, target.framework), written.warnings


async def project_files(call: Call, ids: list[str], target: Target) -> tuple[dict[str, bytes], list[str]]:
    """One project with a screen for each node: the files by their paths, with index.html first."""
    if target.framework == "html" and target.typescript:
        raise ToolError("Plain HTML has no script to type.", fix="Choose react, vue or solid.", path="typescript")
    ids = list(dict.fromkeys(ids))
    await fix_shrunk_sizes(call, ids)
    pieces = {id: await framing.page(call, id) for id in ids}
    call.leave_queue()
    for id, piece in pieces.items():
        if call.draft.is_root(id) and "viewport" not in call.draft[id]:
            make_fluid(piece.top.elements()[0].elements()[0], is_screen=len(ids) > 1)
    samples = take_samples(call.scene, [piece.top for piece in pieces.values()])
    whole = _gathered(pieces, samples)
    await asyncio.to_thread(_work_out_variables, whole, samples, target)
    used = themes.used_by(samples.records, whole.top, whole.definitions)
    whole.variable_rules = themes.rules(samples.records, used)
    whole.definitions += bundled_fonts(whole)
    warnings = addresses.drop_private(call, whole)
    loaded, missing = await addresses.load(call, addresses.stored_in(whole))
    paths = _asset_paths(loaded, call.draft)
    addresses.rewrite(whole, lambda address: f"./{paths[address]}" if address in paths else address)
    screens = {id: piece.top for id, piece in pieces.items()}
    assets = frozenset(f"./{path}" for path in paths.values())
    source = Source(target, screens, samples, whole.definitions, used, assets, call.document.path.stem, warnings)
    sources = await asyncio.to_thread(with_room, whole.top, lambda: source_files(describe_project(source)))
    home = "" if target.framework == "html" else "src/"
    files = {name: text.encode() for name, text in sources.items()}
    return files | {home + paths[address]: data for address, (_, data) in loaded.items()}, warnings + missing


def _gathered(pieces: Mapping[str, Piece], samples: Samples) -> Piece:
    """Return one piece that holds all the trees, whose modes have the same names throughout."""
    records = samples.records
    layers = [records[each.node] for top in samples.tops() for each in top.walk() if each.node]
    definitions = [each for piece in pieces.values() for each in piece.definitions]
    named = {(each["kind"], each.get("name")) for each in definitions if each["kind"] == "keyframes"}
    definitions += [each for each in rules_used(records, layers) if (each["kind"], each.get("name")) not in named]
    tops: list[Element | str] = [*(piece.top for piece in pieces.values()), *samples.tops()]
    whole = Piece(Element("div", children=tops), list({repr(each): each for each in definitions}.values()))
    used = themes.used_by(records, whole.top, whole.definitions)
    for id, piece in pieces.items():
        themes.mark_modes(records, piece.top, id, used)
    for top in samples.tops():
        themes.mark_modes(records, top, None, used)
    return whole


def _work_out_variables(whole: Piece, samples: Samples, target: Target) -> None:
    own = themes.used_by(samples.records, whole.top, whole.definitions)
    whole.definitions = work_out(whole.top, whole.definitions, own, keeps_fades=target.styling == "css")


def _asset_paths(loaded: Mapping[str, Resource], records: Records) -> dict[str, str]:
    stems: dict[str, None] = {}
    paths: dict[str, str] = {}
    for address, (mime_type, _) in loaded.items():
        given = split_crop(address)[0].partition(":")[2]
        stem = slug(PurePosixPath((records.get(given) or {}).get("name", given)).stem, 60) or "file"
        suffix = SUFFIXES[mime_type]
        stem = unused(stem, {each.removesuffix(suffix) for each in stems}, "-")
        stems[stem + suffix] = None
        paths[address] = f"assets/{stem}{suffix}"
    return paths
